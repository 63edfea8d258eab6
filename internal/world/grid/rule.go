package grid

import (
	"context"
	"slices"
)

// A Pair is an example: an input, and the output that a program should make of it.
type Pair struct{ Input, Output Grid }

// All reports whether something holds of the input and output of every example.
func All(examples []Pair, holds func(in, out Grid) bool) bool {
	return !slices.ContainsFunc(examples, func(e Pair) bool { return !holds(e.Input, e.Output) })
}

// Inputs returns the inputs of the examples, and then the queries.
func Inputs(examples []Pair, queries []Grid) (inputs []Grid) {
	for _, e := range examples {
		inputs = append(inputs, e.Input)
	}
	return append(inputs, queries...)
}

// A Rule is a primitive whose arguments were induced from examples. It is safe for concurrent use.
type Rule interface {
	// Apply returns the rule's output for a grid, or false if the rule does not apply to it. It cannot be interrupted,
	// so it must bound its own work.
	Apply(Grid) (Grid, bool)
	// String returns one word that package program can parse, such as repaint:1=2.
	String() string
	// Cost measures the rule's complexity. Its unit is not the nat but the parameter: one argument that was fitted to the
	// examples, such as a colour, costs about 1, which is also the least for a rule. Of two programs that fit, the
	// cheaper is likelier to be right.
	Cost() float64
}

// A Family is a kind of rule: how to induce such rules from examples, and how to parse them.
type Family struct {
	// Induce returns a few rules, best first: those that fit every example or, failing that, those that bring the
	// inputs nearer to the outputs, for other rules to finish. It may look at the queries, to prefer rules that apply
	// to them. It is called many times for a task, and returns promptly when ctx ends.
	Induce func(ctx context.Context, examples []Pair, queries []Grid) []Rule
	// Parse reads what a rule's String wrote. It returns nil and no error for a
	// word that is not of this family. An error does not repeat the word.
	Parse func(word string) (Rule, error)
}

// Parse reads a word with the first family that knows it. It returns nil and no error if none does.
func Parse(families []Family, word string) (Rule, error) {
	for _, m := range families {
		if rule, err := m.Parse(word); rule != nil || err != nil {
			return rule, err
		}
	}
	return nil, nil
}
