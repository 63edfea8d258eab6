// Package machine runs the grid world's programs.
//
// The machine has an input, a memory and an output. Memory is a list of pieces, which starts as the input with its
// background clear. Most words rewrite memory, and out draws memory on the output. This program draws the input, and
// then its enclosed cells in colour 4:
//
//	out holes paint:4 out
//
// The words are this package's operations on pieces, the clauses of package term, and the rules of package whole.
package machine

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/internal/world/grid/whole"
	"github.com/likewise/likewise/program"
)

const (
	// Then is the word that makes the output the input, and starts afresh.
	Then = "then"
	// Frame is the word that empties the output, and gives it the size and place of memory.
	Frame = "frame"

	backgroundWord = "background"
)

// BackgroundWords returns what a program must say to choose a background: a colour, or [grid.Commonest].
func BackgroundWords(b grid.Role) program.Program {
	switch b {
	case 0:
		return nil
	case grid.Commonest:
		return program.Program{backgroundWord + ":most"}
	}
	return program.Program{fmt.Sprint(backgroundWord, ":", b)}
}

// Limits on one run of a program. Those that the search finds stay far below them, even on the largest grids.
const (
	// A 30×30 grid of noise has about this many regions.
	maxPieces = 400
	// maxReach bounds a piece's sides and coordinates. It lets a piece hang over any edge of the largest grid.
	maxReach = 2 * grid.MaxSide
	// maxWork bounds the cells that all the steps read and make.
	maxWork = 128 << 20
)

var (
	errTooLarge = errors.New("memory grows too large on this grid")
	errTooLong  = errors.New("the program does too much work on this grid (shorten it)")
	// ErrUnknown is the error for a word that is no primitive.
	ErrUnknown = errors.New("unknown primitive (docs/grid-primitives.md lists them)")
)

// A Machine runs a program on one grid, a word at a time.
type Machine struct {
	vocabulary term.Vocabulary
	input      grid.Grid
	background uint8
	foreground piece.Piece     // the input, with its background clear
	frame      image.Rectangle // the output's place
	memory     []piece.Piece
	output     piece.Piece
	work       int
}

// New returns a machine with the input in memory, a black background, and an empty output of the input's size.
func New(v term.Vocabulary, input grid.Grid) *Machine {
	m := &Machine{vocabulary: v}
	m.start(input, 0)
	return m
}

func (m *Machine) start(input grid.Grid, background uint8) {
	m.input, m.background, m.foreground, m.frame = input, background, piece.Of(input, background), input.Bounds()
	m.memory, m.output = []piece.Piece{m.foreground}, piece.Solid(m.frame, background)
}

// Memory returns all the pieces on one grid, just large enough to hold them.
func (m *Machine) Memory() grid.Grid {
	box := grid.If(len(m.memory) > 0, piece.Bounds(m.memory...), m.input.Bounds())
	return piece.Render(box, m.memory...).Replaced(piece.Clear, m.background)
}

// Output returns what has been drawn so far.
func (m *Machine) Output() grid.Grid { return m.output.Clone() }

func isEmpty(p piece.Piece) bool { return len(p.Cells) == 0 }

// Step runs one word.
func (m *Machine) Step(word string) error {
	m.work += len(m.input.Cells) + len(m.output.Cells) + grid.Area(piece.Bounds(m.memory...))
	for _, p := range m.memory {
		m.work += len(p.Cells)
	}
	if m.work > maxWork {
		return errTooLong
	}
	if err := m.run(word); err != nil {
		return err
	}
	m.memory = slices.DeleteFunc(m.memory, isEmpty)
	tooLarge := func(p piece.Piece) bool { return max(p.W, p.H, grid.Abs(p.Corner.X), grid.Abs(p.Corner.Y)) > maxReach }
	if len(m.memory) > maxPieces || slices.ContainsFunc(m.memory, tooLarge) {
		return errTooLarge
	}
	return grid.If(m.work > maxWork, errTooLong, nil)
}

func (m *Machine) run(word string) error {
	switch name, argument, hasArgument := strings.Cut(word, ":"); {
	case ops[word] != nil:
		if len(m.memory) > 0 {
			m.memory = ops[word](m, m.memory)
		}
	case word == program.Out:
		for _, p := range m.memory {
			m.output.Put(p)
		}
	case word == program.Reset:
		m.memory = []piece.Piece{m.foreground}
	case word == Then:
		m.start(m.Output(), 0)
	case name == Frame:
		return m.setFrame(word)
	case name == backgroundWord && argument == "most":
		m.start(m.input, grid.Commonest.In(m.input))
	case name == backgroundWord && len(argument) == 1 && '0' <= argument[0] && argument[0] <= '9':
		m.start(m.input, argument[0]-'0')
	case name == backgroundWord:
		return errors.New("a background is a colour from 0 to 9, or most")
	case hasArgument && (name == term.EachWord || name == term.CropWord):
		return m.draw(word)
	case hasArgument && (name == term.ObjectsWord || name == term.TilesWord):
		return m.rewrite(term.ParseRule(word))
	default:
		return m.rewrite(whole.Parse(word))
	}
	return nil
}

// draw replaces memory with what a clause draws for the input. What is charged lets a program have at most 255 clauses.
func (m *Machine) draw(word string) error {
	clause, err := m.vocabulary.ParseClause(word)
	if err != nil {
		return err
	}
	scene := term.NewScene(m.input, m.background, m.frame, clause.Segmentation)
	m.memory = []piece.Piece{clause.Draw(scene)}
	m.work += max(scene.Work, maxWork/256)
	return grid.If(scene.Exhausted(), errTooLong, nil)
}

// rewrite applies a rule, just parsed, to memory seen as one grid. The rule's real work is unknown. What is charged
// lets a program have ten rules on the largest grid, and 31 on one of ARC's.
func (m *Machine) rewrite(rule grid.Rule, err error) error {
	before := m.Memory()
	m.work += max(maxWork/32, 768*len(before.Cells))
	switch {
	case err != nil:
		return err
	case rule == nil:
		return ErrUnknown
	case m.work > maxWork:
		return errTooLong
	case max(before.W, before.H) > grid.MaxSide:
		return errTooLarge
	}
	after, ok := rule.Apply(before)
	if !ok {
		return errors.New("the rule does not apply to this grid")
	}
	m.memory = []piece.Piece{piece.Of(after, m.background).Moved(piece.Bounds(m.memory...).Min)}
	return nil
}
