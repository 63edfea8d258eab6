package puzzle

import (
	"strings"

	"github.com/likewise/likewise/internal/task"
)

// opposites exchanges the words for lightness. "Lightness" and "darkness" name one measure, so they stay.
var opposites = strings.NewReplacer(
	"black", "white", "white", "black", "Black", "White", "White", "Black",
	"darker", "lighter", "lighter", "darker", "is dark ", "is light ",
)

// asSeen returns a solution whose sentences and objects name colours as they look. They are worked out as on white
// paper, which gives the opposite for light ink on dark.
func (p *puzzle) asSeen(s task.Solution) task.Solution {
	if panels := p.All(); len(panels) == 0 || !panels[0].IsNegative() {
		return s
	}
	for i := range s.Answers {
		a := &s.Answers[i]
		a.Explanation, a.Output, a.Rival = opposites.Replace(a.Explanation), negated(a.Output), negated(a.Rival)
		for j := range a.Choices {
			c := &a.Choices[j]
			c.Reason, c.Defence = opposites.Replace(c.Reason), opposites.Replace(c.Defence)
		}
	}
	sightings := s.Sightings
	s.Sightings = func() task.Parts[[]task.Sighting] {
		parts := sightings()
		for _, seen := range parts.All() {
			for i := range seen {
				seen[i].Object.Colour = opposites.Replace(seen[i].Object.Colour)
			}
		}
		return parts
	}
	return s
}

// negated exchanges black and white among the objects of an output, which may be nil.
func negated(o *task.Output) *task.Output {
	for i := 0; o != nil && i < len(o.Objects); i++ {
		o.Objects[i].Colour = opposites.Replace(o.Objects[i].Colour)
	}
	return o
}
