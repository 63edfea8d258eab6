// Package align learns to answer a question about sets of objects from examples.
//
// A network needs few examples when its structure matches the algorithm behind
// the answers. [Fit] races architectures that pool over objects, over pairs and
// over each object's neighbours, and so finds both a model and a hint of what
// the algorithm is.
package align

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/likewise/likewise/internal/race"
)

// DefaultBudget is the time that [Fit] takes unless told otherwise.
const DefaultBudget = 40 * time.Second

// Options say how to fit. The zero value works.
type Options struct {
	// Budget is wall-clock time, on all cores. Fit ends sooner only if a network
	// gets each of at least 100 held-back sets right, or all answers are the same.
	Budget time.Duration

	// Network, unless empty, is the only one of [Networks] to try.
	Network string

	// Seed fixes the held-back sets and the first weights. Training follows the
	// clock, so a fit is not repeatable: the next may have another winner.
	Seed uint64

	// Progress, if set, is told the leader whenever a network has been scored.
	// Calls do not overlap, and hold the race up until they return.
	Progress func(leader Standing)
}

// Networks returns the names of the architectures, the simplest first.
func Networks() []string { return race.Networks() }

// A Result is how a race ended.
type Result struct {
	Model *Model `json:"-"`

	// Leaderboard is best first, and includes the best constant answer, named "constant".
	Leaderboard []Standing `json:"leaderboard"`

	Suggests string   `json:"suggests"` // what the winner's structure says that the answer depends on
	Uses     []Use    `json:"uses"`     // the features that the winner kept
	Idle     []string `json:"idle"`     // and those that it dropped

	// Doubtful is set if the winner is a network whose lead over the constant answer could be luck.
	Doubtful bool `json:"doubtful"`

	Trained     int  `json:"trained"`     // how many sets were trained on
	Held        int  `json:"held"`        // and how many were held back
	Interrupted bool `json:"interrupted"` // the context ended first
}

// A Standing is an architecture's best score on the held-back sets. Those also
// choose the winner, so with few of them its score is flattering.
type Standing struct {
	Network   string  `json:"network"`
	AsClasses bool    `json:"asClasses,omitempty"` // it took whole numbers as classes
	Right     float64 `json:"right"`               // the share of exact answers
	Miss      float64 `json:"miss"`                // the mean absolute error, or the share of wrong class names
	Features  int     `json:"features"`            // how many it kept
}

// A Use is a feature, and what the winner reads of it: its "value" or
// "category", or its "difference", "order" or "equality" in a pair.
type Use struct {
	Feature string   `json:"feature"`
	As      []string `json:"as"`
}

// Fit races networks on d and returns the winner. If ctx ends first, it returns
// the best so far, or the context's error if there is none yet.
func Fit(ctx context.Context, d *Data, o Options) (*Result, error) {
	start := time.Now()
	if o.Budget < 0 {
		return nil, fmt.Errorf("the budget is negative: %v", o.Budget)
	}
	data, err := d.checked()
	if err != nil {
		return nil, err
	}
	s := race.Settings{Budget: cmp.Or(o.Budget, DefaultBudget) - time.Since(start), Network: o.Network, Seed: o.Seed}
	if o.Progress != nil {
		s.Progress = func(leader race.Standing) { o.Progress(Standing(leader)) }
	}
	r, err := race.Fit(ctx, data, s)
	if err != nil {
		return nil, err
	}
	return &Result{
		Model:       &Model{r.Model},
		Leaderboard: convert(r.Leaderboard, func(s race.Standing) Standing { return Standing(s) }),
		Suggests:    r.Suggests,
		Uses:        convert(r.Uses, func(u race.Use) Use { return Use(u) }),
		Idle:        append([]string{}, r.Idle...),
		Doubtful:    r.Doubtful,
		Trained:     r.Trained, Held: r.Held, Interrupted: ctx.Err() != nil,
	}, nil
}
