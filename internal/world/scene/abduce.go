package scene

// Abduction reasons from a difference to the changes that would explain it. The
// first object of a memory is matched with each target in turn, and each match
// gives a hypothesis. Every further object then rules some changes out. So the
// work grows with the number of objects, and not with the length of the program.

import (
	"iter"
	"slices"

	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world"
)

// A hypothesis lists some changes for each trait. Any choice of one from each list
// turns each object that has been looked at into a target, or removes it.
type hypothesis changesByTrait

// cost is that of h's cheapest choice.
func (h *hypothesis) cost() (least float64) {
	for _, trait := range changedTraits {
		least += h[trait.stage][0].cost
	}
	return least
}

// size counts the changes that h lists.
func (h *hypothesis) size() (n int) {
	for _, changes := range h {
		n += len(changes)
	}
	return n
}

// An abduction holds the hypotheses for a sequence of objects. The memories that
// selectors leave have many first objects in common, so abductions form a trie.
type abduction struct {
	held []hypothesis
	next map[object]*abduction
}

// abduce returns the hypotheses that hold for every object of a memory.
func (s *searcher) abduce(m memory) []hypothesis {
	at := &s.abductions
	for _, b := range m {
		for _, o := range b.objects {
			if s.work++; at.next[o] == nil {
				next := new(abduction)
				for i := range at.held {
					if h := &at.held[i]; h.cost()+world.StepCost < s.limit {
						next.held = s.narrow(next.held, h, o, b.targets)
					}
				}
				if at.next == nil {
					at.next = map[object]*abduction{}
				}
				at.next[o] = next
			}
			if at = at.next[o]; len(at.held) == 0 {
				return nil
			}
		}
	}
	return at.held
}

// narrow appends to dst the parts of h that remove o, or that turn it into one of the targets.
func (s *searcher) narrow(dst []hypothesis, h *hypothesis, o object, targets []*observation) []hypothesis {
	s.work += len(targets)
	start := len(dst)
	if removing := s.leadingTo(h[countStage], o, countFactor, 1<<0); removing != nil {
		dst = append(dst, *h)
		dst[start][countStage] = removing
	}
	for _, target := range targets {
		// Counts and places are quick to compare, so most targets need no comparison of sprites.
		placed, ok := s.narrowPlace(*h, o, target, true)
		if !ok {
			continue
		}
		if placed[countStage] = s.leadingTo(h[countStage], o, countFactor, 1<<target.start[countFactor]); placed[countStage] != nil {
			dst = s.narrowLook(dst, placed, o, target)
		}
		if len(dst) > start && dst[len(dst)-1].size() == h.size() {
			return append(dst[:start], *h) // the other parts would only repeat it
		}
	}
	return dst
}

// A valueQuery asks which changes of a list take one value of a factor to any of some others.
type valueQuery struct {
	list   **change // its first entry
	wanted uint64   // a bit for each value
	factor factor
	value  uint8
}

// leadingTo returns the changes that take a factor of o to one of the values whose bits
// are set. Many hypotheses share a list, so the results for long ones are cached.
func (s *searcher) leadingTo(changes []*change, o object, f factor, wanted uint64) []*change {
	misses := func(c *change) bool { return wanted>>c.result(f, o.symbol[f])&1 == 0 }
	if wanted == 0 || len(changes) == 1 && misses(changes[0]) {
		return nil
	} else if len(changes) == 1 {
		return changes
	}
	q := valueQuery{&changes[0], wanted, f, o.symbol[f]}
	kept, ok := s.values[q]
	if !ok {
		s.work += 1 + len(changes)/changesPerWork
		for _, c := range changes {
			if !misses(c) {
				kept = append(kept, c)
			}
		}
		s.values[q] = kept
	}
	return kept
}

// narrowPlace keeps the shifts that bring o to a target. It reports whether there are any.
func (s *searcher) narrowPlace(h hypothesis, o object, target *observation, posed bool) (hypothesis, bool) {
	key := placement{o.observation, target, posed}
	near, ok := s.nearPlaces[key]
	if !ok {
		near = s.placesNear(key)
		s.nearPlaces[key] = near
	}
	if h[xStage] = s.leadingTo(h[xStage], o, xFactor, near.columns); h[xStage] == nil {
		return h, false
	}
	h[yStage] = s.leadingTo(h[yStage], o, yFactor, near.rows)
	return h, h[yStage] != nil
}

// A placement holds the arguments of [interpretation.placeDistances] that no transform changes.
type placement struct {
	from, target *observation
	posed        bool
}

// places has a bit for some values of xFactor and of yFactor.
type places struct{ columns, rows uint64 }

