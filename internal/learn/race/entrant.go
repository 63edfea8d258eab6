package race

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/nn/setnet"
)

// An architecture is a line of the race's table.
type architecture struct {
	name           string
	pairs, objects pooling
	lab            bool    // it is built by package setnet
	share          float64 // of a round's time, beside the others
	picks          bool    // it is also tried with whole numbers as classes
	suggests       string
}

// architectures runs from simple to elaborate, and a tie goes to the earlier.
// Those without a share run only when asked for.
var architectures = []architecture{
	{name: "objects-sum", objects: summed, share: 1, suggests: "a total or a count over the objects, each judged alone"},
	{name: "objects-max", objects: greatest, share: 0.6, suggests: "the extremes of the objects, such as a largest value or a range"},
	{name: "objects-attention", objects: chosen, share: 0.6, picks: true, suggests: "a value read from one chosen object, or the mean over some"},
	{name: "tally", share: 0.5, picks: true, suggests: "the features' totals, or how often each value occurs"},
	{name: "pairs-sum", pairs: summed, share: 1.5, suggests: "a total or a count over pairs of objects"},
	{name: "pairs-max", pairs: greatest, share: 1, suggests: "the most extreme pair, such as the closest or the furthest"},
	{name: "pairs-attention", pairs: chosen, share: 1, picks: true, suggests: "a value read from one chosen pair, or the mean over some"},
	{name: "neighbours-sum-sum", pairs: summed, objects: summed, share: 2, suggests: "a total over the objects of something that each counts among the others"},
	{name: "neighbours-sum-max", pairs: summed, objects: greatest, share: 2, suggests: "the extreme of something that each object counts among the others"},
	{name: "neighbours-max-sum", pairs: greatest, objects: summed, share: 2, suggests: "a total or a count over the objects, each judged by its nearest or furthest neighbour"},
	{name: "neighbours-max-max", pairs: greatest, objects: greatest, share: 2, suggests: "the extreme, over the objects, of each one's nearest or furthest neighbour"},
	{name: "neighbours-sum-attention", pairs: summed, objects: chosen, share: 2, suggests: "a value read from objects chosen by rank, or by a count among the others"},
	{name: "neighbours-max-attention", pairs: greatest, objects: chosen, share: 2, picks: true, suggests: "a value read from objects chosen by their nearest or furthest neighbour"},
	{name: "neighbours-attention-sum", pairs: chosen, objects: summed, share: 2, suggests: "a total over the objects of something that each reads from a chosen neighbour"},
	{name: setnet.DeepSets, lab: true, share: 0.6, suggests: "a smooth summary of the objects, each judged alone"},
	{name: setnet.GNN, lab: true, share: 1, suggests: "a smooth summary of the pairs of objects"},
	{name: setnet.Subsets, lab: true, share: 1, suggests: "the best of all subsets of the objects"},
	{name: setnet.Attention, lab: true, share: 2, suggests: "a value read from one chosen pair"},
	{name: setnet.Exhaustive, lab: true, suggests: "the best of all subsets of the objects"},
	{name: setnet.MLP, lab: true, suggests: "a function of the objects in the order given"},
	{name: setnet.SortedMLP, lab: true, suggests: "a function of the objects in order of their first feature"},
}

// constant gives every set the same answer. It wins if no network beats it.
var constant = architecture{name: "constant", suggests: "nothing that a network could find in these sets"}

// Networks returns the names that [Settings.Network] takes.
func Networks() []string {
	names := make([]string, len(architectures))
	for i, a := range architectures {
		names[i] = a.name
	}
	return names
}

func findArchitecture(name string) (architecture, error) {
	if i := slices.IndexFunc(architectures, func(a architecture) bool { return strings.EqualFold(a.name, name) }); i >= 0 {
		return architectures[i], nil
	}
	return architecture{}, fmt.Errorf("unknown network %.40q (choose from %s)", name, strings.Join(Networks(), ", "))
}

// An entrant is an architecture with a way to give the answer.
type entrant struct {
	architecture
	rank int // in order of simplicity
	*task
}

const (
	// maxPicked is the most whole numbers that are worth trying as classes.
	maxPicked = 32

	// maxSearched is the largest set whose subsets cost no more than the pairs of one of 16.
	maxSearched = 8
)

// entrants returns the field: the named architecture, or all that can take the sets.
func (c *course) entrants(name string) ([]*entrant, error) {
	field := slices.DeleteFunc(slices.Clone(architectures), func(a architecture) bool {
		return a.share == 0 || a.name == setnet.Subsets && c.largest > maxSearched
	})
	if name != "" {
		a, err := findArchitecture(name)
		if err != nil {
			return nil, err
		}
		a.share, a.picks = 1, true
		field = []architecture{a}
	}
	var entrants []*entrant
	var refusal error
	for _, a := range field {
		for i, t := range c.tasks {
			if i > 0 && !a.picks {
				break
			}
			e := &entrant{a, len(entrants), t}
			if err := c.admit(e); err == nil {
				entrants = append(entrants, e)
			} else if refusal == nil {
				refusal = err
			}
		}
	}
	if len(entrants) == 0 {
		return nil, refusal
	}
	return entrants, nil
}

func (c *course) admit(e *entrant) error {
	probe := *e
	probe.task = &task{e.coding, lesson{sets: e.sets[:1]}}
	net, err := c.build(&probe, nil, rand.New(rand.NewPCG(0, 0)))
	if err == nil && c.largest > net.maxObjects() {
		err = fmt.Errorf("%s takes sets of up to %d objects, and one has %d (choose another network)", e.name, net.maxObjects(), c.largest)
	}
	return err
}

// build returns an untrained network that sees the given features, or all if there are none.
func (c *course) build(e *entrant, only []int, rng *rand.Rand) (network, error) {
	outputs := max(len(e.Values), 1)
	s := shape{Pairs: e.pairs, Objects: e.objects, Width: 16, Channels: 4, Outputs: outputs, Size: c.typical}
	switch {
	case e.lab:
		s.Terms = termsOf(c.features, false, false, own)
	case e.pairs == "":
		// Categories can learn noise that plain numbers would not, so some later starts go without.
		levels := only == nil || rng.IntN(2) == 0
		s.Terms, s.Width, s.Channels = termsOf(c.features, levels, false, own), 32, 8
	case e.objects == "":
		s.Terms = append(termsOf(c.features, outputs > 2, true, both), termsOf(c.features, false, true, distance, square, same)...)
	default:
		s.Terms = append(termsOf(c.features, outputs > 2, false, own), termsOf(c.features, false, true, own, other, distance, square, order, same)...)
	}
	if outputs > 2 {
		s.Width, s.Channels = 32, 8
	}
	if len(only) > 0 {
		s.Terms = slices.DeleteFunc(s.Terms, func(t term) bool { return !slices.Contains(only, t.Feature) })
	}
	if len(s.Terms) > maxTerms {
		return nil, fmt.Errorf("%s would need %d inputs, and the limit is %d (leave out some columns with --ignore)", e.name, len(s.Terms), maxTerms)
	}
	if e.lab {
		d := setnet.Design{Network: e.name, Classes: len(e.Values), Objects: max(c.largest, 1), Width: maxWidth}
		return newBorrowed(d, s.Terms, &e.lesson, rng.Uint64())
	}
	g := newGated(s)
	g.draw(rng)
	return g, nil
}
