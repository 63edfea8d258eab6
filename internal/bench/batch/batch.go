// Package batch solves many tasks on all cores, and scores the results.
package batch

import (
	"context"
	"iter"
	"runtime"
)

// ahead is how many results a worker may hold ready while an earlier, slower one is awaited.
const ahead = 64

// Map runs work on each item, on all cores, and passes the results to emit in
// the items' order.
//
// When ctx ends, Map starts no more items and emits those under way. It
// reports whether every item was emitted, or the first error from emit.
func Map[T, R any](ctx context.Context, items iter.Seq[T], work func(T) R, emit func(R) error) (all bool, err error) {
	type job struct {
		item   T
		result chan R // closed without a result if the job was dropped
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	workers := runtime.GOMAXPROCS(0)
	jobs, results := make(chan job, workers*ahead), make(chan chan R, workers*ahead)
	exhausted := false // set before results is closed

	go func() {
		defer close(results)
		defer close(jobs)
		for item := range items {
			j := job{item, make(chan R, 1)}
			select {
			case results <- j.result:
				jobs <- j
			case <-ctx.Done():
				return
			}
		}
		exhausted = true
	}()
	for range workers {
		go func() {
			for j := range jobs {
				if ctx.Err() == nil {
					j.result <- work(j.item)
				}
				close(j.result)
			}
		}()
	}

	for {
		// The items may be stuck reading a terminal, so do not wait for them past ctx.
		var next chan R
		select {
		case next = <-results:
		case <-ctx.Done():
			select {
			case next = <-results:
			default:
				return false, nil
			}
		}
		if next == nil {
			return exhausted, nil
		}
		result, ok := <-next
		if !ok {
			return false, nil
		}
		if err := emit(result); err != nil {
			return false, err
		}
	}
}

// Collect returns all the items. Unlike a loop, it can be interrupted while they wait on a terminal.
func Collect[T any](ctx context.Context, items iter.Seq[T]) (list []T, err error) {
	all, _ := Map(ctx, items, func(item T) T { return item }, func(item T) error {
		list = append(list, item)
		return nil
	})
	if !all {
		return nil, ctx.Err()
	}
	return list, nil
}

// Count yields 0 to n-1.
func Count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}
