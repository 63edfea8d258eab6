package arc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/internal/grid/objects"
	"github.com/likewise/likewise/internal/grid/pieces"
	"github.com/likewise/likewise/internal/grid/whole"
	"github.com/likewise/likewise/program"
)

// A family is the mechanisms of one part of the solver.
type family struct {
	part       string
	mechanisms []grid.Mechanism
}

// families are in the order in which they are tried, quickest first.
var families = []family{{"whole", whole.Mechanisms}, {"objects", objects.Mechanisms}}

// Run replays a program. If visit is not nil, it sees the start and each step.
func Run(p program.Program, input grid.Grid, visit func(memory, output grid.Grid)) (grid.Grid, error) {
	if !slices.Contains(p, program.Out) {
		return grid.Grid{}, errors.New("the program draws nothing: end it with out, or with frame out to take memory's size")
	}
	m := pieces.NewMachine(input)
	if visit != nil {
		visit(m.Memory(), m.Output())
	}
	for i, word := range p {
		if err := step(m, word); err != nil {
			return grid.Grid{}, fmt.Errorf("step %d: %.40q: %w", i+1, word, err)
		}
		if visit != nil {
			visit(m.Memory(), m.Output())
		}
	}
	return m.Output(), nil
}

func step(m *pieces.Machine, word string) (err error) {
	defer contain(&err)
	if known, err := m.Step(word); known {
		return err
	}
	for _, f := range families {
		for _, mechanism := range f.mechanisms {
			rule, err := mechanism.Parse(word)
			if err != nil {
				return err
			}
			if rule != nil {
				return m.Apply(rule)
			}
		}
	}
	return errors.New("unknown primitive (docs/grid-primitives.md lists them)")
}

// contain, when deferred, turns a panic into an error, so that a fault in one
// mechanism costs one candidate rather than a whole batch of tasks.
func contain(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("internal fault: %v", r)
	}
}
