// Package puzzle answers puzzles of figures: analogies, matrices, series and odd ones out. It is the scene
// world's reading of pictures as figures with structure.
//
// Each picture is read in several ways (read.go). Package edit explains how one figure becomes another, and
// package pattern finds the regularities of rows and columns. Their verdicts on the choices are added up
// (weigh.go), and turned into an answer with its reasons (answer.go) and its confidence (confidence.go).
// Without choices, likely answers are drawn and then weighed in the same way (draw.go).
package puzzle

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/panel"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// readingCosts is what each reading costs, in nats, if it reproduces the pictures.
var readingCosts = [figure.Readings]float64{figure.Outlines: 0, figure.Faces: 0.6, figure.Strokes: 0.8, figure.Objects: 1}

const (
	// missedCost is paid for the mean share of the ink that a reading fails to reproduce.
	missedCost = 8
	// mostMissed is the mean share beyond which a reading is not used.
	mostMissed = 0.45
)

// A view is a task's pictures under one reading.
type view struct {
	// Parts is empty until isSorted is set. It is made from figures.
	task.Parts[role.Board]
	isSorted bool
	figures  []figure.Figure
	reading  figure.Reading
	// grouped reports that like parts are taken together, as one item with a count.
	grouped bool
	// missed is the mean share of the question's ink that the parts fail to reproduce.
	missed float64
	// detailCost is the part of cost that is paid for overlooking detail which another view sees.
	detailCost float64
	cost       float64
	kinds      *figure.Catalogue
}

const groupsSuffix = "+groups"

// name is the view's name in a program.
func (v *view) name() string {
	if v.grouped {
		return v.reading.String() + groupsSuffix
	}
	return v.reading.String()
}

// A puzzle is a task whose pictures have been read.
type puzzle struct {
	task.Parts[figure.Panel]
	pictures task.Task
	views    []*view
	// compared has the comparisons that have been made, by the name of their analogy.
	compared map[string][]*comparison
	// drawn reports that the choices are the solver's own drawings.
	drawn bool
	// timedOut reports whether the context that it was read under has ended.
	timedOut func() bool
	// mu guards the views' catalogues, which drawing an answer may add to.
	mu sync.Mutex
}

func read(ctx context.Context, t task.Task) (*puzzle, error) {
	panels, err := world.ReadPictures(ctx, t.All(), panel.Read)
	if err != nil {
		return nil, err
	}
	p := &puzzle{Parts: task.Split(t, panels), pictures: t, compared: map[string][]*comparison{}}
	p.timedOut = func() bool { return ctx.Err() != nil }
	for r := range figure.Readings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if v := p.view(r); v != nil {
			p.views = append(p.views, v)
		}
	}
	p.chargeForDetail()
	return p, nil
}

// chargeForDetail raises the cost of the view of objects, by more the better the lines can be traced.
// Objects are compared mostly by their outer edges, so that view would overlook a change inside one at no cost.
func (p *puzzle) chargeForDetail() {
	const fullDetailCost, untraced = 9, 0.4 // nats; the share of the ink missed at which tracing has failed
	missed := untraced
	for _, v := range p.views {
		if !v.isObjects() {
			missed = min(missed, v.missed)
		}
	}
	for _, v := range p.views {
		if v.isObjects() {
			v.detailCost = fullDetailCost * (1 - missed/untraced)
			v.cost += v.detailCost
		}
	}
}

func (v *view) isObjects() bool { return v.reading == figure.Objects }

// view returns nil if the reading does not suit the pictures.
func (p *puzzle) view(r figure.Reading) *view {
	panels, given := p.All(), p.questionBoards()
	v := &view{reading: r, kinds: new(figure.Catalogue)}
	figures, missed := make([]figure.Figure, len(panels)), 0.0
	for i, panel := range panels {
		f, share := panel.Figure(r)
		if i < given {
			if missed += share / float64(given); missed > mostMissed || len(f) > role.MaxItems {
				return nil
			}
			v.kinds.Pixel = max(v.kinds.Pixel, panel.Pixel())
		}
		figures[i] = f[:min(len(f), role.MaxItems)]
	}
	v.figures, v.missed, v.cost = figures, missed, readingCosts[r]+missedCost*missed
	return v
}

