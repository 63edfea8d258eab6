package scene

// An object stands for a target if, drawn, it would look like it. Each trait of
// the claim has a doubt, which is 1 at the edge of the plain reading. A pose or
// a colour is judged against the best that there is for that target: a nearly
// round object fits every turn tolerably, but only the true one well.

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// A stage is a trait of objects, and the primitives that change it.
type stage uint8

// The stages, in the order in which programs see to them.
const (
	setStage stage = iota // selectors and relations
	countStage
	shapeStage
	colourStage
	xStage
	yStage
	sizeStage // and how far it is stretched
	poseStage
	stages
)

const (
	// A distance is as good as the best if it is within this factor and margin,
	// and what the coarseness of the pixels can account for.
	nearFactor, nearMargin, pixelNoise = 1.5, 0.06, 6
	// samePaint is the distance within which an object has kept its colours.
	samePaint = 0.6
	// sameFill is that for its typical colour alone.
	sameFill = 0.35
	// unpainted is the doubt that an object was given one colour, when it has kept its many.
	unpainted = 1.5
	// flat is the least flatness of an object of one colour.
	flat = 0.8
	// A freely placed object is in place within half a shift. If places are adrift, a
	// new pose may move the centre of its box too, by up to a share of its extent.
	inPlace, poseSlack = 0.52 / MaxSide, 0.3
)

// A comparison is of a sprite, at its own extent if none is given, with a target.
type comparison struct {
	sprite *sprite.Sprite
	extent float64
	target *sprite.Sprite
}

// A likeness holds the poses in which a sprite looks like a target.
type likeness struct {
	fits []sprite.Fit
	// The least distances: by form, by paint, and by both together.
	form, paint, both float64
	margin            float64 // of noise in a distance
	posed             bool    // only a new pose fits well
}

// A memo holds what perception has worked out, for all the readings of a task.
type memo struct {
	likenesses map[comparison]*likeness
	namings    map[color.NRGBA]*naming
	// late reports that time is up. Nothing new then looks like anything, which ends all work soon.
	late func() bool
	// grace cuts short the runs on raw latents.
	grace *search.Grace
}

const (
	// graceSteps is how many objects may go through a step once time is up, some 100 ms' worth.
	graceSteps = 1 << 13
	// maxLikenesses bounds a memo to some 60 MB. Past it, comparisons are made again.
	maxLikenesses = 1 << 17
)

func newMemo(ctx context.Context) memo {
	return memo{map[comparison]*likeness{}, map[color.NRGBA]*naming{}, func() bool { return ctx.Err() != nil }, search.NewGrace(ctx, graceSteps)}
}

func (m memo) liken(s *sprite.Sprite, extent float64, target *sprite.Sprite) *likeness {
	key := comparison{s, extent, target}
	if l := m.likenesses[key]; l != nil {
		return l
	}
	if extent != 0 {
		s = s.Resized(extent)
	}
	l := &likeness{form: math.Inf(1), paint: math.Inf(1), both: math.Inf(1)}
	if m.late() {
		return l
	}
	l.fits, l.margin = sprite.Fits(s, target), nearMargin+pixelNoise/min(s.Pixels(), target.Pixels())
	for _, f := range l.fits {
		l.form, l.paint, l.both = min(l.form, f.Form), min(l.paint, f.Paint), min(l.both, f.Form+f.Paint)
	}
	l.posed = !slices.ContainsFunc(l.fits, func(f sprite.Fit) bool { return f.Pose == sprite.Pose{} && f.Form <= l.form+nearMargin })
	if len(m.likenesses) == maxLikenesses {
		clear(m.likenesses)
	}
	m.likenesses[key] = l
	return l
}

// isCopy reports whether b is a, unchanged.
func (m memo) isCopy(a, b *sprite.Sprite) bool {
	const sameSize = 1.3
	if max(a.Extent/b.Extent, b.Extent/a.Extent) > sameSize {
		return false
	}
	return slices.ContainsFunc(m.liken(a, 0, b).fits, func(f sprite.Fit) bool {
		return f.Pose == sprite.Pose{} && f.Form <= 1 && f.Paint <= samePaint
	})
}

