package whole

import (
	"image"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A featureID is an index into features.
type featureID int

// A kind says what the values of a feature are.
type kind uint8

const (
	aColour kind = iota // one colour, which a rule may paint with
	someColours
	aNumber // which a test may compare with a bound
	aLabel  // a class, which a test may only compare for equality
)

// A feature is something that a local rule may ask about a cell, such as the colour above it.
type feature struct {
	name   string
	kind   kind
	cost   float64
	make   featureFunc
	step   image.Point // the direction, if it has one
	turn   int         // its index among its rotations
	turned featureID   // the feature after a quarter turn clockwise
}

// turns returns the feature after a half turn, and after a quarter turn.
func (f *feature) turns() [2]featureID { return [2]featureID{features[f.turned].turned, f.turned} }

// A featureFunc computes a feature for every cell of a grid. Step is the feature's direction, if it has one.
type featureFunc func(fc *featureCache, step image.Point) plane

// A rotationSet is the directions that a feature takes when it is rotated clockwise, and their names.
type rotationSet struct {
	names []string
	steps []image.Point
}

var (
	undirected = rotationSet{[]string{""}, []image.Point{{}}}
	straight   = rotationSet{[]string{"up", "right", "down", "left"}, []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}
	slanting   = rotationSet{[]string{"up-right", "down-right", "down-left", "up-left"}, []image.Point{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}}
	axes       = rotationSet{[]string{"column", "row"}, straight.steps[:2]}
	diagonals  = rotationSet{[]string{"rising", "falling"}, slanting.steps[:2]}
)

// The first features are the references: those that a test may compare any other feature of colours with.
const (
	self featureID = iota
	backgroundFeature
	anyInk
	topColour
	rareColour
	references
)

var features, featureNames = func() (all []feature, names []string) {
	// add declares a feature for each direction of each set. The direction's name replaces the * in the feature's.
	add := func(name string, k kind, cost float64, m featureFunc, sets ...rotationSet) {
		if sets == nil {
			sets = []rotationSet{undirected}
		}
		for n, c := range sets {
			first := len(all)
			for i, way := range c.names {
				all = append(all, feature{
					name: strings.Replace(name, "*", way, 1), kind: k, cost: cost + 0.05*float64(n), make: m,
					step: c.steps[i], turn: i, turned: featureID(first + (i+1)%len(c.names)),
				})
				names = append(names, all[first+i].name)
			}
		}
	}
	add("self", aColour, 0.3, shifted(0))
	add("ground", aColour, 0.4, func(fc *featureCache, _ image.Point) plane { return fc.everywhere(1 << fc.background) })
	add("ink", someColours, 0.4, func(fc *featureCache, _ image.Point) plane { return fc.everywhere(fc.foregroundColours()) })
	add("main-ink", aColour, 0.9, func(fc *featureCache, _ image.Point) plane { return fc.everywhere(fc.mainColour(fc.Histogram())) })
	add("rarest", aColour, 0.9, func(fc *featureCache, _ image.Point) plane { return fc.everywhere(1 << grid.Rarest.In(fc.Grid)) })
	add("corner-*", aColour, 1.3, cornerColour, slanting)
	add("centre", aColour, 1.3, func(fc *featureCache, _ image.Point) plane { return fc.everywhere(fc.colour(fc.W/2, fc.H/2)) })

	add("*", aColour, 0.7, shifted(1), straight, slanting)
	add("*2", aColour, 1.1, shifted(2), straight, slanting)
	add("*3", aColour, 1.5, shifted(3), straight)
	add("sides", someColours, 0.7, neighbours(grid.Sides, colourSet))
	add("around", someColours, 0.65, neighbours(grid.Around, colourSet))
	add("corners", someColours, 0.9, neighbours(grid.Diagonals, colourSet))
	add("near", someColours, 1.1, neighbours(grid.Nearby, colourSet))
	add("around-ink", aColour, 0.8, neighbours(grid.Around, func(fc *featureCache, _ uint8, n *grid.Histogram) uint16 { return fc.mainColour(*n) }))
	add("around-most", aColour, 0.9, neighbours(grid.Around, func(_ *featureCache, _ uint8, n *grid.Histogram) uint16 { return winner(n) }))
	add("sides-alike", aNumber, 0.9, neighbours(grid.Sides, sameCount))
	add("around-alike", aNumber, 0.9, neighbours(grid.Around, sameCount))
	add("sides-inked", aNumber, 0.9, neighbours(grid.Sides, foregroundCount))
	add("around-inked", aNumber, 0.9, neighbours(grid.Around, foregroundCount))
	add("solid", aNumber, 1, solidSquares)

	add("sees-*", aColour, 0.8, sees, straight, slanting)
	add("meets-*", aColour, 1, meets, straight)
	add("last-*", aColour, 1.1, lastForeground, straight)
	add("edge-*", aColour, 1, edgeColour, straight)
	add("ray-*", someColours, 0.9, ray, straight, slanting)
	add("gap-*", aNumber, 1.3, gap(0), straight)
	add("gap-*-parity", aLabel, 1.3, gap(2), straight)
	add("run-*", aNumber, 1.3, run, straight)
	add("*-run", aNumber, 1.2, runLength, axes)
	add("between-*", aColour, 0.9, seenBothWays, axes, diagonals)
	add("*", someColours, 0.8, line(func(_ *featureCache, n grid.Histogram) uint16 { return n.Palette() }), axes, diagonals)
	add("*-ink", aColour, 0.9, line((*featureCache).mainColour), axes, diagonals)
	add("*-most", aColour, 1, line(func(_ *featureCache, n grid.Histogram) uint16 { return winner(&n) }), axes)
	add("*-inked", aNumber, 1.3, line(func(fc *featureCache, n grid.Histogram) uint16 { return bit(n.Total() - n[fc.background]) }), axes)
	add("*-colours", aNumber, 1, line(func(_ *featureCache, n grid.Histogram) uint16 { return bit(n.Colours()) }), axes)
	add("*-rank", aLabel, 1.3, lineRank, axes)
	add("nearest", aColour, 1, func(fc *featureCache, _ image.Point) plane { p, _ := fc.nearest(grid.Around); return p })
	add("distance", aNumber, 1.2, distance(grid.Around, 0))
	add("distance-parity", aLabel, 1.4, distance(grid.Around, 2))
	add("walk", aNumber, 1.3, distance(grid.Sides, 0))

	add("margin-*", aNumber, 1.2, inGrid(cellsToEdge), straight)
	add("margin-*-parity", aLabel, 1.1, inGrid(parity), straight)
	add("margin-*-mod3", aLabel, 1.4, inGrid(thirds), straight)
	add("margin", aNumber, 1, inGrid(depth))
	add("half-*", aLabel, 1.1, inGrid(side), straight)
	add("mirror-*", aColour, 1, mirrored(nil), axes, diagonals)
	add("opposite", aColour, 1, mirrored(nil))
	add("figure-mirror-*", aColour, 1.2, mirrored([]segmentation{content}), axes)
	add("object-mirror-*", aColour, 1.2, mirrored([]segmentation{objects}), axes)

	add("area-size", aNumber, 1, ofRegion(areas, cellCount))
	add("area-parity", aLabel, 1.3, ofRegion(areas, func(_ *featureCache, r grid.Region) uint16 { return bit(len(r.Cells) % 2) }))
	add("area-rank", aLabel, 0.9, sizeRank(areas))
	add("area-form", aNumber, 1, ofRegion(areas, boxiness))
	add("area-enclosed", aLabel, 0.7, ofRegion(areas, func(fc *featureCache, r grid.Region) uint16 {
		return bit(grid.OneIf(r.Box.In(fc.Grid.Bounds().Inset(1))))
	}))
	add("area-touches", someColours, 0.9, ofRegion(areas, func(fc *featureCache, r grid.Region) uint16 { return fc.border(r).Palette() }))
	add("area-wall", aColour, 0.9, ofRegion(areas, func(fc *featureCache, r grid.Region) uint16 { return fc.mainColour(fc.border(r)) }))
	add("shape-size", aNumber, 1.1, ofRegion(shapes, cellCount))
	add("object-size", aNumber, 1.1, ofRegion(objects, cellCount))
	add("object-rank", aLabel, 1, sizeRank(objects))
	add("object", someColours, 1, ofRegion(objects, func(fc *featureCache, r grid.Region) uint16 { return r.Histogram(fc.Grid).Palette() }))
	add("object-ink", aColour, 1, ofRegion(objects, regionColour))
	add("object-speck", aColour, 1, ofRegion(objects, speck))
	add("object-other", aColour, 1.1, otherColours)
	add("object-box", aColour, 0.9, boxColours(objects))
	add("shape-box", someColours, 1, boxColours(shapes))
	add("layer-box", aColour, 0.9, boxColours(layers))
	add("figure-box", aLabel, 0.9, func(fc *featureCache, _ image.Point) plane {
		return fc.within(content, true, func(grid.Region) uint16 { return bit(1) })
	})
	add("panel-ink", aColour, 1, ofRegion(panels, regionColour))
	add("panel", someColours, 1.1, ofRegion(panels, func(fc *featureCache, r grid.Region) uint16 { return r.Histogram(fc.Grid).Palette() }))
	add("panel-*", aColour, 1.1, nextPanel, straight)
	add("panel-margin-*", aNumber, 1.3, amongPanels(cellsToEdge), straight)
	add("panel-half-*", aLabel, 1.2, amongPanels(side), straight)
	add("panel-largest", aNumber, 1.1, place(panels, 1))
	add("any-panel", aColour, 1.1, anyPanel)
	add("largest", aNumber, 1.1, place(blobs, 1))
	add("smallest", aNumber, 1.1, place(blobs, -1))
	add("frequency", aNumber, 1.2, place(layers, 1))
	add("twins", aNumber, 1.2, byShape(foregroundCount))
	add("twin", aColour, 1.1, byShape(twinColours))
	add("box-half-*", aLabel, 1.2, inBox(shapes, side), straight)
	add("box-*-parity", aLabel, 1.3, inBox(shapes, parity), straight)
	add("box-depth", aNumber, 1.1, inBox(objects, depth))
	add("figure-depth", aNumber, 1.1, inBox(content, depth))
	add("axis-*", aColour, 1.1, onAxis, axes)
	add("reflection-*", aColour, 1.2, reflected(0), straight)
	add("image-*", aColour, 1.2, reflected(1), straight)
	add("behind-*", aColour, 1.2, behind, straight)
	add("sees-*-run", aNumber, 1.3, seen(run), straight, slanting)
	add("sees-*-size", aNumber, 1.4, seen(ofRegion(objects, cellCount)), straight)
	add("crossings-*", aLabel, 1.2, crossings, straight)
	add("widest", aLabel, 1.3, widest)
	return all, names
}()
