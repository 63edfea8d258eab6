package relate

import (
	"math/rand/v2"
	"slices"
)

// maxGrid is the most cells on a grid's side.
const maxGrid = 10

// randomSet returns n objects, on a grid or placed freely. Ties and near ties, in
// every feature, are made far commoner than by chance, since they are the hard cases.
func randomSet(rng *rand.Rand, n int) []Features {
	objects := make([]Features, n)
	fresh := 0.1 + 0.7*rng.Float32() // the chance that a category is drawn anew
	for i := range objects {
		o := Features{rng.Float32(), rng.Float32(), -13 * rng.Float32(), rng.IntN(Categories), rng.IntN(Categories)}
		if i > 0 {
			earlier := func() Features { return objects[rng.IntN(i)] }
			o.X = perhapsNear(rng, o.X, earlier().X, places, 0, 1)
			o.Y = perhapsNear(rng, o.Y, earlier().Y, places, 0, 1)
			o.Size = perhapsNear(rng, o.Size, earlier().Size, sizes, -13, 0)
			if rng.Float32() > fresh {
				o.Colour = earlier().Colour
			}
			if rng.Float32() > fresh {
				o.Shape = earlier().Shape
			}
		}
		objects[i] = o
	}
	if n <= maxGrid*maxGrid && rng.IntN(2) == 0 {
		placeOnGrid(rng, objects)
	}
	return objects
}

// perhapsNear returns v three times in five. Otherwise it returns a value that
// ties or nearly ties with other, clamped between least and most.
func perhapsNear(rng *rand.Rand, v, other float32, m margin, least, most float32) float32 {
	if rng.IntN(5) < 3 {
		return v
	}
	return min(max(other+1.5*m.differ*(2*rng.Float32()-1), least), most)
}

func placeOnGrid(rng *rand.Rand, objects []Features) {
	var cols, rows int
	for cols*rows < len(objects) {
		cols, rows = 1+rng.IntN(maxGrid), 1+rng.IntN(maxGrid)
	}
	side := float32(max(cols, rows))
	taken := make([]int, 0, len(objects))
	for len(taken) < len(objects) {
		if cell := rng.IntN(cols * rows); !slices.Contains(taken, cell) {
			o := &objects[len(taken)]
			o.X, o.Y = (float32(cell%cols)+0.5)/side, (float32(cell/cols)+0.5)/side
			taken = append(taken, cell)
		}
	}
}

// randomCategory returns a category, most often one that an object has.
func randomCategory(rng *rand.Rand, objects []Features) int {
	o := objects[rng.IntN(len(objects))]
	return [...]int{o.Colour, o.Shape, rng.IntN(Categories)}[rng.IntN(3)]
}
