package raster

import (
	"encoding/binary"
	"image"
	"image/color"
)

// A Colour is a pixel: red, green, blue and alpha, from the lowest byte up. Alpha is premultiplied, so
// transparency is just one more channel in which an object can differ from its background.
type Colour uint32

// The colours that the pipeline needs by name.
const (
	Transparent Colour = 0
	Black       Colour = 0xff000000
	White       Colour = 0xffffffff
)

// ColourOf converts any colour.
func ColourOf(c color.Color) Colour {
	r, g, b, a := c.RGBA()
	return Colour(r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24)
}

// RGBA implements [color.Color].
func (c Colour) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: uint8(c >> 24)}.RGBA()
}

// Load returns the colour of the first pixel in pix, which is laid out as in [image.RGBA].
func Load(pix []byte) Colour { return Colour(binary.LittleEndian.Uint32(pix)) }

// At returns a pixel of m.
func At(m *image.RGBA, x, y int) Colour { return Load(m.Pix[m.PixOffset(x, y):]) }

// Set changes a pixel of m.
func Set(m *image.RGBA, x, y int, c Colour) {
	binary.LittleEndian.PutUint32(m.Pix[m.PixOffset(x, y):], uint32(c))
}

// A sum holds a Colour's channels 16 bits apart, so that one addition or multiplication works on all
// four. It can hold the total of 256 colours.
type sum uint64

const (
	sumOnes  sum = 0x0001_0001_0001_0001
	sumBytes     = 0xff * sumOnes
)

func (c Colour) spread() sum { return (sum(c) | sum(c)<<24) & sumBytes }

// over divides each channel by 1<<shift, rounding to the nearest.
func (s sum) over(shift uint) Colour {
	s = (s + sumOnes<<(shift-1)) >> shift & sumBytes
	return Colour(s | s>>24)
}

// OnWhite returns c as it shows on white paper.
func (c Colour) OnWhite() Colour { return c + 0x01010101*(0xff-c>>24) }

// Channel returns red, green, blue or alpha, for i from 0 to 3.
func (c Colour) Channel(i int) int { return int(uint8(c >> (8 * i))) }

// Alpha returns c's opacity, from 0 to 255.
func (c Colour) Alpha() int { return int(c >> 24) }

// Mix returns the colour that is share/256 of the way from a to b.
func Mix(a, b Colour, share int) Colour {
	return (a.spread()*sum(256-share) + b.spread()*sum(share)).over(8)
}

// Distance is the largest difference in any channel. It tells whether two colours are the same, where
// [Contrast] tells how well one shows on the other.
func Distance(a, b Colour) int {
	x, y := a.spread(), b.spread()
	d := 2*larger(x, y) - x - y
	d = larger(d, d>>32)
	return int(max(uint8(d), uint8(d>>16)))
}

// Contrast is how visibly two colours differ, from 0 to 255. Lightness and alpha count in full, and
// hue by half, because JPEG blurs hue.
func Contrast(a, b Colour) int {
	red, green, blue := a.Channel(0)-b.Channel(0), a.Channel(1)-b.Channel(1), a.Channel(2)-b.Channel(2)
	return max(Abs(77*red+150*green+29*blue)>>8, max(Abs(red), Abs(green), Abs(blue))>>1, Abs(a.Alpha()-b.Alpha()))
}

// IsMix reports whether c is a blend of a and b, as at an anti-aliased edge. The share of b may be
// up to most, which can exceed 1.
func IsMix(c, a, b Colour, most float64) bool {
	const tolerance = 20 // in each channel, for noise and compression
	var along, length int
	for i := range 4 {
		d := b.Channel(i) - a.Channel(i)
		along, length = along+d*(c.Channel(i)-a.Channel(i)), length+d*d
	}
	share := Clamp(float64(along)/float64(max(length, 1)), 0, most)
	for i := range 4 {
		if Abs(float64(c.Channel(i)-a.Channel(i))-share*float64(b.Channel(i)-a.Channel(i))) > tolerance {
			return false
		}
	}
	return true
}

// Median returns the median, channel by channel, of the colours that keep accepts.
func Median(colours []Colour, keep func(i int) bool) (median Colour) {
	var channels [4]Histogram
	for i, c := range colours {
		if keep(i) {
			for j := range channels {
				channels[j][c.Channel(j)]++
			}
		}
	}
	for j := range channels {
		median |= Colour(channels[j].Quantile(0.5)) << (8 * j)
	}
	return median
}

// MedianOfThree is [Median] for three colours, and far quicker.
func MedianOfThree(a, b, c Colour) Colour {
	x, y := a.spread(), b.spread()
	s := larger(smaller(x, y), smaller(larger(x, y), c.spread()))
	return Colour(s | s>>24)
}

// Commonest returns the median of the largest cluster of colours. The plain mean or median of red
// and black would be neither.
func Commonest(colours []Colour) Colour {
	const radius = 24         // of a cluster, as a contrast
	var counts [1 << 12]int32 // by the top three bits of each channel
	var seed Colour
	var most int32
	for _, c := range colours {
		n := &counts[c.Channel(0)>>5|c.Channel(1)>>5<<3|c.Channel(2)>>5<<6|c.Channel(3)>>5<<9]
		*n++
		if *n > most {
			seed, most = c, *n
		}
	}
	return Median(colours, func(i int) bool { return Contrast(colours[i], seed) <= radius })
}

// larger takes the larger of each channel. It has no branch, as noisy pixels would make one
// unpredictable.
func larger(x, y sum) sum {
	wins := (x | sumOnes<<8 - y) >> 8 & sumOnes
	return y ^ (x^y)&(wins*0xff)
}

func smaller(x, y sum) sum { return x + y - larger(x, y) }

// Within reports whether Distance(a, b) <= limit, comparing all channels at once.
func Within(a, b Colour, limit int) bool {
	const top = 0x8000 * sumOnes // a channel keeps this bit unless it goes below zero
	x, y, slack := a.spread(), b.spread(), top+sum(limit)*sumOnes
	return (slack+x-y)&(slack+y-x)&top == top
}

// NoNoise is the zero of a noise sample, each of whose channels is a signed offset plus 0x80.
const NoNoise Colour = 0x80808080

// Plus adds a noise sample to c, and keeps each channel between 0 and c's alpha.
func (c Colour) Plus(noise Colour) Colour {
	up := larger(noise.spread(), NoNoise.spread()) - NoNoise.spread()
	down := up + NoNoise.spread() - noise.spread()
	s := c.spread()
	room := sum(c>>24)*sumOnes - s
	s += smaller(up, room) - smaller(down, s)
	return Colour(s|s>>24)&0xffffff | c&0xff000000
}

// Shift returns c plus share/255 of the difference between from and to.
func (c Colour) Shift(from, to Colour, share int) Colour {
	if from == to {
		return c
	}
	var out Colour
	limit := 0xff
	for i := 3; i >= 0; i-- {
		v := min(max(c.Channel(i)+(to.Channel(i)-from.Channel(i))*share/0xff, 0), limit)
		if i == 3 {
			limit = v // no premultiplied colour exceeds its alpha
		}
		out |= Colour(v) << (8 * i)
	}
	return out
}
