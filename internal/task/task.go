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

// The limits of a grid of colours.
const (
	MaxGridSide = 128 // rows, and columns
	GridColours = 10  // colours are numbered from 0
)

// A Task is all that a world may see.
type Task = Parts[Board]

// Parts holds a B for each board of a task: an input and an output for each
// example, and the queries.
type Parts[B any] struct {
	Inputs, Outputs, Queries []B
	// Choices is nil, or has for each query the boards that its answer is among, if any.
	Choices [][]B
}

// All returns the parts one after another, which [Split] undoes.
func (p Parts[B]) All() []B {
	return slices.Concat(p.Inputs, p.Outputs, p.Queries, slices.Concat(p.Choices...))
}

// Split deals out a V for each of like.All().
func Split[B, V any](like Parts[B], all []V) Parts[V] {
	take := func(part []B) (taken []V) {
		taken, all = slices.Clip(all[:len(part)]), all[len(part):]
		return taken
	}
	p := Parts[V]{Inputs: take(like.Inputs), Outputs: take(like.Outputs), Queries: take(like.Queries)}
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
	for i := range p.Inputs {
		boards = append(boards, p.Inputs[i], p.Outputs[i])
	}
	for q, query := range p.Queries {
		boards = append(boards, query)
		if p.Choices != nil {
			boards = append(boards, p.Choices[q]...)
		}
	}
	return boards
}
