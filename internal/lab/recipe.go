package lab

import (
	"cmp"
	"fmt"

	"github.com/likewise/likewise/internal/nn/setnet"
)

// A recipe is the default setting of a network on a task.
type recipe struct {
	objects, samples int // zero objects are the task's default
	design           setnet.Design
	options          setnet.Options
}

// schedule returns the training of a shared recipe.
func schedule(steps int, decay float64) setnet.Options {
	return setnet.Options{Steps: steps, Batch: 32, Rate: 0.003, Clip: 1, Decay: decay}
}

// fullSchedule returns the training of a recipe at full size. It was chosen on validation samples.
func fullSchedule(steps int, decay float64) setnet.Options {
	return setnet.Options{Steps: steps, Batch: 32, Rate: 0.01, Loss: setnet.Squared, Clip: 1, Decay: decay, SOAP: true}
}

// subsetBudget bounds the steps of a network over subsets, times the subsets of a
// set. It allows 20,000 steps on 5 objects, which take the LSTM a quarter of a minute.
const subsetBudget = 20000 << 5

// recipe returns the task's own recipe for its aligned network, and adapts the shared or the full one to any other.
func (t Task) recipe(n Network, fullSize bool) (recipe, error) {
	if need, ok := required[n.needs]; ok && !n.AppliesTo(t) {
		return recipe{}, fmt.Errorf("%s needs %s, and %s has none; choose another network", n.Name, need, t.Name)
	}
	if fullSize && t.full.samples == 0 {
		return recipe{}, fmt.Errorf("%s is not one of the paper's four tasks, so it has no recipe at the paper's size", t.Name)
	}
	r := t.aligned
	d, o := &r.design, &r.options
	if n.Name != t.Aligned {
		r = t.shared
		if fullSize {
			r = t.full
		}
		d.Width, d.Depth = cmp.Or(n.width, d.Width), n.depth
		if !n.HasRounds {
			d.Rounds = 0
		}
		switch {
		case fullSize:
			r.adaptFull(n)
		case n.needs == allSubsets:
			o.Rate, o.Steps = 0.005, min(o.Steps, subsetBudget>>r.objects)
		}
	}
	d.Network, d.Pooling = cmp.Or(n.architecture, n.Name), n.pooling
	d.Features, d.Classes, d.PerObject = len(t.Features), len(t.Classes), len(t.Quantities)
	if n.selects {
		r.selectFeatures()
	}
	return r, nil
}

// adaptFull suits a recipe at full size to a network. Every network sees as many samples, but an MLP sees them in
// larger batches: SOAP's cost for a step grows with the square of a layer's inputs, of which it has up to 375.
func (r *recipe) adaptFull(n Network) {
	const mlpBatches = 8
	r.design.Depth++
	r.design.Recurrent = r.design.Recurrent && n.Name == setnet.GNN
	r.design.Conditioned = !r.design.Recurrent
	if n.Name == setnet.MLP || n.Name == setnet.SortedMLP {
		r.options.Batch *= mlpBatches
		r.options.Steps /= mlpBatches
	}
}

// selectFeatures gives the recipe a group lasso, unless it has its own.
func (r *recipe) selectFeatures() {
	if r.options.Lasso == 0 {
		r.options.Lasso, r.options.Drop = 0.001, 0.05
	}
}
