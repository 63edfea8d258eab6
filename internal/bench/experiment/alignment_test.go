package experiment

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/bench/report"
	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/bench/theory"
	"github.com/likewise/likewise/internal/lab"
	"github.com/likewise/likewise/internal/learn/graph"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// alignmentClaims makes the whole report from runs that train nothing: a trial is perfect if it learns, and otherwise worthless.
func alignmentClaims(t *testing.T, o Options, learns func(lab.Trial) bool) (claims []report.Claim) {
	t.Helper()
	score := func(trial lab.Trial) float64 {
		if learns(trial) {
			return 1
		}
		return 0
	}
	trials, searches, extrapolations := theory.Trials, theory.Searches, theory.Extrapolations
	trials.Measure = func(_ context.Context, trial lab.Trial, _ uint64) (lab.Outcome, error) {
		return lab.Outcome{Test: lab.Score{Accuracy: score(trial), ByHops: map[int]float64{fewestHops: score(trial), mostHops: score(trial)}}}, nil
	}
	searches.Measure = func(_ context.Context, s lab.Search, _ uint64) (lab.Complexity, error) {
		if learns(s.Trial) {
			return lab.Complexity{Samples: 10, Reached: true}, nil
		}
		return lab.Complexity{Samples: s.Trial.Samples}, nil
	}
	extrapolations.Measure = func(_ context.Context, e theory.Extrapolation, _ uint64) ([]float64, error) {
		return slices.Repeat([]float64{score(e.Trial)}, len(e.Objects)), nil
	}
	graphs := graphTrials
	graphs.Measure = func(_ context.Context, g graphTrial, _ uint64) ([]float64, error) {
		standIn := lab.Trial{Task: lab.MonsterTrainer, Network: ourNetwork(lab.MonsterTrainer)}
		if g.Network == graph.MessagePassing {
			return make([]float64, len(g.Nodes)), nil
		}
		return slices.Repeat([]float64{score(standIn)}, len(g.Nodes)), nil
	}
	o.Dir = t.TempDir()
	study, err := alignment.Plan(o)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range study.Missing() {
		if err := sweep.Execute(t.Context(), study.Dir, r, &trials, &searches, &extrapolations, &graphs); err != nil {
			t.Fatal(err)
		}
	}
	r, err := finish(t.Context(), study)
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range r.Sections {
		claims = append(claims, section.Claims...)
	}
	return claims
}

func TestAlignmentVerdictsFollowTheMeasurements(t *testing.T) {
	asPublished := func(t lab.Trial) bool {
		switch t.Task {
		case lab.MaxDifference:
			return t.Network == setnet.DeepSets || t.Network == setnet.GNN
		case lab.MonsterTrainer:
			return t.Network == setnet.GNN && t.Rounds > 1
		case lab.Physics, lab.Knapsack:
			return false
		case lab.SubsetSum:
			return t.Network == setnet.Exhaustive
		}
		return t.Network == setnet.GNN || t.Objects == 2
	}
	for _, c := range alignmentClaims(t, Options{}, asPublished) {
		if c.Held != c.Published {
			t.Errorf("when only the paper's results come true, %q is %s", c.Text, c.Verdict())
		}
	}
	for _, c := range alignmentClaims(t, Options{}, func(t lab.Trial) bool { return t.Network == ourNetwork(t.Task) }) {
		if aboutGNN := strings.Contains(c.Text, "the GNN beats"); c.Held == (c.Published || aboutGNN) {
			t.Errorf("when only our networks learn, %q is %s", c.Text, c.Verdict())
		}
	}
	for _, c := range alignmentClaims(t, Options{}, func(lab.Trial) bool { return true }) {
		if c.Held && c.Published {
			t.Errorf("%q holds when every network learns everything", c.Text)
		}
	}
}

func TestAQuickRunRefutesNothing(t *testing.T) {
	for _, c := range alignmentClaims(t, Options{Quick: true}, func(lab.Trial) bool { return false }) {
		if c.Verdict() != "Not tested" || c.Held || c.Cause != (report.Cause{}) {
			t.Errorf("when nothing is learned, got %+v", c)
		}
	}
	for _, c := range alignmentClaims(t, Options{Quick: true}, func(t lab.Trial) bool { return t.Network == setnet.GNN || t.Network == ourNetwork(t.Task) }) {
		if comparesWithMLP := strings.Contains(c.Text, "the MLP"); (c.Published || comparesWithMLP) && c.Held || strings.Contains(c.Text, "reaches 99%") && !c.Held {
			t.Errorf("when the GNN and our networks learn, %q is %s", c.Text, c.Verdict())
		}
	}
}

func TestOnlyFourRoundsAreTheThreshold(t *testing.T) {
	for least := 1; least <= mostRounds+1; least++ {
		claims := alignmentClaims(t, Options{FullSize: true, Only: []string{"depth"}}, func(trial lab.Trial) bool {
			if trial.Objects != 11 {
				t.Errorf("got %+v, want 11 monsters", trial)
			}
			return trial.Rounds >= least
		})
		c := claims[len(claims)-1]
		if c.Held != (least == 4) || c.Held != (c.Cause.Tested == "") || strings.Contains(c.Cause.Tested, "fails to fit") != (least > 4) ||
			strings.Contains(c.Cause.Tested, "another algorithm") != (least < 4) {
			t.Errorf("when %d rounds or more learn, got %+v", least, c)
		}
	}
}

func TestWorkersKnowEveryKind(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, suite := range Suites {
		study, err := suite.Plan(Options{Dir: t.TempDir(), Quick: true})
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		for _, r := range study.Missing() {
			if seen[r.Kind] {
				continue
			}
			seen[r.Kind] = true
			if err := sweep.Execute(stopped, study.Dir, r, Kinds()...); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, want a run that starts and is stopped", err)
			}
		}
	}
}
