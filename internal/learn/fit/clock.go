package fit

import "time"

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
