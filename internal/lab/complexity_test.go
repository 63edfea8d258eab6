package lab

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestBisectFindsTheThreshold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most, needed := rapid.IntRange(1, 100_000).Draw(t, "most"), rapid.IntRange(1, 120_000).Draw(t, "needed")
		c, _ := bisect(most, 0.95, func(samples int) (Probe, error) {
			if samples < needed {
				return Probe{samples, 0.94, 1}, nil
			}
			return Probe{samples, 0.95, 0}, nil
		})
		switch {
		case needed > most && (c.Reached || c.Samples != most || len(c.Probes) != 1):
			t.Fatalf("got %+v, want more than %d from one training", c, most)
		case needed <= most && (!c.Reached || c.Samples < needed || float64(c.Samples) > resolution*float64(needed) || len(c.Probes) > 9):
			t.Fatalf("got %+v, want %d", c, needed)
		case c.Decisive().Samples != c.Samples:
			t.Fatalf("got %+v from %+v", c.Decisive(), c)
		}
	})
}

// This is the first condition of Definition 3.4.
func TestStepsGenerateTheTask(t *testing.T) {
	for _, d := range structured {
		task, err := Find(d.Task)
		if err != nil {
			t.Fatal(err)
		}
		for _, size := range []Size{{}, {Objects: 4}} {
			samples, err := task.Generate(size, 100, 1, Test)
			if err != nil {
				t.Fatal(err)
			}
			for _, s := range samples {
				used := map[int]bool{}
				got := d.run(s.Objects, func(m int, in ...float32) []float64 {
					used[m] = true
					return d.Modules[m].exact(in, s.Objects.Rows)
				})
				if !slices.EqualFunc(got, s.Answers(nil), near) || len(used) != len(d.Modules) {
					t.Fatalf("%s on %s: got %v from modules %v, want %v", d.Network, d.Task, got, used, s.Answers(nil))
				}
			}
		}
	}
}
