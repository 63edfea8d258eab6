package sweep

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

type factor struct {
	By int `json:"by"`
}

// times multiplies the seed by a factor, and counts its runs.
func times(runs *atomic.Int32) *Kind[factor, int] {
	return &Kind[factor, int]{Name: "times", Revision: 1, Measure: func(_ context.Context, f factor, seed uint64) (int, error) {
		runs.Add(1)
		return f.By * int(seed), nil
	}}
}

func mustDo(t *testing.T, dir string, k *Kind[factor, int], by int, seeds ...uint64) []int {
	t.Helper()
	p := Plan{Dir: dir}
	results := k.Add(&p, factor{by}, seeds...)
	if err := p.Do(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	return results
}

func TestOnlyMissingRunsAreDone(t *testing.T) {
	var runs atomic.Int32
	dir, k := t.TempDir(), times(&runs)
	for _, c := range []struct {
		name         string
		revision, by int
		seeds        []uint64
		want         []int
		runs         int32
	}{
		{"first, with a repeat", 1, 10, []uint64{1, 2, 1}, []int{10, 20, 10}, 2},
		{"again", 1, 10, []uint64{2, 1}, []int{20, 10}, 0},
		{"another seed", 1, 10, []uint64{2, 3}, []int{20, 30}, 1},
		{"other settings", 1, 7, []uint64{1, 2}, []int{7, 14}, 2},
		{"another revision", 2, 7, []uint64{1}, []int{7}, 1},
	} {
		k.Revision = c.revision
		if got, n := mustDo(t, dir, k, c.by, c.seeds...), runs.Swap(0); !slices.Equal(got, c.want) || n != c.runs {
			t.Errorf("%s: got %v from %d runs, want %v from %d", c.name, got, n, c.want, c.runs)
		}
	}
}

func TestDamagedFileIsRedone(t *testing.T) {
	var runs atomic.Int32
	dir, k := t.TempDir(), times(&runs)
	mustDo(t, dir, k, 111, 1, 2)
	path := func(seed uint64) string {
		return filepath.Join(dir, Run{"times", 1, []byte(`{"by":111}`), seed}.file())
	}
	sound, _ := os.ReadFile(path(2))
	other, _ := os.ReadFile(path(1))
	for name, data := range map[string][]byte{
		"empty":         nil,
		"cut short":     sound[:len(sound)/2],
		"another digit": bytes.Replace(sound, []byte(`"result":222`), []byte(`"result":223`), 1),
		"newer":         bytes.Replace(sound, []byte(`"version":1`), []byte(`"version":2`), 1),
		"another run's": other,
	} {
		if err := os.WriteFile(path(2), data, 0o666); err != nil {
			t.Fatal(err)
		}
		runs.Store(0)
		if got := mustDo(t, dir, k, 111, 1, 2); got[1] != 222 || runs.Load() != 1 {
			t.Errorf("%s: got %v from %d runs, want 222 from 1", name, got, runs.Load())
		}
	}
}

func TestFixtureIsRead(t *testing.T) {
	var runs atomic.Int32
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	if got := mustDo(t, dir, times(&runs), 6, 7); got[0] != 42 || runs.Load() != 0 {
		t.Errorf("got %v from %d runs, want 42 from the stored file", got, runs.Load())
	}
}

func TestFailedRunLosesOnlyItself(t *testing.T) {
	k := &Kind[factor, float64]{Name: "frail", Measure: func(_ context.Context, _ factor, seed uint64) (float64, error) {
		switch seed {
		case 1:
			return 0, errors.New("no luck")
		case 2:
			panic("a fault")
		case 3:
			return math.NaN(), nil
		}
		return 1, nil
	}}
	p := Plan{Dir: t.TempDir()}
	k.Add(&p, factor{}, 0, 1, 2, 3, 4)
	err := p.Do(t.Context(), nil)
	for _, want := range []string{"3 of 5 runs failed", "seed 1: no luck", "a fault", "NaN"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v lacks %q", err, want)
		}
	}
	if missing := p.Missing(); len(missing) != 3 {
		t.Errorf("missing %v, want seeds 1 to 3", missing)
	}
}

func TestInterruptedSweepResumes(t *testing.T) {
	seeds := []uint64{1, 2, 3, 4, 5, 6}
	for _, stopAt := range seeds {
		ctx, cancel := context.WithCancel(t.Context())
		k := &Kind[factor, int]{Name: "times", Revision: 1, Alone: true, Measure: func(_ context.Context, f factor, seed uint64) (int, error) {
			if seed == stopAt {
				cancel()
				return -1, nil
			}
			return f.By * int(seed), nil
		}}
		p := Plan{Dir: t.TempDir()}
		k.Add(&p, factor{1}, seeds...)
		if err := p.Do(ctx, nil); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v, want the context's error", err)
		}
		cancel()
		var runs atomic.Int32
		if got := mustDo(t, p.Dir, times(&runs), 1, seeds...); !slices.Equal(got, []int{1, 2, 3, 4, 5, 6}) || runs.Load() != int32(7-stopAt) {
			t.Errorf("stopped at %d: got %v from %d more runs", stopAt, got, runs.Load())
		}
	}
}

func TestTimingRunsAreAlone(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		var busy, percent atomic.Int32
		company := func(context.Context, factor, uint64) (int32, error) {
			busy.Add(1)
			defer busy.Add(-1)
			time.Sleep(time.Second)
			defer time.Sleep(time.Second)
			return busy.Load(), nil
		}
		p := Plan{Dir: dir}
		timed := (&Kind[factor, int32]{Name: "timed", Alone: true, Measure: company}).Add(&p, factor{}, 1, 2)
		(&Kind[factor, int32]{Name: "other", Measure: company}).Add(&p, factor{}, 1, 2, 3)
		err := p.Do(t.Context(), func(_ string, share float64) { percent.Add(int32(math.Round(100 * share))) })
		if err != nil || !slices.Equal(timed, []int32{1, 1}) || percent.Load() != 100 {
			t.Errorf("runs under way: %v; progress %d%%; error %v", timed, percent.Load(), err)
		}
	})
}

func TestRunsTravelAsJSON(t *testing.T) {
	var here, there atomic.Int32
	p := Plan{Dir: t.TempDir()}
	results := times(&here).Add(&p, factor{1}, 5, 1<<53+1)
	data, err := json.MarshalIndent(p.Missing(), "", " ")
	var runs []Run
	if err := errors.Join(err, json.Unmarshal(data, &runs)); err != nil {
		t.Fatal(err)
	}
	for _, r := range runs {
		if err := Execute(t.Context(), p.Dir, r, times(&there)); err != nil {
			t.Fatal(err)
		}
	}
	if err := p.Do(t.Context(), nil); err != nil || results[0] != 5 || here.Load() != 0 {
		t.Errorf("got %v, with %d runs done again; error %v", results, here.Load(), err)
	}
	for _, bad := range []Run{{"other", 1, []byte(`{}`), 0}, {"times", 2, []byte(`{}`), 0}, {"times", 1, []byte(`{"of":1}`), 0}} {
		if Execute(t.Context(), p.Dir, bad, times(&there)) == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}
