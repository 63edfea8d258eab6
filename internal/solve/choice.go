package solve

// A choice is tested by adding it to the examples, and costs as much as the
// program that then fits. So a choice can decide what the examples leave open,
// as when 2 → 4 might be add-2 or times-2.

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
)

// weighChoices gives a cost to each choice of each query, and makes the cheapest
// the answer. The cost of e then includes those of the chosen boards.
func (e *explanation) weighChoices(ctx context.Context, find search.Searcher, t task.Task, readings []world.Reading) error {
	examples := e.cost
	for q, boards := range t.Choices {
		if len(boards) == 0 {
			continue
		}
		chosen, err := e.weigh(ctx, find, readings, q, boards, examples)
		if err != nil {
			return err
		}
		e.cost.Rule += chosen.cost.Rule - examples.Rule
		e.cost.Exceptions += chosen.cost.Exceptions - examples.Exceptions
		if chosen.Found {
			if err := e.adopt(chosen, q, len(t.Inputs)); err != nil {
				return err
			}
		}
		if ctx.Err() != nil { // some choice may not have been tested
			e.Stop = search.Deadline
		}
	}
	return nil
}

// weigh fills in the choices of query q, and returns the explanation of the cheapest.
// Only that one is kept, as each holds on to a copy of the task.
func (e *explanation) weigh(ctx context.Context, find search.Searcher, readings []world.Reading, q int, boards []task.Board, examples world.Cost) (explanation, error) {
	a, best := &e.Answers[q], noExplanation
	a.Choices = slices.Repeat([]task.Choice{{Cost: world.Impossible}}, len(boards))
	offer := func(i int, with explanation) {
		if with.cost.Total() >= a.Choices[i].Cost {
			return
		}
		a.Choices[i] = task.Choice{Program: with.Program, Cost: with.cost.Total()}
		if a.Choice == i || compareChoices(a.Choices, boards, i, a.Choice) < 0 {
			a.Choice, best = i, with
		}
	}
	for _, r := range readings {
		if r.Cost().Total() >= best.cost.Exceptions {
			continue
		}
		for i := range boards {
			extended := r.WithChoice(q, i)
			if extended == nil {
				continue
			}
			with, err := searchAndVerify(ctx, find, extended)
			if err != nil {
				return noExplanation, err
			}
			if with.Found {
				offer(i, with)
			}
		}
	}
	for i := range boards {
		if a.Choices[i].Program == nil {
			offer(i, e.unsearched(q, i, examples))
		}
	}
	return best, nil
}

// unsearched explains a choice for which no search found a program. Unless it is
// the answer that e already has, it costs a whole board, and more the more it differs.
func (e *explanation) unsearched(q, choice int, examples world.Cost) explanation {
	with := explanation{cost: examples}
	if e.run.Mismatch != nil {
		mismatch := e.run.Mismatch(q, choice)
		if mismatch == 0 {
			with.Program = e.Answers[q].Program
			return with
		}
		with.cost.Exceptions += mismatch
	}
	with.cost.Exceptions += world.BoardCost
	return with
}

// adopt takes the answer to query q from the explanation of its best choice, in
// which the query is the example with the given index. An answer that this
// displaces becomes the rival.
func (e *explanation) adopt(chosen explanation, q, example int) error {
	a := &e.Answers[q]
	output, err := chosen.run.Output(example)
	if err != nil {
		return err
	}
	if general, specific, choice := e.Sightings, chosen.Sightings, a.Choice; general != nil && specific != nil {
		e.Sightings = func() task.Parts[[]task.Sighting] {
			all, with := general(), specific()
			all.Queries[q], all.Choices[q][choice] = with.Inputs[example], with.Outputs[example]
			return all
		}
	}
	if slices.Equal(output.Objects, a.Objects) {
		return nil
	}
	a.Output, a.Rival, a.Determined, a.TellApart = output, a.Output, false, nil
	if len(e.Answers) == 1 {
		e.Program, e.Shortest = output.Program, e.Shortest && len(output.Program) == len(e.Program)
	}
	return nil
}

// scoreChoices turns the costs of an answer's choices into probabilities, and marks the best.
func scoreChoices(a *task.Answer, boards []task.Board) {
	for i := range a.Choices {
		if compareChoices(a.Choices, boards, i, a.Choice) < 0 {
			a.Choice = i
		}
	}
	var total float64
	for i, c := range a.Choices {
		a.Choices[i].Score = math.Exp(a.Choices[a.Choice].Cost - c.Cost)
		total += a.Choices[i].Score
	}
	for i := range a.Choices {
		a.Choices[i].Score /= total
	}
}

// compareChoices orders two choices by cost. A tie goes by the content of their
// boards, so that the order in which they were given plays no part.
func compareChoices(choices []task.Choice, boards []task.Board, i, j int) int {
	if order := cmp.Compare(choices[i].Cost, choices[j].Cost); order != 0 || i == j {
		return order
	}
	return cmp.Compare(hash(boards[i]), hash(boards[j]))
}

func hash(b task.Board) uint64 {
	const samples = 64 // pixels along each side
	h := fnv.New64a()
	fmt.Fprint(h, b.Objects, b.Grid)
	if b.Picture != nil {
		r := b.Picture.Bounds()
		for i := range samples * samples {
			fmt.Fprintln(h, b.Picture.At(r.Min.X+i%samples*r.Dx()/samples, r.Min.Y+i/samples*r.Dy()/samples))
		}
	}
	return h.Sum64()
}
