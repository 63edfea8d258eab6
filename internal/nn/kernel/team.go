package kernel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A Job is work in independent parts.
type Job interface {
	// Do does one part. Calls that overlap in time have different values of
	// worker, each less than the number of parts, so it can index scratch space.
	Do(worker, part int)
}

// A Team spreads jobs over all cores, one job at a time. Unlike a fresh group of
// goroutines and closures, it allocates only on first use. The zero value is ready.
type Team struct {
	job          Job
	parts        int
	next, joined atomic.Int64
	done         sync.WaitGroup
	help         func() // t.helper, bound once
}

// Run does all parts of job and waits for them. The caller's goroutine is worker 0.
func (t *Team) Run(parts int, job Job) {
	if t.help == nil {
		t.help = t.helper
	}
	t.job, t.parts = job, parts
	t.next.Store(0)
	t.joined.Store(0)
	if parts > 1 {
		for range min(parts, runtime.GOMAXPROCS(0)) - 1 {
			t.done.Add(1)
			go t.help()
		}
	}
	t.work(0)
	t.done.Wait()
}

func (t *Team) helper() {
	t.work(int(t.joined.Add(1)))
	t.done.Done()
}

func (t *Team) work(worker int) {
	for {
		part := int(t.next.Add(1)) - 1
		if part >= t.parts {
			return
		}
		t.job.Do(worker, part)
	}
}
