package batch

import (
	"context"
	"slices"

	"github.com/likewise/likewise"
)

// A Ratio is a count out of a total.
type Ratio struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

func (r *Ratio) note(counts bool) {
	r.Of++
	if counts {
		r.Count++
	}
}

func (r *Ratio) add(other Ratio) { r.Count, r.Of = r.Count+other.Count, r.Of+other.Of }

// A Score sums up how well some tasks were solved.
type Score struct {
	// Hits is the paper's measure: tasks for which a program was found.
	Hits Ratio `json:"hits"`
	// Right is the queries answered rightly, of those that have a truth. A query
	// of an unsolved or faulty task counts as wrong, but for grids either attempt counts.
	Right Ratio `json:"right"`
	// RightIfDetermined is the same, of the queries whose answer the solver called determined.
	RightIfDetermined Ratio `json:"right_if_determined"`
	Errors            int   `json:"errors"`
	// Wrong names the tasks with a wrong answer or none.
	Wrong []string `json:"wrong,omitzero"`

	seconds []float64
	marks   []mark // of the tasks of grids, and of all faulty ones
}

// Score is the first to look at a task's truth, and sets c.Err if that is
// faulty. The score counts even with an error.
func (s *Solver) Score(ctx context.Context, c *Case) (score Score) {
	if c.Err == nil {
		score, c.Err = s.score(ctx, c)
	}
	if c.Err != nil {
		tests := max(1, c.Entry.Queries())
		score = Score{Hits: Ratio{Of: 1}, Right: Ratio{Of: tests}, Errors: 1, marks: []mark{{faulty: true, ranks: make([]int, tests)}}}
	}
	if score.Right.Count < score.Right.Of {
		score.Wrong = []string{c.Entry.Name()}
	}
	return score
}

func (s *Solver) score(ctx context.Context, c *Case) (Score, error) {
	truths, err := c.Entry.Truths()
	if err != nil {
		return Score{}, err
	}
	res := c.Result
	score := Score{seconds: []float64{res.Seconds}}
	score.Hits.note(res.Status == likewise.Solved)
	if res.World == "grid" {
		m, err := s.mark(c, truths)
		for _, rank := range m.ranks {
			if rank != Unknown {
				score.Right.note(rank != Missed)
			}
		}
		score.marks = []mark{m}
		return score, err
	}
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
		score.Right.note(right)
		if res.Answers[i].Determined {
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
	s.marks = append(s.marks, other.marks...)
}

// Seconds returns a quantile, from 0 to 1, of the time that a task took.
func (s *Score) Seconds(quantile float64) float64 {
	if len(s.seconds) == 0 {
		return 0
	}
	slices.Sort(s.seconds)
	return s.seconds[int(quantile*float64(len(s.seconds)-1)+0.5)]
}
