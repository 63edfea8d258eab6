package likewise

import (
	"github.com/likewise/likewise/internal/analogy"
	"github.com/likewise/likewise/program"
)

// A Choice is the verdict on one of a query's choices.
type Choice struct {
	// Score runs from 0 to 1, and those of a query add up to 1. It is higher
	// for a choice that a shorter program gives, and gives more exactly.
	Score float64 `json:"score"`
	// Program fits the examples and gives this choice. It is nil if none was found.
	Program program.Program `json:"program,omitzero"`
}

func exportChoices(choices []analogy.Choice) []Choice {
	exported := make([]Choice, len(choices))
	for i, c := range choices {
		if exported[i].Score = c.Score; c.Output != nil {
			exported[i].Program = c.Output.Program
		}
	}
	return exported
}
