package polynomial

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func value(terms []Term, x map[string]float64) (sum, size float64) {
	for _, t := range terms {
		dot := 0.0
		for name, c := range t.Beta {
			dot += c * x[name]
		}
		y := t.Alpha * math.Pow(dot, float64(t.Power))
		sum, size = sum+y, size+math.Abs(y)
	}
	return sum, size
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

func TestWeights(t *testing.T) {
	for text, want := range map[string]float64{
		"x":                      1,
		"3x - 4y":                5,
		"(x - y)^2":              4,
		"-3*(x + 2y)^4 - z":      4*3*25 + 1,
		"x*x*x*x":                4,
		"x y":                    2, // ((x+y)² − (x−y)²)/4
		"100x * y/100":           2,
		"2(x^2 + y^2)":           8,
		"(x^2)^2":                4,
		"x^2; 10y, z^4":          10,
		"1.5e1·(α − β₁) ** 2":    60,
		"x - x":                  0,
		"x + 1 - 1":              1,
		"x - -x":                 2,
		"0*x^3 + 2^3*y\u00a0\n ": 8,
	} {
		if p, err := Parse(text); err != nil || !near(p.Weight(), want) {
			t.Errorf("%q: got weight %v, %v; want %v", text, p.Weight(), err, want)
		}
	}
}

func TestBound(t *testing.T) {
	p, err := Parse("(x - y)^2; z")
	if want := (4 + math.Log(2/0.1)) / (0.25 * 0.25); err != nil || !near(p.Bound(0.5, 0.1), want) {
		t.Errorf("got %v, %v; want %v", p.Bound(0.5, 0.1), err, want)
	}
	for objects := 2; objects < 9; objects++ {
		if got := PairSquares(objects).Weight() / PairSquare().Weight(); !near(got, float64(objects*(objects-1))) {
			t.Errorf("%d objects weigh %v times a pair", objects, got)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "character 1: want a number",
		"x +":                     "character 4: want a number",
		"x;":                      "character 3: want a number",
		"(x + y":                  `character 7: want ")"`,
		"x + y)":                  `character 6: want an operator, not ")"`,
		"x 2":                     "character 3: want an operator",
		"α^2 + (x+y)^3":           "character 7: this term has degree 3",
		"x*y*z":                   "character 1: this term has degree 3",
		"x^2 + 5":                 "character 7: Theorem 3.5 has no constant",
		"(x+1)^2":                 "no constant",
		"x^-2":                    "character 3: want a whole power",
		"x^2.5":                   "character 3: want a whole power",
		"x^34":                    "character 3: want a whole power",
		"x²":                      "character 2: write a power with ^",
		"x/y":                     "character 3: a polynomial may be divided only",
		"x/0":                     "character 3: a polynomial may be divided only",
		"2sin(x)":                 "character 2: sin is not a polynomial",
		"1e300*(1e300x)^2":        "too great",
		"1e999x":                  "character 1: want a number",
		"(x^8)^8":                 "the degree is above",
		"(a^2+b^2+c^2+d^2)^16":    "more than the limit",
		"(a b c d e f g h i j)^2": "more than the limit",

		strings.Repeat("x", maxText+1): "longer than the limit",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got error %v, want %q", text, err, want)
		}
	}
}

func TestRewritingKeepsTheValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.IntRange(-3, 3)
		x := map[string]float64{"x": float64(small.Draw(t, "x")), "y": float64(small.Draw(t, "y")), "z": 0.5}
		text, want := "0", 0.0
		for range rapid.IntRange(1, 3).Draw(t, "terms") {
			term := float64(small.Draw(t, "scale"))
			text += fmt.Sprint(" + ", term)
			for left := rapid.SampledFrom([]int{1, 2, 4, 6}).Draw(t, "degree"); left > 0; {
				a, b, power := small.Draw(t, "a"), small.Draw(t, "b"), rapid.IntRange(1, left).Draw(t, "power")
				text += fmt.Sprintf("(%dx + %dy - z)^%d", a, b, power)
				term, left = term*math.Pow(float64(a)*x["x"]+float64(b)*x["y"]-x["z"], float64(power)), left-power
			}
			want += term
		}
		p, err := Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if got, size := value(p[0], x); math.Abs(got-want) > 1e-9*(1+size) {
			t.Fatalf("%s at %v is %v, but its terms give %v", text, x, want, got)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"3*(x - 2y)^2 + z; x*y", "(a^2 + b c)^2/4", "-x**4, 1e-3·α"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			return
		}
		if w := p.Weight(); !(w >= 0) || math.IsInf(w, 0) {
			t.Fatalf("the weight is %v", w)
		}
		for _, term := range p[0] {
			if term.Power < 1 || term.Power > 1 && term.Power%2 == 1 {
				t.Fatalf("%v has power %d", term, term.Power)
			}
			if w := term.Weight(); w < 1e-100 || w > 1e100 || len(term.String()) > maxText {
				continue // rounding may leave the range of a float
			}
			if again, err := Parse(term.String()); err != nil || math.Abs(again.Weight()/term.Weight()-1) > 1e-3 {
				t.Fatalf("%v is read back as %v, %v", term, again, err)
			}
		}
	})
}
