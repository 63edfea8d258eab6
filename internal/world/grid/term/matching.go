package term

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// matchingTable holds the primitives that do template matching.
var matchingTable = []entry{
	{"complete", 3, "the copy of another object that {1} is part of", matcher{allPoses[:1], 1, false}.function()},
	{"complete-turned", 3.8, "the turned copy of another object that {1} is part of", matcher{allPoses, 1, false}.function()},
	{"complete-mirrored", 4.6, "the mirror image of another object that {1} is part of", matcher{allPoses[1:2], 1, false}.function()},
	{"complete-flipped", 4.6, "the flipped copy of another object that {1} is part of", matcher{allPoses[2:3], 1, false}.function()},
	{"complete-scaled", 4.4, "the enlarged copy of another object that {1} is part of", matcher{allPoses[:1], maxScale, false}.function()},
	{"complete-recoloured", 4.4, "the recoloured copy of another object that {1} is part of", matcher{allPoses[:1], 1, true}.function()},
	{"complete-turned-scaled", 5.2, "the turned and enlarged copy of another object that {1} is part of", matcher{allPoses, maxScale, false}.function()},
	{"complete-scaled-recoloured", 5.4, "the enlarged and recoloured copy of another object that {1} is part of", matcher{allPoses[:1], maxScale, true}.function()},
	{"find-marks", retired, "copies of {1} wherever its marks recur", find(allPoses[:1], true)},
	{"find-marks-turned", retired, "turned copies of {1} wherever its marks recur", find(allPoses, true)},
	{"find-room", retired, "copies of {1} wherever it fits", find(allPoses[:1], false)},
	{"symmetrise", 3, "{1} {2} about its best centre", drawing2(symmetrise)},
}

// These bound the work of template matching. Past them, a primitive draws nothing.
const (
	maxScale     = 4
	maxTemplate  = 64 // cells
	maxFragments = 48 // subjects
	maxMatches   = 8  // places that find-room may fill
	// maxCompared bounds the cells that complete compares in one grid. The subjects get equal shares.
	maxCompared = 4 << 20
	// maxPlaces bounds a grid's subjects times its cells, for find. Only objects of four cells or more are sought, and a
	// 30×30 grid full of those is within it.
	maxPlaces = maxObjects * 30 * 30 / 4
)

// A placement is a copy of a template: turned, scaled and moved to a place on the grid.
type placement struct {
	template *Object
	pose     grid.Pose
	scale    int
	origin   image.Point
	major    uint8 // what the template's main colour becomes
}

// cells yields the cells of the copy.
func (pl placement) cells(yield func(at image.Point, colour uint8) bool) {
	for _, c := range pl.template.cells {
		corner := pl.pose.Move(c.At()).Mul(pl.scale).Add(pl.origin)
		for i := range pl.scale * pl.scale {
			if !yield(corner.Add(image.Pt(i%pl.scale, i/pl.scale)), grid.If(c.Colour == pl.template.Major, pl.major, c.Colour)) {
				return
			}
		}
	}
}

// agreement counts the foreground cells that the copy matches, and the cells that it compared. The first is 0 unless
// the copy covers the fragment, adds some cell, and has the right colour wherever it meets the foreground.
func (pl placement) agreement(fragment *Object) (explained, compared int) {
	box := grid.Motion{Pose: pl.pose}.MoveBox(pl.template.box)
	if !fragment.box.In(image.Rectangle{Min: box.Min.Mul(pl.scale), Max: box.Max.Mul(pl.scale)}.Add(pl.origin)) {
		return 0, 1
	}
	var agreed, covered, added int
	for at, colour := range pl.cells {
		if !fragment.scene.Occupied(at) {
			added++
			continue
		}
		agreed++
		covered += grid.OneIf(fragment.Holds(at))
		if fragment.scene.canvas.Colour(at) != colour || pl.template.Holds(at) {
			return 0, agreed + added
		}
	}
	return agreed * grid.OneIf(added > 0 && covered == len(fragment.cells)), agreed + added
}

// A matcher says how a copy may differ from its template.
type matcher struct {
	poses      []grid.Pose
	scales     int  // the greatest factor by which it may be enlarged
	recoloured bool // the template's main colour may become another
}

func (m matcher) function() function { return drawing(m.complete) }

