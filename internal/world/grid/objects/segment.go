package objects

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A term is the name and cost of an entry in one of the tables that rules are made from.
type term struct {
	name string
	cost float64
}

// A segmentation is a way to split a board into objects.
type segmentation struct {
	term
	cut func(*board) []grid.Region
	// fragments is set if the objects are bits of things, such as single cells or rows. Relations then lead from them
	// to the objects of "parts", not to each other.
	fragments bool
	// localOnly is set if the search tries only localActions on the objects.
	localOnly bool
}

var (
	parts         = &segmentation{term: term{"parts", 0.05}, cut: components(grid.Sides, true)}
	parts8        = &segmentation{term: term{"parts8", 0}, cut: components(grid.Around, true)}
	allForeground = &segmentation{term: term{"everything", 0.3}, cut: everything}
	openSpaces    = &segmentation{term: term{"spaces", 0.2}, cut: spaces(grid.Sides), fragments: true, localOnly: true}
	groups        = &segmentation{term: term{"groups8", 0.1}, cut: components(grid.Around, false)}

	segmentations = []*segmentation{
		parts8,
		parts,
		groups,
		{term: term{"groups", 0.15}, cut: components(grid.Sides, false)},
		{term: term{"cells", 0.2}, cut: components(nil, true), fragments: true},
		{term: term{"colours", 0.2}, cut: byColour},
		openSpaces,
		allForeground,
		{term: term{"clusters", 0.5}, cut: components(grid.Nearby, false)},
		{term: term{"colour-clusters", 0.6}, cut: components(grid.Nearby, true), localOnly: true},
		{term: term{"rooms", 0.4}, cut: rooms},
		{term: term{"unwalled", 0.4}, cut: unwalled},
		{term: term{"rows", 0.6}, cut: lines(grid.Sides[:2]), fragments: true, localOnly: true},
		{term: term{"columns", 0.6}, cut: lines(grid.Sides[2:]), fragments: true, localOnly: true},
		{term: term{"blocks", 0.6}, cut: blocks(false)},
		{term: term{"clearings", 0.6}, cut: blocks(true), fragments: true, localOnly: true},
		{term: term{"row-runs", 0.6}, cut: components(grid.Sides[:2], true), fragments: true, localOnly: true},
		{term: term{"column-runs", 0.6}, cut: components(grid.Sides[2:], true), fragments: true, localOnly: true},
		{term: term{"row-gaps", 0.6}, cut: spaces(grid.Sides[:2]), fragments: true, localOnly: true},
		{term: term{"column-gaps", 0.6}, cut: spaces(grid.Sides[2:]), fragments: true, localOnly: true},
	}
)

func components(steps []image.Point, oneColour bool) func(*board) []grid.Region {
	return func(b *board) []grid.Region { return b.Components(b.background, steps, !oneColour) }
}

// keeping returns a copy of the grid with only its background or, if that is false, only its foreground. The other
// cells are grid.None.
func (b *board) keeping(background bool) grid.Grid {
	to := grid.IdentityMap()
	for c := range to {
		if (uint8(c) == b.background) != background {
			to[c] = grid.None
		}
	}
	return b.Mapped(to)
}

func spaces(steps []image.Point) func(*board) []grid.Region {
	return func(b *board) []grid.Region { return b.keeping(true).Components(grid.None, steps, false) }
}

func lines(steps []image.Point) func(*board) []grid.Region {
	return func(b *board) []grid.Region { return b.Components(grid.None, steps, true) }
}

// wall returns the foreground colour that fills the most whole rows and columns, if any does.
func (b *board) wall() (colour uint8, ok bool) {
	columns, rows := b.UniformLines()
	// A line of one or two cells may be of one colour by chance.
	if b.H <= 2 {
		columns = nil
	}
	if b.W <= 2 {
		rows = nil
	}
	colour = grid.CountLines(columns, rows).CommonestBut(b.background)
	return colour, colour != b.background
}

// rooms returns the regions between the walls, background and foreground alike.
func rooms(b *board) []grid.Region {
	wall, ok := b.wall()
	if !ok {
		return nil
	}
	return b.Components(wall, grid.Sides, true)
}

// unwalled returns the groups of touching cells that remain when the walls count as background.
func unwalled(b *board) []grid.Region {
	wall, ok := b.wall()
	if !ok {
		return nil
	}
	return b.Replaced(wall, b.background).Components(b.background, grid.Around, true)
}

func byColour(b *board) []grid.Region {
	layers := b.ByColour(b.background)
	slices.SortFunc(layers, func(x, y grid.Region) int { return cmp.Compare(b.Cells[x.Cells[0]], b.Cells[y.Cells[0]]) })
	return layers
}

func everything(b *board) []grid.Region {
	var all grid.Region
	for _, r := range byColour(b) {
		all.Box, all.Cells = all.Box.Union(r.Box), append(all.Cells, r.Cells...)
	}
	if all.Cells == nil {
		return nil
	}
	return []grid.Region{all}
}

// maxBlocks bounds the rectangles that blocks finds, since each takes a pass over the grid.
const maxBlocks = 24

// blocks splits the background, or else the foreground, into rectangles of one colour, at least 2×2 and largest first.
// Each foreground cell that is left over is an object too.
func blocks(background bool) func(*board) []grid.Region {
	return func(b *board) (regions []grid.Region) {
		rest := b.keeping(background)
		for range maxBlocks {
			box := rest.LargestBox(grid.AllColours, true)
			if box.Empty() {
				break
			}
			rest.Fill(box, grid.None)
			regions = append(regions, grid.Region{Box: box})
		}
		if background {
			return regions
		}
		return append(regions, rest.Components(grid.None, nil, false)...)
	}
}
