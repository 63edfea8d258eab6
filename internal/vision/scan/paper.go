package scan

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A paper is the sheet that a picture shows, in small pixels.
type paper struct {
	// bare is where nothing is printed or near. sheet is that and the print, without the table or what lies over the rim.
	bare, sheet mask
	// light is the colour that the paper has, or would have without the print.
	light raster.Plane[raster.Colour]
	// outline is the convex hull of the sheet.
	outline geom.Path
	// marks are the connected components of the print.
	marks []raster.Component
}

// findPaper divides a picture into regions at its sharp edges. It starts from the region that looks most like printed
// paper, and adds those that have the paper's colour where they come near it. It returns nil if no region is large enough.
func findPaper(small raster.Plane[raster.Colour]) *paper {
	const (
		leastRegion = 12   // pixels
		leastSheet  = 0.01 // of the picture
		rounds      = 4    // for a box, a frame in it, a figure in that, and a part of the figure
	)
	smooth := raster.Smooth(small)
	regions := findEdges(smooth).components(false)
	regions = slices.DeleteFunc(regions, func(r raster.Component) bool { return r.Area < leastRegion })
	if len(regions) == 0 || float64(regions[0].Area) < leastSheet*float64(len(small.Pix)) {
		return nil
	}
	p := &paper{bare: newMask(small.W, small.H), light: raster.NewPlane[raster.Colour](small.W, small.H)}
	first := likeliestPaper(smooth, regions)
	added := []raster.Component{regions[first]}
	regions = slices.Delete(regions, first, first+1)
	for round := 1; len(added) > 0; round++ {
		for i := range added {
			p.bare.set(&added[i], true)
			p.outline = geom.Hull(append(p.outline.Points, hull(added[i].Runs).Points...))
		}
		copy(p.light.Pix, smooth.Pix)
		raster.Inpaint(p.light, p.bare.Pix)
		if round == rounds {
			break
		}
		added, regions = p.sortOut(smooth, regions)
	}
	p.findSheet(smooth)
	p.findMarks(small)
	return p
}

// likeliestPaper returns the index of the region that is large, light, central and bordered by darker things.
func likeliestPaper(smooth raster.Plane[raster.Colour], regions []raster.Component) (best int) {
	const (
		candidates = 12
		darker     = 0.85
	)
	most, centre := 0.0, geom.Centre(smooth.Bounds())
	for i, region := range regions[:min(len(regions), candidates)] {
		var lightness, inked float64
		for _, r := range region.Runs {
			row := smooth.Row(r.Y)
			lightness += float64(luma(row[(r.X0+r.X1)/2]) * (r.X1 - r.X0))
			for _, end := range [...][2]int{{r.X0, max(r.X0-halo, 0)}, {r.X1 - 1, min(r.X1-1+halo, smooth.W-1)}} {
				if float64(luma(row[end[1]])) < darker*float64(luma(row[end[0]])) {
					inked += max(0, 1-geom.PixelCentre(end[0], r.Y).Distance(centre)/centre.Length())
				}
			}
		}
		area := float64(region.Area)
		if score := math.Sqrt(area) * math.Pow(lightness/area, 2) * (1 + inked); score > most {
			best, most = i, score
		}
	}
	return best
}

// sortOut returns the regions that continue the bare paper, and the others.
func (p *paper) sortOut(smooth raster.Plane[raster.Colour], regions []raster.Component) (bare, others []raster.Component) {
	const (
		reach = 4 * halo // across a thick line
		large = 0.004    // the share of the picture from which a region may extend the sheet
		// A region is paper if it is no darker than this in any channel, as a share of the light.
		darkest = 0.965
		// Beyond the outline, it must not be lighter than this either.
		lightest = 1.1
	)
	near := p.bare.dilated(reach)
	for _, region := range regions {
		within := p.outline.Contains(geom.Centre(region.Box)) && region.Box.In(boxOf(p.outline))
		if !within && float64(region.Area) < large*float64(len(smooth.Pix)) {
			others = append(others, region)
			continue
		}
		compared, alike := 0, 0
		for i := range region.Indices(smooth.W) {
			if near.Pix[i] {
				compared++
				if least, most := ratios(smooth.Pix[i], p.light.Pix[i]); least > darkest && (within || most < lightest) {
					alike++
				}
			}
		}
		if 2*alike > compared {
			bare = append(bare, region)
		} else {
			others = append(others, region)
		}
	}
	return bare, others
}

func boxOf(p geom.Path) image.Rectangle {
	b := geom.Bounds(p)
	return image.Rectangle{Min: b.Min.Round(), Max: b.Max.Round()}.Inset(-1)
}

// ratios returns the least and the greatest ratio of a colour's channels to those of the light.
func ratios(c, light raster.Colour) (least, most float32) {
	ratio := func(i int) float32 { return float32(c.Channel(i)+1) / float32(light.Channel(i)+1) }
	r, g, b := ratio(0), ratio(1), ratio(2)
	return min(r, g, b), max(r, g, b)
}

// findSheet takes the bare paper, bridges the lines on it, and adds all that this encloses.
func (p *paper) findSheet(smooth raster.Plane[raster.Colour]) {
	const (
		reach   = 2 * halo
		darkest = 0.93
	)
	// A closely cropped page has a margin that is all within the halo of its print.
	seen, inner := mask{p.bare.Plane}, smooth.Bounds().Inset(halo)
	seen.Pix = slices.Clone(seen.Pix)
	for i, near := range p.bare.dilated(2 * reach).Pix {
		if near && !image.Pt(i%smooth.W, i/smooth.W).In(inner) {
			least, _ := ratios(smooth.Pix[i], p.light.Pix[i])
			seen.Pix[i] = seen.Pix[i] || least > darkest
		}
	}
	// With a border of pixels that are not paper, all that is off the sheet is connected to the first pixel.
	const border = reach + 1
	padded := newMask(seen.W+2*border, seen.H+2*border)
	for y := range seen.H {
		copy(padded.Row(y + border)[border:], seen.Row(y))
	}
	padded = padded.closed(reach)
	for _, hole := range padded.components(false) {
		padded.set(&hole, hole.Box != padded.Bounds())
	}
	p.sheet = seen
	for y := range seen.H {
		copy(p.sheet.Row(y), padded.Row(y + border)[border:])
	}
}

// findMarks finds the print. What is faint throughout is grain, a crease or the back of the page, and becomes bare paper.
func (p *paper) findMarks(small raster.Plane[raster.Colour]) {
	const (
		faint = 0.9  // as a share of the light
		pale  = 0.96 // the same, for the greater part of a fill
		fill  = 200  // pixels
	)
	for _, mark := range raster.Regions(small.W, small.H, func(i int) bool { return p.sheet.Pix[i] && !p.bare.Pix[i] }) {
		darkest, filled := float32(1), 0
		for i := range mark.Indices(small.W) {
			least, _ := ratios(small.Pix[i], p.light.Pix[i])
			if darkest = min(darkest, least); least < pale {
				filled++
			}
		}
		if darkest < faint || filled > fill && 2*filled > mark.Area {
			p.marks = append(p.marks, mark)
		} else {
			p.bare.set(&mark, true)
		}
	}
}

// printed returns the pixels of the marks.
func (p *paper) printed() mask {
	m := newMask(p.bare.W, p.bare.H)
	for i := range p.marks {
		m.set(&p.marks[i], true)
	}
	return m
}
