package segment

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// Halo is how far an object's blur and ringing may reach. JPEG keeps hue at half size, so that
	// rings twice as far as lightness.
	Halo = 2 * raster.RingingReach

	// clearance is how many pixels around an object are left to it when a neighbour is erased or moved.
	clearance = 3

	// noiseTiles is how many empty tiles lend their noise to erased areas: enough to hide the repeats.
	noiseTiles = 64
)

// The zones into which some selected components divide a picture.
const (
	zoneFar      uint8 = iota
	zoneOther          // a component that is not selected
	zoneRedrawn        // a ruled line that has been drawn again
	zoneNear           // background that goes with a selected component
	zoneSelected       // a selected component
)

// zones returns the zone of each pixel in box. Near pixels are within reach of a selected component,
// and are no part of a ruled line or of the other components' soft edges.
func (p *Picture) zones(box image.Rectangle, selected, others []raster.Component, reach int) *image.Alpha {
	m := image.NewAlpha(box.Intersect(p.ruled.Bounds()))
	paint := func(components []raster.Component, reach int, zone uint8) {
		for i := range components {
			components[i].Paint(m, reach, zone)
		}
	}
	if reach > 1 {
		paint(selected, reach, zoneNear)
		paint(others, clearance, zoneFar)
	}
	paint(selected, 1, zoneNear)
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y && p.LineInk > 0; y++ {
		row := m.Pix[m.PixOffset(m.Rect.Min.X, y):]
		for x, ruled := range p.ruled.Row(y)[m.Rect.Min.X:m.Rect.Max.X] {
			if ruled {
				row[x] = zoneFar
			}
		}
	}
	paint(others, 0, zoneOther)
	paint(selected, 0, zoneSelected)
	return m
}

// Surroundings returns c's pixels and the background within reach of them, which holds its soft
// edge. Ruled lines and the other components are left out.
func (p *Picture) Surroundings(c raster.Component, others []raster.Component, reach int) []raster.Run {
	return selectedRuns(p.zones(c.Box.Inset(-reach), []raster.Component{c}, others, reach))
}

// selectedRuns returns the pixels that are selected or near.
func selectedRuns(zones *image.Alpha) (runs []raster.Run) {
	for y := range zones.Rect.Dy() {
		runs = appendRuns(runs, zones.Pix[y*zones.Stride:][:zones.Stride], zones.Rect.Min.Add(image.Pt(0, y)), zoneNear-1)
	}
	return runs
}

// EachSourceRun visits the source pixels that runs of working pixels cover, counted from the source's
// top left corner, with the background under them. The slice is reused between calls.
func (p *Picture) EachSourceRun(runs []raster.Run, visit func(r raster.Run, background []raster.Colour)) {
	size := p.Source.Bounds().Size()
	row := make([]raster.Colour, size.X)
	for _, r := range runs {
		from, to := r.X0*p.Block, min(r.X1*p.Block, size.X)
		for y := r.Y * p.Block; y < min((r.Y+1)*p.Block, size.Y); y++ {
			p.Background.Row(row[from:to], from, y, p.Block)
			visit(raster.Run{Y: y, X0: from, X1: to}, row[from:to])
		}
	}
}

// Erase returns a copy of the source, with its corner at (0, 0), in which the components that are
// gone are covered with background. It matches the picture's noise, redraws the ruled lines that
// they hid, and does not touch the components that are kept.
func (p *Picture) Erase(gone, kept []raster.Component) *image.RGBA {
	bounds := p.Source.Bounds()
	dst := image.NewRGBA(bounds.Sub(bounds.Min))
	draw.Draw(dst, dst.Rect, p.Source, bounds.Min, draw.Src)
	if len(gone) == 0 {
		return dst
	}
	zones, samples := p.zones(p.ruled.Bounds(), gone, kept, Halo), p.noiseSamples(dst)
	side := p.Background.tile * p.Block
	p.EachSourceRun(selectedRuns(zones), func(r raster.Run, background []raster.Colour) {
		for i := 0; i < len(background) && len(samples) > 0; {
			// Any hash will do that gives neighbouring tiles different samples.
			x := r.X0 + i
			hash := uint32(x/side+r.Y/side*p.Background.tiles.W) * 0x9e3779b1
			hash = (hash ^ hash>>15) * 0x85ebca6b >> 16
			noise := samples[hash%uint32(len(samples))].Row(r.Y % side)[x%side:]
			for _, c := range noise[:min(len(noise), r.X1-x)] {
				background[i] = background[i].Plus(c)
				i++
			}
		}
		for i, c := range background {
			raster.Set(dst, r.X0+i, r.Y, c)
		}
	})
	for axis, lines := range p.erased {
		for _, l := range lines {
			p.redraw(dst, zones.Pix, p.ruled.View(axis), &l)
		}
	}
	return dst
}