// questionBoards returns the number of boards, from the first, that are not choices among which the answer is hidden.
func (p *puzzle) questionBoards() int {
	if p.Form == task.Odd {
		return len(p.All())
	}
	return len(p.WithoutChoices().All())
}

// sorted fills in a view's boards, unless that is done. Sorting shapes into kinds takes time, and many views are not needed.
func (p *puzzle) sorted(v *view) *view {
	if v.isSorted {
		return v
	}
	boards := make([]role.Board, len(v.figures))
	for i, f := range v.figures {
		if i == p.questionBoards() {
			v.kinds.Freeze()
		}
		if !p.timedOut() {
			boards[i] = role.NewBoard(f, v.kinds)
		}
	}
	v.kinds.Freeze()
	v.Parts, v.isSorted = task.Split(p.Parts, boards), true
	return v
}

// withGroups returns the view in which like parts are taken together.
func (v *view) withGroups() *view {
	const groupingCost = 0.5
	g := *v
	g.grouped, g.cost = true, v.cost+groupingCost
	g.Parts = task.Map(v.Parts, func(b role.Board) role.Board { return b.Grouped(v.kinds.Pixel) })
	return &g
}

// hasGroups reports whether some board of the question has like parts.
func (v *view) hasGroups() bool {
	return v.WithoutChoices().Any(func(b role.Board) bool { return len(b.Grouped(v.kinds.Pixel)) < len(b) })
}

// cheapestView returns nil if no reading suits the pictures.
func (p *puzzle) cheapestView() (best *view) {
	for _, v := range p.views {
		if best == nil || v.cost < best.cost {
			best = v
		}
	}
	if best == nil {
		return nil
	}
	return p.sorted(best)
}

// mostDetailCost is the detailCost of the view of objects when tracing misses a tenth of the ink.
// Above it, tracing does better than that, and objects add nothing.
const mostDetailCost = 6.75

// distinctViews leaves out those that add nothing, such as one that finds the same parts as a cheaper one.
func (p *puzzle) distinctViews() (views []*view) {
	for _, v := range p.views {
		repeats := func(other *view) bool { return other.cost <= v.cost+1 && !other.isObjects() && sameParts(v, other) }
		if v.detailCost > mostDetailCost && !p.showsEverydayObjects(v) {
			continue
		}
		if !slices.ContainsFunc(views, repeats) {
			views = append(views, p.sorted(v))
		}
	}
	return views
}

// showsEverydayObjects reports whether a view's parts are everyday objects: they have colours, and no lines reproduce them
// exactly. The lines that are traced in those differ from copy to copy.
func (p *puzzle) showsEverydayObjects(v *view) bool {
	const (
		exact    = 0.04 // the share of a drawing's ink that tracing misses
		coloured = 40   // between the channels
	)
	isColoured := func(part figure.Part) bool {
		c := part.Fill.Colour
		return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > coloured
	}
	return slices.ContainsFunc(slices.Concat(v.figures...), isColoured) &&
		!slices.ContainsFunc(p.views, func(other *view) bool { return !other.isObjects() && other.missed < exact })
}

// sameParts reports whether two views have, on every board, parts of the same sizes in the same places.
func sameParts(v, w *view) bool {
	const penWidth = 0.025 // by which a picture of a part is larger than its outline, at most
	return slices.EqualFunc(v.figures, w.figures, func(a, b figure.Figure) bool {
		return len(a) == len(b) && !slices.ContainsFunc(a, func(part figure.Part) bool {
			return !slices.ContainsFunc(b, func(other figure.Part) bool {
				slack := part.Line.Width + other.Line.Width + v.kinds.Pixel
				if v.isObjects() || w.isObjects() {
					slack += penWidth
				}
				return part.Centre.Distance(other.Centre) < role.PlaceTolerance && math.Abs(part.Size-other.Size) <= slack+0.05*part.Size
			})
		})
	})
}
