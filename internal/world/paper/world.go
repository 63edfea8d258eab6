// Package paper is the world of the analogy paper: handwritten shapes on a 3×3
// board, which the networks of a [latent.Model] move and convert.
//
// read.go turns boards into objects, and reading.go hands them to the solver. A
// search sees them through domain.go. match.go says when two drawings show the
// same shape, and tolerance.go relaxes that if no program fits. run.go runs a
// program through the networks, cost.go prices it, and draw.go draws its output.
//
// The transforms are declared in package exact.
package paper

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"sync"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

const name = "paper"

// graceLatents is how many latents may pass through a network once time is up: about 100 ms of work.
const graceLatents = 1 << 15

// BuiltIn offers the world of the embedded model.
var BuiltIn = world.Entry{Name: name, Prior: prior, Load: sync.OnceValues(func() (world.World, error) {
	m, err := latent.Default()
	if err != nil {
		return nil, err
	}
	return New(m), nil
})}

// prior is zero for most tasks, so this world goes first: it is quick, and its
// search is exhaustive. It has no traits, so it cannot describe a change in one.
func prior(t task.Task, o world.Options) float64 {
	switch {
	case t.Form != task.Analogy, t.Any(task.Board.IsGrid), o.Grid != (image.Point{}), changesTraits(t):
		return world.Impossible
	case o.Program != nil && t.Any(task.Board.HasTraits):
		return world.PictureCost // the output would lose them
	}
	return 0
}

// changesTraits reports whether some listed output has traits that its input
// lacks. Traits that never change may be keys that mean something else to the file's author.
func changesTraits(t task.Task) bool {
	for i, out := range t.Outputs {
		in := t.Inputs[i]
		if in.Picture != nil || cmp.Or(in.BadTraits, out.BadTraits) != nil {
			return false
		}
		for _, o := range out.Objects {
			sameTraits := func(other task.Object) bool { return other.Traits == o.Traits }
			if o.Traits != (task.Traits{}) && !slices.ContainsFunc(in.Objects, sameTraits) {
				return true
			}
		}
	}
	return false
}

type paperWorld struct {
	model      *latent.Model
	primitives []world.Primitive
}

// New returns the world whose transforms are the networks of m.
func New(m *latent.Model) world.World {
	w := &paperWorld{model: m, primitives: make([]world.Primitive, len(m.Transforms))}
	for i, name := range m.Transforms {
		j := slices.IndexFunc(exact.Transforms, func(t exact.Transform) bool { return t.Name == name })
		if j >= 0 && i < len(m.Transforms)-len(m.Taught) {
			w.primitives[i] = exact.Transforms[j].Primitive
		} else {
			w.primitives[i] = world.Primitive{Name: name, Family: "taught", Doc: "Does what its examples showed", Cost: world.StepCost}
		}
	}
	return w
}

// IsTaught reports whether w is the paper world with primitives that a user has taught it.
func IsTaught(w world.World) bool {
	paper, ok := w.(*paperWorld)
	return ok && len(paper.model.Taught) > 0
}

func (w *paperWorld) Info() world.Info {
	return world.Info{Name: name, Primitives: w.primitives, Shapes: w.model.Shapes, Columns: board.Size, Rows: board.Size}
}

func (w *paperWorld) Check(o world.Options, boards []task.Board) error {
	if o.Grid != (image.Point{}) {
		return errors.New("a grid is for worlds of scenes; the paper world's is always 3×3")
	}
	_, err := newMatcher(w.model, o.Match)
	return cmp.Or(err, world.RefuseGrids(name, boards), o.Program.Check(w.model.Transforms))
}

// Read returns one reading. It holds the less likely interpretations of each drawing too.
func (w *paperWorld) Read(ctx context.Context, t task.Task, o world.Options) ([]world.Reading, error) {
	distance, err := newMatcher(w.model, o.Match)
	if err != nil {
		return nil, err
	}
	all, err := read(ctx, w.model, t.All())
	if err != nil {
		return nil, err
	}
	views := task.Split(t, all)
	if err := checkChoices(t, views); err != nil {
		return nil, err
	}
	grace := search.NewGrace(ctx, graceLatents)
	if o.Program != nil { // there is no search whose result has to be saved
		grace = search.NewGrace(ctx, 0)
	}
	d := newDomain(w.model, distance, grace, views.Inputs, views.Outputs, views.Queries)
	return []world.Reading{&reading{domain: d, primitives: w.primitives, views: views, boardsCost: readingCost(views), unsearched: o.Program != nil}}, nil
}
