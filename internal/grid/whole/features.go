package whole

import (
	"image"
	"math/bits"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/grid"
)

// A featureID is an index into features.
type featureID int

// A kind says what the values of a feature are.
type kind uint8

const (
	aColour kind = iota // which a rule may copy
	someColours
	aNumber // which a rule may compare with a bound
	aLabel
)

// A feature is something that a local rule may ask about a cell.
type feature struct {
	name   string
	kind   kind
	cost   float64
	make   maker
	step   image.Point // the direction, if it has one
	turn   int         // its place among its turned copies
	turned featureID   // the feature after a quarter turn clockwise
}

type maker func(v *survey, step image.Point) plane

// A compass names the turned copies of a feature.
type compass struct {
	names []string
	steps []image.Point
}

var (
	nowhere   = compass{[]string{""}, []image.Point{{}}}
	straight  = compass{[]string{"up", "right", "down", "left"}, nearby[:4]}
	slanting  = compass{[]string{"up-right", "down-right", "down-left", "up-left"}, nearby[4:8]}
	axes      = compass{[]string{"column", "row"}, nearby[:2]}
	diagonals = compass{[]string{"rising", "falling"}, nearby[4:6]}
)

// The first features are those with which any other colour may be compared.
const (
	self featureID = iota
	background
	anyInk
	topColour
	rareColour
	references
)

