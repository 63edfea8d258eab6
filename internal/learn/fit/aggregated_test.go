package fit

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/setfile"
)

func TestFormulasAreFoundAndSaid(t *testing.T) {
	withMistakes := small(600, totalOfRed)
	withMistakes.Sets[0].Answer += 7
	withMistakes.Sets[1].Answer += 3
	classes := small(200, func(set []object) float64 { return is(sum(valuesOf(set, 0)) < 40) })
	classes.Answer.Categories = []string{"large", "small"}
	for _, c := range []struct {
		data *setfile.Data
		want string
	}{
		{ask("sum-where-heavy").draw(200, 1), "the sum of value where weight is over 17"},
		{ask("mean-of-kind").draw(200, 1), "the mean of weight where kind is 2 (or 0 if there is none), rounded"},
		{ask("weight-of-dearest").draw(200, 1), "the weight of the object with the greatest value"},
		{withMistakes, "the sum of n where colour is red"},
		{small(200, func(set []object) float64 { return 2.5*float64(len(set)) - 1 }), "2.5 times the number of objects, minus 1"},
		{classes, "large if the sum of n is at least 40, and otherwise small"},
	} {
		r := fit(t, c.data, Settings{Steps: 1})
		if right := accuracy(t, r.Model, c.data.Sets); r.Suggests != c.want || right < 0.99 {
			t.Errorf("%s gets %v right and says %q, want %q", r.Model.Network, right, r.Suggests, c.want)
		}
	}
}

func TestNothingUntestedIsSaid(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for name, d := range map[string]*setfile.Data{
		"noisy":      small(100, func(set []object) float64 { return totalOfRed(set) + float64(rng.IntN(5)) }),
		"no formula": ask("closest-pair").draw(60, 1),
		"few sets":   small(8, totalOfRed),
	} {
		if r := fit(t, d, Settings{Steps: 40}); r.Suggests != "" {
			t.Errorf("%s: %s says %q", name, r.Model.Network, r.Suggests)
		}
	}
}

func TestANetworkWinsAndIsExplained(t *testing.T) {
	need.Time(t)
	d := small(1500, func(set []object) float64 {
		return sum(pairs(set, func(a, b object) float64 { return math.Abs(a[0] - b[0]) }))
	})
	r := fit(t, d, Settings{Steps: 40_000})
	if r.Model.Network != "pairs-sum" || r.Score.Right < 0.99 || !strings.Contains(r.Suggests, "over pairs") {
		t.Errorf("%s scores %+v and says %q", r.Model.Network, r.Score, r.Suggests)
	}
}

// visits returns a table of sets with blanks, dates and many names. A set is "late" if, but for
// noise, its visits take long, fall on weekends, or are to the places with odd numbers.
func visits(count, places int, seed uint64) string {
	rng := rand.New(rand.NewPCG(seed, 4))
	lines := []string{"set,minutes,day,place,answer\n"}
	for set := range count {
		var rows []string
		total := rng.NormFloat64() / 2
		for range 2 {
			minutes, day, place := rng.IntN(60), time.Date(2024, 1, 1+rng.IntN(366), 0, 0, 0, 0, time.UTC), rng.IntN(places)
			total += float64(minutes-30)/15 + 2*is((day.Weekday()+1)%7 < 2) + 2*float64(place%2) - 1.6
			cell := []string{fmt.Sprint(minutes), ""}[int(is(rng.IntN(10) == 0))]
			rows = append(rows, fmt.Sprintf("%d,%s,%s,p%d,", set, cell, day.Format(time.DateOnly), place))
		}
		answer := []string{"early\n", "late\n"}[int(is(total > 0))]
		lines = append(lines, rows[0]+answer, rows[1]+answer)
	}
	return strings.Join(lines, "")
}

