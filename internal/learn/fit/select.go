// Package fit chooses and trains a model for a user's data, within a budget. The data
// is sets of objects, each with an answer.
//
// Models on aggregates come first, as they are cheap, and hard to beat on few or noisy
// sets: aggregated.go has linear models and trees, and formula.go exact formulas. Networks
// get the rest of the time. One learns quickly when its structure matches the question's,
// so a short training run already tells architectures apart: candidate.go lists what to
// try, halving.go shares out the time, and run.go is one training run. The networks are
// in gated.go and general.go.
//
// dataset.go splits the sets in three. All models learn from the first part and are compared
// on the second. The third chooses nothing, and estimate.go scores the winner on it.
package fit

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/learn/tabular"
)

// Settings say how to select a model.
type Settings struct {
	Budget time.Duration

	// Steps, unless zero, is the budget in training steps, which makes the selection
	// repeatable. A Budget that is not zero then only interrupts it.
	Steps int

	Network string // the only one of [Networks] to try, unless empty
	Seed    uint64

	// Progress, if set, is told the best score so far after each training run. Calls do not overlap.
	Progress func(best Standing)

	// Tests put their own clock and count of cores here.
	testClock func() time.Time
	workers   int
}

const (
	// enoughHeld is the fewest held-back sets on which a perfect score ends the selection early.
	enoughHeld = 100

	// clearLead is the least lead, in standard errors, by which a network beats the models on
	// aggregates. It is more than the usual two, since it is the best of many tries on the same sets.
	clearLead = 3

	// These are percentages of the budget: the most that models on aggregates take before the networks, and after.
	firstFitPercent = 15
	finishPercent   = 50

	// Cross-validation of a winner on aggregates has outerFolds, but ends when it has scored enoughScored sets.
	outerFolds   = 4
	enoughScored = 1000
)

// A selection is the state of one call of [Select].
type selection struct {
	Settings
	*dataset
	clock
	end    time.Time
	cutoff time.Time // when all scoring must stop, a little after the end

	baseline entry    // the best constant answer
	entries  []entry  // the models on aggregates, best first by cross-validation; the baseline may be one
	formula  *formula // if set, its model is the first of those
	effort   tabular.Effort
	fitTime  time.Duration // that they took

	candidates []*candidate
	mu         sync.Mutex
	ranking    []*trained // the networks, best first
}

// An entry is a model with its score on the held-back sets.
type entry struct {
	*Model
	score
}

// Select fits models to d, and returns the best. If ctx ends first, the result has the best so far.
func Select(ctx context.Context, d *setfile.Data, settings Settings) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if settings.Steps > 0 && settings.Budget > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, settings.Budget)
		defer cancel()
	}
	rng := rand.New(rand.NewPCG(settings.Seed, 0))
	s, err := newSelection(d, settings, rng)
	if err != nil {
		return nil, err
	}
	if !s.varied && s.Network == "" {
		return s.finish(ctx)
	}
	if s.Network == "" || isAggregated(s.Network) {
		s.fitAggregates(ctx)
	}
	if len(s.candidates) > 0 && (s.formula == nil || s.formula.wrong > 0) {
		s.trainNetworks(ctx, rng)
	}
	switch learned := len(s.ranking) > 0 || len(s.entries) > 0 && (s.effort.Stages > 0 || s.formula != nil); {
	case learned:
		return s.finish(ctx)
	case s.Network == formulaName && ctx.Err() == nil:
		return nil, errors.New("no formula of one aggregate gives these answers (leave out --network)")
	}
	if err := ctx.Err(); err != nil && (s.Steps == 0 || !errors.Is(err, context.DeadlineExceeded)) {
		return nil, err
	}
	return nil, errors.New("no model could be trained and scored in the time (raise the budget)")
}

func newSelection(d *setfile.Data, settings Settings, rng *rand.Rand) (s *selection, err error) {
	s = &selection{Settings: settings}
	s.workers, s.Network = cmp.Or(s.workers, runtime.GOMAXPROCS(0)), strings.ToLower(s.Network)
	switch {
	case s.Steps > 0:
		s.Budget = time.Duration(s.Steps) * stepTime
	case s.testClock != nil:
		s.wall = s.testClock
	default:
		s.wall = time.Now
	}
	s.end = s.now().Add(s.Budget)
	s.cutoff = s.end.Add(s.part(overrunPercent))
	if s.dataset, err = newDataset(d, rng); err != nil {
		return nil, err
	}
	if !isAggregated(s.Network) {
		// Data that is too large for every network is left to the models on aggregates.
		if s.candidates, err = s.listCandidates(s.Network); err != nil && s.Network != "" {
			return nil, err
		}
	}
	s.baseline = s.enter(s.constant())
	return s, nil
}