var features, featureNames = func() (all []feature, names []string) {
	// add declares a feature for each way of each compass, which stands for * in the name.
	add := func(name string, k kind, cost float64, m maker, compasses ...compass) {
		if compasses == nil {
			compasses = []compass{nowhere}
		}
		for n, c := range compasses {
			first := len(all)
			for i, way := range c.names {
				all = append(all, feature{
					strings.Replace(name, "*", way, 1), k, cost + 0.05*float64(n), m, c.steps[i], i, featureID(first + (i+1)%len(c.names)),
				})
				names = append(names, all[first+i].name)
			}
		}
	}
	add("self", aColour, 0.3, shifted(0))
	add("ground", aColour, 0.4, func(v *survey, _ image.Point) plane { return v.everywhere(1 << v.ground) })
	add("ink", someColours, 0.4, func(v *survey, _ image.Point) plane { return v.everywhere(v.inks()) })
	add("main-ink", aColour, 0.9, func(v *survey, _ image.Point) plane { return v.everywhere(v.mainInk(v.Histogram())) })
	add("rarest", aColour, 0.9, func(v *survey, _ image.Point) plane { return v.everywhere(1 << rarest.in(v.Grid)) })
	add("corner-*", aColour, 1.3, cornerColour, slanting)
	add("centre", aColour, 1.3, func(v *survey, _ image.Point) plane { return v.everywhere(v.colour(v.W/2, v.H/2)) })

	add("*", aColour, 0.7, shifted(1), straight, slanting)
	add("*2", aColour, 1.1, shifted(2), straight, slanting)
	add("*3", aColour, 1.5, shifted(3), straight)
	add("sides", someColours, 0.7, neighbours(sides, colourSet))
	add("around", someColours, 0.65, neighbours(touching, colourSet))
	add("corners", someColours, 0.9, neighbours(touching[4:], colourSet))
	add("near", someColours, 1.1, neighbours(nearby, colourSet))
	add("around-ink", aColour, 0.8, neighbours(touching, func(v *survey, _ uint8, n *tallied) uint16 { return v.mainInk(*n) }))
	add("around-most", aColour, 0.9, neighbours(touching, func(_ *survey, _ uint8, n *tallied) uint16 { return winner(n) }))
	add("sides-alike", aNumber, 0.9, neighbours(sides, alike))
	add("around-alike", aNumber, 0.9, neighbours(touching, alike))
	add("sides-inked", aNumber, 0.9, neighbours(sides, inked))
	add("around-inked", aNumber, 0.9, neighbours(touching, inked))
	add("solid", aNumber, 1, solidSquares)

	add("sees-*", aColour, 0.8, sees, straight, slanting)
	add("meets-*", aColour, 1, meets, straight)
	add("last-*", aColour, 1.1, lastInk, straight)
	add("edge-*", aColour, 1, edgeColour, straight)
	add("ray-*", someColours, 0.9, ray, straight, slanting)
	add("gap-*", aNumber, 1.3, gap(0), straight)
	add("gap-*-parity", aLabel, 1.3, gap(2), straight)
	add("run-*", aNumber, 1.3, run, straight)
	add("*-run", aNumber, 1.2, runLength, axes)
	add("between-*", aColour, 0.9, betweenInks, axes, diagonals)
	add("*", someColours, 0.8, line(func(_ *survey, n tallied) uint16 { return present(n) }), axes, diagonals)
	add("*-ink", aColour, 0.9, line((*survey).mainInk), axes, diagonals)
	add("*-most", aColour, 1, line(func(_ *survey, n tallied) uint16 { return winner(&n) }), axes)
	add("*-inked", aNumber, 1.3, line(func(v *survey, n tallied) uint16 { return bit(sum(n[:]) - n[v.ground]) }), axes)
	add("*-colours", aNumber, 1, line(func(_ *survey, n tallied) uint16 { return bit(bits.OnesCount16(present(n))) }), axes)
	add("*-rank", aLabel, 1.3, lineRank, axes)
	add("nearest", aColour, 1, func(v *survey, _ image.Point) plane { p, _ := v.spread(touching); return p })
	add("distance", aNumber, 1.2, distance(touching, 0))
	add("distance-parity", aLabel, 1.4, distance(touching, 2))
	add("walk", aNumber, 1.3, distance(sides, 0))

	add("margin-*", aNumber, 1.2, position(0), straight)
	add("margin-*-parity", aLabel, 1.1, position(2), straight)
	add("margin-*-mod3", aLabel, 1.4, position(3), straight)
	add("margin", aNumber, 1, ring)
	add("half-*", aLabel, 1.1, halves, straight)
	add("mirror-*", aColour, 1, mirrored(nil), axes, diagonals)
	add("opposite", aColour, 1, mirrored(nil))
	add("figure-mirror-*", aColour, 1.2, mirrored([]cut{content}), axes)
	add("object-mirror-*", aColour, 1.2, mirrored([]cut{objects}), axes)

	add("area-size", aNumber, 1, ofRegion(areas, cellCount))
	add("area-parity", aLabel, 1.3, ofRegion(areas, func(_ *survey, r region) uint16 { return bit(len(r.cells) % 2) }))
	add("area-rank", aLabel, 0.9, sizeRank(areas))
	add("area-form", aNumber, 1, ofRegion(areas, boxiness))
	add("area-enclosed", aLabel, 0.7, ofRegion(areas, func(v *survey, r region) uint16 { return bit(one(r.box.In(bounds(v.Grid).Inset(1)))) }))
	add("area-touches", someColours, 0.9, ofRegion(areas, func(v *survey, r region) uint16 { return present(v.border(r)) }))
	add("area-wall", aColour, 0.9, ofRegion(areas, func(v *survey, r region) uint16 { return v.mainInk(v.border(r)) }))
	add("shape-size", aNumber, 1.1, ofRegion(shapes, cellCount))
	add("object-size", aNumber, 1.1, ofRegion(objects, cellCount))
	add("object-rank", aLabel, 1, sizeRank(objects))
	add("object", someColours, 1, ofRegion(objects, func(v *survey, r region) uint16 { return present(r.colours(v.Grid)) }))
	add("object-ink", aColour, 1, ofRegion(objects, regionInk))
	add("object-speck", aColour, 1, ofRegion(objects, speck))
	add("object-other", aColour, 1.1, otherInk)
	add("object-box", aColour, 0.9, boxes(objects))
	add("shape-box", someColours, 1, boxes(shapes))
	add("layer-box", aColour, 0.9, boxes(layers))
	add("figure-box", aLabel, 0.9, func(v *survey, _ image.Point) plane {
		return v.within(content, true, func(region) uint16 { return bit(1) })
	})
	add("panel-ink", aColour, 1, ofRegion(panels, regionInk))
	add("panel", someColours, 1.1, ofRegion(panels, func(v *survey, r region) uint16 { return present(r.colours(v.Grid)) }))
	add("panel-*", aColour, 1.1, nextPanel, straight)
	add("panel-margin-*", aNumber, 1.3, panelPlace, straight)
	return all, names
}()

type tallied = [grid.Colours]int

func shifted(n int) maker {
	return func(v *survey, d image.Point) plane {
		return v.each(func(x, y int) uint16 { return v.colour(x+n*d.X, y+n*d.Y) })
	}
}

func cornerColour(v *survey, d image.Point) plane {
	return v.everywhere(v.colour((v.W-1)*one(d.X > 0), (v.H-1)*one(d.Y > 0)))
}

func neighbours(steps []image.Point, value func(v *survey, own uint8, counts *tallied) uint16) maker {
	return func(v *survey, _ image.Point) plane {
		return v.around(steps, func(own uint8, counts *tallied) uint16 { return value(v, own, counts) })
	}
}

func colourSet(_ *survey, _ uint8, n *tallied) uint16 { return present(*n) }
func alike(_ *survey, own uint8, n *tallied) uint16   { return bit(n[own]) }
func inked(v *survey, _ uint8, n *tallied) uint16     { return bit(sum(n[:]) - n[v.ground]) }

