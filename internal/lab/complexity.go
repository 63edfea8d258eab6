package lab

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/nn/setnet"
)

// A Search looks for a sample complexity (Definition 3.3): the fewest samples from
// which a function is learned to within Trial.Epsilon, on all but a share Delta of its inputs.
type Search struct {
	// Trial names the task and the network. Its Samples is the most to try.
	Trial Trial `json:"trial"`
	// Module, unless empty, names a module of their [Decomposition], to be learned in place of the whole task.
	Module string  `json:"module,omitempty"`
	Delta  float64 `json:"delta"`
}

// A Complexity is the result of a search.
type Complexity struct {
	// Samples is the fewest that sufficed or, if none did, the most that were tried.
	Samples int  `json:"samples"`
	Reached bool `json:"reached"`
	// Probes holds the training runs, in order of size.
	Probes []Probe `json:"probes,omitempty"`
}

// A Probe is one training run of a search, and the shares of fresh inputs that it
// gets within ε. Only the validation share steers the search.
type Probe struct {
	Samples    int     `json:"samples"`
	Validation float64 `json:"validation"`
	Test       float64 `json:"test"`
}

func (c Complexity) String() string {
	if !c.Reached {
		return fmt.Sprint("more than ", c.Samples)
	}
	return fmt.Sprint(c.Samples)
}

// Decisive returns the probe that trained on c.Samples samples.
func (c Complexity) Decisive() Probe {
	return c.Probes[slices.IndexFunc(c.Probes, func(p Probe) bool { return p.Samples == c.Samples })]
}

// Compare orders complexities by size. "More than n" follows n.
func (c Complexity) Compare(d Complexity) int {
	rank := func(c Complexity) int {
		if c.Reached {
			return 2 * c.Samples
		}
		return 2*c.Samples + 1
	}
	return cmp.Compare(rank(c), rank(d))
}

// A Spread is the complexities that several seeds gave. Its centre is the
// median, which unlike a mean is known even if some of them were not reached.
type Spread struct {
	Median Complexity   `json:"median"` // of an even number, the greater
	Least  Complexity   `json:"least"`
	Most   Complexity   `json:"most"`
	Seeds  []Complexity `json:"seeds"`
}

// NewSpread summarises one or more complexities.
func NewSpread(seeds []Complexity) Spread {
	sorted := slices.SortedFunc(slices.Values(seeds), Complexity.Compare)
	for i := range sorted {
		sorted[i].Probes = nil
	}
	return Spread{sorted[len(sorted)/2], sorted[0], sorted[len(sorted)-1], seeds}
}

func (s Spread) String() string {
	if s.Least.Compare(s.Most) == 0 {
		return s.Median.String()
	}
	return fmt.Sprintf("%v (%v to %v)", s.Median, s.Least, s.Most)
}

// CheckGoal reports an error ε or a failure rate δ that Definition 3.3 does not allow.
func CheckGoal(epsilon, delta float64) error {
	switch {
	case !(epsilon > 0) || math.IsInf(epsilon, 0):
		return fmt.Errorf("epsilon is %v, want a number above 0", epsilon)
	case !(delta > 0 && delta < 1):
		return fmt.Errorf("delta is %v, want a number between 0 and 1", delta)
	}
	return nil
}

// Resolve returns the search with the recipe's values filled in, or the reason why it cannot run.
func (s Search) Resolve() (Search, error) {
	if err := CheckGoal(s.Trial.Epsilon, s.Delta); err != nil {
		return s, err
	}
	// With fewer than this many misses allowed, luck would decide.
	const misses = 10
	s.Trial.TestSamples = cmp.Or(s.Trial.TestSamples, defaultTestSamples)
	if s.Delta*float64(s.Trial.TestSamples) < misses {
		return s, fmt.Errorf("%d test samples are too few to tell a failure rate of %v; use at least %.0f", s.Trial.TestSamples, s.Delta, math.Ceil(misses/s.Delta))
	}
	if s.Module != "" {
		t := &s.Trial
		t.Width, t.Depth, t.Steps = cmp.Or(t.Width, 64), cmp.Or(t.Depth, 2), cmp.Or(t.Steps, 20000)
		t.Batch, t.Rate = cmp.Or(t.Batch, 32), cmp.Or(t.Rate, 0.005)
	}
	var err error
	s.Trial, err = s.Trial.Resolve()
	return s, err
}

// Cost estimates the CPU-seconds of a resolved search, as [Trial.Cost] does.
func (s Search) Cost() float64 {
	const probes = 7 // in a typical bisection
	if s.Module != "" {
		s.Trial.Network = setnet.MLP
	}
	return probes * s.Trial.Cost()
}

// SampleComplexity carries out a resolved search.
func SampleComplexity(ctx context.Context, s Search, seed uint64) (Complexity, error) {
	probe := func(samples int) (Probe, error) {
		t := s.Trial
		t.Samples = samples
		out, err := Run(ctx, t, seed)
		return Probe{samples, out.Validation.Accuracy, out.Test.Accuracy}, err
	}
	if s.Module != "" {
		data, err := newModuleData(s.Trial, s.Module, seed)
		if err != nil {
			return Complexity{}, err
		}
		probe = func(samples int) (Probe, error) { return data.probe(ctx, samples) }
	}
	return bisect(s.Trial.Samples, 1-s.Delta, probe)
}

// resolution is the ratio to within which a search finds the number of samples. A finer one costs more training runs.
const resolution = 1.2

// bisect assumes that more samples never hurt. It tries the most first, so that a
// function that is out of reach costs one training run, and then bisects on a logarithmic scale.
func bisect(most int, goal float64, probe func(samples int) (Probe, error)) (Complexity, error) {
	c := Complexity{Samples: most}
	for failed, next := 0, most; ; {
		p, err := probe(next)
		if err != nil {
			return c, err
		}
		const rounding = 1e-9 // in 1 − δ
		c.Probes = append(c.Probes, p)
		if p.Validation >= goal-rounding {
			c.Samples, c.Reached = next, true
		} else {
			failed = next
		}
		if c.Samples <= failed+1 || float64(c.Samples) <= resolution*float64(failed) {
			slices.SortFunc(c.Probes, func(a, b Probe) int { return a.Samples - b.Samples })
			return c, nil
		}
		next = max(int(math.Sqrt(float64(max(failed, 1))*float64(c.Samples))), failed+1)
	}
}
