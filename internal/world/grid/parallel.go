package grid

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// helpers counts the goroutines that calls of Parallel are running, in the whole process.
var helpers atomic.Int32

// Parallel calls do for each item, at most limit at once. It takes the items in order, and starts another goroutine
// whenever a core is free, so calls may be nested. If do panics, so does Parallel, so that its caller can recover.
func Parallel[T any](items []T, limit int, do func(T)) {
	var (
		next, running atomic.Int32
		fault         atomic.Pointer[any]
		group         sync.WaitGroup
		work          func()
	)
	work = func() {
		defer func() {
			if r := recover(); r != nil {
				fault.CompareAndSwap(nil, &r)
			}
		}()
		for i := int(next.Add(1)); i <= len(items) && fault.Load() == nil; i = int(next.Add(1)) {
			if cores := runtime.GOMAXPROCS(0); i < len(items) && int(running.Load()) < min(limit, cores)-1 && int(helpers.Load()) < cores {
				running.Add(1)
				helpers.Add(1)
				group.Go(func() {
					work()
					helpers.Add(-1)
				})
			}
			do(items[i-1])
		}
	}
	work()
	group.Wait()
	if r := fault.Load(); r != nil {
		panic(*r)
	}
}
