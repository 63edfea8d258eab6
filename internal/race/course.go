package race

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/setfile"
)

// MinSets is the fewest examples that leave some to train on and some to hold back.
const MinSets = 5

// A course is the data, prepared once for all entrants.
type course struct {
	schema   setfile.Schema
	features []feature
	tasks    []*task // the natural way to give the answer, then any other
	held     []setfile.Set

	whole   bool    // answers are whole numbers, or classes
	places  int     // else the decimal places that write every answer, or 0 if they are too many
	varied  bool    // not every set has the same answer
	usual   float64 // the best constant answer
	spread  float64 // its mean miss on the held-back sets
	typical float32 // objects in a set
	largest int
}

// A task is the training sets under one coding of their answers.
type task struct {
	coding
	lesson
}

// A coding says what a network's output stands for: the index of one of Values,
// or if there are none, a standardised number.
type coding struct {
	Values []float64 `json:"values,omitempty"`
	Mean   float64   `json:"mean"`
	Spread float64   `json:"spread"`
}

func (c coding) encode(answer float64) float64 {
	if c.Values != nil {
		i, _ := slices.BinarySearch(c.Values, answer)
		return float64(i)
	}
	return (answer - c.Mean) / c.Spread
}

func (c coding) decode(output float64) float64 {
	if c.Values != nil {
		return c.Values[int(output)]
	}
	return output*c.Spread + c.Mean
}

func newCourse(d *setfile.Data, rng *rand.Rand) (*course, error) {
	const (
		maxHeld      = 1500    // sets, which tell accuracies apart to about a point
		maxHeldPairs = 1 << 19 // which take a tenth of a second to score
		maxDescribed = 100_000 // objects
	)
	if len(d.Sets) < MinSets {
		return nil, fmt.Errorf("%d sets are too few to learn from (give at least %d, and better thousands)", len(d.Sets), MinSets)
	}
	sets := slices.Clone(d.Sets)
	rng.Shuffle(len(sets), func(i, j int) { sets[i], sets[j] = sets[j], sets[i] })
	c := &course{schema: d.Schema, whole: true}
	for _, set := range sets {
		c.whole = c.whole && set.Answer == math.Round(set.Answer)
		c.varied = c.varied || set.Answer != sets[0].Answer
		c.largest = max(c.largest, len(set.Objects))
		c.typical += float32(len(set.Objects)) / float32(len(sets))
	}
	c.typical, c.places = max(c.typical, 1), placesOf(sets)
	affordable := min(max(int(maxHeldPairs/(c.typical*c.typical)), 2*enoughHeld), maxHeld)
	cut := min(max(len(sets)*15/100, 1), affordable)
	c.held = sets[:cut]
	train := sets[cut:]

	var values []float64
	for f, column := range d.Features {
		values = values[:0]
		for _, set := range train {
			for _, object := range set.Objects {
				values = append(values, object[f])
			}
			if len(values) > maxDescribed {
				break
			}
		}
		c.features = append(c.features, describe(values, column.Categories != nil))
	}
	c.setTasks(train)
	return c, nil
}

// maxPlaces is as many decimal places as a network's 32 bits could get right.
const maxPlaces = 6

// placesOf returns the fewest decimal places that write every answer, or 0 if maxPlaces do not.
func placesOf(sets []setfile.Set) int {
	for places := range maxPlaces + 1 {
		if !slices.ContainsFunc(sets, func(s setfile.Set) bool { return roundTo(s.Answer, places) != s.Answer }) {
			return places
		}
	}
	return 0
}

func roundTo(v float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(v*scale) / scale
}

func (c *course) named() bool { return c.schema.Answer.Categories != nil }

func (c *course) setTasks(train []setfile.Set) {
	answers, counts := make([]float64, len(train)), make(map[float64]int)
	for i, set := range train {
		answers[i] = set.Answer
		counts[set.Answer]++
	}
	slices.Sort(answers)
	c.usual = answers[len(answers)/2]
	a := describe(answers, c.named())
	add := func(code coding) {
		t := &task{code, lesson{slices.Clone(train), 0.01}}
		if c.whole {
			t.tolerance = float32(max(min(0.5/a.spread, 0.3), 1e-4))
		}
		for i := range t.sets {
			t.sets[i].Answer = code.encode(t.sets[i].Answer)
		}
		c.tasks = append(c.tasks, t)
	}
	if !c.named() {
		add(coding{Mean: a.mean, Spread: a.spread})
	}
	if c.named() || c.whole && len(a.values) <= maxPicked && len(a.values) > 1 {
		add(coding{Values: a.values})
	}
	if c.named() {
		c.usual = slices.MaxFunc(a.values, func(x, y float64) int { return counts[x] - counts[y] })
	}
}

// A score is how well answers fit the held-back sets.
type score struct {
	right float64 // the share that are exact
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
		s = score{s.right + float64(bit(loss == 0)), s.miss + miss, s.loss + loss, s.lead + gain}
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