// solidSquares gives the side, up to 4, of the largest square of one colour that holds the cell.
func solidSquares(v *survey, _ image.Point) plane {
	ending, p := make([]int, len(v.Cells)), make(plane, len(v.Cells))
	for i, colour := range v.Cells {
		side := 1
		if up := i - v.W; i%v.W > 0 && up > 0 && v.Cells[i-1] == colour && v.Cells[up] == colour && v.Cells[up-1] == colour {
			side = min(4, 1+min(ending[i-1], ending[up], ending[up-1]))
		}
		ending[i] = side
		for y := range side {
			for x := range side {
				p[i-y*v.W-x] = max(p[i-y*v.W-x], bit(side))
			}
		}
	}
	return p
}

// sees gives the first ink in a direction.
func sees(v *survey, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if ahead == v.ground {
			return further
		}
		return 1 << ahead
	})
}

// meets gives the first colour in a direction that is not the cell's own.
func meets(v *survey, d image.Point) plane {
	return v.sweep(d, func(here, ahead uint8, further uint16) uint16 {
		if ahead == here {
			return further
		}
		return 1 << ahead
	})
}

func lastInk(v *survey, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
		if further != 0 {
			return further
		}
		return 1 << ahead & v.inks()
	})
}

func edgeColour(v *survey, d image.Point) plane {
	return v.each(func(x, y int) uint16 { return v.colour(min(max(x+d.X*v.W, 0), v.W-1), min(max(y+d.Y*v.H, 0), v.H-1)) })
}

func ray(v *survey, d image.Point) plane {
	return v.sweep(d, func(_, ahead uint8, further uint16) uint16 { return further | 1<<ahead })
}

// gap gives the steps to the first ink in a direction, if there is any.
func gap(period uint16) maker {
	return func(v *survey, d image.Point) plane {
		p := v.sweep(d, func(_, ahead uint8, further uint16) uint16 {
			if ahead != v.ground {
				return 1
			}
			return further + min(further, 1)
		})
		sets := numbers(slices.Clone(p), period)
		for i, n := range p {
			sets[i] *= min(n, 1)
		}
		return sets
	}
}

func runAhead(v *survey, d image.Point) plane {
	return v.sweep(d, func(here, ahead uint8, further uint16) uint16 { return (further + 1) * uint16(one(here == ahead)) })
}

func run(v *survey, d image.Point) plane { return numbers(runAhead(v, d), 0) }

func runLength(v *survey, d image.Point) plane {
	p := runAhead(v, d)
	for i, n := range runAhead(v, d.Mul(-1)) {
		p[i] += n + 1
	}
	return numbers(p, 0)
}

// betweenInks gives the ink that is seen both ways.
func betweenInks(v *survey, d image.Point) plane {
	p := sees(v, d)
	for i, set := range sees(v, d.Mul(-1)) {
		p[i] &= set
	}
	return p
}

func line(value func(*survey, tallied) uint16) maker {
	return func(v *survey, d image.Point) plane {
		return v.lines(d, func(counts tallied) uint16 { return value(v, counts) })
	}
}

// rank is 0 for the greatest, 1 for the least and 2 for those between.
func rank(n, greatest, smallest int) uint16 {
	return bit(one(n != greatest) * (1 + one(n != smallest)))
}

// lineRank ranks the lines that have ink by how much.
func lineRank(v *survey, d image.Point) plane {
	p := v.lines(d, func(n tallied) uint16 { return uint16(sum(n[:]) - n[v.ground]) })
	greatest := slices.Max(p)
	smallest := greatest
	for _, n := range p {
		if n > 0 {
			smallest = min(smallest, n)
		}
	}
	for i, n := range p {
		p[i] = min(n, 1) * rank(int(n), int(greatest), int(smallest))
	}
	return p
}

func distance(steps []image.Point, period uint16) maker {
	return func(v *survey, _ image.Point) plane {
		_, p := v.spread(steps)
		return numbers(p, period)
	}
}

// toEdge counts the cells beyond (x, y) in a straight direction, on a grid of w×h.
func toEdge(x, y, w, h int, d image.Point) int {
	return max(d.X*(w-1), 0) + max(d.Y*(h-1), 0) - d.X*x - d.Y*y
}

func position(period uint16) maker {
	return func(v *survey, d image.Point) plane {
		return numbers(v.each(func(x, y int) uint16 { return uint16(toEdge(x, y, v.W, v.H, d)) }), period)
	}
}

func ring(v *survey, _ image.Point) plane {
	return v.each(func(x, y int) uint16 { return bit(min(x, y, v.W-1-x, v.H-1-y)) })
}

