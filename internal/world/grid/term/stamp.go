package term

import (
	"image"
	"strings"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
)

// A Stamp is a pattern, read off the examples, to draw around an object. Its middle row and column stretch to the
// object's box, so one stamp serves all sizes. It is written row by row, with a digit for a colour, o for the object's
// own colour, and - for nothing:
//
//	stamp=4-4*-o-*4-4
type Stamp struct {
	// Endless is set for a field: a stamp whose two rows and columns on each side of the middle repeat to the edge.
	Endless bool
	Slots   [StampSlots]uint8 // a colour, OwnColour or NoColour
}

const (
	stampRadius = 4
	stampSide   = 2*stampRadius + 1
	stampSigns  = "0123456789o-"

	// StampSlots is the number of places in a stamp.
	StampSlots = stampSide * stampSide
)

// What a slot of a stamp may hold, besides a colour.
const (
	OwnColour = grid.Colours + iota
	NoColour
)

func slotAt(offset image.Point) int { return (offset.Y+stampRadius)*stampSide + offset.X + stampRadius }

// Visit calls f for each cell of the frame that the stamp covers around an object, with the cell's slot.
func (s *Stamp) Visit(o *Object, f func(at image.Point, slot int)) {
	sc, reach := o.scene, o.box.Inset(-stampRadius).Intersect(o.scene.Frame)
	if s.Endless {
		reach = grid.If(len(sc.Subjects) <= maxSources, sc.Frame, image.Rectangle{})
	}
	sc.Work += 8 * grid.Area(reach)
	for at := range grid.Points(reach) {
		d := grid.Gap(o.box, grid.Cell(at))
		if s.Endless { // offsets alternate between 1 and 2
			d = image.Pt(grid.Sign(d.X)*(2-d.X&1), grid.Sign(d.Y)*(2-d.Y&1))
		}
		f(at, slotAt(d))
	}
}

// Primitive returns the primitive that draws the stamp. It is written with as few rows and columns as will hold it.
func (s Stamp) Primitive() *Primitive {
	var radius image.Point
	slots := 0
	for i, colour := range s.Slots {
		if colour != NoColour {
			radius = image.Pt(max(radius.X, grid.Abs(i%stampSide-stampRadius)), max(radius.Y, grid.Abs(i/stampSide-stampRadius)))
			slots++
		}
	}
	var rows []string
	for y := -radius.Y; y <= radius.Y; y++ {
		var row []byte
		for x := -radius.X; x <= radius.X; x++ {
			row = append(row, stampSigns[s.Slots[slotAt(image.Pt(x, y))]])
		}
		rows = append(rows, string(row))
	}
	p := drawing(func(p *painter, o *Object) {
		s.Visit(o, func(at image.Point, slot int) {
			if colour := s.Slots[slot]; colour != NoColour {
				p.dot(at, grid.If(colour == OwnColour, o.Major, colour))
			}
		})
	})
	p.Primitive = world.Primitive{
		Name: grid.If(s.Endless, "field=", "stamp=") + strings.Join(rows, "*"), Doc: "a fixed pattern around {1}",
		Cost: float64(30+20*grid.OneIf(s.Endless)+5*(slots+radius.X+radius.Y)) / 10, // half a nat for each slot, and for reaching further
	}
	return &p
}

func parseStamp(word string) (s Stamp, ok bool) {
	kind, text, _ := strings.Cut(word, "=")
	rows := strings.Split(text, "*")
	radius := image.Pt(len(rows[0])/2, len(rows)/2)
	if kind != "stamp" && kind != "field" || max(radius.X, radius.Y) > stampRadius {
		return s, false
	}
	s.Endless = kind == "field"
	for i := range s.Slots {
		s.Slots[i] = NoColour
	}
	for y, row := range rows {
		for x := range min(len(row), len(rows[0])) {
			if c := strings.IndexByte(stampSigns, row[x]); c >= 0 {
				s.Slots[slotAt(image.Pt(x, y).Sub(radius))] = uint8(c)
			}
		}
	}
	return s, s.Primitive().Name == word
}
