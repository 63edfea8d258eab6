package nn

import "github.com/likewise/likewise/internal/nn/kernel"

// A convolution is the product of a matrix of patches and a matrix of filters.
// The patches are never copied out. In a padded picture, element k of patch i
// lies at corner[i] + element[k], and a kernel.Matrix can say just that. Pictures
// are padded a few at a time, into a buffer that stays in cache.

// Shape is the size of a picture. Channels vary fastest in memory, then columns.
type Shape struct{ Height, Width, Channels int }

// Len returns how many numbers a picture holds.
func (s Shape) Len() int { return s.Height * s.Width * s.Channels }

// strided returns the shape that a convolution makes of s.
func (s Shape) strided(stride, channels int) Shape {
	return Shape{(s.Height + stride - 1) / stride, (s.Width + stride - 1) / stride, channels}
}

// Conv is a two-dimensional convolutional layer.
type Conv struct {
	In, Out      Shape
	weight, bias *weight
	geometry     *geometry
}

// Conv declares name.weight, size×size×in.Channels×channels, and name.bias.
// Padding is "same": the output's sides are the input's divided by stride and
// rounded up, and an odd row or column of zeros goes at the bottom or right.
func (p *Params) Conv(name string, in Shape, channels, size, stride int) Conv {
	if min(in.Height, in.Width, stride) <= 0 {
		panic("nn: " + name + " has a side or stride that is not positive")
	}
	out := in.strided(stride, channels)
	return Conv{
		In:       in,
		Out:      out,
		weight:   p.declare(name+".weight", he(size*size*in.Channels), size, size, in.Channels, channels),
		bias:     p.declare(name+".bias", 0, channels),
		geometry: newGeometry(in, out, size, stride),
	}
}

// Resized returns a layer that has the weights of c, for pictures of another size.
func (c Conv) Resized(height, width int) Conv {
	size, stride := c.geometry.size, c.geometry.stride
	c.In = Shape{height, width, c.In.Channels}
	c.Out = c.In.strided(stride, c.Out.Channels)
	c.geometry = newGeometry(c.In, c.Out, size, stride)
	return c
}

// Conv applies c to each row of x, which is one picture of shape c.In.
func (t *Tape) Conv(x *Value, c Conv, act Activation) *Value {
	x.mustBe(c.weight.name, x.Rows, c.In.Len())
	g, w, b := c.geometry, t.weight(c.weight), t.weight(c.bias)
	y := t.record(t.matrix(x.Rows, c.Out.Len()), convBackward, x, w)
	y.b, y.act, y.conv = b, act, g
	y.saved = t.arena.zeros(min(g.group, x.Rows) * g.padded.Len())
	for i := 0; i < x.Rows; i += g.group {
		n := min(g.group, x.Rows-i)
		t.gemm(g.pixels(y.Matrix, i, n), g.patches(y.saved, x.Matrix, i, n), w.view(),
			kernel.Options{Bias: b.Data, ReLU: act == ReLU})
	}
	return y
}

func convBackward(t *Tape, y *Value) {
	g, x := y.conv, y.x
	var dx, filters Matrix
	var padded []float32
	if x.learns {
		dx, filters, padded = t.matrix(x.Rows, x.Cols), t.transposed(y.w.source), t.arena.take(len(y.saved))
	}
	for i := 0; i < x.Rows; i += g.group {
		n := min(g.group, x.Rows-i)
		dy := g.pixels(y.gradient(), i, n)
		if y.act == ReLU {
			kernel.ReLUGrad(dy.Data, g.pixels(y.Matrix, i, n).Data)
		}
		if y.w.learns {
			t.gemm(y.w.gradient().view(), g.patches(y.saved, x.Matrix, i, n).T(), dy, kernel.Options{Accumulate: true})
			kernel.AddColumnSums(y.b.grad, dy)
		}
		if x.learns {
			g.scatter(padded, dy, filters, n)
			g.crop(dx, padded, i, n)
		}
	}
	if x.learns {
		x.receive(dx.Data)
	}
}

