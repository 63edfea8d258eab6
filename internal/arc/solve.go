package arc

import (
	"context"
	"errors"
	"image"

	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/program"
)

// Solve tries the program that copies its input.
func Solve(_ context.Context, task Task, _ Options) Solution {
	s := Solution{Found: true, Program: program.Program{program.Out}, Nodes: 1}
	for _, e := range task.Examples {
		var wrong []image.Point
		for i, c := range e.Output.Cells {
			x, y := i%e.Output.W, i/e.Output.W
			if !e.Input.Has(x, y) || e.Input.At(x, y) != c {
				wrong = append(wrong, image.Pt(x, y))
			}
		}
		s.Wrong = append(s.Wrong, wrong)
		s.Found = s.Found && e.Input.Equal(e.Output)
	}
	for _, q := range task.Queries {
		s.Attempts = append(s.Attempts, []Attempt{{q, s.Program, s.Found}})
	}
	return s
}

// Run replays a program. If visit is not nil, it sees the start and each step.
func Run(p program.Program, input grid.Grid, visit func(memory, output grid.Grid)) (grid.Grid, error) {
	if err := p.Check(nil); err != nil {
		return grid.Grid{}, err
	}
	if len(p) == 0 {
		return grid.Grid{}, errors.New("the program is empty")
	}
	output := grid.New(input.W, input.H)
	for _, word := range append(program.Program{program.Reset}, p...) {
		if word == program.Out {
			output = input
		}
		if visit != nil {
			visit(input, output)
		}
	}
	return output, nil
}
