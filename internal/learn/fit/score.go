package fit

import "math"

// A score is how well predictions fit the held-back sets.
type score struct {
	right     float64 // the share that are exact, once rounded as by [Model.Predict]
	meanError float64 // the mean absolute error before rounding; for classes, the share that are wrong

	// loss is what model selection minimises. For whole numbers it is the mean square
	// root of the error, which rewards being exact yet still tells near from far.
	loss float64

	// lead is by how many standard errors the loss is below the best constant answer's.
	// It is at most the square root of the number of sets, so few sets never give a large one.
	lead float64
}

// score compares predictions with the answers of the first held-back sets.
func (d *dataset) score(predictions []float64) score {
	var s score
	var squares float64
	for i, predicted := range predictions {
		truth := d.held[i].Answer
		absolute, loss := d.compare(predicted, truth)
		if loss == 0 || d.places > 0 && roundTo(predicted, d.places) == truth {
			s.right++
		}
		s.meanError += absolute
		s.loss += loss

		_, constantLoss := d.compare(d.bestConstant, truth)
		gain := constantLoss - loss
		s.lead += gain
		squares += gain * gain
	}
	if squares > 0 {
		s.lead /= math.Sqrt(squares)
	}
	n := float64(len(predictions))
	return score{s.right / n, s.meanError / n, s.loss / n, s.lead}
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
