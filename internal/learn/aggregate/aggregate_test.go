package aggregate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/table"
)

var (
	schema = setfile.Schema{
		Features: []setfile.Column{{Name: "price"}, {Name: "count"}, {Name: "shop", Categories: []string{"east", "north", "west"}}, {Name: "day"}},
		Dates:    map[string]table.DateOrder{"day": ""},
	}
	price, count, shop, day = &Field{Feature: 0}, &Field{Feature: 1}, &Field{Feature: 2}, &Field{Feature: 3}

	monday = float64(time.Date(2024, time.January, 1, 6, 30, 0, 0, time.UTC).Unix())
)

func TestStatistics(t *testing.T) {
	nan := math.NaN()
	sets := []setfile.Set{{Objects: [][]float64{{4, 1, 0, monday + secondsPerDay}, {nan, 2, 1, nan}, {1, 3, nan, monday}, {10, 3, 1, monday}}}}
	for _, c := range []struct {
		Aggregate
		want float64
	}{
		{Aggregate{Statistic: Count}, 4},
		{Aggregate{Statistic: Mean, Of: price}, 5},
		{Aggregate{Statistic: Median, Of: count}, 2.5},
		{Aggregate{Statistic: Range, Of: price}, 9},
		{Aggregate{Statistic: Distinct, Of: shop}, 2},
		{Aggregate{Statistic: Sum, Of: price, Times: count}, 37},
		{Aggregate{Statistic: Last, Of: price, By: day}, 4},
		{Aggregate{Statistic: First, Of: price, By: day}, 5.5},
		{Aggregate{Statistic: Max, Of: &Field{Feature: 3, Part: Weekday}}, 2},
		{Aggregate{Statistic: Min, Of: &Field{Feature: 3, Part: Hour}}, 6.5},
		{Aggregate{Statistic: Sum, Of: &Field{Feature: 2, Scores: []float32{1, 10, 100}}}, 21},
		{Aggregate{Statistic: Share, Where: []Condition{{*shop, IsNot, 0}}}, 0.5},
		{Aggregate{Statistic: Count, Where: []Condition{{Field{Part: Blank}, Is, 1}}}, 1},
		{Aggregate{Statistic: Any, Where: []Condition{{*price, Over, 10}}}, 0},
		{Aggregate{Statistic: Max, Of: count, Where: []Condition{{*price, Over, 10}}}, nan},
	} {
		if got := c.Column(sets)[0]; got != c.want && !(math.IsNaN(got) && math.IsNaN(c.want)) {
			t.Errorf("%s is %v, want %v", c.Phrase(schema), got, c.want)
		}
	}
}

func draw(n int) []setfile.Set {
	rng := rand.New(rand.NewPCG(1, 1))
	sets := make([]setfile.Set, n)
	for i := range sets {
		for range rng.IntN(7) {
			object := []float64{float64(rng.IntN(40)), float64(rng.IntN(9)), float64(rng.IntN(3)), monday + float64(rng.IntN(365)*secondsPerDay)}
			if rng.IntN(10) == 0 {
				object[0] = math.NaN()
			}
			sets[i].Objects = append(sets[i].Objects, object)
		}
	}
	return sets
}

func TestSearchFindsAndSaysConditions(t *testing.T) {
	sets := draw(300)
	survey := NewSurvey(schema, sets)
	for want, a := range map[string]Aggregate{
		"the sum of count where price is over 15":                        {Statistic: Sum, Of: count, Where: []Condition{{*price, Over, 15}}},
		"the number of objects where price is blank":                     {Statistic: Count, Where: []Condition{{Field{Part: Blank}, Is, 1}}},
		"the sum of price × count where shop is not north":               {Statistic: Sum, Of: price, Times: count, Where: []Condition{{*shop, IsNot, 1}}},
		"the sum of price where the weekday of day is over 5 (Friday)":   {Statistic: Sum, Of: price, Where: []Condition{{Field{Feature: 3, Part: Weekday}, AtLeast, 6}}},
		"the mean of price where shop is west (or 0 if there is none)":   {Statistic: Mean, Of: price, Where: []Condition{{*shop, Is, 2}}},
		"the number of objects where shop is east and price is under 30": {Statistic: Count, Where: []Condition{{*price, Under, 30}, {*shop, Is, 0}}},
	} {
		a.OrZero = true
		targets := a.Column(sets)
		found := survey.Search(sets, targets, func() bool { return false })[0]
		if got := found.Phrase(schema); got != want || !slices.Equal(found.Column(sets), targets) {
			t.Errorf("found %s, want %s", got, want)
		}
	}
}

func TestSeparate(t *testing.T) {
	for _, c := range []struct {
		in, out float64
		test    Test
		value   float64
	}{{16, 15, Over, 15}, {20, 19, AtLeast, 20}, {18, 17, Over, 17}, {0.29, 0.32, Under, 0.3}, {-3, 7, Under, 0}, {1, 0, Over, 0}} {
		if test, value := Separate(c.in, c.out); test != c.test || value != c.value {
			t.Errorf("%v is told from %v by %s %v, want %s %v", c.in, c.out, test, value, c.test, c.value)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.Float64Range(-setfile.MaxValue, setfile.MaxValue)
		in, out := number.Draw(t, "in"), number.Draw(t, "out")
		if test, value := Separate(in, out); in != out && (!test.Passes(in, value) || test.Passes(out, value)) {
			t.Fatalf("got %s %v", test, value)
		}
	})
}

func TestScoresOfNamesLeaveOutTheSetsOwnAnswer(t *testing.T) {
	const n = 40
	named := setfile.Schema{Features: []setfile.Column{{Categories: make([]string, n)}}}
	var sets []setfile.Set
	var targets []float64
	for i := range n {
		sets, targets = append(sets, setfile.Set{Objects: [][]float64{{float64(i)}}}), append(targets, float64(i%2))
	}
	list, columns := NewSurvey(named, sets).Scored(sets, targets, 5)
	if later := list[0].Column(sets); slices.Max(columns[0]) != 0 || slices.Min(columns[0]) != 0 || later[1] <= later[0] {
		t.Errorf("names that are each seen once score %v in training, and %v later", columns[0], later)
	}
}
