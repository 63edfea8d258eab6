// Package teach adds a primitive to the paper world, from a few examples of it.
//
// A few examples can train only a network whose structure matches them. So small
// networks of different structure are trained, and cross-validation picks one
// (select.go). The candidates are in mapper.go, for primitives that treat each
// object on its own, and selector.go, for those that depend on the rest of the
// board. The winner is then added to the model, as a network on latents.
package teach

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/exact"
	"github.com/likewise/likewise/internal/world/paper/latent"
	"github.com/likewise/likewise/program"
)

// An Example shows what the primitive does to a board. Which object became which is not given.
type Example struct {
	Place string // names the example in messages
	exact.Pair
}

// A Refusal says why examples that could be read cannot teach a primitive.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// A Score is one network's result in cross-validation.
type Score struct {
	Network string
	// Fitted counts the examples that it gets right when trained on all, and
	// HeldBack those that it gets right when trained without them.
	Fitted, HeldBack int
	// Tested is false if it fitted too few to be worth holding any back.
	Tested bool
}

// A Result is a model that has learned a primitive.
type Result struct {
	Model *latent.Model
	// Examples counts the different examples, and Scores starts with the winner's.
	Examples int
	Scores   []Score
	// Already is a program of the old model that does the same, if there is one.
	Already program.Program
}

// Teach returns a copy of m with a new primitive. The examples' boards must be
// sets of clean objects, as those from [Load] are. If they do not determine a
// primitive, the error is a [Refusal].
func Teach(ctx context.Context, m *latent.Model, name string, examples []Example, seed uint64) (*Result, error) {
	if err := m.CanLearn(name); err != nil {
		return nil, err
	}
	examples, err := usable(m, examples)
	if err != nil {
		return nil, err
	}
	s := selection{m, examples, seed}
	results, err := s.run(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.checkWinner(results); err != nil {
		return nil, err
	}
	res, winner := &Result{Examples: len(examples)}, results[0].net
	for _, result := range results {
		res.Scores = append(res.Scores, result.Score)
	}
	if res.Model, err = winner.extendModel(ctx, name, seed); err != nil {
		return nil, err
	}
	res.Already = s.equivalentProgram(ctx, winner)
	return res, ctx.Err()
}

// usable drops examples that are repeated or empty. It refuses examples that no
// primitive could explain, or that are too few to show one.
func usable(m *latent.Model, examples []Example) ([]Example, error) {
	var distinct []Example
	seen, changes := map[string]Example{}, false
	for _, e := range examples {
		input := fmt.Sprintf("%#v", e.Input)
		first, repeated := seen[input]
		if repeated && !slices.Equal(first.Output, e.Output) {
			return nil, refuse("the examples contradict each other: these two have the same input, and different outputs\n%s\n%s", first.Place, e.Place)
		}
		if repeated || len(e.Input)+len(e.Output) == 0 {
			continue
		}
		seen[input], distinct, changes = e, append(distinct, e), changes || !slices.Equal(e.Input, e.Output)
	}
	for _, e := range distinct {
		if why := impossible(m, e); why != "" {
			return nil, refuse("the examples fit no network: %s\n%s", why, e.Place)
		}
	}
	switch {
	case !changes:
		return nil, refuse("too few examples: none of them shows a change")
	case len(distinct) == 1:
		return nil, refuse("too few examples: with only one, none can be held back to check on (six or more usually do)")
	}
	return distinct, nil
}

// impossible says why no primitive could give an example's output, or returns "".
func impossible(m *latent.Model, e Example) string {
	switch {
	case len(e.Output) > len(e.Input):
		return "an output has more objects than its input, but a primitive adds none (a program does, with a second out)"
	case len(e.Output) == 0:
		return "an output is empty, but a primitive leaves at least one object"
	}
	for _, o := range e.Output {
		if m.Class(o.Shape) == m.Unseen() && !slices.ContainsFunc(e.Input, func(in task.Object) bool { return in.Shape == o.Shape }) {
			return fmt.Sprintf("an output has %v, which its input lacks, but a primitive can make only shapes that the model knows", o)
		}
	}
	return ""
}

// equivalentProgram looks for a program of the old model that agrees with the winner
// on the examples, on every lone object, and on random boards. It may return nil.
func (s selection) equivalentProgram(ctx context.Context, winner network) program.Program {
	const timeout = 2 * time.Second
	boards := s.randomBoards()
	for _, e := range s.examples {
		boards = append(boards, e.Input)
	}
	for _, symbol := range s.model.Symbols() {
		boards = append(boards, []task.Object{s.model.Object(symbol)})
	}
	var t task.Task
	for _, b := range boards {
		t.Inputs = append(t.Inputs, task.Board{Objects: b})
		t.Outputs = append(t.Outputs, task.Board{Objects: winner.apply(b)})
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if solution, err := solve.In(paper.New(s.model), world.Options{}).Solve(ctx, t); err == nil && solution.Found {
		return solution.Program
	}
	return nil
}

// list writes objects for a message.
func list(objects []task.Object) string {
	const most = board.Cells
	var names []string
	for _, o := range objects[:min(len(objects), most)] {
		names = append(names, o.String())
	}
	if len(objects) > most {
		names = append(names, "...")
	}
	return strings.Join(names, ", ")
}
