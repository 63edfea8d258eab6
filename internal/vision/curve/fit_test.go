package curve

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/geom"
)

const noise = 0.2

// noisy returns points along a path, about a pixel apart.
func noisy(rng *rand.Rand, path geom.Path) geom.Path {
	points := path.Sample(int(path.Length()))
	for i := range points {
		points[i] = points[i].Add(geom.V(rng.NormFloat64(), rng.NormFloat64()).Times(noise))
	}
	return geom.Path{Points: points, Closed: path.Closed}
}

func TestFitFindsExactShapes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		want := Template{Kind: Circle + Kind(rng.IntN(5)), Centre: geom.V(100, 100), Angle: 360 * rng.Float64(), A: 15 + 60*rng.Float64()}
		want.B = want.A * (0.4 + 0.15*rng.Float64())
		switch want.Kind {
		case Regular:
			want.Sides = 3 + rng.IntN(6)
		case Star:
			want.Sides = 4 + rng.IntN(4)
		}
		got := Fit(noisy(rng, want.Path()), noise)
		if got.Template.Kind != want.Kind || got.Template.Sides != want.Sides {
			t.Errorf("%+v is fitted as %+v", want, got.Template)
			continue
		}
		for _, at := range want.Path().Sample(20) {
			if got.Distance(at) > 0.5 {
				t.Errorf("%+v: the fit passes %.2f from %.1f", want, got.Distance(at), at)
			}
		}
	}
}

func TestFitFindsTheCornersOfAZigzag(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		corners, heading := []geom.Vec{{}}, 360*rng.Float64()
		for i := range 2 + rng.IntN(5) {
			heading += (50 + 70*rng.Float64()) * float64(1-i%2*2)
			corners = append(corners, corners[i].Add(geom.Polar(20+30*rng.Float64(), heading)))
		}
		got := Fit(noisy(rng, geom.Polyline(corners...)), noise).Points
		if len(got) != len(corners) {
			t.Errorf("%.0f is fitted as %.0f", corners, got)
			continue
		}
		for i, at := range corners {
			if at.Distance(got[i]) > 1.3 {
				t.Errorf("the corner at %.1f is put at %.1f", at, got[i])
			}
		}
	}
}

func TestThinCrossIsNoStar(t *testing.T) {
	var corners []geom.Vec
	for quarter := range 4 {
		turn := geom.Rotation(90 * float64(quarter))
		corners = append(corners, turn.Apply(geom.V(70, -2)), turn.Apply(geom.V(70, 2)), turn.Apply(geom.V(2, 2)))
	}
	got := Fit(noisy(rand.New(rand.NewPCG(3, 3)), geom.Polygon(corners...)), noise)
	if size := geom.Bounds(got.Path).Size(); math.Abs(size.X-140) > 6 || math.Abs(size.Y-140) > 6 {
		t.Errorf("the fit is %.0f across, want 140", size)
	}
}

func TestConicCompletesAnEllipse(t *testing.T) {
	want := Template{Kind: Ellipse, Centre: geom.V(80, 60), Angle: 25, A: 50, B: 30}
	points := want.Path().Sample(60)
	got, ok := Conic(points[:30])
	for _, at := range points {
		if !ok || math.Abs(got.Distances()(at)) > 1 {
			t.Fatalf("half of %+v is completed as %+v", want, got)
		}
	}
}
