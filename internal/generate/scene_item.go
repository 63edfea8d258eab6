package generate

// The truth of a scene comes from the definitions in this file, which share
// nothing with the solver but the primitives' names: a pose is a matrix, and
// selectors and relations are those of relate.Exact.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/internal/world/scene/relate"
	"github.com/likewise/likewise/program"
)

var (
	palette = scene.DefaultDesign().Colours
	upright = sprite.Matrix{1, 0, 0, 1}
)

// ownColours is the colour of an item that is as its art was designed.
const ownColours = -1

// An item is an object of a scene, or a row of copies. Lengths are in cells.
type item struct {
	art    *art
	colour int // in the palette
	extent float64
	pose   sprite.Matrix
	x, y   float64 // the centre of the first copy's box
	count  int
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

// matrix maps the art, at an extent of 1, to the board.
func (o item) matrix() sprite.Matrix { return o.pose.Times(sprite.Matrix{o.extent, 0, 0, o.extent}) }

func determinant(m sprite.Matrix) float64 { return m[0]*m[3] - m[1]*m[2] }

func inverse(m sprite.Matrix) sprite.Matrix {
	d := determinant(m)
	return sprite.Matrix{m[3] / d, -m[1] / d, -m[2] / d, m[0] / d}
}

// looksLike reports whether two items would be drawn alike, wherever they are.
func (o item) looksLike(p item) bool {
	if o.art != p.art || o.colour != p.colour {
		return false
	}
	between := inverse(o.matrix()).Times(p.matrix())
	return slices.ContainsFunc(o.art.symmetries, func(m sprite.Matrix) bool { return slices.EqualFunc(m[:], between[:], near) })
}

func (o item) is(p item) bool { return near(o.x, p.x) && near(o.y, p.y) && o.looksLike(p) }

// A rule is an exact primitive. It changes a board in place, and reports
// whether the result is beyond doubt.
type rule struct {
	name  string
	apply func(s *setting, board []item) (sure bool)
}

func each(name string, change func(s *setting, o *item)) rule {
	return rule{name, func(s *setting, board []item) bool {
		for i := range board {
			change(s, &board[i])
		}
		return true
	}}
}

func shift(direction string, dx, dy float64) rule {
	return each("shift-"+direction, func(s *setting, o *item) { s.move(o, dx, dy) })
}

func (s *setting) move(o *item, dx, dy float64) {
	o.x, o.y = o.x+dx, o.y+dy
	if s.onGrid() {
		o.x, o.y = min(max(o.x, 0.5), float64(s.columns)-0.5), min(max(o.y, 0.5), float64(s.rows)-0.5)
	}
}

func pose(name string, m sprite.Matrix) rule {
	return each(name, func(_ *setting, o *item) { o.pose = m.Times(o.pose) })
}

func recount(name string, times, divide, add int) rule {
	return each(name, func(_ *setting, o *item) { o.count = o.count*times/divide + add })
}

// become has each object take all of a model's look.
func become(name string, model item) rule {
	return each("become-"+name, func(_ *setting, o *item) {
		o.art, o.colour, o.extent, o.pose = model.art, model.colour, model.extent, model.pose
	})
}

// reshape leaves each object its size and colour, which means little for one of many colours.
func reshape(name string, model item) rule {
	return rule{"reshape-" + name, func(_ *setting, board []item) bool {
		sure := model.art.flat && allFlat(board)
		for i, o := range board {
			k := math.Sqrt(math.Abs(determinant(o.pose) / determinant(model.pose)))
			board[i].art, board[i].pose = model.art, model.pose.Times(sprite.Matrix{k, 0, 0, k})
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
func (s *setting) features(board []item) []relate.Object {
	side, seen := float64(max(s.columns, s.rows)), make([]relate.Object, len(board))
	for i, o := range board {
		area := o.art.area * math.Abs(determinant(o.matrix()))
		seen[i] = relate.Object{X: float32(o.x / side), Y: float32(o.y / side), Size: float32(math.Log2(area)), Colour: o.colour, Shape: o.art.number}
		if o.colour == ownColours {
			seen[i].Colour = len(palette) + o.art.number
		}
	}
	return seen
}

// selectors returns the rules that keep and that drop what a selector picks.
func selectors(name, selector string, category int) []rule {
	ownTrait := slices.Contains([]string{"largest", "smallest", "colour", "shape"}, selector)
	pick := func(keep bool) func(*setting, []item) bool {
		return func(s *setting, board []item) bool {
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

func takeNearest(trait string, take func(o *item, from item)) rule {
	return rule{"take-nearest-" + trait, func(s *setting, board []item) bool {
		seen, before := s.features(board), slices.Clone(board)
		for i, j := range (relate.Exact{}).Nearest(seen) {
			take(&board[i], before[j])
		}
		return allFlat(before) && allSingle(before) && relate.Exact{}.Clear("nearest", seen)
	}}
}

func moveToward(s *setting, board []item) bool {
	seen := s.features(board)
	for i, step := range (relate.Exact{}).Toward(seen) {
		s.move(&board[i], float64(step[0]), float64(step[1]))
	}
	return allSingle(board) && relate.Exact{}.Clear("toward", seen)
}

// sceneRules lists, by family, the rules of a task whose boards have the shapes
// of cast, and whose objects can become model. Selectors come in pairs: keep, then drop.
func sceneRules(cast []*art, model item) map[string][]rule {
	rules := map[string][]rule{
		"shift":  {shift("left", -1, 0), shift("right", 1, 0), shift("up", 0, -1), shift("down", 0, 1)},
		"become": {become(model.art.name, model), reshape(model.art.name, model)},
		"mirror": {pose("mirror-left-right", sprite.Matrix{-1, 0, 0, 1}), pose("mirror-up-down", sprite.Matrix{1, 0, 0, -1})},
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
		add("turn", pose(fmt.Sprint("turn-", degrees), sprite.Matrix{cos, -sin, sin, cos}))
	}
	for i, verb := range []string{"double", "halve"} {
		k := math.Exp2(float64(1 - 2*i))
		add("resize", pose(verb, sprite.Matrix{k, 0, 0, k}), pose(verb+"-width", sprite.Matrix{k, 0, 0, 1}), pose(verb+"-height", sprite.Matrix{1, 0, 0, k}))
	}
	for _, selector := range relate.Selectors {
		if selector != "colour" && selector != "shape" {
			add("select", selectors(selector, selector, 0)...)
		}
	}
	for i, c := range palette {
		add("recolour", each("to-"+c.Name, func(_ *setting, o *item) { o.colour = i }))
		add("select", selectors(c.Name, "colour", i)...)
	}
	for _, a := range cast {
		add("select", selectors(a.name, "shape", a.number)...)
	}
	return rules
}

// run returns what p makes of a board, and whether every step was beyond doubt.
func (s *setting) run(p program.Program, board []item) (output []item, sure bool) {
	sure = true
	output = machine.New(board, func(name string, memory []item) []item {
		memory = slices.Clone(memory)
		sure = s.rules[name].apply(s, memory) && sure
		return slices.DeleteFunc(memory, func(o item) bool { return o.count < 1 })
	}).Run(p...)
	return output, sure
}

// spread returns each different copy on a board as an item of its own.
func (s *setting) spread(board []item) (copies []item) {
	for _, o := range board {
		for range o.count {
			if !slices.ContainsFunc(copies, o.is) {
				copies = append(copies, o)
			}
			o.x += s.pitch
		}
	}
	return copies
}

// same reports whether two boards would be drawn alike.
func (s *setting) same(a, b []item) bool {
	a, b = s.spread(a), s.spread(b)
	return len(a) == len(b) && !slices.ContainsFunc(a, func(o item) bool { return !slices.ContainsFunc(b, o.is) })
}
