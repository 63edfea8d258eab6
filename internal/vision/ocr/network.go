package ocr

import (
	"math"
	"strconv"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/vision/raster"
)

// features is the length of the vector that describes a frame.
const features = 80

// dilations are the distances, in frames, at which each layer of context looks left and right.
// Together they reach a line's height, so a frame in the middle of a ring sees all of it.
var dilations = [...]int{1, 2, 3}

// A Network reads print. Its weights are zero until they are initialised or loaded.
type Network struct {
	Params nn.Params

	convs   [3]nn.Conv
	frame   nn.Dense
	context [len(dilations)]nn.Dense
	classes nn.Dense
	isText  nn.MLP
}

// NewNetwork returns an untrained network.
func NewNetwork() *Network {
	n := new(Network)
	p := &n.Params
	n.convs[0] = p.Conv("conv.0", nn.Shape{Height: frameWidth, Width: lineHeight, Channels: 1}, 16, 4, 2)
	n.convs[1] = p.Conv("conv.1", n.convs[0].Out, 32, 3, 1)
	n.convs[2] = p.Conv("conv.2", n.convs[1].Out, 32, 3, 2)
	n.frame = p.Dense("frame", n.convs[2].Out.Len(), features)
	for i := range n.context {
		n.context[i] = p.Dense("context."+strconv.Itoa(i), 3*features, features)
	}
	n.classes = p.Dense("classes", features, 1+len(Alphabet))
	n.isText = p.MLP("text", 2*features, 32, 1)
	return n
}

// Read is like the package's [Read], with this network.
func (n *Network) Read(ink raster.Plane[uint8]) Reading {
	line := normalise(ink)
	if line.Rows == 0 {
		return Reading{}
	}
	var r Reading
	r.frames = nn.Infer(func(t *nn.Tape) *nn.Value {
		x, ends := n.describe(t, []nn.Matrix{line})
		r.isText = 1 / (1 + math.Exp(-float64(n.textLogits(t, x, ends).Data[0])))
		return t.Dense(x, n.classes, nn.Linear)
	})
	for i := range r.frames.Rows {
		nn.Softmax(r.frames.Row(i), r.frames.Row(i))
	}
	return r
}

// A Sample is a crop to train on.
type Sample struct {
	Ink raster.Plane[uint8]
	// Text is empty if the crop is not upright print. Its characters must be in the [Alphabet].
	Text string
}

// Loss returns the mean cost of the samples' texts, or of their having none.
func (n *Network) Loss(t *nn.Tape, samples []Sample) *nn.Value {
	lines := make([]nn.Matrix, len(samples))
	for i, s := range samples {
		lines[i] = normalise(s.Ink)
	}
	x, ends := n.describe(t, lines)

	isText := nn.NewMatrix(len(samples), 1)
	var textFrames, textEnds []int
	var labels [][]int
	for i, s := range samples {
		if s.Text == "" {
			continue
		}
		classes, ok := classesOf(s.Text)
		if !ok {
			panic("ocr: " + strconv.Quote(s.Text) + " is not in the alphabet")
		}
		for frame := ends[i] - lines[i].Rows/frameWidth; frame < ends[i]; frame++ {
			textFrames = append(textFrames, frame)
		}
		isText.Data[i], textEnds, labels = 1, append(textEnds, len(textFrames)), append(labels, classes)
	}
	spelling := t.CTC(t.Dense(t.Gather(x, textFrames), n.classes, nn.Linear), textEnds, labels)
	return t.Add(
		t.BinaryCrossEntropy(n.textLogits(t, x, ends), isText),
		t.Scale(spelling, float32(len(labels))/float32(len(samples))))
}

// describe returns a row of features for each frame of the lines, and the row at which each line ends.
func (n *Network) describe(t *nn.Tape, lines []nn.Matrix) (x *nn.Value, ends []int) {
	// The lines are joined into one picture. With a blank frame on each side, no convolution sees two of them.
	var kept []int
	frames := 1
	for _, line := range lines {
		for range line.Rows / frameWidth {
			kept = append(kept, frames)
			frames++
		}
		ends = append(ends, len(kept))
		frames++
	}
	const frameLen = frameWidth * lineHeight
	x = t.Input(1, frames*frameLen)
	at := 0
	for _, line := range lines {
		at += frameLen
		at += copy(x.Data[at:], line.Data)
	}
	for _, c := range n.convs {
		x = t.Conv(x, c.Resized(frames*c.In.Height, c.In.Width), nn.ReLU)
	}
	x = t.Gather(t.Reshape(x, frames, n.frame.In), kept)
	x = t.Dense(t.Normalize(x), n.frame, nn.Linear)
	for i, layer := range n.context {
		x = t.Add(x, t.Dense(windows(t, t.Normalize(x), ends, dilations[i]), layer, nn.ReLU))
	}
	return t.Normalize(x), ends
}

// windows joins each row of x with those at a distance before and after it, which are zeros beyond its line.
func windows(t *nn.Tape, x *nn.Value, ends []int, distance int) *nn.Value {
	rows := make([]int, 0, 3*x.Rows)
	start := 0
	for _, end := range ends {
		for i := start; i < end; i++ {
			for _, j := range [...]int{i - distance, i, i + distance} {
				if j < start || j >= end {
					j = x.Rows
				}
				rows = append(rows, j)
			}
		}
		start = end
	}
	return t.Reshape(t.Gather(t.Stack(x, t.Input(1, x.Cols)), rows), x.Rows, 3*x.Cols)
}

// textLogits returns the log odds that each line is print.
func (n *Network) textLogits(t *nn.Tape, x *nn.Value, ends []int) *nn.Value {
	return t.MLP(t.Concat(t.Pool(x, ends, nn.Mean), t.Pool(x, ends, nn.Max)), n.isText)
}
