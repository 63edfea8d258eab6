package edit

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// mostCompared is how many of the largest items of each board suggest rearrangements.
const mostCompared = 4

func largest(b role.Board) []int {
	order := slices.SortedStableFunc(b.All().All(), func(i, j int) int { return cmp.Compare(b[j].Size, b[i].Size) })
	return order[:min(len(order), mostCompared)]
}

// likelyIsometries returns turns and reflections about the centre that might take one board to another:
// those by eighths of a turn, and those that take a large item to one of its kind.
func likelyIsometries(from, to role.Board) (all []geom.Matrix) {
	offer := func(m geom.Matrix) {
		angle, _ := strconv.ParseFloat(angleText(m.Angle()), 64)
		if m.Determinant() < 0 {
			m = geom.Reflection(math.Round(2*m.Angle()/5) * 2.5)
		} else {
			m = geom.Rotation(angle)
		}
		const near = 0.1
		same := func(n geom.Matrix) bool {
			return math.Abs(m[0]-n[0])+math.Abs(m[1]-n[1])+math.Abs(m[2]-n[2])+math.Abs(m[3]-n[3]) < 2*near
		}
		if !same(geom.Identity) && !slices.ContainsFunc(all, same) {
			all = append(all, m)
		}
	}
	for _, angle := range []float64{90, 0, 45, 135} {
		offer(geom.Reflection(angle))
		offer(geom.Rotation(angle + 180))
		offer(geom.Rotation(angle))
	}
	for _, i := range largest(from) {
		for _, j := range largest(to) {
			a, b := &from[i], &to[j]
			if a.Kind != b.Kind || math.Abs(a.Centre.Length()-b.Centre.Length()) > 2*role.PlaceTolerance {
				continue
			}
			if a.Kind.Symmetry().Turns == 0 && a.Centre.Length() > 3*role.PlaceTolerance {
				offer(geom.Rotation(b.Centre.Angle() - a.Centre.Angle()))
			}
			for _, m := range a.Kind.Symmetry().Changes(a.Facing, b.Facing) {
				if m.Apply(a.Centre).Distance(b.Centre) < 2*role.PlaceTolerance {
					offer(m)
				}
			}
		}
	}
	return all
}

// A rearrangement is an action, and the items of the first example that it seems to explain and to spoil.
type rearrangement struct {
	words           []string
	explains, spoil role.Set
	gain            float64
	// scores are the [Search.agreements] of a mapping.
	scores []float64
}

// rearrangements proposes the programs of rearranging edits that are worth trying, and the empty one.
func (s *Search) rearrangements() []Program {
	programs, mappings := []Program{nil}, s.mappings()
	for _, r := range slices.Concat(mappings, s.reshapings()) {
		for _, on := range s.targetsFor(r) {
			programs = append(programs, s.edits(r, on))
		}
	}
	return append(programs, s.twoMappings(mappings)...)
}

func (s *Search) edits(r rearrangement, on target) (p Program) {
	for _, word := range r.words {
		if a, err := s.action(word); err == nil {
			p = append(p, Edit{a, on})
		}
	}
	return p
}

// twoMappings returns programs that map some of the items in one way, and all the others in another.
func (s *Search) twoMappings(mappings []rearrangement) (programs []Program) {
	const mostFirst, mostSelectors, most = 2, 3, 16
	for i, first := range mappings {
		for j, second := range mappings {
			if i == j || min(i, j) >= mostFirst {
				continue
			}
			own, n := role.Set(0), 0
			for item, score := range second.scores {
				if score > first.scores[item] {
					own |= 1 << item
				}
			}
			own &= second.explains
			for _, sel := range s.selections {
				if own != 0 && sel.Picked[0] == own && n < mostSelectors && len(programs) < most {
					n++
					programs = append(programs, slices.Concat(s.edits(second, target{Selector: sel.Selector}), s.edits(first, rest)))
				}
			}
		}
	}
	return programs
}

// targetsFor returns the cheapest few targets that pick what a rearrangement explains: all the items, those
// that leave out something which it does not explain, and those that leave out only what it spoils.
func (s *Search) targetsFor(r rearrangement) (targets []target) {
	const most, mostWide = 3, 6
	all := s.boards[0].All()
	if r.spoil == 0 {
		targets = append(targets, everything)
	}
	for _, sel := range s.selections {
		picked := sel.Picked[0]
		wanted := len(targets) < most || len(targets) < mostWide && picked == all&^r.spoil
		if wanted && picked&r.explains == r.explains && picked&r.spoil == 0 && picked != all {
			targets = append(targets, target{Selector: sel.Selector})
		}
	}
	if len(targets) == 0 || r.spoil != 0 && r.explains.Len() > r.spoil.Len() {
		targets = append(targets, everything)
	}
	return targets
}

