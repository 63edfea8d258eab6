// Package eval scores the solver on tasks whose answers are known, as they come
// or through a sweep that keeps each result and ends in a gallery.
package eval

import (
	"context"
	"iter"
	"time"

	"github.com/likewise/likewise/internal/bench/batch"
)

// An Evaluator scores one set of tasks.
type Evaluator struct {
	*batch.Solver
	// Totals keeps the name of every task out of every result, for a set that is held out.
	Totals bool
	// Fault is told of each task that has an error, unless Totals is set.
	Fault func(error)

	start time.Time
	total batch.Score
}

// An Evaluation is the totals of a set of tasks.
type Evaluation struct {
	Tasks         int     `json:"tasks"`
	HitRatio      float64 `json:"hit_ratio"`
	QueryAccuracy float64 `json:"query_accuracy"`
	batch.Score
	Grids   *batch.GridScore `json:"grids,omitempty"`
	Seconds struct {
		Median  float64 `json:"median"`
		P95     float64 `json:"p95"`
		Slowest float64 `json:"slowest"`
		Wall    float64 `json:"wall"`
	} `json:"seconds"`
}

// Stream scores the tasks on all cores. If ctx ends first, it returns the totals so far with its error.
func (v *Evaluator) Stream(ctx context.Context, entries iter.Seq[batch.Entry]) (*Evaluation, error) {
	type scored struct {
		batch.Score
		err error
	}
	v.begin()
	_, _ = batch.Map(ctx, entries, func(e batch.Entry) scored { // only ctx can stop it
		tried := v.Try(ctx, e)
		score := v.Score(ctx, &tried)
		return scored{score, tried.Err}
	}, func(s scored) error {
		v.add(s.Score, s.err)
		return nil
	})
	return v.evaluation(), ctx.Err()
}

func (v *Evaluator) begin() {
	v.start, v.total = time.Now(), batch.Score{Wrong: []string{}}
}

func (v *Evaluator) add(score batch.Score, err error) {
	v.total.Add(score)
	if err != nil && !v.Totals {
		v.Fault(err)
	}
}

func (v *Evaluator) evaluation() *Evaluation {
	total := &v.total
	e := &Evaluation{Tasks: total.Hits.Of, HitRatio: share(total.Hits), QueryAccuracy: share(total.Right), Score: *total, Grids: total.Grids(v.Vary)}
	e.Seconds.Median, e.Seconds.P95, e.Seconds.Slowest = total.Seconds(0.5), total.Seconds(0.95), total.Seconds(1)
	e.Seconds.Wall = time.Since(v.start).Seconds()
	if v.Totals {
		e.Wrong = nil
		if e.Grids != nil {
			e.Grids.Same = nil
		}
	}
	return e
}
