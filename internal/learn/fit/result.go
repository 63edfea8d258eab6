package fit

import (
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/learn/tabular"
)

// A Result is the outcome of [Select].
type Result struct {
	Model       *Model
	Score       Estimate
	Leaderboard []Standing // the winner, and then the rest from best to worst
	Suggests    string     // what the answer is or depends on; empty unless that passed a test
	Uses        []Use      // the features that the model reads
	Idle        []string   // and the others
	Doubtful    bool       // the model's lead over the constant answer could be luck

	Trained int // sets that the model learned from
	Held    int // sets that the leaderboard was scored on
}

// A Standing is a model's score on the held-back sets. Those chose among the networks, whose scores are optimistic.
type Standing struct {
	Network   string
	AsClasses bool    // it took whole numbers as classes
	Right     float64 // the share of exact answers
	Miss      float64 // the mean absolute error, or for named classes the share that are wrong
	Features  int     // how many it kept
}

// A Use is a feature, and what a model reads of it.
type Use struct {
	Feature string
	As      []string
}

func (s *selection) standing(e entry) Standing {
	out := Standing{Network: e.Network, AsClasses: e.coding.Values != nil && !s.categorical(), Right: e.right, Miss: e.meanError}
	for f := range s.features {
		out.Features += int(bit(!e.Ignores(f)))
	}
	return out
}

func isConstant(m *Model) bool { return m.Network == string(tabular.Constant) }

// result reports on the winner, of which saved is the final form, and on its trial.
func (s *selection) result(winner entry, saved *Model, trained int, t trial) *Result {
	out := &Result{Model: saved, Score: s.estimate(t, s.baseline.meanError), Leaderboard: s.leaderboard(winner, saved), Trained: trained, Held: len(s.held)}

	const usualLead = 2                                                 // standard errors, which is enough on sets that chose nothing
	constant, _ := s.baseline.Predict(context.Background(), s.test[:1]) // it reads nothing, so it cannot fail
	lead := s.score(t.predicted, t.truths).lead(s.score(slices.Repeat(constant, len(t.truths)), t.truths))
	out.Doubtful = !isConstant(saved) && saved.Network != formulaName && lead < usualLead

	for f := range s.features {
		if name, as := s.schema.FeatureName(f), saved.reads(f); as == nil {
			out.Idle = append(out.Idle, name)
		} else {
			out.Uses = append(out.Uses, Use{name, as})
		}
	}
	switch {
	case !s.varied:
		out.Suggests = "nothing, since every set has the same one"
	case saved.Network == formulaName && float64(s.missed(winner.Model, s.test)) <= (1-explainedShare)*float64(len(s.test)):
		out.Suggests = saved.phrase
	case saved.net != nil && out.Score.Right >= explainedShare && out.Score.Sets >= minExplained:
		out.Suggests = s.structure()
	}
	return out
}

// leaderboard has the saved model's kind first. That may not be the winner's, as all the sets had a say in it.
func (s *selection) leaderboard(winner entry, saved *Model) []Standing {
	entries := slices.DeleteFunc(slices.Clone(s.entries), func(e entry) bool { return isConstant(e.Model) })
	entries = slices.Concat([]entry{s.baseline}, entries, mapped(s.bestOfEach(), s.entryOf))
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.loss, b.loss) })
	at := slices.IndexFunc(entries, func(e entry) bool {
		return e.Network == saved.Network && (isConstant(saved) || len(e.coding.Values) > 0 == (len(saved.coding.Values) > 0))
	})
	if at >= 0 {
		winner = entries[at]
		entries = slices.Delete(entries, at, at+1)
	} else { // the first fit had no time for this kind
		winner.Model = saved
	}
	return mapped(slices.Insert(entries, 0, winner), s.standing)
}

const (
	// An explanation is given only if its model is exact on explainedShare of the sets that
	// chose nothing. For a network, which can fit much by luck, those must be at least minExplained.
	explainedShare = 0.95
	minExplained   = 30

	// A model is far from exact if it is wrong at least farShare as often as the constant answer.
	farShare = 1.0 / 3
)

// structure returns what the best network's architecture says of the question, if every simpler model was
// tried and is far from exact. Otherwise it may well be more elaborate than the question, and nothing is said.
func (s *selection) structure() string {
	best, ranked := s.ranking[0], s.bestOfEach()
	far := func(sc score) bool { return 1-sc.right >= farShare*(1-s.baseline.right) }
	if s.Network != "" || slices.ContainsFunc(s.entries, func(e entry) bool { return !far(e.score) }) {
		return ""
	}
	for _, c := range s.candidates[:best.order] {
		i := slices.IndexFunc(ranked, func(t *trained) bool { return t.candidate == c })
		if c.name != best.name && (i < 0 || !far(ranked[i].score)) {
			return ""
		}
	}
	compares := func(in input) bool { return in.Paired && in.View != own }
	if best.pairs != "" && !slices.ContainsFunc(best.net.inputs(), compares) {
		return ""
	}
	return best.suggests
}

// meaning says what the input tells of its feature, for [Use.As].
func (in input) meaning() string {
	switch {
	case in.Level != nil:
		return "category"
	case in.View == distance, in.View == square:
		return "difference"
	case in.View == order:
		return "order"
	case in.View == same:
		return "equality"
	}
	return "value"
}
