package generate

// This file defines the scene world's primitives exactly, to compute the true outputs. It is deliberately
// independent of the solver's own definitions, so that tests of the solver can find mistakes in those. Here a pose
// is a plain matrix, and selectors and relations come from relate.Exact, not from networks.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/internal/world/scene/relate"
	"github.com/likewise/likewise/program"
)

var (
	palette = scene.DefaultDesign().Colours
	upright = geom.Matrix{1, 0, 0, 1}
)

// ownColours stands in place of an index into palette, for an object in its clip art's original colours.
const ownColours = -1

// An item is an object of a scene, or a row of identical copies. Lengths are in cells.
type item struct {
	art    *clipArt
	colour int     // in the palette
	extent float64 // the side of its clip art, before the pose is applied
	pose   geom.Matrix
	x, y   float64 // the centre of the first copy's box
	count  int
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

// matrix maps points of the clip art to offsets on the board.
func (o item) matrix() geom.Matrix { return o.pose.Times(geom.Matrix{o.extent, 0, 0, o.extent}) }

// looksLike reports whether two items would be drawn alike, wherever they are.
func (o item) looksLike(p item) bool {
	if o.art != p.art || o.colour != p.colour {
		return false
	}
	between := o.matrix().Inverse().Times(p.matrix())
	return slices.ContainsFunc(o.art.symmetries, func(m geom.Matrix) bool { return slices.EqualFunc(m[:], between[:], near) })
}

// is reports whether two items look alike and are in the same place.
func (o item) is(p item) bool { return near(o.x, p.x) && near(o.y, p.y) && o.looksLike(p) }

// A rule is the exact definition of a transform. It changes a board in place, and reports whether the result is
// unambiguous. It is not if, for example, "largest" has to choose between objects of nearly the same size.
type rule struct {
	name  string
	apply func(s *environment, board []item) (sure bool)
}

// perObject returns a rule that changes every object on its own.
func perObject(name string, change func(s *environment, o *item)) rule {
	return rule{name, func(s *environment, board []item) bool {
		for i := range board {
			change(s, &board[i])
		}
		return true
	}}
}

func shift(direction string, dx, dy float64) rule {
	return perObject("shift-"+direction, func(s *environment, o *item) { s.move(o, dx, dy) })
}

// move moves an object. On a grid, it stops at the edge.
func (s *environment) move(o *item, dx, dy float64) {
	o.x, o.y = o.x+dx, o.y+dy
	if s.onGrid() {
		o.x, o.y = min(max(o.x, 0.5), float64(s.columns)-0.5), min(max(o.y, 0.5), float64(s.rows)-0.5)
	}
}

func pose(name string, m geom.Matrix) rule {
	return perObject(name, func(_ *environment, o *item) { o.pose = m.Times(o.pose) })
}

func recount(name string, times, divide, add int) rule {
	return perObject(name, func(_ *environment, o *item) { o.count = o.count*times/divide + add })
}

// become returns the rule that gives each object the shape, colour, size and pose of the model.
func become(name string, model item) rule {
	return perObject("become-"+name, func(_ *environment, o *item) {
		o.art, o.colour, o.extent, o.pose = model.art, model.colour, model.extent, model.pose
	})
}

// reshape returns the rule that gives each object the model's shape, but keeps its size and colour. That is
// ambiguous if either has several colours.
func reshape(name string, model item) rule {
	return rule{"reshape-" + name, func(_ *environment, board []item) bool {
		sure := model.art.flat && allFlat(board)
		for i, o := range board {
			k := math.Sqrt(math.Abs(o.pose.Determinant() / model.pose.Determinant()))
			board[i].art, board[i].pose = model.art, model.pose.Times(geom.Matrix{k, 0, 0, k})
		}
		return sure
	}}
}

func allFlat(board []item) bool {
	return !slices.ContainsFunc(board, func(o item) bool { return !o.art.flat })
}

func allSingle(board []item) bool {
	return !slices.ContainsFunc(board, func(o item) bool { return o.count > 1 })
}

// features describes a board to relate.Exact.
func (s *environment) features(board []item) []relate.Features {
	side, seen := float64(max(s.columns, s.rows)), make([]relate.Features, len(board))
	for i, o := range board {
		area := o.art.area * math.Abs(o.matrix().Determinant())
		seen[i] = relate.Features{X: float32(o.x / side), Y: float32(o.y / side), Size: float32(math.Log2(area)), Colour: o.colour, Shape: o.art.number}
		if o.colour == ownColours {
			seen[i].Colour = len(palette) + o.art.number
		}
	}
	return seen
}

// selectors returns the rules that keep and that drop what a selector picks.
func selectors(name, selector string, category int) []rule {
	// Other selectors look at places or at how common a trait is, and it is unclear whether a row of copies counts
	// once.
	ownTrait := slices.Contains([]string{"largest", "smallest", "colour", "shape"}, selector)
	pick := func(keep bool) func(*environment, []item) bool {
		return func(s *environment, board []item) bool {
			seen := s.features(board)
			sure := (selector == "colour" || selector == "shape" || relate.Exact{}.Clear(selector, seen)) &&
				(ownTrait || allSingle(board)) && (allFlat(board) || !strings.HasSuffix(selector, "colour"))
			for i, picked := range (relate.Exact{}).Select(selector, category, seen) {
				if picked != keep {
					board[i].count = 0
				}
			}
			return sure
		}
	}
	return []rule{{"keep-" + name, pick(true)}, {"drop-" + name, pick(false)}}
}

// takeNearest returns the rule by which each object copies a trait from its nearest neighbour.
func takeNearest(trait string, take func(o *item, from item)) rule {
	return rule{"take-nearest-" + trait, func(s *environment, board []item) bool {
		seen, before := s.features(board), slices.Clone(board)
		for i, j := range (relate.Exact{}).Nearest(seen) {
			take(&board[i], before[j])
		}
		return allFlat(before) && allSingle(before) && relate.Exact{}.Clear("nearest", seen)
	}}
}

func moveToward(s *environment, board []item) bool {
	seen := s.features(board)
	for i, step := range (relate.Exact{}).Toward(seen) {
		s.move(&board[i], float64(step[0]), float64(step[1]))
	}
	return allSingle(board) && relate.Exact{}.Clear("toward", seen)
}

// sceneRules lists the rules by family, for a task whose boards have the given shapes and whose objects can become
// model. Selectors come in pairs, keep and then drop, so index i^1 is the opposite of index i.
func sceneRules(shapes []*clipArt, model item) map[string][]rule {
	rules := map[string][]rule{
		"shift":  {shift("left", -1, 0), shift("right", 1, 0), shift("up", 0, -1), shift("down", 0, 1)},
		"become": {become(model.art.name, model), reshape(model.art.name, model)},
		"mirror": {pose("mirror-left-right", geom.Matrix{-1, 0, 0, 1}), pose("mirror-up-down", geom.Matrix{1, 0, 0, -1})},
		"copies": {
			recount("add-1", 1, 1, 1), recount("add-2", 1, 1, 2), recount("remove-1", 1, 1, -1), recount("remove-2", 1, 1, -2),
			recount("times-2", 2, 1, 0), recount("times-3", 3, 1, 0), recount("divide-2", 1, 2, 0), recount("divide-3", 1, 3, 0),
		},
		"relate": {
			takeNearest("colour", func(o *item, from item) { o.colour = from.colour }),
			takeNearest("shape", func(o *item, from item) { o.art = from.art }),
			{"move-toward-nearest", moveToward},
		},
	}
	add := func(family string, more ...rule) { rules[family] = append(rules[family], more...) }
	for degrees := 45; degrees < 360; degrees += 45 {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		add("turn", pose(fmt.Sprint("turn-", degrees), geom.Matrix{cos, -sin, sin, cos}))
	}
	for i, verb := range []string{"double", "halve"} {
		k := math.Exp2(float64(1 - 2*i))
		add("resize", pose(verb, geom.Matrix{k, 0, 0, k}), pose(verb+"-width", geom.Matrix{k, 0, 0, 1}), pose(verb+"-height", geom.Matrix{1, 0, 0, k}))
	}
	for _, selector := range relate.Selectors {
		if selector != "colour" && selector != "shape" {
			add("select", selectors(selector, selector, 0)...)
		}
	}
	for i, c := range palette {
		add("recolour", perObject("to-"+c.Name, func(_ *environment, o *item) { o.colour = i }))
		add("select", selectors(c.Name, "colour", i)...)
	}
	for _, a := range shapes {
		add("select", selectors(a.name, "shape", a.number)...)
	}
	return rules
}

// run returns the output of p on a board, and whether every step was unambiguous.
func (s *environment) run(p program.Program, board []item) (output []item, sure bool) {
	sure = true
	output = machine.New(board, func(name string, memory []item) []item {
		memory = slices.Clone(memory)
		sure = s.rules[name].apply(s, memory) && sure
		return slices.DeleteFunc(memory, func(o item) bool { return o.count < 1 })
	}).Run(p...)
	return output, sure
}

// expandCopies replaces each row of copies by single objects. Identical objects in one place become one.
func (s *environment) expandCopies(board []item) (copies []item) {
	for _, o := range board {
		for range o.count {
			if !slices.ContainsFunc(copies, o.is) {
				copies = append(copies, o)
			}
			o.x += s.spacing
		}
	}
	return copies
}

// same reports whether two boards would be drawn alike.
func (s *environment) same(a, b []item) bool {
	a, b = s.expandCopies(a), s.expandCopies(b)
	return len(a) == len(b) && !slices.ContainsFunc(a, func(o item) bool { return !slices.ContainsFunc(b, o.is) })
}
