package photo

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"github.com/likewise/likewise/internal/geom"
)

// A film is the light that reaches each pixel, row by row.
type film struct {
	size image.Point
	pix  [][3]float32
}

// light dims the film towards one side, towards its corners, and in a round shadow that reaches in from outside.
func (s Shot) light(f *film, rng *rand.Rand) {
	size := geom.VecOf(f.size)
	centre, unit := size.Times(0.5), 1/size.Length()
	away := geom.Polar(1, between(rng, 0, 360))
	radius := between(rng, 0.3, 1.5)
	umbra := geom.Polar(radius+between(rng, 0, 0.2), between(rng, 0, 360))
	for i := range f.pix {
		at := geom.PixelCentre(i%f.size.X, i/f.size.X).Sub(centre).Times(unit)
		light := (1 - s.Falloff*(0.5+at.Dot(away))) * (1 - 4*s.Vignette*at.Dot(at))
		if s.Shadow > 0 {
			d := at.Sub(umbra)
			t := min(max(0.5+(radius-math.Sqrt(d.Dot(d)))/s.Penumbra, 0), 1)
			light *= 1 - s.Shadow*t*t*(3-2*t)
		}
		for c := range f.pix[i] {
			f.pix[i][c] *= float32(light)
		}
	}
}

// blurred returns the film under a Gaussian blur.
func (f *film) blurred(deviation float64) *film {
	if deviation == 0 {
		return f
	}
	reach := int(math.Ceil(2.5 * deviation))
	kernel, sum := make([]float32, 2*reach+1), float32(0)
	for i := range kernel {
		kernel[i] = float32(math.Exp(-math.Pow(float64(i-reach)/deviation, 2) / 2))
		sum += kernel[i]
	}
	// Each pass blurs the rows, and transposes.
	for range 2 {
		w, h := f.size.X, f.size.Y
		out := &film{image.Pt(h, w), make([][3]float32, w*h)}
		for y := range h {
			row := f.pix[y*w:][:w]
			for x := range row {
				var r, g, b float32
				for i, weight := range kernel {
					c := &row[min(max(x+i-reach, 0), w-1)]
					r, g, b = r+weight*c[0], g+weight*c[1], b+weight*c[2]
				}
				out.pix[x*h+y] = [3]float32{r / sum, g / sum, b / sum}
			}
		}
		f = out
	}
	return f
}

// record returns the picture that the lens, the sensor and the encoder make of a film.
func (s Shot) record(f *film, rng *rand.Rand) image.Image {
	const (
		sharpenRadius = 1.5 // pixels
		tint          = 0.5 // the noise of each channel, as a share of that common to all three
	)
	f = f.blurred(s.Blur)
	soft := f
	if s.Sharpen > 0 {
		soft = f.blurred(sharpenRadius)
	}
	m := image.NewRGBA(image.Rectangle{Max: f.size})
	for i, c := range f.pix {
		common := rng.NormFloat64()
		for channel, v := range c {
			level := 0xff*(float64(v)+s.Sharpen*float64(v-soft.pix[i][channel])) + s.Noise*(common+tint*rng.NormFloat64())
			m.Pix[4*i+channel] = uint8(min(max(level+0.5, 0), 0xff))
		}
		m.Pix[4*i+3] = 0xff
	}
	if s.Quality == 0 {
		return m
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, m, &jpeg.Options{Quality: s.Quality}); err != nil {
		panic(err) // only a side of over 65,535 pixels fails
	}
	decoded, err := jpeg.Decode(&file)
	if err != nil {
		panic(err)
	}
	return decoded
}
