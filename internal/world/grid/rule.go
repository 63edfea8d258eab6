package grid

import (
	"context"
	"slices"

	"github.com/likewise/likewise/program"
)

// A Pair is an example: an input, and the output that a program should make of it.
type Pair struct{ Input, Output Grid }

// All reports whether something holds of the input and output of every example.
func All(examples []Pair, holds func(in, out Grid) bool) bool {
	return !slices.ContainsFunc(examples, func(e Pair) bool { return !holds(e.Input, e.Output) })
}

// A Task is what a search is given. It has at least one example.
type Task struct {
	Examples []Pair
	Queries  []Grid
}

// Inputs returns the inputs of the examples, and then the queries.
func (t Task) Inputs() (inputs []Grid) {
	for _, e := range t.Examples {
		inputs = append(inputs, e.Input)
	}
	return append(inputs, t.Queries...)
}

// A Rule is a word with arguments that turns one grid into another. It is safe for concurrent use.
type Rule interface {
	// Apply returns the rule's output for a grid, or false if the rule does not apply to it. It cannot be interrupted,
	// so it must bound its own work.
	Apply(Grid) (Grid, bool)
}

// A Proposal is a program that a search has found for a task. It fits every example or, failing that, brings the inputs
// nearer to the outputs, for another search to finish.
type Proposal struct {
	Program program.Program
	Cost    float64 // its description length, in nats
}

// An Inducer is a search. It returns a few proposals, best first, once it has tried everything or its meter is spent.
// It may look at the queries, to prefer programs that apply to them.
type Inducer func(*Meter, Task) []Proposal

// WorkPerSecond is about how many units of work one core does in a second. It was measured on ARC tasks, on one
// core of an AMD Zen 4.
const WorkPerSecond = 700_000_000

// A Meter counts a search's work. Work is charged by what is done, never by the clock, so a search with a limit gives
// the same result on every machine unless its context ends first.
type Meter struct {
	Context      context.Context
	Limit, Spent int64
	Bytes        int // about the most memory that the search may keep
	// Unfinished is set by a search that could find more with a higher limit.
	Unfinished bool
}

// Charge adds some work.
func (m *Meter) Charge(work int) { m.Spent += int64(work) }

// Done reports whether the search must stop.
func (m *Meter) Done() bool {
	m.Unfinished = m.Unfinished || m.Spent >= m.Limit
	return m.Spent >= m.Limit || m.Context.Err() != nil
}
