package tabular

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// draw returns rows of four columns from 0 to 1, of which the last is often blank, with answers from f.
func draw(count int, seed uint64, classes int, f func(row []float64) float64) (p Problem, rows [][]float64) {
	rng := rand.New(rand.NewPCG(seed, 0))
	p = Problem{Columns: make([][]float64, 4), Main: 2, Classes: classes}
	for range count {
		row := []float64{rng.Float64(), rng.Float64(), rng.Float64(), rng.Float64()}
		if rng.IntN(3) == 0 {
			row[3] = math.NaN()
		}
		for j, v := range row {
			p.Columns[j] = append(p.Columns[j], v)
		}
		p.Answers, rows = append(p.Answers, f(row)), append(rows, row)
	}
	return p, rows
}

func is(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func unhurried() float64 { return 0 }

func TestEachKindLearnsWhatSuitsIt(t *testing.T) {
	for name, c := range map[string]struct {
		kind    Kind
		classes int
		f       func(x []float64) float64
		miss    float64 // at most
	}{
		"a plane":       {Linear, 0, func(x []float64) float64 { return 1e6 + 300*x[0] - 200*x[2] }, 0.5},
		"a half-space":  {Linear, 2, func(x []float64) float64 { return is(x[0] > x[2]) }, 0.03},
		"a corner":      {Trees, 0, func(x []float64) float64 { return is(x[0] > 0.5 && x[1] < 0.5) }, 0.06},
		"being blank":   {Trees, 2, func(x []float64) float64 { return is(math.IsNaN(x[3])) }, 0},
		"three classes": {Trees, 3, func(x []float64) float64 { return is(x[0] > 0.5) + is(x[1] > 0.5) }, 0.05},
		"both":          {Blend, 0, func(x []float64) float64 { return 10*x[0] + is(math.Abs(x[1]-0.5) < 0.25) }, 0.15},
	} {
		p, _ := draw(300, 1, c.classes, c.f)
		fitted, effort := Fit(p, c.kind, 1, unhurried)
		best, miss := fitted[0], 0.0
		_, fresh := draw(200, 2, c.classes, c.f)
		for _, row := range fresh {
			outputs := best.Model.Predict(row)
			if c.classes == 0 {
				miss += math.Abs(outputs[0]-c.f(row)) / 200
			} else if p := Probabilities(outputs); p[int(c.f(row))] < slices.Max(p) {
				miss += 1.0 / 200
			}
		}
		if best.Kind != c.kind || miss > c.miss || !effort.Complete {
			t.Errorf("%s: %s misses by %v, after %+v", name, best.Kind, miss, effort)
		}
	}
}

// The learners keep their scores up to date by shortcuts, which must agree with the models that they return.
func TestScoresMatchModels(t *testing.T) {
	for _, classes := range []int{0, 2, 3} {
		p, rows := draw(100, 1, classes, func(x []float64) float64 { return math.Floor(x[0] * float64(max(classes, 2))) })
		table := newTable(p)
		from := table.constantFolds()
		for _, r := range recipes[:4] {
			r.stages = 5
			from, _ = table.validate(r, from, 1, func() bool { return false })
			f := from.folds[1]
			for i, row := range rows {
				for k, got := range f.base.Predict(row) {
					if want := float64(f.scores[k][i]); math.Abs(got-want) > 1e-3 {
						t.Fatalf("%s of %d classes gives row %d %v, and scored it %v", r.kind, classes, i, got, want)
					}
				}
			}
		}
	}
}

func TestCompact(t *testing.T) {
	m := Model{{Bias: 1, Terms: []Term{{3, 2, 5}}, Trees: []Tree{{[]int{1}, []float64{0}, []float32{10, 20}}}}}
	if got := m.Compact().Predict([]float64{7, math.NaN()}); got[0] != 31 || !slices.Equal(m.Columns(), []int{1, 3}) {
		t.Errorf("got %v from the columns %v", got, m.Columns())
	}
}

func TestWithoutTimeThereIsAConstant(t *testing.T) {
	p, _ := draw(9, 1, 0, func(x []float64) float64 { return x[0] })
	fitted, effort := Fit(p, "", 1, func() float64 { return 1 })
	median := slices.Sorted(slices.Values(p.Answers))[4]
	if len(fitted) != 1 || fitted[0].Model.Predict(nil)[0] != median || effort != (Effort{}) {
		t.Errorf("got %+v after %+v, want the constant %v", fitted, effort, median)
	}
}
