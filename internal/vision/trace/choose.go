package trace

import (
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/geom"
)

// choose finds the candidates that describe the cluster most briefly, along with the strokes that they leave. It adds
// them greedily, and then tries leaving out each that it has, and putting in each that it lacks.
func (c *cluster) choose() {
	const rounds = 3
	best, least := c.complete(nil, nil)
	for round, improved := 0, true; round < rounds && improved; round++ {
		improved = false
		for _, k := range c.candidates {
			var set []*candidate
			var cost float64
			if i := slices.Index(best, k); i >= 0 {
				set, cost = c.complete(slices.Delete(slices.Clone(best), i, i+1), k)
			} else if set = c.prune(append(slices.Clone(best), k)); len(set) <= len(best) {
				set, cost = c.complete(set, nil)
			} else {
				continue
			}
			if pruned := c.prune(set); len(pruned) < len(set) {
				set, cost = pruned, c.cost(pruned)
			}
			if cost < least-1e-6 {
				best, least, improved = set, cost, true
			}
		}
	}
	c.chosen, c.stale = best, false
}

// complete adds candidates other than a barred one, for as long as one lowers the cost.
func (c *cluster) complete(set []*candidate, barred *candidate) (_ []*candidate, cost float64) {
	cost = c.cost(set)
	for {
		var best *candidate
		for _, k := range c.candidates {
			if k == barred || slices.Contains(set, k) {
				continue
			}
			if with := c.cost(append(set, k)); with < cost {
				best, cost = k, with
			}
		}
		if best == nil {
			return set, cost
		}
		set = append(set, best)
	}
}

// prune removes the candidates, but for the last, that cost more than they save.
func (c *cluster) prune(set []*candidate) []*candidate {
	cost := c.cost(set)
	for i := len(set) - 2; i >= 0; i-- {
		rest := slices.Delete(slices.Clone(set), i, i+1)
		if without := c.cost(rest); without < cost {
			set, cost = rest, without
		}
	}
	return set
}

// cost is the length of a description by a set of closed shapes, and open strokes for the rest.
func (c *cluster) cost(set []*candidate) (cost float64) {
	const (
		lengthPrice = 0.6 // for an open stroke as long as the panel, besides its own price
		twicePrice  = 0.4 // for a line as long that two shapes share
		impossible  = 100
	)
	for _, k := range set {
		if cost += k.price(); len(k.hidden) > 0 && !k.hiddenAmong(set) {
			cost += impossible
		}
	}
	for i := range len(c.strokes) + len(c.rings) {
		var once, twice uint32
		for _, k := range set {
			twice |= once & k.covers[i]
			once |= k.covers[i]
		}
		if i >= len(c.strokes) {
			if once != math.MaxUint32 {
				cost += impossible / 10
			}
			cost += twicePrice * c.rings[i-len(c.strokes)].A * 2 * math.Pi * float64(bits.OnesCount32(twice)) / samplesPerStroke / c.side
			continue
		}
		s := c.strokes[i]
		price := linePrice
		if !s.Straight() {
			price = arcPrice
		}
		left := s.share(^once)
		cost += price*min(1, max(0, left-s.negligible())/6) + (lengthPrice*left+twicePrice*s.share(twice))/c.side
	}
	return cost
}

// negligible is the length of a stroke that may be left over from the shapes that it is part of.
func (s *stroke) negligible() float64 { return min(2+s.width, 0.4*s.length()) }

// hiddenAmong reports whether other shapes of a set hide nearly all that cannot be seen of k.
func (k *candidate) hiddenAmong(set []*candidate) bool {
	var hidden uint64
	for _, o := range set {
		if o != k {
			hidden |= k.behind(o)
		}
	}
	return float64(bits.OnesCount64(hidden)) >= math.Floor(0.9*float64(len(k.hidden)))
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
