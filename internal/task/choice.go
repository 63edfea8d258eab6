package task

// A choice is judged by adding it to the examples: it is as good as the program
// that then fits is short and sure. So a choice can settle what the examples
// leave open, as when 2 → 4 might be add-2 or times-2.

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/likewise/likewise/program"
)

const (
	// StepCost is the cost of each step of a choice's program.
	StepCost = 2
	// Unfit is the least cost of a choice that no program gives.
	Unfit = 1000
)

// A Choice is one of the boards offered as a query's answer.
type Choice struct {
	// Program fits the examples and gives this choice. It is nil if none was found.
	Program program.Program
	// Cost is in nats, and Score is the probability that follows from the costs.
	Cost, Score float64
}

// Choose judges each of a query's choices, and makes the cheapest the answer.
// Judge returns a cost, and the output of a program that gives the choice, if any does.
// Ties go by content, so that the order of the boards tells nothing.
func (s *Solution) Choose(query int, boards []Board, judge func(choice int) (*Output, float64)) {
	a := &s.Answers[query]
	var chosen *Output // only the best is kept, as each holds on to a whole task
	for i := range boards {
		output, cost := judge(i)
		choice := Choice{Cost: cost}
		if output != nil {
			choice.Program = output.Program
		}
		a.Choices = append(a.Choices, choice)
		order := cmp.Compare(cost, a.Choices[a.Choice].Cost)
		if i == 0 || order < 0 || order == 0 && boards[i].hash() < boards[a.Choice].hash() {
			a.Choice, chosen = i, output
		}
	}
	score(a.Choices, a.Choices[a.Choice].Cost)
	if chosen == nil || slices.Equal(chosen.Objects, a.Objects) {
		return
	}
	a.Output, a.Rival, a.Determined, a.TellApart = chosen, a.Output, false, nil
	if len(s.Answers) == 1 {
		s.Program, s.Shortest = chosen.Program, s.Shortest && len(chosen.Program) == len(s.Program)
	}
}

func score(choices []Choice, least float64) {
	var total float64
	for i, c := range choices {
		choices[i].Score = math.Exp(least - c.Cost)
		total += choices[i].Score
	}
	for i := range choices {
		choices[i].Score /= total
	}
}

func (b Board) hash() uint64 {
	const samples = 64 // along each side
	h := fnv.New64a()
	fmt.Fprintf(h, "%#v", b.Objects)
	if b.Picture != nil {
		r := b.Picture.Bounds()
		for i := range samples * samples {
			fmt.Fprintln(h, b.Picture.At(r.Min.X+i%samples*r.Dx()/samples, r.Min.Y+i/samples*r.Dy()/samples))
		}
	}
	return h.Sum64()
}
