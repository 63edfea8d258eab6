package scene

// An object stands for a target if, drawn, it would look like it. Each trait of
// the claim has a doubt, which is 1 at the edge of the plain reading. A pose or
// a colour is judged against the best that there is for that target: a nearly
// round object fits every turn tolerably, but only the true one well.

import (
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/relate"
	"github.com/likewise/likewise/internal/sprite"
)

// A stage is a trait of objects, and the primitives that change it.
type stage uint8

// The stages, in the order in which programs see to them.
const (
	setStage stage = iota // selectors and relations
	shapeStage
	colourStage
	countStage
	xStage
	yStage
	poseStage
	stages
)

const (
	// A distance is as good as the best if it is within this factor and margin.
	nearFactor, nearMargin = 1.5, 0.06
	colourMargin           = 0.25
	// samePaint is the distance within which an object has kept its colours.
	samePaint = 0.6
	// flat is the least flatness of an object of one colour.
	flat = 0.8
	// A freely placed object is in place within half a shift. A new pose moves
	// the centre of its box too, by up to a share of its extent.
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
	posed             bool // the best fit changes the sprite
}

func (t *task) liken(s *sprite.Sprite, extent float64, target *sprite.Sprite) *likeness {
	key := comparison{s, extent, target}
	if l := t.likenesses[key]; l != nil {
		return l
	}
	if extent != 0 {
		s = s.Resized(extent)
	}
	l := &likeness{fits: sprite.Fits(s, target), form: math.Inf(1), paint: math.Inf(1), both: math.Inf(1)}
	for _, f := range l.fits {
		if f.Form < l.form {
			l.posed = f.Pose != sprite.Pose{}
		}
		l.form, l.paint, l.both = min(l.form, f.Form), min(l.paint, f.Paint), min(l.both, f.Form+f.Paint)
	}
	t.likenesses[key] = l
	return l
}

// isCopy reports whether b is a, unchanged.
func isCopy(a, b *sprite.Sprite) bool {
	const sameSize = 1.3
	if max(a.Extent/b.Extent, b.Extent/a.Extent) > sameSize {
		return false
	}
	return slices.ContainsFunc(sprite.Fits(a, b), func(f sprite.Fit) bool {
		return f.Pose == sprite.Pose{} && f.Form <= 1 && f.Paint <= samePaint
	})
}

// form returns the thing whose pixels o shows.
func (t *task) form(o object) *thing {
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
// colour if both are of one colour. One that became a shape has neither.
func (t *task) appearance(o object) appearance {
	form := t.form(o)
	a := appearance{sprite: form.sprite}
	if s := o.symbol[shapeFactor]; s > 0 && s <= maxShown {
		a.sprite = form.look
	} else if form != o.thing {
		if a.extent = o.thing.sprite.Extent; min(o.thing.sprite.Flat, form.sprite.Flat) >= flat {
			a.tint = &o.thing.sprite.Colour
		}
	}
	if c := o.symbol[colourFactor]; c > 0 {
		a.tint = new(t.Colours[c-1].NRGBA())
	}
	return a
}

// doubts returns the doubt of each trait of o standing for target.
func (t *task) doubts(o object, target *thing) (d [stages]float64) {
	a, never := t.appearance(o), math.Inf(1)
	l := t.liken(a.sprite, a.extent, target.look)
	d[shapeStage] = l.form
	if name := t.form(o).name; name != "" && target.name != "" && name != target.name {
		d[shapeStage] = never
	}

	switch {
	case a.tint == nil:
		d[colourStage] = l.paint / samePaint
	case o.symbol[colourFactor] == 0:
		d[colourStage] = colourDistance(*a.tint, target.look.Colour) / samePaint
	default:
		_, least := t.nearestColour(target.look.Colour)
		d[colourStage] = colourDistance(*a.tint, target.look.Colour) / (least + colourMargin)
	}

	if o.symbol[countFactor] != target.start[countFactor] {
		d[countStage] = never
	}
	d[xStage], d[yStage] = t.placeDoubts(o, target, l.posed)

	d[poseStage] = never
	if i := slices.IndexFunc(l.fits, func(f sprite.Fit) bool { return f.Pose == o.pose() }); i >= 0 {
		distance, least := l.fits[i].Form, l.form
		if a.tint == nil {
			distance, least = distance+l.fits[i].Paint, l.both
		}
		d[poseStage] = distance / (nearFactor*least + nearMargin)
	}
	return d
}

func (t *task) placeDoubts(o object, target *thing, posed bool) (x, y float64) {
	if len(o.thing.copies) > 1 || len(target.copies) > 1 {
		return 0, 0 // a count is laid out afresh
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
	if posed {
		within += poseSlack * max(o.thing.look.Extent, target.look.Extent)
	}
	dx, dy := t.displacement(o)
	from, to := o.thing.copies[0], target.copies[0]
	return math.Abs(from.X+dx-to.X) / within, math.Abs(from.Y+dy-to.Y) / within
}

// displacement returns how far o has moved, in board units.
func (t *task) displacement(o object) (dx, dy float64) {
	x0, y0 := o.thing.start.cell()
	x, y := o.cell()
	return float64(x-x0) * (1 - 2*t.grid.MarginX) / float64(t.cells().X), float64(y-y0) * (1 - 2*t.grid.MarginY) / float64(t.cells().Y)
}

// features describes o to the selectors and relations.
func (t *task) features(o object) relate.Object {
	a, aspect := t.appearance(o), o.thing.aspect
	area, colour := a.sprite.Area, a.sprite.Colour
	if a.extent != 0 {
		area *= math.Pow(a.extent/a.sprite.Extent, 2)
	}
	if a.tint != nil {
		colour = *a.tint
	}
	f := relate.Object{Size: float32(math.Log2(area) + float64(o.pose().Size)), Shape: min(t.form(o).kind, relate.Categories-1)}
	f.Colour, _ = t.nearestColour(colour)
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
func (t *task) canonical(o object) object {
	const symmetric = 0.2 // the distance within which a pose leaves a sprite as it was
	s, pose := t.appearance(o).sprite, o.pose()
	if own, _ := t.nearestColour(s.Colour); t.form(o) == o.thing && s.Flat >= flat && own+1 == int(o.symbol[colourFactor]) {
		o.symbol[colourFactor] = 0
	}
	for _, f := range t.liken(s, 0, s).fits {
		if f.Pose.Size != 0 || f.Pose.Stretch != 0 || f.Form+f.Paint > symmetric {
			continue
		}
		// The symmetry goes first, so a mirror after it reverses its turn.
		other, same := o, pose
		if same.Turn += f.Pose.Turn; pose.Mirrored {
			same.Turn = pose.Turn + sprite.Turns - f.Pose.Turn
		}
		same.Turn, same.Mirrored = same.Turn%sprite.Turns, pose.Mirrored != f.Pose.Mirrored
		if other.setPose(same); other.symbol[orientationFactor] < o.symbol[orientationFactor] {
			o = other
		}
	}
	return o
}
