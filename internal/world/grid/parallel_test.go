package grid

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestParallelDoesEachItemOnceWithinItsLimit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, c := range []struct{ items, limit int }{{0, 4}, {1, 4}, {200, 1}, {200, 2}, {200, 100}} {
		items := make([]*atomic.Int32, c.items)
		for i := range items {
			items[i] = new(atomic.Int32)
		}
		var running atomic.Int32
		Parallel(items, c.limit, func(calls *atomic.Int32) {
			if n := int(running.Add(1)); n > min(c.limit, 4) {
				t.Errorf("%d at once, with the limit %d on 4 cores", n, c.limit)
			}
			runtime.Gosched()
			Parallel([]int32{1, 10, 100}, 3, func(n int32) { calls.Add(n) })
			running.Add(-1)
		})
		for i, calls := range items {
			if calls.Load() != 111 {
				t.Fatalf("%+v: the nested calls of item %d add up to %d", c, i, calls.Load())
			}
		}
	}
}

// Each item waits for the others, so this would hang if they ran one after another.
func TestParallelUsesFreeCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var all sync.WaitGroup
	all.Add(4)
	Parallel(make([]int, 4), 4, func(int) {
		all.Done()
		all.Wait()
	})
	if n := helpers.Load(); n != 0 {
		t.Errorf("%d goroutines are still counted", n)
	}
}

func TestParallelPassesOnAPanic(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	defer func() {
		if got := recover(); got != "fault" || helpers.Load() != 0 {
			t.Errorf("recovered %v, with %d goroutines still counted", got, helpers.Load())
		}
	}()
	Parallel([]bool{false, false, true, false}, 4, func(faulty bool) {
		if faulty {
			panic("fault")
		}
	})
}
