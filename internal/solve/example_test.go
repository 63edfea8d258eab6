package solve_test

// The smallest useful world, as a pattern for new ones. A board is one object
// in a row, and the transforms change its column.

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

const rowLength = 16

var rowPrimitives = []world.Primitive{
	{Name: "step", Family: "move", Doc: "Moves one column to the right, and from the last to the first", Phrase: "moves right", Cost: world.StepCost},
	{Name: "leap", Family: "move", Doc: "Doubles the column's number, and wraps round", Phrase: "moves twice as far from the left", Cost: world.StepCost},
}

// move applies the primitive with the given index to a column.
func move(primitive int, x int32) int32 { return []int32{x + 1, 2 * x}[primitive] % rowLength }

// rowEntry offers the world to a solver. A built-in world's entry is listed in builtin.Worlds.
var rowEntry = world.Entry{
	Name: "row",
	Prior: func(t task.Task, _ world.Options) float64 {
		if t.Any(func(b task.Board) bool { return !isRow(b) }) {
			return world.Impossible
		}
		return 0
	},
	Load: func() (world.World, error) { return rowWorld{}, nil },
}

// isRow reports whether a board lists one object, which lies within the row.
func isRow(b task.Board) bool {
	return len(b.Objects) == 1 && b.Objects[0].Y == 0 && 0 <= b.Objects[0].X && b.Objects[0].X < rowLength
}

// rowWorld implements world.World.
type rowWorld struct{}

func (rowWorld) Info() world.Info {
	return world.Info{Name: "row", Primitives: rowPrimitives, Columns: rowLength, Rows: 1}
}

func (rowWorld) Check(o world.Options, boards []task.Board) error {
	for _, b := range boards {
		if !isRow(b) {
			return fmt.Errorf("%s: the row world takes a list of one object, from (0, 0) to (%d, 0)", b.Place, rowLength-1)
		}
	}
	return o.Program.Check(world.Names(rowPrimitives))
}

func (rowWorld) Read(_ context.Context, t task.Task, _ world.Options) ([]world.Reading, error) {
	column := func(b task.Board) int32 { return int32(b.Objects[0].X) }
	return []world.Reading{rowReading{task.Map(t, column)}}, nil
}

// rowReading implements world.Reading for the solver, and search.Domain for the
// searches. A memory has the column of each example's object, and then of each query's.
type rowReading struct{ task.Parts[int32] }

func (rowReading) Cost() world.Cost { return world.Cost{} }

func (r rowReading) Search(ctx context.Context, find search.Searcher) (task.Solution, error) {
	return task.Solution{Result: find(ctx, r)}, nil
}

func (r rowReading) WithChoice(query, choice int) world.Reading {
	return rowReading{r.Parts.WithChoice(query, choice)}
}

func (r rowReading) Run(p program.Program) (world.Run, error) {
	var outputs []*task.Output
	run := world.Run{
		Cost:   world.Cost{Rule: world.ProgramCost(p, rowPrimitives)},
		Output: func(input int) (*task.Output, error) { return outputs[input], nil },
	}
	for i, x := range slices.Concat(r.Inputs, r.Queries) {
		drawing := rowDrawing{p, x}
		output := &task.Output{Program: p, Drawing: drawing}
		for _, x := range drawing.columns() {
			output.Objects = append(output.Objects, task.Object{Shape: "dot", X: int(x)})
		}
		outputs = append(outputs, output)
		if i < len(r.Outputs) {
			run.Fits = append(run.Fits, slices.Equal(drawing.columns(), r.Outputs[i:i+1]))
		}
	}
	return run, nil
}

func (r rowReading) Problem() search.Problem {
	return search.Problem{
		Transforms:   world.Names(rowPrimitives),
		Input:        slices.Concat(r.Inputs, r.Queries),
		ExampleSlots: len(r.Inputs),
		Targets:      len(r.Outputs),
		Queries:      len(r.Queries),
	}
}

func (rowReading) Apply(dst search.Memory, primitive int, m search.Memory) {
	for i, x := range m {
		dst[i] = move(primitive, x)
	}
}

func (r rowReading) Cover(covered search.Set, m search.Memory) (strays int) {
	for i, target := range r.Outputs {
		if m[i] == target {
			covered.Add(i)
		} else {
			strays++
		}
	}
	return strays
}

func (r rowReading) Answer(dst []search.ObjectID, query int, m search.Memory) []search.ObjectID {
	return append(dst, m[len(r.Inputs)+query])
}

// rowDrawing implements task.Drawing.
type rowDrawing struct {
	program program.Program
	input   int32
}

func (d rowDrawing) machine() *machine.Machine[int32] {
	return machine.New([]int32{d.input}, func(name string, memory []int32) []int32 {
		return []int32{move(slices.Index(world.Names(rowPrimitives), name), memory[0])}
	})
}

func (d rowDrawing) columns() []int32 {
	return slices.Compact(slices.Sorted(slices.Values(d.machine().Run(d.program...))))
}

func drawRow(columns []int32) image.Image {
	picture := image.NewGray(image.Rect(0, 0, rowLength, 1))
	for _, x := range columns {
		picture.Pix[x] = 0xff
	}
	return picture
}

func (d rowDrawing) Picture() image.Image { return drawRow(d.columns()) }

func (d rowDrawing) Frames(yield func(task.Frame) bool) {
	world.Frames(d.machine(), d.program, drawRow)(yield)
}

func (d rowDrawing) Trace() (image.Image, error) { return world.Trace(d.program, d.Frames) }

func (d rowDrawing) Matches(_ context.Context, truth task.Board) (bool, error) {
	if len(truth.Objects) != 1 {
		return false, errors.New("the row world takes a list of one object")
	}
	return slices.Equal(d.columns(), []int32{int32(truth.Objects[0].X)}), nil
}

func at(x int) task.Board { return task.Board{Objects: []task.Object{{Shape: "dot", X: x}}} }

// One example leaves the rule open, and the choices decide it.
func Example_newWorld() {
	t := task.Task{
		Inputs:  []task.Board{at(1)},
		Outputs: []task.Board{at(2)},
		Queries: []task.Board{at(5)},
		Choices: [][]task.Board{{at(3), at(10)}},
	}
	solver := solve.Solver{Worlds: []world.Entry{rowEntry}}
	s, err := solver.Solve(context.Background(), t)
	fmt.Println(s.Program, s.Answers[0].Objects, s.Answers[0].Choice, err)

	t.Queries[0] = at(rowLength)
	t.Queries[0].Place = "query"
	_, err = solver.Solve(context.Background(), t)
	fmt.Println(err)
	// Output:
	// leap out [dot at (10, 0)] 1 <nil>
	// query: the row world takes a list of one object, from (0, 0) to (15, 0)
}
