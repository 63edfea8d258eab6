package geom_test

import (
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/geom"
)

func TestHomography(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	random := func() *geom.Homography {
		h := geom.Affine(geom.Identity, geom.Vec{})
		for i := range h {
			h[i] += 0.2 * (rng.Float64() - 0.5)
		}
		return h
	}
	for range 100 {
		g, h, at, step := random(), random(), geom.V(rng.Float64(), rng.Float64()), geom.Polar(1e-6, 360*rng.Float64())
		for name, pair := range map[string][2]geom.Vec{
			"Inverse": {h.Inverse().Apply(h.Apply(at)), at},
			"Times":   {h.Times(g).Apply(at), h.Apply(g.Apply(at))},
			"Near":    {h.Apply(at).Add(h.Near(at).Apply(step)), h.Apply(at.Add(step))},
		} {
			if pair[0].Distance(pair[1]) > 1e-11 {
				t.Fatalf("%s of %v: got %v, want %v", name, h, pair[0], pair[1])
			}
		}
	}
}
