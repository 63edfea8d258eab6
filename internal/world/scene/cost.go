package scene

import (
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// Costs, in nats. Within the close tolerance, a distance of 1 in a trait costs 1.
const (
	// looseCost is paid once by a reading that accepts loose matches. It is about a step's cost.
	looseCost = 4
	// leastSelectorCost is about the least that a selector or relation costs.
	leastSelectorCost = 2 * world.StepCost
	// rankCost is paid for each primitive that is declared before a step's. It only breaks ties.
	rankCost = 0.01
	// shadeCost is paid by a choice for being a whole colour name away from the shade that the examples show.
	shadeCost = 4
	// maxTraitCost is the most that a wrong choice pays for one trait of one object.
	maxTraitCost = 5
)

// usualLength is that of "change these, keep the rest": keep-X change out reset
// drop-X out. A longer program with several outs may fit only by chance.
const usualLength = 6

// excessCost is what a distance costs for being beyond the close tolerance. It grows as the square.
func excessCost(distance float64) float64 { return 2 * max(0, distance*distance-closeMatch) }

// Cost counts the ink that is in no object, the selectors that a program needs if
// no plainer scope had it, and each new shape. A program has to carry that shape's
// picture, unless the reading matches it loosely with an input.
func (r *reading) Cost() world.Cost {
	cost := world.Cost{Rule: r.toleranceCost() + leastSelectorCost*float64(r.setSteps), Exceptions: r.ignoredInkCost()}
	for _, shape := range r.newShapes {
		switch {
		case shape.name != "":
		case shape.novelty <= r.tolerance:
			cost.Rule += min(world.PictureCost, excessCost(shape.novelty))
		default:
			cost.Rule += world.PictureCost
		}
	}
	return cost
}

func (r *reading) ignoredInkCost() (cost float64) {
	for _, v := range slices.Concat(r.Inputs, r.Outputs, r.Queries) {
		cost += world.IgnoredInkCost(v.scene.Ignored())
	}
	return cost
}

func (r *reading) toleranceCost() float64 {
	if r.tolerance > closeMatch {
		return looseCost
	}
	return 0
}

// programCost is the cost of the reading, of p's steps, and of the pictures that p carries.
// The tolerance is no exception that a later reading could avoid, as closer ones come first.
func (r *reading) programCost(p program.Program) world.Cost {
	cost := world.Cost{Rule: r.toleranceCost(), Exceptions: r.ignoredInkCost()}
	carried := map[*observation]bool{}
	for _, word := range p {
		i := r.indexOf(word)
		if i < 0 {
			cost.Rule += world.StepCost
			continue
		}
		cost.Rule += r.primitives[i].Cost + rankCost*float64(i)
		if r.primitives[i].stage == shapeStage {
			if shape := r.newShapes[r.transforms[r.primitives[i].transform].newShape]; shape.name == "" {
				carried[shape] = true
			}
		}
	}
	// A picture that explains several examples is part of the rule. Pictures that only
	// repeat one output each are exceptions.
	if pictures := world.PictureCost * float64(len(carried)); len(carried) < len(r.Inputs) {
		cost.Rule += pictures
	} else {
		cost.Exceptions += pictures
	}
	// So are the steps of a program that may only be piecing the outputs together.
	if severalOuts := slices.Index(p, program.Out) < len(p)-1; severalOuts && (len(p) > usualLength || r.mayBeCount) {
		suspect := world.StepCost * float64(len(p)-2)
		cost.Rule, cost.Exceptions = cost.Rule-suspect, cost.Exceptions+suspect
	}
	return cost
}

// matchCost is the cost of the differences between objects and the targets that they fit.
// A choice also pays for recoloured objects that are not in the examples' shade.
func (r *reading) matchCost(objects []object, targets []*observation, isChoice bool) (cost float64) {
	for _, o := range objects {
		_, i := r.match(o, targets, r.tolerance)
		for _, distance := range r.distances(o, targets[i]) {
			cost += distance + excessCost(distance)
		}
		if name := int(o.symbol[colourFactor]); isChoice && name > 0 {
			cost += shadeCost * colourDistance(r.shade(name-1), targets[i].colour)
		}
	}
	return cost
}

// mismatch is the cost of the differences between objects and targets that they
// may not fit. Each object is compared with the target that it is most like.
func (t *interpretation) mismatch(objects []object, targets []*observation) float64 {
	total := maxTraitCost * float64(max(len(objects)-len(targets), len(targets)-len(objects)))
	for _, o := range objects {
		least := maxTraitCost * float64(stages)
		for _, target := range targets {
			sum := 0.0
			for _, distance := range t.distances(o, target) {
				sum += min(distance, maxTraitCost)
			}
			least = min(least, sum)
		}
		total += least
	}
	return total
}

// credible reports whether the examples have enough objects to support a program.
// Selectors, relations and changes of shape can memorise examples, so each
// different one counts double. A program with only one of them is always credible.
func (r *reading) credible(p program.Program) bool {
	const freeSteps, objectsPerStep = 5, 2
	memorisers, others := map[string]bool{}, 0
	for _, word := range slices.Compact(slices.Clone(p)) {
		switch i := r.indexOf(word); {
		case i < 0:
		case r.primitives[i].selector != "":
			_, selector, _ := strings.Cut(word, "-") // keep-X and drop-X count as one
			memorisers[selector] = true
		case r.primitives[i].stage == setStage, r.primitives[i].stage == shapeStage:
			memorisers[word] = true
		default:
			others++
		}
	}
	objects := 0
	for i, in := range r.Inputs {
		objects += max(len(in.observations), len(r.Outputs[i].observations))
	}
	return len(memorisers) <= 1 || 2*len(memorisers)+others <= freeSteps+objects/objectsPerStep
}
