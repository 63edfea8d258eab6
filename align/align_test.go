package align_test

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/align"
)

func TestBadData(t *testing.T) {
	for want, spoil := range map[string]func(*align.Data){
		"0 sets are too few":                      func(d *align.Data) { d.Sets = nil },
		"set 2, object 1: has 1 features, want 2": func(d *align.Data) { d.Sets[1].Objects[0] = []float64{1} },
		"set 3, object 1: length is NaN":          func(d *align.Data) { d.Sets[2].Objects[0][1] = math.NaN() },
		"set 4: the answer is +Inf":               func(d *align.Data) { d.Sets[3].Answer = math.Inf(1) },
		"want the index of one of its 1":          func(d *align.Data) { d.Answer.Categories = []string{"one"} },
		"set 1 has 1001 objects":                  func(d *align.Data) { d.Sets[0].Objects = make([][]float64, 1001) },
	} {
		d := parcels(10)
		spoil(d)
		if _, err := align.Fit(t.Context(), d, align.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSavedModelNamesClasses(t *testing.T) {
	d := parcels(700)
	d.Features, d.Answer = nil, align.Column{Categories: []string{"light", "heavy"}}
	for i, set := range d.Sets {
		d.Sets[i].Answer = math.Floor(set.Answer / 13)
	}
	r, err := align.Fit(t.Context(), d, align.Options{Network: "objects-max"})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "model.json")
	if err := r.Model.Save(path); err != nil {
		t.Fatal(err)
	}
	m, err := align.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	fresh, err := m.Read(strings.NewReader(`{"objects":[[3,50],[20,1]]} {"objects":[[5,5]]}`), "new", align.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	answers, err := m.Predict(t.Context(), fresh.Sets)
	if err != nil || !slices.Equal(answers, []float64{1, 0}) || m.Answer().Format(answers[0]) != "heavy" {
		t.Errorf("got %v, %v", answers, err)
	}
	if _, err := m.Predict(t.Context(), []align.Set{{Objects: [][]float64{{1}}}}); err == nil {
		t.Error("an object with a feature missing was answered")
	}
}
