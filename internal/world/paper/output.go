package paper

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/program"
)

// An output is what a program makes of one board.
type output struct {
	program program.Program
	domain  *domain
	input   *input
	outs    []search.Memory
}

func (w *domain) output(in *input, p program.Program, outs []search.Memory) *task.Output {
	return &task.Output{Program: p, Objects: w.objects(in, outs), Drawing: &output{p, w, in, outs}}
}

// drawn returns the objects that memories hold for one board, without repeats, and
// the observation that each of them started as.
func (w *domain) drawn(in *input, memories []search.Memory) (objects []search.ObjectID, origins []*observation) {
	seen := map[search.ObjectID]bool{}
	for _, m := range memories {
		for i, slot := range in.slots {
			if id := w.identify(in, m[slot]); !seen[id] {
				seen[id], objects, origins = true, append(objects, m[slot]), append(origins, &in.observations[i])
			}
		}
	}
	return objects, origins
}

func (w *domain) objects(in *input, memories []search.Memory) []task.Object {
	objects := []task.Object{}
	drawn, _ := w.drawn(in, memories)
	for _, o := range drawn {
		objects = append(objects, w.object(in, o))
	}
	slices.SortFunc(objects, board.Compare)
	return objects
}

// Matches takes each drawing, of the output and of truth, for what it most looks like.
func (o *output) Matches(ctx context.Context, truth task.Board) (bool, error) {
	boards := []task.Board{truth}
	if truth.Picture != nil && o.input.picture != nil {
		boards = append(boards, task.Board{Picture: o.input.picture}) // it helps to find the margin
	}
	views, err := read(ctx, o.domain.model, boards)
	if err != nil {
		return false, err
	}
	return o.domain.shows(o.input, o.outs, views[0]), nil
}

// shows reports whether outs make the objects of truth from an input.
func (w *domain) shows(in *input, outs []search.Memory, truth view) bool {
	check := *w
	check.distance = bestMatcher(check.model) // so that scoring does not depend on the matcher that solved the task
	check.grace = search.NewGrace(context.Background(), 0)
	check.examples = []example{{input: *in, output: truth}}
	check.problem.Targets = len(truth.observations)
	check.setTolerance(plainTolerance)
	return check.fits(outs)[0]
}
