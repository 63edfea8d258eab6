package sheet

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// centres returns the evenly spaced places that are nearest to the groups. A figure without a frame need not be in
// the middle of its place, and where it is may matter to the puzzle.
func (b *block) centres() []geom.Vec { return b.lattice((*group).centre) }

func (g *group) centre() geom.Vec { return geom.Centre(g.box) }

// mainCentre is that of the group's largest mark.
func (g *group) mainCentre() geom.Vec {
	if len(g.marks) == 0 || g.blank() != notBlank {
		return g.centre()
	}
	return geom.Centre(slices.MaxFunc(g.marks, func(a, b *mark) int { return cmp.Compare(width(a.Box)*height(a.Box), width(b.Box)*height(b.Box)) }).Box)
}

// exactCentres is like [block.centres], but follows the groups' largest marks along an axis on which those are the
// more evenly spaced. A small mark beside a shape then does not move the shape.
func (b *block) exactCentres() []geom.Vec {
	// misfit sums the distances from a lattice. Each is capped, so that an outlier does not decide.
	misfit := func(lattice []geom.Vec, centre func(*group) geom.Vec) (sum geom.Vec) {
		for i, g := range b.groups {
			off := centre(g).Sub(lattice[i])
			sum = sum.Add(geom.V(min(math.Abs(off.X), 2*blur), min(math.Abs(off.Y), 2*blur)))
		}
		return sum
	}
	centres, mains := b.centres(), b.lattice((*group).mainCentre)
	gain := misfit(centres, (*group).centre).Sub(misfit(mains, (*group).mainCentre))
	for i, main := range mains {
		centres[i] = geom.V(either(gain.X > blur, main.X, centres[i].X), either(gain.Y > blur, main.Y, centres[i].Y))
	}
	return centres
}

// lattice returns the evenly spaced places that are nearest to a point of each group.
func (b *block) lattice(centre func(*group) geom.Vec) []geom.Vec {
	xs, ys := make([][]float64, b.columns), make([][]float64, b.rows())
	full := len(b.groups) / b.columns * b.columns
	for i, g := range b.groups {
		at := centre(g)
		ys[i/b.columns] = append(ys[i/b.columns], at.Y)
		if i < full {
			xs[i%b.columns] = append(xs[i%b.columns], at.X)
		}
	}
	columns, rows := evenly(medians(xs), b.period(horizontal)), evenly(medians(ys), b.period(vertical))
	centres := make([]geom.Vec, len(b.groups))
	for i := range centres {
		centres[i] = geom.V(columns[i%b.columns], rows[i/b.columns])
	}
	if short := len(centres) - full; short > 0 {
		// A short last row starts under the first column, or is centred.
		indent := (columns[b.columns-1] - columns[short-1]) / 2
		if geom.Centre(b.groups[full].box).X-columns[0] > indent/2 {
			for i := full; i < len(centres); i++ {
				centres[i].X += indent
			}
		}
	}
	return centres
}

func medians(lists [][]float64) []float64 {
	middles := make([]float64, len(lists))
	for i, values := range lists {
		middles[i] = median(values)
	}
	return middles
}

func median(values []float64) float64 {
	return (raster.Quantile(values, 0.5) + values[(len(values)-1)/2]) / 2
}

// evenly fits places with a constant step, and another step after each period of them. Medians make the fit, so
// that one place that is far out does not move the others.
func evenly(places []float64, period int) []float64 {
	var within, across []float64
	for i := range places {
		for j := range i {
			if i/period == j/period {
				within = append(within, (places[i]-places[j])/float64(i-j))
			} else if i%period == j%period {
				across = append(across, (places[i]-places[j])/float64(i/period-j/period))
			}
		}
	}
	var step, leap float64
	if within != nil {
		step = median(within)
	}
	if across != nil {
		leap = median(across)
	}
	fitted, starts := make([]float64, len(places)), make([]float64, len(places))
	for i, place := range places {
		fitted[i] = step*float64(i%period) + leap*float64(i/period)
		starts[i] = place - fitted[i]
	}
	start := median(starts)
	for i := range fitted {
		fitted[i] += start
	}
	return fitted
}

// period returns the length of the equal parts into which a question in one line falls, such as the pairs of
// "A : B :: C : ?". It is the whole length if the line is not so divided.
func (b *block) period(axis int) int {
	n := either(axis == horizontal, b.columns, b.rows())
	if n != len(b.groups) || b.blank() < 0 && n != 3 {
		return n
	}
	n += n % 2 * either(b.blank() < 0, 1, 0) // three figures and no blank may be an analogy
	for period := 2; period <= 3 && 2*period <= n; period++ {
		if n%period == 0 && b.breaksEvery(axis, period) {
			return period
		}
	}
	return n
}

// breaksEvery reports whether each link after a period of groups differs from all the links within a period.
func (b *block) breaksEvery(axis, period int) bool {
	tolerance := either(b.framed, 0.06, 0.25) * b.size
	for i := period; i < len(b.groups); i += period {
		for j := 1; j < len(b.groups); j++ {
			if j%period == 0 {
				continue
			}
			wider := offset(axis, b.groups[i-1].box, b.groups[i].box) - offset(axis, b.groups[j-1].box, b.groups[j].box)
			outer, inner := b.connector(axis, i-1, i), b.connector(axis, j-1, j)
			alike := outer.isLike(inner)
			if inner.ink == 0 && alike && wider < tolerance || alike && math.Abs(wider) < tolerance {
				return false
			}
		}
	}
	return true
}
