package generate

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/program"
)

// JSON returns the task as one line of a task file, with its truth and its program.
func (t Task) JSON() []byte {
	return t.marshal(func(_ string, objects []task.Object) taskfile.Board { return taskfile.Listed(objects) })
}

// Save writes the task's pictures to a folder, in the format of the extension
// ext, and then the task.json that names them.
func (t Task) Save(dir string, artist *Artist, ext string) error {
	f := folder{dir: dir}
	return f.finish(t.marshal(func(name string, objects []task.Object) taskfile.Board {
		return f.store(name+ext, artist.Draw(objects))
	}))
}

// A folder takes the files of one task. After an error it takes no more.
type folder struct {
	dir string
	err error
}

func (f *folder) store(name string, m image.Image) taskfile.Board {
	if f.err == nil {
		f.err = picture.Save(filepath.Join(f.dir, name), m)
	}
	return taskfile.Board{Path: name}
}

// finish writes the task file last, so that it never names a picture that is missing.
func (f *folder) finish(task []byte) error {
	if f.err != nil {
		return f.err
	}
	return disk.Write(filepath.Join(f.dir, "task.json"), task)
}

func (t Task) marshal(store func(name string, objects []task.Object) taskfile.Board) []byte {
	var task taskfile.Task
	for i, e := range t.Examples {
		task.Inputs = append(task.Inputs, store(fmt.Sprint("before-", i+1), e.Input))
		task.Outputs = append(task.Outputs, store(fmt.Sprint("after-", i+1), e.Output))
	}
	task.Queries = []taskfile.Board{store("query", t.Query.Input)}
	return withProgram(taskfile.Marshal(task, []taskfile.Truth{{Output: new(store("expected", t.Query.Output))}}), t.Program)
}

// Save writes the task's pictures to a folder, and then the task.json that names them.
func (t *Scene) Save(dir string) error {
	f := folder{dir: dir}
	return f.finish(t.marshal(f.store))
}

func (t *Scene) marshal(save func(name string, m image.Image) taskfile.Board) []byte {
	rng, ext := Rand(t.seed, 0), ".png"
	if t.lossy {
		ext = ".jpg"
	}
	store := func(name string, board []item) taskfile.Board {
		return save(name+ext, t.draw(board, func() float64 { return rng.Float64() - 0.5 }))
	}
	var task taskfile.Task
	last := len(t.inputs) - 1
	for i := range last {
		task.Inputs = append(task.Inputs, store(fmt.Sprint("before-", i+1), t.inputs[i]))
		task.Outputs = append(task.Outputs, store(fmt.Sprint("after-", i+1), t.outputs[i]))
	}
	task.Queries, task.Choices = []taskfile.Board{store("query", t.inputs[last])}, make([][]taskfile.Board, 1)
	truth := taskfile.Truth{Choice: &t.choice}
	for i, board := range t.choices {
		task.Choices[0] = append(task.Choices[0], store(fmt.Sprint("choice-", i), board))
	}
	if t.choices == nil {
		truth = taskfile.Truth{Output: new(store("expected", t.outputs[last]))}
	}
	return withProgram(taskfile.Marshal(task, []taskfile.Truth{truth}), t.Program)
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
