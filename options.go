package likewise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/board"
	"github.com/likewise/likewise/internal/paper"
	"github.com/likewise/likewise/internal/scene"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/program"
)

// Options change how a task is solved. Nil, like the zero value, gives the defaults.
type Options struct {
	// World is chosen from the input if nil: the grid world for grids, the paper world for lists, unless
	// their traits change, and for pictures whichever of it and the scene world explains them.
	World *World
	// Columns and Rows give the grid of a scene, which is otherwise found from the pictures.
	Columns, Rows int
	// Search names the search: "cover" (the default), or one of the analogy
	// paper's "bfs", "pruned" and "beam".
	Search string
	// Depth is the length of the longest program that the paper's searches try. The default is 40.
	Depth int
	// Width is the number of programs that beam search keeps. The default is 500.
	Width int
	// Guide ranks the programs of beam search. The default is the paper's rules.
	Guide *Guide
	// Match names the way to tell whether two drawings show the same unseen
	// shape: "learned" (the default, where the world has it), "pixels", "squared" or "homography".
	Match string
	// Without names [GridParts] to leave out, to measure what each adds.
	Without []string
}

// A Guide tells beam search which programs to keep.
type Guide struct {
	guide paper.Guide
}

// LoadGuide returns the paper's "rules", the embedded network called "learned",
// or the network in a file made by likewise train guide.
func LoadGuide(name string) (*Guide, error) {
	guide, err := paper.LoadGuide(name)
	if err != nil {
		return nil, err
	}
	return &Guide{guide}, nil
}

// Check reports an option that no task could be solved with.
func (o *Options) Check() error {
	_, err := o.solver()
	return err
}

// A solver is options made ready for use.
type solver struct {
	*World
	// open reports that the scene world may take over a task of pictures.
	open  bool
	find  analogy.Searcher
	match string
	grid  image.Point
}

func (o *Options) solver() (s solver, err error) {
	o = cmp.Or(o, &Options{})
	if err := o.checkGridOptions(); err != nil {
		return s, err
	}
	s = solver{World: o.World, match: strings.ToLower(o.Match), grid: image.Pt(o.Columns, o.Rows)}
	forPaper, forScene := o.Match != "" || o.Guide != nil, s.grid != image.Point{}
	if s.World == nil && forScene {
		s.World, err = LoadWorld(sceneWorld)
	} else if s.World == nil {
		s.World, err = LoadWorld(paperWorld)
		s.open = !forPaper
	}
	switch {
	case err != nil:
	case forScene && (min(o.Columns, o.Rows) < 1 || max(o.Columns, o.Rows) > scene.MaxSide):
		err = fmt.Errorf("a grid of %d×%d (each side must be 1 to %d)", o.Columns, o.Rows, scene.MaxSide)
	case forScene && s.paper != nil:
		err = errors.New("a grid is for worlds of scenes; the paper world's is always 3×3")
	case forPaper && s.paper == nil:
		err = errors.New("matchers and guides are for the paper world, not for scenes")
	case s.paper != nil:
		err = paper.CheckMatcher(s.paper, s.match)
	}
	if err != nil {
		return s, err
	}
	opts := paper.SearchOptions{Name: strings.ToLower(o.Search), Depth: o.Depth, Width: o.Width}
	if o.Guide != nil {
		opts.Guide = o.Guide.guide
	}
	s.find, err = paper.NewSearcher(opts)
	return s, err
}

// inScene returns the solver in the embedded scene world.
func (s solver) inScene() (_ solver, err error) {
	s.World, err = LoadWorld(sceneWorld)
	s.open = false
	return s, err
}

