package trace

import (
	"image"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/curve"
	"github.com/likewise/likewise/internal/vision/raster"
)

// paper is the index of the face that surrounds everything.
const paper = 1

// A face is a connected area between lines and edges.
type face struct {
	raster.Component
	colour raster.Colour
	// outer is the loop around the face. It is nil for the paper.
	outer *loop
	holes []*loop

	// solid is set if the face is darker than what surrounds it and shows no line, so that it may hide lines.
	solid bool
	// stripe is set if the face is only the inside of a thick line, or of the place where lines meet.
	stripe bool
	// rim is the stretches of other loops that follow a solid's edge.
	rim [][]mark
	// shape is the face's outline, if it has been fitted.
	shape *curve.Shape
	// texture is the pattern that has been erased from the face, and spacing the distance between its marks.
	texture figure.Fill
	spacing float64
}

func largest(faces []*face) *face {
	return slices.MaxFunc(faces, func(a, b *face) int { return a.Area - b.Area })
}

// unmarked returns the runs of pixels that are not marked.
func unmarked(marked raster.Plane[bool]) (runs []raster.Run) {
	runs = make([]raster.Run, 0, 8*marked.H)
	for y := range marked.H {
		row := marked.Row(y)
		for x := 0; x < len(row); x++ {
			from := x
			for x < len(row) && !row[x] {
				x++
			}
			if x > from {
				runs = append(runs, raster.Run{Y: y, X0: from, X1: x})
			}
		}
	}
	return runs
}

// findFaces labels the areas that are not marked. Pixels that touch only at a corner are not connected.
func (d *Drawing) findFaces(marked raster.Plane[bool]) {
	runs := unmarked(marked)
	sets, above := raster.NewSets(len(runs)), 0
	for i, r := range runs {
		for runs[above].Y < r.Y-1 || runs[above].Y < r.Y && runs[above].X1 <= r.X0 {
			above++
		}
		for j := above; runs[j].Y < r.Y && runs[j].X0 < r.X1; j++ {
			sets.Join(i, j)
		}
	}
	d.labels, d.faces = raster.NewPlane[int32](marked.W, marked.H), make([]face, paper)
	numbers := make([]int32, len(runs))
	for i, r := range runs {
		root := sets.Find(i)
		if root == i {
			numbers[i], d.faces = int32(len(d.faces)), append(d.faces, face{})
		}
		f := &d.faces[numbers[root]]
		f.Runs, f.Box, f.Area = append(f.Runs, r), f.Box.Union(r.Bounds()), f.Area+r.X1-r.X0
		for x, row := r.X0, d.labels.Row(r.Y); x < r.X1; x++ {
			row[x] = numbers[root]
		}
	}
	d.faces[paper].colour = raster.White
	for i := paper + 1; i < len(d.faces); i++ {
		d.faces[i].colour = d.colourOf(&d.faces[i])
	}
}

// samples returns about n points that are spread over the face. Their steps vary, lest they line up in a column.
func (f *face) samples(n int) (points []geom.Vec) {
	step, skip := max(1, f.Area/n), 0
	for _, r := range f.Runs {
		x := r.X0 + skip
		for x < r.X1 {
			points = append(points, geom.PixelCentre(x, r.Y))
			_, share := math.Modf(float64(len(points)) * math.Phi)
			x += max(1, int(float64(step)*(0.5+share)+0.5))
		}
		skip = x - r.X1
	}
	return points
}

// colourOf returns the median colour of the face's innermost pixels, since blur mixes the others with the lines.
func (d *Drawing) colourOf(f *face) raster.Colour {
	const enough = 80
	var byDepth [9][]raster.Colour
	w := d.labels.W
	for _, at := range f.samples(enough) {
		i, depth := d.index(at), 0
		for _, step := range [...]int{-w - 1, -w, -w + 1, -1, 1, w - 1, w, w + 1} {
			if d.labels.Pix[i+step] != 0 {
				depth++
			}
		}
		byDepth[depth] = append(byDepth[depth], d.pixels.Pix[i])
	}
	for depth := 8; ; depth-- {
		if len(byDepth[depth]) > 0 {
			return raster.Median(byDepth[depth], func(int) bool { return true })
		}
	}
}

// A loop is a boundary of a face. It runs with the face on its right.
type loop struct {
	face int
	// outer is set if the face is inside the loop.
	outer bool
	edges []edge
	// hollow is set if the face is the darker side, so that the loop repeats edges that other loops follow.
	hollow bool
	// speck is set if it only surrounds dirt or noise.
	speck bool

	// marks lie along the middle of the line that the loop follows.
	marks []mark
	// neighbour is the index of an earlier loop along the same ink, or of this one if there is none.
	neighbour int
}

// findLoops follows every boundary of every face, and measures the edges along it.
func (d *Drawing) findLoops() {
	d.loops = nil
	var cracks []geom.Vec
	passed := make([]int32, 2*len(d.labels.Pix))
	for i := paper; i < len(d.faces); i++ {
		f := &d.faces[i]
		for j, r := range f.Runs {
			start := r.Y*d.labels.W + r.X0
			if r.X0 == 0 || passed[2*start] > 0 {
				continue
			}
			l := &loop{face: i, outer: j == 0, neighbour: len(d.loops)}
			d.loops = append(d.loops, l)
			cracks = contour(cracks[:0], d.labels, image.Pt(r.X0, r.Y), passed, int32(len(d.loops)))
			d.measure(l, cracks)
			if !l.outer {
				f.holes = append(f.holes, l)
				continue
			}
			for f.outer, start = l, start-1; d.labels.Pix[start] == 0; {
				start--
			}
			if before := passed[2*start+1]; before > 0 {
				l.neighbour = int(before) - 1
			}
		}
	}
}

// contour follows the cracks between the pixels that have start's label and the rest, from start's left side, and
// appends the middle of each to points, which are empty.
// It notes its number in passed, which has a left and a right side for each pixel.
func contour(points []geom.Vec, labels raster.Plane[int32], start image.Point, passed []int32, number int32) []geom.Vec {
	label, up := labels.At(start.X, start.Y), image.Pt(0, -1)
	within := func(p image.Point) bool { return p.In(labels.Bounds()) && labels.At(p.X, p.Y) == label }
	for at, heading := start, up; len(points) == 0 || at != start || heading != up; {
		left := image.Pt(heading.Y, -heading.X)
		points = append(points, geom.PixelCentre(at.X, at.Y).Add(geom.VecOf(left).Times(0.5)))
		if heading.X == 0 {
			passed[2*(at.Y*labels.W+at.X)+(heading.Y+1)/2] = number
		}
		switch ahead := at.Add(heading); {
		case !within(ahead):
			heading = left.Mul(-1)
		case within(ahead.Add(left)):
			at, heading = ahead.Add(left), left
		default:
			at = ahead
		}
	}
	return points
}
