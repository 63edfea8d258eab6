package scene

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/sprite"
	"github.com/likewise/likewise/internal/world/scene/relate"
	"github.com/likewise/likewise/program"
)

// An interpretation is a segmentation whose shapes have been named, with the primitives that follow from them.
type interpretation struct {
	*Model
	segmentation
	cache
	newShapes  []*observation // the shapes that objects can become
	classes    []*observation // the first observation of each different shape
	primitives []primitive
	// unlikely says that places are loose, though the examples could have shown a shift.
	unlikely bool
	// shiftCorrections holds, for each number of shifts, how much further than that the examples' objects move.
	shiftCorrections map[image.Point][2]float64
}

// fork returns a copy with a cache of its own, so that a solution is safe for concurrent use.
func (t *interpretation) fork(ctx context.Context) *interpretation {
	forked := *t
	forked.cache = newCache(ctx)
	return &forked
}

// interpret names the shapes of a segmentation. Objects can become the shapes of
// the examples' outputs, and the named ones.
func (m *Model) interpret(c cache, s segmentation, named []*observation) *interpretation {
	t := &interpretation{Model: m, segmentation: s, cache: c}
	found := t.findNewShapes(maxNewShapes - len(named))
	t.newShapes = slices.Concat(found, named)
	catalogue := m.newCatalogue()
	for _, v := range slices.Concat(s.Queries, s.Inputs, []view{{observations: t.newShapes}}, s.Outputs) {
		for _, seen := range v.observations {
			t.classify(seen, catalogue)
		}
	}
	var newNames, classNames []string
	for _, seen := range found {
		newNames = append(newNames, t.className(seen.class))
	}
	for _, seen := range named {
		newNames = append(newNames, seen.name)
	}
	for class := range t.classes {
		classNames = append(classNames, t.className(class))
	}
	t.primitives = m.primitives(newNames, classNames)
	return t
}

// shapesNamedIn returns the shapes that p turns objects into, where the world or the clip art has them.
func (d *Design) shapesNamedIn(p program.Program, grid sprite.Layout) (named []*observation, _ error) {
	cells := cmp.Or(image.Pt(grid.Columns, grid.Rows), image.Pt(2, 2)) // without a grid, a shape spans a quarter of the board
	catalogue := d.newCatalogue()
	for _, word := range p {
		_, name, _ := strings.Cut(word, "-")
		if !changesShape(word) || !catalogue.has(name) || slices.ContainsFunc(named, func(seen *observation) bool { return seen.name == name }) {
			continue
		}
		seen, err := catalogue.observation(task.Object{Shape: name}, cells)
		if err != nil {
			return nil, err
		}
		named = append(named, seen)
	}
	return named, nil
}

// indexOf returns the index of a word among the primitives, or -1.
func (t *interpretation) indexOf(word string) int {
	return slices.IndexFunc(t.primitives, func(p primitive) bool { return p.Name == word })
}

// checkSteps reports a step of p that is no primitive of this task.
func (t *interpretation) checkSteps(p program.Program) error {
	for i, word := range p {
		if _, name, _ := strings.Cut(word, "-"); changesShape(word) && t.indexOf(word) < 0 && !t.newCatalogue().has(name) {
			return fmt.Errorf("step %d: the world has no shape called %q (one that only a task's examples show cannot be applied alone)", i+1, name)
		}
	}
	return p.Check(names(t.primitives))
}

// classify gives an observation the class of the first one that has its shape, or a new class.
// Once there are as many classes as selectors can tell apart, new shapes join the last.
func (t *interpretation) classify(seen *observation, shapes *catalogue) {
	seen.class = slices.IndexFunc(t.classes, func(k *observation) bool {
		if seen.name != "" && k.name != "" {
			return seen.name == k.name
		}
		return t.timeIsUp() || sprite.Alike(k.sprite, seen.sprite)
	})
	switch {
	case seen.class >= 0:
	case len(t.classes) >= relate.Categories && seen.name == "":
		seen.class = len(t.classes) - 1
	default:
		if seen.name == "" {
			seen.name = shapes.recognise(seen.sprite)
		}
		seen.class, t.classes = len(t.classes), append(t.classes, seen)
	}
}

func (t *interpretation) className(class int) string {
	if name := t.classes[class].name; CheckName(name) == nil {
		return name
	}
	return fmt.Sprint(anonymous, class+1)
}

// findNewShapes returns at most n different shapes of the outputs. Those that their inputs lack come first.
func (t *interpretation) findNewShapes(n int) (shapes []*observation) {
	var novel, known []*observation
	for i, out := range t.Outputs {
		for _, target := range out.observations {
			target.novelty = math.Inf(1)
			for _, seen := range t.Inputs[i].observations {
				if target.novelty > closeMatch {
					target.novelty = min(target.novelty, t.compare(seen.sprite, 0, target.look).form)
				}
			}
			if target.novelty > closeMatch {
				novel = append(novel, target)
			} else {
				known = append(known, target)
			}
		}
	}
	for _, target := range slices.Concat(novel, known) {
		if t.timeIsUp() {
			break
		}
		j := slices.IndexFunc(shapes, func(seen *observation) bool { return sprite.Alike(seen.sprite, target.sprite) })
		if j < 0 && len(shapes) < n {
			shapes = append(shapes, target)
		} else if j >= 0 && target.novelty > closeMatch && shapes[j].sprite.Flat >= flat && target.sprite.Flat < flat {
			shapes[j] = target // prefer the many-coloured one, as recolouring can only take detail away
		}
	}
	return shapes
}
