package batch

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// The tests of Run run in a synctest bubble, where time is virtual and a goroutine left behind is a failure.

func forever(yield func(int) bool) {
	for i := 0; yield(i); {
		i++
	}
}

// mapAll passes work's results to emit through Run. It reports whether all were passed, or the error from emit.
func mapAll(ctx context.Context, items iter.Seq[int], work func(int) int, emit func(int) error) (all bool, err error) {
	err = Run(ctx, items, func(i int) func() error {
		result := work(i)
		return func() error { return emit(result) }
	})
	if err != nil && errors.Is(err, ctx.Err()) {
		return false, nil
	}
	return err == nil, err
}

func identity(i int) int { return i }

func collect(dst *[]int) func(int) error {
	return func(i int) error {
		*dst = append(*dst, i)
		return nil
	}
}

func TestRunKeepsOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, n := range []int{0, 1, 1000} {
		synctest.Test(t, func(t *testing.T) {
			var got []int
			all, err := mapAll(t.Context(), Count(n), func(i int) int {
				time.Sleep(time.Duration(i * 7 % 11))
				return i
			}, collect(&got))
			if !all || err != nil || !slices.Equal(got, slices.Collect(Count(n))) {
				t.Errorf("%d items gave %v, %t, %v", n, got, all, err)
			}
		})
	}
}

func TestRunRunsAheadOfASlowItemWithinBounds(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	synctest.Test(t, func(t *testing.T) {
		var done atomic.Int64
		all, err := mapAll(t.Context(), Count(10_000), func(i int) int {
			if i == 0 {
				time.Sleep(time.Second)
				if n := done.Load(); n != 4*backlog {
					t.Errorf("%d items overtook the first, want %d", n, 4*backlog)
				}
			}
			done.Add(1)
			return i
		}, func(int) error { return nil })
		if !all || err != nil {
			t.Errorf("got %t, %v", all, err)
		}
	})
}

func TestRunEmitsWorkUnderWayWhenCancelled(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var got []int
		all, err := mapAll(ctx, forever, func(i int) int {
			<-ctx.Done()
			return i
		}, collect(&got))
		if all || err != nil || !slices.Equal(got, []int{0, 1, 2, 3}) {
			t.Errorf("got %v, %t, %v; want one item from each worker", got, all, err)
		}
	})
}

func TestRunLeavesStuckItemsWhenCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var got []int
		all, err := mapAll(ctx, func(yield func(int) bool) {
			if yield(7) {
				<-t.Context().Done()
			}
		}, identity, collect(&got))
		if all || err != nil || !slices.Equal(got, []int{7}) {
			t.Errorf("got %v, %t, %v; want the item that came", got, all, err)
		}
	})
}

func TestRunStopsAtAnErrorFromEmit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		full, last := errors.New("disk full"), 0
		all, err := mapAll(t.Context(), forever, identity, func(i int) error {
			if last = i; i >= 5 {
				return full
			}
			return nil
		})
		if all || !errors.Is(err, full) || last != 5 {
			t.Errorf("got %t, %v after item %d; want the error of item 5", all, err, last)
		}
	})
}

func TestSeconds(t *testing.T) {
	var v Evaluator
	if got := v.total(nil, time.Now()).Seconds.Median; got != 0 {
		t.Errorf("the median of no tasks is %v", got)
	}
	var scores []taskScore
	for i := range 101 {
		scores = append(scores, taskScore{seconds: float64(i * 37 % 101)})
	}
	if got := v.total(scores, time.Now()).Seconds; got.Median != 50 || got.P95 != 95 || got.Slowest != 100 {
		t.Errorf("got %+v, want a median of 50, a 95th percentile of 95 and a slowest of 100", got)
	}
}
