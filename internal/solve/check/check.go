// Package check finds the flaws of a puzzle with choices: a second answer, no answer, choices that are the same
// figure, and choices that give the answer away.
//
// [Task] sees only what a solver sees. [Report.Verdict] then compares its findings with the author's answer.
package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/puzzle"
)

// A Report has the findings on one question.
type Report struct {
	// Answer is the likeliest choice. Confidence, from 0 to 1, is how often such an answer is right.
	Answer      int
	Confidence  float64
	Explanation string
	// Fits reports that a rule gives the answer, and that it is more than a guess.
	Fits bool
	// Unmatched reports that a rule explains the question, but that no choice shows what it gives.
	Unmatched bool
	// Rivals are the other choices that can be defended, the likeliest first. None is the same figure as the answer.
	Rivals []Rival
	// Twins has each set of choices that are the same figure. Those of an odd one out may well be, and are not listed.
	Twins [][]int
	// Standout, unless it is nil, is a choice that draws the eye of someone who has not seen the question.
	Standout *Standout
	// Reasons says, for each choice but the answer, what is wrong with it.
	Reasons []string
}

// A Rival is a second answer.
type Rival struct {
	Choice int    `json:"choice"`
	Rule   string `json:"rule"`
}

// Levels of confidence.
const (
	// likely is that from which an answer counts as fitting, though its rule leaves some detail unexplained.
	likely = 0.7
	// Sure is that from which an answer is held against the author's.
	Sure = 0.85
)

// ErrNoChoices means that a question offers nothing to check.
var ErrNoChoices = errors.New("a puzzle needs two or more choices to be checked")

// Task checks each question of a task. If ctx ends first, it returns ctx's error, as a search
// that is cut short may have missed a second answer.
//
// An analogy that [Figures] does not settle goes to all the worlds, and each question keeps the more confident report.
func Task(ctx context.Context, t task.Task) ([]Report, error) {
	everyWorld := solve.Solver{Worlds: builtin.Worlds}
	if t.Form == task.Analogy && t.Any(func(b task.Board) bool { return !b.IsPicture() }) {
		return with(ctx, everyWorld, t)
	}
	reports, err := Figures(ctx, t)
	isOpen := func(r Report) bool { return r.Confidence < Sure && len(r.Rivals) == 0 && len(r.Twins) == 0 }
	if err != nil || t.Form != task.Analogy || !slices.ContainsFunc(reports, isOpen) {
		return reports, err
	}
	others, err := with(ctx, everyWorld, t)
	if err != nil {
		return nil, err
	}
	for q, other := range others {
		if isOpen(reports[q]) && other.Confidence > reports[q].Confidence {
			reports[q] = other
		}
	}
	return reports, nil
}

// Figures is [Task] for pictures, which it reads only as figures. That takes no network, and needs no time limit.
func Figures(ctx context.Context, t task.Task) ([]Report, error) {
	return with(ctx, solve.Solver{Worlds: []world.Entry{puzzle.BuiltIn}}, t)
}

func with(ctx context.Context, solver solve.Solver, t task.Task) ([]Report, error) {
	for q := range max(1, t.Questions()) {
		if len(t.ChoicesOf(q)) < 2 {
			return nil, ErrNoChoices
		}
	}
	solution, err := solver.Solve(ctx, t)
	if err != nil {
		return nil, err
	}
	reports := make([]Report, t.Questions())
	for q := range reports {
		var differences [][]int
		if t.Form != task.Odd {
			if differences, err = compare(ctx, t.Choices[q]); err != nil {
				return nil, err
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		reports[q] = newReport(solution.Answers[q], differences)
	}
	return reports, nil
}

func newReport(a task.Answer, differences [][]int) Report {
	r := Report{Answer: a.Choice, Confidence: a.Confidence, Explanation: a.Explanation, Unmatched: a.Unmatched}
	r.Twins, r.Standout = twins(differences), standout(differences)
	for i, c := range a.Choices {
		r.Reasons = append(r.Reasons, c.Reason)
		if i != a.Choice && c.Defence != "" && !r.areTwins(i, a.Choice) {
			r.Rivals = append(r.Rivals, Rival{i, c.Defence})
		}
	}
	slices.SortStableFunc(r.Rivals, func(x, y Rival) int { return cmp.Compare(a.Choices[x.Choice].Cost, a.Choices[y.Choice].Cost) })
	explained := len(a.Choices) > 0 && a.Choices[a.Choice].Defence != ""
	r.Fits = !a.Guessed && (a.Confidence >= likely || explained && a.Confidence >= solve.EvenOdds)
	return r
}

func (r Report) areTwins(a, b int) bool {
	return slices.ContainsFunc(r.Twins, func(set []int) bool { return slices.Contains(set, a) && slices.Contains(set, b) })
}

// A Verdict sums up a report.
type Verdict string

// The verdicts.
const (
	// Sound: exactly one choice fits, it is the author's if that is known, and no two choices are the same.
	Sound Verdict = "sound"
	// Ambiguous: more than one choice can be defended.
	Ambiguous Verdict = "ambiguous"
	// Disputed: one choice fits, and it is not the author's.
	Disputed Verdict = "disputed"
	// Unanswerable: a rule explains the question, and no choice shows what it gives.
	Unanswerable Verdict = "unanswerable"
	// Repetitive: two choices are the same figure, though neither is the answer.
	Repetitive Verdict = "repetitive"
	// Unsure: no flaw was found, but no rule that the solver knows settles the answer.
	Unsure Verdict = "unsure"
)

// IsFlaw reports whether the verdict is against the puzzle.
func (v Verdict) IsFlaw() bool { return v != Sound && v != Unsure }

// Verdict judges the puzzle. Key is the author's answer, or nil.
func (r Report) Verdict(key *int) Verdict {
	disagrees := key != nil && *key != r.Answer
	switch {
	case len(r.Rivals) > 0, r.areTwins(r.Answer, r.Answer), key != nil && r.areTwins(*key, *key):
		return Ambiguous
	case disagrees && r.Fits && r.Confidence >= Sure:
		return Disputed
	case r.Unmatched && !r.Fits:
		return Unanswerable
	case len(r.Twins) > 0:
		return Repetitive
	case disagrees || !r.Fits:
		return Unsure
	}
	return Sound
}

// GivesAway reports whether the answer can be picked without the question. The answer is the key, unless that is nil.
func (r Report) GivesAway(key *int) bool {
	return r.Standout != nil && r.Standout.Choice == *cmp.Or(key, &r.Answer)
}
