package whole

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// readStencil reads a rule that paints one region, the mask, with the colours of another, the key. One is stretched to
// the size of the other or, in a product, each cell of the key becomes a copy of the mask.
func readStencil(r *syntax.Reader) transform {
	by, sizing, on := syntax.Choose(r, region.Segmentations...), r.After(":").Name("mask-size", "key-size", "product"), r.Background()
	return func(g grid.Grid) (grid.Grid, bool) {
		background := on.In(g)
		regions := by.Of(g, background)
		if len(regions) < 2 || len(regions) > maxRegions {
			return g, false
		}
		mask, key := maskAndKey(regions)
		size := map[string]image.Point{"mask-size": mask.Size(), "key-size": key.Size(), "product": {mask.W * key.W, mask.H * key.H}}[sizing]
		if len(key.Cells) == 0 {
			return g, false
		}
		return grid.Draw(size.X, size.Y, func(x, y int) uint8 {
			stretched := func(from grid.Grid) uint8 { return from.At((2*x+1)*from.W/(2*size.X), (2*y+1)*from.H/(2*size.Y)) }
			cover := grid.If(sizing == "product", mask.At(x%mask.W, y%mask.H), stretched(mask))
			return grid.If(cover == background, background, stretched(key))
		})
	}
}

// maskAndKey returns the largest region that has a single foreground colour, and the other. If there are several
// others, the key is all their boxes, without the blank rows and columns.
func maskAndKey(regions []region.Region) (mask, key grid.Grid) {
	sizes := region.Measure(regions, func(r region.Region) int { return grid.If(r.Colours() == 1, r.Size(), 0) })
	largest := slices.Index(sizes, slices.Max(sizes))
	mask = regions[largest].Picture()
	if regions = slices.Delete(regions, largest, largest+1); len(regions) == 1 {
		return mask, regions[0].Picture()
	}
	g, background := regions[0].Grid, regions[0].Background
	rest := grid.Filled(g.W, g.H, background)
	for _, r := range regions {
		picture, _ := g.Crop(r.Box)
		rest.Paste(picture, r.Box.Min)
	}
	return mask, piece.Of(rest, background).WithoutLines(piece.IsClear).Replaced(piece.Clear, background)
}

// figures lists the foreground cells of each region that has any, in reading order.
func figures(regions []region.Region) (all [][]image.Point) {
	for _, r := range regions {
		var figure []image.Point
		picture := r.Picture()
		for i, colour := range picture.Cells {
			if colour != r.Background {
				figure = append(figure, r.Box.Min.Add(picture.Point(i)))
			}
		}
		if figure != nil {
			all = append(all, figure)
		}
	}
	return all
}

// readAssemble reads a rule that moves regions so that their first cells of a colour coincide, or fits them into a box
// like a jigsaw.
func readAssemble(r *syntax.Reader) transform {
	const maxJoined = 6 // a jigsaw may try every order of them
	by, pin, w, h := syntax.Choose(r, region.Segmentations...), grid.Roles, 0, 0
	if r.Option(":at=") {
		pin = r.Role()
	} else {
		w, h = r.After(":into=").Sides(grid.MaxSide)
	}
	on := r.Background()
	return func(g grid.Grid) (grid.Grid, bool) {
		background, colour := on.In(g), pin.In(g)
		parts := figures(by.Of(g, background))
		if len(parts) < 2 || len(parts) > maxJoined {
			return g, false
		}
		if pin == grid.Roles {
			out := grid.Filled(w, h, background)
			return out, len(slices.Concat(parts...)) == w*h && jigsaw(out, g, parts, background)
		}
		out, box := piece.Solid(image.Rect(-g.W, -g.H, g.W, g.H), background), image.Rectangle{}
		for _, part := range parts {
			at := slices.IndexFunc(part, func(p image.Point) bool { return g.At(p.X, p.Y) == colour })
			for _, p := range grid.If(at < 0, nil, part) {
				out.Dot(p.Sub(part[at]), g.At(p.X, p.Y))
				box = box.Union(grid.Cell(p.Sub(part[at])))
			}
		}
		return grid.Draw(box.Dx(), box.Dy(), func(x, y int) uint8 { return out.Colour(box.Min.Add(image.Pt(x, y))) })
	}
}

// jigsaw fills all the background of out with the parts, which are cells of g, by backtracking. It reports whether it
// could. The first gap in reading order must take the first cell of some part.
func jigsaw(out, g grid.Grid, parts [][]image.Point, background uint8) bool {
	gap := slices.Index(out.Cells, background)
	for i, part := range parts {
		shift := out.Point(gap).Sub(part[0])
		if slices.ContainsFunc(part, func(p image.Point) bool {
			p = p.Add(shift)
			return !out.Has(p.X, p.Y) || out.At(p.X, p.Y) != background
		}) {
			continue
		}
		for _, p := range part {
			out.Set(p.X+shift.X, p.Y+shift.Y, g.At(p.X, p.Y))
		}
		if jigsaw(out, g, slices.Concat(parts[:i], parts[i+1:]), background) {
			return true
		}
		for _, p := range part {
			out.Set(p.X+shift.X, p.Y+shift.Y, background)
		}
	}
	return len(parts) == 0
}
