package fit

import "slices"

// A Result is the outcome of [Select].
type Result struct {
	Model       *Model
	Leaderboard []Standing // best first, with the constant answer in its place
	Suggests    string     // what the winner's structure says that the answer depends on
	Uses        []Use      // the features that the winner kept
	Idle        []string   // and those that it dropped
	Doubtful    bool       // the winner is a network, whose lead over the constant answer could be luck

	Trained, Held int // sets
}

// A Standing is a candidate's best score on the held-back sets.
type Standing struct {
	Network   string
	AsClasses bool    // it took whole numbers as classes
	Right     float64 // the share of exact answers
	Miss      float64 // the mean absolute error, or for named classes the share that are wrong
	Features  int     // how many it kept
}

// A Use is a feature, and what a network is shown of it.
type Use struct {
	Feature string
	As      []string
}

func (s *selection) standing(t *trained) Standing {
	return Standing{
		Network:   t.name,
		AsClasses: t.Values != nil && !s.categorical(),
		Right:     t.right,
		Miss:      t.meanError,
		Features:  len(featuresOf(t.net)),
	}
}

// clearLead is the least lead over the constant answer, in standard errors, that is
// not put down to luck. It is more than the usual two, since the winner is the best
// of many tries on the same sets.
const clearLead = 3

func (s *selection) result(baseline *trained) *Result {
	ranking := s.bestOfEach()
	place := slices.IndexFunc(ranking, func(t *trained) bool { return t.loss >= baseline.loss })
	if place < 0 {
		place = len(ranking)
	}
	winner := baseline
	if place > 0 || s.Network != "" {
		winner = ranking[0]
	}
	out := &Result{
		Model:    &Model{s.schema, winner.name, s.whole, s.places, winner.coding, winner.net},
		Suggests: winner.suggests,
		Doubtful: winner != baseline && winner.lead < clearLead,
		Trained:  len(s.training[0].sets),
		Held:     len(s.held),
	}
	for _, t := range slices.Insert(ranking, place, baseline) {
		out.Leaderboard = append(out.Leaderboard, s.standing(t))
	}
	for f := range s.features {
		use := Use{Feature: s.schema.FeatureName(f)}
		for _, in := range winner.net.inputs() {
			if in.Feature == f && !slices.Contains(use.As, in.meaning()) {
				use.As = append(use.As, in.meaning())
			}
		}
		if use.As == nil {
			out.Idle = append(out.Idle, use.Feature)
		} else {
			out.Uses = append(out.Uses, use)
		}
	}
	switch {
	case !s.varied:
		out.Suggests = "nothing, since every set has the same one"
	case winner != baseline && out.Uses == nil:
		out.Suggests = "the number of objects alone"
	}
	return out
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
