package align_test

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/align"
)

// parcels returns sets of a parcel or two, with the weight of the heaviest as the answer.
func parcels(count int) *align.Data {
	d := &align.Data{Features: []align.Column{{Name: "weight"}, {Name: "length"}}}
	for i := range count {
		objects := [][]float64{{float64(i % 25), float64(i % 7)}, {float64(i % 11), 3}}[:1+i%2]
		d.Sets = append(d.Sets, align.Set{Objects: objects, Answer: max(objects[0][0], objects[len(objects)-1][0])})
	}
	return d
}

func TestFormatTakesAnyValue(t *testing.T) {
	c := align.Column{Categories: []string{"no", "yes"}}
	for value, want := range map[float64]string{1: "yes", 2: "2", -1: "-1", 0.5: "0.5", math.Inf(1): "+Inf"} {
		if got := c.Format(value); got != want {
			t.Errorf("%v is %q, want %q", value, got, want)
		}
	}
}

func TestBadData(t *testing.T) {
	for want, spoil := range map[string]func(*align.Data){
		"0 sets are too few":                      func(d *align.Data) { d.Sets = nil },
		"set 2, object 1: has 1 features, want 2": func(d *align.Data) { d.Sets[1].Objects[0] = []float64{1} },
		"set 3, object 1: length is -Inf":         func(d *align.Data) { d.Sets[2].Objects[0][1] = math.Inf(-1) },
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
	d := parcels(150)
	d.Features, d.Answer = nil, align.Column{Categories: []string{"light", "heavy"}}
	for i, set := range d.Sets {
		d.Sets[i].Answer = math.Floor(set.Answer / 13)
	}
	// With so long a budget, the first lap ends when it has had its steps, however slow the machine.
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := align.Fit(ctx, d, align.Options{Network: "objects-max", Budget: time.Hour, Progress: func(align.Standing) { stop() }})
	if err != nil {
		t.Fatal(err)
	}
	d.Answer.Categories[1], r.Model.Answer().Categories[1] = "the caller's own", "a copy"
	path := filepath.Join(t.TempDir(), "model.json")
	if err := r.Model.Save(path); err != nil {
		t.Fatal(err)
	}
	m, err := align.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := m.Features(); len(got) != 2 {
		t.Errorf("the features are %v, want two", got)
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
