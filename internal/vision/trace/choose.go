package trace

import (
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/curve"
	"github.com/likewise/likewise/internal/vision/raster"
)

// priceStrokes sets the price of each stroke.
func (c *cluster) priceStrokes() {
	ends := make([][2]bool, len(c.strokes))
	for _, l := range c.links {
		for i, k := range l.sides {
			if k.end != midway && l.sides[1-i].end == midway {
				ends[k.stroke][k.end] = true
			}
		}
	}
	divides := func(i int) bool { return c.strokes[i].Straight() && ends[i] == [2]bool{true, true} }
	for i, s := range c.strokes {
		if s.price = linePrice; !s.Straight() {
			s.price = arcPrice
		}
		for j, o := range c.strokes {
			if divides(i) && divides(j) && math.Abs(s.Direction.Dot(o.Direction)) < 0.1 && s.crosses(o) {
				s.price = gridPrice
			}
		}
	}
}

// crosses reports whether two straight strokes cross, away from their ends.
func (s *stroke) crosses(o *stroke) bool {
	at, ok := curve.Meet(s.Piece, o.Piece, s.origin)
	midst := func(t *stroke) bool {
		return t.place(at) > t.ends[0]+t.overrun() && t.place(at) < t.ends[1]-t.overrun()
	}
	return ok && midst(s) && midst(o)
}

// A selection is a set of candidates, and the length of a description by them and by open strokes for the rest.
type selection struct {
	set []*candidate
	// once and twice hold the samples of each stroke and ring that at least so many candidates cover.
	once, twice []uint32
	cost        float64
}

// impossible is the cost of a shape that would have to be invisible, or of a ring that no shape covers.
const impossible = 100

// A chooser searches for the cheapest selection.
type chooser struct {
	*cluster
	// work is how many more candidates may be weighed.
	work int
}

// choose finds the candidates that describe the cluster most briefly, along with the strokes that they leave. It adds
// them greedily, and then tries leaving out each that it has, and putting in each that it lacks.
func (c *cluster) choose() {
	const (
		rounds = 3
		work   = 40000 // about ten milliseconds
	)
	h := chooser{c, work}
	best := h.complete(h.selection(nil), nil)
	for round, improved := 0, true; round < rounds && improved; round++ {
		improved = false
		for _, k := range c.candidates {
			if h.work < 0 {
				break
			}
			var tried selection
			if i := slices.Index(best.set, k); i >= 0 {
				tried = h.complete(h.selection(slices.Concat(best.set[:i], best.set[i+1:])), k)
			} else if tried = h.prune(h.selection(append(slices.Clone(best.set), k)), 1); len(tried.set) <= len(best.set) {
				tried = h.complete(tried, nil)
			} else {
				continue
			}
			if tried = h.prune(tried, 0); tried.cost < best.cost-1e-6 {
				best, improved = tried, true
			}
		}
	}
	c.chosen, c.stale = best.set, false
}

// complete adds candidates other than a barred one, for as long as one lowers the cost.
func (h *chooser) complete(s selection, barred *candidate) selection {
	for {
		var best *candidate
		most := 1e-6
		for _, k := range h.candidates {
			saving := -k.price()
			for _, i := range k.on {
				saving += h.costOf(i, s.once[i], s.twice[i]) - h.costOf(i, s.once[i]|k.covers[i], s.twice[i]|s.once[i]&k.covers[i])
			}
			if saving > most && k != barred && !slices.Contains(s.set, k) && k.hiddenAmong(s.set) {
				best, most = k, saving
			}
		}
		if h.work -= len(h.candidates); best == nil {
			return s
		}
		s = h.selection(append(slices.Clone(s.set), best))
	}
}

// prune removes the candidates that cost more than they save, but for a number of the last.
func (h *chooser) prune(s selection, keep int) selection {
	for i := len(s.set) - 1 - keep; i >= 0; i-- {
		k := s.set[i]
		saving := -k.price()
		for _, j := range k.on {
			saving += h.costOf(j, s.once[j]&^(k.covers[j]&^s.twice[j]), s.twice[j]&^k.covers[j]) - h.costOf(j, s.once[j], s.twice[j])
		}
		if h.work--; saving > 0 && s.cost < impossible {
			continue
		}
		if without := h.selection(slices.Concat(s.set[:i], s.set[i+1:])); without.cost < s.cost {
			s = without
		}
	}
	return s
}

func (h *chooser) selection(set []*candidate) selection {
	n := len(h.strokes) + len(h.rings)
	s := selection{set: set, once: make([]uint32, n), twice: make([]uint32, n)}
	for _, k := range set {
		if s.cost += k.price(); !k.hiddenAmong(set) {
			s.cost += impossible
		}
		for _, i := range k.on {
			s.twice[i] |= s.once[i] & k.covers[i]
			s.once[i] |= k.covers[i]
		}
	}
	for i := range n {
		s.cost += h.costOf(i, s.once[i], s.twice[i])
	}
	h.work -= len(set) + n/8
	return s
}

// costOf returns the cost of a stroke or a ring, given the samples of it that one shape and two shapes cover.
func (c *cluster) costOf(i int, once, twice uint32) float64 {
	const (
		lengthPrice = 0.6 // for an open stroke as long as the panel, besides its own price
		twicePrice  = 0.4 // for a line as long that two shapes share
	)
	if i >= len(c.strokes) {
		cost := twicePrice * 2 * math.Pi * c.rings[i-len(c.strokes)].A * float64(bits.OnesCount32(twice)) / samplesPerStroke / c.side
		if once != math.MaxUint32 {
			cost += impossible / 10
		}
		return cost
	}
	s := c.strokes[i]
	left := s.share(^once)
	return s.price*raster.Clamp((left-s.negligible())/6, 0, 1) + (lengthPrice*left+twicePrice*s.share(twice))/c.side
}

// negligible is the length of a stroke that may be left over from the shapes that it is part of.
func (s *stroke) negligible() float64 { return min(2+s.width, 0.4*s.length()) }

// hiddenAmong reports whether other shapes of a set hide nearly all that cannot be seen of k.
func (k *candidate) hiddenAmong(set []*candidate) bool {
	var hidden uint64
	for _, o := range set {
		if o != k && len(k.hidden) > 0 {
			hidden |= k.behind(o)
		}
	}
	return float64(bits.OnesCount64(hidden)) >= math.Ceil(0.88*float64(len(k.hidden)))
}

// behind returns a bit for each of k's hidden points that o hides. It hides none if k shows through it.
func (k *candidate) behind(o *candidate) (hidden uint64) {
	hidden, ok := k.hiddenBy[o]
	if ok {
		return hidden
	}
	for i, at := range k.hidden {
		if o.Contains(at) {
			hidden |= 1 << i
		}
	}
	if hidden != 0 && k.showsWithin(o.Path) {
		hidden = 0
	}
	if k.hiddenBy == nil {
		k.hiddenBy = map[*candidate]uint64{}
	}
	k.hiddenBy[o] = hidden
	return hidden
}

// showsWithin reports whether k's line can be seen well inside a closed path.
func (k *candidate) showsWithin(path geom.Path) bool {
	const depth = 2.5 // pixels
	count := 0
	for _, at := range k.shown {
		if path.Contains(at) && path.Distance(at) > depth {
			if count++; count > 1 {
				return true
			}
		}
	}
	return false
}
