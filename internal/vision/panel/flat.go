package panel

import (
	"image"
	"image/color"
)

// IsFlat reports whether a picture is in flat colours on plain paper, as drawn figures are and photographs are not.
// It looks at a few thousand pixels, so it takes far less time than reading the picture.
func IsFlat(m image.Image) bool {
	const (
		samples = 48 // along each side
		// Two pixels of a shaded surface differ by between least and most, out of 255. Those of a flat one differ by less,
		// and those at an edge by more.
		least, most = 2, 14
		mostShaded  = 0.25 // as a share of the samples that are not paper
	)
	r := m.Bounds()
	apart := max(1, r.Dx()/(3*samples))
	grey := func(x, y int) int { return int(color.GrayModel.Convert(m.At(x, y)).(color.Gray).Y) }
	var levels [256]int
	var all [samples * samples]struct{ level, slope int }
	for i := range all {
		x, y := r.Min.X+(r.Dx()-apart)*(i%samples)/samples, r.Min.Y+(r.Dy()-apart)*(i/samples)/samples
		level := grey(x, y)
		across, down := grey(x+apart, y)-level, grey(x, y+apart)-level
		all[i].level, all[i].slope = level, max(across, -across, down, -down)
		levels[level]++
	}
	paper := 0
	for level, n := range levels {
		if n > levels[paper] {
			paper = level
		}
	}
	ink, shaded := 0, 0
	for _, s := range all {
		if s.level < paper-most || s.level > paper+most {
			if ink++; s.slope >= least && s.slope <= most {
				shaded++
			}
		}
	}
	return float64(shaded) <= mostShaded*float64(ink)
}

// IsGreyDrawing reports whether a picture is flat, and has no colour at the points that are looked at.
func IsGreyDrawing(m image.Image) bool {
	const samples, mostTint = 48, 40 << 8 // along each side; between the channels of a grey, as in a photograph of a page
	r := m.Bounds()
	for i := range samples * samples {
		red, green, blue, _ := m.At(r.Min.X+r.Dx()*(i%samples)/samples, r.Min.Y+r.Dy()*(i/samples)/samples).RGBA()
		if max(red, green, blue)-min(red, green, blue) > mostTint {
			return false
		}
	}
	return IsFlat(m)
}
