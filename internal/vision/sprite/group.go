package sprite

// Whole objects keep their distance: each has a square to itself, be it a cell or
// just room to turn. The parts of one object reach into each other's squares.
// So pieces are joined, closest first, while they do that and are not copies.

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// The gap between parts is at most maxGap of the larger. Outside its square, a
	// dot may lie up to dotGap away, and any part may be cut off by a hairline of
	// crack pixels.
	maxGap = 0.25
	dotGap = 0.2
	crack  = 1.5

	// Copies differ in each width by at most copySlack of it, and a pixel.
	copySlack = 0.06

	// An object is at least minObject pixels long and minShare of the picture, and
	// has 1/weakObject of the contrast of the boldest unless it is as large.
	minObject  = 3
	minShare   = 0.008
	weakObject = 4
)

// A hull is how far a piece reaches in each of 16 directions. Unlike a box, it
// turns with the piece.
type hull [16]float64

const halfTurn = len(hull{}) / 2

var directions = func() (d [len(hull{})]vec) {
	for i := range d {
		d[i].y, d[i].x = math.Sincos(math.Pi * float64(i) / float64(halfTurn))
	}
	return d
}()

func hullOf(runs []raster.Run) (h hull) {
	for i, d := range directions {
		h[i] = math.Inf(-1)
		for _, r := range runs {
			x := float64(r.X0) + 0.5
			if d.x > 0 {
				x = float64(r.X1) - 0.5
			}
			if reach := x*d.x + (float64(r.Y)+0.5)*d.y + 0.5; reach > h[i] {
				h[i] = reach
			}
		}
	}
	return h
}

func (h *hull) width(i int) float64 { return h[i%len(h)] + h[(i+halfTurn)%len(h)] }

// side returns that of the smallest square around h.
func (h *hull) side() float64 {
	side := math.Inf(1)
	for i := range halfTurn / 2 {
		side = min(side, max(h.width(i), h.width(i+halfTurn/2)))
	}
	return side
}

// gap returns the distance between two hulls, which is negative if they overlap,
// and the direction in which it lies.
func (h *hull) gap(other *hull) (gap float64, direction int) {
	gap = math.Inf(-1)
	for i := range h {
		if g := -other[(i+halfTurn)%len(h)] - h[i]; g > gap {
			gap, direction = g, i
		}
	}
	return gap, direction
}

// isCopy reports whether a and b have the same outline, as far as hulls tell.
func isCopy(a, b *piece) bool {
	for i := range halfTurn {
		if w := a.hull.width(i); abs(w-b.hull.width(i)) > copySlack*w+1 {
			return false
		}
	}
	return 4*abs(a.Area-b.Area) <= a.Area+b.Area
}

// group returns the objects that pieces make. cell numbers the ruled cell that
// holds all of a piece, and is negative if none does.
func (p *page) group(pieces []*piece, cell func(*piece) int) []*piece {
	type link struct {
		a, b int
		gap  float64
	}
	// A joined piece is larger, and may reach others that its parts did not.
	for joined := true; joined; {
		var links []link
		for i, a := range pieces {
			near := a.Box.Inset(-max(a.Box.Dx(), a.Box.Dy()) - 2)
			for j, b := range pieces {
				if i == j || !near.Overlaps(b.Box) {
					continue
				}
				if gap, ok := belong(a, b, cell); ok {
					links = append(links, link{min(i, j), max(i, j), gap})
				}
			}
		}
		slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(a.gap, b.gap) })
		joined = false
		for _, l := range links {
			if a, b := pieces[l.a], pieces[l.b]; a != nil && b != nil {
				if _, ok := belong(a, b, cell); ok {
					a.join(b)
					pieces[l.b], joined = nil, true
				}
			}
		}
		pieces = slices.DeleteFunc(pieces, func(c *piece) bool { return c == nil })
	}
	return p.dropSpecks(pieces)
}

// belong reports whether a and b are parts of one object, and how far apart they are.
func belong(a, b *piece, cell func(*piece) int) (gap float64, ok bool) {
	gap, direction := a.hull.gap(&b.hull)
	sideA, sideB := a.hull.side(), b.hull.side()
	large, small := max(sideA, sideB), min(sideA, sideB)
	if isCopy(a, b) {
		return gap, false
	}
	if cellA, cellB := cell(a), cell(b); cellA >= 0 && cellB >= 0 {
		return gap, cellA == cellB
	}
	spare := max(sideA-a.hull.width(direction)+sideB-b.hull.width(direction), 0) / 2
	return gap, gap <= max(min(spare+dotGap*large*square(1-small/large), maxGap*large), crack)
}

func (p *page) dropSpecks(pieces []*piece) []*piece {
	var boldest *piece
	for _, c := range pieces {
		if boldest == nil || int(c.Peak)*min(c.Area, minPanel*minPanel) > int(boldest.Peak)*min(boldest.Area, minPanel*minPanel) {
			boldest = c
		}
	}
	least := max(minObject, minShare*float64(min(p.w, p.h)))
	return slices.DeleteFunc(pieces, func(c *piece) bool {
		// A strip down one side is what cropping left of the picture's surroundings.
		isStrip := min(c.Box.Dx(), c.Box.Dy()) <= p.ruleWidth() && (c.Box.Dx() == p.w || c.Box.Dy() == p.h)
		return isStrip || float64(max(c.Box.Dx(), c.Box.Dy())) < least ||
			c.Peak < boldest.Peak/weakObject && c.Area < min(boldest.Area/weakObject, minPanel*minPanel)
	})
}
