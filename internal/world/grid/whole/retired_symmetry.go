package whole

import (
	"image"
	"maps"
	"slices"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/region"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// symmetries lists the poses, other than Same, of each symmetry that symmetrise can give a figure.
var symmetries = map[string][]grid.Pose{
	"mirror": {grid.FlipX}, "flip": {grid.FlipY}, "half": {grid.HalfTurn}, "transpose": {grid.Transpose}, "antitranspose": {grid.Antitranspose},
	"both":    {grid.FlipX, grid.FlipY, grid.HalfTurn},
	"quarter": {grid.HalfTurn, grid.TurnRight, grid.TurnLeft},
	"all":     {grid.FlipX, grid.FlipY, grid.HalfTurn, grid.Transpose, grid.TurnRight, grid.TurnLeft, grid.Antitranspose},
}

// readSymmetrise reads a rule that makes the foreground of each region symmetric, by drawing its mirror images or
// rotations on the background, in their own colours or in one.
func readSymmetrise(r *syntax.Reader) transform {
	by, poses := syntax.Choose(r, region.Segmentations...), symmetries[r.After(":").Name(slices.Sorted(maps.Keys(symmetries))...)]
	about, inkRole := r.After(":about=").Name("grid", "box", "best", "rarest", "main"), grid.Roles
	if r.Option(":in=") {
		inkRole = r.Role()
	}
	on := r.Background()
	return func(g grid.Grid) (grid.Grid, bool) {
		out, ink, background := g.Clone(), inkRole.In(g), on.In(g)
		for _, figure := range figures(by.Of(g, background)) {
			centre := symmetryCentre(g, figure, about, poses)
			for _, pose := range poses {
				move, exact := pose.About(centre)
				for _, p := range grid.If(exact, figure, nil) {
					if q := move.Move(p); g.Has(q.X, q.Y) && out.At(q.X, q.Y) == background {
						out.Set(q.X, q.Y, grid.If(inkRole == grid.Roles, g.At(p.X, p.Y), ink))
					}
				}
			}
		}
		return out, true
	}
}

// symmetryCentre returns the doubled centre of the grid, of a figure's box, or of its rarest or main colour; or the one
// about which it best matches itself.
func symmetryCentre(g grid.Grid, figure []image.Point, about string, poses []grid.Pose) image.Point {
	const maxSearched = 200 // cells; a larger figure uses the centre of its box
	counts := g.HistogramAt(figure)
	rarest, commonest, box := counts.Rarest(), counts.Commonest(), image.Rectangle{}
	for _, p := range figure {
		if colour := g.At(p.X, p.Y); (about != "rarest" || colour == rarest) && (about != "main" || colour == commonest) {
			box = box.Union(grid.Cell(p))
		}
	}
	best := grid.DoubledCentre(grid.If(about == "grid", g.Bounds(), box))
	if about != "best" || len(figure) > maxSearched {
		return best
	}
	matches := func(centre image.Point) (n int) {
		for _, pose := range poses {
			move, exact := pose.About(centre)
			if !exact {
				return -1
			}
			for _, p := range figure {
				q := move.Move(p)
				n += grid.OneIf(g.Has(q.X, q.Y) && g.At(q.X, q.Y) == g.At(p.X, p.Y))
			}
		}
		return n
	}
	most := matches(best)
	for centre := range grid.Points(grid.SymmetryCentres(box, poses)) {
		if n := matches(centre); n > most {
			best, most = centre, n
		}
	}
	return best
}

// readVote reads a rule that gives each cell the commonest colour among its repeats. With ":ink-wins", only background
// cells change, to any foreground that their repeats have.
func readVote(r *syntax.Reader) transform {
	over, inkWins, on := r.Name("lattice", "panels", "mirrors"), r.Option(":ink-wins"), r.Background()
	return func(g grid.Grid) (grid.Grid, bool) {
		background, columns, rows := on.In(g), originals(grid.Transpose.Of(g), over), originals(g, over)
		votes := make([]grid.Histogram, len(g.Cells))
		for i, colour := range g.Cells {
			votes[rows[i/g.W]*g.W+columns[i%g.W]][colour]++
		}
		return grid.Draw(g.W, g.H, func(x, y int) uint8 {
			counts, own := &votes[rows[y]*g.W+columns[x]], g.At(x, y)
			if inkWins {
				return grid.If(own == background, counts.CommonestBut(background), own)
			}
			return grid.If(counts[counts.Commonest()] == counts[own], own, counts.Commonest())
		})
	}
}

// originals returns, for each row, the first row of which it is a repeat in a lattice, panels or mirrors.
func originals(g grid.Grid, over string) []int {
	rows, period := make([]int, g.H), grid.If(over == "lattice", noisyPeriod(g), g.H)
	for y := range rows {
		rows[y] = grid.If(over == "mirrors", min(y, g.H-1-y), y%period)
	}
	spans := grid.If(over == "panels", region.Ruled(g).Rows, nil)
	for _, s := range spans {
		for y := s.Lo; y < s.Hi; y++ {
			rows[y] = y - s.Lo + spans[0].Lo
		}
	}
	return rows
}

// noisyPeriod returns the vertical period of a pattern with noise, or the grid's height if it has none.
func noisyPeriod(g grid.Grid) int {
	// The share of cells that differ under a shift must be below these fractions:
	const (
		belowChance = 0.7  // of the share that would differ by chance
		belowBest   = 0.75 // of the share under any shorter shift that passed, since multiples of a period do as well as it
	)
	counts := g.Histogram()
	chance := 1.0 // that two cells differ
	for _, n := range counts {
		chance -= float64(n*n) / float64(len(g.Cells)*len(g.Cells))
	}
	best, least := g.H, belowChance*chance
	for p := 1; p <= g.H/2; p++ {
		rest := grid.Grid{Cells: g.Cells[p*g.W:]}
		if rate := float64(grid.Differences(rest, g)) / float64(len(rest.Cells)); rate < least {
			best, least = p, belowBest*rate
		}
	}
	return best
}
