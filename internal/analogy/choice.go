package analogy

// A choice is judged by adding it to the examples: it is as good as the program
// that then fits is short and sure. So a choice can settle what the examples
// leave open, as when 2 → 4 might be add-2 or times-2.

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
)

const (
	// StepCost is the cost of each step of a choice's program.
	StepCost = 2
	// Unfit is the least cost of a choice that no program gives.
	Unfit = 1000
)

// A Choice is one of the boards offered as a query's answer.
type Choice struct {
	// Output is that of a program that fits the examples and gives this choice. It is nil if none was found.
	Output *Output
	// Cost is in nats, and Score is the probability that follows from the costs.
	Cost, Score float64
}

// Choose judges each of a query's choices, and makes the cheapest the answer.
// Ties go by content, so that the order of the boards tells nothing.
func (s *Solution) Choose(query int, boards []Board, judge func(choice int) Choice) {
	a := &s.Answers[query]
	for i := range boards {
		a.Choices = append(a.Choices, judge(i))
		order := cmp.Compare(a.Choices[i].Cost, a.Choices[a.Choice].Cost)
		if order < 0 || order == 0 && i != a.Choice && boards[i].hash() < boards[a.Choice].hash() {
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
	if chosen := a.Choices[a.Choice].Output; chosen != nil && !slices.Equal(chosen.Objects, a.Objects) {
		a.Output, a.Rival, a.Determined = chosen, a.Output, false
		if a.TellApart = nil; len(s.Answers) == 1 {
			s.Program, s.Shortest = chosen.Program, s.Shortest && len(chosen.Program) == len(s.Program)
		}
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
