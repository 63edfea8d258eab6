package taskfile

import (
	"bytes"
	"encoding/json"
	"path/filepath"

	"github.com/likewise/likewise/internal/task"
)

// A jsonTask is a task of any form. Here and below, each any holds a result of [StoredBoard.jsonValue].
type jsonTask struct {
	Train  []jsonCase `json:"train,omitempty"`
	Test   []jsonCase `json:"test,omitempty"`
	Matrix [][]*any   `json:"matrix,omitempty"`
	Series []*any     `json:"series,omitempty"`
	Odd    []any      `json:"odd,omitempty"`
	jsonAnswer
}

// A jsonCase is an example or a test.
type jsonCase struct {
	Input any `json:"input"`
	jsonAnswer
}

// A jsonAnswer is what may be known of the answer to a question.
type jsonAnswer struct {
	Choices []any `json:"choices,omitempty"`
	Output  any   `json:"output,omitempty"`
	Choice  *int  `json:"choice,omitempty"`
}

// Marshal returns a task as one line of JSON, without the newline. The truths
// are those of the first questions, and may be nil. A picture's Path is written
// as it is, so it should be relative to where the task file will be.
func Marshal(stored StoredTask, truths []Truth) []byte {
	boards := task.Map(stored, StoredBoard.jsonValue)
	answer := func(question int) jsonAnswer {
		a := jsonAnswer{Choices: boards.ChoicesOf(question)}
		if question < len(truths) {
			a.Choice = truths[question].Choice
			if output := truths[question].Output; output != nil {
				a.Output = output.jsonValue()
			}
		}
		return a
	}
	var file jsonTask
	switch boards.Form {
	case task.Analogy:
		for i, input := range boards.Inputs {
			file.Train = append(file.Train, jsonCase{input, jsonAnswer{Output: boards.Outputs[i]}})
		}
		for i, query := range boards.Queries {
			file.Test = append(file.Test, jsonCase{query, answer(i)})
		}
	case task.Matrix:
		file.Matrix, file.jsonAnswer = boards.Arranged(), answer(0)
	case task.Series:
		file.Series, file.jsonAnswer = boards.Arranged()[0], answer(0)
	case task.Odd:
		file.jsonAnswer = answer(0)
		file.Odd, file.Choices = file.Choices, nil
	}
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(file); err != nil {
		panic(err) // only a trait that is not finite can fail, and reading refuses those
	}
	return bytes.TrimSpace(buf.Bytes())
}

func (b StoredBoard) jsonValue() any {
	switch {
	case b.Path != "":
		return filepath.ToSlash(b.Path)
	case b.URL != "":
		return b.URL
	case b.Grid != nil:
		return b.Grid
	}
	objects := append([]task.Object{}, b.Objects...) // an empty board is [], not null
	if b.BadTraits != nil {
		for i := range objects {
			objects[i].Traits = task.Traits{}
		}
	}
	return objects
}
