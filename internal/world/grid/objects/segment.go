package objects

import (
	"cmp"
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
)

// A term is an entry of a table: how it is written in a rule, and what it adds to the rule's cost.
type term struct {
	name string
	cost float64
}

// A segmentation is a way to cut a scene into objects.
type segmentation struct {
	term
	cut func(*scene) []grid.Region
	// Fragments are not things in their own right: they relate to the scene's parts, not to each other.
	fragments bool
	// A plain segmentation is tried only with the actions that stay at the object.
	plain bool
}

var (
	parts       = &segmentation{term: term{"parts", 0.05}, cut: figures(grid.Sides, true)}
	parts8      = &segmentation{term: term{"parts8", 0}, cut: figures(grid.Around, true)}
	everyFigure = &segmentation{term: term{"everything", 0.3}, cut: everything}
	openSpaces  = &segmentation{term: term{"spaces", 0.2}, cut: spaces(grid.Sides), fragments: true, plain: true}
	groups      = &segmentation{term: term{"groups8", 0.1}, cut: figures(grid.Around, false)}

	segmentations = []*segmentation{
		parts8,
		parts,
		groups,
		{term: term{"groups", 0.15}, cut: figures(grid.Sides, false)},
		{term: term{"cells", 0.2}, cut: figures(nil, true), fragments: true},
		{term: term{"colours", 0.2}, cut: byColour},
		openSpaces,
		everyFigure,
		{term: term{"clusters", 0.5}, cut: figures(grid.Nearby, false)},
		{term: term{"colour-clusters", 0.6}, cut: figures(grid.Nearby, true), plain: true},
		{term: term{"rooms", 0.4}, cut: rooms},
		{term: term{"unwalled", 0.4}, cut: unwalled},
		{term: term{"rows", 0.6}, cut: lines(grid.Sides[:2]), fragments: true, plain: true},
		{term: term{"columns", 0.6}, cut: lines(grid.Sides[2:]), fragments: true, plain: true},
		{term: term{"blocks", 0.6}, cut: blocks(false)},
		{term: term{"clearings", 0.6}, cut: blocks(true), fragments: true, plain: true},
		{term: term{"row-runs", 0.6}, cut: figures(grid.Sides[:2], true), fragments: true, plain: true},
		{term: term{"column-runs", 0.6}, cut: figures(grid.Sides[2:], true), fragments: true, plain: true},
		{term: term{"row-gaps", 0.6}, cut: spaces(grid.Sides[:2]), fragments: true, plain: true},
		{term: term{"column-gaps", 0.6}, cut: spaces(grid.Sides[2:]), fragments: true, plain: true},
	}
)

func figures(steps []image.Point, oneColour bool) func(*scene) []grid.Region {
	return func(s *scene) []grid.Region { return s.Components(s.ground, steps, !oneColour) }
}

// keeping returns the grid with grid.None in place of the ground, or else of the figures.
func (s *scene) keeping(ground bool) grid.Grid {
	to := grid.SameColours()
	for c := range to {
		if (uint8(c) == s.ground) != ground {
			to[c] = grid.None
		}
	}
	return s.Mapped(to)
}

func spaces(steps []image.Point) func(*scene) []grid.Region {
	return func(s *scene) []grid.Region { return s.keeping(true).Components(grid.None, steps, false) }
}

func lines(steps []image.Point) func(*scene) []grid.Region {
	return func(s *scene) []grid.Region { return s.Components(grid.None, steps, true) }
}

// wall returns the colour of the most rows and columns that are all of one figure's colour, if there is any.
func (s *scene) wall() (colour uint8, ok bool) {
	columns, rows := s.PlainLines()
	// A line of one or two cells is plain by chance.
	if s.H <= 2 {
		columns = nil
	}
	if s.W <= 2 {
		rows = nil
	}
	colour = grid.CountLines(columns, rows).CommonestBut(s.ground)
	return colour, colour != s.ground
}

// rooms are the regions that walls part, with all that is in them.
func rooms(s *scene) []grid.Region {
	wall, ok := s.wall()
	if !ok {
		return nil
	}
	return s.Components(wall, grid.Sides, true)
}

// unwalled are the groups that remain when the walls are ignored.
func unwalled(s *scene) []grid.Region {
	wall, ok := s.wall()
	if !ok {
		return nil
	}
	return s.Replaced(wall, s.ground).Components(s.ground, grid.Around, true)
}

func byColour(s *scene) []grid.Region {
	layers := s.Layers(s.ground)
	slices.SortFunc(layers, func(a, b grid.Region) int { return cmp.Compare(s.Cells[a.Cells[0]], s.Cells[b.Cells[0]]) })
	return layers
}

func everything(s *scene) []grid.Region {
	var all grid.Region
	for _, r := range byColour(s) {
		all.Box, all.Cells = all.Box.Union(r.Box), append(all.Cells, r.Cells...)
	}
	if all.Cells == nil {
		return nil
	}
	return []grid.Region{all}
}

// maxBlocks bounds the passes over the grid that blocks makes.
const maxBlocks = 24

// blocks takes rectangles of one colour, at least 2×2 and largest first, from
// the ground or else from the figures, whose other cells then stand alone.
func blocks(ground bool) func(*scene) []grid.Region {
	return func(s *scene) (regions []grid.Region) {
		rest := s.keeping(ground)
		for range maxBlocks {
			box := rest.LargestBox(grid.AllColours, true)
			if box.Empty() {
				break
			}
			rest.Paste(grid.Plain(box.Dx(), box.Dy(), grid.None), box.Min)
			regions = append(regions, grid.Region{Box: box})
		}
		if ground {
			return regions
		}
		return append(regions, rest.Components(grid.None, nil, false)...)
	}
}
