package regress

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var names = []string{"a", "b", "c", "d"}

// problemOf returns the problem of fitting f at random points. Inputs c and d are a pair.
func problemOf(f func(x []float64) float64, ordinal bool) *Problem {
	rng := rand.New(rand.NewPCG(1, 2))
	p := &Problem{Items: 600, Width: len(names), Pairs: [][2]int{{2, 3}}, Ordinal: ordinal, Proceed: func() bool { return true }}
	for range p.Items * p.Width {
		p.Inputs = append(p.Inputs, 0.1+rng.Float64())
	}
	targets := make([]float64, p.Items)
	for i := range targets {
		targets[i] = f(p.row(i))
	}
	p.Residuals = func(values []float64, r *Residuals) {
		for i, target := range targets {
			if !ordinal {
				r.Add(i, 1)
				r.End(target)
				continue
			}
			for j := max(i-8, 0); j < i; j++ {
				if sign := math.Copysign(1, target-targets[j]); values == nil || sign*(values[i]-values[j]) < 1 {
					r.Add(i, sign)
					r.Add(j, -sign)
					r.End(1)
				}
			}
		}
	}
	return p
}

func TestFormulasAreRecovered(t *testing.T) {
	for want, f := range map[string]func(x []float64) float64{
		"2.5":                       func([]float64) float64 { return 2.5 },
		"a × (1 + b)":               func(x []float64) float64 { return x[0] * (1 + x[1]) },
		"3 × a / b − 0.25":          func(x []float64) float64 { return 3*x[0]/x[1] - 0.25 },
		"a + 2 × max(0, d − c)":     func(x []float64) float64 { return x[0] + 2*max(0, x[3]-x[2]) },
		"b × exp(−1.7 × a)":         func(x []float64) float64 { return x[1] * math.Exp(-1.7*x[0]) },
		"a × (1 + 0.5 × [b > 0.6])": func(x []float64) float64 { return x[0] * (1 + 0.5*indicator(x[1] > 0.6)) },
	} {
		if got, _ := problemOf(f, false).Formula(); got.Text(names) != want {
			t.Errorf("got %s, want %s", got.Text(names), want)
		}
	}
}

func TestAnOrderIsRecoveredUpToScale(t *testing.T) {
	got, _ := problemOf(func(x []float64) float64 { return math.Exp(7*x[0] - 14*x[1]) }, true).Formula()
	if text := got.Text(names); text != "a − 2 × b" && text != "0.5 × a − b" {
		t.Errorf("got %s", text)
	}
}

func TestANetworkFitsWhatNoFormulaDoes(t *testing.T) {
	f := func(x []float64) float64 { return 2 + math.Sin(5*x[0]*x[1]) }
	p := problemOf(f, false)
	linear := Constant(0).Plus(1, 0).Plus(1, 1)
	stages := slices.Collect(p.Network(p.Flattened(linear), 12, false, rand.New(rand.NewPCG(1, 1))))
	network := stages[len(stages)-1]
	if err := network.Check(p.Width); err != nil || network.Text(names) != "a learned function of a, b" {
		t.Errorf("got %s, and %v", network.Text(names), err)
	}
	for a := 0.2; a < 1; a += 0.13 {
		if x := []float64{a, 1.1 - a/2, 0, 0}; math.Abs(network.At(x)-f(x)) > 0.01 {
			t.Errorf("at %v, got %v, want %v", x, network.At(x), f(x))
		}
	}
}

func TestLinksInvert(t *testing.T) {
	for _, link := range Links {
		if x, ok := link.Invert(2.5); !ok || math.Abs(link.Apply(x)-2.5) > 1e-12 || link.Apply(x+0.01) <= 2.5 {
			t.Errorf("%q is not an increasing function with an inverse", link)
		}
	}
}

func TestLogarithmsInAnExponentialAreWrittenAsPowers(t *testing.T) {
	square := Term{2, []Factor{{Op: logarithm}}}
	for want, other := range map[string]Term{
		"a^2 × (1 − b)":     {1, []Factor{{Op: logOfRest, Of: [4]int{1}, K: 1}}},
		"3 × a^2":           {Weight: math.Log(3)},
		"a^2 × exp(−2 × b)": {-2, []Factor{{Op: value, Of: [4]int{1}}}},
	} {
		if f := (Function{Terms: []Term{square, other}, Link: Exponential}); f.Text(names) != want {
			t.Errorf("got %s, want %s", f.Text(names), want)
		}
	}
}
