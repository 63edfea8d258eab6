package objects

import (
	"image"
	"math/bits"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A stamp is a pattern, learned from the examples, to draw around each object. Its middle row and column stretch to the
// object's box, so one stamp serves all sizes. It is written row by row, with a digit for a colour, o for the object's
// own colour, and - for nothing:
//
//	stamp.4-4.-o-.4-4
//
// A field is a stamp whose two rows and columns on each side of the middle repeat to the grid's edge.
type stamp [stampSide * stampSide]uint8

const (
	stampRadius = 4
	stampSide   = 2*stampRadius + 1
	stampSigns  = "0123456789o-" // how each colour, asDrawn and noInk are written
	// maxSources is the most objects for which an action that covers the whole grid is drawn.
	maxSources = 6
)

type stampKind struct {
	term
	endless bool // it is a field
}

var stampKinds = []stampKind{{term{"stamp", 0.6}, false}, {term{"field", 1}, true}}

// slot returns the index in a stamp of an offset from its middle.
func slot(offset image.Point) int { return (offset.Y+stampRadius)*stampSide + offset.X + stampRadius }

// visit calls f for each cell that a stamp of this kind covers around an object, with the cell's slot in the stamp.
func (k stampKind) visit(o *object, f func(at image.Point, slot int)) {
	reach := o.box.Inset(-stampRadius).Intersect(o.Bounds())
	if k.endless {
		if len(o.objects) > maxSources {
			return
		}
		reach = o.Bounds()
	}
	// fold returns a coordinate's offset from the span of the box. In a field, offsets alternate between 1 and 2.
	fold := func(n, low, high int) int {
		n = max(n-high+1, 0) - max(low-n, 0)
		if k.endless {
			return sign(n) * (2 - n&1)
		}
		return n
	}
	for y := reach.Min.Y; y < reach.Max.Y; y++ {
		dy := fold(y, o.box.Min.Y, o.box.Max.Y)
		for x := reach.Min.X; x < reach.Max.X; x++ {
			f(image.Pt(x, y), slot(image.Pt(fold(x, o.box.Min.X, o.box.Max.X), dy)))
		}
	}
}

// action returns the action that draws a stamp. It is written with as few rows and columns as will hold it.
func (k stampKind) action(s stamp) *action {
	const costPerSlot, costPerRadius = 0.08, 0.1
	var radius image.Point
	cost := k.cost
	for i, colour := range s {
		if colour != noInk {
			radius = image.Pt(max(radius.X, grid.Abs(i%stampSide-stampRadius)), max(radius.Y, grid.Abs(i/stampSide-stampRadius)))
			cost += costPerSlot
		}
	}
	name := []byte(k.name)
	for y := -radius.Y; y <= radius.Y; y++ {
		name = append(name, '.')
		for x := -radius.X; x <= radius.X; x++ {
			name = append(name, stampSigns[s[slot(image.Pt(x, y))]])
		}
	}
	return newAction(string(name), cost+costPerRadius*float64(radius.X+radius.Y), func(p *painter) {
		k.visit(p.object, func(at image.Point, slot int) {
			if colour := s[slot]; colour == asDrawn {
				p.dot(at, p.major)
			} else if colour != noInk {
				p.dot(at, colour)
			}
		})
	})
}

func blankStamp() (s stamp) {
	for i := range s {
		s[i] = noInk
	}
	return s
}

func (k stampKind) parse(text string) (*action, bool) {
	rows := strings.Split(text, ".")
	radius := image.Pt(len(rows[0])/2, len(rows)/2)
	if max(radius.X, radius.Y) > stampRadius {
		return nil, false
	}
	s := blankStamp()
	for y, row := range rows {
		for x := range min(len(row), len(rows[0])) {
			if c := strings.IndexByte(stampSigns, row[x]); c >= 0 {
				s[slot(image.Pt(x, y).Sub(radius))] = uint8(c)
			}
		}
	}
	a := k.action(s)
	return a, a.name == k.name+"."+text
}

// stampEvidence is what the outputs show around some objects, by slot.
type stampEvidence [stampSide * stampSide]struct {
	wrong   uint16 // a bit for each ink that would make a cell wrong
	changed int    // the number of objects whose cell there must change
}

// stamp returns the slots for which one ink is right around every object, and makes a change around at least two.
func (e *stampEvidence) stamp() stamp {
	s := blankStamp()
	for i, at := range e {
		if right := anyInk &^ at.wrong; right != 0 && at.changed >= 2 {
			s[i] = uint8(bits.Len16(right) - 1)
		}
	}
	return s
}

// stamps learns a stamp and a field from all the objects, and from those of each colour and of each shape.
func (t *table) stamps() (actions []*action) {
	for _, kind := range stampKinds {
		var classes []*stampEvidence
		byKey := map[uint64]*stampEvidence{}
		for i, o := range t.objects {
			var own stampEvidence
			kind.visit(o, func(at image.Point, slot int) {
				// Foreground that stays as it is says nothing, since the stamp may be drawn behind it.
				if c := t.cells[int(t.bases[i])+o.index(at)]; c.background || c.changed || at.In(o.box) {
					own[slot].wrong |= ^c.inks(o.major)
					own[slot].changed |= grid.OneIf(c.changed)
				}
			})
			for _, key := range []uint64{0, 1 + uint64(o.major), o.shape} {
				e := byKey[key]
				if e == nil {
					e = new(stampEvidence)
					byKey[key], classes = e, append(classes, e)
				}
				for slot, at := range own {
					e[slot].wrong |= at.wrong
					e[slot].changed += at.changed
				}
			}
		}
		for _, e := range classes {
			if st := e.stamp(); st != blankStamp() {
				actions = append(actions, kind.action(st))
			}
		}
	}
	return actions
}
