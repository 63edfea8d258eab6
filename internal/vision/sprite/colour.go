package sprite

// The pixels of an object of one hue are shades of a typical colour: darkened towards black, or
// lightened towards white. Recolouring swaps that colour and keeps the shading.

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

// An rgb has channels from 0 to 1.
type rgb [3]float32

// straight undoes c's premultiplied alpha.
func straight(c raster.Colour) rgb {
	k := 1 / float32(max(c.Alpha(), 1))
	return rgb{k * float32(c.Channel(0)), k * float32(c.Channel(1)), k * float32(c.Channel(2))}
}

func rgbOf(c color.NRGBA) rgb {
	return straight(raster.ColourOf(color.NRGBA{R: c.R, G: c.G, B: c.B, A: 0xff}))
}

func (c rgb) light() float32 { return 0.299*c[0] + 0.587*c[1] + 0.114*c[2] }

// chroma returns how blue and how red c is, as in JPEG.
func (c rgb) chroma() (blue, red float32) {
	light := c.light()
	return 0.564 * (c[2] - light), 0.713 * (c[0] - light)
}

// blackness is 1 for the black or charcoal of an outline, and falls to 0 as the
// strongest channel rises.
func (c rgb) blackness() float32 {
	const black, coloured = 0.18, 0.32
	return raster.Clamp((coloured-max(c[0], c[1], c[2]))/(coloured-black), 0, 1)
}

// shaded returns c, made as much darker or lighter as light is than usual.
func (c rgb) shaded(light, usual float32) rgb {
	const minRoom = 0.25 // or noise in a black or white object would become bold
	for i, v := range c {
		if light < usual {
			c[i] = v * (1 - (usual-light)/max(usual, minRoom))
		} else {
			c[i] = v + (1-v)*(light-usual)/max(1-usual, minRoom)
		}
	}
	return c
}

// dull is the most chroma of a grey.
const dull = 0.04

// outlineWeight is the weight of a black pixel, against 1 for any other, when an object's colour is
// measured.
const outlineWeight = 0.1

// eachSample visits a few thousand pixels, weighted so that soft edges count for
// little, and black for blackWeight.
func eachSample(m *image.RGBA, blackWeight float32, visit func(c rgb, weight float32)) {
	const enough = 2000
	stride := len(m.Pix)/4/enough + 1
	for stride > 1 && gcd(stride, m.Rect.Dx()) > 1 {
		stride++ // so as to reach every column
	}
	for i := 0; i < len(m.Pix); i += 4 * stride {
		if p := raster.Load(m.Pix[i:]); p.Alpha() > 0 {
			c, alpha := straight(p), float32(p.Alpha())/0xff
			visit(c, alpha*alpha*alpha*(1-(1-blackWeight)*c.blackness()))
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// typicalColour returns the colour that m would be named by. Black outlines do not count, but the
// black body of an object whose other parts are grey does.
func typicalColour(m *image.RGBA) color.NRGBA {
	const mostly = 0.6 // the least share of a black body
	typical := middleColour(m, outlineWeight)
	if blue, red := rgbOf(typical).chroma(); max(raster.Abs(blue), raster.Abs(red)) > dull {
		return typical
	}
	var black, total float32
	eachSample(m, 1, func(c rgb, weight float32) { black, total = black+weight*c.blackness(), total+weight })
	if black > mostly*total {
		return middleColour(m, 1)
	}
	return typical
}

// middleColour is the mean of the middle third of each channel: exact for a
// plain fill, and, unlike a median, steady when two colours are equally common.
func middleColour(m *image.RGBA, blackWeight float32) color.NRGBA {
	var weights [3][256]float32
	var total float32
	eachSample(m, blackWeight, func(c rgb, weight float32) {
		total += weight
		for i, v := range c {
			weights[i][toByte(v)] += weight
		}
	})
	var typical rgb
	for i := range typical {
		var below float32
		for v, w := range weights[i] {
			if inside := min(below+w, 2*total/3) - max(below, total/3); inside > 0 {
				typical[i] += float32(v) / 0xff * inside / (total / 3)
			}
			below += w
		}
	}
	return color.NRGBA{toByte(typical[0]), toByte(typical[1]), toByte(typical[2]), 0xff}
}

// flatness is the share of m that is a shade of the typical colour.
func flatness(m *image.RGBA, typical color.NRGBA) float64 {
	const otherHue = 0.14 // a distance in chroma, as from red to orange
	usual := rgbOf(typical)
	var flat, total float32
	eachSample(m, outlineWeight, func(c rgb, weight float32) {
		blue, red := c.chroma()
		wantBlue, wantRed := usual.shaded(c.light(), usual.light()).chroma()
		// JPEG washes out the colour near edges, and photographs vary in it too.
		k := raster.Clamp((blue*wantBlue+red*wantRed)/max(square(wantBlue)+square(wantRed), 1e-6), 0.6, 1.4)
		miss := (square(blue-k*wantBlue) + square(red-k*wantRed)) / (otherHue * otherHue)
		flat, total = flat+weight/(1+square(miss)*4), total+weight
	})
	return float64(flat / max(total, math.SmallestNonzeroFloat32))
}

// Repainted returns an object's pixels with another typical colour, or the same pixels if it has that one.
// Its parts of other hues, like the white pages of a red book, stay as they are.
func Repainted(m *image.RGBA, to color.NRGBA) *image.RGBA {
	from := typicalColour(m)
	if from == to {
		return m
	}
	dst := recolour(m, from, to)
	blue, red := rgbOf(from).chroma()
	strength := square(blue) + square(red)
	for i := 0; i < len(m.Pix) && strength > square[float32](dull); i += 4 {
		own := raster.Load(m.Pix[i:])
		b, r := straight(own).chroma()
		// along is the share of the typical chroma that the pixel has, less what it has of another.
		const full = 0.3
		along := (b*blue + r*red - raster.Abs(b*red-r*blue)) / strength
		mixed := raster.Mix(own, raster.Load(dst.Pix[i:]), int(256*raster.Clamp(along/full, 0, 1)))
		binary.LittleEndian.PutUint32(dst.Pix[i:], uint32(mixed))
	}
	return dst
}

// recolour returns m with one typical colour swapped for another.
func recolour(m *image.RGBA, from, to color.NRGBA) *image.RGBA {
	dst := &image.RGBA{Pix: slices.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect}
	usual, paint := rgbOf(from), rgbOf(to)
	// An object that is painted black has its highlights dimmed, or one with pale parts would come out
	// grey.
	const dimmed = 0.65
	gloss := 1 - dimmed*paint.blackness()
	for p := range slices.Chunk(dst.Pix, 4) {
		if p[3] == 0 {
			continue
		}
		c := straight(raster.Load(p))
		keep := max(c.blackness()-2*usual.blackness(), 0)
		light := min(c.light(), usual.light()+gloss*(c.light()-usual.light()))
		for i, v := range paint.shaded(light, usual.light()) {
			p[i] = min(toByte((v+keep*(c[i]-v))*float32(p[3])/0xff), p[3])
		}
	}
	return dst
}

func toByte(v float32) uint8 { return uint8(raster.Clamp(v*0xff+0.5, 0, 0xff)) }

func square[T float32 | float64](v T) T { return v * v }
