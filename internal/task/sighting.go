package task

import (
	"cmp"
	"image"
	"slices"
)

// A Sighting is an object that was found in a picture, as it is reported to the user.
type Sighting struct {
	Object     Object
	Bounds     image.Rectangle // in the picture's own pixels
	Confidence float64
	Others     []Guess
}

// A Guess is another shape that a sighting might be.
type Guess struct {
	Shape      string
	Confidence float64
}

// RunnersUp returns the guesses that are worth showing, best first.
func RunnersUp(guesses []Guess) []Guess {
	const most, least = 3, 0.01
	guesses = slices.DeleteFunc(guesses, func(g Guess) bool { return g.Confidence < least })
	slices.SortStableFunc(guesses, func(a, b Guess) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return guesses[:min(len(guesses), most)]
}
