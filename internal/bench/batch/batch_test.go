package batch

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// The tests of Map run in a synctest bubble, where time is virtual and a goroutine left behind is a failure.

func forever(yield func(int) bool) {
	for i := 0; yield(i); {
		i++
	}
}

func identity(i int) int { return i }

func collect(dst *[]int) func(int) error {
	return func(i int) error {
		*dst = append(*dst, i)
		return nil
	}
}

func TestMapKeepsOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, n := range []int{0, 1, 1000} {
		synctest.Test(t, func(t *testing.T) {
			var got []int
			all, err := Map(t.Context(), Count(n), func(i int) int {
				time.Sleep(time.Duration(i * 7 % 11))
				return i
			}, collect(&got))
			if !all || err != nil || !slices.Equal(got, slices.Collect(Count(n))) {
				t.Errorf("%d items gave %v, %t, %v", n, got, all, err)
			}
		})
	}
}

func TestMapRunsAheadOfASlowItemWithinBounds(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	synctest.Test(t, func(t *testing.T) {
		var done atomic.Int64
		all, err := Map(t.Context(), Count(10_000), func(i int) int {
			if i == 0 {
				time.Sleep(time.Second)
				if n := done.Load(); n != 4*ahead {
					t.Errorf("%d items overtook the first, want %d", n, 4*ahead)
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

func TestMapEmitsWorkUnderWayWhenCancelled(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var got []int
		all, err := Map(ctx, forever, func(i int) int {
			<-ctx.Done()
			return i
		}, collect(&got))
		if all || err != nil || !slices.Equal(got, []int{0, 1, 2, 3}) {
			t.Errorf("got %v, %t, %v; want one item from each worker", got, all, err)
		}
	})
}

func TestMapLeavesStuckItemsWhenCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var got []int
		all, err := Map(ctx, func(yield func(int) bool) {
			if yield(7) {
				<-t.Context().Done()
			}
		}, identity, collect(&got))
		if all || err != nil || !slices.Equal(got, []int{7}) {
			t.Errorf("got %v, %t, %v; want the item that came", got, all, err)
		}
	})
}

func TestMapStopsAtAnErrorFromEmit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		full, last := errors.New("disk full"), 0
		all, err := Map(t.Context(), forever, identity, func(i int) error {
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
	var total Score
	if got := total.Seconds(0.5); got != 0 {
		t.Errorf("the median of no tasks is %v", got)
	}
	for i := range 101 {
		total.Add(Score{seconds: []float64{float64(i * 37 % 101)}})
	}
	for quantile, want := range map[float64]float64{0: 0, 0.5: 50, 0.95: 95, 1: 100} {
		if got := total.Seconds(quantile); got != want {
			t.Errorf("quantile %v is %v, want %v", quantile, got, want)
		}
	}
}
