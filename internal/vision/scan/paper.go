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
	// smooth is the picture with less noise.
	smooth raster.Plane[raster.Colour]
	// bare is where nothing is printed or near. sheet is that and the print, without the table or what lies over the rim.
	bare, sheet mask
	// light is the colour that the paper has, or would have without the print.
	light     raster.Plane[raster.Colour]
	estimates []estimate // room for working it out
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
		rounds      = 3    // for a frame, a figure in it, and a part of the figure
	)
	smooth := raster.Smooth(small)
	regions := findEdges(smooth).components(false)
	regions = slices.DeleteFunc(regions, func(r raster.Component) bool { return r.Area < leastRegion })
	if len(regions) == 0 || float64(regions[0].Area) < leastSheet*float64(len(small.Pix)) {
		return nil
	}
	p := &paper{
		smooth:    smooth,
		bare:      newMask(small.W, small.H),
		light:     raster.NewPlane[raster.Colour](small.W, small.H),
		estimates: make([]estimate, len(small.Pix)),
	}
	first := likeliestPaper(smooth, regions)
	added := []raster.Component{regions[first]}
	regions = slices.Delete(regions, first, first+1)
	p.add(added)
	for round := 0; round < rounds && len(added) > 0; round++ {
		p.interpolateLight(directions[:4])
		if round == 0 {
			p.findSheet()
		}
		added, regions = p.sortOut(regions)
		p.add(added)
	}
	p.findSheet()
	p.removeDips()
	p.interpolateLight(directions[:])
	p.followFills(regions)
	p.findMarks(small)
	p.removeRims(small)
	return p
}

// add makes some regions bare paper.
func (p *paper) add(regions []raster.Component) {
	corners := p.outline.Points
	for i := range regions {
		p.bare.set(&regions[i], true)
		corners = append(corners, hull(regions[i].Runs).Points...)
	}
	p.outline = geom.Hull(corners)
}

// likeliestPaper returns the index of the region that is large, light, central and bordered by darker things.
func likeliestPaper(smooth raster.Plane[raster.Colour], regions []raster.Component) (best int) {
	const candidates = 12
	most, centre := 0.0, geom.Centre(smooth.Bounds())
	for i, region := range regions[:min(len(regions), candidates)] {
		var lightness, inked float64
		for _, r := range region.Runs {
			row := smooth.Row(r.Y)
			lightness += float64(luma(row[(r.X0+r.X1)/2]) * (r.X1 - r.X0))
			if endsAtPrint(row, r) {
				inked += max(0, 1-geom.PixelCentre(r.X1, r.Y).Distance(centre)/centre.Length())
			}
		}
		area := float64(region.Area)
		lightness /= area
		if score := math.Sqrt(area) * lightness * lightness * (1 + inked); score > most {
			best, most = i, score
		}
	}
	return best
}

// endsAtPrint reports whether something darker follows a run of a row.
func endsAtPrint(row []raster.Colour, r raster.Run) bool {
	const darker = 0.88
	limit := int(darker * float64(luma(row[r.X1-1])))
	return slices.ContainsFunc(row[r.X1:min(r.X1+2*halo, len(row))], func(c raster.Colour) bool { return luma(c) < limit })
}

// sortOut returns the regions that continue the bare paper, and the others.
func (p *paper) sortOut(regions []raster.Component) (bare, others []raster.Component) {
	near := p.bare.dilated(5 * halo) // across a thick line
	for _, region := range regions {
		if p.continues(&region, near) {
			bare = append(bare, region)
		} else {
			others = append(others, region)
		}
	}
	return bare, others
}

// continues reports whether a region is paper, by those of its pixels that are near the bare paper.
func (p *paper) continues(region *raster.Component, near mask) bool {
	const (
		large = 0.004 // the share of the picture from which a region may extend the sheet
		// As shares of the light, paper's luma is above darkest, and each channel above noisiest, since JPEG keeps hue
		// less exactly. Beyond the outline, each is below lightest.
		darkest, noisiest, lightest = 0.96, 0.92, 1.1
		// A shadow changes no channel by more than tinted times as much as another, nor the light by more than deepest times.
		tinted, deepest = 1.25, 3.5
	)
	isLarge := float64(region.Area) >= large*float64(len(near.Pix))
	within := p.outline.Contains(geom.Centre(region.Box))
	if !within && !isLarge {
		return false
	}
	compared, alike, shaded := 0, 0, 0
	for i := range region.Indices(near.W) {
		if !near.Pix[i] {
			continue
		}
		compared++
		switch least, most := ratios(p.smooth.Pix[i], p.light.Pix[i]); {
		case least > noisiest && float32(luma(p.smooth.Pix[i])) > darkest*float32(luma(p.light.Pix[i])) && (within || most < lightest):
			alike++
		case !p.sheet.Pix[i] && most < tinted*least && least > 1/deepest && most < deepest:
			shaded++
		}
	}
	return 5*alike > 2*compared || isLarge && 2*shaded > compared && p.isPrintedBeside(region)
}

// isPrintedBeside reports whether a region lies beside the sheet, not around it, and has print on it. It is then
// the other side of a shadow's sharp edge.
func (p *paper) isPrintedBeside(region *raster.Component) bool {
	const fewest = 40 // times that a row crosses the print
	if _, centre := p.outline.Area(); hull(region.Runs).Contains(centre) {
		return false
	}
	crossings := 0
	for i, r := range region.Runs[1:] {
		if before := region.Runs[i]; before.Y == r.Y && endsAtPrint(p.smooth.Row(r.Y), before) {
			crossings++
		}
	}
	return crossings >= fewest
}

// findSheet takes the bare paper, bridges the lines on it, and adds all that this encloses.
func (p *paper) findSheet() {
	const (
		reach   = 2 * halo
		darkest = 0.93
	)
	// A closely cropped page has a margin that is all within the halo of its print.
	smooth, seen := p.smooth, newMask(p.bare.W, p.bare.H)
	copy(seen.Pix, p.bare.Pix)
	inner := smooth.Bounds().Inset(halo)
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
