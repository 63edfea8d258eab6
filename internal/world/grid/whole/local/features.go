package local

import (
	"cmp"
	"image"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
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
	phrase string   // names it, for a sentence about a cell
	values []string // phrases for its values from 0, if they are not plain colours or numbers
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
type featureFunc func(sc *scene, step image.Point) plane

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

	directionPhrases = map[string]string{
		"up": "above", "down": "below", "left": "to the left", "right": "to the right", "rising": "rising diagonal", "falling": "falling diagonal",
		"up-left": "to the upper left", "up-right": "to the upper right", "down-left": "to the lower left", "down-right": "to the lower right",
	}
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
	// add declares a feature for each direction of each set. The direction replaces the * in its name and phrase. The
	// phrase may go on with those of the values, each after a |.
	add := func(name string, k kind, cost float64, phrase string, m featureFunc, sets ...rotationSet) {
		for n, set := range grid.If(sets == nil, []rotationSet{undirected}, sets) {
			first := len(all)
			for i, way := range set.names {
				phrases := strings.Split(strings.ReplaceAll(phrase, "*", cmp.Or(directionPhrases[way], way)), "|")
				names = append(names, strings.Replace(name, "*", way, 1))
				all = append(all, feature{
					phrase: phrases[0], values: phrases[1:], kind: k, cost: cost + grid.CostIf(n > 0, 0.05), make: m,
					step: set.steps[i], turn: i, turned: featureID(first + (i+1)%len(set.names)),
				})
			}
		}
	}
	const parities, ranks, halves = "|even|odd", "|the largest|the smallest|in between", "|in the other half|on the middle line|in the half *"
	add("self", aColour, 0.3, "it", shifted(0))
	add("ground", aColour, 0.4, "background", func(sc *scene, _ image.Point) plane { return sc.everywhere(1 << sc.background) })
	add("ink", someColours, 0.4, "foreground", func(sc *scene, _ image.Point) plane { return sc.everywhere(sc.inks()) })
	add("main-ink", aColour, 0.9, "the main foreground colour", ofRegion(region.Whole, mainInk))
	add("rarest", aColour, 0.9, "the rarest colour", inRole(grid.Rarest))
	add("corner-*", aColour, 1.3, "the grid's corner *", cornerColour, slanting)
	add("centre", aColour, 1.3, "the grid's centre", inRole(grid.Centre))

	add("*", aColour, 0.7, "the next cell *", shifted(1), straight, slanting)
	add("*2", aColour, 1.1, "the second cell *", shifted(2), straight, slanting)
	add("*3", aColour, 1.5, "the third cell *", shifted(3), straight)
	add("sides", someColours, 0.7, "some cell at its sides", neighbours(grid.Sides, colourSet))
	add("around", someColours, 0.65, "some neighbour", neighbours(grid.Around, colourSet))
	add("corners", someColours, 0.9, "some cell at its corners", neighbours(grid.Diagonals, colourSet))
	add("near", someColours, 1.1, "some cell within two steps", neighbours(grid.Nearby, colourSet))
	add("around-ink", aColour, 0.8, "its neighbours' main foreground colour", neighbours(grid.Around, mainInk))
	add("around-most", aColour, 0.9, "its neighbours' commonest colour", neighbours(grid.Around, commonest))
	add("sides-alike", aNumber, 0.9, "the number of like cells at its sides", neighbours(grid.Sides, alike))
	add("around-alike", aNumber, 0.9, "its number of like neighbours", neighbours(grid.Around, alike))
	add("sides-inked", aNumber, 0.9, "the number of foreground cells at its sides", neighbours(grid.Sides, inked))
	add("around-inked", aNumber, 0.9, "its number of foreground neighbours", neighbours(grid.Around, inked))
	add("solid", aNumber, 1, "the side of the largest plain square that holds it", solidSquares)

	add("sees-*", aColour, 0.8, "the first foreground *", sees, straight, slanting)
	add("meets-*", aColour, 1, "the first other colour *", meets, straight)
	add("last-*", aColour, 1.1, "the last foreground *", lastInk, straight)
	add("edge-*", aColour, 1, "the last cell *", edgeColour, straight)
	add("ray-*", someColours, 0.9, "some cell *", ray, straight, slanting)
	add("gap-*", aNumber, 1.3, "the distance to the first foreground *", gap(0), straight)
	add("gap-*-parity", aLabel, 1.3, "the distance to the first foreground *"+parities, gap(2), straight)
	add("run-*", aNumber, 1.3, "the number of like cells that follow it *", counted(runAhead, 0), straight)
	add("*-run", aNumber, 1.2, "the length of its run of one colour in its *", bothWays(runAhead, func(a, b uint16) uint16 { return bit(int(a + 1 + b)) }), axes)
	add("between-*", aColour, 0.9, "the foreground on both sides in its *", bothWays(sees, func(a, b uint16) uint16 { return a & b }), axes, diagonals)
	add("*", someColours, 0.8, "some cell in its *", line(colourSet), axes, diagonals)
	add("*-ink", aColour, 0.9, "the main foreground colour of its *", line(mainInk), axes, diagonals)
	add("*-most", aColour, 1, "the commonest colour of its *", line(commonest), axes)
	add("*-inked", aNumber, 1.3, "the number of foreground cells in its *", line(inked), axes)
	add("*-colours", aNumber, 1, "the number of colours in its *", line(colourCount), axes)
	add("*-rank", aLabel, 1.3, "the amount of foreground in its *"+ranks, lineRank, axes)
	add("nearest", aColour, 1, "the nearest foreground", func(sc *scene, _ image.Point) plane { p, _ := sc.nearestInk(grid.Around); return p })
	add("distance", aNumber, 1.2, "the distance to the foreground", distance(grid.Around, 0))
	add("distance-parity", aLabel, 1.4, "the distance to the foreground"+parities, distance(grid.Around, 2))
	add("walk", aNumber, 1.3, "the number of straight steps to the foreground", distance(grid.Sides, 0))

	add("margin-*", aNumber, 1.2, "the number of cells *", inBox(region.Whole, toEdge), straight)
	add("margin-*-parity", aLabel, 1.1, "the number of cells *"+parities, inBox(region.Whole, parity), straight)
	add("margin-*-mod3", aLabel, 1.4, "the number of cells *, modulo 3,", inBox(region.Whole, thirds), straight)
	add("margin", aNumber, 1, "the distance to the edge", inBox(region.Whole, depth))
	add("half-*", aLabel, 1.1, "its place in the grid"+halves, inBox(region.Whole, side), straight)
	add("mirror-*", aColour, 1, "its mirror image along its *", mirrored(region.Whole), axes, diagonals)
	add("opposite", aColour, 1, "the cell opposite it", mirrored(region.Whole))
	add("figure-mirror-*", aColour, 1.2, "its mirror image along its * in the foreground's box", mirrored(region.Content), axes)
	add("object-mirror-*", aColour, 1.2, "its mirror image along its * in its object's box", mirrored(region.Objects), axes)

	add("area-size", aNumber, 1, "the size of its patch of one colour", measured(region.Areas, region.Region.Size))
	add("area-parity", aLabel, 1.3, "the size of its patch of one colour"+parities, measured(region.Areas, sizeParity))
	add("area-rank", aLabel, 0.9, "its patch of one colour"+ranks, sizeRank(region.Areas))
	add("area-form", aNumber, 1, "its patch of one colour|irregular|an oblong|a square", measured(region.Areas, boxiness))
	add("area-enclosed", aLabel, 0.7, "its patch of one colour|at the edge|enclosed", measured(region.Areas, enclosed))
	add("area-touches", someColours, 0.9, "some cell beside its patch of one colour", tallied(region.Areas, false, border, colourSet))
	add("area-wall", aColour, 0.9, "the foreground around its patch of one colour", tallied(region.Areas, false, border, mainInk))
	add("shape-size", aNumber, 1.1, "the size of its shape", measured(region.Shapes, region.Region.Size))
	add("object-size", aNumber, 1.1, "the size of its object", measured(region.Objects, region.Region.Size))
	add("object-rank", aLabel, 1, "its object"+ranks, sizeRank(region.Objects))
	add("object", someColours, 1, "some cell of its object", ofRegion(region.Objects, colourSet))
	add("object-ink", aColour, 1, "the main colour of its object", ofRegion(region.Objects, mainInk))
	add("object-speck", aColour, 1, "the rarest colour of its object", ofRegion(region.Objects, speck))
	add("object-other", aColour, 1.1, "the other colour of its object", restOfObject)
	add("object-box", aColour, 0.9, "the object whose box holds it", boxInk(region.Objects))
	add("shape-box", someColours, 1, "some shape whose box holds it", boxInk(region.Shapes))
	add("layer-box", aColour, 0.9, "the colour whose box holds it", boxInk(region.Layers))
	add("figure-box", aLabel, 0.9, "it|nowhere|in the foreground's box", measured(region.Content, func(region.Region) int { return 1 }))
	add("panel-ink", aColour, 1, "the main foreground colour of its panel", ofRegion(region.Panels, mainInk))
	add("panel", someColours, 1.1, "some cell of its panel", ofRegion(region.Panels, colourSet))
	add("panel-*", aColour, 1.1, "the first foreground at its place in the panels *", nextPanel, straight)
	add("panel-margin-*", aNumber, 1.3, "the number of panels *", amongPanels(toEdge), straight)
	add("panel-half-*", aLabel, 1.2, "its panel"+halves, amongPanels(side), straight)
	add("panel-largest", aNumber, 1.1, "its panel's rank, from 0 for the fullest,", place(region.Panels, 1))
	add("any-panel", aColour, 1.1, "the foreground at its place in any panel", anyPanel)
	add("largest", aNumber, 1.1, "its shape's rank, from 0 for the largest,", place(region.Blobs, 1))
	add("smallest", aNumber, 1.1, "its shape's rank, from 0 for the smallest,", place(region.Blobs, -1))
	add("frequency", aNumber, 1.2, "its colour's rank, from 0 for the commonest,", place(region.Layers, 1))
	add("twins", aNumber, 1.2, "the number of other shapes like its own", twins(inked))
	add("twin", aColour, 1.1, "the shape like its own in another colour", twins(otherColours))
	add("box-half-*", aLabel, 1.2, "its place in a shape's box"+halves, inBox(region.Shapes, side), straight)
	add("box-*-parity", aLabel, 1.3, "the number of cells * in a shape's box"+parities, inBox(region.Shapes, parity), straight)
	add("box-depth", aNumber, 1.1, "its depth in an object's box", inBox(region.Objects, depth))
	add("figure-depth", aNumber, 1.1, "its depth in the foreground's box", inBox(region.Content, depth))
	add("axis-*", aColour, 1.1, "the shape that is centred on its *", onAxis, axes)
	add("reflection-*", aColour, 1.2, "the cell that is reflected * onto it by the side of another colour", reflected(0), straight)
	add("image-*", aColour, 1.2, "the cell that is reflected * onto it through another colour", reflected(1), straight)
	add("behind-*", aColour, 1.2, "the second foreground colour *", seen(meetsInk), straight)
	add("sees-*-run", aNumber, 1.3, "the number of like cells behind the first foreground *", seen(counted(runAhead, 0)), straight, slanting)
	add("sees-*-size", aNumber, 1.4, "the size of the first object *", seen(measured(region.Objects, region.Region.Size)), straight)
	add("crossings-*", aLabel, 1.2, "the number of runs of foreground *"+parities, counted(inkedRuns, 2), straight)
	add("widest", aLabel, 1.3, "it|outside the largest rectangle of background|in the largest rectangle of background", widest)
	return all, names
}()
