package scene

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

// judge tries each of a query's choices as one more example, attempt by
// attempt, until some choice fits. The first attempt is the one that found p.
func (m *Model) judge(ctx context.Context, find search.Searcher, method Method, p program.Program, query int, attempts []attempt) (outputs []*task.Output, costs []float64) {
	first := attempts[0]
	drawn := m.run(first.interpretation, p, first.Queries[query])
	for _, choice := range first.Choices[query] {
		outputs, costs = append(outputs, nil), append(costs, task.Unfit+first.unlikeness(drawn, choice.things))
	}
	for _, a := range attempts {
		fits := false
		for i, choice := range a.Choices[query] {
			if ctx.Err() != nil {
				return outputs, costs
			}
			f := m.try(ctx, find, a, append(slices.Clip(a.Inputs), a.Queries[query]), append(slices.Clip(a.Outputs), choice), nil)
			if f.Found && f.credible(method) {
				costs[i] = f.cost() + a.offShade(m.run(a.interpretation, f.Program, a.Queries[query]), choice.things)
				outputs[i], fits = m.output(a.interpretation, f.Program, a.Queries[query]), true
			}
		}
		if fits {
			break
		}
	}
	return outputs, costs
}

// cost charges for each step, a little more for a less usual one, and for doubt.
func (f *finding) cost() float64 {
	const perRank = 0.01
	cost := f.doubt
	for _, name := range f.Program {
		cost += task.StepCost + perRank*float64(slices.Index(names(f.primitives), name))
	}
	return cost
}

// offShade charges for each recoloured object whose target is not the shade that the examples show.
func (a attempt) offShade(objects []object, targets []*thing) (cost float64) {
	const perName = 4 // nats for the distance between two colours' names
	for _, o := range objects {
		if name := int(o.symbol[colourFactor]); name > 0 {
			_, i, _ := a.match(o, targets, a.tolerance)
			cost += perName * colourDistance(a.shade(name-1), targets[i].colour)
		}
	}
	return cost
}

// unlikeness sums, over the traits, how far each object is from the target that it is most like.
func (t *interpretation) unlikeness(objects []object, targets []*thing) float64 {
	const worst = 5 // for one trait
	total := worst * float64(max(len(objects)-len(targets), len(targets)-len(objects)))
	for _, o := range objects {
		least := worst * float64(stages)
		for _, target := range targets {
			sum := 0.0
			for _, d := range t.doubts(o, target) {
				sum += min(d, worst)
			}
			least = min(least, sum)
		}
		total += least
	}
	return total
}
