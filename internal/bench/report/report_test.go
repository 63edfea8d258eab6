package report

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// sample has every kind of figure, with text wherever a string can go.
func sample(text string) *Report {
	series := []Series{
		{Name: text, Mark: text, Points: []Point{Mean(0, 0.25, 0.75), Mean(1, 1)}},
		{Name: "paper", Published: true, Points: []Point{{X: 1, Y: 0.52}}},
	}
	return &Report{Title: text, Text: []string{text}, Settings: []Setting{{text, text}}, Sections: []Section{{
		ID: text, Title: text, Claims: []Claim{{Text: text, Published: true, Evidence: text}},
		Figures: []Figure{
			{Title: text, Caption: text, Plot: &Plot{Lines, Axis{Label: text}, Axis{Label: text, Share: true}, series}},
			{Plot: &Plot{Bars, Axis{Label: text, Names: []string{text, "b"}}, Axis{Label: text, Log: true}, series[:1]}},
			{Plot: &Plot{Scatter, Axis{Label: text}, Axis{Label: text}, series[1:]}},
			{Table: &Table{[]string{text, text}, [][]string{{text, text}}}},
			{Grid: &Grid{text, text, []string{text}, []GridRow{{text, [][]byte{[]byte("\x89PNG")}}}}},
		},
	}}}
}

func written(t *testing.T, r *Report, file string) []byte {
	t.Helper()
	dir := t.TempDir()
	if err := r.Write(dir); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestResultsMatchFixture(t *testing.T) {
	want, err := os.ReadFile("testdata/results-v1.json")
	if got := written(t, sample("a"), ResultsFile); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the format has changed (%v):\n%s", err, got)
	}
	var r Report
	if err := json.Unmarshal(want, &r); err != nil || !bytes.Equal(written(t, &r, PageFile), written(t, sample("a"), PageFile)) {
		t.Errorf("the results do not hold all that the page shows (%v)", err)
	}
}

func TestPageStandsAloneAndTextStaysText(t *testing.T) {
	page := string(written(t, sample(`"><blink>&`), PageFile))
	if bad := regexp.MustCompile(`<blink|ZgotmplZ|NaN|Inf\b|url\(|@import|(src|href)="[^#d]`).FindString(page); bad != "" {
		t.Errorf("the page holds %q", bad)
	}
	for part, want := range map[string]int{
		"<!DOCTYPE html>": 1, "Content-Security-Policy": 1, "<dl>": 1,
		`class="chart"`: 3, `class="legend"`: 3, "<details>": 2, "data:image/png;base64,": 1,
		"✗ Not reproduced": 2, "paper (published)</li>": 2,
	} {
		if got := strings.Count(page, part); got != want {
			t.Errorf("%q appears %d times, want %d", part, got, want)
		}
	}
}

func TestPageShowsCausesAndUntestedClaims(t *testing.T) {
	r := &Report{Sections: []Section{{Claims: []Claim{{Untested: true}, {Cause: Cause{"<measured>", "guessed"}}}}}}
	page := string(written(t, r, PageFile))
	for _, want := range []string{"? Not tested", "as tested:</b> &lt;measured&gt;", "Conjecture:</b> guessed"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestFaultyReportWritesNothing(t *testing.T) {
	for name, spoil := range map[string]func(*Plot){
		"no label":     func(p *Plot) { p.Y.Label = "" },
		"not a number": func(p *Plot) { p.Series[0].Points[0].Y = math.NaN() },
	} {
		r, dir := sample("a"), t.TempDir()
		spoil(r.Sections[0].Figures[0].Plot)
		err := r.Write(dir)
		if files, _ := os.ReadDir(dir); err == nil || len(files) > 0 {
			t.Errorf("%s: wrote %v, with error %v", name, files, err)
		}
	}
}

func TestTable(t *testing.T) {
	got := sample("a").Sections[0].Figures[0].Plot.Table()
	want := [][]string{{"a", "0", "1"}, {"a", "0.5 (0.25–0.75)", "1"}, {"paper (published)", "", "0.52"}}
	if rows := append([][]string{got.Columns}, got.Rows...); !slices.EqualFunc(rows, want, slices.Equal) {
		t.Errorf("got %q, want %q", rows, want)
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		axis   Axis
		values []float64
		want   string
	}{
		{Axis{Share: true}, []float64{1}, "0 0.2 0.4 0.6 0.8 1"},
		{Axis{}, []float64{0, 19}, "0 5 10 15 20"},
		{Axis{}, []float64{2, 3}, "2 3"},
		{Axis{}, nil, "0 1"},
		{Axis{Log: true}, []float64{0, 2e-5, 0.02}, "10⁻⁵ 10⁻⁴ 10⁻³ 0.01 0.1"},
	} {
		var labels []string
		for _, tick := range newScale(c.axis, c.values, 0, 100).Ticks {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v: got %q, want %q", c.values, got, c.want)
		}
	}
}

func TestScaleHoldsEveryValue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		values := make([]float64, 1+rng.IntN(4))
		for i := range values {
			values[i] = rng.NormFloat64() * math.Pow10(rng.IntN(16)-8)
		}
		s := newScale(Axis{Log: rng.IntN(2) == 0}, values, 0, 100)
		for _, v := range values {
			if at := s.at(v); !(at >= 0 && at <= 100) || len(s.Ticks) < 2 || len(s.Ticks) > mostSteps+2 {
				t.Fatalf("%v: %v is at %v, among %d ticks", values, v, at, len(s.Ticks))
			}
		}
	}
}
