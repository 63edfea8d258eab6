package term

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// A Segmentation is a way to split an input into objects. Its Doc names one such object.
type Segmentation struct {
	world.Primitive
	split func(*Scene) []grid.Region
	// fragments is set if the objects are bits of things, such as single cells or rows. Related objects are then sought
	// among those of "parts".
	fragments bool
}

func things(name string, cost float64, doc string, split func(*Scene) []grid.Region) *Segmentation {
	return &Segmentation{world.Primitive{Name: name, Family: "segmentation", Doc: doc, Cost: cost}, split, false}
}

func fragments(name string, cost float64, doc string, split func(*Scene) []grid.Region) *Segmentation {
	s := things(name, cost, doc, split)
	s.fragments = true
	return s
}

var (
	parts8 = things("parts8", 1, "shape of one colour", components(grid.Around, false))
	parts  = things("parts", 1.2, "shape of one colour, joined by sides", components(grid.Sides, false))
	groups = things("groups8", 1.3, "group of touching cells", components(grid.Around, true))
	spaces = fragments("spaces", 2.5, "region of background", gaps(grid.Sides))
	rooms  = things("rooms", 1.4, "region between the dividing lines", betweenWalls)

	// WholeGrid has one object: the input, background and all.
	WholeGrid = fragments("grid", 1.5, "whole grid", func(sc *Scene) []grid.Region { return []grid.Region{{Box: sc.Input.Bounds()}} })
	// Everything has one object: the foreground.
	Everything = things("everything", 1.5, "foreground as a whole", everything)
)

// Ignoring returns the segmentation that takes one more colour for background, at some extra cost.
func (s *Segmentation) Ignoring(c uint8, extra float64) *Segmentation {
	ignoring := things(fmt.Sprint(s.Name, "-but-", c), s.Cost+extra, fmt.Sprint(s.Doc, ", apart from colour ", c), func(sc *Scene) []grid.Region {
		rest := *sc
		rest.Input, rest.foreground = sc.Input.Replaced(c, sc.Background), sc.foreground.Replacing(c, piece.Clear)
		return s.split(&rest)
	})
	ignoring.fragments = s.fragments
	return ignoring
}

func parseSegmentation(word string) (*Segmentation, error) {
	name, ignored, ignores := strings.Cut(word, "-but-")
	i := slices.IndexFunc(Segmentations, func(s *Segmentation) bool { return s.Name == name })
	switch {
	case i < 0 || ignores && (len(ignored) != 1 || ignored[0]-'0' >= grid.Colours):
		return nil, fmt.Errorf("unknown segmentation %.40q", word)
	case ignores:
		return Segmentations[i].Ignoring(ignored[0]-'0', 0), nil
	}
	return Segmentations[i], nil
}

// Segmentations lists them all.
var Segmentations = []*Segmentation{
	parts8, parts, groups, Everything, WholeGrid,
	things("groups", 1.7, "group of cells joined by sides", components(grid.Sides, true)),
	things("colours", 1.8, "colour (all its cells together)", byColour),
	fragments("cells", 2, "coloured cell", components(nil, false)),
	rooms, spaces,
	things("unwalled", 1.8, "group of cells apart from the dividing lines", unwalled),
	things("areas", 2.6, "region of one colour, even of background", func(sc *Scene) []grid.Region {
		return sc.Input.Components(grid.None, grid.Sides, false)
	}),
	things("clusters", 3.2, "cluster of nearby cells", components(grid.Nearby, true)),
	fragments("rows", 3.2, "row", lines(grid.Sides[:2])),
	fragments("columns", 3.2, "column", lines(grid.Sides[2:])),
	things("colour-clusters", 3.6, "cluster of nearby cells of one colour", components(grid.Nearby, false)),
	things("blocks", 3.2, "rectangle of one colour", blocks(false)),
	fragments("clearings", 4, "rectangle of background", blocks(true)),
	fragments("row-runs", 4, "run of one colour in a row", components(grid.Sides[:2], false)),
	fragments("column-runs", 4, "run of one colour in a column", components(grid.Sides[2:], false)),
	fragments("row-gaps", 4, "run of background in a row", gaps(grid.Sides[:2])),
	fragments("column-gaps", 4, "run of background in a column", gaps(grid.Sides[2:])),
}

func components(steps []image.Point, mixed bool) func(*Scene) []grid.Region {
	return func(sc *Scene) []grid.Region { return sc.Input.Components(sc.Background, steps, mixed) }
}

// empty returns the input's background, with the foreground clear.
func (sc *Scene) empty() piece.Piece { return piece.Piece{Grid: sc.Input}.Only(sc.Background) }

func gaps(steps []image.Point) func(*Scene) []grid.Region {
	return func(sc *Scene) []grid.Region { return sc.empty().Components(piece.Clear, steps, false) }
}

func lines(steps []image.Point) func(*Scene) []grid.Region {
	return func(sc *Scene) []grid.Region { return sc.Input.Components(grid.None, steps, true) }
}

// wall returns the foreground colour that fills the most whole rows and columns, or the background if none does. A line
// of one or two cells may be of one colour by chance, and does not count.
func (sc *Scene) wall() uint8 {
	columns, rows := sc.Input.UniformLines()
	return grid.CountLines(grid.If(sc.Input.H > 2, columns, nil), grid.If(sc.Input.W > 2, rows, nil)).CommonestBut(sc.Background)
}

func betweenWalls(sc *Scene) []grid.Region {
	if wall := sc.wall(); wall != sc.Background {
		return sc.Input.Components(wall, grid.Sides, true)
	}
	return nil
}

func unwalled(sc *Scene) []grid.Region {
	if wall := sc.wall(); wall != sc.Background {
		return sc.Input.Replaced(wall, sc.Background).Components(sc.Background, grid.Around, true)
	}
	return nil
}

func byColour(sc *Scene) []grid.Region {
	layers := sc.Input.ByColour(sc.Background)
	slices.SortFunc(layers, func(a, b grid.Region) int { return cmp.Compare(sc.Input.Cells[a.Cells[0]], sc.Input.Cells[b.Cells[0]]) })
	return layers
}

func everything(sc *Scene) []grid.Region {
	var all grid.Region
	for _, r := range byColour(sc) {
		all.Box, all.Cells = all.Box.Union(r.Box), append(all.Cells, r.Cells...)
	}
	return grid.If(all.Cells == nil, nil, []grid.Region{all})
}

// blocks splits the background, or else the foreground, into rectangles of one colour, at least 2×2 and largest first.
// Each foreground cell that is left over is an object too.
func blocks(background bool) func(*Scene) []grid.Region {
	const maxBlocks = 24 // each takes a pass over the grid
	return func(sc *Scene) (regions []grid.Region) {
		rest := grid.If(background, sc.empty(), sc.foreground).Clone()
		for range maxBlocks {
			box := rest.LargestBox(grid.AllColours, true)
			if sc.Work += 20 * len(rest.Cells); box.Empty() {
				break
			}
			rest.Fill(box, piece.Clear)
			regions = append(regions, grid.Region{Box: box})
		}
		if background {
			return regions
		}
		return append(regions, rest.Components(piece.Clear, nil, false)...)
	}
}
