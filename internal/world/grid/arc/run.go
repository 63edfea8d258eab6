package arc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/machine"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/program"
)

// maxSteps bounds the programs that Run accepts. It is several times the length of any that [Search] can find.
const maxSteps = 1000

// Run replays a program on a grid. If visit is not nil, it is called at the start and after each step. A program that
// is too long, or does too much work, is refused with an error.
func Run(v term.Vocabulary, p program.Program, input grid.Grid, visit func(memory, output grid.Grid)) (grid.Grid, error) {
	if !slices.Contains(p, program.Out) {
		return grid.Grid{}, errors.New("the program draws nothing: end it with out, or with frame out to take memory's size")
	}
	if len(p) > maxSteps {
		return grid.Grid{}, fmt.Errorf("the program has %d steps, over the limit of %d for a grid", len(p), maxSteps)
	}
	normal, first := identity, 0
	n, err := parseNormaliser(p[0])
	if err != nil {
		return grid.Grid{}, fmt.Errorf("step 1: %.40q: %w", p[0], err)
	}
	if n != nil {
		if visit != nil {
			m := machine.New(v, input)
			visit(m.Memory(), m.Output())
		}
		normal = n.mappingFor(input)
		input, first = normal.do(input), 1
	}
	m := machine.New(v, input)
	for i := first; ; i++ {
		if visit != nil {
			visit(m.Memory(), normal.undo(m.Output()))
		}
		if i == len(p) {
			return normal.undo(m.Output()), nil
		}
		err := m.Step(p[i])
		if n, _ := parseNormaliser(p[i]); n != nil {
			err = errors.New("this must be the first step")
		}
		if err != nil {
			return grid.Grid{}, fmt.Errorf("step %d: %.40q: %w", i+1, p[i], err)
		}
	}
}

// runCounting runs a stage of a program. It also returns a bit for each of its steps that changes the output.
func runCounting(v term.Vocabulary, p program.Program, input grid.Grid) (output grid.Grid, layers uint64, err error) {
	m := machine.New(v, input)
	for i, word := range p {
		if err := m.Step(word); err != nil {
			return grid.Grid{}, 0, err
		}
		if word == program.Out {
			layers |= uint64(grid.OneIf(!output.Equal(m.Output()))) << i
			output = m.Output()
		}
	}
	return output, layers, nil
}
