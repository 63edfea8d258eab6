package guide

// The network sees how the objects in memory relate to the targets, and never
// what a transform would do. For each pair of cells, it is told whether the
// objects in the first have the shape of a target in the second, and whether
// that target is still to be drawn. This pools over objects and examples, so a
// summary has one size for all tasks, and names no shape but the polygons.

import (
	"math/bits"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// Targets are what a guide knows of a task. The low byte of an object is its latent.Symbol.
type Targets struct {
	// Polygons has the class of each of board.Polygons.
	Polygons [polygons]int
	Examples []ExampleTargets
}

// ExampleTargets are the targets of one example.
type ExampleTargets struct {
	// Slots says where its objects are in a memory.
	Slots []int32
	// Its targets are numbered from First.
	First, Targets int
	// Match returns the target that an object stands for, or -1.
	Match func(search.ObjectID) int
}

// A variant is a shape that transforms could give an object: each polygon, then
// its own shape, then its own after flip. Each is compared with the targets.
const (
	triangle, delta = 2, 3
	polygons        = 4
	own, swapped    = polygons, polygons + 1
	variants        = polygons + 2
)

// The type cells is a set of cells, one bit each.
type cells uint16

// A summary is a branch as the network sees it.
type summary struct {
	occupied cells
	// For each variant and occupied cell: the cells that all of its objects could move
	// to without being strays, and those where one of them would draw a new target.
	allowed, wanted [variants][board.Cells]cells
	// The undrawn targets per object, in the example where that is highest: for
	// those of each variant's shape, and for all.
	need    [variants]float32
	needAll float32
}

// A summariser makes summaries of one task.
type summariser struct {
	Targets
	// targets has, for each example and shape, the target in each cell or -1.
	// A shape is given as the object that has it in cell 0.
	targets []map[search.ObjectID]*[board.Cells]int
}

func newSummariser(t Targets) *summariser {
	v := &summariser{Targets: t}
	for range t.Examples {
		v.targets = append(v.targets, map[search.ObjectID]*[board.Cells]int{})
	}
	return v
}

// places returns the cells in which an example has a target of a shape, and those not yet drawn.
func (v *summariser) places(example int, shape search.ObjectID, drawn search.Set) (all, left cells) {
	targets := v.targets[example][shape]
	if targets == nil {
		targets = new([board.Cells]int)
		for cell := range targets {
			targets[cell] = v.Examples[example].Match(shape + search.ObjectID(cell))
		}
		v.targets[example][shape] = targets
	}
	for cell, t := range targets {
		if t >= 0 {
			all |= 1 << cell
			if !drawn.Has(t) {
				left |= 1 << cell
			}
		}
	}
	return all, left
}

func (v *summariser) summary(b search.Branch) (seen summary) {
	for i, e := range v.Examples {
		var all, left, reached [variants]cells
		for p, class := range v.Polygons {
			all[p], left[p] = v.places(i, search.ObjectID(latent.NewSymbol(class, 0)), b.Drawn)
		}
		for _, slot := range e.Slots {
			o := b.Memory[slot]
			cell := latent.Symbol(o).Cell()
			all[own], left[own] = v.places(i, o-search.ObjectID(cell), b.Drawn)
			like := own
			switch latent.Symbol(o).Class() {
			case v.Polygons[triangle]:
				like = delta
			case v.Polygons[delta]:
				like = triangle
			}
			all[swapped], left[swapped] = all[like], left[like]
			for g := range variants {
				if seen.occupied&(1<<cell) == 0 {
					seen.allowed[g][cell] = all[g]
				}
				seen.allowed[g][cell] &= all[g]
				seen.wanted[g][cell] |= left[g]
				reached[g] |= left[g]
			}
			seen.occupied |= 1 << cell
		}

		objects, remaining := float32(max(1, len(e.Slots))), 0
		for t := range e.Targets {
			if !b.Drawn.Has(e.First + t) {
				remaining++
			}
		}
		seen.needAll = max(seen.needAll, float32(remaining)/objects)
		for g, c := range reached {
			seen.need[g] = max(seen.need[g], float32(bits.OnesCount16(uint16(c)))/objects)
		}
	}
	return seen
}

// The network's input has a row for each variant, with these columns.
const (
	pairs = board.Cells * board.Cells

	wantedColumns   = 0
	drawnColumns    = wantedColumns + pairs
	occupiedColumns = drawnColumns + pairs
	needColumns     = occupiedColumns + board.Cells
	features        = needColumns + 2
)

// write sets the summary's rows in dst, which holds zeros.
func (v *summary) write(dst []float32) {
	for g := range variants {
		row := dst[g*features:][:features]
		for from, allowed := range v.allowed[g] {
			wanted := v.wanted[g][from]
			(allowed & wanted).write(row[wantedColumns+from*board.Cells:])
			(allowed &^ wanted).write(row[drawnColumns+from*board.Cells:])
		}
		v.occupied.write(row[occupiedColumns:])
		row[needColumns], row[needColumns+1] = v.need[g], v.needAll
	}
}

func (c cells) write(dst []float32) {
	for ; c != 0; c &= c - 1 {
		dst[bits.TrailingZeros16(uint16(c))] = 1
	}
}
