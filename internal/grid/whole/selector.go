package whole

import (
	"hash/maphash"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// A property is a number that describes a region.
type property uint8

const (
	inkCells property = iota
	boxArea
	palette // how many colours are in its box
	pattern
	outline
	mainColour
	symmetries
	specks // cells in its box that are neither background nor its main colour
	hollows
	density
	boxWidth
	boxHeight
	pieces
	fromLeft
	fromTop
	leading // along the leading diagonal
	trailing
	offCentre
	ofColour // plus the colour: how many such cells are in its box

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

// ordered reports whether more and less mean anything.
func (p property) ordered() bool { return p != pattern && p != outline && p != mainColour }

func (p property) positional() bool { return p >= fromLeft && p <= offCentre }

func (p property) of(g grid.Grid, r region, ground uint8) int {
	middle := r.box.Min.Add(r.box.Max)
	switch p {
	case boxArea:
		return area(r.box)
	case boxWidth:
		return r.box.Dx()
	case boxHeight:
		return r.box.Dy()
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
		return p.ofPicture(r.alone(g, ground), ground)
	}
	own := r.colours(g)
	switch ink := sum(own[:]) - own[ground]*one(r.cells == nil); p {
	case inkCells:
		return ink
	case mainColour:
		return int(mode(&own, ground))
	case hollows:
		return area(r.box) - ink
	case density:
		return ink << 16 / area(r.box)
	}
	boxed := histogram(g, r.box)
	if p >= ofColour {
		return boxed[p-ofColour]
	}
	if boxed[ground] = 0; p == specks {
		return sum(boxed[:]) - boxed[mode(&own, ground)]
	}
	return len(byFrequency(boxed))
}

// ofPicture is for the properties that need the region cut out. It may change the picture.
func (p property) ofPicture(picture grid.Grid, ground uint8) (n int) {
	switch p {
	case pieces:
		return len(blobs.of(picture, ground))
	case symmetries:
		for _, mirror := range []pose{flipX, flipY, transposed, flipX | flipY | transposed} {
			n = max(n, one(mirror.of(picture).Equal(picture)))
		}
		return n
	case outline:
		for i, colour := range picture.Cells {
			picture.Cells[i] = uint8(one(colour != ground))
		}
	}
	return int(maphash.Bytes(seed, picture.Cells)>>1) ^ picture.W
}

// An extreme says which value of a property is wanted.
type extreme uint8

const (
	most extreme = iota
	least
	odd
	usual
	secondMost
	extremes
)

// A selector picks regions by a property.
type selector struct {
	extreme  extreme
	property property
}

func (k *selector) spell(s *speller) {
	choice(s, &k.extreme, []string{"most", "least", "rarest", "commonest", "second-most"})
	s.text("-")
	choice(s, &k.property, propertyNames)
}

func (k selector) cost() float64 {
	return 0.5 + 0.04*float64(min(k.property, ofColour)) + 0.1*float64(k.extreme) + float64(one(k.extreme == secondMost))
}

// sensible reports whether the selector means anything.
func (k selector) sensible() bool {
	if k.extreme == odd || k.extreme == usual {
		return !k.property.positional()
	}
	return k.property.ordered()
}

// values measures each region.
func (p property) values(g grid.Grid, regions []region, ground uint8) []int {
	values := make([]int, len(regions))
	for i, r := range regions {
		values[i] = p.of(g, r, ground)
	}
	return values
}

// among returns the places of the values that are extreme.
func (e extreme) among(values []int) (places []int) {
	if len(values) == 0 {
		return nil
	}
	if e == odd || e == usual {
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
	case least, odd:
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
