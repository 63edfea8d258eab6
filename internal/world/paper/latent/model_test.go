package latent

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

func embeddedModel(t *testing.T) *Model {
	t.Helper()
	m, err := Default()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// train trains the default design after a change.
func train(t *testing.T, r Recipe, change func(*Design)) *Model {
	t.Helper()
	r.Design = new(DefaultDesign())
	change(r.Design)
	m, err := Train(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// trainBriefly takes a step of each stage of training, on a small design.
func trainBriefly(t *testing.T, seed uint64, change func(*Design)) *Model {
	t.Helper()
	d := DefaultDesign()
	d.Shapes, d.Transforms, d.Hidden, d.Channels = d.Shapes[:2], d.Transforms[:2], 16, 2
	change(&d)
	tr, err := newTraining(Recipe{Design: &d, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	phases, err := tr.phases()
	if err != nil {
		t.Fatal(err)
	}
	for _, stages := range phases {
		for i := range stages {
			stages[i].Steps = 1
		}
	}
	if err := tr.runPhases(t.Context(), phases); err != nil {
		t.Fatal(err)
	}
	return tr.Model
}

// wantAccuracies checks that every part is faultless, unless least gives it a lower share.
func wantAccuracies(t *testing.T, m *Model, least map[string]float64) {
	t.Helper()
	scores, err := m.Accuracies(1)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range scores {
		want, ok := least[s.Part]
		if !ok {
			want = 1
		}
		if s.Total == 0 || float64(s.Right) < want*float64(s.Total) {
			t.Errorf("%s: %d of %d; want a share of %v", s.Part, s.Right, s.Total, want)
		}
	}
}

func TestEmbeddedReader(t *testing.T) {
	const drawings = 100
	m, rng := embeddedModel(t), checkStream.rand(1)
	for _, a := range []task.Accuracy{m.namingAccuracy(rng, "shapes", board.Shapes, drawings), m.matchingAccuracy(rng, drawings)} {
		if a.Total != drawings || a.Right < 0.9*drawings {
			t.Errorf("%s: %d of %d", a.Part, a.Right, a.Total)
		}
	}
}

func TestEmbeddedModel(t *testing.T) {
	need.Time(t)
	wantAccuracies(t, embeddedModel(t), map[string]float64{
		"reader: polygons": 0.99, "reader: letters": 0.96, "reader: unseen shapes": 0.97, "reader: redrawn shapes": 0.96,
	})
}

func TestNoDriftOverAllNineTransforms(t *testing.T) {
	m, rng := embeddedModel(t), rand.New(rand.NewPCG(1, 1))
	latents, want := m.encodings(), m.Symbols()
	for step := range 1000 {
		i := rng.IntN(len(m.Transforms))
		latents, want = m.Transform(i, latents), m.exactly(exact.Transforms[i], want)
		if !slices.Equal(m.Decode(latents), want) {
			t.Fatalf("wrong after step %d", step+1)
		}
	}
}

func TestNoDriftWhenOneTransformRepeats(t *testing.T) {
	need.Time(t)
	m := embeddedModel(t)
	for i, exact := range exact.Transforms {
		latents, want := m.encodings(), m.Symbols()
		for range 1000 {
			latents, want = m.Transform(i, latents), m.exactly(exact, want)
		}
		if !slices.Equal(m.Decode(latents), want) {
			t.Errorf("%s drifts", exact.Name)
		}
	}
}

func TestFactoredShiftsHoldForShapesNeverShown(t *testing.T) {
	need.Time(t)
	wantAccuracies(t, train(t, Recipe{TransformShapes: board.Polygons}, func(d *Design) { d.Space, d.Reader = Factored, NoReader }), nil)
}

func TestWithheldShapesAreReallyWithheld(t *testing.T) {
	m := train(t, Recipe{TransformShapes: board.Polygons, Effort: 0.1}, func(d *Design) {
		d.Reader, d.Transforms, d.Hidden = NoReader, d.Transforms[:1], 32
	})
	if a := m.agreement("", m.Table()[0], m.exactly(exact.Shifts[0], m.Symbols())); a.Right < 4*board.Cells || a.Right > a.Total/2 {
		t.Errorf("%d of %d right; want the polygons, and few of the rest", a.Right, a.Total)
	}
}

func TestVectorTransforms(t *testing.T) {
	need.Time(t)
	wantAccuracies(t, train(t, Recipe{}, func(d *Design) { d.Vectors, d.Reader, d.Transforms = true, NoReader, d.Transforms[:2] }), nil)
}

func TestPublishedLossesDrift(t *testing.T) {
	need.Time(t)
	m := train(t, Recipe{Published: true}, func(d *Design) { d.Reader, d.Transforms = NoReader, d.Transforms[:2] })
	wantAccuracies(t, m, map[string]float64{"1000 transforms in a row": 0})
	if a := m.drift(rand.New(rand.NewPCG(1, 1)), exact.Shifts[:2]); a.Right > a.Total/2 {
		t.Errorf("%d of %d right after a long program", a.Right, a.Total)
	}
}

func marshal(t *testing.T, m *Model) []byte {
	t.Helper()
	data, err := m.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryDesignIsRepeatableAndSaves(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, change := range map[string]func(*Design){
		"default":        func(*Design) {},
		"squared, set":   func(d *Design) { d.Space, d.Reader = Squared, SetReader },
		"sandwich":       func(d *Design) { d.ImageDecoder, d.Vectors = Sandwich, true },
		"reconstruction": func(d *Design) { d.Space, d.ImageDecoder = Factored, Reconstruction },
		"image":          func(d *Design) { d.Space = Image },
		"whole":          func(d *Design) { d.Space = Whole },
	} {
		build := func(threads int, seed uint64) []byte {
			runtime.GOMAXPROCS(threads)
			return marshal(t, trainBriefly(t, seed, change))
		}
		data := build(1, 1)
		if !bytes.Equal(data, build(4, 1)) {
			t.Errorf("%s: the weights depend on the number of threads", name)
		}
		if name == "default" && bytes.Equal(data, build(4, 2)) {
			t.Error("the weights do not depend on the seed")
		}
		if m, err := Unmarshal(data); err != nil || !bytes.Equal(marshal(t, m), data) {
			t.Errorf("%s: does not load as it was saved: %v", name, err)
		}
	}
}

func TestNameOnly(t *testing.T) {
	d := DefaultDesign()
	d.NameOnly([]string{"circle", "triangle"})
	if got, want := strings.Join(d.Transforms[len(exact.Shifts):], " "), "to-circle to-triangle"; got != want {
		t.Errorf("after the shifts: %s; want %s", got, want)
	}
}

func TestTrainRefuses(t *testing.T) {
	with := func(change func(*Design)) *Design { d := DefaultDesign(); change(&d); return &d }
	for want, r := range map[string]Recipe{
		"unknown latent space":     {Design: with(func(d *Design) { d.Space = "cube" })},
		"needs the picture reader": {Design: with(func(d *Design) { d.Reader, d.ImageDecoder = SetReader, Sandwich })},
		`no transform "spin"`:      {Design: with(func(d *Design) { d.Transforms = []string{"spin"} })},
		`unknown shape "cat"`:      {ReaderShapes: []string{"cat"}},
		"no shape and cell":        {TransformCells: []int{}},
	} {
		if _, err := Train(t.Context(), r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, Recipe{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}
