package race

import "math"

// A score is how well answers fit the held-back sets.
type score struct {
	right float64 // the share that are exact, once rounded as a prediction is
	miss  float64 // the mean distance from the truth before rounding; for classes, 1 if wrong

	// loss is what the race minimises. For whole numbers it is the root of the
	// distance, which rewards being exact yet still tells near from far.
	loss float64

	// lead is by how many standard errors the loss is below the usual answer's.
	// It is at most the root of the number of sets, so few sets never show a great one.
	lead float64
}

// score judges the answers to the first of the held-back sets.
func (c *course) score(answers []float64) score {
	var s score
	var squares float64
	for i, answer := range answers {
		miss, loss := c.fault(answer, c.held[i].Answer)
		_, usual := c.fault(c.usual, c.held[i].Answer)
		gain := usual - loss
		if loss == 0 || c.places > 0 && roundTo(answer, c.places) == c.held[i].Answer {
			s.right++
		}
		s.miss += miss
		s.loss += loss
		s.lead += gain
		squares += gain * gain
	}
	if squares > 0 {
		s.lead /= math.Sqrt(squares)
	}
	n := float64(len(answers))
	return score{s.right / n, s.miss / n, s.loss / n, s.lead}
}

// fault returns one answer's part in a score.
func (c *course) fault(answer, truth float64) (miss, loss float64) {
	miss = math.Abs(answer - truth)
	switch {
	case c.named():
		return min(miss, 1), min(miss, 1)
	case c.whole:
		return miss, math.Sqrt(math.Abs(math.Round(answer) - truth))
	}
	return miss, miss
}
