package objects

import (
	"image"
	"math/bits"
	"strings"
)

// A stamp is a pattern learnt from the examples, to draw around each object.
// Its middle row and column stretch to the object's box, so one stamp serves all sizes.
// It is written row by row, with a colour, o for the object's own, or - for nothing:
//
//	stamp.4-4.-o-.4-4
//
// In a field, the two rows and columns on each side of the middle repeat to the grid's edge.
type stamp [stampSide * stampSide]uint8

const (
	stampRadius = 4
	stampSide   = 2*stampRadius + 1
	stampSigns  = "0123456789o-" // by colour, then asDrawn and noInk
	// maxSources bounds the objects of a grid that may each draw all over it.
	maxSources = 6
)

type stampKind struct {
	term
	endless bool
}

var stampKinds = []stampKind{{term{"stamp", 0.6}, false}, {term{"field", 1}, true}}

func slot(offset image.Point) int { return (offset.Y+stampRadius)*stampSide + offset.X + stampRadius }

// visit calls f for each cell that a stamp of this kind reaches from an object, with its slot.
func (k stampKind) visit(o *object, f func(at image.Point, slot int)) {
	reach := o.box.Inset(-stampRadius).Intersect(o.Bounds())
	if k.endless {
		if len(o.objects) > maxSources {
			return
		}
		reach = o.Bounds()
	}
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

func (k stampKind) action(s stamp) *action {
	var radius image.Point
	cost := k.cost
	for i, colour := range s {
		if colour != noInk {
			radius = image.Pt(max(radius.X, abs(i%stampSide-stampRadius)), max(radius.Y, abs(i/stampSide-stampRadius)))
			cost += 0.08
		}
	}
	name := []byte(k.name)
	for y := -radius.Y; y <= radius.Y; y++ {
		name = append(name, '.')
		for x := -radius.X; x <= radius.X; x++ {
			name = append(name, stampSigns[s[slot(image.Pt(x, y))]])
		}
	}
	return local(string(name), cost+0.1*float64(radius.X+radius.Y), func(p *pen) {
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

// evidence is what the outputs show around some objects, by slot.
type evidence [stampSide * stampSide]struct {
	wrong   uint16 // a bit for each ink that would spoil a cell
	mending int    // the objects with a changed cell there
}

// stamp keeps the slots on which the objects agree, and at least two see a change.
func (e *evidence) stamp() stamp {
	s := blankStamp()
	for i, at := range e {
		if right := anyInk &^ at.wrong; right != 0 && at.mending >= 2 {
			s[i] = uint8(bits.Len16(right) - 1)
		}
	}
	return s
}

// stamps returns the patterns around all the objects, and around those of each colour or shape.
func (s *sheet) stamps() (actions []*action) {
	for _, kind := range stampKinds {
		var classes []*evidence
		byKey := map[uint64]*evidence{}
		for i, o := range s.objects {
			var own evidence
			kind.visit(o, func(at image.Point, slot int) {
				// A figure that stays may just be in front.
				if c := s.cells[int(s.bases[i])+o.index(at)]; c.ground || c.changed || at.In(o.box) {
					own[slot].wrong |= ^c.inks(o.major)
					own[slot].mending |= count(c.changed)
				}
			})
			for _, key := range []uint64{0, 1 + uint64(o.major), o.shape} {
				e := byKey[key]
				if e == nil {
					e = new(evidence)
					byKey[key], classes = e, append(classes, e)
				}
				for slot, at := range own {
					e[slot].wrong |= at.wrong
					e[slot].mending += at.mending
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