// part returns a percentage of the budget.
func (s *selection) part(percent float64) time.Duration {
	return time.Duration(float64(s.Budget) * percent / 100)
}

// enter scores a model on aggregates.
func (s *selection) enter(m *Model) entry {
	answers, _ := m.Predict(context.Background(), s.held) // it takes sets of any size, and all their values are in range
	return entry{m, s.score(answers, s.heldAnswers)}
}

// fitAggregates fits the models on aggregates to the sets that the networks will train on.
func (s *selection) fitAggregates(ctx context.Context) {
	start, only := s.now(), tabular.Kind(s.Network)
	timer := s.until(ctx, start.Add(s.part(firstFitPercent)))
	a := s.aggregate(s.train, timer.part(searchShare).done)
	if s.Network == "" || s.Network == formulaName {
		if f := a.formula(timer.part(searchShare).done); f != nil {
			// It may miss one more than its share, as one mistake in a table may be among few sets.
			e, wrong := s.enter(f.model), s.missed(f.model, s.held)
			if f.wrong += wrong; wrong <= 1+int(formulaSlack*float64(len(s.held))) && e.loss <= s.baseline.loss {
				s.entries, s.formula, only = []entry{e}, f, tabular.Linear // which is then only there to compare
			}
		}
	}
	if s.Network != formulaName {
		fitted := a.fit(only, s.Seed, timer)
		s.entries, s.effort = append(s.entries, mapped(fitted.models, s.enter)...), fitted.Effort
	}
	s.fitTime = s.now().Sub(start)
	s.reportProgress()
}

// missed counts the sets whose answers a formula does not give. A half may be rounded either way.
func (s *selection) missed(formula *Model, sets []setfile.Set) (wrong int) {
	predictions := make([]prediction, len(sets))
	formula.aggregated.predict(formula.coding, predictions, sets)
	for i, p := range predictions {
		wrong += int(bit(!s.agrees(p.answer, sets[i].Answer)))
	}
	return wrong
}

func (s *selection) perfect(sc score) bool { return sc.loss == 0 && len(s.held) >= enoughHeld }

// leader returns the model that would win now.
func (s *selection) leader() entry {
	rival := s.baseline
	if len(s.entries) > 0 {
		rival = s.entries[0]
	}
	if len(s.ranking) == 0 {
		if s.Network != "" && len(s.entries) == 0 {
			rival.loss = math.Inf(1) // it only stands in for the network that was asked for
		}
		return rival
	}
	best := s.ranking[0]
	if s.Network != "" || best.lead(rival.score) >= clearLead || s.perfect(best.score) && rival.loss > 0 {
		return s.entryOf(best)
	}
	return rival
}

func (s *selection) entryOf(t *trained) entry {
	m := s.newModel(t.name, t.coding)
	m.net = t.net
	return entry{m, t.score}
}

func (s *selection) reportProgress() {
	if s.Progress != nil {
		s.Progress(s.standing(s.leader()))
	}
}

// refits reports whether the leader, if it wins, is fitted again to all the sets.
func (s *selection) refits() bool {
	return len(s.entries) > 0 && s.formula == nil && s.leader().net == nil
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

// timeToFinish returns what [selection.finish] needs of the budget.
func (s *selection) timeToFinish() time.Duration {
	const growth = 1.7 // of the time of a fit: it has a third more sets, and the machine may be busier
	switch {
	case s.counts() || !s.refits():
		return 0
	case !s.effort.Complete:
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
	if refits && !s.effort.Complete { // the first fit was short of time, so it would be scored too low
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
		if fitted := s.refit(s.all, timer); fitted != nil {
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

// searchShare is the most of a fit's time that goes on the search for conditions, and then on that for a formula.
const searchShare = 0.25

// refit fits the models on aggregates to some sets. It returns nil if time cut that well short of the fit that is scored.
func (s *selection) refit(sets []setfile.Set, timer timer) *aggregateFit {
	const enough = 0.75 // as a share of that fit's stages; the last ones gain least
	if timer.done() {
		return nil
	}
	fitted := s.aggregate(sets, timer.part(searchShare).done).fit(tabular.Kind(s.Network), s.Seed, timer)
	if len(fitted.models) == 0 || !fitted.Complete && float64(fitted.Stages) <= enough*float64(s.effort.Stages) {
		return nil
	}
	return &fitted
}
