// Package search finds programs that fit a task's examples. It knows the
// machine and nothing else: what objects and transforms are is up to a Domain.
//
// A target is an object in an example's output. A stray is an object that a program
// draws but that is no target. A program fits if it draws every target and no stray.
//
// The table in options.go lists the searches. Cover search (cover.go) explores
// memories (graph.go), routes through them (route.go) and looks for rivals
// (rival.go). The paper's three try programs: naive.go, pruned.go and beam.go.
package search

import (
	"github.com/likewise/likewise/program"
)

// An ObjectID is the number that a Domain gives to one of its objects.
type ObjectID = int32

// A Memory is the machine's memory on all boards of a task at once, laid out
// as the Domain likes. Its length never changes.
type Memory = []ObjectID

// A Domain is one task as a search sees it: numbers for objects, and what transforms do to them.
//
// A search may assume that the methods are pure functions of their arguments,
// and that equal memories behave alike. It calls them from one goroutine.
type Domain interface {
	// Problem describes the task.
	Problem() Problem
	// Apply writes to dst what transform t makes of m.
	Apply(dst Memory, t int, m Memory)
	// Cover adds to covered the targets that out would draw from m, and returns
	// the number of strays: objects that it would draw but that are no target.
	Cover(covered Set, m Memory) (strays int)
	// Answer appends to dst what out would draw from m for the given query.
	Answer(dst []ObjectID, query int, m Memory) []ObjectID
}

// A Guided is a Domain that has a guide of its own for beam search.
type Guided interface{ Guide() Guide }

// A Covered is a Domain with too many memories to explore, whose world has done cover
// search's work in its own way. The other searches run on it with no analysis.
type Covered interface{ Covered() Result }

// A PathDependent is a Domain that rounds the results of its networks to symbols,
// though the true results depend on the steps before. Cover search needs the rounded
// form. The other searches use OnRawLatents, which does not round.
type PathDependent interface{ OnRawLatents() Domain }

// A Problem is the fixed part of a Domain.
type Problem struct {
	Transforms []string
	Input      Memory
	// ExampleSlots is the length of the prefix of a Memory that belongs to the
	// examples. Cover, and what Apply makes of that prefix, depend on it alone.
	ExampleSlots int
	// Targets is the number of objects in all the examples' outputs.
	Targets int
	Queries int

	// SkipsIdleSteps lets a search skip every program with a step that achieves
	// nothing: a transform that leaves the memory as it was, an out that draws a
	// stray or nothing new, or a reset that does not follow an out.
	SkipsIdleSteps bool
}

// A Stop says why a search ended.
type Stop int

// The reasons to stop.
const (
	Finished Stop = iota // it saw all that it needed to
	Deadline             // its context ended
	Limit                // it reached its bound on memory
	Depth                // it reached the greatest length allowed
	Width                // its beam ran empty, having had to drop programs
	Effort               // it did all the work that it was allowed
)

// String names the bound that was reached, if any.
func (s Stop) String() string {
	return [...]string{"finished", "time", "memory", "depth", "width", "effort"}[s]
}

// A Result is what a search found.
type Result struct {
	// Found reports whether Program fits every example.
	Found   bool
	Program program.Program
	// Shortest reports that no shorter program fits.
	Shortest bool
	// Verdicts has an entry for each query when Found is set. With [Options.Bare],
	// they are blank.
	Verdicts []Verdict
	// Miss explains why nothing fits, where the search can tell.
	Miss *Miss

	Stop Stop
	// States counts the distinct memories kept, and Nodes the partial programs expanded.
	States, Nodes int
}

// A Verdict says whether the examples determine one query's answer.
type Verdict struct {
	// Determined reports that every fitting program agrees, whatever its length.
	// A [Covered] domain says which programs it compares.
	Determined bool
	// Rival fits every example too, but answers differently. It is nil if the
	// answer is determined, or if the search stopped before it could tell.
	Rival program.Program
}

// A Miss is a target that no program explains.
type Miss struct {
	Target int
	// Nearest draws the target with the fewest strays. It is nil if no program
	// draws the target at all.
	Nearest program.Program
}