// WithSource returns a copy of p whose source is m, which must be p's source at the working size.
func (p *Picture) WithSource(m image.Image) *Picture {
	reduced := *p
	reduced.Source, reduced.Block = m, 1
	return &reduced
}

// noiseSamples returns the difference between the source and its background in some empty tiles, for
// [raster.Colour.Plus]. It returns none if the picture has no noise.
func (p *Picture) noiseSamples(source *image.RGBA) (samples []raster.Plane[raster.Colour]) {
	const stride = 7919 // a prime, so that the tiles come from all over the picture
	b, side := &p.Background, p.Background.tile*p.Block
	for n := 0; p.Noise > 0 && n < len(b.empty) && len(samples) < noiseTiles; n++ {
		i := n * stride % len(b.empty)
		tile := image.Rect(0, 0, b.tile, b.tile).Add(image.Pt(i%b.tiles.W, i/b.tiles.W).Mul(b.tile))
		if !b.empty[i] || !tile.Max.Mul(p.Block).In(source.Rect) || p.TouchesLine(tile) || p.hasInk(tile) {
			continue
		}
		sample, corner := raster.NewPlane[raster.Colour](side, side), tile.Min.Mul(p.Block)
		for y := range side {
			row := sample.Row(y)
			b.Row(row, corner.X, corner.Y+y, p.Block)
			for x, background := range row {
				c := raster.At(source, corner.X+x, corner.Y+y)
				row[x] = 0
				for j := range 4 {
					row[x] |= raster.Colour(raster.Clamp(0x80+c.Channel(j)-background.Channel(j), 0, 0xff)) << (8 * j)
				}
			}
		}
		samples = append(samples, sample)
	}
	return samples
}

func (p *Picture) hasInk(box image.Rectangle) bool {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if slices.Max(p.Ink.Row(y)[box.Min.X:box.Max.X]) > p.Threshold {
			return true
		}
	}
	return false
}

// redraw restores l where an erased component lay on it or against it, by copying the nearest part
// of l that nothing touches.
func (p *Picture) redraw(dst *image.RGBA, zones []uint8, v raster.View, l *line) {
	const margin = 2 // pixels, along and across the line, for soft edges
	band := func(s int) (from, to int) {
		centre, reach := int(math.Floor(l.centre(v, s))), int(l.width/2)+margin
		return max(centre-reach, 0), min(centre+reach+1, v.Breadth)
	}
	// Each position along the line may be hidden by an erased component, or else be free to copy.
	hidden, free := make([]bool, v.Length), make([]bool, v.Length)
	for s := l.from; s < l.to; s++ {
		from, to := band(s)
		// Where another ruled line crosses this one, the pixels beside the band are ruled too.
		free[s] = from < 1 || to >= v.Breadth || !p.ruled.Pix[v.Index(s, from-1)] && !p.ruled.Pix[v.Index(s, to)]
		for t := from; t < to; t++ {
			zone := zones[v.Index(s, t)]
			hidden[s] = hidden[s] || zone == zoneSelected
			free[s] = free[s] && zone != zoneSelected && zone != zoneOther && zone != zoneRedrawn
		}
	}
	around := func(flags []bool, s int) []bool { return flags[max(s-margin, 0):min(s+margin+1, v.Length)] }
	for s := l.from; s < l.to; s++ {
		if !slices.Contains(around(hidden, s), true) {
			continue
		}
		for d := 1; d < 2*v.Length; d++ {
			donor := s + raster.Outwards(d)
			if donor < l.from || donor >= l.to || slices.Contains(around(free, donor), false) {
				continue
			}
			step := v.Point((donor-s)*p.Block, int(math.Round((l.centre(v, donor)-l.centre(v, s))*float64(p.Block))))
			from, to := band(s)
			for t := from; t < to; t++ {
				i, onLine := v.Index(s, t), math.Abs(float64(t)+0.5-l.centre(v, s)) < (l.width+1)/2
				// The band's margin must not cut a crossing line that has been redrawn.
				if zones[i] == zoneRedrawn && !onLine || zones[i] < zoneRedrawn && !p.ruled.Pix[i] {
					continue
				}
				block := image.Rect(0, 0, p.Block, p.Block).Add(v.Point(s, t).Mul(p.Block))
				draw.Draw(dst, block, dst.SubImage(block.Add(step)), block.Min.Add(step), draw.Src)
				if onLine {
					zones[i] = zoneRedrawn
				}
			}
			break
		}
	}
}
