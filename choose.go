package likewise

// Which world takes a task. The options or the kind of board settle that, except
// between the paper and scene worlds, which both take pictures and lists. There
// the paper world goes first, as it is quick and its searches are exhaustive.

import (
	"cmp"
	"context"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/scene"
	"github.com/likewise/likewise/program"
)

// A setting is a world, and options that it has checked.
type setting struct {
	engine  engine
	options *Options
	// open means that the world is the paper's, and the scene world may take over.
	open bool
}

// settle returns the setting for some boards.
func (o *Options) settle(boards []task.Board) (s setting, err error) {
	o = cmp.Or(o, &Options{})
	s.options = o
	switch {
	case o.World != nil && o.World.engine != nil:
		s.engine = o.World.engine
	case slices.ContainsFunc(boards, isGrid):
		s.engine, err = embedded[gridWorld]()
	case o.forScene():
		s.engine, err = embedded[sceneWorld]()
	default:
		s.engine, err = embedded[paperWorld]()
		s.open = !o.forPaper()
	}
	if err != nil {
		return s, err
	}
	return s, s.engine.check(o, boards)
}

// solve returns a solution that names its world, even with an error.
func (s setting) solve(ctx context.Context, t task.Task) (_ task.Solution, err error) {
	if s.open && changesTraits(t) {
		s.open = false
		if s.engine, err = embedded[sceneWorld](); err != nil {
			return task.Solution{}, err
		}
	}
	first, err := s.engine.solve(ctx, t, s.options)
	first.World = s.engine.name()
	if err != nil || !s.open || hasLists(t) || sure(first) && !imitatesCount(ctx, first, t) {
		return first, err
	}

	second, err := s.solveAsScene(ctx, t, first)
	switch {
	case sure(first) && len(second.Program) >= len(first.Program), bothIdle(first, second):
	case err == nil && betters(second, first): // pictures that are no scene leave the first standing
		return second, nil
	case !first.Found && ctx.Err() != nil:
		first.Stop = search.Deadline
	}
	return first, nil
}

// solveAsScene asks more of the scene world, the more the paper world made of the task.
func (s setting) solveAsScene(ctx context.Context, t task.Task, first task.Solution) (task.Solution, error) {
	model, errModel := scene.Default()
	find, errSearch := s.options.searcher()
	if err := cmp.Or(errModel, errSearch); err != nil {
		return task.Solution{}, err
	}
	second, err := model.Solve(ctx, t, scene.Method{Find: find, Wary: !foreign(first), Plain: !foreign(first) && settled(first)})
	second.World = sceneWorld
	return second, err
}

// hasLists reports whether an example or a query is not a picture. A list is read without doubt.
func hasLists(t task.Task) bool {
	return slices.ContainsFunc(slices.Concat(t.Inputs, t.Outputs, t.Queries), func(b task.Board) bool { return b.Picture == nil })
}

// settled reports whether a solution has a program, and one for each best choice.
func settled(s task.Solution) bool {
	return s.Found && !slices.ContainsFunc(s.Answers, func(a task.Answer) bool {
		return len(a.Choices) > 0 && a.Choices[a.Choice].Program == nil
	})
}

// idle reports whether a program changes nothing. Few set such an analogy, so it may have overlooked something.
func idle(s task.Solution) bool { return len(s.Program) <= 1 }

func answered(s task.Solution) bool { return settled(s) && !idle(s) }

// foreign reports whether the pictures are plainly no 3×3 board.
func foreign(s task.Solution) bool { return s.Suits == task.Foreign }

// sure reports whether the paper world accounts for all that the pictures show.
func sure(s task.Solution) bool {
	return answered(s) && s.Suits == task.Native && s.Doubts == nil
}

// imitatesCount reports whether several outs may stand in for a count. They
// could then favour the wrong choice, or stop a row at three.
func imitatesCount(ctx context.Context, s task.Solution, t task.Task) bool {
	if slices.Index(s.Program, program.Out) == len(s.Program)-1 {
		return false
	}
	return len(slices.Concat(t.Choices...)) > 0 || fillsRow(s) && scene.Tallies(ctx, t)
}

// bothIdle reports whether the scene world, too, sees no change in a 3×3 board.
func bothIdle(first, second task.Solution) bool {
	return settled(first) && idle(first) && !foreign(first) && idle(second)
}

// betters reports whether the scene world's solution should stand, in place of one that is not sure.
func betters(second, first task.Solution) bool {
	return settled(second) || second.Found && !settled(first) || foreign(first) && !answered(first)
}

// fillsRow reports whether some answer is a whole row of one shape, and no more.
func fillsRow(s task.Solution) bool {
	return slices.ContainsFunc(s.Answers, func(a task.Answer) bool {
		return len(a.Objects) == board.Size && !slices.ContainsFunc(a.Objects, func(o task.Object) bool {
			return o.Shape != a.Objects[0].Shape || o.Y != a.Objects[0].Y
		})
	})
}

// changesTraits reports whether some listed output has traits that its input
// lacks. Traits that merely come along may be keys that mean something else.
func changesTraits(t task.Task) bool {
	for i, out := range t.Outputs {
		in := t.Inputs[i]
		if in.Picture != nil || cmp.Or(in.BadTraits, out.BadTraits) != nil {
			return false
		}
		for _, o := range out.Objects {
			if o.Traits != (task.Traits{}) && !slices.ContainsFunc(in.Objects, func(other task.Object) bool { return other.Traits == o.Traits }) {
				return true
			}
		}
	}
	return false
}

// apply also returns the name of the world. The scene world takes over if the
// paper world lacks a transform, cannot read the picture, or would drop a list's traits.
func (s setting) apply(ctx context.Context, p program.Program, b task.Board) (*task.Output, string, error) {
	if !s.open {
		output, err := s.engine.apply(ctx, p, b, s.options)
		return output, s.engine.name(), err
	}
	model := s.engine.(paperEngine).model
	first, suits, errFirst := paper.Apply(ctx, model, p, b)
	traits := b.Picture == nil && slices.ContainsFunc(b.Objects, func(o task.Object) bool { return o.Traits != task.Traits{} })
	if !traits && p.Check(model.Transforms) == nil && suits != task.Foreign {
		return first, paperWorld, errFirst
	}
	scenes, err := scene.Default()
	if err != nil {
		return nil, "", err
	}
	if !scenes.Speaks(p) {
		return first, paperWorld, errFirst
	}
	second, err := scenes.Apply(ctx, p, b, s.options.grid())
	if err != nil && errFirst == nil && traits { // keys that are no traits of a scene may mean something else to their owner
		return first, paperWorld, nil
	}
	return second, sceneWorld, err
}
