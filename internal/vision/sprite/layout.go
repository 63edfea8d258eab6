package sprite

// Without ruled lines, only the objects show a grid. Each grid is scored by how much likelier it makes
// their positions than free placement does. A coarse grid has fewer centres to choose from, so it wins
// over a fine one that fits as well.

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// maxCells is the most columns or rows of a grid that is not ruled.
	maxCells = 10

	// Margins are tried in steps of marginStep of the shorter side.
	marginStep  = 0.0025
	marginSteps = 72

	// These are in nats: for having a grid, for having a margin, and for cells that are not square.
	gridCost   = 2.5
	marginCost = 4.5
	oblongCost = 4

	// No object is further than maxOffset of a cell from its centre. Half of them
	// are at most maxLength cells long, and the rest may have doubled.
	maxOffset = 0.25
	maxLength = 1.1
)

// deviations are the standard deviations, as shares of the board, with which objects may have been
// placed: from exactly to by eye.
var deviations = [...]float64{0.002, 0.005, 0.012, 0.025}

// A Layout is a grid and where it lies on the board.
type Layout struct {
	Columns, Rows int
	// MarginX and MarginY are the shares of the board on each side of the grid.
	// So column i is centred on MarginX + (1-2*MarginX)*(i+0.5)/Columns.
	MarginX, MarginY float64
}

// FindLayout returns the grid that most scenes are ruled with, or else the
// coarsest at whose centres all the objects sit and in whose cells they roughly
// fit. It is zero if they are placed freely, or each is alone and centred.
func FindLayout(scenes []*Scene) (best Layout) {
	votes := map[Layout]int{}
	for _, s := range scenes {
		if l := (Layout{Columns: s.grid.Columns, Rows: s.grid.Rows}); s.isRuled() {
			votes[l]++
			if lead := votes[l] - votes[best]; lead > 0 || lead == 0 && l.Columns*l.Rows > best.Columns*best.Rows {
				best = l
			}
		}
	}
	if best.Columns > 0 || !slices.ContainsFunc(scenes, func(s *Scene) bool { return !s.isLone() }) {
		return best
	}

	var aspects []float64
	for _, s := range scenes {
		aspects = append(aspects, s.Aspect)
	}
	aspect := raster.Quantile(aspects, 0.5)
	xs, ys := positions(scenes)
	most := float64(gridCost)
	for step := range marginSteps {
		margin := float64(step) * marginStep
		l := Layout{MarginX: margin / max(aspect, 1), MarginY: margin * min(aspect, 1)}
		var across, down [maxCells + 1][len(deviations)]float64
		for n := 1; n <= maxCells; n++ {
			across[n], down[n] = xs.evidence(n, l.MarginX), ys.evidence(n, l.MarginY)
		}
		for i := 1; i < maxCells*maxCells; i++ {
			l.Columns, l.Rows = i%maxCells+1, i/maxCells+1
			score := math.Inf(-1)
			for k := range deviations {
				score = max(score, across[l.Columns][k]+down[l.Rows][k])
			}
			if step > 0 {
				score -= marginCost
			}
			shape := aspect * (1 - 2*l.MarginX) / (1 - 2*l.MarginY) * float64(l.Rows) / float64(l.Columns)
			if raster.Abs(shape-1) > 0.05 && l.Columns != l.Rows {
				score -= oblongCost
			}
			if score > most {
				best, most = l, score
			}
		}
	}
	return best
}

// isLone reports whether s shows at most one object, over its middle.
func (s *Scene) isLone() bool {
	if len(s.Objects) != 1 {
		return len(s.Objects) == 0
	}
	o := s.Objects[0]
	return math.Hypot(o.X-0.5, o.Y-0.5) < 0.4*o.Extent
}

// An axis holds where objects lie along the board's width or its height.
type axis struct {
	// A shape may have been centred by its box or by its mass, so it has both.
	centres [][2]float64
	lengths []float64 // sorted
}

// positions lists each position once: an object that stays put from picture to picture, or moves along
// the other axis, is no new evidence.
func positions(scenes []*Scene) (xs, ys axis) {
	const same = 0.004
	for _, s := range scenes {
		for _, o := range s.Objects {
			wide, high := o.unit()/max(s.Aspect, 1), o.unit()*min(s.Aspect, 1)
			xs.lengths, ys.lengths = append(xs.lengths, o.box.size().X*wide), append(ys.lengths, o.box.size().Y*high)
			xs.centres = append(xs.centres, [2]float64{o.X, o.X + (o.moments.centre.X-o.box.centre().X)*wide})
			ys.centres = append(ys.centres, [2]float64{o.Y, o.Y + (o.moments.centre.Y-o.box.centre().Y)*high})
		}
	}
	for _, a := range []*axis{&xs, &ys} {
		slices.Sort(a.lengths)
		slices.SortFunc(a.centres, func(p, q [2]float64) int { return slices.Compare(p[:], q[:]) })
		last := math.Inf(-1)
		a.centres = slices.DeleteFunc(a.centres, func(c [2]float64) bool {
			if c[0]-last < same {
				return true
			}
			last = c[0]
			return false
		})
	}
	return xs, ys
}

// evidence returns the log of the odds that n cells give the positions over free
// placement, for each of the deviations.
func (a axis) evidence(n int, margin float64) (odds [len(deviations)]float64) {
	pitch, typical := (1-2*margin)/float64(n), a.lengths[(len(a.lengths)-1)/2]
	fits := typical <= maxLength*pitch && a.lengths[len(a.lengths)-1] <= 2*maxLength*pitch
	var squares float64
	for _, c := range a.centres {
		miss := math.Inf(1)
		for _, at := range c {
			at = (at - margin) / pitch
			miss = min(miss, raster.Abs(at-0.5-raster.Clamp(math.Floor(at), 0, float64(n-1))))
		}
		if !fits || miss > maxOffset {
			fits = false
			break
		}
		squares += square(miss * pitch)
	}
	for k, deviation := range deviations {
		odds[k] = math.Inf(-1)
		if fits && deviation <= maxOffset*pitch/2 {
			room := max(1-typical, pitch)
			odds[k] = float64(len(a.centres))*math.Log(room/float64(n)/deviation/math.Sqrt(2*math.Pi)) - squares/(2*deviation*deviation)
		}
	}
	return odds
}
