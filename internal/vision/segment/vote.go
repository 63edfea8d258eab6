package segment

// Where all pictures agree, they show the scenery. Elsewhere a majority can be wrong, since an object
// may stay in one place in most of them. So the scenery is grown inwards from where it is known: in each
// tile, the picture wins whose colour is most like the scenery around, and that most others agree with.

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// maxVoters is how many pictures a scenery is estimated from: one for each bit of a voters.
	maxVoters = 16

	// voteTiles is the number of tiles along the shorter side. A tile is then narrower than most limbs.
	voteTiles = 120

	// A colour's cost is baseCost plus its distance from the nearest colour of the scenery around, over
	// the weight of its votes. The distance counts in full where the scenery has usualVariety, and more
	// where it is smoother. It grows by one for every stepsPerCost tiles that lie between.
	baseCost     = 4
	usualVariety = 6
	stepsPerCost = 2

	// It also grows, objectWeight times as fast, once the colour is within objectMargin of being as near
	// to that of an object in the same picture.
	objectWeight = 2
	objectMargin = 4
)

// These and the costs above were set by how well icons are cut out of photographs.
var (
	// voteWeights are for one picture, two, and so on. Two often agree on an object that a rule left alone.
	voteWeights = [...]float64{1, 1.3, 2.5, 4}

	// costLimits are the most that scenery may cost in each round of growing. The surest tiles come first.
	costLimits = [...]float64{6, 9, 13, 18}
)

// tolerance is the mean contrast up to which two tiles show the same. Compression changes detail most.
func tolerance(noise int, texture uint8) int { return 4 + 2*noise + int(texture)/3 }

// voters is a set of pictures.
type voters = uint16

// A vote decides which pictures show the scenery in each tile.
type vote struct {
	tiling
	means    []raster.Plane[raster.Colour] // by picture
	textures []raster.Plane[uint8]         // by picture
	agreed   [][]voters                    // by picture and tile: the pictures that show the same there
	all      voters
	noise    int

	shown []voters // by tile; empty until it is decided, and if all have an object there
}

func newVote(pictures []*Picture) *vote {
	bounds := pictures[0].Pixels.Bounds()
	v := &vote{tiling: newTiling(bounds, raster.Clamp(int(geom.ShortSide(bounds))/voteTiles, 2, raster.MaxBlock))}
	v.all, v.shown = 1<<len(pictures)-1, make([]voters, v.w*v.h)
	var differences raster.Histogram
	for t := range v.shown {
		differences[v.difference(pictures[0].Pixels, pictures[len(pictures)-1].Pixels, t)]++
	}
	v.noise = differences.Quantile(0.4)
	for i, p := range pictures {
		means, texture := v.describe(p.Pixels)
		v.means, v.textures = append(v.means, means), append(v.textures, texture)
		v.agreed = append(v.agreed, make([]voters, len(v.shown)))
		for t := range v.shown {
			v.agreed[i][t] = 1 << i
			for j, q := range pictures[:i] {
				if v.difference(p.Pixels, q.Pixels, t) <= tolerance(v.noise, min(texture.Pix[t], v.textures[j].Pix[t])) {
					v.agreed[i][t] |= 1 << j
					v.agreed[j][t] |= 1 << i
				}
			}
		}
	}
	return v
}

// decide fills v.shown.
func (v *vote) decide() {
	// An island of agreement may be where different objects have one colour.
	v.accept(func(t int) voters {
		if v.agreed[0][t] == v.all {
			return v.all
		}
		return 0
	})
	for _, limit := range costLimits {
		v.accept(v.likeliest(limit))
	}
	v.acceptMajorities()
	v.acceptIslands()
}

// accept gives the undecided tiles their choice, if they are then connected with the picture's border.
func (v *vote) accept(choose func(t int) voters) {
	choices := make([]voters, len(v.shown))
	for t, shown := range v.shown {
		if choices[t] = shown; shown == 0 {
			choices[t] = choose(t)
		}
	}
	inner := image.Rect(0, 0, v.w, v.h).Inset(1)
	for _, region := range raster.Regions(v.w, v.h, func(t int) bool { return choices[t] != 0 }) {
		if region.Box.In(inner) {
			continue
		}
		for t := range region.Indices(v.w) {
			v.shown[t] = choices[t]
		}
	}
}

// likeliest returns a function that chooses the pictures of least cost for an undecided tile, or
// none if all cost more than limit.
func (v *vote) likeliest(limit float64) func(t int) voters {
	distances := make([][maxVoters]uint8, len(v.shown))
	var nearby []sighting
	for t, shown := range v.shown {
		if shown != 0 {
			continue
		}
		nearby = v.appendNearby(nearby[:0], t)
		distances[t] = v.distances(t, nearby)
	}
	return func(t int) (best voters) {
		least := limit
		for i, agreed := range v.agreed {
			// One tile of an object may have a likely colour, but seldom its neighbours too.
			var total, n float64
			for near := range v.around(t) {
				total, n = total+float64(distances[near][i]), n+1
			}
			distance := max(total/n, float64(distances[t][i]))
			if cost := (distance + baseCost) / voteWeights[min(bits.OnesCount16(agreed[t]), len(voteWeights))-1]; cost < least {
				best, least = agreed[t], cost
			}
		}
		return best
	}
}

