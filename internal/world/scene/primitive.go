package scene

import (
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/relate"
	"github.com/likewise/likewise/program"
)

// anonymous starts the name of a shape that has none: shape-1, shape-2.
const anonymous = "shape-"

// A primitive is a transform, a selector or a relation, under its name in one task.
type primitive struct {
	world.Primitive
	stage     stage
	transform int // an index into the design's transforms, unless the stage is setStage

	// A selector keeps the objects that it picks, or else drops them.
	selector string
	category int // the colour or shape to pick, for those two selectors
	keep     bool

	relation string
}

// The relations.
const (
	takeColour = "take-nearest-colour"
	takeShape  = "take-nearest-shape"
	moveToward = "move-toward-nearest"
)

var relations = []world.Primitive{
	{Name: takeColour, Family: "relate", Doc: "Gives each object the colour of its nearest neighbour", Phrase: "takes the colour of its nearest neighbour"},
	{Name: takeShape, Family: "relate", Doc: "Gives each object the shape of its nearest neighbour", Phrase: "takes the shape of its nearest neighbour"},
	{Name: moveToward, Family: "relate", Doc: "Moves each object one cell toward its nearest neighbour, on either axis or both", Phrase: "moves toward its nearest neighbour"},
}

// primitives lists those of a task, given the names of the shapes that its objects
// can become, and of the shapes that they have. A primitive costs a step for
// choosing its family, and the logarithm of the family's size for choosing it there.
// A relation costs another step, since it says both what changes and which object decides.
func (d *Design) primitives(newShapes, classes []string) []primitive {
	var all []primitive
	for i, t := range d.listTransforms() {
		if t.stage == shapeStage {
			if t.newShape >= len(newShapes) {
				continue
			}
			verb, _, _ := strings.Cut(t.Name, "-")
			t.Name = verb + "-" + newShapes[t.newShape]
		}
		all = append(all, primitive{Primitive: t.Primitive, stage: t.stage, transform: i})
	}
	for _, selector := range relate.Selectors {
		if selector != "colour" && selector != "shape" {
			all = append(all, keepAndDrop(selector, selector, 0)...)
		}
	}
	// Shapes go first, as the colour of a many-coloured object is a matter of opinion.
	for i, name := range classes[:min(len(classes), relate.Categories)] {
		all = append(all, keepAndDrop(name, "shape", i)...)
	}
	for i, c := range d.Colours {
		all = append(all, keepAndDrop(c.Name, "colour", i)...)
	}
	for _, r := range relations {
		all = append(all, primitive{Primitive: r, relation: r.Name})
	}

	all = slices.DeleteFunc(all, func(p primitive) bool { return !d.offers(p.Name, p.Family) })
	sizes := map[string]float64{}
	for _, p := range all {
		sizes[p.Family]++
	}
	for i, p := range all {
		all[i].Cost = world.StepCost + math.Log(sizes[p.Family])
		if p.relation != "" {
			all[i].Cost += world.StepCost
		}
	}
	return all
}

// keepAndDrop declares the two primitives of a selector.
func keepAndDrop(which, selector string, category int) []primitive {
	keep := world.Primitive{Name: "keep-" + which, Family: "select", Doc: "Leaves in memory only the objects that the selector picks"}
	drop := world.Primitive{Name: "drop-" + which, Family: "select", Doc: "Removes from memory the objects that the selector picks"}
	keep.Phrase, drop.Phrase = picked(which, selector), world.AllExcept+picked(which, selector)
	return []primitive{
		{Primitive: keep, selector: selector, category: category, keep: true},
		{Primitive: drop, selector: selector, category: category},
	}
}

// picked names what a selector picks, in the singular.
func picked(which, selector string) string {
	switch kind, trait, _ := strings.Cut(selector, "-"); {
	case selector == "shape":
		return "each " + world.AnyShape
	case selector == "colour":
		return "each " + which + " object"
	case kind == "odd":
		return "the object of the odd " + trait
	case kind == "common":
		return "each object of the commonest " + trait
	case trait == "pair":
		return "the " + kind + " pair"
	}
	return "the " + which + " object"
}

func names(primitives []primitive) []string {
	all := make([]string, len(primitives))
	for i, p := range primitives {
		all[i] = p.Name
	}
	return all
}

// Primitives lists the world's primitives. Those that name a shape are listed as
// patterns, and once for each shape that the world has a name for.
func (d *Design) Primitives() (all []world.Primitive) {
	for _, p := range d.primitives([]string{world.AnyShape}, []string{world.AnyShape}) {
		all = append(all, p.Primitive)
	}
	for _, s := range d.Shapes {
		for _, p := range d.primitives([]string{s.Name}, []string{s.Name}) {
			if p.stage == shapeStage || p.selector == "shape" {
				all = append(all, p.Primitive)
			}
		}
	}
	return all
}

// changesShape reports whether a word turns objects into a given shape.
func changesShape(word string) bool {
	return strings.HasPrefix(word, "become-") || strings.HasPrefix(word, "reshape-")
}

// mayNameShape reports whether a word is a primitive if a task has the right shape.
func mayNameShape(word string) bool {
	return changesShape(word) || strings.HasPrefix(word, "keep-") || strings.HasPrefix(word, "drop-")
}

// changesCounts reports whether some step of p changes the number of copies.
func (m *Model) changesCounts(p program.Program) bool {
	return slices.ContainsFunc(m.transforms, func(t transform) bool { return t.stage == countStage && slices.Contains(p, t.Name) })
}
