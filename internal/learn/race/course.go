package race

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
)

// minSets is the fewest examples that leave some to train on and some to hold back.
const minSets = 5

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

func newCourse(d *setfile.Data, rng *rand.Rand) (*course, error) {
	const (
		maxHeld      = 1500    // sets, which tell accuracies apart to about a point
		maxHeldPairs = 1 << 19 // which take a tenth of a second to score
		maxDescribed = 100_000 // objects
	)
	if len(d.Sets) < minSets {
		return nil, fmt.Errorf("%d sets are too few to learn from (give at least %d, and better thousands)", len(d.Sets), minSets)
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
