package fit

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
)

const (
	// minSets is the fewest sets that leave some to train on, some to hold back and some to test on.
	minSets = 5

	// heldPercent of the sets are held back, but no more than maxHeld, which tell
	// accuracies apart to about a point. Of large sets, only as many are held as have
	// maxHeldPairs pairs of objects, which take a tenth of a second to score.
	heldPercent  = 15
	maxHeld      = 1500
	maxHeldPairs = 1 << 19

	// testPercent of the sets choose nothing, but at least minTest, and no more than could be held back.
	testPercent = 10
	minTest     = 2

	// maxDescribed is about how many objects a feature's statistics are taken from.
	maxDescribed = 100_000

	// maxClasses is the most distinct whole answers that are also tried as classes.
	maxClasses = 32
)

// A dataset is the user's data, split and described once for all candidates.
type dataset struct {
	schema   setfile.Schema
	features []column

	all         []setfile.Set // shuffled; the next three are its parts
	held        []setfile.Set // to compare models on
	test        []setfile.Set // to score the winner on
	train       []setfile.Set
	heldAnswers []float64
	training    []*examples // train under each of the networks' codings of the answer, the natural one first

	whole    bool    // answers are whole numbers, or classes
	places   int     // otherwise, the decimal places that write every answer, or 0 if they are too many
	varied   bool    // not every set has the same answer
	meanSize float32 // in objects
	maxSize  int
}

// examples are the training sets, with their answers encoded.
type examples struct {
	coding
	sets      []setfile.Set
	tolerance float32 // the error in an encoded number that is as good as none
}

func newDataset(data *setfile.Data, rng *rand.Rand) (*dataset, error) {
	if len(data.Sets) < minSets {
		return nil, fmt.Errorf("%d sets are too few to learn from (give at least %d, and better thousands)", len(data.Sets), minSets)
	}
	sets := slices.Clone(data.Sets)
	rng.Shuffle(len(sets), func(i, j int) { sets[i], sets[j] = sets[j], sets[i] })
	d := &dataset{schema: data.Schema, all: sets, whole: true, places: placesOf(sets)}
	for _, set := range sets {
		d.whole = d.whole && set.Answer == math.Round(set.Answer)
		d.varied = d.varied || set.Answer != sets[0].Answer
		d.maxSize = max(d.maxSize, len(set.Objects))
		d.meanSize += float32(len(set.Objects)) / float32(len(sets))
	}
	d.meanSize = max(d.meanSize, 1)
	affordable := min(max(int(maxHeldPairs/(d.meanSize*d.meanSize)), 2*enoughHeld), maxHeld)
	d.held = sets[:min(max(len(sets)*heldPercent/100, 1), affordable)]
	d.test = sets[len(d.held):][:min(max(len(sets)*testPercent/100, minTest), affordable)]
	d.train, d.heldAnswers = sets[len(d.held)+len(d.test):], answersOf(d.held)

	var values []float64
	for f, feature := range data.Features {
		values = values[:0]
		for _, set := range d.train {
			for _, object := range set.Objects {
				values = append(values, object[f])
			}
			if len(values) > maxDescribed {
				break
			}
		}
		d.features = append(d.features, describe(values, feature.Categories != nil))
	}
	d.encodeAnswers()
	return d, nil
}

// categorical reports whether the answers are named classes.
func (d *dataset) categorical() bool { return d.schema.Answer.Categories != nil }

func (d *dataset) newModel(name string, code coding) *Model {
	return &Model{Schema: d.schema, Network: name, Whole: d.whole, places: d.places, coding: code}
}

// onlyClasses reports whether answers with these statistics are never taken as numbers. Two whole ones are as good as named.
func (d *dataset) onlyClasses(answers column) bool {
	return d.categorical() || d.whole && len(answers.values) == 2
}

// encodeAnswers sets d.training.
func (d *dataset) encodeAnswers() {
	a := describe(answersOf(d.train), d.categorical())

	// In standard deviations of the answers. A whole number is right within 0.5 of
	// it; the bounds keep the loss well scaled if the deviation is tiny or huge.
	tolerance := 0.01
	if d.whole {
		tolerance = max(min(0.5/a.spread, 0.3), 1e-4)
	}
	add := func(code coding) {
		sets := slices.Clone(d.train)
		for i := range sets {
			sets[i].Answer = code.encode(sets[i].Answer)
		}
		d.training = append(d.training, &examples{code, sets, float32(tolerance)})
	}
	if d.onlyClasses(a) {
		add(coding{Values: a.values})
		return
	}
	add(coding{Mean: a.mean, Spread: a.spread})
	if d.whole && len(a.values) > 1 && len(a.values) <= maxClasses {
		add(coding{Values: a.values})
	}
}

// A column is the statistics of a feature, or of the answer, in the training sets.
type column struct {
	categorical  bool
	blanks       bool      // some values are NaN, and count in nothing below
	mean, spread float64   // spread is the standard deviation, or 1 if the column is constant
	values       []float64 // distinct and sorted; incomplete if there are too many to be classes
}

func describe(all []float64, categorical bool) column {
	values := slices.DeleteFunc(slices.Clone(all), math.IsNaN)
	c := column{categorical: categorical, blanks: len(values) < len(all)}
	for _, v := range values {
		c.mean += v / float64(len(values))
		if len(c.values) <= setfile.MaxCategories {
			if i, ok := slices.BinarySearch(c.values, v); !ok {
				c.values = slices.Insert(c.values, i, v)
			}
		}
	}
	if categorical && len(c.values) > setfile.MaxCategories {
		c.values = commonest(values, maxLevels)
	}
	for _, v := range values {
		c.spread += (v - c.mean) * (v - c.mean) / float64(len(values))
	}
	c.spread = math.Sqrt(c.spread)
	if c.spread < 1e-100 || len(c.values) < 2 {
		c.spread = 1
	}
	return c
}

// commonest returns the count commonest of some values, which must have that many, in order of size.
func commonest(values []float64, count int) []float64 {
	times := make(map[float64]int)
	for _, v := range values {
		times[v]++
	}
	distinct := slices.Sorted(maps.Keys(times))
	slices.SortStableFunc(distinct, func(a, b float64) int { return times[b] - times[a] })
	return slices.Sorted(slices.Values(distinct[:count]))
}
