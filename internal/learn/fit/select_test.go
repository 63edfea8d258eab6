package fit

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/setfile"
)

// ticking returns settings whose clock moves on a millisecond at each look, which
// is about once a step. A selection then goes the same way on any machine.
func ticking(network string, ticks int) Settings {
	var now atomic.Int64
	return Settings{
		Budget: time.Duration(ticks) * time.Millisecond, Network: network, Seed: 1, workers: 1,
		testClock: func() time.Time { return time.UnixMilli(now.Add(1)) },
	}
}

func ask(name string) question {
	all := slices.Concat(questions...)
	return all[slices.IndexFunc(all, func(q question) bool { return q.name == name })]
}

func fit(t *testing.T, d *setfile.Data, s Settings) *Result {
	t.Helper()
	r, err := Select(t.Context(), d, s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func predict(tb testing.TB, m *Model, sets []setfile.Set) []float64 {
	tb.Helper()
	answers, err := m.Predict(tb.Context(), sets)
	if err != nil {
		tb.Fatal(err)
	}
	return answers
}

func accuracy(tb testing.TB, m *Model, sets []setfile.Set) (right float64) {
	tb.Helper()
	for i, answer := range predict(tb, m, sets) {
		right += is(answer == sets[i].Answer)
	}
	return right / float64(len(sets))
}

func TestLearnsAndNamesFeatures(t *testing.T) {
	for _, c := range []struct {
		question, network, uses string
		long                    bool
	}{
		{"range", "objects-max", "value", false},
		{"count-over", "objects-sum", "x value", true},
		{"closest-pair", "pairs-max", "x y", true},
	} {
		t.Run(c.question, func(t *testing.T) {
			if c.long {
				need.Time(t)
			}
			q := ask(c.question)
			r := fit(t, q.draw(2000, 1), Settings{Steps: 6000, Network: c.network})
			if right := accuracy(t, r.Model, q.draw(500, 2).Sets); right < 0.95 {
				t.Errorf("%.1f%% of fresh sets are right", 100*right)
			}
			var uses []string
			for _, u := range r.Uses {
				uses = append(uses, u.Feature)
			}
			if got := strings.Join(uses, " "); got != c.uses || len(uses)+len(r.Idle) != len(ranges) {
				t.Errorf("uses %q and ignores %q, want it to use %q", got, r.Idle, c.uses)
			}
		})
	}
}

// small returns sets of up to four objects, some of them empty, with answers from f.
func small(count int, f func(set []object) float64) *setfile.Data {
	rng := rand.New(rand.NewPCG(1, 3))
	d := &setfile.Data{Schema: setfile.Schema{Features: []setfile.Column{{Name: "n"}, {Name: "colour", Categories: []string{"blue", "green", "red"}}}}}
	for range count {
		set := make([]object, rng.IntN(5))
		for i := range set {
			set[i] = object{float64(rng.IntN(30)), float64(rng.IntN(3))}
		}
		d.Sets = append(d.Sets, setfile.Set{Objects: set, Answer: f(set)})
	}
	return d
}

func totalOfRed(set []object) float64 {
	return sum(each(set, func(o object) float64 { return o[0] * is(o[1] == 2) }))
}

func TestSelectionKeepsBudgetAndRanks(t *testing.T) {
	s := ticking("", 8000)
	start := s.testClock()
	r := fit(t, small(300, func(set []object) float64 { return totalOfRed(set) + float64(len(set))/3 }), s)
	if spent := s.testClock().Sub(start); spent < s.Budget/2 || spent > s.Budget+s.Budget/20 {
		t.Errorf("took %v of %v", spent, s.Budget)
	}
	board := r.Leaderboard
	baseline := slices.IndexFunc(board, func(s Standing) bool { return s.Network == "constant" })
	if len(board) < 15 || baseline < 0 || board[0].Miss > board[baseline].Miss/10 || board[0].Network != r.Model.Network {
		t.Errorf("%s won on the leaderboard %v", r.Model.Network, board)
	}
	if !slices.IsSortedFunc(board[1:], func(a, b Standing) int { return int(is(a.Miss > b.Miss) - is(a.Miss < b.Miss)) }) {
		t.Errorf("out of order: %v", board)
	}
}

func TestStepsRepeatOnAnyNumberOfCores(t *testing.T) {
	d := small(80, func(set []object) float64 { return math.Sqrt(totalOfRed(set)) })
	for _, network := range []string{"", "pairs-sum"} {
		one := fit(t, d, Settings{Steps: 400, Network: network, Seed: 1, workers: 1})
		many := fit(t, d, Settings{Steps: 400, Network: network, Seed: 1, workers: 7})
		if !reflect.DeepEqual(one.Leaderboard, many.Leaderboard) || !bytes.Equal(marshal(t, one.Model), marshal(t, many.Model)) {
			t.Errorf("one core gives %v, and seven give another model, with %v", one.Leaderboard, many.Leaderboard)
		}
	}
}

func marshal(tb testing.TB, m *Model) []byte {
	tb.Helper()
	file, err := m.Marshal()
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func TestConstantAnswer(t *testing.T) {
	d := small(50, func([]object) float64 { return 7 })
	s := ticking("", 500)
	s.Progress = func(Standing) { t.Error("a network was trained") }
	m := fit(t, d, s).Model
	if right := accuracy(t, m, d.Sets); m.Network != "constant" || right != 1 {
		t.Errorf("%s gets %v right", m.Network, right)
	}
}

func TestALuckyLeadIsDoubtful(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	noise := func([]object) float64 { return float64(rng.IntN(2)) }
	for name, c := range map[string]struct {
		data *setfile.Data
		want bool
	}{
		"noise":     {small(300, noise), true},
		"few sets":  {small(30, totalOfRed), true},
		"many sets": {small(300, totalOfRed), false},
	} {
		if r := fit(t, c.data, ticking("objects-sum", 1500)); r.Doubtful != c.want {
			t.Errorf("%s: doubtful is %v, with %v", name, r.Doubtful, r.Leaderboard)
		}
	}
}

func TestAnswersKeepTheirDecimalPlaces(t *testing.T) {
	d := small(300, func(set []object) float64 { return -float64(len(set)) / 4 })
	r := fit(t, d, ticking("objects-sum", 3000))
	if right := r.Leaderboard[0].Right; right < 0.9 {
		t.Errorf("the leaderboard counts %v of the quarters as exact", right)
	}
	file, err := r.Model.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	m, err := Unmarshal(file)
	if err != nil {
		t.Fatal(err)
	}
	if right := accuracy(t, m, d.Sets); right < 0.9 {
		t.Errorf("%v of the quarters are exact", right)
	}
	if got := placesOf([]setfile.Set{{Answer: 0.5}, {Answer: 1.0 / 3}}); got != 0 {
		t.Errorf("a third has %d places", got)
	}
}

func TestInterrupt(t *testing.T) {
	d := small(200, func(set []object) float64 { return math.Sqrt(totalOfRed(set)) })
	ctx, cancel := context.WithCancel(t.Context())
	s := ticking("", 20_000)
	s.Progress = func(Standing) { cancel() }
	if r, err := Select(ctx, d, s); err != nil || len(r.Leaderboard) != 4 || r.Model.net != nil {
		t.Errorf("after the models on aggregates got %+v, %v", r, err)
	}
	if _, err := Select(ctx, d, s); !errors.Is(err, context.Canceled) {
		t.Errorf("before any run got %v", err)
	}
}

func TestRefusals(t *testing.T) {
	big := small(20, totalOfRed)
	big.Sets[3].Objects = slices.Repeat([]object{{1, 1}}, maxPaired+1)
	for want, c := range map[string]struct {
		data     *setfile.Data
		settings Settings
	}{
		"too few":                         {small(minSets-1, totalOfRed), ticking("", 100)},
		"unknown network":                 {big, ticking("perceptron", 100)},
		"up to 256 objects, and one has":  {big, ticking("pairs-sum", 100)},
		"could be trained and scored in ": {big, ticking("", 0)},
	} {
		if _, err := Select(t.Context(), c.data, c.settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// untrained calls f with a model of each candidate.
func untrained(t *testing.T, d *setfile.Data, f func(*Model)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 1))
	c, err := newDataset(d, rng)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range mapped(architectures, func(a architecture) string { return a.name }) {
		candidates, err := c.listCandidates(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range candidates {
			net, err := c.build(e, nil, rng)
			if err != nil {
				t.Fatal(err)
			}
			f(&Model{Schema: d.Schema, Network: name, coding: e.coding, net: net})
		}
	}
}

func near(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) < 1e-3 })
}

func TestAnswerIgnoresOrderAndBatch(t *testing.T) {
	d := small(40, totalOfRed)
	untrained(t, d, func(m *Model) {
		if _, ok := m.net.(*gated); !ok {
			return
		}
		var alone []float64
		for _, set := range d.Sets {
			set.Objects = slices.Clone(set.Objects)
			slices.Reverse(set.Objects)
			alone = append(alone, predict(t, m, []setfile.Set{set})...)
		}
		if together := predict(t, m, d.Sets); !near(alone, together) {
			t.Errorf("%s answers %v, but %v for each set reversed", m.Network, together, alone)
		}
	})
}

// Dropping a input must give what showing it as zero does.
func TestWithout(t *testing.T) {
	d := small(40, totalOfRed)
	for _, dropped := range []func(input) bool{
		func(in input) bool {
			return in.Feature == 0 && in.View != distance && in.View != square && in.View != same
		},
		func(in input) bool { return in.Level != nil },
		func(in input) bool { return !in.Paired },
	} {
		untrained(t, d, func(m *Model) {
			g, ok := m.net.(*gated)
			if !ok {
				return
			}
			pruned, s := *m, g.gatedDesign
			pruned.net, s.Inputs = g.without(dropped), slices.Clone(s.Inputs)
			for i, in := range s.Inputs {
				if dropped(in) {
					s.Inputs[i].Scale = 0
				}
			}
			m.net = newGated(s)
			m.net.weights().Restore(g.params.Snapshot(nil))
			if got, want := predict(t, &pruned, d.Sets), predict(t, m, d.Sets); !near(got, want) {
				t.Errorf("%s answers %v, want %v", m.Network, got, want)
			}
		})
	}
}

// Sharpening keeps a gate's threshold where it was, and moves the values beside it toward all or nothing.
func TestSharpened(t *testing.T) {
	g := newGated(gatedDesign{Objects: bySum, Width: 1, Channels: 1, Outputs: 1, Size: gain, Inputs: []input{{View: own, Scale: 1}}})
	g.objects.value.linear.Bias()[0], g.head.value.linear.Weights().Data[0] = 1, 1
	g.objects.gate.linear.Weights().Data[0], g.objects.gate.linear.Bias()[0] = 1, -10.5
	sets := []setfile.Set{{Objects: []object{{10}}}, {Objects: []object{{10.5}}}, {Objects: []object{{11}}}}
	counts := func(g *gated) []float64 { return predict(t, &Model{coding: coding{Spread: 1}, net: g}, sets) }
	if sharp, blunt := counts(g.sharpened().sharpened().sharpened()), counts(g); !near(sharp, []float64{0, 0.5, 1}) || near(blunt, sharp) {
		t.Errorf("the gate passes %v, and %v once sharpened", blunt, sharp)
	}
}