// complete draws the copy of another subject that contains a fragment and matches the most foreground.
func (m matcher) complete(p *painter, fragment *Object) {
	var best placement
	most, budget := 0, maxCompared/max(len(p.Subjects), 1)
	anchor := fragment.cells[0] // it must be the top left corner of some cell of the template, once scaled
	for _, template := range grid.If(len(p.Subjects) <= maxFragments, p.Subjects, nil) {
		major, ok := m.suits(template, fragment)
		for scale := 1; ok && scale <= m.scales && scale*scale <= len(fragment.cells); scale++ {
			for _, pose := range m.poses {
				for _, c := range template.cells {
					if p.Work += 2; c.Colour != anchor.Colour && (c.Colour != template.Major || major != anchor.Colour) {
						continue
					}
					pl := placement{template, pose, scale, anchor.At().Sub(pose.Move(c.At()).Mul(scale)), major}
					n, compared := pl.agreement(fragment)
					if p.Work, budget = p.Work+30+10*compared, budget-compared; budget < 0 {
						return
					}
					if n > most {
						best, most = pl, n
					}
				}
			}
		}
	}
	if most > 0 {
		for at, colour := range best.cells {
			p.dot(at, colour)
		}
	}
}

// suits reports whether a copy of a template could contain the fragment, and what its commonest colour would become.
func (m matcher) suits(template, fragment *Object) (major uint8, ok bool) {
	major = template.Major
	for _, c := range grid.If(m.recoloured, fragment.cells, nil) {
		major = grid.If(template.palette>>c.Colour&1 == 0, c.Colour, major)
	}
	n := len(template.cells)
	return major, template != fragment && n > 2 && n <= maxTemplate && n*m.scales*m.scales > len(fragment.cells) &&
		fragment.palette&^(template.palette|1<<major) == 0 && (m.scales == 1 || countColours(template) > 1)
}

// find copies an object to each place where it fits on the background. If marked, only the cells of its commonest
// colour need background: the others must already be there.
func find(poses []grid.Pose, marked bool) function {
	return drawing(func(p *painter, o *Object) {
		crowded := len(p.Subjects)*len(p.Input.Cells) > maxPlaces || !marked && len(p.Subjects) > maxFragments
		if crowded || len(o.cells) < 4 || len(o.cells) > maxTemplate || marked != (countColours(o) > 1) {
			return
		}
		anchor := o.cells[slices.IndexFunc(o.cells, func(c Cell) bool { return c.Colour == o.Minor })].At()
		for _, pose := range poses {
			for i, colour := range p.Input.Cells {
				if p.Work++; marked && colour != o.Minor {
					continue
				}
				before := len(p.cells)
				for at, colour := range (placement{o, pose, 1, p.Input.Point(i).Sub(pose.Move(anchor)), o.Major}).cells {
					there := p.canvas.Colour(at)
					if p.Work += 15; there != grid.If(colour == o.Major, p.Background, colour) && (colour != o.Major || !marked || p.has(at)) {
						p.cells = p.cells[:before]
						break
					}
					p.dot(at, colour)
				}
				// If the object fits in so many places, none of them is special, so draw nothing.
				if !marked && len(p.cells) > maxMatches*len(o.cells) {
					p.cells = p.cells[:0]
					return
				}
			}
		}
	})
}

// symmetrise draws an object in some poses, about the centre at which it best matches itself.
func symmetrise(p *painter, o *Object, list poses) {
	if len(o.cells) < 4 || len(o.cells) > 2*maxTemplate || len(p.Subjects) > maxFragments {
		return
	}
	const oneIn = 3 // over one cell in this many must match
	var best image.Point
	poses := poseLists[list]
	most, found := len(poses)*len(o.cells)/oneIn, false
	for centre := range grid.Points(grid.SymmetryCentres(o.box, poses)) {
		if n := o.selfAgreement(poses, centre, most); n > most {
			best, most, found = centre, n, true
		}
	}
	if found {
		p.turn(o, best, poses...)
	}
}

// selfAgreement counts, over some poses about a doubled centre, the object's cells that land on its own cells of the
// same colour. It returns 0 as soon as the count cannot exceed toBeat.
func (o *Object) selfAgreement(poses []grid.Pose, centre image.Point, toBeat int) int {
	n := len(poses) * len(o.cells)
	for _, pose := range poses {
		m, exact := pose.About(centre)
		for _, c := range o.cells {
			o.scene.Work += 5
			if n -= grid.OneIf(o.Colour(m.Move(c.At())) != c.Colour); !exact || n <= toBeat {
				return 0
			}
		}
	}
	return n
}
