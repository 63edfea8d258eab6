package quiz

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/solve/check"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

func mustMake(tb testing.TB, s Settings) (items []Item) {
	tb.Helper()
	s.Style = &printed
	err := s.Each(tb.Context(), func(i int, item Item) error {
		if i != len(items) {
			tb.Errorf("puzzle %d came in place %d", i, len(items))
		}
		items = append(items, item)
		return nil
	})
	if err != nil || len(items) != s.Count {
		tb.Fatalf("%d of %d puzzles: %v", len(items), s.Count, err)
	}
	return items
}

// Hard odd ones out are the puzzles that fail most often.
func TestOnlySoundPuzzlesAreKept(t *testing.T) {
	isSound := func(item Item) bool {
		reports, err := check.Task(t.Context(), item.Pictures)
		return err == nil && reports[0].Verdict(&item.Choice) == check.Sound && reports[0].Confidence >= check.Sure
	}
	isUnsound := func(item Item) bool { return !isSound(item) }
	s := Settings{Settings: puzzle.Settings{Forms: []task.Form{task.Odd}, Difficulty: 2}, Count: 5, Seed: 1}
	if i := slices.IndexFunc(mustMake(t, s), isUnsound); i >= 0 {
		t.Errorf("puzzle %d is not sound", i)
	}
	if s.Unchecked = true; !slices.ContainsFunc(mustMake(t, s), isUnsound) {
		t.Error("every unchecked puzzle is sound too, so this tests nothing")
	}
}

// These settings have so few themes that some puzzles must be replaced, and then some themes used again.
var narrow = Settings{Settings: puzzle.Settings{Forms: []task.Form{task.Analogy}, Rules: []puzzle.Rule{puzzle.Inside}, Difficulty: 1}, Count: 5, Seed: 1}

func TestNoRepeats(t *testing.T) {
	items := mustMake(t, narrow)
	if items[0].Likeness().SharesTheme(items[1].Likeness()) {
		t.Errorf("the first two puzzles both say %q", items[0].Explanation)
	}
	for i, item := range items {
		for j, other := range items {
			if item.Likeness().Repeats(other.Likeness()) != (i == j) {
				t.Errorf("puzzles %d and %d: wrong about whether they are the same", i, j)
			}
		}
	}
}

func TestPuzzlesDependOnNeitherCoresNorCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	fewer := narrow
	fewer.Count--
	serial := mustMake(t, fewer)
	runtime.GOMAXPROCS(4)
	for i, item := range mustMake(t, narrow)[:fewer.Count] {
		if item.Choice != serial[i].Choice || !reflect.DeepEqual(item.Pictures, serial[i].Pictures) {
			t.Errorf("puzzle %d differs", i)
		}
	}
}

func TestSheet(t *testing.T) {
	var done []int
	sheet, err := Settings{Count: 4, Seed: 3}.Sheet(t.Context(), "", "", func(n int) { done = append(done, n) })
	if err != nil || len(sheet.Puzzles) != 4 || !slices.Equal(done, []int{1, 2, 3, 4}) {
		t.Fatalf("%d puzzles, with progress %v: %v", len(sheet.Puzzles), done, err)
	}
	for _, p := range sheet.Puzzles {
		for _, part := range slices.Concat(p.All()...) {
			if c := part.Fill.Colour; c.R != c.G || c.G != c.B {
				t.Errorf("%q has the colour %v", p.Explanation, c)
			}
		}
	}
}

func TestSheetStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := (Settings{Count: MaxSheetCount}).Sheet(ctx, "", "", func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if _, err := (Settings{Count: MaxSheetCount + 1}).Sheet(t.Context(), "", "", nil); err == nil || !strings.Contains(err.Error(), "1 to 1000") {
		t.Errorf("too many: %v", err)
	}
	none := Settings{Settings: puzzle.Settings{Forms: []task.Form{task.Odd}, Rules: []puzzle.Rule{puzzle.Sum}, Difficulty: 2}, Count: 1}
	if _, err := none.Sheet(t.Context(), "", "", nil); !errors.Is(err, puzzle.ErrNoPuzzle) {
		t.Errorf("a sum in an odd one out: %v", err)
	}
}

func BenchmarkPuzzle(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		mustMake(b, Settings{Count: 1, Seed: seed})
	}
}

func TestKeyHasNoLongRuns(t *testing.T) {
	puzzles := make([]puzzle.Puzzle, 40)
	for i := range puzzles {
		puzzles[i].Choices = [][]figure.Figure{{make(figure.Figure, 1), nil, nil, nil}}
	}
	breakRuns(puzzles, generate.Rand(1, 0))
	var key strings.Builder
	for i, p := range puzzles {
		key.WriteByte("ABCD"[p.Choice])
		if len(p.Answer()) != 1 {
			t.Errorf("the key to puzzle %d is a wrong choice", i+1)
		}
	}
	if got := key.String(); strings.Contains(got, "AAAA") || strings.Count(got, "A") != 30 {
		t.Errorf("the key is %s, want every fourth answer moved", got)
	}
}