// mappings returns the turns, reflections and scalings of the whole that explain most of the first example.
func (s *Search) mappings() (found []rearrangement) {
	const most = 5
	input, output := s.Inputs[0], s.Outputs[0]
	scales := []float64{1}
	offer := func(ratio float64) {
		const same, most = 0.12, 3 // as a logarithm; scales
		if len(scales) < most && !slices.ContainsFunc(scales, func(s float64) bool { return math.Abs(math.Log(ratio/s)) < same }) {
			scales = append(scales, ratio)
		}
	}
	if len(input) > 1 && len(output) > 1 {
		offer(output[largest(output)[0]].Size / input[largest(input)[0]].Size)
		if from, to := farthestOut(input), farthestOut(output); min(from, to) > 3*role.PlaceTolerance {
			offer(to / from)
		}
	}
	before := s.agreements(geom.Identity)
	for _, scale := range scales {
		for _, m := range append([]geom.Matrix{geom.Identity}, likelyIsometries(input, output)...) {
			r := rearrangement{scores: s.agreements(m.Scaled(scale))}
			for i, after := range r.scores {
				if r.gain += after - before[i]; after > before[i] {
					r.explains |= 1 << i
				} else if after < before[i] {
					r.spoil, r.gain = r.spoil|1<<i, r.gain+(before[i]-after)/2 // a selector can leave it out
				}
			}
			if r.gain > 0 {
				found = append(found, s.spell(r, m, scale)...)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b rearrangement) int { return cmp.Compare(b.gain, a.gain) })
	if s.hasTurnedFigures {
		return found[:min(len(found), 2*most)]
	}
	return found[:min(len(found), most)]
}

// farthestOut returns the greatest distance of an item from the panel's centre.
func farthestOut(b role.Board) (most float64) {
	for i := range b {
		most = max(most, b[i].Centre.Length())
	}
	return most
}

// spell returns a rearrangement with each way to write its map.
func (s *Search) spell(r rearrangement, m geom.Matrix, scale float64) (spelt []rearrangement) {
	verb := "turn-whole:"
	if m.Determinant() < 0 {
		verb = "mirror-whole:"
	}
	for _, text := range isometryTexts(m, s.boards[0]) {
		r.words = slices.Concat(when(m != geom.Identity, verb+text), when(scale != 1, "scale-whole:"+scaleText(scale)))
		spelt = append(spelt, r)
	}
	return spelt
}

// agreements scores, for each item of the first input under a map, how well some item of the output agrees with it.
func (s *Search) agreements(m geom.Matrix) []float64 {
	input, pixel := s.Inputs[0], s.Kinds.Pixel
	scores := make([]float64, len(input))
	for i := range input {
		it := input[i].Mapped(m)
		for j := range s.Outputs[0] {
			other := &s.Outputs[0][j]
			near := func(t role.Trait) bool { return t.Distance(&it, other, pixel, it.Kind != other.Kind) <= role.Visible }
			if !near(role.Place) {
				continue
			}
			score := 1.0
			if it.Kind == other.Kind && near(role.Facing) {
				score += 1.5
			}
			for _, t := range []role.Trait{role.Size, role.Fill} {
				if near(t) {
					score += 0.5
				}
			}
			scores[i] = max(scores[i], score)
		}
	}
	return scores
}

// reshapings returns the stretches, cuts and joins that make a shape of the first output.
func (s *Search) reshapings() (found []rearrangement) {
	const alike = 0.05
	input, output := s.Inputs[0], s.Outputs[0]
	isNew := func(it *role.Item) bool {
		return input.Where(func(in *role.Item) bool { return in.Kind == it.Kind }) == 0
	}
	offer := func(word string, explains role.Set, made figure.Part, target *role.Item) {
		repeat := slices.ContainsFunc(found, func(r rearrangement) bool { return r.words[0] == word })
		if !repeat && figure.Unlikeness(made, target.Part) < alike {
			found = append(found, rearrangement{words: []string{word}, explains: explains})
		}
	}
	for _, j := range largest(output) {
		to := &output[j]
		for _, i := range largest(input) {
			from := &input[i]
			if from.Shape.Picture != nil || from.Copies != nil || to.Copies != nil || !from.Shape.Closed() || !isNew(to) && from.Kind == to.Kind {
				continue
			}
			across, down := to.Box.Size().X/from.Box.Size().X, to.Box.Size().Y/from.Box.Size().Y
			if math.Abs(math.Log(across/down)) > 0.12 {
				offer("stretch:"+scaleText(across)+":"+scaleText(down), 1<<i, stretched(*from, across, down), to)
			}
			for _, angle := range []float64{90, 0, 45, 135} {
				for _, half := range halves(*from, angle) {
					offer("cut:"+angleText(angle), 1<<i, half, to)
				}
			}
		}
		if pair := largest(input); len(pair) > 1 && len(output) < len(input) && isNew(to) {
			both := role.Set(1<<pair[0] | 1<<pair[1])
			if joined := join(s.boards[0], both); len(joined.Board) < len(input) {
				offer("join", both, joined.Board[largest(joined.Board)[0]].Part, to)
			}
		}
	}
	return found
}
