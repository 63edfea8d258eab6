package scene

import (
	"slices"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// Costs, in nats. Within the close tolerance, a distance of 1 in a trait costs 1.
const (
	// looseCost is paid once by a reading that accepts loose matches. It is about a step's cost.
	looseCost = 4
	// loosePlacesCost is paid by an unlikely interpretation. It is about that of the four shifts that it might overlook.
	loosePlacesCost = 16
	// loneExampleCost is the part of a long program with selectors that counts as an exception if there is only one
	// example, which such a program may fit by chance. It is enough to have the pictures read as figures too.
	loneExampleCost = 4 * world.StepCost
	// rereadCost is how much must be left unexplained for the pictures to be read again.
	// It is more than a picture leaves that two examples share.
	rereadCost = 4 * world.StepCost
	// rankCost is paid for each primitive that is declared before a step's. It only breaks ties.
	rankCost = 0.01
	// shadeCost is paid by a choice for being a whole colour name away from the shade that the examples show.
	shadeCost = 4
	// maxTraitCost is the most that a wrong choice pays for one trait of one object.
	maxTraitCost = 5
)

// The costs that bound a search, in nats.
const (
	// usualCost is a little above that of "change these, keep the rest": keep-X change
	// out reset drop-X out. A dearer program may only be piecing the outputs together.
	usualCost = 11 * world.StepCost
	// rivalMargin is how much more than the cheapest program a rival may cost. Adding
	// any step costs at least this, so no rival has a step that the examples do not need.
	rivalMargin = world.StepCost - rankCost
	// mergeCost is paid for an object that is drawn on top of its copy, as when a row is pushed against an edge.
	// A change of count is the likelier reason for fewer copies.
	mergeCost = 2 * world.StepCost
	// choiceMargin is how much a choice may add to the cost of the examples' program:
	// a selector, a change and an out. A dearer choice would score under a millionth.
	choiceMargin = 6 * world.StepCost
)

// spelledOutCost is about what it takes to describe the outputs with no rule, apart from
// their pictures: half a board, and for each target which object it is and where it goes.
func spelledOutCost(outputs []view) float64 {
	cost := world.BoardCost / 2.0
	for _, v := range outputs {
		cost += 2 * world.StepCost * float64(len(v.observations))
	}
	return cost
}

// excessCost is what a distance costs for being beyond the close tolerance. It grows as the square.
func excessCost(distance float64) float64 { return 2 * max(0, distance*distance-closeMatch) }

// cost counts the ink that is in no object, and each new shape. A program has to
// carry that shape's picture, unless the reading matches it loosely with an input.
func (r *reading) cost() world.Cost {
	cost := world.Cost{Rule: r.loosenessCost(), Exceptions: r.ignoredInkCost()}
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

// avoidablePictureCost is what a search pays to turn objects into a shape. It leaves
// out a picture that every program has to carry, since that decides nothing.
func (r *reading) avoidablePictureCost(shape *observation) float64 {
	if shape.name == "" && shape.novelty <= r.tolerance {
		return world.PictureCost
	}
	return 0
}

func (r *reading) ignoredInkCost() (cost float64) {
	for _, v := range slices.Concat(r.Inputs, r.Outputs, r.Queries) {
		cost += world.IgnoredInkCost(v.scene.Ignored())
	}
	return cost
}

// loosenessCost is paid for loose matches and loose places.
func (r *reading) loosenessCost() (cost float64) {
	if r.tolerance > closeMatch {
		cost += looseCost
	}
	if r.unlikely {
		cost += loosePlacesCost
	}
	return cost
}

// rankCost breaks ties in favour of earlier primitives, and of using one selector twice.
func (r *reading) rankCost(p program.Program) (cost float64) {
	asked := map[question]bool{}
	for _, word := range p {
		if i := r.indexOf(word); i >= 0 {
			if q := (question{r.primitives[i].selector, r.primitives[i].category}); q.selector == "" || !asked[q] {
				cost, asked[q] = cost+rankCost*float64(i), true
			}
		}
	}
	return cost
}

// programCost is the cost of the reading, of p's steps, and of the pictures that p carries.
func (r *reading) programCost(p program.Program) world.Cost {
	steps, selects, carried := 0.0, false, map[*observation]bool{}
	for _, word := range p {
		i := r.indexOf(word)
		if i < 0 {
			steps += world.StepCost
			continue
		}
		steps, selects = steps+r.primitives[i].Cost, selects || r.primitives[i].stage == setStage
		if r.primitives[i].stage == shapeStage {
			if shape := r.newShapes[r.transforms[r.primitives[i].transform].newShape]; shape.name == "" {
				carried[shape] = true
			}
		}
	}
	// A picture is an exception in so far as it only repeats one example's output.
	pictures := world.PictureCost * float64(len(carried))
	exceptions := pictures * min(1, float64(len(carried))/float64(max(len(r.Inputs), 1)))
	// So are the steps of a dear program, which another reading might replace with one.
	if steps > usualCost {
		exceptions += steps - 2*world.StepCost
	} else if steps > usualCost/2 && selects && len(r.Inputs) == 1 {
		exceptions += loneExampleCost
	}
	return world.Cost{
		Rule:       steps + r.rankCost(p) + pictures - exceptions,
		Exceptions: exceptions + r.loosenessCost() + r.ignoredInkCost(),
	}
}

// matchCost is the cost of the differences between objects and the targets that they fit. Those of a
// loose match are exceptions. A choice also pays for recoloured objects that are not in the examples' shade.
func (r *reading) matchCost(objects []object, targets []*observation, isChoice bool) (cost world.Cost) {
	for _, o := range objects {
		i, _ := r.match(o, targets, r.tolerance)
		distances, part := r.distances(o, targets[i]), &cost.Rule
		if slices.Max(distances[:]) > closeMatch {
			part = &cost.Exceptions
		}
		for _, distance := range distances {
			*part += distance + excessCost(distance)
		}
		if name := int(o.symbol[colourFactor]); isChoice && name > 0 {
			cost.Rule += shadeCost * colourDistance(r.shade(name-1), targets[i].colour)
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
