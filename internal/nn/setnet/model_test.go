package setnet

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/nn"
)

// randomSets draws sets of 1 to 5 objects of 3 features. The answer is the greatest first feature.
func randomSets(count int, seed uint64) []Sample {
	rng := rand.New(rand.NewPCG(seed, 0))
	samples := make([]Sample, count)
	for i := range samples {
		s := Sample{Objects: nn.NewMatrix(1+(i+4)%5, 3)}
		for j := range s.Objects.Data {
			s.Objects.Data[j] = 10 * rng.Float32()
		}
		for j := range s.Objects.Rows {
			s.Answer = max(s.Answer, float64(s.Objects.Row(j)[0]))
		}
		samples[i] = s
	}
	return samples
}

func mustModel(tb testing.TB, d Design, samples []Sample) *Model {
	tb.Helper()
	m, err := New(d, samples, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func mustPredict(t *testing.T, m *Model, samples []Sample) []float64 {
	t.Helper()
	answers, err := m.Predict(t.Context(), samples)
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

func nearly(a, b float64) bool { return math.Abs(a-b) <= 1e-3*max(1, math.Abs(a)) }

func smallDesign(network string) Design {
	return Design{Network: network, Width: 16, Rounds: 2, Goal: 1}
}

func TestAPredictionDependsOnItsSetAlone(t *testing.T) {
	samples := randomSets(40, 1)
	for _, network := range networks() {
		m := mustModel(t, smallDesign(network), samples)
		for i, together := range mustPredict(t, m, samples) {
			if alone := mustPredict(t, m, []Sample{{Objects: samples[i].Objects}})[0]; !nearly(alone, together) {
				t.Errorf("%s, sample %d: got %v in a batch, and %v alone without its answer", network, i, together, alone)
			}
		}
	}
}

func TestOnlyTheMLPAndLSTMSeeOrder(t *testing.T) {
	samples := randomSets(20, 1)
	reversed := make([]Sample, len(samples))
	for i, s := range samples {
		reversed[i] = s
		reversed[i].Objects.Data = backward(s.Objects.Data, s.Objects.Cols)
	}
	for _, network := range networks() {
		if network == Table { // it sees order while its sizes are not whole
			continue
		}
		for pooling := range poolings {
			d := smallDesign(network)
			d.Pooling = pooling
			m := mustModel(t, d, samples)
			same := slices.EqualFunc(mustPredict(t, m, samples), mustPredict(t, m, reversed), nearly)
			if want := network != MLP && network != Exhaustive; same != want {
				t.Errorf("%s by %s: ignores order: %v, want %v", network, pooling, same, want)
			}
		}
	}
}

func TestAModelIsItsThreeFields(t *testing.T) {
	samples := randomSets(20, 1)
	for _, network := range networks() {
		m := mustModel(t, smallDesign(network), samples)
		text, err := json.Marshal(Model{Design: m.Design, Scaling: m.Scaling})
		if err != nil {
			t.Fatal(err)
		}
		var saved Model
		if err := json.Unmarshal(text, &saved); err != nil {
			t.Fatal(err)
		}
		loaded, err := Build(saved.Design, saved.Scaling)
		if err != nil {
			t.Fatal(err)
		}
		loaded.Params.Restore(m.Params.Snapshot(nil))
		if !slices.Equal(mustPredict(t, m, samples), mustPredict(t, loaded, samples)) {
			t.Errorf("%s predicts differently once rebuilt", network)
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	good := randomSets(5, 1)
	with := func(s Sample) []Sample { return append(slices.Clone(good), s) }
	set := func(rows, cols int) []Sample { return with(Sample{Objects: nn.NewMatrix(rows, cols)}) }
	for _, c := range []struct {
		design  Design
		samples []Sample
		want    string
	}{
		{Design{Network: "cnn"}, good, "choose from"},
		{Design{Network: GNN}, nil, "no samples"},
		{Design{Network: GNN, Pooling: "median"}, good, "unknown pooling"},
		{Design{Network: GNN, Width: -1}, good, "units in a layer"},
		{Design{Network: GNN, Gain: math.NaN()}, good, "gain"},
		{Design{Network: SortedMLP, Key: 3}, good, "key feature"},
		{Design{Network: MinPlus, Classes: 2}, good, "not a class"},
		{Design{Network: GNN, Classes: 2}, good, "sample 1: the answer"},
		{Design{Network: GNN, PerObject: 2}, good, "sample 1: its objects have 0 answers"},
		{Design{Network: GNN}, set(257, 3), "1 to 256 objects"},
		{Design{Network: Subsets}, set(17, 3), "1 to 16 objects"},
		{Design{Network: Exhaustive, Objects: 5}, set(99, 3), "sample 6: the set has 99 objects"},
		{Design{Network: MLP, Objects: 5}, set(6, 3), "at most 5"},
		{Design{Network: GNN}, set(0, 3), "sample 6: the set is empty"},
		{Design{Network: GNN}, set(2, 4), "sample 6: objects have 4 features"},
		{Design{Network: GNN}, with(Sample{Objects: good[0].Objects, Answer: math.Inf(1)}), "sample 6: the answer is +Inf"},
		{Design{Network: GNN}, with(Sample{Objects: nn.Matrix{Rows: 1, Cols: 3, Data: []float32{0, float32(math.NaN()), 0}}}), "feature 2 of object 1"},
	} {
		if _, err := New(c.design, c.samples, 1); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got error %v, want %q", c.design, err, c.want)
		}
	}
	if _, err := mustModel(t, Design{Network: MLP}, good).Predict(t.Context(), set(6, 3)); err == nil {
		t.Error("an MLP took more objects than it has inputs for")
	}
	if _, err := Build(Design{Network: GNN, Objects: 2, Features: 2}, Scaling{}); err == nil {
		t.Error("a model was built with no scaling")
	}
}

func TestObjectsKeepTheirAnswersInAnyOrderAndBatch(t *testing.T) {
	const each = 2
	samples := randomSets(20, 1)
	for i, s := range samples {
		samples[i].ObjectAnswers = make([]float64, each*s.Objects.Rows)
	}
	for _, network := range networks() {
		d := smallDesign(network)
		d.PerObject = each
		if !AnswersPerObject(network) {
			if _, err := New(d, samples, 1); err == nil {
				t.Errorf("%s took answers for each object", network)
			}
			continue
		}
		m := mustModel(t, d, samples)
		m.Params.Init(rand.New(rand.NewPCG(1, 1))) // a layer that starts at zero would hide those before it
		together := mustPredict(t, m, samples)
		for i, s := range samples {
			want := together[:len(s.ObjectAnswers)]
			together = together[len(want):]
			got := mustPredict(t, m, []Sample{s})
			if network != MLP {
				s.Objects.Data = backward(s.Objects.Data, s.Objects.Cols)
				got = backward(mustPredict(t, m, []Sample{s}), each)
			}
			if !slices.EqualFunc(got, want, nearly) || len(want) > each && want[0] == want[each] {
				t.Errorf("%s, sample %d: got %v alone, and %v in a batch", network, i, got, want)
			}
		}
	}
}

// backward returns the rows of a matrix, last first.
func backward[T any](data []T, cols int) []T {
	rows := slices.Collect(slices.Chunk(data, cols))
	slices.Reverse(rows)
	return slices.Concat(rows...)
}
