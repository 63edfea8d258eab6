package likewise

import (
	"context"
	"errors"
	"time"

	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/program"
)

// A Status says how solving ended.
type Status string

// The statuses of a result.
const (
	Solved   Status = "solved"   // a program fits every example
	Unsolved Status = "unsolved" // the search ended without one
	Timeout  Status = "timeout"  // the context ended before one was found
)

// A Bound is what ended a search early: "depth", "width", "memory" or "time".
type Bound string

// Advice says what happened and what to try, or nothing if no bound was reached.
func (b Bound) Advice() string {
	switch b {
	case "depth":
		return "the search reached its depth (raise the depth, or a beam's width, or use cover search)"
	case "width":
		return "the beam ran out of programs (raise the width, or use cover search)"
	case "memory":
		return "the search reached its bound on memory (cover search and narrow beams need the least)"
	case "time":
		return "the search ran out of time (allow more; cover search needs the least)"
	}
	return ""
}

// A Result is the outcome of solving a task. As JSON, it is what likewise solve --json prints.
type Result struct {
	Task    string          `json:"task"`
	Status  Status          `json:"status"`
	World   string          `json:"world"`
	Program program.Program `json:"program,omitzero"`
	// Shortest reports that the search proved that no shorter program fits.
	Shortest bool    `json:"shortest"`
	Seconds  float64 `json:"seconds"`
	// Answers has an entry for each query. Unless the task is solved or is of grids, they are blank.
	Answers []Answer `json:"answers"`
	// Doubts tells of each doubtful drawing whose reading the search settled.
	Doubts []string `json:"doubts,omitempty"`
	// Unexplained says why the task is unsolved, where the search can tell.
	Unexplained *Unexplained `json:"unexplained,omitempty"`
	// Nearest is set for a task of grids that no program fits.
	Nearest *Nearest `json:"nearest,omitempty"`
	// Stopped is the bound that ended the search, if one did.
	Stopped Bound `json:"stopped,omitempty"`
	// States counts the memories that the search kept, and Nodes the partial programs that it expanded.
	States int `json:"states"`
	Nodes  int `json:"nodes"`

	boards    int
	sightings func() analogy.Parts[[]analogy.Sighting]
}

// An Answer is the program's output for one query.
type Answer struct {
	Output
	// Determined reports that every program that fits the examples, of any
	// length, gives this answer. If not, Rival is one that does not.
	//
	// In a scene, the search tries plain programs before those with selectors and
	// relations. Determined means that every fitting program of the kind that was
	// found gives this answer. A more elaborate one might not.
	Determined bool   `json:"determined"`
	Rival      *Rival `json:"rival,omitempty"`
	// Choice is the index of the best of the query's choices, and Choices has the
	// verdict on each. Their order plays no part. Both are nil if there were none.
	Choice  *int     `json:"choice,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
	// Attempts are one or two different grids, best first, whether or not a task
	// of grids is solved. The first is the Output. Programs has the program that
	// made each, and Fits whether that program fits every example.
	Attempts []Grid            `json:"attempts,omitempty"`
	Programs []program.Program `json:"programs,omitempty"`
	Fits     []bool            `json:"fits,omitempty"`
}

// A Rival is a program that also fits every example, with its other answer.
type Rival struct {
	Program program.Program `json:"program"`
	Output
	// TellApart is an input on which the two programs differ. An example with
	// this input would rule one of them out.
	TellApart []Object `json:"tell_apart"`
}

// Unexplained names an object in an example's output that no program explains.
type Unexplained struct {
	Example int    `json:"example"` // an index into the task's examples
	Object  Object `json:"object"`
	Message string `json:"message"`
}

// Solve finds a program that fits the task's examples, by default a shortest
// one, and answers its queries. When ctx ends, Solve returns the best program
// so far, or the status [Timeout]. An error means that the task or the options
// are not valid.
func Solve(ctx context.Context, task Task, opts *Options) (Result, error) {
	start := time.Now()
	solver, err := opts.solver()
	if err != nil {
		return Result{}, err
	}
	if len(task.Examples) == 0 {
		return Result{}, errors.New("a task needs at least one example")
	}
	if grids, err := opts.inGridWorld(task.boards()...); err != nil {
		return Result{}, err
	} else if grids {
		res, err := solveGrids(ctx, task, opts)
		res.Seconds = time.Since(start).Seconds()
		return res, err
	}
	s, world, err := solver.solve(ctx, task.internal())
	if err != nil && errors.Is(err, ctx.Err()) {
		s.Stop = search.Deadline
	} else if err != nil {
		return Result{}, err
	}

	res := Result{
		Task: task.Name, Status: Unsolved, World: world.Name(), Program: s.Program, Shortest: s.Shortest,
		Answers: make([]Answer, len(task.Queries)), Doubts: s.Doubts, States: s.States, Nodes: s.Nodes,
		boards: len(task.boards()), sightings: s.Sightings,
	}
	if s.Found {
		res.Status = Solved
	} else if s.Stop == search.Deadline {
		res.Status = Timeout
	}
	if s.Stop != search.Finished {
		res.Stopped = Bound(s.Stop.String())
	}
	if u := s.Unexplained; u != nil {
		res.Unexplained = &Unexplained{u.Example, exportObject(u.Object), u.Message}
	}
	for i, a := range s.Answers {
		res.Answers[i] = Answer{Output: newOutput(a.Output, world), Determined: a.Determined}
		if a.Rival != nil {
			res.Answers[i].Rival = &Rival{a.Rival.Program, newOutput(a.Rival, world), exportObjects(a.TellApart)}
		}
		if len(a.Choices) > 0 {
			res.Answers[i].Choice, res.Answers[i].Choices = &a.Choice, exportChoices(a.Choices)
		}
	}
	res.Seconds = time.Since(start).Seconds()
	return res, nil
}
