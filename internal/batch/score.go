package batch

import (
	"context"
	"slices"
	"time"

	"github.com/likewise/likewise"
)

// A Solver solves stored tasks, each within a time limit.
type Solver struct {
	Options likewise.Options
	Timeout time.Duration // zero means none
	// Choices, if there are any, replace those of every query.
	Choices []likewise.Board
}

// Solve loads and solves one task. Its time includes decoding its pictures.
func (s *Solver) Solve(ctx context.Context, e likewise.Entry) (likewise.Result, error) {
	start := time.Now()
	if s.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.Timeout)
		defer cancel()
	}
	task, err := e.Task()
	if err != nil {
		return likewise.Result{}, err
	}
	for i := 0; len(s.Choices) > 0 && i < len(task.Queries); i++ {
		task.Queries[i].Choices = s.Choices
	}
	res, err := likewise.Solve(ctx, task, &s.Options)
	res.Seconds = time.Since(start).Seconds()
	return res, err
}

// A Ratio is a count out of a total.
type Ratio struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

func (r *Ratio) note(counts bool) {
	if r.Of++; counts {
		r.Count++
	}
}

func (r *Ratio) add(other Ratio) { r.Count, r.Of = r.Count+other.Count, r.Of+other.Of }

// A Score sums up how well some tasks were solved.
type Score struct {
	// Hits is the paper's measure: tasks for which a program was found.
	Hits Ratio `json:"hits"`
	// Right is the queries answered rightly, of those that have a truth. A query
	// of an unsolved or faulty task counts as wrong.
	Right Ratio `json:"right"`
	// RightIfDetermined is the same, of the queries whose answer the solver called determined.
	RightIfDetermined Ratio `json:"right_if_determined"`
	Errors            int   `json:"errors"`
	// Wrong names the tasks with a wrong answer or none.
	Wrong []string `json:"wrong"`

	seconds []float64
}

// Score solves a task, and only then looks at its truth. The score counts even with an error.
func (s *Solver) Score(ctx context.Context, e likewise.Entry) (Score, error) {
	score, err := s.score(ctx, e)
	if err != nil {
		score = Score{Hits: Ratio{Of: 1}, Right: Ratio{Of: max(1, e.Queries())}, Errors: 1}
	}
	if score.Right.Count < score.Right.Of {
		score.Wrong = []string{e.Name()}
	}
	return score, err
}

func (s *Solver) score(ctx context.Context, e likewise.Entry) (Score, error) {
	res, err := s.Solve(ctx, e)
	if err != nil {
		return Score{}, err
	}
	truths, err := e.Truths()
	if err != nil {
		return Score{}, err
	}
	score := Score{seconds: []float64{res.Seconds}}
	score.Hits.note(res.Status == likewise.Solved)
	for i, truth := range truths {
		var right bool
		switch chosen := res.Answers[i].Choice; {
		case truth.Choice != nil:
			right = chosen != nil && *chosen == *truth.Choice
		case truth.Output != nil:
			if right, err = res.Answers[i].Matches(context.WithoutCancel(ctx), *truth.Output); err != nil {
				return Score{}, err
			}
		default:
			continue
		}
		if score.Right.note(right); res.Answers[i].Determined {
			score.RightIfDetermined.note(right)
		}
	}
	return score, nil
}

// Add adds the tasks of another score.
func (s *Score) Add(other Score) {
	s.Hits.add(other.Hits)
	s.Right.add(other.Right)
	s.RightIfDetermined.add(other.RightIfDetermined)
	s.Errors += other.Errors
	s.Wrong, s.seconds = append(s.Wrong, other.Wrong...), append(s.seconds, other.seconds...)
}

// Seconds returns a quantile, from 0 to 1, of the time that a task took.
func (s *Score) Seconds(quantile float64) float64 {
	if len(s.seconds) == 0 {
		return 0
	}
	slices.Sort(s.seconds)
	return s.seconds[int(quantile*float64(len(s.seconds)-1)+0.5)]
}
