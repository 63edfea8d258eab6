package objects

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/grid"
)

// A term is an entry of a table: how it is written in a rule, and what it adds to the rule's cost.
type term struct {
	name string
	cost float64
}

// A segmentation is a way to cut a scene into objects.
type segmentation struct {
	term
	cut func(*scene) [][]image.Point
	// Fragments are not things in their own right: they relate to the scene's parts, not to each other.
	fragments bool
	// A plain segmentation is tried only with the actions that stay at the object.
	plain bool
}

var (
	parts       = &segmentation{term: term{"parts", 0.05}, cut: figures(compass[:4], true)}
	parts8      = &segmentation{term: term{"parts8", 0}, cut: figures(compass[:], true)}
	everyFigure = &segmentation{term: term{"everything", 0.3}, cut: everything}
	openSpaces  = &segmentation{term: term{"spaces", 0.2}, cut: spaces(compass[:4]), fragments: true, plain: true}
	groups      = &segmentation{term: term{"groups8", 0.1}, cut: figures(compass[:], false)}

	segmentations = []*segmentation{
		parts8,
		parts,
		groups,
		{term: term{"groups", 0.15}, cut: figures(compass[:4], false)},
		{term: term{"cells", 0.2}, cut: figures(nil, true), fragments: true},
		{term: term{"colours", 0.2}, cut: byColour},
		openSpaces,
		everyFigure,
		{term: term{"clusters", 0.5}, cut: figures(withinTwo(), false)},
		{term: term{"colour-clusters", 0.6}, cut: figures(withinTwo(), true), plain: true},
		{term: term{"rooms", 0.4}, cut: rooms},
		{term: term{"unwalled", 0.4}, cut: unwalled},
		{term: term{"rows", 0.6}, cut: lines(compass[:2]), fragments: true, plain: true},
		{term: term{"columns", 0.6}, cut: lines(compass[2:4]), fragments: true, plain: true},
		{term: term{"blocks", 0.6}, cut: blocks(false)},
		{term: term{"clearings", 0.6}, cut: blocks(true), fragments: true, plain: true},
		{term: term{"row-runs", 0.6}, cut: figures(compass[:2], true), fragments: true, plain: true},
		{term: term{"column-runs", 0.6}, cut: figures(compass[2:4], true), fragments: true, plain: true},
		{term: term{"row-gaps", 0.6}, cut: spaces(compass[:2]), fragments: true, plain: true},
		{term: term{"column-gaps", 0.6}, cut: spaces(compass[2:4]), fragments: true, plain: true},
	}
)

func (s *scene) area() image.Rectangle { return image.Rect(0, 0, s.W, s.H) }

// components returns the sets of member cells of a box that steps connect.
// If joins is not nil, it must allow each step.
func components(box image.Rectangle, steps []image.Point, member func(image.Point) bool, joins func(p, q image.Point) bool) [][]image.Point {
	w := box.Dx()
	seen := make([]bool, w*box.Dy())
	var sets [][]image.Point
	var queue []image.Point
	for i := range seen {
		first := box.Min.Add(image.Pt(i%w, i/w))
		if seen[i] || !member(first) {
			continue
		}
		seen[i] = true
		start := len(queue)
		queue = append(queue, first)
		for next := start; next < len(queue); next++ {
			p := queue[next]
			for _, step := range steps {
				q := p.Add(step)
				j := (q.Y-box.Min.Y)*w + q.X - box.Min.X
				if q.In(box) && !seen[j] && member(q) && (joins == nil || joins(p, q)) {
					seen[j] = true
					queue = append(queue, q)
				}
			}
		}
		sets = append(sets, slices.Clip(queue[start:]))
	}
	return sets
}

func figures(steps []image.Point, oneColour bool) func(*scene) [][]image.Point {
	return func(s *scene) [][]image.Point {
		return components(s.area(), steps, s.figure, func(p, q image.Point) bool { return !oneColour || s.colour(p) == s.colour(q) })
	}
}

