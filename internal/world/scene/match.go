package scene

// An object matches a target if, once drawn, it would look like it. Each trait has
// its own distance, scaled so that 1 is the most by which copies differ. A pose or a
// colour is judged relative to the best one for that target. A nearly round object
// fits every turn fairly well, but only the true turn fits it best.

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world/scene/relate"
)

// A stage is a trait of objects, and the primitives that change it.
type stage uint8

// The stages, in the order in which programs go through them.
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

// Tolerances, in the units of [interpretation.distances].
const (
	closeMatch   = 1   // what copies of one object, rendered separately, stay within
	looseMatch   = 1.6 // enough for most objects that were drawn again
	loosestMatch = 2.5
)

// Thresholds on the distances of package sprite, and on colourDistance.
const (
	// A pose is as good as the best one if its distance is at most nearFactor times the
	// best, plus nearMargin, plus pixelNoise over the smaller sprite's size in pixels.
	nearFactor, nearMargin, pixelNoise = 1.5, 0.06, 6
	// samePaint is the distance within which an object has kept its pattern of colours.
	samePaint = 0.6
	// sameFill is the same for its typical colour alone.
	sameFill = 0.35
	// unpainted is the distance given to "it was recoloured" when a many-coloured object is in fact unchanged.
	unpainted = 1.5
	// flat is the least share of an object that has one colour, for it to count as plain.
	flat = 0.8
)

const (
	// inPlace is how far a freely placed object may be from its target, as a share of the board: just over half a shift.
	inPlace = 0.52 / MaxSide
	// poseSlack is how much further, as a share of its extent, a new pose may move it if places are loose.
	poseSlack = 0.3
)

// shapeOf returns the observation whose pixels o shows.
func (t *interpretation) shapeOf(o object) *observation {
	if s := int(o.symbol[shapeFactor]); s > 0 && len(t.newShapes) > 0 {
		return t.newShapes[(s-1)%maxNewShapes%len(t.newShapes)]
	}
	return o.shapeSource
}

// An appearance is how an object is drawn, before its pose.
type appearance struct {
	sprite *sprite.Sprite
	extent float64      // if not the sprite's own
	tint   *color.NRGBA // if not the sprite's own
}

// appearance returns the pixels, size and tint of o. After reshape or
// take-nearest-shape it keeps its own size, and its own colour if both shapes are
// plain. After become it has those of the new shape, but not the traits that a list
// gave that shape: those take steps of their own.
func (t *interpretation) appearance(o object) appearance {
	form := t.shapeOf(o)
	a := appearance{sprite: form.sprite}
	if s := o.symbol[shapeFactor]; form != o.observation && (s == 0 || s > maxNewShapes) {
		a.extent = o.observation.sprite.Extent
		if min(o.observation.sprite.Flat, form.sprite.Flat) >= flat {
			a.tint = &o.observation.sprite.Colour
		}
	}
	if c := o.symbol[colourFactor]; c > 0 {
		a.tint = new(t.Colours[c-1].NRGBA())
	}
	return a
}

// distances returns the distance between o and target in each trait.
func (t *interpretation) distances(o object, target *observation) (d [stages]float64) {
	a, never := t.appearance(o), math.Inf(1)
	l := t.compare(a.sprite, a.extent, target.look)
	d[shapeStage], d[colourStage] = t.shapeDistance(o, l, target), t.paintDistance(o, a, l, target)
	if o.symbol[countFactor] != target.start[countFactor] {
		d[countStage] = never
	}
	d[xStage], d[yStage] = t.placeDistances(o, target, l.posed)

	d[sizeStage], d[poseStage] = never, never
	pose := o.pose()
	for _, f := range l.fits {
		if f.Pose.Size == pose.Size && f.Pose.Stretch == pose.Stretch {
			d[sizeStage] = min(d[sizeStage], l.poseDistance(f, a))
		}
		if f.Pose == pose {
			d[poseStage] = l.poseDistance(f, a)
		}
	}
	return d
}

func (t *interpretation) shapeDistance(o object, l *comparison, target *observation) float64 {
	if name := t.shapeOf(o).name; name != "" && target.name != "" && name != target.name {
		return math.Inf(1)
	}
	return l.form
}

// paintDistance is the distance in colour between o, which appears as a, and target.
func (t *interpretation) paintDistance(o object, a appearance, l *comparison, target *observation) float64 {
	switch name := int(o.symbol[colourFactor]); {
	case a.tint == nil:
		// An outline seldom scales with its object, so a resized plain object is compared by its fill alone.
		if len(l.fits) > 0 && l.fits[0].Pose.Size != 0 && min(a.sprite.Flat, target.look.Flat) >= flat {
			return min(l.paint/samePaint, colourDistance(a.sprite.Colour, target.look.Colour)/sameFill)
		}
		return l.paint / samePaint
	case name == 0:
		return colourDistance(*a.tint, target.look.Colour) / samePaint
	case a.sprite.Flat < flat && l.paint < samePaint/2:
		return unpainted
	default:
		return t.colourMatch(target.colour).relative(name - 1)
	}
}

