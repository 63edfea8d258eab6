package segment

// Lighting changes gradually and ink changes suddenly. So the picture is averaged into tiles, and a
// tile is called flat if the colour changes at a steady rate through it. Flat tiles join into
// regions (region.go), one of which is the background. Its colour is then interpolated under all the
// other tiles.

import (
	"image"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

const (
	// tilesAcross is the number of tiles along the shorter side. A tile is then small enough to fit
	// between the objects of a crowded board.
	tilesAcross = 90

	// flatBend is how far a flat tile's colour may be from the mean of its two neighbours, noise
	// aside: more than in a soft shadow, and less than in a faint pencil line.
	flatBend = 3

	// If a shadow has split the background, a tile may bend by a further 1/shadowBend of the difference
	// between its neighbours; at a sharp edge it bends by half. This is allowed only on a second
	// try, because a blurred stroke passes too.
	shadowBend = 6

	// A border is plain if plainBorder of it has one colour, noise aside. Objects may cover the rest.
	plainBorder = 0.6

	// A background is uniform if uniformShare of its empty tiles have exactly one colour. The others
	// are then tinted by JPEG or by specks.
	uniformShare = 0.95
)

// A Background is a picture as it would be with nothing drawn on it.
type Background struct {
	Colour raster.Colour // its median colour

	tiles   raster.Plane[raster.Colour]
	tile    int    // a tile's side, in working pixels
	empty   []bool // the tiles in which the background is seen, not interpolated
	uniform bool   // every tile has Colour

	pixels raster.Plane[raster.Colour] // if it has panels or is shared, the colour of every working pixel
	banded bool                        // a panel reaches right across the picture
	shared bool                        // it was estimated from several pictures
}

// findBackground takes as the background a sheet of at least minSheet, or else the colour of a plain
// border, or else the widest region. noise is the picture's [raster.Noise].
func findBackground(pixels raster.Plane[raster.Colour], noise int, minSheet float64) Background {
	tile := raster.Clamp((min(pixels.W, pixels.H)+tilesAcross/2)/tilesAcross, 1, raster.MaxBlock)
	b := Background{tiles: raster.Shrink(pixels.W, pixels.H, tile, pixels.Row), tile: tile}
	b.empty = make([]bool, len(b.tiles.Pix))
	tileNoise := 2 * raster.Noise(b.tiles)
	tolerance, sheet := flatBend+tileNoise, minSheet*geom.ShortSide(b.tiles.Bounds())

	border, plain := borderColour(pixels, noise)
	var best region
	if !plain || minSheet <= 1 { // otherwise no region could overrule the border
		var split bool
		if best, split = b.pickRegion(b.regions(b.flatTiles(tolerance, false), tolerance), sheet); split {
			best, _ = b.pickRegion(b.regions(b.flatTiles(tolerance, true), tolerance), sheet)
		}
	}
	if best.tiles == nil || plain && geom.ShortSide(best.box) < sheet {
		b.Colour, b.uniform = border, true
		for i, c := range b.tiles.Pix {
			b.empty[i] = raster.Within(c, border, tileNoise)
		}
	} else {
		for _, t := range best.tiles {
			b.empty[t.Y*b.tiles.W+t.X] = true
		}
		b.Colour = raster.Median(b.tiles.Pix, func(i int) bool { return b.empty[i] })
		b.uniform = b.removeTints(2 * tolerance)
	}
	if b.uniform {
		for i := range b.tiles.Pix {
			b.tiles.Pix[i] = b.Colour
		}
	} else {
		raster.Inpaint(b.tiles, b.empty)
	}
	return b
}

// borderColour returns the commonest colour near the picture's sides, and whether the border is plain.
// A border that is transparent anywhere counts as transparent and plain.
func borderColour(p raster.Plane[raster.Colour], noise int) (colour raster.Colour, plain bool) {
	const samples = 64 // along each side, at each depth
	var colours []raster.Colour
	side := min(p.W, p.H)
	for _, depth := range []int{0, side / 100, side / 50, side / 30, side / 20} { // deep enough to pass a frame
		for i := range samples + 1 {
			x, y := i*(p.W-1)/samples, i*(p.H-1)/samples
			colours = append(colours, p.At(x, depth), p.At(x, p.H-1-depth), p.At(depth, y), p.At(p.W-1-depth, y))
		}
	}
	if slices.Contains(colours, raster.Transparent) {
		return raster.Transparent, true
	}
	colour = raster.Commonest(colours)
	var contrasts raster.Histogram
	for _, c := range colours {
		contrasts[raster.Contrast(c, colour)]++
	}
	return colour, contrasts.Quantile(plainBorder) <= max(noise, 1)
}

// flatTiles reports which tiles are flat. shadowed also allows the bend at the edge of a shadow.
func (b *Background) flatTiles(tolerance int, shadowed bool) []bool {
	p := b.tiles
	flat := slices.Repeat([]bool{true}, len(p.Pix))
	for axis := range 2 {
		v := p.View(axis)
		// A row or column of tiles, with its ends repeated twice.
		line, straight := make([]raster.Colour, v.Length+4), make([]bool, v.Length+2)
		for t := range v.Breadth {
			for i := range line {
				line[i] = p.Pix[v.Index(raster.Clamp(i-2, 0, v.Length-1), t)]
			}
			for s := range v.Length {
				before, c, after := line[s+1], line[s+2], line[s+3]
				mean := raster.Mix(before, after, 128)
				straight[s+1] = raster.Within(c, mean, tolerance) ||
					shadowed && raster.Within(c, mean, tolerance+raster.Distance(before, after)/shadowBend)
			}
			for s := range v.Length {
				c := line[s : s+5]
				if c[0] == c[2] && c[1] == c[2] && c[3] == c[2] {
					continue
				}
				// Two kinds of tile look straight but are not flat: the middle of a sharp edge,
				// between two bends, and a faint line that is two tiles wide.
				edge := !straight[s] && !straight[s+2] && !raster.Within(c[1], c[3], tolerance)
				ridge := (straight[s] || straight[s+2]) && isRidge(c[0], c[2], c[4], tolerance)
				if !straight[s+1] || edge || ridge {
					flat[v.Index(s, t)] = false
				}
			}
		}
	}
	// Where two faint lines cross, only the diagonal shows a ridge.
	for i, step := 2*(p.W+1), 2*(p.W+1); i+step < len(flat); i++ {
		if flat[i] && (flat[i-step] || flat[i+step]) && isRidge(p.Pix[i-step], p.Pix[i], p.Pix[i+step], tolerance) {
			flat[i] = false
		}
	}
	return flat
}

// isRidge reports whether c differs from the colours a and b on its two sides, which match each other.
func isRidge(a, c, b raster.Colour, tolerance int) bool {
	return c != a && !raster.Within(c, a, tolerance) && !raster.Within(c, b, tolerance) && raster.Within(a, b, tolerance)
}

// removeTints gives the median colour to the tiles within tolerance of it, if most empty tiles have
// it exactly: such a picture has no noise or shading, so those tiles were only grazed by a stroke.
// It reports whether the background is then uniform.
func (b *Background) removeTints(tolerance int) (uniform bool) {
	exactShare := func() float64 {
		var empty, exact float64
		for i, c := range b.tiles.Pix {
			if b.empty[i] {
				empty++
			}
			if b.empty[i] && c == b.Colour {
				exact++
			}
		}
		return exact / empty
	}
	if exactShare() <= 0.5 {
		return false
	}
	for i, c := range b.tiles.Pix {
		if raster.Within(c, b.Colour, tolerance) {
			b.tiles.Pix[i] = b.Colour
		}
	}
	return exactShare() >= uniformShare
}

// At returns the background under a working pixel.
func (b *Background) At(p image.Point) raster.Colour {
	var colour [1]raster.Colour
	b.Row(colour[:], p.X, p.Y, 1)
	return colour[0]
}

// Row fills dst with the background from (x, y) rightwards, in a picture that has scale pixels to a
// working pixel along each axis.
func (b *Background) Row(dst []raster.Colour, x, y, scale int) {
	switch {
	case b.pixels.Pix != nil:
		row := b.pixels.Row(y / scale)
		for i := range dst {
			dst[i] = row[(x+i)/scale]
		}
	case b.uniform:
		for i := range dst {
			dst[i] = b.Colour
		}
	default:
		b.interpolate(dst, x, y, b.tile*scale)
	}
}

// interpolate is Row for a background that varies, whose tiles are side pixels wide.
func (b *Background) interpolate(dst []raster.Colour, x, y, side int) {
	p := b.tiles
	// Positions are in 65536ths of a tile, from the first tile's centre.
	position := func(pixel int) int { return (2*pixel+1)<<15/side - 1<<15 }
	v := raster.Clamp(position(y), 0, (p.H-1)<<16)
	above, below := p.Row(v>>16), p.Row(min(v>>16+1, p.H-1))
	start, step, column := position(x), 1<<16/side, -1
	var left, right raster.Colour
	for i := range dst {
		u := raster.Clamp(start+i*step, 0, (p.W-1)<<16)
		if u>>16 != column {
			column = u >> 16
			next := min(column+1, p.W-1)
			left, right = raster.Mix(above[column], below[column], v>>8&0xff), raster.Mix(above[next], below[next], v>>8&0xff)
		}
		dst[i] = raster.Mix(left, right, u>>8&0xff)
	}
}