// placesNear returns the places at which an observation is within the tolerance of its target.
func (s *searcher) placesNear(p placement) (near places) {
	o, cells := newObject(p.from), s.cells()
	for i := range max(cells.X, cells.Y) {
		column, row := place(min(i, cells.X-1), cells.X), place(min(i, cells.Y-1), cells.Y)
		o.symbol[xFactor], o.symbol[yFactor] = uint8(column), uint8(row)
		x, y := s.placeDistances(o, p.target, p.posed)
		if x <= s.tolerance {
			near.columns |= 1 << column
		}
		if y <= s.tolerance {
			near.rows |= 1 << row
		}
	}
	return near
}

// narrowLook appends to dst the parts of h that make o look like a target. Each has
// one shape and one colour, since those decide which poses fit.
func (s *searcher) narrowLook(dst []hypothesis, h hypothesis, o object, target *observation) []hypothesis {
	for i, shape := range h[shapeStage] {
		for j, colour := range h[colourStage] {
			s.work++
			changed := colour.apply(shape.apply(o))
			a := s.appearance(changed)
			likeness := s.compare(a.sprite, a.extent, target.look)
			if s.shapeDistance(changed, likeness, target) > s.tolerance {
				break
			}
			if s.paintDistance(changed, a, likeness, target) > s.tolerance {
				continue
			}
			part, ok := h, true
			if s.loosePlaces && !likeness.posed {
				part, ok = s.narrowPlace(h, o, target, false)
			}
			part[shapeStage], part[colourStage] = h[shapeStage][i:i+1], h[colourStage][j:j+1]
			if part[poseStage] = s.fittingPoses(h[poseStage], changed, a, likeness); ok && part[poseStage] != nil {
				dst = append(dst, part)
			}
		}
	}
	return dst
}

// A poseQuery asks which changes of a list take one pose to any of some others.
type poseQuery struct {
	list                       **change // its first entry
	size, stretch, orientation uint8
	wanted                     [1 + 2*sprite.MaxSize][1 + sprite.Axes*sprite.MaxStretch]uint16 // a bit for each orientation, by size and stretch
}

// fittingPoses returns the changes that give o one of the poses in which it is like
// its target. A list may hold thousands, and most objects ask the same, so results are cached.
func (s *searcher) fittingPoses(changes []*change, o object, a appearance, likeness *comparison) []*change {
	q := poseQuery{list: &changes[0], size: o.symbol[sizeFactor], stretch: o.symbol[stretchFactor], orientation: o.symbol[orientationFactor]}
	for _, f := range likeness.fits {
		if likeness.poseDistance(f, a) <= s.tolerance {
			var posed symbol
			posed.setPose(f.Pose)
			q.wanted[posed[sizeFactor]][posed[stretchFactor]] |= 1 << posed[orientationFactor]
		}
	}
	kept, ok := s.poses[q]
	if !ok {
		s.work += len(changes) / changesPerWork
		for _, c := range changes {
			if q.wanted[c.result(sizeFactor, q.size)][c.result(stretchFactor, q.stretch)]>>c.result(orientationFactor, q.orientation)&1 != 0 {
				kept = append(kept, c)
			}
		}
		s.poses[q] = kept
	}
	return kept
}

// cheapest yields the ways to choose one of h's changes for each trait that cost less than
// limit, and less than rivalMargin more than the cheapest way. Each is valid until the next.
func (h *hypothesis) cheapest(limit float64) iter.Seq2[[]*change, float64] {
	return func(yield func([]*change, float64) bool) {
		least := h.cost()
		limit = min(limit, least+rivalMargin)
		var choose func(chosen []*change, cost float64) bool
		choose = func(chosen []*change, cost float64) bool {
			if len(chosen) == len(changedTraits) {
				return yield(chosen, cost)
			}
			changes := h[changedTraits[len(chosen)].stage]
			for _, c := range changes {
				if more := cost + c.cost - changes[0].cost; more >= limit {
					break
				} else if !choose(append(chosen, c), more) {
					return false
				}
			}
			return true
		}
		choose(make([]*change, 0, len(changedTraits)), least)
	}
}

// keepsShapes reports whether h changes the objects of a memory to a shape that they all
// have already. That would copy an output, in place of saying how the objects change.
func (s *searcher) keepsShapes(h *hypothesis, m memory) bool {
	shape := h[shapeStage][0]
	differs := func(o object) bool {
		next := s.shapeOf(shape.apply(o))
		return next.class != s.shapeOf(o).class || next.novelty > closeMatch
	}
	return len(shape.words) > 0 && !slices.ContainsFunc(m, func(b *boardMemory) bool { return slices.ContainsFunc(b.objects, differs) })
}
