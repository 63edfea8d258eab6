package likewise

import (
	"cmp"
	"image"
	"time"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/solve/worksheet"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper"
)

// Options change how a task is solved. Nil, like the zero value, gives the defaults.
type Options struct {
	// World, if nil, is chosen from the input: the grid world for grids, the paper
	// world for lists unless their traits change, and for pictures whichever of
	// the paper and scene worlds has the shorter explanation.
	World *World
	// Columns and Rows give the grid of a scene, which is otherwise found from
	// the pictures. They choose the scene world, as Match and Guide choose the paper world.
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
	// Without names parts of the grid world to leave out, to measure what each
	// adds: "pieces", "objects" or "whole". It has no effect on a task without grids.
	Without []string
	// PuzzleTimeout, unless it is zero, limits the time for each puzzle of a sheet. Unlike
	// a context's deadline, it suits a sheet whose number of puzzles is not known.
	PuzzleTimeout time.Duration
	// Effort, unless it is zero, bounds the grid world's search by its work, so that the result is
	// the same on any machine and any number of cores. 1 is about a second of one core, and the
	// most is a million. The context still applies: see [Result.EffortCutShort].
	// It has no effect on a task without grids.
	Effort float64
}

// A Guide tells beam search which programs to keep.
type Guide struct {
	guide search.Guider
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

// Check reports an option that no task could be solved with. [Solve] and [Apply]
// check too; this is for refusing a user's settings before there is a task.
func (o *Options) Check() error {
	solver, err := o.solver()
	if err != nil {
		return err
	}
	return solver.Check()
}

func (o *Options) solver() (solve.Solver, error) {
	o = cmp.Or(o, &Options{})
	converted := world.Options{
		Search:  search.Options{Name: o.Search, Depth: o.Depth, Width: o.Width},
		Match:   o.Match,
		Grid:    image.Pt(o.Columns, o.Rows),
		Without: o.Without,
		Effort:  o.Effort,
	}
	if o.Guide != nil {
		converted.Search.Guide = o.Guide.guide
	}
	return builtin.Solver(cmp.Or(o.World, &World{}).world, converted)
}

func (o *Options) sheetSolver() (worksheet.Solver, error) {
	solver, err := o.solver()
	return worksheet.Solver{Solver: solver, PuzzleTimeout: cmp.Or(o, &Options{}).PuzzleTimeout}, err
}

// solverFor is solver, with the task's own world in place of one that the options leave open.
func (o *Options) solverFor(t Task) (solve.Solver, error) {
	solver, err := o.solver()
	if o == nil || o.World == nil {
		solver.Worlds = builtin.Preferring(t.World)
	}
	return solver, err
}
