package puzzle

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/vision/panel"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/edit"
	"github.com/likewise/likewise/internal/world/scene/pattern"
)

// BuiltIn offers the scene world's figures. They are mostly tried after its objects, if those leave something unexplained.
var BuiltIn = world.Entry{Name: worldName, Prior: prior, Load: func() (world.World, error) { return figures{}, nil }}

const worldName = "scene"

// leastCost is that of the simplest program of figures: seeing the pictures as figures with parts, which costs 2 nats,
// and then read, one edit and out. It is this entry's usual prior, and programs pay only for what they have beyond that.
const (
	oneEdit   = 2.7
	leastCost = 2 + 2*world.StepCost + oneEdit
)

// What the prior adds for a second example, and for each after that. A program on objects that fits several
// is seldom wrong, though each adds a little to what it leaves unexplained.
const secondExampleCost, laterExampleCost = 4, 2 * world.PictureCost

// prior puts figures first for what looks like a question from a reasoning test: one example, choices, and drawings in grey.
// There a program on objects may fit, and yet overlook the detail that decides.
func prior(t task.Task, o world.Options) float64 {
	switch {
	case t.Form != task.Analogy, IsProgram(o.Program):
		return 0
	case t.Any(func(b task.Board) bool { return !b.IsPicture() }), o.Program != nil, len(t.Inputs) == 0:
		return world.Impossible
	case len(t.Inputs) == 1 && len(t.Queries) > 0 && len(t.ChoicesOf(0)) > 0 && areGreyDrawings(t.Inputs[0], t.Outputs[0], t.Queries[0]):
		return -math.Ln2
	case len(t.Inputs) == 1:
		return leastCost
	}
	return leastCost + secondExampleCost + laterExampleCost*float64(len(t.Inputs)-2)
}

func areGreyDrawings(boards ...task.Board) bool {
	return !slices.ContainsFunc(boards, func(b task.Board) bool { return !panel.IsGreyDrawing(b.Picture) })
}

// figures implements [world.World].
type figures struct{}

func (figures) Info() world.Info {
	return world.Info{Name: worldName, Primitives: slices.Concat(edit.Primitives(), pattern.Primitives()), Puzzles: true}
}

func (figures) Check(o world.Options, boards []task.Board) error {
	switch {
	case o.Grid != (image.Point{}) || o.Match != "" || o.Search.Guide != nil:
		return errors.New("grids, matchers and guides are not for puzzles of figures")
	case o.Program != nil && !IsProgram(o.Program):
		return fmt.Errorf("a program for figures starts with %s or a rule, as the ones that solve prints do", strings.TrimSuffix(readWord, ":"))
	}
	for _, b := range boards {
		if !b.IsPicture() {
			return fmt.Errorf("%s: the figures of a matrix, a series or an odd one out must be pictures", b.Place)
		}
	}
	return nil
}

func (figures) Read(ctx context.Context, t task.Task, _ world.Options) ([]world.Reading, error) {
	for q := range t.Choices {
		if len(t.Choices[q]) > mostChoices {
			return nil, fmt.Errorf("%s: a puzzle of figures may have at most %d choices", t.Choices[q][mostChoices].Place, mostChoices)
		}
	}
	if len(t.Cells) >= mostCells {
		return nil, fmt.Errorf("%s: a %v may have at most %d cells", t.Cells[mostCells-1].Place, t.Form, mostCells)
	}
	p, err := read(ctx, t)
	if err != nil {
		return nil, err
	}
	return []world.Reading{reading{ctx, p}}, nil
}

// A reading implements [world.Reading]. It stands for all the views, as their evidence is weighed together.
type reading struct {
	ctx context.Context // of Run
	*puzzle
}

func (reading) Cost() world.Cost { return world.Cost{} }

func (reading) WithChoice(_, _ int) world.Reading { return nil }

func (r reading) Search(ctx context.Context, _ search.Searcher) (task.Solution, error) {
	return r.solve(ctx)
}
