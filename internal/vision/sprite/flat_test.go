package sprite

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/vision/raster"
)

// scatterFlat places flat shapes as a person does with a mouse: at any size, up
// to the border, and as little as a few pixels from each other.
func scatterFlat(rng *rand.Rand, side, count int) (items []item) {
	const leastGap = 4
	taken := glass.canvas(side, side)
	for range 20 * count {
		it := item{name: pick(rng, []string{"circle", "square", "triangle", "star", "heart", "cross"}), colour: new(pick(rng, colours))}
		it.side = 24 + 100*rng.Float64()*rng.Float64()
		at := func() float64 { return raster.Clamp(float64(side)*rng.Float64(), it.side/2, float64(side)-it.side/2) }
		it.x, it.y = at(), at()
		alone := glass.canvas(side, side)
		it.paint(alone)
		crowds := false
		for i := 3; i < len(alone.Pix) && !crowds; i += 4 {
			for j := 0; j < 9 && alone.Pix[i] > 0; j++ {
				near := image.Pt(i/4%side, i/4/side).Add(image.Pt(j%3-1, j/3-1).Mul(leastGap))
				crowds = crowds || taken.RGBAAt(near.X, near.Y).A > 0
			}
		}
		if !crowds && len(items) < count {
			it.paint(taken)
			items = append(items, it)
		}
		if len(items) == count {
			break
		}
	}
	return items
}

func TestFlatShapesStayApart(t *testing.T) {
	const side = 300
	for seed := range 7 {
		items := scatterFlat(rand.New(rand.NewPCG(uint64(seed), 14)), side, seed)
		m := plain.save(t, plain.canvas(side, side), items...)
		scene := mustRead(t, m)[0]
		missed := slices.DeleteFunc(slices.Clone(items), func(it item) bool {
			return slices.ContainsFunc(scene.Objects, func(o Placed) bool {
				x, y, extent := inPixels(scene, o)
				return max(raster.Abs(x-it.x), raster.Abs(y-it.y), raster.Abs(extent-it.side)) < 3
			})
		})
		if len(missed) > 0 || len(scene.Objects) != len(items) {
			t.Errorf("picture %d: found %d objects of %d, and missed %+v", seed, len(scene.Objects), len(items), missed)
		}
	}
}
