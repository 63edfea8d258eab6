// Package tabular fits linear models and boosted trees to a table of numbers, and
// chooses their settings and their blend by cross-validation.
//
// Each learner works in stages, from the simplest model to the most complex. The
// folds go through the stages together until their held-out rows stop gaining, and
// the result is the mean of the folds' models at the best stage. It does not depend
// on the number of cores.
package tabular

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// Folds is the number of parts in cross-validation. Row i is held out of fold i % Folds.
const Folds = 5

// A Problem is a table with at least two rows, in random order, and the answer for each.
type Problem struct {
	Columns [][]float64 // NaN is a blank
	Main    int         // how many of the first columns are likeliest to matter
	Answers []float64   // numbers, or the indexes of classes
	Classes int         // 0 for numbers
}

// cells measures the work of a stage.
func (p Problem) cells() int { return len(p.Answers) * max(len(p.Columns), 1) * outputsFor(p.Classes) }

// A Kind is a family of models.
type Kind string

// The kinds, from the simplest.
const (
	Constant Kind = "constant"
	Linear   Kind = "linear"
	Trees    Kind = "boosted-trees"
	Blend    Kind = "linear-and-trees"
)

// A Fitted is the best model of a kind.
type Fitted struct {
	Kind  Kind
	Model Model
	Loss  float64 // in cross-validation, in units that only compare the models of one problem

	// HeldOut has the outputs for some rows, by their index, from models that were not trained on them.
	HeldOut map[int][]float64
}

// An Effort says how far a fit got.
type Effort struct {
	Work     int  // the stages of all learners, times the cells of the table
	Complete bool // time cut none short
}

// A recipe is a learner with its settings.
type recipe struct {
	kind     Kind
	start    func(*fold, recipe) learner
	stages   int     // at most
	patience int     // stages without a gain, after which it ends
	until    float64 // the share of the time by which it must end
	maxCells int     // unless 0, the largest table for which it is worth its time

	knee float64 // see [target.approximate]

	lasso    float32 // the share of the penalty that is on the weights' sizes
	mainOnly bool

	depth int // the last level may split at most maxLeaves
	rate  float32
}

// smallTable is the most cells on which all recipes take well under a second.
const smallTable = 100_000

// recipes has the cheap and strong ones first. Trees of the kind [Blend] start from the best linear model.
var recipes = []recipe{
	{kind: Linear, start: newElasticNet, stages: 14, patience: 3, until: 0.3, knee: 0.5, lasso: 0.9},
	{kind: Linear, start: newElasticNet, stages: 18, patience: 3, until: 0.4, knee: 1.5, mainOnly: true},
	{kind: Trees, start: newBooster, stages: 60, patience: 3, until: 0.85, knee: 0.5, depth: 5, rate: 0.1},
	{kind: Blend, start: newBooster, stages: 40, patience: 3, until: 1, knee: 0.5, depth: 3, rate: 0.08},
	{kind: Linear, start: newElasticNet, stages: 18, patience: 3, until: 1, knee: 1.5, maxCells: smallTable},
	{kind: Trees, start: newBooster, stages: 60, patience: 3, until: 1, knee: 1, depth: 2, rate: 0.1, maxCells: smallTable},
}

// A learner improves the scores of a fold, in stages.
type learner interface {
	advance(stop func() bool)
	model() Model // what it has added to the scores
}

// A table is a problem in the forms that the learners read.
type table struct {
	Problem
	target
	standardised []standardised
	binned       []binned
	held         []int32 // the rows that some fold holds out
}

// A fold is a model in training on some rows, with its scores for all.
type fold struct {
	*table
	train, held []int32
	base        Model // what the learner started from
	scores      scores
	rng         *rand.Rand
}

// A validated is a recipe at its best stage.
type validated struct {
	kind    Kind
	folds   []fold // each with its whole model as its base
	heldOut scores
	loss    float64
}

// Fit returns the best model of each kind that it had time for, the best first. Unless
// only is empty, it tries no more kinds than that one needs. It may ask from any goroutine what
// share of its time is spent.
func Fit(p Problem, only Kind, seed uint64, spent func() float64) (fitted []Fitted, effort Effort) {
	t := newTable(p)
	constant := t.constantFolds()
	all := []*validated{constant}
	effort.Complete = true
	for n, r := range recipes {
		if r.maxCells > 0 && p.cells() > r.maxCells || only != "" && only != Blend && only != r.kind {
			continue
		}
		from := constant
		if r.kind == Blend {
			from = bestOf(all, Linear)
		}
		stop := func() bool { return spent() >= r.until }
		if from != nil && !stop() {
			v, trained := t.validate(r, from, seed+uint64(n), stop)
			all, effort.Work = append(all, v), effort.Work+trained*p.cells()
		}
		effort.Complete = effort.Complete && !stop()
	}
	for _, kinds := range [][]Kind{{Constant}, {Linear}, {Trees}, {Blend, Linear, Trees}} {
		members := slices.DeleteFunc(slices.Clone(all), func(v *validated) bool { return !slices.Contains(kinds, v.kind) })
		if bestOf(members, kinds[0]) != nil {
			fitted = append(fitted, t.blend(kinds[0], members))
		}
	}
	slices.SortStableFunc(fitted, func(a, b Fitted) int { return cmp.Compare(a.Loss, b.Loss) })
	return fitted, effort
}

