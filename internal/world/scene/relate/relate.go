// Package relate picks objects out of a set, with Deep Sets, and relates them to
// each other, with GNNs.
//
// Every network sees all the features of every object: place, size, colour and
// shape. It is given the structure that aligns with its question, and is trained
// on answers alone, for sets of at most six objects. Which features matter, in
// which direction, and how near is a tie are all learned. The structures are:
//
//   - extreme (largest, leftmost and the like): a linear score of each object.
//   - tally (odd-* and common-*): a linear embedding of each object; a sigmoid gate
//     on each pair, which closes as their embeddings move apart; and, as an
//     object's score, a multiple of the sum of its gates.
//   - span (closest-pair, furthest-pair): a linear embedding; a multiple of the
//     Euclidean distance between two embeddings as a pair's score; and, as an
//     object's score, the greatest of its pairs with others.
//   - named (colour, shape): a linear embedding, and the same gate between each
//     object and a probe that has the category as both its colour and its shape.
//   - Nearest has span's pair scores, and each object attends to its best pair.
//   - Toward is a linear classifier, for each axis, of the difference between the
//     features of an object and those of the one that it attends to.
//
// The first three keep the objects whose score is within a fixed slack of the
// max-pooled score. Nothing in them depends on the size of the set, which is why
// they hold on larger ones.
package relate

// Categories is how many colours, and how many shapes, can be told apart.
const Categories = 32

// An Object is what the networks see of a thing on a board.
type Object struct {
	X, Y          float32 // from 0 to 1 across the board's longer side
	Size          float32 // log2 of its share of the board's area, from about -13 to 0
	Colour, Shape int     // below Categories
}

// Selectors names the ways to pick objects. The last two take a category.
// The odd ones are those of the rarest category, and the common ones those of the commonest.
var Selectors = []string{
	"largest", "smallest", "leftmost", "rightmost", "topmost", "bottommost",
	"odd-colour", "odd-shape", "common-colour", "common-shape",
	"closest-pair", "furthest-pair", "colour", "shape",
}

// A Judge answers questions about a set of objects, with an entry for each object.
type Judge interface {
	// Select says which objects a selector keeps: all of those that tie. It
	// panics if the selector is not one of [Selectors].
	Select(selector string, category int, objects []Object) []bool

	// Nearest returns the index of each object's nearest other, or its own if it is alone.
	Nearest(objects []Object) []int

	// Toward returns each object's step toward that nearest one: -1, 0 or 1 on each axis.
	Toward(objects []Object) [][2]int
}

// A question is what a selector asks: which network suits it, and how [Exact] answers.
type question struct {
	structure structure
	measure   measure
	sign      float32 // 1 to keep the greatest measure, -1 the least
	margin    margin
}

var questions = map[string]question{
	"largest":       {extreme, own(size), 1, sizes},
	"smallest":      {extreme, own(size), -1, sizes},
	"leftmost":      {extreme, own(across), -1, places},
	"rightmost":     {extreme, own(across), 1, places},
	"topmost":       {extreme, own(down), -1, places},
	"bottommost":    {extreme, own(down), 1, places},
	"odd-colour":    {tally, alike(colour), -1, counts},
	"odd-shape":     {tally, alike(shape), -1, counts},
	"common-colour": {tally, alike(colour), 1, counts},
	"common-shape":  {tally, alike(shape), 1, counts},
	"closest-pair":  {span, toNearest, -1, distances},
	"furthest-pair": {span, toFurthest, 1, distances},
	"colour":        {structure: named, measure: own(colour)},
	"shape":         {structure: named, measure: own(shape)},
}

func ask(selector string) question {
	q, ok := questions[selector]
	if !ok {
		panic("relate: no selector is named " + selector)
	}
	return q
}
