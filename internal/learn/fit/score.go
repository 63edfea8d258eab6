package fit

import "math"

// A score is how well predictions fit some sets.
type score struct {
	right     float64 // the share that are exact, once rounded as by [Model.Predict]
	meanError float64 // the mean absolute error; for classes, the share that are wrong

	// loss is what model selection minimises. For whole numbers it is the mean square
	// root of the error, which rewards being exact yet still tells near from far.
	loss   float64
	losses []float64 // of each set
}

// score compares predictions with the first truths.
func (d *dataset) score(predictions, truths []float64) score {
	s := score{losses: make([]float64, len(predictions))}
	for i, predicted := range predictions {
		absolute, loss := d.compare(predicted, truths[i])
		s.right += float64(bit(d.exact(predicted, truths[i])))
		s.meanError += absolute
		s.loss += loss
		s.losses[i] = loss
	}
	n := float64(len(predictions))
	return score{s.right / n, s.meanError / n, s.loss / n, s.losses}
}

// lead returns by how many standard errors the loss is below another on the same sets. It
// is at most the square root of the number of sets, so few sets never give a large one.
func (s score) lead(other score) float64 {
	var sum, squares float64
	for i, loss := range s.losses {
		gain := other.losses[i] - loss
		sum, squares = sum+gain, squares+gain*gain
	}
	if squares == 0 {
		return 0
	}
	return sum / math.Sqrt(squares)
}

// exact reports whether a prediction is right, once rounded.
func (d *dataset) exact(predicted, truth float64) bool {
	if d.whole || d.places > 0 {
		return roundTo(predicted, d.places) == truth
	}
	return d.agrees(predicted, truth)
}

// compare returns the error and the loss of one prediction, as [score] defines them.
func (d *dataset) compare(predicted, truth float64) (absolute, loss float64) {
	absolute = math.Abs(predicted - truth)
	switch {
	case d.categorical():
		return min(absolute, 1), min(absolute, 1)
	case d.whole:
		return absolute, math.Sqrt(math.Abs(math.Round(predicted) - truth))
	}
	return absolute, absolute
}
