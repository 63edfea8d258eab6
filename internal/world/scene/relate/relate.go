// Package relate picks objects out of a set, with Deep Sets, and relates them to
// each other, with GNNs.
//
// Every network sees all the [Features] of every object. It is given a structure
// that suits its question (see network.go), and is trained only on the answers of
// [Exact], for sets of at most six objects. It learns which features matter, in
// which direction, and how close two values must be to tie. No weight depends on
// the size of the set, which is why the networks also work on larger ones.
package relate

import "slices"

// Categories is how many colours, and how many shapes, can be told apart.
const Categories = 32

// Features are what the networks see of an object.
type Features struct {
	X, Y          float32 // from 0 to 1 across the board's longer side
	Size          float32 // log2 of its share of the board's area, from about -13 to 0
	Colour, Shape int     // below Categories
}

// Selectors names the ways to pick objects. Those named odd-* keep the objects
// of the rarest colour or shape, and common-* those of the commonest. The
// selectors "colour" and "shape" take a category.
var Selectors = func() (names []string) {
	for _, q := range questions {
		if q.measure != nil {
			names = append(names, q.name)
		}
	}
	return names
}()

// A Judge answers questions about a set of objects, with an entry for each object.
type Judge interface {
	// Select says which objects a selector keeps: all of those that tie. It
	// panics if the selector is not one of [Selectors].
	Select(selector string, category int, objects []Features) []bool

	// Nearest returns the index of each object's nearest other, or its own if it is alone.
	Nearest(objects []Features) []int

	// Toward returns each object's step toward that nearest one: -1, 0 or 1 on each axis.
	Toward(objects []Features) [][2]int
}

// A question is something that a [Judge] can be asked, with the structure of the network that learns it.
type question struct {
	name      string
	structure structure

	// These define a selector for [Exact].
	measure measure
	sign    float32 // 1 to keep the objects of greatest measure, -1 the least
	margin  margin
}

// A question's index picks its random stream in training, so add new ones at the end.
var questions = []question{
	{name: "nearest", structure: nearestOther},
	{name: "toward", structure: direction},
	{"largest", byScore, own(size), 1, sizes},
	{"smallest", byScore, own(size), -1, sizes},
	{"leftmost", byScore, own(across), -1, places},
	{"rightmost", byScore, own(across), 1, places},
	{"topmost", byScore, own(down), -1, places},
	{"bottommost", byScore, own(down), 1, places},
	{"odd-colour", byCount, alike(colour), -1, counts},
	{"odd-shape", byCount, alike(shape), -1, counts},
	{"common-colour", byCount, alike(colour), 1, counts},
	{"common-shape", byCount, alike(shape), 1, counts},
	{"closest-pair", byDistance, toNearest, -1, distances},
	{"furthest-pair", byDistance, toFurthest, 1, distances},
	{name: "colour", structure: byCategory, measure: own(colour)},
	{name: "shape", structure: byCategory, measure: own(shape)},
}

// find returns the index of a question.
func find(name string) int {
	i := slices.IndexFunc(questions, func(q question) bool { return q.name == name })
	if i < 0 {
		panic("relate: no selector is named " + name)
	}
	return i
}
