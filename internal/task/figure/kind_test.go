package figure

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/geom"
)

var (
	flag   = geom.Polygon(geom.V(0, 0), geom.V(0, -3), geom.V(2, -2.4), geom.V(0.4, -1.8), geom.V(0.4, 0))
	arrow  = geom.Polygon(geom.V(0, -2), geom.V(1.2, -0.6), geom.V(0.4, -0.6), geom.V(0.4, 2), geom.V(-0.4, 2), geom.V(-0.4, -0.6), geom.V(-1.2, -0.6))
	oblong = geom.Polygon(geom.V(-2, -1), geom.V(2, -1), geom.V(2, 1), geom.V(-2, 1))
)

func TestAPosedShapeKeepsItsKindAndShowsItsPose(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	kinds := Catalogue{Pixel: 0.005}
	seen := map[*Kind]bool{}
	for _, path := range []geom.Path{flag, arrow, oblong, geom.Regular(5), geom.Star(5, 0.4)} {
		kind, facing := kinds.Sort(NewPart(path.Place(geom.Identity.Scaled(0.1), geom.Vec{})))
		if seen[kind] {
			t.Fatalf("%v is taken for an earlier shape", path)
		}
		seen[kind] = true
		for range 20 {
			pose := geom.Rotation(360 * rng.Float64())
			if rng.IntN(2) == 0 {
				pose = geom.Reflection(180 * rng.Float64())
			}
			got, gotFacing := kinds.Sort(NewPart(path.Place(pose.Scaled(0.05+0.1*rng.Float64()), geom.V(rng.Float64(), 0))))
			if off := kind.Symmetry().Turn(pose.Times(facing), gotFacing); got != kind || math.Abs(off) > 2 {
				t.Fatalf("%s under %v is a %s, turned %.1f° too far", kind.Name, pose, got.Name, off)
			}
		}
	}
}

func TestNounsAndSymmetries(t *testing.T) {
	for _, c := range []struct {
		path        geom.Path
		noun        string
		turns, axes int
	}{
		{flag, "5-sided shape", 1, 0},
		{arrow, "shape", 1, 1},
		{oblong, "rectangle", 2, 2},
		{geom.Regular(6), "hexagon", 6, 6},
		{geom.Star(5, 0.4), "star", 5, 5},
		{geom.Circle(), "circle", 0, -1},
	} {
		kind, _ := new(Catalogue).Sort(NewPart(c.path))
		if s := kind.Symmetry(); kind.Noun != c.noun || s.Turns != c.turns || s.Axes() != c.axes {
			t.Errorf("got a %s with %d turns and %d axes, want a %s with %d and %d", kind.Noun, s.Turns, s.Axes(), c.noun, c.turns, c.axes)
		}
	}
}