// distances returns how unlike the nearby scenery each picture is in tile t.
func (v *vote) distances(t int, nearby []sighting) (distances [maxVoters]uint8) {
	variety := varietyOf(nearby)
	for i, means := range v.means {
		toScenery, toObject := math.MaxUint8*variety, math.MaxUint8*variety
		for _, s := range nearby {
			far := s.steps / stepsPerCost * variety
			toScenery = min(toScenery, raster.Distance(s.colour, means.Pix[t])*usualVariety+far)
			if v.shown[s.tile]>>i&1 == 0 {
				toObject = min(toObject, raster.Distance(means.Pix[s.tile], means.Pix[t])*usualVariety+far)
			}
		}
		toScenery, toObject = toScenery/variety, toObject/variety
		distances[i] = uint8(min(toScenery+objectWeight*max(toScenery+objectMargin-toObject, 0), math.MaxUint8))
	}
	return distances
}

// rays are the directions in which a tile looks for scenery.
var rays = func() (steps [16]geom.Vec) {
	for i := range steps {
		step := geom.Polar(1, 360*float64(i)/float64(len(steps)))
		steps[i] = step.Times(1 / max(math.Abs(step.X), math.Abs(step.Y)))
	}
	return steps
}()

// A sighting is a tile of scenery, as seen from another.
type sighting struct {
	tile    int
	colour  raster.Colour
	texture uint8
	steps   int // how many tiles away it is
}

// appendNearby appends the first few tiles of scenery in each direction from tile t.
func (v *vote) appendNearby(nearby []sighting, t int) []sighting {
	const perRay = 2
	for _, step := range rays {
		at := geom.PixelCentre(t%v.w, t/v.w)
		for steps, found := 1, 0; found < perRay; steps++ {
			if at = at.Add(step); min(at.X, at.Y) < 0 || int(at.X) >= v.w || int(at.Y) >= v.h {
				break
			}
			if near := int(at.Y)*v.w + int(at.X); v.shown[near] != 0 {
				i := bits.TrailingZeros16(v.shown[near])
				nearby = append(nearby, sighting{near, v.means[i].Pix[near], v.textures[i].Pix[near], steps})
				found++
			}
		}
	}
	return nearby
}

// varietyOf returns how much the scenery may be expected to change from tile to tile.
func varietyOf(nearby []sighting) int {
	const least = 2 // as in a steep gradient
	total, weights := 0.0, math.SmallestNonzeroFloat64
	for _, s := range nearby {
		total, weights = total+float64(s.texture)/float64(s.steps), weights+1/float64(s.steps)
	}
	return min(least+int(total/weights), 2*usualVariety)
}

// acceptMajorities decides the regions in which most pictures agree nearly everywhere, if they also show
// the scenery around. Such a region is a feature of the scenery, like a sun, that an object hides in the others.
func (v *vote) acceptMajorities() {
	const nearlyAll = 0.9
	majority := func(t int) voters {
		for _, agreed := range v.agreed {
			if 2*bits.OnesCount16(agreed[t]) > len(v.agreed) {
				return agreed[t]
			}
		}
		return 0
	}
	for _, region := range raster.Regions(v.w, v.h, func(t int) bool { return v.shown[t] == 0 }) {
		var decided, border, continued float64
		for t := range region.Indices(v.w) {
			most := majority(t)
			if most == 0 {
				continue
			}
			decided++
			for near := range v.around(t) {
				if v.shown[near] != 0 {
					border++
				}
				if v.shown[near]&most != 0 {
					continued++
				}
			}
		}
		if decided < nearlyAll*float64(region.Area) || continued < nearlyAll*border {
			continue
		}
		for t := range region.Indices(v.w) {
			v.shown[t] = majority(t)
		}
	}
}

// acceptIslands decides the regions around which some picture shows the scenery, if that picture has no
// object there: the region is a speck, or has the colours of the scenery nearby.
func (v *vote) acceptIslands() {
	const (
		maxSpeck    = 30   // tiles
		minAround   = 0.85 // the share of its border
		minFamiliar = 0.75 // the share of its tiles
	)
	for _, region := range raster.Regions(v.w, v.h, func(t int) bool { return v.shown[t] == 0 }) {
		border, continued := 0.0, make([]float64, len(v.agreed))
		for t := range region.Indices(v.w) {
			for near := range v.around(t) {
				if v.shown[near] != 0 {
					border++
				}
				for rest := v.shown[near]; rest != 0; rest &= rest - 1 {
					continued[bits.TrailingZeros16(rest)]++
				}
			}
		}
		i := slices.Index(continued, slices.Max(continued))
		if continued[i] < minAround*border || region.Area > maxSpeck && v.familiarShare(region, i) < minFamiliar {
			continue
		}
		for t := range region.Indices(v.w) {
			v.shown[t] = v.agreed[i][t]
		}
	}
}

// familiarShare returns the share of a region in which picture i has a colour of the scenery nearby.
func (v *vote) familiarShare(region raster.Component, i int) float64 {
	const coarse = 0xf0f0f0 // the bits of a colour that count
	colours, palette := v.means[i].Pix, map[raster.Colour]bool{}
	for t := range indicesIn(region.Box.Inset(-voteTiles/8), image.Rect(0, 0, v.w, v.h)) {
		if v.shown[t]>>i&1 != 0 {
			palette[colours[t]&coarse] = true
		}
	}
	familiar := 0.0
	for t := range region.Indices(v.w) {
		if palette[colours[t]&coarse] {
			familiar++
		}
	}
	return familiar / float64(region.Area)
}

// cleanest returns the pictures to take tile t from: if possible, those that show the scenery all around
// it too, as the others may hold the faint edge of an object.
func (v *vote) cleanest(t int) voters {
	clean := v.shown[t]
	for near := range v.around(t) {
		clean &= v.shown[near]
	}
	return cmp.Or(clean, v.shown[t])
}