// poseDistance judges one of l's fits, relative to the best.
func (l *comparison) poseDistance(f sprite.Fit, a appearance) float64 {
	if a.tint == nil {
		return (f.Form + f.Paint) / (nearFactor*l.both + l.margin)
	}
	return f.Form / (nearFactor*l.form + l.margin)
}

// match returns the index of the target that is most like o, and the cost of their
// differences. It is -1 if no target is within the tolerance in every trait.
func (t *interpretation) match(o object, targets []*observation, tolerance float64) (target int, cost float64) {
	target, cost = -1, math.Inf(1)
	for i, seen := range targets {
		// Counts and places are quick to compare, so most targets need no comparison of sprites.
		if x, y := t.placeDistances(o, seen, true); max(x, y) > tolerance || o.symbol[countFactor] != seen.start[countFactor] {
			continue
		}
		distances, total := t.distances(o, seen), 0.0
		for _, distance := range distances {
			total += distance + excessCost(distance)
		}
		if slices.Max(distances[:]) <= tolerance && total < cost {
			target, cost = i, total
		}
	}
	return target, cost
}

// placeDistances compares the first copies of o and of target.
func (t *interpretation) placeDistances(o object, target *observation, posed bool) (x, y float64) {
	if t.loosePlaces && (len(o.observation.copies) > 1 || len(target.copies) > 1) {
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
	if posed && t.loosePlaces {
		within += poseSlack * max(o.observation.look.Extent, target.look.Extent)
	}
	dx, dy := t.displacement(o)
	from, to := o.observation.copies[0], target.copies[0]
	return math.Abs(from.X+dx-to.X) / within, math.Abs(from.Y+dy-to.Y) / within
}

// shifts returns how many cells o has moved.
func (o object) shifts() image.Point {
	return image.Pt(o.cell()).Sub(image.Pt(o.observation.start.cell()))
}

// stride returns the size of a cell, as shares of the board.
func (r *segmentation) stride() (dx, dy float64) {
	return (1 - 2*r.grid.MarginX) / float64(r.cells().X), (1 - 2*r.grid.MarginY) / float64(r.cells().Y)
}

// displacement returns how far o has moved, as shares of the board.
func (t *interpretation) displacement(o object) (dx, dy float64) {
	by := o.shifts()
	dx, dy = t.stride()
	return float64(by.X)*dx + t.shiftCorrections[by][0], float64(by.Y)*dy + t.shiftCorrections[by][1]
}

// features describes o to the selectors and relations.
func (t *interpretation) features(o object) relate.Features {
	a, aspect := t.appearance(o), o.observation.aspect
	area, colour := a.sprite.Area, a.sprite.Colour
	if a.extent != 0 {
		area = a.sprite.Resized(a.extent).Area
	}
	if a.tint != nil {
		colour = *a.tint
	}
	f := relate.Features{Size: float32(math.Log2(area) + float64(o.pose().Size)), Shape: min(t.shapeOf(o).class, relate.Categories-1)}
	f.Colour = t.colourMatch(colour).nearest
	if t.grid.Columns > 0 {
		x, y := o.cell()
		side := float32(max(t.grid.Columns, t.grid.Rows))
		f.X, f.Y = (float32(x)+0.5)/side, (float32(y)+0.5)/side
		return f
	}
	dx, dy := t.displacement(o)
	f.X, f.Y = float32((o.observation.copies[0].X+dx)*min(aspect, 1)), float32((o.observation.copies[0].Y+dy)/max(aspect, 1))
	return f
}

// canonical gives objects that look the same the same symbol: a turned circle
// is the circle, and red made red is unchanged.
func (t *interpretation) canonical(o object) object {
	a, pose := t.appearance(o), o.pose()
	s := a.sprite
	if o.symbol[shapeFactor] > maxNewShapes && a.extent == s.Extent && (a.tint == nil || o.symbol[colourFactor] > 0) {
		o.symbol[shapeFactor] -= maxNewShapes // here reshape gives the same result as become
	}
	if t.shapeOf(o) == o.observation && s.Flat >= flat && t.colourMatch(s.Colour).nearest+1 == int(o.symbol[colourFactor]) {
		o.symbol[colourFactor] = 0
	}
	self := t.compare(s, 0, s)
	for _, f := range self.fits {
		if f.Pose.Size != 0 || f.Pose.Stretch != 0 || f.Form+f.Paint > nearMargin+self.margin {
			continue
		}
		// f.Pose is a symmetry of the sprite. It applies first, so a mirror after it reverses its turn.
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
