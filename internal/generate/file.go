package generate

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/disk"
	"github.com/likewise/likewise/internal/picture"
	"github.com/likewise/likewise/internal/taskfile"
	"github.com/likewise/likewise/program"
)

// JSON returns the task as one line of a task file, with its truth and its program.
func (t Task) JSON() []byte {
	return t.marshal(func(_ string, objects []board.Object) taskfile.Board { return taskfile.Listed(objects) })
}

// Save writes the task's pictures to a folder, in the format of the extension
// ext, and then the task.json that names them.
func (t Task) Save(dir string, artist *Artist, ext string) (err error) {
	data := t.marshal(func(name string, objects []board.Object) taskfile.Board {
		if name += ext; err == nil {
			err = picture.Save(filepath.Join(dir, name), artist.Draw(objects))
		}
		return taskfile.Board{Path: name}
	})
	if err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, "task.json"), data)
}

func (t Task) marshal(store func(name string, objects []board.Object) taskfile.Board) []byte {
	var task taskfile.Task
	for i, e := range t.Examples {
		task.Inputs = append(task.Inputs, store(fmt.Sprint("before-", i+1), e.Input))
		task.Outputs = append(task.Outputs, store(fmt.Sprint("after-", i+1), e.Output))
	}
	task.Queries = []taskfile.Board{store("query", t.Query.Input)}
	return withProgram(taskfile.Marshal(task, []taskfile.Truth{{Output: new(store("expected", t.Query.Output))}}), t.Program)
}

// withProgram adds to a task's JSON a key that readers ignore. A primitive's name needs no escaping.
func withProgram(data []byte, p program.Program) []byte {
	return fmt.Appendf(data[:len(data)-1], ",\"program\":%s}\n", strings.ReplaceAll(fmt.Sprintf("%q", []string(p)), " ", ","))
}

// maxProgramsBytes holds a million programs of 20 steps.
const maxProgramsBytes = 256 << 20

// ReadPrograms reads a file with a program on each line that is not blank.
func ReadPrograms(path string) ([]program.Program, error) {
	text, err := taskfile.ReadText(path, maxProgramsBytes)
	if err != nil {
		return nil, err
	}
	var programs []program.Program
	transforms := board.Names(board.Transforms)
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