// form returns the thing whose pixels o shows.
func (t *interpretation) form(o object) *thing {
	if s := int(o.symbol[shapeFactor]); s > 0 && len(t.shown) > 0 {
		return t.shown[(s-1)%maxShown%len(t.shown)]
	}
	return o.form
}

// An appearance is how an object is drawn, before its pose.
type appearance struct {
	sprite *sprite.Sprite
	extent float64      // if not the sprite's own
	tint   *color.NRGBA // if not the sprite's own
}

// appearance gives an object that took another shape its own size, and its own
// colour if both are of one colour. One that became a shape has neither, nor the
// traits that a list gave that shape: those take steps of their own.
func (t *interpretation) appearance(o object) appearance {
	form := t.form(o)
	a := appearance{sprite: form.sprite}
	if s := o.symbol[shapeFactor]; form != o.thing && (s == 0 || s > maxShown) {
		a.extent = o.thing.sprite.Extent
		if min(o.thing.sprite.Flat, form.sprite.Flat) >= flat {
			a.tint = &o.thing.sprite.Colour
		}
	}
	if c := o.symbol[colourFactor]; c > 0 {
		a.tint = new(t.Colours[c-1].NRGBA())
	}
	return a
}

// doubts returns the doubt of each trait of o standing for target.
func (t *interpretation) doubts(o object, target *thing) (d [stages]float64) {
	a, never := t.appearance(o), math.Inf(1)
	l := t.liken(a.sprite, a.extent, target.look)
	d[shapeStage] = l.form
	if name := t.form(o).name; name != "" && target.name != "" && name != target.name {
		d[shapeStage] = never
	}

	switch name := int(o.symbol[colourFactor]); {
	case a.tint == nil:
		d[colourStage] = l.paint / samePaint
		// An outline seldom shrinks with its object, and then takes up more of it.
		if len(l.fits) > 0 && l.fits[0].Pose.Size != 0 && min(a.sprite.Flat, target.look.Flat) >= flat {
			d[colourStage] = min(d[colourStage], colourDistance(a.sprite.Colour, target.look.Colour)/sameFill)
		}
	case name == 0:
		d[colourStage] = colourDistance(*a.tint, target.look.Colour) / samePaint
	case a.sprite.Flat < flat && l.paint < samePaint/2:
		d[colourStage] = unpainted
	default:
		d[colourStage] = t.naming(target.colour).doubt(name - 1)
	}

	if o.symbol[countFactor] != target.start[countFactor] {
		d[countStage] = never
	}
	d[xStage], d[yStage] = t.placeDoubts(o, target, l.posed)

	d[sizeStage], d[poseStage] = never, never
	pose := o.pose()
	for _, f := range l.fits {
		distance, least := f.Form, l.form
		if a.tint == nil {
			distance, least = distance+f.Paint, l.both
		}
		doubt := distance / (nearFactor*least + l.margin)
		if f.Pose.Size == pose.Size && f.Pose.Stretch == pose.Stretch {
			d[sizeStage] = min(d[sizeStage], doubt)
		}
		if f.Pose == pose {
			d[poseStage] = doubt
		}
	}
	return d
}

// match returns the target that o agrees with on the most traits, in their
// order, and the first trait on which it does not.
func (t *interpretation) match(o object, targets []*thing, tolerance float64) (wrong stage, target int, doubt float64) {
	// Counts and places are quick to compare, and bound how far a target can agree.
	bounds := make([]stage, len(targets))
	for i, th := range targets {
		switch x, y := t.placeDoubts(o, th, true); {
		case o.symbol[countFactor] != th.start[countFactor]:
			bounds[i] = countStage
		case x > tolerance:
			bounds[i] = xStage
		case y > tolerance:
			bounds[i] = yStage
		default:
			bounds[i] = stages
		}
	}
	wrong = countStage
	for _, bound := range [...]stage{stages, yStage, xStage} {
		for i, th := range targets {
			if bounds[i] != bound || bound < stages && wrong >= bound {
				continue
			}
			s, total := countStage, 0.0
			for doubts := t.doubts(o, th); s < stages && doubts[s] <= tolerance; s++ {
				total += doubts[s]
			}
			if s > wrong || s == wrong && total < doubt {
				wrong, target, doubt = s, i, total
			}
		}
	}
	return wrong, target, doubt
}

