// Package task holds the types that all of likewise shares: an object, a board,
// a task, and its solution.
package task

import (
	"image"
	"slices"
)

// A Board is a grid if Grid is set, a picture if Picture is, and otherwise a list of objects.
type Board struct {
	Place   string // names the board in errors
	Objects []Object
	Picture image.Image
	Grid    [][]int
	// BadTraits says why the objects' traits could not be read. A world without traits ignores it.
	BadTraits error
}

// IsGrid reports whether b is a grid of colours.
func (b Board) IsGrid() bool { return b.Grid != nil }

// IsPicture reports whether b is a picture.
func (b Board) IsPicture() bool { return b.Picture != nil && b.Grid == nil }

// HasTraits reports whether b lists an object with some trait.
func (b Board) HasTraits() bool {
	return !b.IsPicture() && slices.ContainsFunc(b.Objects, func(o Object) bool { return o.Traits != Traits{} })
}

// The limits of a grid of colours.
const (
	MaxGridSide = 128 // rows, and columns
	GridColours = 10  // colours are numbered from 0
)

// A Task is all that a solver may see. It has no room for the true answers.
type Task = Parts[Board]

// Parts holds a B for each board of a task. An analogy has an input and an output
// for each example, and queries. A task of another form asks one question, and has none of those.
type Parts[B any] struct {
	Layout
	Inputs, Outputs, Queries []B
	// Cells are those of a matrix or series in reading order, without the missing one.
	Cells []B
	// Choices is nil, or has for each question the boards that its answer is among, if any.
	// The figures of an odd one out are its choices.
	Choices [][]B
}

// Questions returns the number of answers that the task asks for.
func (p Parts[B]) Questions() int {
	if p.Form == Analogy {
		return len(p.Queries)
	}
	return 1
}

// All returns the parts one after another, which [Split] undoes.
func (p Parts[B]) All() []B {
	return slices.Concat(p.Inputs, p.Outputs, p.Queries, p.Cells, slices.Concat(p.Choices...))
}

// Any reports whether f holds for some board.
func (p Parts[B]) Any(f func(B) bool) bool {
	some := func(boards []B) bool { return slices.ContainsFunc(boards, f) }
	return some(p.Inputs) || some(p.Outputs) || some(p.Queries) || some(p.Cells) || slices.ContainsFunc(p.Choices, some)
}

// ChoicesOf returns the choices of a query, if it has any.
func (p Parts[B]) ChoicesOf(query int) []B {
	if p.Choices == nil {
		return nil
	}
	return p.Choices[query]
}

// WithoutChoices returns the examples and the queries.
func (p Parts[B]) WithoutChoices() Parts[B] {
	p.Choices = nil
	return p
}

// WithChoice returns the task that has one more example: a query, with one of
// its choices as the output. It has no queries.
func (p Parts[B]) WithChoice(query, choice int) Parts[B] {
	return Parts[B]{
		Inputs:  append(slices.Clip(p.Inputs), p.Queries[query]),
		Outputs: append(slices.Clip(p.Outputs), p.Choices[query][choice]),
	}
}

// Split arranges values, one for each of like.All(), into parts of the same sizes as like's.
func Split[B, V any](like Parts[B], all []V) Parts[V] {
	take := func(part []B) (taken []V) {
		taken, all = slices.Clip(all[:len(part)]), all[len(part):]
		return taken
	}
	p := Parts[V]{Layout: like.Layout, Inputs: take(like.Inputs), Outputs: take(like.Outputs), Queries: take(like.Queries), Cells: take(like.Cells)}
	for _, choices := range like.Choices {
		p.Choices = append(p.Choices, take(choices))
	}
	return p
}

// Map returns f of each board.
func Map[B, V any](p Parts[B], f func(B) V) Parts[V] {
	boards := p.All()
	mapped := make([]V, len(boards))
	for i, b := range boards {
		mapped[i] = f(b)
	}
	return Split(p, mapped)
}

// AsWritten returns the boards in the order of a task file: each example's
// input and output, then each query and its choices.
func (p Parts[B]) AsWritten() (boards []B) {
	if p.Form != Analogy {
		return p.All()
	}
	for i := range p.Inputs {
		boards = append(boards, p.Inputs[i], p.Outputs[i])
	}
	for q, query := range p.Queries {
		boards = append(boards, query)
		boards = append(boards, p.ChoicesOf(q)...)
	}
	return boards
}
