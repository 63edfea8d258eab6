package grid

import "context"

// A Pair is an example.
type Pair struct{ Input, Output Grid }

// A Rule is a primitive whose arguments were induced from examples. It is safe for concurrent use.
type Rule interface {
	// Apply returns what the rule makes of any grid, or false if it does not apply.
	// It cannot be interrupted, so it must bound its own work.
	Apply(Grid) (Grid, bool)
	// String returns one word that package program can parse, such as repaint:1=2.
	String() string
	// Cost is about the number of choices that the rule took from the examples,
	// from 1 up. Of two programs that fit, the cheaper is likelier to be right.
	Cost() float64
}

// A Mechanism is a family of rules.
type Mechanism struct {
	// Induce returns a few rules, best first: those that fit every example or,
	// failing that, that bring the inputs nearer to the outputs, for other rules
	// to finish. It may look at the queries, to prefer rules that apply to them.
	// It is called many times for a task, and returns promptly when ctx ends.
	Induce func(ctx context.Context, examples []Pair, queries []Grid) []Rule
	// Parse reads what a rule's String wrote. It returns nil and no error for a
	// word that is not of this family. An error does not repeat the word.
	Parse func(word string) (Rule, error)
}

// Parse reads a word by the first mechanism that knows it. It returns nil and no error if none does.
func Parse(mechanisms []Mechanism, word string) (Rule, error) {
	for _, m := range mechanisms {
		if rule, err := m.Parse(word); rule != nil || err != nil {
			return rule, err
		}
	}
	return nil, nil
}
