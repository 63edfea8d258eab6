package fit

// This file scores the winner on sets that chose nothing, and gives a model on aggregates its final form.

import (
	"context"
	"slices"
	"time"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/learn/tabular"
)

// Cross-validation of a winner on aggregates has outerFolds, but ends when it has scored enoughScored sets.
const (
	outerFolds   = 4
	enoughScored = 1000
)

// refits reports whether the leader, if it wins, is fitted again to all the sets.
func (s *selection) refits() bool {
	return len(s.entries) > 0 && s.leader().net == nil
}

// foldsToScore returns the parts of the training sets on which a winner on aggregates is cross-validated.
func (s *selection) foldsToScore() (folds [][2]int) {
	for n, scored := 0, len(s.test); n < outerFolds && scored < enoughScored; n++ {
		if from, to := n*len(s.train)/outerFolds, (n+1)*len(s.train)/outerFolds; from < to {
			folds, scored = append(folds, [2]int{from, to}), scored+to-from
		}
	}
	return folds
}

// timeToFinish returns what is needed of the budget after the networks.
func (s *selection) timeToFinish() time.Duration {
	const growth = 1.7 // of the time of a fit: it has a third more sets, and the machine may be busier
	switch {
	case s.counts():
		return 0
	case s.deservesRetry():
		return s.part(retryPercent)
	case !s.refits():
		return 0
	case s.formula == nil && !s.effort.Complete:
		return s.part(finishPercent)
	}
	return min(time.Duration(growth*float64(s.fitTime)*float64(1+len(s.foldsToScore()))), s.part(finishPercent))
}

// finish scores the winner on the sets that chose nothing. If it is a model on aggregates, it is then
// fitted again to all the sets, and that whole procedure is scored on further folds while time lasts.
// The held-back sets are never among those scored, since they chose it over the networks.
func (s *selection) finish(ctx context.Context) (*Result, error) {
	winner, timer, refits := s.leader(), s.until(ctx, s.end), s.refits()
	saved, trained := winner.Model, len(s.train)
	if refits && s.formula == nil && !s.effort.Complete { // the first fit was short of time, so it would be scored too low
		sets := slices.Concat(s.train, s.held)
		if fitted := s.refit(sets, timer); fitted != nil {
			saved, trained, s.effort = fitted.models[0], len(sets), fitted.Effort
		}
	}
	var t trial
	score := func(m *Model, sets []setfile.Set) error {
		answers, err := m.Predict(context.WithoutCancel(ctx), sets)
		t.add(answers, answersOf(sets))
		return err
	}
	if err := score(saved, s.test); err != nil {
		return nil, err
	}
	if refits {
		if fitted := s.refit(s.all, timer); fitted != nil && (s.formula == nil || fitted.models[0].Network == formulaName) {
			saved, trained = fitted.models[0], len(s.all)
		}
		for _, fold := range s.foldsToScore() {
			fitted := s.refit(slices.Concat(s.held, s.test, s.train[:fold[0]], s.train[fold[1]:]), timer)
			if fitted == nil {
				break
			}
			if err := score(fitted.models[0], s.train[fold[0]:fold[1]]); err != nil {
				return nil, err
			}
		}
	}
	return s.result(winner, saved, trained, t), nil
}

// refit fits the models on aggregates to some sets. It returns nil if time cut that well short of the fit that is scored.
func (s *selection) refit(sets []setfile.Set, timer timer) *aggregateFit {
	const enough = 0.75 // as a share of that fit's work; its last stages gain least
	if timer.done() {
		return nil
	}
	a := s.aggregate(sets, timer.part(searchShare).done)
	if s.formula != nil {
		if f := a.formula(timer.done); f != nil {
			return &aggregateFit{models: []*Model{f.model}}
		}
	}
	fitted := a.fit(tabular.Kind(s.Network), s.Seed, timer)
	if len(fitted.models) == 0 || !fitted.Complete && float64(fitted.Work) <= enough*float64(s.effort.Work) {
		return nil
	}
	return &fitted
}
