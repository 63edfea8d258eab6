package fit

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/learn/tabular"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// An architecture is a structure of network that model selection can try.
type architecture struct {
	name           string
	pairs, objects pooling // of a gated network
	general        bool    // it is not gated, but one of package setnet's
	share          float64 // its time in the first round, relative to the others'
	classes        bool    // it is also tried with whole-number answers as classes
	suggests       string  // what the answer depends on, if only this architecture gets it; see [selection.structure]
}

// architectures is in order from simple to elaborate, and a tie goes to the
// earlier. Those without a share are tried only when the user names them.
var architectures = []architecture{
	{name: "objects-sum", objects: bySum, share: 1, suggests: "a total or a count over the objects, each judged alone"},
	{name: "objects-max", objects: byMax, share: 0.6, suggests: "the extremes of the objects, such as a largest value or a range"},
	{name: "objects-attention", objects: byAttention, share: 0.6, classes: true, suggests: "a value read from one chosen object, or the mean over some"},
	{name: "tally", share: 0.5, classes: true, suggests: "the features' totals, or how often each value occurs"},
	{name: "pairs-sum", pairs: bySum, share: 1.5, suggests: "a total or a count over pairs of objects"},
	{name: "pairs-max", pairs: byMax, share: 1, suggests: "the most extreme pair, such as the closest or the furthest"},
	{name: "pairs-attention", pairs: byAttention, share: 1, classes: true, suggests: "a value read from one chosen pair, or the mean over some"},
	{name: "neighbours-sum-sum", pairs: bySum, objects: bySum, share: 2, suggests: "a total over the objects of something that each counts among the others"},
	{name: "neighbours-sum-max", pairs: bySum, objects: byMax, share: 2, suggests: "the extreme of something that each object counts among the others"},
	{name: "neighbours-max-sum", pairs: byMax, objects: bySum, share: 2, suggests: "a total or a count over the objects, each judged by its nearest or furthest neighbour"},
	{name: "neighbours-max-max", pairs: byMax, objects: byMax, share: 2, suggests: "the extreme, over the objects, of each one's nearest or furthest neighbour"},
	{name: "neighbours-sum-attention", pairs: bySum, objects: byAttention, share: 2, suggests: "a value read from objects chosen by rank, or by a count among the others"},
	{name: "neighbours-max-attention", pairs: byMax, objects: byAttention, share: 2, classes: true, suggests: "a value read from objects chosen by their nearest or furthest neighbour"},
	{name: "neighbours-attention-sum", pairs: byAttention, objects: bySum, share: 2, suggests: "a total over the objects of something that each reads from a chosen neighbour"},
	{name: setnet.DeepSets, general: true, share: 0.6},
	{name: setnet.GNN, general: true, share: 1},
	{name: setnet.Subsets, general: true, share: 1},
	{name: setnet.Attention, general: true, share: 2},
	{name: setnet.Exhaustive, general: true},
	{name: setnet.MLP, general: true},
	{name: setnet.SortedMLP, general: true},
}

// aggregatedNames are the models on aggregates that can be asked for.
var aggregatedNames = []string{formulaName, string(tabular.Linear), string(tabular.Trees), string(tabular.Blend)}

func isAggregated(name string) bool { return slices.Contains(aggregatedNames, name) }

// Networks returns the names that [Settings.Network] takes: the architectures, and then the models on aggregates.
func Networks() []string {
	return append(mapped(architectures, func(a architecture) string { return a.name }), aggregatedNames...)
}

func findArchitecture(name string) (architecture, error) {
	if i := slices.IndexFunc(architectures, func(a architecture) bool { return a.name == name }); i >= 0 {
		return architectures[i], nil
	}
	return architecture{}, fmt.Errorf("unknown network %.40q (choose from %s)", name, strings.Join(Networks(), ", "))
}

// A candidate is an architecture with a coding of the answer.
type candidate struct {
	architecture
	*examples
	order int // among the candidates, from the simplest
}

// maxSubsetObjects is the largest set on which the subsets network is tried unasked.
// Its 255 subsets cost as much as the pairs of a set of 16.
const maxSubsetObjects = 8

// listCandidates returns those of the named architecture or, if name is empty, of all that can take the sets.
func (d *dataset) listCandidates(name string) ([]*candidate, error) {
	tried := slices.DeleteFunc(slices.Clone(architectures), func(a architecture) bool {
		return a.share == 0 || a.name == setnet.Subsets && d.maxSize > maxSubsetObjects
	})
	if name != "" {
		a, err := findArchitecture(name)
		if err != nil {
			return nil, err
		}
		a.share, a.classes = 1, true
		tried = []architecture{a}
	}
	var candidates []*candidate
	var firstErr error
	for _, a := range tried {
		for i, e := range d.training {
			if i > 0 && !a.classes {
				break
			}
			err := d.check(a, e)
			if err == nil {
				candidates = append(candidates, &candidate{a, e, len(candidates)})
			}
			firstErr = cmp.Or(firstErr, err)
		}
	}
	if len(candidates) == 0 {
		return nil, firstErr
	}
	return candidates, nil
}

// check says why an architecture cannot take the data, if it cannot. It builds one on a single set to find out.
func (d *dataset) check(a architecture, e *examples) error {
	trial := &candidate{architecture: a, examples: &examples{coding: e.coding, sets: e.sets[:1]}}
	net, err := d.build(trial, nil, rand.New(rand.NewPCG(0, 0)))
	if err == nil && d.maxSize > net.maxObjects() {
		err = fmt.Errorf("%s takes sets of up to %d objects, and one has %d (choose another network)", a.name, net.maxObjects(), d.maxSize)
	}
	return err
}

// build returns an untrained network that sees only the given features, or all if there are none.
func (d *dataset) build(c *candidate, only []int, rng *rand.Rand) (network, error) {
	s := gatedDesign{Pairs: c.pairs, Objects: c.objects, Width: 16, Channels: 4, Outputs: max(len(c.Values), 1), Size: d.meanSize}
	manyClasses := s.Outputs > 2
	ofObjects := func(oneHot bool) []input { return inputsOf(d.features, oneHot, false, own) }
	ofPairs := func(oneHot bool, views ...view) []input { return inputsOf(d.features, oneHot, true, views...) }
	switch {
	case c.general:
		s.Inputs = ofObjects(false)
	case c.pairs == "":
		// One-hot inputs can fit noise that plain numbers would not, so half the restarts go without.
		s.Inputs = ofObjects(only == nil || rng.IntN(2) == 0)
	case c.objects == "":
		s.Inputs = append(ofPairs(manyClasses, both), ofPairs(false, distance, square, same)...)
	default:
		s.Inputs = append(ofObjects(manyClasses), ofPairs(false, own, other, distance, square, order, same)...)
	}
	if manyClasses || c.pairs == "" { // a network without pairs has few rows, and can afford to be wider
		s.Width, s.Channels = 32, 8
	}
	if len(only) > 0 {
		s.Inputs = slices.DeleteFunc(s.Inputs, func(in input) bool { return !slices.Contains(only, in.Feature) })
	}
	if len(s.Inputs) > maxInputs {
		return nil, fmt.Errorf("%s would need %d inputs, and the limit is %d (leave out some columns with --ignore)", c.name, len(s.Inputs), maxInputs)
	}
	if c.general {
		design := setnet.Design{Network: c.name, Classes: len(c.Values), Objects: max(d.maxSize, 1), Width: maxWidth}
		return newGeneral(design, s.Inputs, c.sets, rng.Uint64())
	}
	g := newGated(s)
	g.initialise(rng)
	return g, nil
}
