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
	m, first := identity, 0
	n, err := parseNormaliser(p[0])
	if err != nil {
		return grid.Grid{}, fmt.Errorf("step 1: %.40q: %w", p[0], err)
	}
	if n != nil {
		if visit != nil {
			machine := pieces.NewMachine(input)
			visit(machine.Memory(), machine.Output())
		}
		m = n.mappingFor(input)
		input, first = m.do(input), 1
	}
	machine := pieces.NewMachine(input)
	for i := first; ; i++ {
		if visit != nil {
			visit(machine.Memory(), m.undo(machine.Output()))
		}
		if i == len(p) {
			return m.undo(machine.Output()), nil
		}
		if err := step(machine, p[i]); err != nil {
			return grid.Grid{}, fmt.Errorf("step %d: %.40q: %w", i+1, p[i], err)
		}
	}
}

func step(machine *pieces.Machine, word string) error {
	if known, err := machine.Step(word); known {
		return err
	}
	for _, l := range languages {
		rule, err := grid.Parse(l.families, word)
		if err != nil {
			return err
		}
		if rule != nil {
			return machine.Apply(rule)
		}
	}
	if n, _ := parseNormaliser(word); n != nil {
		return errors.New("this must be the first step")
	}
	return errors.New("unknown primitive (docs/grid-primitives.md lists them)")
}
