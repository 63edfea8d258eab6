package fit

import (
	"context"
	"time"
)

// A clock is what a selection and its training runs share out their budget by. It
// reads the time of day, or for a repeatable selection it counts training steps.
type clock struct {
	wall  func() time.Time // nil if steps are counted
	steps int
}

// stepTime is what a counted step stands for. Any length would do that leaves room for shares of it.
const stepTime = time.Millisecond

// MaxSteps keeps the time that steps stand for far from overflow.
const MaxSteps = 1_000_000_000

func (c *clock) counts() bool { return c.wall == nil }

func (c *clock) now() time.Time {
	if c.counts() {
		return time.Time{}.Add(time.Duration(c.steps) * stepTime)
	}
	return c.wall()
}

// expired reports whether work other than training must stop. If steps are counted, such work is free.
func (c *clock) expired(end time.Time) bool { return !c.counts() && c.now().After(end) }

// A timer tells work other than training steps how much of its time is spent.
type timer struct {
	ctx        context.Context // whose end spends it all
	clock      *clock
	start, end time.Time
}

func (c *clock) until(ctx context.Context, end time.Time) timer { return timer{ctx, c, c.now(), end} }

// spent returns a share, which is 1 or more when the work must stop.
func (t timer) spent() float64 {
	switch {
	case t.ctx.Err() != nil:
		return 1
	case t.clock.counts():
		return 0
	case !t.end.After(t.start):
		return 1
	}
	return float64(t.clock.now().Sub(t.start)) / float64(t.end.Sub(t.start))
}

func (t timer) done() bool { return t.spent() >= 1 }

// part returns a timer for a share of the time that is left.
func (t timer) part(share float64) timer {
	now := t.clock.now()
	return timer{t.ctx, t.clock, now, now.Add(time.Duration(share * float64(t.end.Sub(now))))}
}
