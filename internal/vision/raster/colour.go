package raster

import "image/color"

// A Colour has premultiplied alpha, so that transparency is one
// more channel in which ink can differ from paper. Red is the lowest byte.
type Colour uint32

// ColourOf converts any colour.
func ColourOf(c color.Color) Colour {
	r, g, b, a := c.RGBA()
	return Colour(r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24)
}

// A sum holds a Colour's channels 16 bits apart, where one addition or
// multiplication works on all four. Its weights may total 256.
type sum uint64

const (
	sumOnes  sum = 0x0001_0001_0001_0001
	sumBytes     = 0xff * sumOnes
)

func (c Colour) spread() sum { return (sum(c) | sum(c)<<24) & sumBytes }

// over divides by 1<<shift, to the nearest.
func (s sum) over(shift uint) Colour {
	s = (s + sumOnes<<(shift-1)) >> shift & sumBytes
	return Colour(s | s>>24)
}

// Channel returns red, green, blue or alpha, for i from 0 to 3.
func (c Colour) Channel(i int) int { return int(uint8(c >> (8 * i))) }

// Mix goes share/256 of the way from a to b.
func Mix(a, b Colour, share int) Colour {
	return (a.spread()*sum(256-share) + b.spread()*sum(share)).over(8)
}

// Distance is the largest difference in any channel, so hue counts as much as
// brightness.
func Distance(a, b Colour) int {
	x, y := a.spread(), b.spread()
	d := 2*larger(x, y) - x - y
	d = larger(d, d>>32)
	return int(max(uint8(d), uint8(d>>16)))
}

// larger takes the larger of each channel, without a branch for noise to confuse.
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

// NoGrain is the zero of grain, whose channels may go either way.
const NoGrain Colour = 0x80808080

// Plus adds grain to c, and keeps each channel between 0 and c's alpha.
func (c Colour) Plus(grain Colour) Colour {
	up := larger(grain.spread(), NoGrain.spread()) - NoGrain.spread()
	down := up + NoGrain.spread() - grain.spread()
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
