package panel

import (
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/internal/vision/trace"
)

// samePaper is the contrast up to which two colours may be one paper in different light.
const samePaper = 24

// findPaper sets each panel's paper to the colour that lies round its edge. A panel in which a shape covers
// that has the paper of the others.
func findPaper(panels []*panel) {
	var all []raster.Colour
	rims := make([][]raster.Colour, len(panels))
	for i, p := range panels {
		rims[i] = p.rim()
		all = append(all, rims[i]...)
	}
	usual := paperAmong(all)
	for i, p := range panels {
		p.paper = paperAmong(rims[i])
		shows := slices.DeleteFunc(rims[i], func(c raster.Colour) bool { return !raster.Within(c, usual, samePaper/4) })
		if lightness(p.paper) < lightness(usual)*2/3 || lightness(p.paper) < lightness(usual)-samePaper/2 && 10*len(shows) > len(rims[i]) {
			p.paper = usual
		}
	}
}

// rim returns samples from just within the edge of the panel.
func (p *panel) rim() (colours []raster.Colour) {
	const samples = 16 // along each side
	for _, depth := range [...]float64{0.02, 0.045, 0.07} {
		box := p.inside.Inset(int(depth * geom.ShortSide(p.inside)))
		for i := range samples {
			x, y := box.Min.X+box.Dx()*i/samples, box.Min.Y+box.Dy()*i/samples
			colours = append(colours, p.working.At(x, box.Min.Y), p.working.At(x, box.Max.Y-1), p.working.At(box.Min.X, y), p.working.At(box.Max.X-1, y))
		}
	}
	return colours
}

// paperAmong returns the commonest colour, or a much lighter one that is also common: ink is usually the darker.
func paperAmong(colours []raster.Colour) raster.Colour {
	paper := raster.Commonest(colours)
	lighter := slices.DeleteFunc(slices.Clone(colours), func(c raster.Colour) bool { return lightness(c) < lightness(paper)+2*samePaper })
	if 4*len(lighter) > len(colours) {
		return raster.Commonest(lighter)
	}
	return paper
}

func lightness(c raster.Colour) int { return raster.Contrast(c.OnWhite(), raster.Black) }

// darkPaper is the lightness below which the ink must be lighter than the paper.
const darkPaper = 90

// whiten sets the panel's pixels to what is inside its frame, as it would be on white paper in even light.
func (p *panel) whiten() {
	p.pixels = raster.NewPlane[raster.Colour](p.inside.Dx()+2*trace.Margin, p.inside.Dy()+2*trace.Margin)
	p.centre, p.unit = geom.Centre(p.pixels.Bounds()), geom.ShortSide(p.inside)
	for i := range p.pixels.Pix {
		p.pixels.Pix[i] = raster.White
	}
	p.negative = lightness(p.opaque(p.paper)) < darkPaper
	paper, light := p.positive(p.paper), p.lighting()
	for y := range p.inside.Dy() {
		row := p.pixels.Row(y + trace.Margin)[trace.Margin:][:p.inside.Dx()]
		for x, c := range p.working.Row(p.inside.Min.Y + y)[p.inside.Min.X:p.inside.Max.X] {
			row[x] = p.positive(c)
		}
		for x := 0; x < len(row) && (paper != raster.White || light != nil); x++ {
			row[x] = divide(row[x], paper, light.at(float64(x)/float64(len(row)), float64(y)/float64(p.inside.Dy())))
		}
	}
	p.noise = raster.Noise(p.pixels)
}

// divide returns the colour that ink has on white, given how it looks on a paper that is lit by some factor.
func divide(c, paper raster.Colour, light float64) raster.Colour {
	white := raster.Black
	for i := range 3 {
		v := 0xff*float64(c.Channel(i))/max(1, light*float64(paper.Channel(i))) + 0.5
		white |= raster.Colour(min(v, 0xff)) << (8 * i)
	}
	return white
}

// A lighting is how much lighter the paper is at each place than its median, as the coefficients of a quadratic.
// It is nil if the light is even.
type lighting []float64

func terms(x, y float64) [6]float64 { return [...]float64{1, x, y, x * x, x * y, y * y} }

// at takes a place from 0 to 1 along each axis.
func (l lighting) at(x, y float64) float64 {
	factor, t := 1.0, terms(x, y)
	for i, coefficient := range l {
		factor += coefficient * t[i]
	}
	return factor
}

// lighting fits the light to samples that are near the paper's colour, and then again to those near the last fit.
func (p *panel) lighting() (l lighting) {
	const (
		samples = 16    // along each axis
		even    = 0.008 // the share by which evenly lit paper varies
	)
	paper := float64(lightness(p.positive(p.paper)))
	for _, tolerance := range [...]float64{0.04, 0.05, 0.05, 0.03} {
		var rows, values []float64
		uneven := 0
		for i := range samples * samples {
			x, y := (float64(i%samples)+0.5)/samples, (float64(i/samples)+0.5)/samples
			at := p.inside.Min.Add(image.Pt(int(x*float64(p.inside.Dx())), int(y*float64(p.inside.Dy()))))
			v := float64(lightness(p.positive(p.working.At(at.X, at.Y)))) / paper
			if t := terms(x, y); math.Abs(v-l.at(x, y)) < tolerance {
				rows, values = append(rows, t[:]...), append(values, v-1)
				if math.Abs(v-1) > even {
					uneven++
				}
			}
		}
		var fit mat.VecDense
		if len(values) < 3*samples || 3*uneven < len(values) ||
			fit.SolveVec(mat.NewDense(len(values), len(rows)/len(values), rows), mat.NewVecDense(len(values), values)) != nil {
			break
		}
		l = fit.RawVector().Data
	}
	return l
}
