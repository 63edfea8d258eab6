package scan

import "github.com/likewise/likewise/internal/vision/raster"

// measureInk returns how much darker than the paper each medium pixel of the print is, from 0 to 255.
func measureInk(s *source, p *paper) raster.Plane[uint8] {
	ink := raster.NewPlane[uint8](s.medium.W, s.medium.H)
	for _, mark := range p.marks {
		for i := range mark.Indices(s.small.W) {
			left, top := i%s.small.W*s.step, i/s.small.W*s.step
			gain := 0xff << 8 / max(1, luma(p.light.Pix[i]))
			for y := top; y < min(top+s.step, ink.H); y++ {
				for x := left; x < min(left+s.step, ink.W); x++ {
					ink.Pix[y*ink.W+x] = uint8(max(0, 0xff-luma(s.medium.At(x, y))*gain>>8))
				}
			}
		}
	}
	return ink
}

// clearInk is the ink from which a pixel is surely printed.
const clearInk = 48

// blackLevel returns the lightness of black ink, as a share of the paper's.
func blackLevel(s *source, ink raster.Plane[uint8]) float32 {
	const (
		darkest  = 0.97 // the quantile of the printed pixels that is taken for black
		palest   = 0.25 // black is never lighter. If the darkest ink is, it is grey, or blur has thinned it
		coloured = 0.15 // between the channels of a dark colour, as a share of white
		usual    = 0.15
	)
	var printed raster.Histogram
	for i, v := range ink.Pix {
		if v < clearInk {
			continue
		}
		if least, most := ratios(s.medium.Pix[i], raster.White); most-least < coloured {
			printed[v]++
		}
	}
	if black := 1 - float32(printed.Quantile(darkest))/0xff; black < palest {
		return black
	}
	return usual
}
