package objects

import (
	"image"
	"math/bits"
	"strings"

	"github.com/likewise/likewise/internal/grid"
)

// A stamp is a pattern learnt from the examples, to draw around each object.
// Its middle row and column stretch to the object's box, so one stamp serves all sizes.
// It is written row by row, with a colour, o for the object's own, or - for nothing:
//
//	stamp.4-4.-o-.4-4
type stamp []mark

type mark struct {
	offset image.Point
	colour uint8 // or asDrawn
}

const (
	stampPrefix = "stamp."
	stampRadius = 4
	stampSigns  = "0123456789o-" // by colour, then asDrawn and noInk
)

// zone returns the cells that an offset from a box stands for.
func zone(box image.Rectangle, offset image.Point) image.Rectangle {
	z := tip(box, offset).Add(offset)
	if offset.X == 0 {
		z.Min.X, z.Max.X = box.Min.X, box.Max.X
	}
	if offset.Y == 0 {
		z.Min.Y, z.Max.Y = box.Min.Y, box.Max.Y
	}
	return z
}

func (s stamp) action() *action {
	var radius image.Point
	for _, m := range s {
		radius = image.Pt(max(radius.X, abs(m.offset.X)), max(radius.Y, abs(m.offset.Y)))
	}
	rows := make([][]byte, 2*radius.Y+1)
	for y := range rows {
		rows[y] = []byte(strings.Repeat("-", 2*radius.X+1))
	}
	for _, m := range s {
		rows[m.offset.Y+radius.Y][m.offset.X+radius.X] = stampSigns[m.colour]
	}
	name := strings.TrimSuffix(stampPrefix, ".")
	for _, row := range rows {
		name += "." + string(row)
	}
	return &action{term: term{name, 0.6 + 0.1*float64(radius.X+radius.Y) + 0.08*float64(len(s))}, draw: s.draw}
}

func (s stamp) draw(p *pen) {
	for _, m := range s {
		from := len(p.strokes)
		p.fill(zone(p.box, m.offset), nil)
		if m.colour != asDrawn {
			for i := from; i < len(p.strokes); i++ {
				p.strokes[i].colour = m.colour
			}
		}
	}
}

func parseStamp(text string) (*action, bool) {
	rows := strings.Split(text, ".")
	radius := image.Pt(len(rows[0])/2, len(rows)/2)
	if max(radius.X, radius.Y) > stampRadius {
		return nil, false
	}
	var s stamp
	for y, row := range rows {
		for x := range min(len(row), len(rows[0])) {
			if c := strings.IndexByte(stampSigns, row[x]); c >= 0 && c != noInk {
				s = append(s, mark{image.Pt(x, y).Sub(radius), uint8(c)})
			}
		}
	}
	a := s.action()
	return a, a.name == stampPrefix+text
}

// stamps returns the patterns that the outputs show around all the objects, and around those of each colour or shape.
func (s *sheet) stamps() (actions []*action) {
	const side = 2*stampRadius + 1
	type evidence struct {
		wrong  [side * side]uint16 // the colours that would spoil a cell
		mended [side * side]int    // the objects with a changed cell there
	}
	var kinds []*evidence
	byKey := map[uint64]*evidence{}
	for i, o := range s.objects {
		var own [3]*evidence
		for k, key := range []uint64{0, 1 + uint64(o.major), o.shape} {
			if byKey[key] == nil {
				byKey[key] = new(evidence)
				kinds = append(kinds, byKey[key])
			}
			own[k] = byKey[key]
		}
		cells := s.cells[s.bases[i]:]
		for j := range side * side {
			offset := image.Pt(j%side-stampRadius, j/side-stampRadius)
			z := zone(o.box, offset).Intersect(o.area())
			var wrong uint16
			changed := false
			for y := z.Min.Y; y < z.Max.Y; y++ {
				for x := z.Min.X; x < z.Max.X; x++ {
					if c := cells[y*o.W+x]; c.ground || c.changed || offset == (image.Point{}) {
						wrong |= ^c.inks(o.major)
						changed = changed || c.changed
					}
				}
			}
			for _, e := range own {
				e.wrong[j] |= wrong
				e.mended[j] += count(changed)
			}
		}
	}
	for _, e := range kinds {
		var st stamp
		for j, wrong := range e.wrong {
			if right := ^wrong & (1<<(grid.Colours+1) - 1); right != 0 && e.mended[j] >= 2 {
				st = append(st, mark{image.Pt(j%side-stampRadius, j/side-stampRadius), uint8(bits.Len16(right) - 1)})
			}
		}
		if len(st) > 0 {
			actions = append(actions, st.action())
		}
	}
	return actions
}
