package relate

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/nn"
)

// shipped holds the networks of the embedded scene world.
var shipped = sync.OnceValues(func() (*Networks, error) {
	data, err := os.ReadFile("../scene.safetensors")
	if err != nil {
		return nil, err
	}
	f, err := nn.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	n := Declare()
	return n, f.Load(n.Params()...)
})

func networks(tb testing.TB) *Networks {
	tb.Helper()
	n, err := shipped()
	if err != nil {
		tb.Fatal(err)
	}
	return n
}

// wantAccurate checks each network on fresh sets, of sizes up to far more than it was trained on.
func wantAccurate(t *testing.T, n *Networks, sets int) {
	t.Helper()
	for _, objects := range []int{1, 6, 20} {
		for _, a := range n.accuracies(7, objects, sets) {
			if 100*a.Right < 99*a.Total {
				t.Errorf("%s is right on %d of %d sets of %d", a.Part, a.Right, a.Total, objects)
			}
		}
	}
}

func TestHoldOnLargerSets(t *testing.T) { wantAccurate(t, networks(t), 100) }

func TestAnotherSeedTrainsAsWell(t *testing.T) {
	need.Time(t)
	n := Declare()
	if err := n.Train(t.Context(), 7, nil); err != nil {
		t.Fatal(err)
	}
	wantAccurate(t, n, accuracySets)
}

func TestUntrainedNetworksFail(t *testing.T) {
	for _, a := range Declare().accuracies(1, 6, 100) {
		if 2*a.Right > a.Total {
			t.Errorf("%s is right on %d of %d sets without training", a.Part, a.Right, a.Total)
		}
	}
}

func TestKnownAnswers(t *testing.T) {
	objects := []Features{
		{0.05, 0.05, -5, 3, 9},
		{0.15, 0.05, -5.1, 3, 9},
		{0.06, 0.55, -8, 3, 31},
		{0.95, 0.85, -6, 0, 9},
	}
	want := map[string]string{
		"largest": "xx..", "smallest": "..x.", "leftmost": "x.x.", "rightmost": "...x", "topmost": "xx..", "bottommost": "...x",
		"odd-colour": "...x", "odd-shape": "..x.", "common-colour": "xxx.", "common-shape": "xx.x",
		"closest-pair": "xx..", "furthest-pair": "x..x", "colour": "xxx.", "shape": "....",
	}
	for _, judge := range []Judge{Exact{}, networks(t)} {
		for _, selector := range Selectors {
			got := []byte("....")
			for i, kept := range judge.Select(selector, 3, objects) {
				if kept {
					got[i] = 'x'
				}
			}
			if string(got) != want[selector] {
				t.Errorf("%T: %s keeps %s, want %s", judge, selector, got, want[selector])
			}
			if kept := judge.Select(selector, 0, nil); len(kept) != 0 {
				t.Errorf("%T: %s keeps %v of no objects", judge, selector, kept)
			}
		}
		if got, want := judge.Nearest(objects[:3]), []int{1, 0, 0}; !slices.Equal(got, want) {
			t.Errorf("%T: nearest are %v, want %v", judge, got, want)
		}
		if got, want := judge.Toward(objects), [][2]int{{1, 0}, {-1, 0}, {0, -1}, {-1, -1}}; !slices.Equal(got, want) {
			t.Errorf("%T: steps are %v, want %v", judge, got, want)
		}
		if len(judge.Nearest(nil))+len(judge.Toward(nil)) != 0 {
			t.Errorf("%T relates no objects to some", judge)
		}
	}
}

func TestClear(t *testing.T) {
	row := []Features{{X: 0.1}, {X: 0.2, Size: -0.3}, {X: 0.3, Size: -2}}
	for selector, want := range map[string]bool{
		"largest": false, "smallest": true, "leftmost": true, "closest-pair": true, "nearest": false, "toward": false, "colour": true,
	} {
		if got := (Exact{}).Clear(selector, row); got != want {
			t.Errorf("Clear(%q) = %v", selector, got)
		}
	}
	if skew := []Features{{}, {X: 0.5, Y: 0.04}}; !(Exact{}).Clear("nearest", skew) || (Exact{}).Clear("toward", skew) {
		t.Error("a pair that is almost level should have a clear nearest, and no clear step")
	}
}

func TestCrowdsAtOnce(t *testing.T) {
	n := networks(t)
	var group sync.WaitGroup
	for seed := range uint64(2) {
		group.Go(func() {
			crowd := randomSet(rand.New(rand.NewPCG(seed, 0)), 120)
			if !allNearest(crowd, n.Nearest(crowd)) {
				t.Errorf("crowd %d: wrong nearest", seed)
			}
			for _, selector := range Selectors {
				if (Exact{}).Clear(selector, crowd) && !slices.Equal(n.Select(selector, 5, crowd), Exact{}.Select(selector, 5, crowd)) {
					t.Errorf("crowd %d: wrong %s", seed, selector)
				}
			}
		})
	}
	group.Wait()
}

func TestLearnsAlikeOnAnyThreads(t *testing.T) {
	learn := func(threads int) *Networks {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		n := Declare()
		if err := n.all[find("largest")].train(t.Context(), rand.New(rand.NewPCG(1, 1))); err != nil {
			t.Fatal(err)
		}
		return n
	}
	one, three := learn(1), learn(3)
	if !slices.Equal(one.all[find("largest")].params.Snapshot(nil), three.all[find("largest")].params.Snapshot(nil)) {
		t.Error("the weights depend on the number of threads")
	}
	if got := one.Select("largest", 0, []Features{{Size: -6}, {Size: -4}, {Size: -9}, {Size: -4}}); !slices.Equal(got, []bool{false, true, false, true}) {
		t.Errorf("largest keeps %v", got)
	}
}

func TestTrainStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Declare().Train(ctx, 1, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}

func BenchmarkSelect(b *testing.B) {
	objects := randomSet(rand.New(rand.NewPCG(1, 1)), trainingObjects)
	for name, judge := range map[string]Judge{"networks": networks(b), "exact": Exact{}} {
		for _, selector := range []string{"largest", "odd-shape", "closest-pair", "colour"} {
			b.Run(selector+"/"+name, func(b *testing.B) {
				for b.Loop() {
					judge.Select(selector, 0, objects)
				}
			})
		}
	}
}
