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

// subsetBudget bounds the steps of a network over subsets, times the subsets of a
// set. It allows 20,000 steps on 5 objects, which take the LSTM a quarter of a minute.
const subsetBudget = 20000 << 5

// recipe returns the task's own recipe for its aligned network, and adapts the shared one to any other.
func (t Task) recipe(n Network) (recipe, error) {
	if n.needs == shortestPath && !n.AppliesTo(t) {
		return recipe{}, fmt.Errorf("%s needs a route to follow, and %s has none; choose another network", n.Name, t.Name)
	}
	r := t.aligned
	d, o := &r.design, &r.options
	if n.Name != t.Aligned {
		r = t.shared
		d.Width, d.Depth = cmp.Or(n.width, d.Width), n.depth
		if !n.HasRounds {
			d.Rounds = 0
		}
		if n.needs == allSubsets {
			o.Rate, o.Steps = 0.005, min(o.Steps, subsetBudget>>r.objects)
		}
	}
	d.Network, d.Pooling = cmp.Or(n.architecture, n.Name), n.pooling
	d.Features, d.Classes = len(t.Features), len(t.Classes)
	if n.selects {
		r.selectFeatures()
	}
	return r, nil
}

// selectFeatures gives the recipe a group lasso, unless it has its own.
func (r *recipe) selectFeatures() {
	if r.options.Lasso == 0 {
		r.options.Lasso, r.options.Drop = 0.001, 0.05
	}
}
