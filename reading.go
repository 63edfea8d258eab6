package likewise

import "image"

// A Reading lists the objects that were found in one board.
type Reading struct {
	// Sightings are in reading order. A list or a grid has none.
	Sightings []Sighting
}

// A Sighting is an object that was found in a picture.
type Sighting struct {
	// Object is what the solution takes the drawing to be. That is not the likeliest
	// shape if the program fits only with a less likely one.
	Object Object
	// Bounds is the box around the object, in the picture's own pixels.
	Bounds image.Rectangle
	// Confidence runs from 0 to 1. In the paper world it is the reader's
	// probability of the shape.
	//
	// In a scene it is how well the object matches its shape: 1 for a copy, and ½
	// where the two would no longer be taken as the same. A shape without a name
	// is defined by its first sighting, which cannot be compared with itself. It gets
	// its best match with a later sighting or, if there is none, 1 minus its best
	// match with another shape.
	Confidence float64
	// Others are up to three runners-up, best first, each of 0.01 or more.
	Others []Guess
}

// A Guess is another shape that a sighting might be.
type Guess struct {
	Shape      string
	Confidence float64
}

// Readings returns the objects that the result's world found in the pictures,
// whether or not the task is solved. There is one for each board: each example's input and
// output, then each query's input and choices; or a puzzle's figures in reading
// order, without the missing one, then its choices. They are empty if the context
// ended before the pictures were read. A sheet has none. Readings are not part of the JSON.
func (r Result) Readings() []Reading {
	readings := make([]Reading, r.boards)
	if r.sightings == nil {
		return readings
	}
	for i, sightings := range r.sightings().AsWritten() {
		readings[i].Sightings = each(sightings, exportSighting)
	}
	return readings
}
