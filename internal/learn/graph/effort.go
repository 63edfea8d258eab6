package graph

import (
	"context"
	"time"
)

// An effort is the work that is left: until a deadline, or a number of steps, or the sooner of both.
type effort struct {
	ctx      context.Context
	deadline time.Time // zero if there is none
	counted  bool      // the steps bound it, and alone decide how it is shared out
	steps    int
	reserve  int // steps that are not to be spent yet
}

// spend takes one step, and reports whether there was one to take.
func (e *effort) spend() bool {
	if e.spent() {
		return false
	}
	e.steps--
	return true
}

func (e *effort) spent() bool {
	return e.ctx.Err() != nil || e.counted && e.steps <= e.reserve || !e.deadline.IsZero() && time.Now().After(e.deadline)
}

// within calls do with only a share of the work that is left. It also gives do a function that returns how much of that
// share has been used, from 0 to 1.
func (e *effort) within(share float64, do func(used func() float64)) {
	deadline, reserve := e.deadline, e.reserve
	defer func() { e.deadline, e.reserve = deadline, reserve }()
	if e.counted {
		first, allowed := e.steps, max(share*float64(e.steps-reserve), 1)
		e.reserve = max(first-int(allowed), reserve)
		do(func() float64 { return float64(first-e.steps) / allowed })
		return
	}
	start := time.Now()
	allowed := max(share*float64(deadline.Sub(start)), 1)
	e.deadline = start.Add(time.Duration(allowed))
	do(func() float64 { return float64(time.Since(start)) / allowed })
}
