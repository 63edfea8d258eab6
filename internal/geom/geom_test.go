package geom

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestAngleUndoesRotationAndReflection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float64Range(0.1, 179.9).Draw(t, "angle")
		for _, m := range []Matrix{Rotation(angle), Reflection(angle)} {
			if got := m.Angle(); math.Abs(got-angle) > 1e-6 {
				t.Errorf("the angle of %v is %v", m, got)
			}
			if back := m.Inverse().Apply(m.Apply(V(1, 2))); back.Distance(V(1, 2)) > 1e-9 {
				t.Errorf("the inverse of %v gives %v", m, back)
			}
		}
	})
}

func TestSimplifyFindsTheCornersOfAPolygon(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sides, centre := rapid.IntRange(3, 8).Draw(t, "sides"), V(3, -2)
		polygon := Regular(sides).Place(Rotation(rapid.Float64Range(0, 360).Draw(t, "angle")), centre)
		got := Polygon(polygon.Sample(2000)...).Simplify(0.01)
		for _, corner := range polygon.Points {
			if got.Distance(corner) > 0.02 {
				t.Errorf("the corner %v is lost", corner)
			}
		}
		area, centroid := got.Area()
		if len(got.Points) > 2*sides || area <= 0 || centroid.Distance(centre) > 0.01 || !got.Contains(centre) || got.Contains(Vec{}) {
			t.Errorf("got %v, of area %v about %v", got, area, centroid)
		}
	})
}
