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

// A selection is the explanation of a query's best choice, and the reading under which it was found.
type selection struct {
	explanation
	reading world.Reading
	// answering is the run of its program on the task as given, which tells what is wrong with the other choices.
	answering world.Run
}

// fault says how a choice differs from the answer.
func (s *selection) fault(query, choice int) string {
	if s.answering.Fault == nil {
		return "It does not follow the rule."
	}
	return s.answering.Fault(query, choice)
}

// choose gives a cost to each choice of query q, and makes the cheapest the answer.
// It adds to the cost of e what that choice costs beyond the examples.
func (e *explanation) choose(ctx context.Context, find search.Searcher, t task.Task, readings []world.Reading, q int, examples world.Cost) (selection, error) {
	chosen, err := e.weigh(ctx, find, readings, q, t.Choices[q], examples)
	if err != nil {
		return chosen, err
	}
	e.cost.Rule += chosen.cost.Rule - examples.Rule
	e.cost.Exceptions += chosen.cost.Exceptions - examples.Exceptions
	chosen.answering = e.run
	if chosen.Found && !slices.Equal(chosen.Program, e.Answers[q].Program) {
		chosen.answering, _ = chosen.reading.Run(chosen.Program) // if it fails, the reasons are only less exact
	}
	if ctx.Err() != nil { // some choice may not have been tested
		e.Stop, chosen.answering = search.Deadline, world.Run{Fault: func(int, int) string { return "The time ran out before it was shown to fit." }}
	}
	if chosen.Found {
		err = e.adopt(chosen.explanation, q, len(t.Inputs))
	}
	return chosen, err
}

// weigh fills in the choices of query q, and returns the explanation of the cheapest.
// Only that one is kept, as each holds on to a copy of the task.
func (e *explanation) weigh(ctx context.Context, find search.Searcher, readings []world.Reading, q int, boards []task.Board, examples world.Cost) (selection, error) {
	a, best := &e.Answers[q], selection{explanation: noExplanation}
	a.Choices = slices.Repeat([]task.Choice{{Cost: world.Impossible}}, len(boards))
	offer := func(i int, with explanation, r world.Reading) {
		if with.cost.Total() >= a.Choices[i].Cost {
			return
		}
		a.Choices[i] = task.Choice{Program: with.Program, Cost: with.cost.Total()}
		if a.Choice == i || compareChoices(a.Choices, boards, i, a.Choice) < 0 {
			a.Choice, best = i, selection{explanation: with, reading: r}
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
				return best, err
			}
			if with.Found {
				offer(i, with, r)
			}
		}
	}
	for i := range boards {
		if a.Choices[i].Program == nil {
			offer(i, e.unsearched(q, i, examples), nil)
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

// negligibleOdds are those of a choice, against the best, below which its score is 0.
// Costs are too rough for anything smaller to have a meaning.
const negligibleOdds = 1e-4

// scoreChoices turns the costs of an answer's choices into probabilities, and marks the best.
// That of "none of these" is shared out evenly, so the scores still add up to 1.
func scoreChoices(a *task.Answer, boards []task.Board) {
	for i := range a.Choices {
		if compareChoices(a.Choices, boards, i, a.Choice) < 0 {
			a.Choice = i
		}
	}
	if len(a.Choices) > 0 {
		a.Choices[a.Choice].Reason = "" // a world may give one to every choice
	}
	var total float64
	for i, c := range a.Choices {
		odds := math.Exp(a.Choices[a.Choice].Cost-c.Cost) + a.NoneOdds/float64(len(a.Choices))
		if odds < negligibleOdds {
			odds = 0
		}
		a.Choices[i].Score, total = odds, total+odds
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
