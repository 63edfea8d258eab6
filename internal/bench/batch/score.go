package batch

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/likewise/likewise"
)

// An Evaluation is the totals of a set of tasks.
type Evaluation struct {
	Tasks         int     `json:"tasks"`
	HitRatio      float64 `json:"hit_ratio"`      // Hits, as a share
	QueryAccuracy float64 `json:"query_accuracy"` // Right, as a share
	// Hits counts the tasks for which some program fits the examples, which is the analogy paper's measure.
	Hits Ratio `json:"hits"`
	// Right counts the right answers, of the queries whose answer is known. A right guess counts, and so
	// does either attempt at a grid. Otherwise a query of a task that has an error or no program counts as wrong.
	Right Ratio `json:"right"`
	// RightIfDetermined is the same, of the queries to which the solver proved that there is only one answer.
	RightIfDetermined Ratio `json:"right_if_determined"`
	// RightIfGuessed is the same, of the queries whose choice was only a guess.
	RightIfGuessed Ratio `json:"right_if_guessed"`
	// Forms has an entry for each form that some task has, in the order of their names.
	Forms       []FormScore `json:"forms,omitempty"`
	Calibration Calibration `json:"calibration"`
	Errors      int         `json:"errors"`
	// Unscored counts the answers whose truth is not known.
	Unscored int `json:"unscored"`
	// Notes are about files that were passed over, and truths that do not match the tasks.
	Notes []string `json:"notes,omitempty"`
	// Answers are those that [Evaluator.List] asks for.
	Answers []ScoredAnswer `json:"answers,omitempty"`
	// Wrong names the tasks with a wrong answer or none.
	Wrong   []string   `json:"wrong,omitzero"`
	Grids   *GridScore `json:"grids,omitempty"`
	Seconds struct {
		Median  float64 `json:"median"`
		P95     float64 `json:"p95"`
		Slowest float64 `json:"slowest"`
		Wall    float64 `json:"wall"`
	} `json:"seconds"`
}

// A Ratio is a count out of a total.
type Ratio struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

func (r *Ratio) add(counts bool) {
	r.Of++
	if counts {
		r.Count++
	}
}

func (r Ratio) share() float64 { return float64(r.Count) / float64(max(r.Of, 1)) }

// A rank says which of the solver's attempts at a query is the true answer, counting from 1.
// Only the grid world makes a second attempt.
type rank int

const (
	missed  rank = 0  // no attempt is right
	unknown rank = -1 // the task does not give the true answer
)

// A taskScore is how well one task was solved. It is small, so that those of a large set can all be held.
type taskScore struct {
	name       string
	err        error
	notTask    bool   // err is about something that is no task
	mismatch   string // how the truths fail to match the questions, where they are scored all the same
	hit        bool   // some program fits the examples
	seconds    float64
	ranks      []rank         // for each query; all are missed if err is set
	determined []bool         // for each query
	answers    []ScoredAnswer // for each query
	grid       *gridDetails
}

// score compares a task's results with its true answers, which are not read before this point.
func (v *Evaluator) score(ctx context.Context, r taskResults) taskScore {
	s := taskScore{name: r.entry.Name()}
	if r.err == nil {
		r.err = s.compare(ctx, r, v.Vary)
	}
	if r.err == nil {
		return s
	}
	queries := max(1, r.entry.Queries())
	s = taskScore{name: s.name, err: r.err, notTask: r.entry.stored().NotTask, ranks: make([]rank, queries), determined: make([]bool, queries)}
	for i := range queries {
		s.answers = append(s.answers, ScoredAnswer{Task: s.name, Test: i, Form: r.entry.form(), Explanation: r.err.Error()})
	}
	return s
}

