package lab

import (
	"cmp"
	"context"
	"fmt"

	"github.com/likewise/likewise/internal/nn/setnet"
)

// defaultTestSamples is how many fresh samples score a trial that does not say.
const defaultTestSamples = 2000

// A Trial is one experiment: a network trained on a task, then scored. Only Task
// and Network are needed; a zero field takes its value from their recipe.
type Trial struct {
	Task    string `json:"task"`
	Network string `json:"network"` // one of [Networks]

	// FullSize chooses the recipe for sets of the paper's size, which trains for minutes and not seconds.
	FullSize bool `json:"fullSize,omitempty"`

	Objects     int `json:"objects,omitempty"`
	Jumps       int `json:"jumps,omitempty"`
	Samples     int `json:"samples,omitempty"`     // to train on
	TestObjects int `json:"testObjects,omitempty"` // default Objects
	TestSamples int `json:"testSamples,omitempty"` // and as many for validation

	Width  int     `json:"width,omitempty"`
	Depth  int     `json:"depth,omitempty"`
	Rounds int     `json:"rounds,omitempty"`
	Steps  int     `json:"steps,omitempty"`
	Batch  int     `json:"batch,omitempty"`
	Rate   float64 `json:"rate,omitempty"`

	// Pooling, unless empty, replaces the sum of Deep Sets or of the GNN.
	Pooling setnet.Pooling `json:"pooling,omitempty"`
	// Select adds feature selection to a recipe that has none.
	Select bool `json:"select,omitempty"`

	// Epsilon, unless zero, is the greatest error of a number, or of an object's answer, that
	// counts as right, in place of the task's own rule.
	Epsilon float64 `json:"epsilon,omitempty"`
}

// An Outcome is how well a trained network did. The weights are those of the
// last step, so validation samples do not steer training: they are for choosing among trials.
type Outcome struct {
	Trial   Trial `json:"trial"` // with the recipe's values filled in
	Weights int   `json:"weights"`

	Train      Score `json:"train"` // on at most TestSamples of the training samples
	Validation Score `json:"validation"`
	Test       Score `json:"test"`

	Features []string `json:"features"` // those that were not dropped
}

// Run trains and scores a trial. The same seed gives the same outcome on any number of cores.
func Run(ctx context.Context, trial Trial, seed uint64) (Outcome, error) {
	p, err := newPlan(trial)
	if err != nil {
		return Outcome{}, err
	}
	model, train, err := p.fit(ctx, seed)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Trial: p.Trial, Weights: model.Params.Len()}
	for f, name := range p.task.Features {
		if model.Scaling.Scales[f] != 0 {
			out.Features = append(out.Features, name)
		}
	}
	if out.Train, err = p.score(ctx, model, train[:min(len(train), p.TestSamples)]); err != nil {
		return Outcome{}, err
	}
	if out.Validation, err = p.scoreFresh(ctx, model, p.Objects, seed, Validation); err != nil {
		return Outcome{}, err
	}
	if out.Test, err = p.scoreFresh(ctx, model, p.TestObjects, seed, Test); err != nil {
		return Outcome{}, err
	}
	return out, nil
}

// Extrapolate trains a trial once, and returns its test accuracy on sets of each size.
func Extrapolate(ctx context.Context, trial Trial, sizes []int, seed uint64) ([]float64, error) {
	p, err := newPlan(trial)
	if err != nil {
		return nil, err
	}
	model, _, err := p.fit(ctx, seed)
	if err != nil {
		return nil, err
	}
	accuracies := make([]float64, len(sizes))
	for i, objects := range sizes {
		score, err := p.scoreFresh(ctx, model, objects, seed, Test)
		if err != nil {
			return nil, err
		}
		accuracies[i] = score.Accuracy
	}
	return accuracies, nil
}

// Resolve returns the trial with its recipe's values filled in, or the reason why it cannot run.
func (t Trial) Resolve() (Trial, error) {
	p, err := newPlan(t)
	return p.Trial, err
}

// A plan is a trial with all its settings filled in and checked.
type plan struct {
	Trial
	task    Task
	design  setnet.Design
	options setnet.Options
}

func newPlan(t Trial) (plan, error) {
	task, err := Find(t.Task)
	if err != nil {
		return plan{}, err
	}
	network, err := FindNetwork(t.Network)
	if err != nil {
		return plan{}, err
	}
	r, err := task.recipe(network, t.FullSize)
	if err != nil {
		return plan{}, err
	}
	size, err := task.resolve(Size{cmp.Or(t.Objects, r.objects), t.Jumps})
	if err != nil {
		return plan{}, err
	}
	t.Objects, t.Jumps, t.TestObjects = size.Objects, size.Jumps, cmp.Or(t.TestObjects, size.Objects)
	if _, err := task.resolve(Size{t.TestObjects, t.Jumps}); err != nil {
		return plan{}, err
	}
	t.Samples, t.TestSamples = cmp.Or(t.Samples, r.samples), cmp.Or(t.TestSamples, defaultTestSamples)
	if min(t.Samples, t.TestSamples, t.Steps) < 0 || !(t.Epsilon >= 0) {
		return plan{}, fmt.Errorf("%s on %s: samples, steps and epsilon may not be negative", t.Network, t.Task)
	}

	if t.Pooling != "" && !network.pools {
		return plan{}, fmt.Errorf("%s has no choice of pooling; %s and %s do", t.Network, setnet.DeepSets, setnet.GNN)
	}
	if t.Select {
		r.selectFeatures()
	}

	d, o := r.design, r.options
	if t.Select && d.Recurrent {
		// The group lasso reaches only the first round, so it would drop features that the later ones need.
		return plan{}, fmt.Errorf("%s on %s cannot select features at full size; choose one or the other", t.Network, t.Task)
	}
	d.Pooling = cmp.Or(t.Pooling, d.Pooling)
	d.Objects = t.Objects
	if most := d.MaxObjects(); max(t.Objects, t.TestObjects) > most {
		return plan{}, fmt.Errorf("this %s takes at most %d objects, not %d", t.Network, most, max(t.Objects, t.TestObjects))
	}
	override(&t.Width, &d.Width)
	override(&t.Depth, &d.Depth)
	override(&t.Rounds, &d.Rounds)
	override(&t.Steps, &o.Steps)
	override(&t.Batch, &o.Batch)
	override(&t.Rate, &o.Rate)
	if err := cmp.Or(d.Check(), o.Check()); err != nil {
		return plan{}, err
	}
	return plan{t, task, d, o}, nil
}

// override sets both to the value asked for or, if that is zero, to the recipe's.
func override[T comparable](asked, recipe *T) {
	*asked = cmp.Or(*asked, *recipe)
	*recipe = *asked
}

func (p plan) fit(ctx context.Context, seed uint64) (*setnet.Model, []setnet.Sample, error) {
	train, err := p.task.Generate(Size{p.Objects, p.Jumps}, p.Samples, seed, Train)
	if err != nil {
		return nil, nil, err
	}
	model, err := setnet.Fit(ctx, p.design, train, p.options, seed)
	if err != nil {
		return nil, nil, fmt.Errorf("%s on %s: %w", p.Network, p.Task, err)
	}
	return model, train, nil
}

// scoreFresh scores a model on fresh samples.
func (p plan) scoreFresh(ctx context.Context, model *setnet.Model, objects int, seed uint64, stream Stream) (Score, error) {
	samples, err := p.task.Generate(Size{objects, p.Jumps}, p.TestSamples, seed, stream)
	if err != nil {
		return Score{}, err
	}
	return p.score(ctx, model, samples)
}