// BestConstant returns the model that gives the median answer, or each class its share.
func BestConstant(answers []float64, classes int) Model {
	t, rows := newTarget(answers, classes), make([]int32, len(answers))
	for i := range rows {
		rows[i] = int32(i)
	}
	return t.restore(t.constant(rows))
}

func bestOf(all []*validated, kind Kind) (best *validated) {
	for _, v := range all {
		if v.kind == kind && (best == nil || v.loss < best.loss) {
			best = v
		}
	}
	return best
}

func newTable(p Problem) *table {
	t := &table{Problem: p, target: newTarget(p.Answers, p.Classes)}
	for _, column := range p.Columns {
		t.standardised, t.binned = append(t.standardised, standardise(column)), append(t.binned, bin(column))
	}
	t.standardised = append(t.standardised, standardised{values: slices.Repeat([]float32{1}, len(p.Answers))})
	return t
}

// constantFolds divides the rows, and gives each fold its best constant. A large table gets only the first folds.
func (t *table) constantFolds() *validated {
	const (
		enoughHeld  = 3000      // rows, to choose by
		enoughCells = 2_000_000 // of all folds, which then take a few seconds
	)
	v := &validated{kind: Constant, heldOut: t.newScores()}
	for n := 0; n < min(Folds, len(t.answers)) && len(t.held) < enoughHeld && n*t.cells() < enoughCells; n++ {
		f := fold{table: t, scores: t.newScores()}
		for i := range int32(len(t.answers)) {
			if int(i)%Folds == n {
				f.held = append(f.held, i)
			} else {
				f.train = append(f.train, i)
			}
		}
		f.base = t.constant(f.train)
		for k, o := range f.base {
			kernel.Affine(f.scores[k], f.scores[k], 0, float32(o.Bias))
		}
		f.report(v.heldOut)
		v.folds, t.held = append(v.folds, f), append(t.held, f.held...)
	}
	v.loss = t.loss(v.heldOut, t.held)
	return v
}

// report copies the scores of the rows that f holds out.
func (f *fold) report(heldOut scores) {
	for k := range heldOut {
		for _, i := range f.held {
			heldOut[k][i] = f.scores[k][i]
		}
	}
}

// validate trains a recipe on each fold of another model. It returns the best stage, and how many it trained.
func (t *table) validate(r recipe, from *validated, seed uint64, stop func() bool) (best *validated, stages int) {
	const (
		leastGain = 1e-3 // as a share of the loss, that renews the patience
		maxTrees  = 2000 // of a fold, which keeps a model's file to a few megabytes
	)
	if r.depth > 0 {
		r.stages = min(r.stages, max(maxTrees/treesPerStage/len(from.heldOut), 1))
		r.rate *= float32(min(len(from.heldOut), 2)) // makes up for the damping of several logits
	}
	folds, learners := slices.Clone(from.folds), make([]learner, len(from.folds))
	for n := range folds {
		folds[n].scores, folds[n].rng = folds[n].scores.clone(), rand.New(rand.NewPCG(seed, uint64(n)))
		learners[n] = r.start(&folds[n], r)
	}
	best = &validated{r.kind, slices.Clone(from.folds), from.heldOut, from.loss}
	added := make([]Model, len(folds))
	for idle := 0; stages < r.stages && idle < r.patience && !stop(); stages++ {
		heldOut := t.newScores()
		var wg sync.WaitGroup
		for n, l := range learners {
			wg.Go(func() {
				l.advance(stop)
				folds[n].report(heldOut)
			})
		}
		wg.Wait()
		loss := t.loss(heldOut, t.held)
		switch {
		case loss < best.loss*(1-leastGain):
			idle = 0
		case r.depth > 0 || best.loss < from.loss*(1-leastGain) || loss > from.loss*(1+10*leastGain): // a penalty may still be too high for any effect
			idle++
		}
		if loss < best.loss {
			best.heldOut, best.loss = heldOut, loss
			for n, l := range learners {
				best.folds[n].scores, added[n] = folds[n].scores.clone(), l.model()
			}
		}
	}
	for n, m := range added {
		whole := make(Model, len(best.heldOut))
		whole.add(from.folds[n].base, 1)
		whole.add(m, 1)
		best.folds[n].base = whole
	}
	return best, stages
}

// blend returns a mean of some of the members. It picks them one by one, each time the
// one that helps most, and may pick one again (Caruana et al.'s ensemble selection).
func (t *table) blend(kind Kind, members []*validated) Fitted {
	const picks = 6 // finer weights would fit noise
	var (
		mean, times = t.newScores(), make([]float64, len(members))
		loss        float64
	)
	for n := range picks {
		var best scores
		pick, share := 0, 1/float32(n+1)
		for m, member := range members {
			next := t.newScores()
			for k := range next {
				kernel.Axpy(next[k], mean[k], 1-share)
				kernel.Axpy(next[k], member.heldOut[k], share)
			}
			if l := t.loss(next, t.held); best == nil || l < loss {
				best, loss, pick = next, l, m
			}
		}
		mean = best
		times[pick]++
	}
	sum := make(Model, len(mean))
	for m, member := range members {
		for _, f := range member.folds {
			if times[m] > 0 {
				sum.add(f.base, times[m]/picks/float64(len(member.folds)))
			}
		}
	}
	out := Fitted{Kind: kind, Model: t.restore(sum), Loss: loss, HeldOut: make(map[int][]float64)}
	for _, i := range t.held {
		for k := range mean {
			out.HeldOut[int(i)] = append(out.HeldOut[int(i)], t.centre+t.scale*float64(mean[k][i]))
		}
	}
	return out
}
