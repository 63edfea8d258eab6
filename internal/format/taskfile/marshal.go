package taskfile

import (
	"bytes"
	"encoding/json"
	"path/filepath"

	"github.com/likewise/likewise/internal/task"
)

// A jsonCase is an example or a test. Each any holds a result of [StoredBoard.jsonValue].
type jsonCase struct {
	Input   any   `json:"input"`
	Choices []any `json:"choices,omitempty"`
	Output  any   `json:"output,omitempty"`
	Choice  *int  `json:"choice,omitempty"`
}

// Marshal returns a task as one line of JSON, without the newline. The truths
// are those of the first queries, and may be nil. A picture's Path is written
// as it is, so it should be relative to where the task file will be.
func Marshal(stored StoredTask, truths []Truth) []byte {
	boards := task.Map(stored, StoredBoard.jsonValue)
	var file struct {
		Train []jsonCase `json:"train"`
		Test  []jsonCase `json:"test"`
	}
	for i, input := range boards.Inputs {
		file.Train = append(file.Train, jsonCase{Input: input, Output: boards.Outputs[i]})
	}
	for i, query := range boards.Queries {
		test := jsonCase{Input: query}
		if boards.Choices != nil {
			test.Choices = boards.Choices[i]
		}
		if i < len(truths) {
			test.Choice = truths[i].Choice
			if output := truths[i].Output; output != nil {
				test.Output = output.jsonValue()
			}
		}
		file.Test = append(file.Test, test)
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
