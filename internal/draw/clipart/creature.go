package clipart

import (
	"hash/fnv"
	"image/color"
	"math"
	"math/rand/v2"
)

// creature invents a lumpy body with limbs and an eye. The limbs differ in
// length and colour, so that it has no symmetry.
func creature(name string) []part {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	rng := rand.New(rand.NewPCG(hash.Sum64(), 0))
	between := func(low, high float64) float64 { return low + (high-low)*rng.Float64() }
	at := func(angle, radius float64) point { return point{radius * math.Cos(angle), radius * math.Sin(angle)} }

	colours := []color.NRGBA{red, orange, yellow, green, sky, blue, purple, pink}
	rng.Shuffle(len(colours), func(i, j int) { colours[i], colours[j] = colours[j], colours[i] })
	var lumps [3]struct{ height, phase float64 }
	for i := range lumps {
		lumps[i].height, lumps[i].phase = between(1, 4.5), between(0, 2*math.Pi)
	}
	radius := func(angle float64) float64 {
		r := 26.0
		for i, l := range lumps {
			r += l.height * math.Sin(float64(i+2)*angle+l.phase)
		}
		return r
	}
	parts := []part{{colours[0], curve(0, 360, func(a float64) point { return at(a, radius(a)) })}}

	angle := between(0, 2*math.Pi)
	for i := range 3 + rng.IntN(2) {
		angle += between(0.9, 1.7)
		root, tip := radius(angle)/2, at(angle+between(-0.3, 0.3), radius(angle)+between(10, 16)+4*float64(i))
		parts = append(parts, part{colours[i+1], []point{at(angle-0.7, root), tip, at(angle+0.7, root)}})
		if rng.IntN(2) == 0 {
			parts = append(parts, part{colours[i+1], disc(0.87*tip.x, 0.87*tip.y, between(6, 10))})
		}
	}
	eye := at(angle+between(0.7, 1), 10)
	return append(parts, part{tan, disc(eye.x, eye.y, 7)}, part{black, disc(eye.x+1, eye.y, 4)})
}
