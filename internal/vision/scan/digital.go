package scan

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/vision/raster"
)

// isDigital reports whether a picture was rendered rather than captured. A scanner may also give paper of one exact
// colour, but not lines that are exactly level.
func isDigital(m image.Image) bool {
	const tiny = 32 // pixels: a shorter side holds too little to straighten
	return geom.ShortSide(m.Bounds()) < tiny || (hasExactColours(m) || hasExactEdges(m)) && !isCrooked(m)
}

// hasExactColours reports whether much of a picture is in a few colours that are free of noise. It leaves out the rim,
// where bars may have been added to a photograph.
func hasExactColours(m image.Image) bool {
	const (
		samples = 48   // along each side
		colours = 3    // a window, a page and a card on it
		least   = 0.35 // the share of the samples, which the bare paper of a crowded page exceeds
		apart   = 9    // pixels: more than a block of JPEG, which may be flat in a photograph
	)
	r := m.Bounds().Inset(int(geom.ShortSide(m.Bounds())) / 10)
	counts := map[raster.Colour]int{}
	for i := range samples * samples {
		x, y := r.Min.X+(r.Dx()-apart)*(i%samples)/samples, r.Min.Y+(r.Dy()-apart)*(i/samples)/samples
		c := raster.ColourOf(m.At(x, y))
		same := func(dx, dy int) bool { return raster.ColourOf(m.At(x+dx, y+dy)) == c }
		if same(1, 1) && (same(apart, 0) || same(0, apart)) {
			counts[c]++
		}
	}
	exact, sorted := 0, slices.Sorted(maps.Values(counts))
	for _, n := range sorted[max(0, len(sorted)-colours):] {
		exact += n
	}
	return float64(exact) >= least*samples*samples
}

// hasExactEdges reports whether a picture has several edges that are level and free of noise. It finds a rendered page
// whose background is a gradient or a photograph.
func hasExactEdges(m image.Image) bool {
	const (
		columns  = 12
		length   = 48 // pixels
		contrast = 40 // over two rows
		fewest   = 6
	)
	r := m.Bounds().Inset(int(geom.ShortSide(m.Bounds())) / 10)
	at := func(x, y int) raster.Colour { return raster.ColourOf(m.At(x, y)) }
	isEven := func(left, y int) bool {
		for x := left; x < left+length; x++ {
			if !raster.Within(at(x, y), at(x+1, y), 1) || !raster.Within(at(left, y), at(x, y), 3) {
				return false
			}
		}
		return true
	}
	edges := 0
	for i := 0; i < columns && r.Dx() > length; i++ {
		x := r.Min.X + (r.Dx()-length-1)*i/columns
		for y := r.Min.Y; y+2 < r.Max.Y; y += 2 {
			if !raster.Within(at(x, y), at(x, y+2), contrast) && isEven(x, y) && isEven(x, y+1) && isEven(x, y+2) {
				edges++
			}
		}
	}
	return edges >= fewest
}

// isCrooked reports whether a picture's edges line up far better along some slope than along its rows, by the
// sharpness of their projection profile.
func isCrooked(m image.Image) bool {
	const (
		steepest = 0.4 // a slope of 22 degrees
		better   = 1.5 // than level.
		// A slanted figure is no slanted page: the edges in a line must be as long, on average, as this share of the width.
		shortest = 0.1
		fewest   = 1.2 // edges in a column, on average, for the same reason
	)
	edges, columns := levelEdges(m)
	if float64(len(edges)) < fewest*float64(columns) {
		return false
	}
	size := m.Bounds().Size()
	// A bin is wide enough for the steps between the slopes that are tried.
	bin := max(1, float64(size.X)/600)
	reach := steepest * float64(size.X)
	profile := make([]int32, int((float64(size.Y)+2*reach)/bin)+2)
	sharpness := func(slope float64) (sum float64) {
		clear(profile)
		for _, e := range edges {
			profile[int((e.Y-slope*e.X+reach)/bin)]++
		}
		for i, n := range profile[1:] {
			sum += float64(n+profile[i]) * float64(n+profile[i])
		}
		return sum
	}
	level, best := sharpness(0), 0.0
	for slope := -steepest; slope < steepest; slope += 2 * bin / float64(size.X) {
		best = math.Max(best, sharpness(slope))
	}
	return best > better*level && best > 2*shortest*float64(columns*len(edges))
}

// levelEdges returns the places, in a sample of the columns, at which a picture turns darker on the way down.
// It leaves out the rim, where a scanner's own border is level.
func levelEdges(m image.Image) (edges []geom.Vec, columns int) {
	const (
		samples  = 96
		contrast = 24 // over two rows
		most     = 1 << 14
	)
	r := m.Bounds()
	columns, rim := min(samples, r.Dx()), r.Dy()/25
	read, row := raster.RowReader(m), make([]raster.Colour, r.Dx())
	above, inEdge := make([][2]int, columns), make([]bool, columns)
	for y := rim; y < r.Dy()-rim && len(edges) < most; y++ {
		read(row, 0, y)
		for i := range columns {
			x := (2*i + 1) * r.Dx() / (2 * columns)
			v := luma(row[x].OnWhite())
			darker := above[i][0]-v > contrast
			if darker && !inEdge[i] {
				edges = append(edges, geom.PixelCentre(x, y))
			}
			above[i], inEdge[i] = [2]int{above[i][1], v}, darker
		}
	}
	return edges, columns
}
