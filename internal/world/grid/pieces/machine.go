package pieces

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/program"
)

const (
	// Then is the primitive that makes the output the input, and starts afresh.
	Then = "then"
	// Frame is the primitive that empties the output, and gives it the size and place of memory.
	Frame = "frame"

	backgroundWord = "background"
)

// black is the background unless a program names another. The background's cells are clear in memory, and its colour
// shows wherever the output has nothing drawn.
const black grid.Role = 0

// backgrounds are those that a program may name.
var backgrounds = []grid.Role{grid.Commonest, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9}

func backgroundName(b grid.Role) string {
	if b == grid.Commonest {
		return backgroundWord + ":most"
	}
	return backgroundWord + ":" + strconv.Itoa(int(b))
}

// backgroundWords returns what a program must say to choose a background.
func backgroundWords(b grid.Role) program.Program {
	if b == black {
		return nil
	}
	return program.Program{backgroundName(b)}
}

// maxMachineWork bounds the cells that one run of a program may handle. The programs that the search finds need a small
// part of it, even on the largest grids.
const maxMachineWork = 64 << 20

// ruleWork is the work charged for a rule, whose real work is unknown. It lets a program have ten rules on the largest
// grid, and 31 on one of ARC's.
func ruleWork(g grid.Grid) int { return max(maxMachineWork/32, 384*len(g.Cells)) }

var (
	errTooLarge = errors.New("memory grows too large on this grid")
	errTooLong  = errors.New("the program does too much work on this grid (shorten it)")
)

// A Machine runs a program on one grid, a word at a time.
type Machine struct {
	input  grid.Grid
	env    *env
	memory []piece
	output piece
	work   int
}

// NewMachine returns a machine with the input in memory, a black background,
// and an empty output of the input's size.
func NewMachine(input grid.Grid) *Machine {
	m := &Machine{}
	m.start(input, black)
	return m
}

func (m *Machine) start(input grid.Grid, b grid.Role) {
	m.input, m.env = input, newEnv(input, b)
	m.memory, m.output = m.env.only(m.env.input), m.env.blank(m.env.frame)
}

// Memory returns all the pieces on one grid, just large enough to hold them.
func (m *Machine) Memory() grid.Grid {
	if len(m.memory) == 0 {
		return m.env.blank(m.env.input.box()).grid(m.env.background)
	}
	return m.env.join(m.memory).grid(m.env.background)
}

// Output returns what has been drawn so far.
func (m *Machine) Output() grid.Grid { return m.output.grid(m.env.background) }

// spend charges for a step: the given work, plus the size of the input, the output and memory. It fails past the limit.
func (m *Machine) spend(work int) error {
	// Drop the arenas, so that the garbage collector frees what earlier steps made. Otherwise they grow with the
	// program.
	m.env.cells, m.env.lists = arena[cell]{}, arena[piece]{}
	m.work += work + len(m.input.Cells) + len(m.output.cells) + grid.Area(bounds(m.memory))
	for _, p := range m.memory {
		m.work += pieceWork + len(p.cells)
	}
	if m.work > maxMachineWork {
		return errTooLong
	}
	return nil
}

// Apply rewrites memory, seen as one grid, by a rule.
func (m *Machine) Apply(rule grid.Rule) error {
	before := m.Memory()
	if err := m.spend(ruleWork(before)); err != nil {
		return err
	}
	if max(before.W, before.H) > grid.MaxSide {
		return errTooLarge
	}
	after, ok := rule.Apply(before)
	if !ok {
		return errors.New("the rule does not apply to this grid")
	}
	at := bounds(m.memory).Min
	m.memory = m.env.only(pieceOf(after, m.env.background).movedTo(at.X, at.Y))
	return nil
}

// Step runs one of this package's primitives. It reports false for any other word.
func (m *Machine) Step(word string) (known bool, err error) {
	e := m.env
	if err := m.spend(0); err != nil {
		return true, err
	}
	if o := opNamed[word]; o != nil {
		memory, ok := e.apply(o, m.memory)
		if !ok {
			return true, errTooLarge
		}
		m.memory, m.work = memory, m.work+e.spent
		return true, nil
	}
	switch name, _, _ := strings.Cut(word, ":"); {
	case word == program.Out:
		for _, p := range m.memory {
			m.output.draw(p)
		}
	case word == program.Reset:
		m.memory = e.only(e.input)
	case word == Then:
		m.start(m.Output(), black)
	case name == backgroundWord:
		for _, b := range backgrounds {
			if word == backgroundName(b) {
				m.start(m.input, b)
				return true, nil
			}
		}
		return true, errors.New("a background is a colour from 0 to 9, or most")
	case name == Frame:
		f, err := parseFrameRule(word)
		if err != nil {
			return true, err
		}
		frame, ok := f.of(extentOf(m.memory))
		if !ok {
			return true, fmt.Errorf("the frame's sides must be from 1 to %d on this grid", grid.MaxSide)
		}
		e.frame, m.output = frame, e.blank(frame)
	default:
		return false, nil
	}
	return true, nil
}
