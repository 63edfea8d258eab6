package edit

import (
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// wholeVerbs change places and shapes together. They are proposed by [rearrangements].
var wholeVerbs = []*verb{
	{
		name: "turn-whole", usage: ":DEGREES[:own]", cost: 1.7, trait: rearranging,
		doc: "Turns the parts together, clockwise about the panel's centre",
		build: func(a *action, args *arguments) {
			m, how := args.rotation(a)
			a.phrase, a.rearrange = "turn "+how, mapping(m)
		},
	},
	{
		name: "mirror-whole", usage: ":LINE[:own]", cost: 1.8, trait: rearranging,
		doc: "Mirrors the parts together, in a line through the panel's centre",
		build: func(a *action, args *arguments) {
			m, how := args.reflection(a)
			a.phrase, a.rearrange = "are mirrored "+how, mapping(m)
		},
	},
	{
		name: "scale-whole", usage: ":RATIO", cost: 3.2, trait: rearranging,
		doc: "Scales the parts together, about the panel's centre",
		build: func(a *action, args *arguments) {
			ratio := args.scale()
			a.phrase, a.rearrange = scaling(ratio), mapping(isometry{Matrix: geom.Identity.Scaled(ratio)})
		},
	},
	{
		name: "stretch", usage: ":ACROSS:DOWN", cost: 4, trait: rearranging,
		doc: "Multiplies each part's width and height",
		build: func(a *action, args *arguments) {
			across, down := args.scale(), args.scale()
			a.phrase = "become " + stretching(across, down)
			a.rearrange = replacing(func(it role.Item) []figure.Part { return []figure.Part{stretched(it, across, down)} })
		},
	},
	{
		name: "cut", usage: ":DEGREES", cost: 3, trait: rearranging,
		doc: "Cuts each shape in two, along a line through its centre",
		build: func(a *action, args *arguments) {
			angle := args.angle(a)
			a.phrase, a.rearrange = "are cut in half", replacing(func(it role.Item) []figure.Part { return halves(it, angle) })
		},
	},
	{
		name: "join", cost: 4, trait: rearranging,
		doc:   "Pushes the shapes together, into the convex shape that they make",
		build: func(a *action, _ *arguments) { a.phrase, a.rearrange = "are joined into one shape", join },
	},
}

// creatingVerbs are proposed by [induction.presence].
var creatingVerbs = []*verb{
	{
		name: "remove", cost: 1.8, trait: creating, doc: "Removes the parts",
		build: func(a *action, _ *arguments) { a.phrase = "are taken away" },
	},
	{
		name: "copy", usage: ":N", cost: 2.2, trait: creating, doc: "Copies the parts. Later edits name the copies as copy-N",
		build: func(a *action, args *arguments) { a.phrase, a.copy = "are copied", args.whole(1, mostMade) },
	},
	{
		name: "add", usage: ":N", cost: 2, trait: creating,
		doc: "Adds the Nth part of the first example's output. Later edits name it as new-1, new-2...",
		build: func(a *action, args *arguments) {
			if n := args.whole(1, len(args.shown())); !args.wrong {
				a.added = &args.shown()[n-1]
			}
		},
	},
}

func mapping(m isometry) func(*board, role.Set) *board {
	return func(b *board, picked role.Set) *board {
		if picked == 0 {
			return b
		}
		next, matrix := b.with(slices.Clone(b.Board)), m.on(b)
		for i := range picked.All() {
			next.Board[i] = b.Board[i].Mapped(matrix)
		}
		if picked != b.All() {
			next.Related()
		}
		if b.moved == 0 || picked&b.moved != 0 {
			next.moved = picked
		}
		if picked.Has(largest(b.Board)[0]) { // the figure lies as its largest part does
			next.frame, next.mapped = matrix.Times(b.frame).Times(m.Inverse()), m.Times(b.mapped)
		}
		return next
	}
}

// replacing puts in the place of each picked item the parts that f makes of it.
func replacing(f func(role.Item) []figure.Part) func(*board, role.Set) *board {
	return func(b *board, picked role.Set) *board {
		next := b.with(nil)
		next.counterparts = nil
		for i, it := range b.Board {
			items := []role.Item{it}
			if picked.Has(i) && it.Copies == nil && it.Shape.Picture == nil && len(b.Board) <= role.MaxItems/2 {
				items = nil
				for _, part := range f(it) {
					part.Fill, part.Line = it.Fill, it.Line
					items = append(items, role.NewItem(part, b.Kinds))
				}
			}
			for _, item := range items {
				next.Board, next.counterparts = append(next.Board, item), append(next.counterparts, b.counterparts[i])
			}
		}
		next.Related()
		return next
	}
}

func stretched(it role.Item, across, down float64) figure.Part {
	m, centre := geom.Matrix{across, 0, 0, down}, it.Box.Centre()
	paths := it.Paths()
	for i, path := range paths {
		paths[i] = path.Place(m, centre.Sub(m.Apply(centre)))
	}
	return figure.NewPart(paths...)
}

// halves cuts a closed shape along the line at an angle through the centre of its box.
func halves(it role.Item, degrees float64) (parts []figure.Part) {
	path := it.Paths()[0]
	for _, side := range []float64{90, -90} {
		half := path.Clip(it.Box.Centre(), geom.Polar(1, degrees+side)).Simplify(it.Size / 2000)
		if !path.Closed || len(half.Points) < 3 {
			return []figure.Part{it.Part}
		}
		parts = append(parts, figure.NewPart(half))
	}
	return parts
}

// join moves two shapes together until their boxes touch, and takes the convex hull.
func join(b *board, picked role.Set) *board {
	if picked.Len() != 2 {
		return b
	}
	first, second := picked.First(), (picked & (picked - 1)).First()
	p, q := b.Board[first], b.Board[second]
	gap := func(aMin, aMax, bMin, bMax float64) float64 { return max(bMin-aMax, 0) - max(aMin-bMax, 0) }
	by := geom.V(gap(p.Box.Min.X, p.Box.Max.X, q.Box.Min.X, q.Box.Max.X), gap(p.Box.Min.Y, p.Box.Max.Y, q.Box.Min.Y, q.Box.Max.Y))
	p, q = p.Moved(by.Times(0.5)), q.Moved(by.Times(-0.5))
	hull := geom.Hull(slices.Concat(p.Paths()[0].Points, q.Paths()[0].Points))
	joined := figure.NewPart(hull.Simplify(p.Size / 100))
	return replacing(func(it role.Item) []figure.Part {
		if it.Centre == b.Board[first].Centre {
			return []figure.Part{joined}
		}
		return nil
	})(b, picked)
}

func scaling(ratio float64) string {
	switch {
	case ratio == 2:
		return "become twice as large"
	case ratio == 0.5:
		return "shrink to half the size"
	case ratio > 1:
		return fmt.Sprintf("grow by about %.0f%%", 5*math.Round(20*(ratio-1)))
	}
	return fmt.Sprintf("shrink to about %.0f%% of the size", 5*math.Round(20*ratio))
}

func stretching(across, down float64) string {
	var changes []string
	for _, change := range []struct {
		ratio      float64
		more, less string
	}{{across, "wider", "narrower"}, {down, "taller", "lower"}} {
		if change.ratio > 1 {
			changes = append(changes, change.more)
		} else if change.ratio < 1 {
			changes = append(changes, change.less)
		}
	}
	return role.List(changes)
}