func (s *taskScore) compare(ctx context.Context, r taskResults, vary []Variation) error {
	res, truthsOf := r.results[0], Entry.Truths
	if res.World == "grid" {
		truthsOf = gridTruths
	}
	truths, err := truthsOf(r.entry)
	if err != nil {
		return err
	}
	s.hit, s.seconds = res.Status == likewise.Solved, res.Seconds
	answers := res.Answers
	if r.entry.IsSheet() {
		answers, s.mismatch = matchPuzzles(answers, len(truths))
		if len(truths) == 0 { // so that each puzzle counts as not scored
			answers, truths = res.Answers, make([]likewise.Truth, len(res.Answers))
		}
		s.hit = s.hit && len(res.Answers) >= len(truths)
	}
	for i, truth := range truths {
		answer, form := answers[i], r.entry.form()
		if answer.Puzzle != nil {
			form = answer.Puzzle.Form
			if found := len(answer.Choices); truth.Choice != nil && *truth.Choice >= found {
				s.mismatch = cmp.Or(s.mismatch, choiceNotFound(puzzleName(answer.Puzzle.Number, i), *truth.Choice, found).Error())
			}
		}
		rank := rankOf(answer, truth)
		if output := truth.Output; truth.Choice == nil && output != nil && res.World != "grid" {
			// Only the world can tell whether two boards of objects, or two pictures, show the same.
			right, err := answer.Matches(context.WithoutCancel(ctx), *output)
			if err != nil {
				return err
			} else if right {
				rank = 1
			}
		}
		s.ranks, s.determined = append(s.ranks, rank), append(s.determined, answer.Determined && res.World != "grid")
		s.answers = append(s.answers, ScoredAnswer{
			Task: s.name, Test: i, Form: form,
			Right: rank == 1, Choice: answer.Choice, Guess: answer.Guess, Truth: truth.Choice,
			Confidence: answer.Confidence, Explanation: answer.Explanation, Seconds: res.Seconds,
		})
	}
	if res.World == "grid" {
		s.grid = newGridDetails(r, truths, vary)
	}
	return nil
}

// rankOf ranks an answer that is a choice or a grid. A choice is a single attempt.
func rankOf(a likewise.Answer, truth likewise.Truth) rank {
	switch {
	case truth.Choice != nil && chosen(a) != nil && *chosen(a) == *truth.Choice:
		return 1
	case truth.Choice != nil:
		return missed
	case truth.Output != nil:
		return rank(1 + slices.IndexFunc(a.Attempts, truth.Output.Grid.Equal))
	}
	return unknown
}

// total sums up the scores of an evaluation that began at start.
func (v *Evaluator) total(scores []taskScore, start time.Time) *Evaluation {
	tasks := slices.DeleteFunc(slices.Clone(scores), func(s taskScore) bool { return s.notTask })
	e := &Evaluation{Tasks: len(tasks), Errors: len(scores) - len(tasks), Wrong: []string{}, Grids: totalGrids(tasks, v.Vary), Notes: v.takeNotes()}
	var seconds []float64
	for _, s := range tasks {
		e.Hits.add(s.hit)
		for i, rank := range s.ranks {
			if rank == unknown {
				e.Unscored++
				continue
			}
			e.Right.add(rank != missed)
			e.addAnswer(s.answers[i], rank, v.List)
			if s.determined[i] {
				e.RightIfDetermined.add(rank != missed)
			}
		}
		if slices.Contains(s.ranks, missed) {
			e.Wrong = append(e.Wrong, s.name)
		}
		if s.err != nil {
			e.Errors++
		} else {
			seconds = append(seconds, s.seconds)
		}
	}
	e.HitRatio, e.QueryAccuracy = e.Hits.share(), e.Right.share()
	slices.Sort(seconds)
	e.Seconds.Median, e.Seconds.P95, e.Seconds.Slowest = quantile(seconds, 0.5), quantile(seconds, 0.95), quantile(seconds, 1)
	e.Seconds.Wall = time.Since(start).Seconds()
	if v.TotalsOnly {
		e.Wrong, e.Answers = nil, nil
		if e.Grids != nil {
			e.Grids.Same = nil
		}
	}
	return e
}

// quantile returns the sorted value nearest to a share q of the way through, or 0 if there are none.
func quantile(sorted []float64, q float64) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[int(q*float64(len(sorted)-1)+0.5)]
}
