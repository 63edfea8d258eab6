package sprite

import (
	"math/rand/v2"
	"testing"
)

// Few objects may suit a grid by chance, or two grids equally, so these are rates.
func TestGridsFromPositions(t *testing.T) {
	const trials = 100
	for _, c := range []struct {
		name           string
		objects        int // in each of three pictures
		free           bool
		margin, jitter float64
		want           int
	}{
		{"free", 1, true, 0, 0, 85},
		{"free", 2, true, 0, 0, 95},
		{"free", 4, true, 0, 0, 99},
		{"exact", 1, false, 0, 0.01, 90},
		{"exact", 3, false, 0, 0.01, 99},
		{"margin", 3, false, 0.05, 0.01, 95},
		{"by eye", 3, false, 0, 0.08, 95},
	} {
		rng, right := rand.New(rand.NewPCG(12, 0)), 0
		for range trials {
			n := 2 + rng.IntN(maxCells-1)
			pitch := (1 - 2*c.margin) / float64(n)
			place := func() float64 {
				if c.free {
					return pitch/2 + (1-pitch)*rng.Float64()
				}
				return c.margin + pitch*(float64(rng.IntN(n))+0.5+c.jitter*(2*rng.Float64()-1))
			}
			scenes := []*Scene{{Aspect: 1}, {Aspect: 1}, {Aspect: 1}}
			for _, s := range scenes {
				for range c.objects {
					s.Objects = append(s.Objects, Placed{models()[pick(rng, names)].Resized(0.7 * pitch), place(), place()})
				}
			}
			if l := FindLayout(scenes); c.free && l.Columns == 0 || !c.free && l.Columns == n && l.Rows == n {
				right++
			}
		}
		if right < c.want {
			t.Errorf("%s, with %d objects: %d of %d right, want %d", c.name, c.objects, right, trials, c.want)
		}
	}
}
