package race

import "slices"

// A Result is how a race ended.
type Result struct {
	Model       *Model
	Leaderboard []Standing // best first, with the constant answer in its place
	Suggests    string     // what the winner's structure says that the answer depends on
	Uses        []Use      // the features that the winner kept
	Idle        []string   // and those that it dropped
	Doubtful    bool       // the winner is a network, whose lead over the constant answer could be luck

	Trained, Held int // sets
}

// A Standing is an entrant's best score on the held-back sets.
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

func (r *race) standing(u *run) Standing {
	return Standing{u.name, u.Values != nil && !r.named(), u.right, u.miss, len(featuresOf(u.net))}
}

// clearLead is in standard errors. It is more than the usual two, since the
// winner is the best of many tries on the same sets.
const clearLead = 3

func (r *race) result(baseline *run) *Result {
	board := r.leaders()
	place := slices.IndexFunc(board, func(u *run) bool { return u.loss >= baseline.loss })
	if place < 0 {
		place = len(board)
	}
	winner := baseline
	if place > 0 || r.Network != "" {
		winner = board[0]
	}
	out := &Result{
		Model:    &Model{r.schema, winner.name, r.whole, r.places, winner.coding, winner.net},
		Suggests: winner.suggests,
		Doubtful: winner != baseline && winner.lead < clearLead,
		Trained:  len(r.tasks[0].sets), Held: len(r.held),
	}
	for _, u := range slices.Insert(board, place, baseline) {
		out.Leaderboard = append(out.Leaderboard, r.standing(u))
	}
	for f := range r.features {
		use := Use{Feature: r.schema.FeatureName(f)}
		for _, t := range winner.net.terms() {
			if t.Feature == f && !slices.Contains(use.As, t.meaning()) {
				use.As = append(use.As, t.meaning())
			}
		}
		if use.As == nil {
			out.Idle = append(out.Idle, use.Feature)
		} else {
			out.Uses = append(out.Uses, use)
		}
	}
	switch {
	case !r.varied:
		out.Suggests = "nothing, since every set has the same one"
	case winner != baseline && out.Uses == nil:
		out.Suggests = "the number of objects alone"
	}
	return out
}

func (t term) meaning() string {
	switch {
	case t.Level != nil:
		return "category"
	case t.View == distance, t.View == square:
		return "difference"
	case t.View == order:
		return "order"
	case t.View == same:
		return "equality"
	}
	return "value"
}