// groupPixels is about how many output pixels one product covers: enough to
// repay a pass over the filters, and few enough to stay in cache.
const groupPixels = 192

// geometry says where a layer's patches lie in a group of padded pictures.
type geometry struct {
	in, out, padded   Shape
	size, stride      int
	origin            int   // where a picture starts inside its padding
	group             int   // pictures in a full group
	taps              []int // offset of each pixel of a patch from its corner
	corners, elements kernel.Axis
}

func newGeometry(in, out Shape, size, stride int) *geometry {
	padded := Shape{
		max(in.Height, (out.Height-1)*stride+size),
		max(in.Width, (out.Width-1)*stride+size),
		in.Channels,
	}
	at := func(row, col int) int { return (row*padded.Width + col) * padded.Channels }
	g := &geometry{
		in: in, out: out, padded: padded, size: size, stride: stride,
		origin: at((padded.Height-in.Height)/2, (padded.Width-in.Width)/2),
		group:  max(1, groupPixels/(out.Height*out.Width)),
	}
	corners := make([]int32, 0, g.group*out.Height*out.Width)
	elements := make([]int32, 0, size*size*in.Channels)
	for picture := range g.group {
		for i := range out.Height * out.Width {
			corners = append(corners, int32(picture*padded.Len()+stride*at(i/out.Width, i%out.Width)))
		}
	}
	for i := range size * size {
		g.taps = append(g.taps, at(i/size, i%size))
		for channel := range in.Channels {
			elements = append(elements, int32(g.taps[i]+channel))
		}
	}
	g.corners, g.elements = kernel.Gathered(corners), kernel.Gathered(elements)
	return g
}

// pixels views n output pictures of y, from the i'th on, with one pixel to a row.
func (g *geometry) pixels(y Matrix, i, n int) kernel.Matrix {
	return kernel.RowMajor(y.Data[i*y.Cols:(i+n)*y.Cols], n*g.out.Height*g.out.Width, g.out.Channels)
}

// patches copies n pictures of x, from the i'th on, into padded, whose borders
// must be zero, and views them with one patch to a row.
func (g *geometry) patches(padded []float32, x Matrix, i, n int) kernel.Matrix {
	g.lines(x, padded, i, n, func(plain, padded []float32) { copy(padded, plain) })
	return kernel.Matrix{Data: padded, Rows: g.corners.First(n * g.out.Height * g.out.Width), Cols: g.elements}
}

// crop copies n pictures out of padded into x, from the i'th on.
func (g *geometry) crop(x Matrix, padded []float32, i, n int) {
	g.lines(x, padded, i, n, func(plain, padded []float32) { copy(plain, padded) })
}

// lines pairs each line of n pictures of x, from the i'th on, with its place in padded.
func (g *geometry) lines(x Matrix, padded []float32, i, n int, visit func(plain, padded []float32)) {
	width, pitch := g.in.Width*g.in.Channels, g.padded.Width*g.padded.Channels
	for picture := range n {
		from, to := x.Row(i+picture), padded[picture*g.padded.Len()+g.origin:]
		for line := range g.in.Height {
			visit(from[line*width:][:width], to[line*pitch:][:width])
		}
	}
}

// scatter sets padded to the gradient of n padded pictures, given that of their
// output pixels and the filters, one to a row. Patches overlap, but the pixels
// under any one tap do not, so each tap's product adds straight into place.
func (g *geometry) scatter(padded []float32, dy kernel.Matrix, filters Matrix, n int) {
	clear(padded)
	channels := kernel.Strided(g.in.Channels, 1)
	dx := kernel.Matrix{Rows: g.corners.First(n * g.out.Height * g.out.Width), Cols: channels}
	w := kernel.Matrix{Rows: kernel.Strided(filters.Rows, filters.Cols), Cols: channels}
	for i, tap := range g.taps {
		dx.Data, w.Data = padded[tap:], filters.Data[i*g.in.Channels:]
		kernel.Gemm(dx, dy, w, kernel.Options{Accumulate: true})
	}
}
