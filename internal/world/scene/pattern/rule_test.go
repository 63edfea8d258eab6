package pattern

import (
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// A cell is a polygon with a row of dots in it.
type cell struct{ sides, dots int }

func newPuzzle(layout task.Layout, cells ...cell) *Puzzle {
	r := &Reading{Name: "outlines", Kinds: &figure.Catalogue{Pixel: 0.005}}
	p := &Puzzle{Layout: layout, Readings: []*Reading{r}}
	for _, c := range cells {
		f := figure.Figure{figure.NewPart(geom.Regular(c.sides).Place(geom.Identity.Scaled(0.45), geom.Vec{}))}
		for i := range c.dots {
			dot := figure.NewPart(geom.Circle().Place(geom.Identity.Scaled(0.02), geom.V(0.06*(float64(i)-float64(c.dots-1)/2), 0)))
			dot.Fill.Colour = figure.Black
			f = append(f, dot)
		}
		r.Boards, p.Inks = append(r.Boards, role.NewBoard(f, r.Kinds)), append(p.Inks, new(figure.Ink))
	}
	return p
}

// In each puzzle, the first choice is right.
var puzzles = map[string]func() *Puzzle{
	"each shape once, and a sum of dots": func() *Puzzle {
		return newPuzzle(task.Layout{Form: task.Matrix, Rows: 3, Columns: 3, Missing: 8},
			cell{3, 1}, cell{4, 2}, cell{6, 3}, cell{6, 3}, cell{3, 1}, cell{4, 4}, cell{4, 2}, cell{6, 3},
			cell{3, 5}, cell{3, 4}, cell{4, 5}, cell{4, 4})
	},
	"a series with a gap": func() *Puzzle {
		return newPuzzle(task.Layout{Form: task.Series, Rows: 1, Columns: 5, Missing: 2},
			cell{3, 5}, cell{4, 4}, cell{6, 2}, cell{7, 1}, cell{5, 3}, cell{5, 2}, cell{6, 3}, cell{6, 2})
	},
	"as many dots as sides": func() *Puzzle {
		return newPuzzle(task.Layout{Form: task.Odd}, cell{6, 5}, cell{3, 3}, cell{4, 4}, cell{5, 5}, cell{6, 6})
	},
}

func TestRulesPickTheAnswerAndReadBack(t *testing.T) {
	for name, newPuzzle := range puzzles {
		p, fresh := newPuzzle(), newPuzzle()
		rules := p.Rules(t.Context())
		if support := p.Weigh(rules).Support; slices.Index(support, slices.Max(support)) != 0 {
			t.Errorf("%s: the support is %.1f", name, support)
		}
		for _, r := range rules {
			if r.Odds < -2 {
				continue
			}
			if parsed, err := fresh.Parse(r.String()); parsed == nil || parsed.Obeyed != r.Obeyed {
				t.Errorf("%s: %v reads back as %v, %v", name, r, parsed, err)
			}
		}
		decisive := p.Decisive(rules, 0)
		for choice := 1; choice < p.choices(); choice++ {
			if !slices.ContainsFunc(decisive, func(r *Rule) bool { return !r.ObeyedBy(choice) }) {
				t.Errorf("%s: %v allow choice %d", name, decisive, choice)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, word := range []string{"sum:rows:count.inner", "same:all:count.inner=sides.outer", "passes:rows:shape.outer/shape.inner", "union:rows:ink", "step:rows:size:read=faces"} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		for name, newPuzzle := range puzzles {
			p := newPuzzle()
			if r, err := p.Parse(word); err == nil && r != nil && p.Explain(r) == "" {
				t.Errorf("%s: %q has no explanation", name, word)
			}
		}
	})
}
