package whole

import (
	"hash/maphash"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A property is a number that describes a region.
type property uint8

const (
	foregroundCells property = iota // its foreground cells
	boxArea
	palette // how many foreground colours are in its box
	pattern // a hash of its cells
	outline // a hash of its shape, without colours
	mainColour
	symmetries // 1 if it has a mirror symmetry
	specks     // cells in its box that are neither background nor its main colour
	hollows    // cells in its box that it does not fill
	density
	boxWidth
	boxHeight
	pieces // how many regions of one colour it has
	fromLeft
	fromTop
	leading  // x+y of its centre
	trailing // x-y
	offCentre
	ofColour // plus a colour: how many cells of that colour are in its box

	properties = ofColour + grid.Colours
)

var propertyNames = func() []string {
	names := []string{
		"cells", "area", "colours", "pattern", "shape", "colour", "symmetry", "specks", "gaps", "density",
		"width", "height", "pieces", "x", "y", "x+y", "x-y", "off-centre",
	}
	for _, colour := range roleNames[:grid.Colours] {
		names = append(names, "cells-of-"+colour)
	}
	return names
}()

// ordered reports whether the property's values can be compared as more and less.
func (p property) ordered() bool { return p != pattern && p != outline && p != mainColour }

func (p property) positional() bool { return p >= fromLeft && p <= offCentre }

func (p property) of(g grid.Grid, r grid.Region, background uint8) int {
	middle := r.Box.Min.Add(r.Box.Max)
	switch p {
	case boxArea:
		return grid.Area(r.Box)
	case boxWidth:
		return r.Box.Dx()
	case boxHeight:
		return r.Box.Dy()
	case fromLeft:
		return middle.X
	case fromTop:
		return middle.Y
	case leading:
		return middle.X + middle.Y
	case trailing:
		return middle.X - middle.Y
	case offCentre:
		return (middle.X-g.W)*(middle.X-g.W) + (middle.Y-g.H)*(middle.Y-g.H)
	case pattern, outline, symmetries, pieces:
		return p.ofPicture(r.CutOut(g, background), background)
	}
	own := r.Histogram(g)
	switch ink := own.Total() - own[background]*grid.OneIf(r.Cells == nil); p {
	case foregroundCells:
		return ink
	case mainColour:
		return int(own.CommonestBut(background))
	case hollows:
		return grid.Area(r.Box) - ink
	case density:
		return ink << 16 / grid.Area(r.Box)
	}
	boxed := g.HistogramIn(r.Box)
	if p >= ofColour {
		return boxed[p-ofColour]
	}
	boxed[background] = 0
	if p == specks {
		return boxed.Total() - boxed[own.CommonestBut(background)]
	}
	return boxed.Colours()
}

// ofPicture computes the properties that need the region as a grid of its own. It may change that grid.
func (p property) ofPicture(picture grid.Grid, background uint8) (n int) {
	switch p {
	case pieces:
		return len(blobs.of(picture, background))
	case symmetries:
		for _, mirror := range []grid.Pose{grid.FlipX, grid.FlipY, grid.Transpose, grid.Antitranspose} {
			n = max(n, grid.OneIf(mirror.IsSymmetryOf(picture)))
		}
		return n
	case outline:
		for i, colour := range picture.Cells {
			picture.Cells[i] = uint8(grid.OneIf(colour != background))
		}
	}
	return int(maphash.Bytes(seed, picture.Cells)>>1) ^ picture.W
}

// An extreme says which value of a property a selector wants.
type extreme uint8

const (
	most extreme = iota
	least
	rarestValue    // the value that the fewest regions have
	commonestValue // the value that the most regions have
	secondMost
	extremes
)

// A selector picks regions by a property.
type selector struct {
	extreme  extreme
	property property
}

func (k *selector) describe(s *syntax) {
	enum(s, &k.extreme, []string{"most", "least", "rarest", "commonest", "second-most"})
	s.text("-")
	enum(s, &k.property, propertyNames)
}

func (k selector) cost() float64 {
	return 0.5 + 0.04*float64(min(k.property, ofColour)) + 0.1*float64(k.extreme) + float64(grid.OneIf(k.extreme == secondMost))
}

// sensible reports whether the extreme makes sense for the property.
func (k selector) sensible() bool {
	if k.extreme == rarestValue || k.extreme == commonestValue {
		return !k.property.positional()
	}
	return k.property.ordered()
}

// values measures each region.
func (p property) values(g grid.Grid, regions []grid.Region, background uint8) []int {
	values := make([]int, len(regions))
	for i, r := range regions {
		values[i] = p.of(g, r, background)
	}
	return values
}

// among returns the indices of the values that the extreme picks.
func (e extreme) among(values []int) (places []int) {
	if len(values) == 0 {
		return nil
	}
	if e == rarestValue || e == commonestValue {
		times := map[int]int{}
		for _, v := range values {
			times[v]++
		}
		values = slices.Clone(values)
		for i, v := range values {
			values[i] = times[v]
		}
	}
	want := slices.Max(values)
	switch e {
	case least, rarestValue:
		want = slices.Min(values)
	case secondMost:
		top := want
		want = slices.Min(values) - 1
		for _, v := range values {
			if v < top {
				want = max(want, v)
			}
		}
	}
	for i, v := range values {
		if v == want {
			places = append(places, i)
		}
	}
	return places
}
