package arc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/objects"
	"github.com/likewise/likewise/internal/world/grid/pieces"
	"github.com/likewise/likewise/internal/world/grid/whole"
	"github.com/likewise/likewise/program"
)

// A language is the families of rules of one package.
type language struct {
	name     string // its name in --without
	families []grid.Family
	share    float64 // of the time, for each family; see deepShare
}

// languages are tried in this order, quickest first.
var languages = []language{{"whole", whole.Families, 0.2}, {"objects", objects.Families, 0.8}}

// maxSteps bounds the programs that Run accepts. It is several times the length of any that [Search] can find.
const maxSteps = 1000

// Run replays a program on a grid. If visit is not nil, it is called at the start and after each step. A program that
// is too long, or does too much work, is refused with an error.
func Run(p program.Program, input grid.Grid, visit func(memory, output grid.Grid)) (grid.Grid, error) {
	if !slices.Contains(p, program.Out) {
		return grid.Grid{}, errors.New("the program draws nothing: end it with out, or with frame out to take memory's size")
	}
	if len(p) > maxSteps {
		return grid.Grid{}, fmt.Errorf("the program has %d steps, over the limit of %d for a grid", len(p), maxSteps)
	}
	c, first := identity, 0
	l, err := parseNormaliser(p[0])
	if err != nil {
		return grid.Grid{}, fmt.Errorf("step 1: %.40q: %w", p[0], err)
	}
	if l != nil {
		if visit != nil {
			m := pieces.NewMachine(input)
			visit(m.Memory(), m.Output())
		}
		c = l.mappingFor(input)
		input, first = c.do(input), 1
	}
	m := pieces.NewMachine(input)
	for i := first; ; i++ {
		if visit != nil {
			visit(m.Memory(), c.undo(m.Output()))
		}
		if i == len(p) {
			return c.undo(m.Output()), nil
		}
		if err := step(m, p[i]); err != nil {
			return grid.Grid{}, fmt.Errorf("step %d: %.40q: %w", i+1, p[i], err)
		}
	}
}

func step(m *pieces.Machine, word string) error {
	if known, err := m.Step(word); known {
		return err
	}
	for _, f := range languages {
		rule, err := grid.Parse(f.families, word)
		if err != nil {
			return err
		}
		if rule != nil {
			return m.Apply(rule)
		}
	}
	if l, _ := parseNormaliser(word); l != nil {
		return errors.New("this must be the first step")
	}
	return errors.New("unknown primitive (docs/grid-primitives.md lists them)")
}