// halves is 2 in the half that lies in a direction, 1 on the middle line and 0 in the other half.
func halves(v *survey, d image.Point) plane {
	return v.each(func(x, y int) uint16 {
		lead := d.X*(2*x+1-v.W) + d.Y*(2*y+1-v.H)
		return bit(one(lead >= 0) + one(lead > 0))
	})
}

// mirrored gives the cell's image along a direction, or through the centre if there
// is none, in the grid or else in the box of each region of some cuts.
func mirrored(within []cut) maker {
	return func(v *survey, d image.Point) plane {
		regions := []region{{box: bounds(v.Grid)}}
		for _, k := range within {
			regions = v.cut(k)
		}
		way := map[image.Point]pose{{}: half, {0, -1}: flipY, {1, 0}: flipX, {1, -1}: transposed, {1, 1}: transposed | half}[d]
		p := make(plane, len(v.Cells))
		for _, r := range regions {
			move, ok := about(way, r.box.Min.Add(r.box.Max).Sub(image.Pt(1, 1)))
			for y := r.box.Min.Y; ok && y < r.box.Max.Y; y++ {
				for x := r.box.Min.X; x < r.box.Max.X; x++ {
					q := move.of(image.Pt(x, y))
					p[y*v.W+x] = v.colour(q.X, q.Y)
				}
			}
		}
		return p
	}
}

func ofRegion(k cut, value func(*survey, region) uint16) maker {
	return func(v *survey, _ image.Point) plane {
		return v.within(k, false, func(r region) uint16 { return value(v, r) })
	}
}

func boxes(k cut) maker {
	return func(v *survey, _ image.Point) plane {
		return v.within(k, true, func(r region) uint16 { return regionInk(v, r) })
	}
}

func cellCount(_ *survey, r region) uint16 { return bit(len(r.cells)) }
func regionInk(v *survey, r region) uint16 { return v.mainInk(r.colours(v.Grid)) }

// boxiness is 2 for a solid square, 1 for another solid box, and otherwise 0.
func boxiness(_ *survey, r region) uint16 {
	return bit(one(len(r.cells) == area(r.box)) * (1 + one(r.box.Dx() == r.box.Dy())))
}

// speck gives the rarest colour of a region that has several.
func speck(v *survey, r region) uint16 {
	ranked := byFrequency(r.colours(v.Grid))
	return uint16(one(len(ranked) > 1)) << ranked[len(ranked)-1]
}

// otherInk gives the colours of the cell's object other than its own.
func otherInk(v *survey, _ image.Point) plane {
	p := v.within(objects, false, func(r region) uint16 { return present(r.colours(v.Grid)) })
	for i, colour := range v.Cells {
		p[i] &^= 1 << colour
	}
	return p
}

// sizeRank ranks the regions by size, those of the background among themselves.
func sizeRank(k cut) maker {
	return func(v *survey, _ image.Point) plane {
		class := func(r region) int { return one(v.Cells[r.cells[0]] == v.ground) }
		greatest, smallest := [2]int{}, [2]int{len(v.Cells), len(v.Cells)}
		for _, r := range v.cut(k) {
			greatest[class(r)], smallest[class(r)] = max(greatest[class(r)], len(r.cells)), min(smallest[class(r)], len(r.cells))
		}
		return v.within(k, false, func(r region) uint16 { return rank(len(r.cells), greatest[class(r)], smallest[class(r)]) })
	}
}

// eachPanel visits the cells of the panels, with the panel's column and row.
func (v *survey) eachPanel(value func(l lattice, panel, at image.Point) uint16) plane {
	l, p := v.panels(), make(plane, len(v.Cells))
	for row, ys := range l.rows {
		for column, xs := range l.columns {
			for y := ys.lo; y < ys.hi; y++ {
				for x := xs.lo; x < xs.hi; x++ {
					p[y*v.W+x] = value(l, image.Pt(column, row), image.Pt(x, y))
				}
			}
		}
	}
	return p
}

// nextPanel gives the first ink at the same place in the panels that lie in a direction.
func nextPanel(v *survey, d image.Point) plane {
	return v.eachPanel(func(l lattice, panel, at image.Point) (set uint16) {
		at = at.Sub(l.box(panel.X, panel.Y).Min)
		for q := panel.Add(d); set == 0 && q.In(image.Rect(0, 0, len(l.columns), len(l.rows))); q = q.Add(d) {
			if box := l.box(q.X, q.Y); at.Add(box.Min).In(box) {
				set = v.colour(box.Min.X+at.X, box.Min.Y+at.Y) & v.inks()
			}
		}
		return set
	})
}

func panelPlace(v *survey, d image.Point) plane {
	return v.eachPanel(func(l lattice, panel, _ image.Point) uint16 {
		return bit(toEdge(panel.X, panel.Y, len(l.columns), len(l.rows), d))
	})
}
