// Package batch solves many stored tasks on all cores, and scores the answers against the known ones.
//
// The command "solve" uses a [Solver] and [Run]. The command "eval" uses an [Evaluator], which either scores
// tasks as they are read, or keeps each result in a folder so that an interrupted evaluation can be resumed.
package batch

import (
	"context"
	"iter"
	"runtime"
	"slices"
)

// backlog is how many finished items per worker may wait for an earlier, slower one. It trades memory for idle cores.
const backlog = 64

// Run calls work on each item, on all cores. Work returns a function that reports its result, and Run calls
// those functions one at a time, in the items' order. It stops at the first that returns an error.
//
// There are as many items under way as cores. Work that starts goroutines of its own, as a search of grids does, so
// has about one core while items remain, and takes over the idle ones at the end.
//
// When ctx ends, Run starts no more items and reports those under way. If that leaves any out, it returns ctx's error.
func Run[T any](ctx context.Context, items iter.Seq[T], work func(T) (report func() error)) error {
	return run(ctx, items, runtime.GOMAXPROCS(0)*backlog, work)
}

// RunAll is [Run] for items that are all in memory. Their work never waits for a slow item or a slow report.
func RunAll[T any](ctx context.Context, items []T, work func(T) (report func() error)) error {
	return run(ctx, slices.Values(items), len(items), work)
}

// run lets at most ahead items wait for their turn to be reported.
func run[T any](ctx context.Context, items iter.Seq[T], ahead int, work func(T) (report func() error)) error {
	type job struct {
		item T
		done chan func() error // closed without a value if the job was never started
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	toStart, toReport := make(chan job, ahead), make(chan job, ahead)
	var cutShort error // set before toReport is closed

	go func() {
		defer close(toReport)
		defer close(toStart)
		for item := range items {
			done := make(chan func() error, 1)
			select {
			case toReport <- job{done: done}:
				toStart <- job{item, done}
			case <-ctx.Done():
				cutShort = ctx.Err()
				return
			}
		}
	}()
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for j := range toStart {
				if ctx.Err() == nil {
					j.done <- work(j.item)
				}
				close(j.done)
			}
		}()
	}

	for {
		// The iterator may be blocked reading a terminal, so once ctx has ended, take only what is queued.
		var next job
		select {
		case next = <-toReport:
		case <-ctx.Done():
			select {
			case next = <-toReport:
			default:
				return ctx.Err()
			}
		}
		if next.done == nil {
			return cutShort
		}
		report, started := <-next.done
		if !started {
			return ctx.Err()
		}
		if err := report(); err != nil {
			return err
		}
	}
}

// Collect returns all the items. Unlike slices.Collect, it returns as soon as ctx ends, even if the iterator is
// blocked reading a terminal. The iterator is then left running.
func Collect[T any](ctx context.Context, items iter.Seq[T]) ([]T, error) {
	done := make(chan []T, 1)
	go func() { done <- slices.Collect(items) }()
	select {
	case list := <-done:
		return list, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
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
