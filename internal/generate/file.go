package generate

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/program"
)

// taskBoards are the boards of a generated task, of either world.
type taskBoards[B any] struct {
	inputs, outputs []B // of the examples, and then of the query
	choices         []B // nil unless the task is multiple choice
	choice          int // the index of the right one
}

// marshal returns the task as a line of JSON, with its true answer and its program p.
// It calls store for each board, in the order of the file, to get the board's stored form.
func (t taskBoards[B]) marshal(p program.Program, store func(name string, board B) taskfile.StoredBoard) []byte {
	stored := taskfile.StoredTask{Choices: make([][]taskfile.StoredBoard, 1)}
	query := len(t.inputs) - 1
	for i := range query {
		stored.Inputs = append(stored.Inputs, store(fmt.Sprint("before-", i+1), t.inputs[i]))
		stored.Outputs = append(stored.Outputs, store(fmt.Sprint("after-", i+1), t.outputs[i]))
	}
	stored.Queries = []taskfile.StoredBoard{store("query", t.inputs[query])}
	for i, board := range t.choices {
		stored.Choices[0] = append(stored.Choices[0], store(fmt.Sprint("choice-", i), board))
	}
	truth := taskfile.Truth{Choice: &t.choice}
	if t.choices == nil {
		truth = taskfile.Truth{Output: new(store("expected", t.outputs[query]))}
	}
	// The program goes under one more key, which readers of tasks ignore. A primitive's name needs no escaping.
	data, steps := taskfile.Marshal(stored, []taskfile.Truth{truth}), fmt.Sprintf("%q", []string(p))
	return fmt.Appendf(data[:len(data)-1], ",\"program\":%s}\n", strings.ReplaceAll(steps, " ", ","))
}

// save writes a picture of each board to dir, in the format of the extension ext. It writes task.json last,
// so that the file never names a picture that is missing.
func (t taskBoards[B]) save(p program.Program, dir, ext string, draw func(B) image.Image) (err error) {
	data := t.marshal(p, func(name string, board B) taskfile.StoredBoard {
		if err == nil {
			err = picture.Save(filepath.Join(dir, name+ext), draw(board))
		}
		return taskfile.StoredBoard{Path: name + ext}
	})
	if err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, "task.json"), data)
}

func (t GroundTruth) boards() (b taskBoards[[]task.Object]) {
	for _, pair := range append(slices.Clone(t.Examples), t.Query) {
		b.inputs, b.outputs = append(b.inputs, pair.Input), append(b.outputs, pair.Output)
	}
	return b
}

// JSON returns the task as one line of a task file, with its true answer and its program.
func (t GroundTruth) JSON() []byte {
	return t.boards().marshal(t.Program, func(_ string, objects []task.Object) taskfile.StoredBoard { return taskfile.Listed(objects) })
}

// Save writes the task to a folder, as task.json and pictures in the format of the extension ext.
func (t GroundTruth) Save(dir string, artist *Artist, ext string) error {
	return t.boards().save(t.Program, dir, ext, artist.Draw)
}

// Save writes the task to a folder, as task.json and pictures.
func (t *Scene) Save(dir string) error {
	rng, ext := Rand(t.seed, 0), ".png"
	if t.lossy {
		ext = ".jpg"
	}
	return t.save(t.Program, dir, ext, func(board []item) image.Image { return t.draw(board, rng) })
}

// maxProgramsBytes holds a million programs of 20 steps.
const maxProgramsBytes = 256 << 20

// ReadPrograms reads a file with a program on each line that is not blank.
func ReadPrograms(path string, e textfile.Encoding) ([]program.Program, error) {
	text, err := e.ReadFile(path, maxProgramsBytes)
	if err != nil {
		return nil, err
	}
	var programs []program.Program
	transforms := exact.Names(exact.Transforms)
	for i, line := range strings.Split(text, "\n") {
		p, err := program.Parse(line)
		if err = cmp.Or(err, p.Check(transforms)); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		if len(p) > 0 {
			programs = append(programs, p)
		}
	}
	if len(programs) == 0 {
		return nil, fmt.Errorf("%s: has no programs", path)
	}
	return programs, nil
}
