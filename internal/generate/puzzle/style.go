package puzzle

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// A Style is what the pictures of one puzzle have in common.
type Style struct {
	Side int // of a picture, in pixels
	// Pen multiplies the width of every line.
	Pen float64
	// Ink replaces black, and Paper white. Other colours are tinted to match.
	Ink, Paper color.NRGBA
	// Margin is the share of the picture on each side of the panel, and Frame the width in pixels of a line round the panel.
	Margin, Frame float64
	// Jitter is the farthest that a figure strays along each axis, as a share of the panel.
	Jitter float64
	// Blur is the share of a pixel's value that spreads to each neighbour, up to a third.
	Blur float64
	// Noise is the standard deviation of each pixel's brightness, as a share of white.
	Noise float64
	// Quality, unless it is zero, is that of the JPEG compression that the picture has been through.
	Quality int
}

// Clean is black on white, with a thin frame and no flaws.
var Clean = Style{Side: 200, Pen: 1, Ink: figure.Black, Paper: figure.White, Margin: 0.02, Frame: 1.5}

// RandomStyle returns the style of a drawing program's output or, one time in three, of a scan.
func RandomStyle(rng *rand.Rand) Style {
	tint := func(least, most float64) color.NRGBA {
		channel := func() uint8 { return uint8(between(rng, least, most)) }
		return color.NRGBA{channel(), channel(), channel(), 0xff}
	}
	s := Style{Side: 110 + rng.IntN(191), Pen: between(rng, 0.8, 1.35), Ink: figure.Black, Paper: figure.White}
	if chance(rng, 0.3) {
		s.Ink, s.Paper = tint(10, 45), tint(240, 256)
	}
	if chance(rng, 0.65) {
		s.Frame = between(rng, 1, 1+float64(s.Side)/120)
		s.Margin = s.Frame/2/float64(s.Side) + pick(rng, []float64{0, between(rng, 0.01, 0.07)})
	}
	if chance(rng, 1.0/3) {
		s.Jitter, s.Blur, s.Noise = between(rng, 0, 0.012), between(rng, 0, 0.25), between(rng, 0, 0.025)
		s.Quality = pick(rng, []int{0, 55 + rng.IntN(40)})
	}
	return s
}

// Task draws every figure of the puzzle.
func (p Puzzle) Task(s Style, rng *rand.Rand) task.Task {
	return task.Map(p.Parts, func(f figure.Figure) task.Board { return task.Board{Picture: s.Draw(f, rng)} })
}

// Draw returns a picture of one figure.
func (s Style) Draw(f figure.Figure, rng *rand.Rand) image.Image {
	canvas := lineart.NewCanvas(s.Side)
	canvas.Unit *= 1 - 2*s.Margin
	canvas.Style.Width *= s.Pen
	if s.Frame > 0 {
		border := figure.NewPart(geom.Polygon(geom.V(-0.5, -0.5), geom.V(0.5, -0.5), geom.V(0.5, 0.5), geom.V(-0.5, 0.5)))
		border.Line = figure.Line{Colour: figure.Black, Width: s.Frame / canvas.Unit}
		canvas.Draw(figure.Figure{border})
	}
	f = slices.Clone(f)
	for i := range f {
		f[i].Line.Width *= s.Pen
	}
	canvas.Centre = canvas.Centre.Add(geom.V(between(rng, -1, 1), between(rng, -1, 1)).Times(s.Jitter * canvas.Unit))
	canvas.Draw(f)
	picture := canvas.Picture
	if s.Blur > 0 {
		blur(picture.Pix, 4, s.Blur)
		blur(picture.Pix, picture.Stride, s.Blur)
	}
	s.print(picture, rng)
	if s.Quality > 0 {
		return compressed(picture, s.Quality)
	}
	return picture
}

// blur spreads a share of each value to those a stride before and after it. The ends of neighbouring rows
// mix, which does not show, since the two sides of a picture are alike.
func blur(pix []uint8, stride int, share float64) {
	sharp := slices.Clone(pix)
	for i := stride; i < len(pix)-stride; i++ {
		pix[i] = uint8((1-2*share)*float64(sharp[i]) + share*(float64(sharp[i-stride])+float64(sharp[i+stride])) + 0.5)
	}
}

// print gives a picture the colours of the ink and the paper, and adds noise.
func (s Style) print(picture *image.RGBA, rng *rand.Rand) {
	ink := [...]float64{float64(s.Ink.R), float64(s.Ink.G), float64(s.Ink.B)}
	paper := [...]float64{float64(s.Paper.R), float64(s.Paper.G), float64(s.Paper.B)}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		noise := 0.0
		if s.Noise > 0 {
			noise = 0xff * s.Noise * rng.NormFloat64()
		}
		for c := range ink {
			pixel[c] = uint8(min(max(ink[c]+(paper[c]-ink[c])*float64(pixel[c])/0xff+noise+0.5, 0), 0xff))
		}
	}
}

func compressed(picture image.Image, quality int) image.Image {
	var data bytes.Buffer
	if err := jpeg.Encode(&data, picture, &jpeg.Options{Quality: quality}); err != nil {
		panic(err) // only a picture over 65,535 pixels wide can fail
	}
	decoded, err := jpeg.Decode(&data)
	if err != nil {
		panic(err)
	}
	return decoded
}