func read(tb testing.TB, text string, schema *setfile.Schema) *setfile.Data {
	tb.Helper()
	d, err := setfile.Read(strings.NewReader(text), "f", setfile.Options{Schema: schema})
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

func TestARealTable(t *testing.T) {
	r := fit(t, read(t, visits(600, 60, 1), nil), Settings{Steps: 20, Seed: 1})
	m, err := Unmarshal(marshal(t, r.Model))
	if err != nil {
		t.Fatal(err)
	}
	text := visits(600, 62, 2) // with two new names
	fresh, truths := read(t, text, &m.Schema).Sets, read(t, text, nil).Sets
	probabilities, err := m.Probabilities(t.Context(), fresh)
	if err != nil {
		t.Fatal(err)
	}
	var sure float64
	for i := range fresh {
		fresh[i].Answer = truths[i].Answer
		sure += slices.Max(probabilities[i]) / float64(len(fresh))
	}
	right := accuracy(t, m, fresh)
	if right < 0.8 || math.Abs(right-r.Score.Right) > r.Score.RightError || math.Abs(right-sure) > 0.06 || r.Trained != 600 || r.Doubtful {
		t.Errorf("%s gets %v right and is %v sure, after %+v", m.Network, right, sure, r)
	}
	if !slices.Equal(predict(t, m, fresh), predict(t, r.Model, fresh)) {
		t.Error("the model answers otherwise once loaded")
	}
}

// However the time falls, no fit that it cut short may be scored or saved.
func TestAShortBudgetKeepsTheScoreTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 7))
	d := small(120, func(set []object) float64 { return sum(valuesOf(set, 0)) + rng.Float64() })
	for ticks := 500; ticks < 4000; ticks += 700 {
		r := fit(t, d, ticking("linear", ticks))
		if first, constant := r.Leaderboard[0].Miss, r.Leaderboard[1].Miss; r.Score.Miss > 1.5*first+constant/20 {
			t.Errorf("in %d ticks the score is %v, after %v", ticks, r.Score.Miss, r.Leaderboard)
		}
	}
}

func TestNetworksReadBlanks(t *testing.T) {
	d := small(400, func(set []object) float64 { return sum(each(set, func(o object) float64 { return is(o[0] < 10) })) })
	for _, set := range d.Sets {
		for _, o := range set.Objects {
			if o[0] < 10 {
				o[0] = math.NaN()
			}
		}
	}
	m, err := Unmarshal(marshal(t, fit(t, d, Settings{Steps: 1500, Network: "objects-sum"}).Model))
	if err != nil {
		t.Fatal(err)
	}
	if right := accuracy(t, m, d.Sets); right < 0.95 {
		t.Errorf("%v of the counts of blanks are right", right)
	}
}

// Whatever wins on noise is right half the time. Its score must say so, although the leaderboard's best is higher.
func TestTheScoreIsNotOptimistic(t *testing.T) {
	const fits = 12
	var reported, chosen float64
	for seed := range uint64(fits) {
		rng := rand.New(rand.NewPCG(seed, 5))
		d := small(60, func([]object) float64 { return float64(rng.IntN(2)) })
		r := fit(t, d, Settings{Steps: 20, Seed: seed})
		reported += r.Score.Right / fits
		chosen += slices.Max(each(r.Leaderboard, func(s Standing) float64 { return s.Right })) / fits
	}
	if math.Abs(reported-0.5) > 0.06 || chosen < 0.6 {
		t.Errorf("on noise the mean score is %v, and the leaderboard's best %v", reported, chosen)
	}
}

func TestTheStatedErrorCoversATest(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 6))
	d := &dataset{all: make([]setfile.Set, 400)}
	errors := func(count int) []float64 {
		return each(make([]int, count), func(int) float64 { return rng.ExpFloat64() })
	}
	within := 0.0
	for range 1000 {
		e := d.estimate(trial{errors(60), make([]float64, 60)}, 1)
		within += is(math.Abs(sum(errors(e.NewSets))/float64(e.NewSets)-e.Miss) <= e.MissError) / 1000
	}
	if within < 0.97 || within > 0.997 {
		t.Errorf("%v of the tests are within the error", within)
	}
}

func TestDamagedAggregates(t *testing.T) {
	sound := stored(t, "visits-v2.json")
	for _, c := range [][3]string{
		{`"column":0`, `"column":999`, "column that it lacks"},
		{`"leaves":[`, `"leaves":[0,`, "sizes do not agree"},
		{`"scores":[`, `"scores":[0,`, "do not match its categories"},
		{`"part":"weekday"`, `"part":"era"`, "no known feature"},
		{`"statistic":"mean"`, `"statistic":"mode"`, "statistic is unknown"},
	} {
		changed := bytes.Replace(sound, []byte(c[0]), []byte(c[1]), 1)
		for want, data := range map[string][]byte{"checksum": changed, c[2]: withChecksum(changed)} {
			if _, err := Unmarshal(data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("with %s got %v, want %q", c[1], err, want)
			}
		}
	}
}
