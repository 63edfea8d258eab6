package arc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/gridtest"
)

// vote returns the result of a solver whose candidates are some programs.
func vote(t *testing.T, task grid.Task, proposals ...grid.Proposal) Result {
	t.Helper()
	s := newSolver(task, Options{})
	for _, p := range proposals {
		c := s.extend(&grid.Meter{Context: t.Context()}, s.root(), p)
		if c == nil || !c.fits() {
			t.Fatalf("%s does not fit", p.Program)
		}
		s.add(c)
	}
	r := s.result()
	checkResult(t, task, r)
	return r
}

func TestAnAnswerUnlikeTheOutputsLosesTheVote(t *testing.T) {
	// No output keeps a 1, but the cheaper program leaves one in the query.
	task, want := written(grid.Same.Of, "11.3.... > 22.3....", "3..11... > 3..22...", ".3...11. > .3...22.", "11..3..1... > 22..3..2...")
	r := vote(t, task, proposal("out split only:size=2 paint:2 out", 10), proposal("out keep:1 paint:2 out", 11))
	if attempts := r.Answers[0].Attempts; len(attempts) != 2 || !attempts[0].Grid.Equal(want) || !attempts[1].Fits {
		t.Errorf("got %v, want %v and then the cheaper program's answer", attempts, want)
	}
}

func TestProgramsThatAgreeOutvoteACheaperOne(t *testing.T) {
	task, want := written(grid.Same.Of, "12 21 > 21 12", "34 43 > 43 34", "56 78 > 65 87")
	rival, agreeing := proposal("flip:y out", 10), []grid.Proposal{proposal("flip:x out", 10.1), proposal("turn:180 flip:y out", 10.2)}
	if r := vote(t, task, rival, agreeing[0]); r.Answers[0].Attempts[0].Grid.Equal(want) {
		t.Errorf("the costlier program wins alone")
	}
	if r := vote(t, task, append(agreeing, rival)...); !r.Answers[0].Attempts[0].Grid.Equal(want) {
		t.Errorf("%s wins against two programs", r.Program)
	}
}

func TestOneFaultyExampleDoesNotHideTheRule(t *testing.T) {
	for i, c := range []struct {
		program string
		effort  float64
		spoil   func(e grid.Pair) grid.Pair
	}{
		{"enlarge:2*1 frame out", 5 * little, func(e grid.Pair) grid.Pair { return grid.Pair{Input: e.Output, Output: e.Input} }},
		{"out keep:2 halo paint:5 out", 5 * little, func(e grid.Pair) grid.Pair {
			return grid.Pair{Input: e.Input, Output: gridtest.Noise(rand.New(rand.NewPCG(1, 1)), e.Input.W, e.Input.H, 6)}
		}},
		{"out keep:2 halo paint:5 out", 2 * ample, func(e grid.Pair) grid.Pair { return grid.Pair{Input: e.Input, Output: grid.New(4, 4)} }},
		{"keep:3 crop window frame out", 2 * ample, func(e grid.Pair) grid.Pair {
			return grid.Pair{Input: e.Input, Output: gridtest.Grid("4567 8976 5489 7746 9158")}
		}},
	} {
		if c.effort >= ample && !need.All() {
			continue
		}
		random := rand.New(rand.NewPCG(8, 8))
		task, want := generated(t, random, c.program)
		other, _ := generated(t, random, c.program)
		task.Examples = slices.Insert(task.Examples, i, c.spoil(other.Examples[0]))
		r := solve(t, task, Options{Effort: c.effort})
		for example, cells := range r.Wrong {
			if len(cells) > 0 != (example == i) {
				t.Errorf("for %s with example %d spoilt, %s gets %d cells of example %d wrong", c.program, i, r.Program, len(cells), example)
			}
		}
		if !attempted(r, want) {
			t.Errorf("for %s, the attempts are %v", c.program, r.Answers[0].Attempts)
		}
	}
}

func TestValidationTellsARuleFromATable(t *testing.T) {
	task, _ := written(grid.Same.Of, "1.1.. > 4.4..", ".22.. > .44..", "3...3 > 4...4", ".1.23 > .4.44")
	table := func(shown grid.Task) []grid.Proposal {
		words := []string{"out"}
		for _, e := range shown.Examples {
			words = append(words, "reset", fmt.Sprint("keep:", slices.Max(e.Input.Cells)), "paint:4", "out")
		}
		return []grid.Proposal{{Program: words, Cost: 10}}
	}
	rule := func(grid.Task) []grid.Proposal { return []grid.Proposal{proposal("paint:4 out", 10)} }
	var confidences []float64
	for i, induce := range []func(grid.Task) []grid.Proposal{table, rule} {
		s := solverWith(task, induce)
		s.search(t.Context())
		if got, want := s.validationOf(s.best), (validation{tried: 3, passed: 3 * i}); got != want {
			t.Errorf("%s: got %+v, want %+v", s.result().Program, got, want)
		}
		confidences = append(confidences, s.result().Answers[0].Confidence)
	}
	if confidences[0] >= confidences[1] {
		t.Errorf("the table has the confidence %v, and the rule %v", confidences[0], confidences[1])
	}
}

func TestConfidence(t *testing.T) {
	overdetermined, _ := generated(t, rand.New(rand.NewPCG(9, 9)), "flip:x out")
	open, _ := written(grid.Same.Of, "12 > 21", "112 > 211")
	high := solve(t, overdetermined, Options{Effort: ample}).Answers[0].Confidence
	middling := solve(t, open, Options{Effort: little}).Answers[0].Confidence
	low := solve(t, noise(3, 4), Options{Effort: little}).Answers[0].Confidence
	if high < 0.85 || middling >= high || low > 0.1 {
		t.Errorf("got %v for a plain rule, %v for one tiny example, and %v for noise", high, middling, low)
	}
}
