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
// on the second. The third chooses nothing, and finish.go scores the winner on it.
package fit

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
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

	// These are percentages of the budget: the most that models on aggregates take before the
	// networks, after them if that was too little and they trail, and after them if they lead.
	firstFitPercent = 15
	retryPercent    = 35
	finishPercent   = 50

	// searchShare is the most of a fit's time that goes on the search for conditions, and then on that for a formula.
	searchShare = 0.3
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
	if len(s.candidates) == 0 {
		s.fitAggregates(s.until(ctx, s.now().Add(s.part(100-finishPercent))))
	} else if s.Network == "" {
		s.fitAggregates(s.until(ctx, s.now().Add(s.part(firstFitPercent))))
	}
	if len(s.candidates) > 0 && (s.formula == nil || s.formula.wrong > 0) {
		s.trainNetworks(ctx, rng)
	}
	if s.deservesRetry() && s.end.Sub(s.now()) > s.part(firstFitPercent) && ctx.Err() == nil {
		s.fitAggregates(s.until(ctx, s.end))
	}
	switch learned := len(s.ranking) > 0 || len(s.entries) > 0 && (s.effort.Work > 0 || s.formula != nil); {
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
func (s *selection) fitAggregates(timer timer) {
	start, only := s.now(), tabular.Kind(s.Network)
	s.entries = nil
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

// deservesRetry reports whether the models on aggregates may trail a network only for lack of time.
func (s *selection) deservesRetry() bool {
	const nearlyExact = 0.9 // as a share of the sets: so good a network gains more from the time
	return len(s.entries) > 0 && !s.effort.Complete && s.formula == nil && s.leader().net != nil && s.leader().right < nearlyExact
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