// placeDoubts compares the first copies of o and of target.
func (t *interpretation) placeDoubts(o object, target *thing, posed bool) (x, y float64) {
	if t.adrift && (len(o.thing.copies) > 1 || len(target.copies) > 1) {
		return 0, 0
	}
	if t.grid.Columns > 0 {
		differ := func(f factor) float64 {
			if o.symbol[f] != target.start[f] {
				return math.Inf(1)
			}
			return 0
		}
		return differ(xFactor), differ(yFactor)
	}
	within := inPlace
	if posed && t.adrift {
		within += poseSlack * max(o.thing.look.Extent, target.look.Extent)
	}
	dx, dy := t.displacement(o)
	from, to := o.thing.copies[0], target.copies[0]
	return math.Abs(from.X+dx-to.X) / within, math.Abs(from.Y+dy-to.Y) / within
}

// shifts returns how many cells o has moved.
func (o object) shifts() image.Point {
	return image.Pt(o.cell()).Sub(image.Pt(o.thing.start.cell()))
}

// stride returns the size of a cell, in board units.
func (r *reading) stride() (dx, dy float64) {
	return (1 - 2*r.grid.MarginX) / float64(r.cells().X), (1 - 2*r.grid.MarginY) / float64(r.cells().Y)
}

// displacement returns how far o has moved, in board units.
func (t *interpretation) displacement(o object) (dx, dy float64) {
	by := o.shifts()
	dx, dy = t.stride()
	return float64(by.X)*dx + t.slips[by][0], float64(by.Y)*dy + t.slips[by][1]
}

// features describes o to the selectors and relations.
func (t *interpretation) features(o object) relate.Object {
	a, aspect := t.appearance(o), o.thing.aspect
	area, colour := a.sprite.Area, a.sprite.Colour
	if a.extent != 0 {
		area = a.sprite.Resized(a.extent).Area
	}
	if a.tint != nil {
		colour = *a.tint
	}
	f := relate.Object{Size: float32(math.Log2(area) + float64(o.pose().Size)), Shape: min(t.form(o).kind, relate.Categories-1)}
	f.Colour = t.naming(colour).nearest
	if t.grid.Columns > 0 {
		x, y := o.cell()
		side := float32(max(t.grid.Columns, t.grid.Rows))
		f.X, f.Y = (float32(x)+0.5)/side, (float32(y)+0.5)/side
		return f
	}
	dx, dy := t.displacement(o)
	f.X, f.Y = float32((o.thing.copies[0].X+dx)*min(aspect, 1)), float32((o.thing.copies[0].Y+dy)/max(aspect, 1))
	return f
}

// canonical gives objects that look the same the same symbol: a turned circle
// is the circle, and red made red is unchanged.
func (t *interpretation) canonical(o object) object {
	a, pose := t.appearance(o), o.pose()
	s := a.sprite
	if o.symbol[shapeFactor] > maxShown && a.extent == s.Extent && (a.tint == nil || o.symbol[colourFactor] > 0) {
		o.symbol[shapeFactor] -= maxShown // reshape has kept nothing that become would not give
	}
	if t.form(o) == o.thing && s.Flat >= flat && t.naming(s.Colour).nearest+1 == int(o.symbol[colourFactor]) {
		o.symbol[colourFactor] = 0
	}
	self := t.liken(s, 0, s)
	for _, f := range self.fits {
		if f.Pose.Size != 0 || f.Pose.Stretch != 0 || f.Form+f.Paint > nearMargin+self.margin {
			continue
		}
		// The symmetry goes first, so a mirror after it reverses its turn.
		other, same := o, pose
		same.Turn += f.Pose.Turn
		if pose.Mirrored {
			same.Turn = pose.Turn + sprite.Turns - f.Pose.Turn
		}
		same.Turn, same.Mirrored = same.Turn%sprite.Turns, pose.Mirrored != f.Pose.Mirrored
		other.setPose(same)
		if other.symbol[orientationFactor] < o.symbol[orientationFactor] {
			o = other
		}
	}
	return o
}
