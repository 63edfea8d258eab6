// Package align learns to answer a question about sets of objects from examples.
//
// A network needs few examples when its structure matches the algorithm behind
// the answers. [Fit] compares architectures that pool over objects, over pairs and
// over each object's neighbours. Exact formulas, linear models and boosted trees on
// aggregates of each set compete with them, and often win on few or noisy sets.
//
// Fill in a [Data], or [Read] one from JSON Lines, CSV or .xlsx, and give it to [Fit].
// The [Model] in the result answers new sets with [Model.Predict]. Keep
// it with [Model.Save], and get it back with [Load].
//
// Data may hold graphs in place of sets. Fit then learns the step inside an algorithm's
// loop, such as the cost of an edge on shortest paths, and [Model.PredictGraphs] runs the loop.
//
// A set holds up to 1,000 objects, or 256 for the networks over pairs, and an
// object up to 256 features. Numbers lie within ±1e15, and a feature has at most
// 10,000 categories and the answer 256. Fitting needs at least 5 sets, and does better with thousands.
package align

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/likewise/likewise/internal/learn/fit"
)

// DefaultBudget is the time that [Fit] takes unless told otherwise.
const DefaultBudget = 40 * time.Second

// Options say how to fit. The zero value works.
type Options struct {
	// Budget is wall-clock time, on all cores; zero means [DefaultBudget]. Fit
	// ends much sooner only if it finds an exact formula, if a model gets each of
	// at least 100 held-back sets right, or if all answers are the same.
	Budget time.Duration

	// Steps, unless zero, bounds the fit by training steps, over all networks, in
	// place of time. The same data, seed and steps then give the same model on any
	// number of cores. A Budget that is not zero still ends the fit, as ctx does.
	Steps int

	// Network, unless empty, is the only one of [Networks] or [GraphNetworks] to try.
	Network string

	// Seed fixes the held-back sets and the first weights. Without Steps, training
	// follows the clock, so a fit is not repeatable: the next may have another winner.
	Seed uint64

	// Progress, if set, is told the best score so far whenever a model has been
	// scored. Calls do not overlap, and training waits for them to return.
	Progress func(leader Standing)
}

// Networks returns the names of the architectures, the simplest first, and then
// those of the models on aggregates. Later releases may add to them.
func Networks() []string { return fit.Networks() }

// A Result is the best model that [Fit] found, and what comparing the others showed.
type Result struct {
	// Model is the winner.
	Model *Model `json:"-"`

	// Score is what to expect of the model on new sets.
	Score Score `json:"score"`

	// Leaderboard has the winner, and then the rest from best to worst. It includes
	// the best constant answer, named "constant", which wins if nothing beats it.
	Leaderboard []Standing `json:"leaderboard"`

	// Suggests is a phrase, for people to read, on what the answer depends on; if the
	// model is "formula", it says what the answer is. It is empty unless it passed a test.
	Suggests string `json:"suggests"`

	// Uses has the features that the winner kept, and Idle the names of the rest.
	Uses []Use    `json:"uses"`
	Idle []string `json:"idle"`

	// Doubtful is set if the winner's lead over the constant answer could be luck.
	Doubtful bool `json:"doubtful"`

	// Trained and Held count the sets that the model learned from, and that the
	// leaderboard was scored on. A model on aggregates learns from those too, at the end.
	Trained int `json:"trained"`
	Held    int `json:"held"`
}

// A Score is measured on sets that had no part in training or choosing the model that
// answered them. A test on NewSets or more should be within each error at least 19 times in 20.
type Score struct {
	Right      float64 `json:"right"` // the share of exact answers, from 0 to 1
	RightError float64 `json:"rightError"`
	Miss       float64 `json:"miss"` // the mean absolute error; of categories, the share wrong
	MissError  float64 `json:"missError"`
	Sets       int     `json:"sets"` // how many were scored
	NewSets    int     `json:"newSets"`
}

// A Standing is a kind of model's best score on the held-back sets. Those also
// choose the winner, so it is optimistic: see [Score].
type Standing struct {
	Network   string  `json:"network"`
	AsClasses bool    `json:"asClasses,omitempty"` // it took whole numbers as classes
	Right     float64 `json:"right"`               // the share of exact answers, from 0 to 1
	Miss      float64 `json:"miss"`                // the mean absolute error; of categories, the share wrong
	Features  int     `json:"features"`            // how many features it kept
}

// A Use is a feature that the winner kept.
type Use struct {
	// Feature is the column's name, or else "feature 1", "feature 2" and so on.
	Feature string `json:"feature"`

	// As says what the winner reads of it: an object's "value" or "category",
	// or a pair's "difference", "order" or "equality". Of a graph, it is "nodes" or "edges".
	As []string `json:"as"`
}

// Fit fits models to d, which it does not change, and returns the best.
// If ctx ends first, it returns the best so far and no error, or the context's
// error if no model has been scored yet.
func Fit(ctx context.Context, d *Data, o Options) (*Result, error) {
	start := time.Now()
	if o.Budget < 0 {
		return nil, fmt.Errorf("the budget is negative: %v", o.Budget)
	}
	if o.Steps < 0 || o.Steps > fit.MaxSteps {
		return nil, fmt.Errorf("the steps are %d, outside 0 to %d", o.Steps, fit.MaxSteps)
	}
	s := fit.Settings{Steps: o.Steps, Network: o.Network, Seed: o.Seed}
	if o.Steps == 0 || o.Budget > 0 {
		s.Budget = cmp.Or(o.Budget, DefaultBudget)
	}
	if o.Progress != nil {
		s.Progress = func(leader fit.Standing) { o.Progress(Standing(leader)) }
	}
	if len(d.Graphs) > 0 {
		return d.fitGraphs(ctx, s)
	}
	data, err := d.checked()
	if err != nil {
		return nil, err
	}
	if s.Budget > 0 {
		s.Budget = max(s.Budget-time.Since(start), 1)
	}
	r, err := fit.Select(ctx, data, s)
	if err != nil {
		return nil, err
	}
	return publicResult(&Model{m: r.Model}, r), nil
}

func publicResult(m *Model, r *fit.Result) *Result {
	return &Result{
		Model:       m,
		Score:       Score(r.Score),
		Leaderboard: convert(r.Leaderboard, func(s fit.Standing) Standing { return Standing(s) }),
		Suggests:    r.Suggests,
		Uses:        convert(r.Uses, func(u fit.Use) Use { return Use(u) }),
		Idle:        append([]string{}, r.Idle...),
		Doubtful:    r.Doubtful,
		Trained:     r.Trained,
		Held:        r.Held,
	}
}