// solve returns a solution, and the world that it came from.
//
// Where the world is left open, the paper world goes first, as it is quick and
// its searches are exhaustive. The scene world has its turn unless that
// accounts for all that the pictures show.
func (s solver) solve(ctx context.Context, task analogy.Task) (analogy.Solution, *World, error) {
	if s.open && changesTraits(task) {
		var err error
		if s, err = s.inScene(); err != nil {
			return analogy.Solution{}, nil, err
		}
	}
	if s.scene != nil {
		solution, err := s.scene.Solve(ctx, task, scene.Method{Find: s.find, Grid: s.grid})
		return solution, s.World, err
	}
	first, err := paper.Solve(ctx, s.paper, task, paper.Method{Find: s.find, Match: s.match})
	listed := slices.ContainsFunc(slices.Concat(task.Inputs, task.Outputs, task.Queries), func(b analogy.Board) bool { return b.Picture == nil })
	// Few set an analogy in which nothing changes, so such a program may have overlooked something.
	answered := settled(first) && len(first.Program) > 1
	sure := answered && first.Suits == analogy.Native && first.Doubts == nil
	// Several outs can imitate a count, and so favour the wrong choice, or stop a row at three.
	several := slices.Index(first.Program, program.Out) < len(first.Program)-1
	imitates := several && (len(slices.Concat(task.Choices...)) > 0 || s.open && !listed && fillsRow(first) && scene.Tallies(ctx, task))
	if err != nil || !s.open || listed || sure && !imitates {
		return first, s.World, err
	}
	other, err := s.inScene()
	if err != nil {
		return first, s.World, err
	}
	foreign := first.Suits == analogy.Foreign
	second, err := other.scene.Solve(ctx, task, scene.Method{Find: s.find, Wary: !foreign, Plain: !foreign && settled(first)})
	unchanged := settled(first) && !answered && !foreign && len(second.Program) <= 1
	if unchanged || sure && len(second.Program) >= len(first.Program) {
		return first, s.World, nil
	}
	// Pictures that are no scene either leave the first solution standing.
	if err == nil && (settled(second) || !settled(first) && second.Found || !answered && foreign) {
		return second, other.World, nil
	}
	if !first.Found && ctx.Err() != nil {
		first.Stop = search.Deadline
	}
	return first, s.World, nil
}

// fillsRow reports whether some answer is a whole row of one shape, and no more.
func fillsRow(s analogy.Solution) bool {
	return slices.ContainsFunc(s.Answers, func(a analogy.Answer) bool {
		return len(a.Objects) == board.Size && !slices.ContainsFunc(a.Objects, func(o analogy.Object) bool {
			return o.Shape != a.Objects[0].Shape || o.Y != a.Objects[0].Y
		})
	})
}

// changesTraits reports whether some listed output has traits that its input
// lacks. Traits that merely come along may be keys that mean something else.
func changesTraits(task analogy.Task) bool {
	for i, out := range task.Outputs {
		in := task.Inputs[i]
		if in.Picture != nil || cmp.Or(in.BadTraits, out.BadTraits) != nil {
			return false
		}
		for _, o := range out.Objects {
			if o.Traits != (analogy.Traits{}) && !slices.ContainsFunc(in.Objects, func(other analogy.Object) bool { return other.Traits == o.Traits }) {
				return true
			}
		}
	}
	return false
}

// settled reports whether a solution has a program, and one for each best choice.
func settled(s analogy.Solution) bool {
	return s.Found && !slices.ContainsFunc(s.Answers, func(a analogy.Answer) bool {
		return len(a.Choices) > 0 && a.Choices[a.Choice].Output == nil
	})
}

// apply chooses the scene world if the paper world lacks a transform, cannot
// read the picture, or would drop a list's traits.
func (s solver) apply(ctx context.Context, p program.Program, b analogy.Board) (*analogy.Output, *World, error) {
	if s.scene != nil {
		output, err := s.scene.Apply(ctx, p, b, s.grid)
		return output, s.World, err
	}
	output, suits, err := paper.Apply(ctx, s.paper, p, b)
	traits := b.Picture == nil && slices.ContainsFunc(b.Objects, func(o analogy.Object) bool { return o.Traits != analogy.Traits{} })
	if !s.open || !traits && (err == nil && suits != analogy.Foreign || err != nil && p.Check(s.paper.Transforms) == nil) {
		return output, s.World, err
	}
	other, loadErr := s.inScene()
	if loadErr != nil {
		return nil, nil, loadErr
	}
	if other.scene.Speaks(p) {
		// Keys that are no traits of a scene may mean something else to their owner.
		if drawn, world, sceneErr := other.apply(ctx, p, b); sceneErr == nil || err != nil || !traits {
			return drawn, world, sceneErr
		}
	}
	return output, s.World, err
}
