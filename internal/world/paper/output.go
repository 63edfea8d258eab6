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

func (w *domain) output(query int, p program.Program, outs []search.Memory) *task.Output {
	in := &w.queries[query]
	return &task.Output{Program: p, Objects: w.objects(in, outs), Drawing: &output{p, w, in, outs}}
}

// drawn returns what memories hold for one board, each shape once in a cell,
// and the thing that each of those started as.
func (w *domain) drawn(in *input, memories []search.Memory) (objects []search.Object, origins []*thing) {
	seen := map[search.Object]bool{}
	for _, m := range memories {
		for i, slot := range in.slots {
			if id := w.identify(in, m[slot]); !seen[id] {
				seen[id], objects, origins = true, append(objects, m[slot]), append(origins, &in.things[i])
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

// Matches reports whether the output shows the same objects as truth, on the
// plain reading of both.
func (o *output) Matches(ctx context.Context, truth task.Board) (bool, error) {
	boards := []task.Board{truth}
	if truth.Picture != nil && o.input.picture != nil {
		boards = append(boards, task.Board{Picture: o.input.picture}) // it helps to find the margin
	}
	views, err := read(ctx, o.domain.model, boards)
	if err != nil {
		return false, err
	}
	return o.shows(views[0]), nil
}

func (o *output) shows(truth view) bool {
	check := *o.domain
	check.distance = bestMatcher(check.model) // so that every matcher is marked alike
	check.grace = search.NewGrace(context.Background(), 0)
	check.examples = []example{{input: *o.input, output: truth}}
	check.problem.Targets = len(truth.things)
	check.tolerate(sure)
	return check.fits(o.outs)
}
