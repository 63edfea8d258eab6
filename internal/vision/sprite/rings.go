package sprite

// To compare two sprites, each is whitened: moved and stretched until its mass has mean 0 and variance
// 1 in every direction. Whatever the pose between them, they then differ only by a turn and perhaps a
// mirroring. So each is sampled once on concentric rings, and trying a pose only rotates one set of
// rings against the other. Lengths here are in whitened units, in which a disc has radius 2.

import (
	"image"
	"math"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// blurs are the standard deviations of the Gaussian blurs at which sprites can be compared.
var blurs = [...]float64{0.1, 0.15, 0.23, 0.35}

const (
	// pixelBlur is the deviation, in pixels, of the blur that rendering leaves.
	pixelBlur = 0.45

	// Samples are spacing times the blur apart. None is beyond maxRadius, where at most a twentieth of
	// any mass can lie.
	spacing   = 1.5
	maxRadius = 6.3
)

// moments holds a sprite's mass, centre and principal axes, in pixels.
type moments struct {
	mass         float64
	centre       geom.Vec
	axes         geom.Matrix // turns the long axis to the horizontal
	major, minor float64     // the standard deviations along and across it
}

func momentsOf(m *image.RGBA) moments {
	var n, sx, sy, sxx, sxy, syy float64
	for y := range m.Rect.Dy() {
		var row, rowX, rowXX int
		for x := range m.Rect.Dx() {
			a := int(m.Pix[y*m.Stride+4*x+3])
			row, rowX, rowXX = row+a, rowX+a*x, rowXX+a*x*x
		}
		n, sx, sxx = n+float64(row), sx+float64(rowX), sxx+float64(rowXX)
		sy, sxy, syy = sy+float64(row*y), sxy+float64(rowX*y), syy+float64(row*y*y)
	}
	n = max(n, 1)
	x, y := sx/n, sy/n
	xx, xy, yy := sxx/n-x*x, sxy/n-x*y, syy/n-y*y
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	mean, swing := (xx+yy)/2, math.Hypot((xx-yy)/2, xy)
	// Rendering adds its blur to the variance, which would make a small sprite seem larger and
	// rounder.
	deviation := func(variance float64) float64 { return math.Sqrt(max(variance-pixelBlur*pixelBlur, 1.0/12)) }
	return moments{n / 0xff, geom.V(x+0.5, y+0.5), geom.Matrix{cos, sin, -sin, cos}, deviation(mean + swing), deviation(mean - swing)}
}

func (f moments) deviation() float64 { return math.Sqrt(f.major * f.minor) }

func (f moments) whiten() geom.Matrix {
	return geom.Matrix{1 / f.major, 0, 0, 1 / f.minor}.Times(f.axes)
}

func (f moments) unwhiten() geom.Matrix {
	return geom.Matrix{f.axes[0], f.axes[2], f.axes[1], f.axes[3]}.Times(geom.Matrix{f.major, 0, 0, f.minor})
}

// A sample is a colour, as lightness and chroma, and how much of it there is.
type sample struct{ alpha, light, blue, red float32 }

func (s sample) plus(t sample, k float32) sample {
	return sample{s.alpha + k*t.alpha, s.light + k*t.light, s.blue + k*t.blue, s.red + k*t.red}
}

func (s sample) towards(t sample, share float32) sample { return s.plus(t.plus(s, -1), share) }

// rings is a whitened sprite. Each ring starts on the long axis and runs
// clockwise, and has as many samples as keeps them evenly spread.
type rings struct {
	samples [][]sample
	means   []float32 // the mean alpha of each ring, which no pose changes
	spreads []float32 // and its standard deviation
	edge    float32   // the sum of the squared slope of alpha
}

func ringLength(i int) int { return int(2*math.Pi*(float64(i)+0.5) + 0.5) }

// A patch is a whitened sprite on a square lattice, with premultiplied colours.
type patch struct {
	samples []sample
	w, h    int
	origin  geom.Vec // where the sprite's centre is, in steps
	step    float64  // in whitened units
}

// sampleRings samples c through the given blur.
func (c *cutout) sampleRings(blur float64) *rings {
	p, radius := c.splat(blur)
	// Rendering, splatting and sampling each blur a little, so only the rest of the variance is added
	// here.
	rest := func(deviation float64) float64 {
		return (blur*blur-square(pixelBlur/deviation))/square(p.step) - 1.0/3
	}
	p.blur(1, rest(c.moments.major))
	p.blur(p.w, rest(c.moments.minor))

	r := &rings{}
	for i := 0; float64(i)*spacing*blur < radius+blur; i++ {
		ring := make([]sample, ringLength(i))
		at := geom.V((float64(i)+0.5)*spacing*blur/p.step, 0)
		sin, cos := math.Sincos(2 * math.Pi / float64(len(ring)))
		var sum, squares float32
		for j := range ring {
			s := p.at(p.origin.X+at.X, p.origin.Y+at.Y)
			k := 1 / max(s.alpha, 1e-3)
			ring[j] = sample{s.alpha, k * s.light, k * s.blue, k * s.red}
			sum, squares = sum+s.alpha, squares+s.alpha*s.alpha
			at = geom.Matrix{cos, -sin, sin, cos}.Apply(at)
		}
		mean := sum / float32(len(ring))
		r.samples, r.means = append(r.samples, ring), append(r.means, mean)
		r.spreads = append(r.spreads, float32(math.Sqrt(float64(max(squares/float32(len(ring))-mean*mean, 0)))))
	}
	for i, s := range p.samples[:len(p.samples)-p.w] {
		r.edge += square(p.samples[i+1].alpha-s.alpha) + square(p.samples[i+p.w].alpha-s.alpha)
	}
	r.edge /= float32(square(spacing * blur))
	return r
}

// splat spreads c's whitened pixels over a patch, and returns how far they reach from its centre.
func (c *cutout) splat(blur float64) (p patch, radius float64) {
	const border = 4 // steps, for the blur to spread into
	p.step = 0.8 * blur
	m, centre := c.moments.whiten().Scaled(1/p.step), c.moments.centre
	var span box
	c.eachPixel(func(at geom.Vec, _ raster.Colour) {
		at = m.Apply(at.Sub(centre))
		span = box{geom.V(min(span.min.X, at.X), min(span.min.Y, at.Y)), geom.V(max(span.max.X, at.X), max(span.max.Y, at.Y))}
		radius = max(radius, at.Dot(at))
	}, true)
	// A pixel that is wider than a step is spread as several samples, or it would leave holes.
	width := 1 / c.moments.minor / p.step
	parts := min(int(math.Ceil(1.4*width)), 8)
	limit, margin := maxRadius/p.step, border+width
	p.origin = geom.V(min(-span.min.X, limit)+margin, min(-span.min.Y, limit)+margin)
	p.w, p.h = int(p.origin.X+min(span.max.X, limit)+margin)+2, int(p.origin.Y+min(span.max.Y, limit)+margin)+2
	p.samples = make([]sample, p.w*p.h)

	var offsets []geom.Vec
	for i := range parts * parts {
		o := m.Apply(geom.V((float64(i%parts)+0.5)/float64(parts)-0.5, (float64(i/parts)+0.5)/float64(parts)-0.5))
		offsets = append(offsets, o.Add(p.origin))
	}
	share := float32(width/c.moments.major/p.step) / float32(len(offsets)) / 0xff
	c.eachPixel(func(at geom.Vec, px raster.Colour) {
		colour := rgb{share * float32(px.Channel(0)), share * float32(px.Channel(1)), share * float32(px.Channel(2))}
		s := sample{alpha: share * float32(px.Alpha()), light: colour.light()}
		s.blue, s.red = colour.chroma()
		at = m.Apply(at.Sub(centre))
		for _, o := range offsets {
			p.add(at.X+o.X, at.Y+o.Y, s)
		}
	}, false)
	return p, min((math.Sqrt(radius)+width/2)*p.step, maxRadius)
}

// eachPixel visits the pixels that are not transparent, or just the first and
// last of each row, with their centres.
func (c *cutout) eachPixel(visit func(geom.Vec, raster.Colour), endsOnly bool) {
	for y := range c.pixels.Rect.Dy() {
		row := c.pixels.Pix[y*c.pixels.Stride:]
		first, last := 0, c.pixels.Rect.Dx()-1
		for first <= last && row[4*first+3] == 0 {
			first++
		}
		for last > first && row[4*last+3] == 0 {
			last--
		}
		step := 1
		if endsOnly {
			step = max(last-first, 1)
		}
		for x := first; x <= last; x += step {
			if row[4*x+3] > 0 {
				visit(geom.PixelCentre(x, y), raster.Load(row[4*x:]))
			}
		}
	}
}

// around returns the first of the four samples around (x, y), and how far past
// it that point lies.
func (p *patch) around(x, y float64) (i int, u, v float32, ok bool) {
	left, top := int(x), int(y)
	return top*p.w + left, float32(x - float64(left)), float32(y - float64(top)), x >= 0 && y >= 0 && left < p.w-1 && top < p.h-1
}

func (p *patch) add(x, y float64, s sample) {
	if i, u, v, ok := p.around(x, y); ok {
		above, below := p.samples[i:i+2], p.samples[i+p.w:i+p.w+2]
		above[0], above[1] = above[0].plus(s, (1-u)*(1-v)), above[1].plus(s, u*(1-v))
		below[0], below[1] = below[0].plus(s, (1-u)*v), below[1].plus(s, u*v)
	}
}

func (p *patch) at(x, y float64) (s sample) {
	if i, u, v, ok := p.around(x, y); ok {
		above, below := p.samples[i:i+2], p.samples[i+p.w:i+p.w+2]
		s = s.plus(above[0], (1-u)*(1-v)).plus(above[1], u*(1-v)).plus(below[0], (1-u)*v).plus(below[1], u*v)
	}
	return s
}

// blur adds a variance of up to 4/3 along the axis whose samples are stride
// apart. Rows run into each other, but only at their empty borders.
func (p *patch) blur(stride int, variance float64) {
	if variance <= 0 {
		return
	}
	// This is two rounds of the kernel (k, 1-2k, k).
	k := float32(variance / 4)
	far, near, own := k*k, 2*k*(1-2*k), square(1-2*k)+2*k*k
	src, dst := p.samples, make([]sample, len(p.samples))
	for i := 2 * stride; i < len(src)-2*stride; i++ {
		dst[i] = sample{}.plus(src[i], own).plus(src[i-stride], near).plus(src[i+stride], near).
			plus(src[i-2*stride], far).plus(src[i+2*stride], far)
	}
	p.samples = dst
}
