package grid

import (
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Parallel calls do for each item, on all cores. If a call panics, so does Parallel, so that its caller can recover.
func Parallel[T any](items []T, do func(T)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() (err error) {
			defer func() {
				if fault := recover(); fault != nil {
					err = fmt.Errorf("%v", fault)
				}
			}()
			do(item)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		panic(err)
	}
}
