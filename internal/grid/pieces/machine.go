package pieces

import (
	"errors"
	"fmt"
	"strings"

	"github.com/likewise/likewise/internal/grid"
	"github.com/likewise/likewise/program"
)

// Then is the primitive that makes the output the input, and starts afresh.
const Then = "then"

const (
	backgroundWord = "background"
	frameWord      = "frame"
)

// A backdrop says which colour is clear in memory, and shows where nothing is
// drawn. It is a cell, or commonest.
type backdrop cell

const (
	commonest backdrop = 0
	black     backdrop = 1
)

func (b backdrop) of(g grid.Grid) cell {
	if b == commonest {
		return histogramOf(pieceOf(g, 0)).most()
	}
	return cell(b)
}

func (b backdrop) String() string {
	if b == commonest {
		return backgroundWord + ":most"
	}
	return backgroundWord + ":" + colourName(cell(b))
}

// A Machine runs a program on one grid, a word at a time.
type Machine struct {
	input  grid.Grid
	stage  *stage
	memory []piece
	output piece
}

// NewMachine returns a machine with the input in memory, a black background,
// and an empty output of the input's size.
func NewMachine(input grid.Grid) *Machine {
	m := &Machine{}
	m.start(input, black)
	return m
}

func (m *Machine) start(input grid.Grid, b backdrop) {
	m.input, m.stage = input, newStage(input, b.of(input))
	m.memory, m.output = m.stage.only(m.stage.input), m.stage.blank(m.stage.frame)
}

// Memory returns all the pieces on one grid, just large enough to hold them.
func (m *Machine) Memory() grid.Grid {
	if len(m.memory) == 0 {
		return m.stage.blank(m.stage.input.box()).grid(m.stage.background)
	}
	return m.stage.join(m.memory).grid(m.stage.background)
}

// Output returns what has been drawn so far.
func (m *Machine) Output() grid.Grid { return m.output.grid(m.stage.background) }

// Apply rewrites memory, seen as one grid, by a rule.
func (m *Machine) Apply(rule grid.Rule) error {
	before := m.Memory()
	if max(before.W, before.H) > grid.MaxSide {
		return errTooLarge
	}
	after, ok := rule.Apply(before)
	if !ok {
		return errors.New("the rule does not apply to this grid")
	}
	at := bounds(m.memory).Min
	m.memory = m.stage.only(pieceOf(after, m.stage.background).movedTo(at.X, at.Y))
	return nil
}

var errTooLarge = errors.New("memory grows too large on this grid")

// Step runs one of this package's primitives. It reports false, and does nothing, for any other word.
func (m *Machine) Step(word string) (known bool, err error) {
	s := m.stage
	if o := opNamed[word]; o != nil {
		memory, ok := s.apply(o, m.memory)
		if !ok {
			return true, errTooLarge
		}
		m.memory = memory
		return true, nil
	}
	switch name, _, _ := strings.Cut(word, ":"); {
	case word == program.Out:
		for _, p := range m.memory {
			m.output.draw(p)
		}
	case word == program.Reset:
		m.memory = s.only(s.input)
	case word == Then:
		m.start(m.Output(), black)
	case name == backgroundWord:
		for b := range backdrop(cellValues) {
			if word == b.String() {
				m.start(m.input, b)
				return true, nil
			}
		}
		return true, errors.New("a background is a colour from 0 to 9, or most")
	case name == frameWord:
		f, err := parseFraming(word)
		if err != nil {
			return true, err
		}
		frame, ok := f.of(extentOf(m.memory))
		if !ok {
			return true, fmt.Errorf("the frame's sides must be from 1 to %d on this grid", grid.MaxSide)
		}
		s.frame, m.output = frame, s.blank(frame)
	default:
		return false, nil
	}
	return true, nil
}

// words returns what a program must say to choose b.
func (b backdrop) words() program.Program {
	if b == black {
		return nil
	}
	return program.Program{b.String()}
}