func spaces(steps []image.Point) func(*scene) [][]image.Point {
	return func(s *scene) [][]image.Point { return components(s.area(), steps, s.vacant, nil) }
}

func lines(steps []image.Point) func(*scene) [][]image.Point {
	return func(s *scene) [][]image.Point { return components(s.area(), steps, s.has, nil) }
}

// wall returns the colour of the most rows and columns that are all of one figure's colour, if there is any.
func (s *scene) wall() (colour uint8, ok bool) {
	var spans [grid.Colours]int
	span := func(start, d image.Point, n int) {
		c := s.colour(start)
		for i := range n {
			if s.colour(start.Add(d.Mul(i))) != c {
				return
			}
		}
		spans[c] += count(c != s.ground && n > 2)
	}
	for x := range s.W {
		span(image.Pt(x, 0), image.Pt(0, 1), s.H)
	}
	for y := range s.H {
		span(image.Pt(0, y), image.Pt(1, 0), s.W)
	}
	colour = commonest(spans)
	return colour, spans[colour] > 0
}

// rooms are the regions that walls part, with all that is in them.
func rooms(s *scene) [][]image.Point {
	wall, ok := s.wall()
	if !ok {
		return nil
	}
	return components(s.area(), compass[:4], func(p image.Point) bool { return s.colour(p) != wall }, nil)
}

// unwalled are the groups that remain when the walls are ignored.
func unwalled(s *scene) [][]image.Point {
	wall, ok := s.wall()
	if !ok {
		return nil
	}
	return components(s.area(), compass[:], func(p image.Point) bool { return s.figure(p) && s.colour(p) != wall }, nil)
}

// withinTwo returns the steps that jump a gap of at most one cell.
func withinTwo() (steps []image.Point) {
	for i := range 25 {
		steps = append(steps, image.Pt(i%5-2, i/5-2))
	}
	return steps
}

func byColour(s *scene) [][]image.Point {
	sets := make([][]image.Point, grid.Colours)
	for i, c := range s.Cells {
		if c != s.ground {
			sets[c] = append(sets[c], image.Pt(i%s.W, i/s.W))
		}
	}
	return slices.DeleteFunc(sets, func(cells []image.Point) bool { return cells == nil })
}

func everything(s *scene) [][]image.Point {
	if sets := byColour(s); len(sets) > 0 {
		return [][]image.Point{slices.Concat(sets...)}
	}
	return nil
}

// maxBlocks bounds the passes over the grid that blocks makes.
const maxBlocks = 24

// blocks takes rectangles of one colour, at least 2×2 and largest first, from
// the ground or else from the figures, whose other cells then stand alone.
func blocks(ground bool) func(*scene) [][]image.Point {
	return func(s *scene) (sets [][]image.Point) {
		free := make([]bool, len(s.Cells))
		for i, c := range s.Cells {
			free[i] = (c == s.ground) == ground
		}
		for range maxBlocks {
			box := s.largestBlock(free)
			if box.Empty() {
				break
			}
			var cells []image.Point
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					cells = append(cells, image.Pt(x, y))
					free[y*s.W+x] = false
				}
			}
			sets = append(sets, cells)
		}
		for i, left := range free {
			if left && !ground {
				sets = append(sets, []image.Point{{i % s.W, i / s.W}})
			}
		}
		return sets
	}
}

func (s *scene) largestBlock(free []bool) (best image.Rectangle) {
	heights := make([]int, s.W) // of the free run of one colour that ends in this row
	for y := range s.H {
		for x := range s.W {
			i := y*s.W + x
			if y > 0 && s.Cells[i] != s.Cells[i-s.W] {
				heights[x] = 0
			}
			heights[x] = (heights[x] + 1) * count(free[i])
			h := heights[x]
			for left := x - 1; left >= 0 && s.At(left, y) == s.Cells[i]; left-- {
				h = min(h, heights[left])
				area := best.Dx() * best.Dy()
				if h < 2 || h*(x+1) <= area {
					break
				}
				if h*(x+1-left) > area {
					best = image.Rect(left, y+1-h, x+1, y+1)
				}
			}
		}
	}
	return best
}
