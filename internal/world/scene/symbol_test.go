package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/geom"
)

func rotation(degrees float64) geom.Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return geom.Matrix{cos, -sin, sin, cos}
}

func TestPosesComposeAsMatrices(t *testing.T) {
	matrices := map[string]geom.Matrix{
		"turn-45": rotation(45), "turn-90": rotation(90), "turn-135": rotation(135), "turn-180": rotation(180),
		"turn-225": rotation(225), "turn-270": rotation(270), "turn-315": rotation(315),
		"mirror-left-right": {-1, 0, 0, 1}, "mirror-up-down": {1, 0, 0, -1}, "double": {2, 0, 0, 2}, "halve": {0.5, 0, 0, 0.5},
		"double-width": {2, 0, 0, 1}, "halve-width": {0.5, 0, 0, 1}, "double-height": {1, 0, 0, 2}, "halve-height": {1, 0, 0, 0.5},
	}
	alike := func(a, b geom.Matrix) bool {
		return slices.EqualFunc(a[:], b[:], func(x, y float64) bool { return math.Abs(x-y) < 1e-9 })
	}
	d := DefaultDesign()
	values, tables := d.values(), d.exactTables()
	var all []symbol
	var poses []geom.Matrix
	for i := range values[orientationFactor] * values[stretchFactor] * values[sizeFactor] {
		s := symbol{orientationFactor: uint8(i % values[orientationFactor])}
		i /= values[orientationFactor]
		s[stretchFactor], s[sizeFactor] = uint8(i%values[stretchFactor]), uint8(i/values[stretchFactor])
		all, poses = append(all, s), append(poses, s.pose().Matrix())
	}
	for i, mv := range d.listTransforms() {
		if mv.stage < sizeStage {
			continue
		}
		m, ok := matrices[mv.Name]
		if !ok {
			t.Fatalf("%s has no matrix", mv.Name)
		}
		for j, s := range all {
			// Only a product that no pose can express may be missed.
			want, got := m.Times(poses[j]), s.after(&tables[i]).pose()
			if !alike(got.Matrix(), want) && slices.ContainsFunc(poses, func(p geom.Matrix) bool { return alike(p, want) }) {
				t.Fatalf("%s of %+v is %+v, whose matrix is not %v", mv.Name, s.pose(), got, want)
			}
		}
	}
}

func TestNetworksAreExactAndDoNotDrift(t *testing.T) {
	scores, err := embeddedModel(t).Accuracies(7)
	if err != nil || len(scores) < len(Families) {
		t.Fatalf("%d scores, error %v", len(scores), err)
	}
	for _, a := range scores {
		exact := a.On == "every value" || a.On == "every step"
		if a.Total == 0 || 100*a.Right < 99*a.Total || exact && a.Right < a.Total {
			t.Errorf("%s on %s: %d of %d right", a.Part, a.On, a.Right, a.Total)
		}
	}
}
