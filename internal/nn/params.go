package nn

import (
	"math"
	"math/rand/v2"
)

// Params is an ordered group of named weights that are trained together. The
// zero value is empty. Weights are zero until [Params.Init] or [File.Load].
type Params struct {
	weights []*weight
}

type weight struct {
	Matrix // its columns are the last dimension of shape, and its rows all the others
	name   string
	shape  []uint64
	spread float64 // standard deviation of the initial values
}

func (p *Params) declare(name string, spread float64, dims ...int) *weight {
	w := &weight{name: name, shape: make([]uint64, len(dims)), spread: spread}
	size := 1
	for i, d := range dims {
		if d <= 0 {
			panic("nn: " + name + " has a dimension that is not positive")
		}
		w.shape[i] = uint64(d)
		size *= d
	}
	cols := dims[len(dims)-1]
	w.Matrix = NewMatrix(size/cols, cols)
	p.weights = append(p.weights, w)
	return w
}

// he returns the standard deviation of He initialisation, which keeps a signal's variance through a ReLU layer.
func he(inputs int) float64 { return math.Sqrt(2 / float64(inputs)) }

// Init draws layers' weights by He's rule and tables from the unit normal
// distribution, and zeroes biases.
func (p *Params) Init(rng *rand.Rand) {
	for _, w := range p.weights {
		if w.spread == 0 {
			clear(w.Data)
			continue
		}
		for i := range w.Data {
			w.Data[i] = float32(w.spread * rng.NormFloat64())
		}
	}
}

// Len returns how many numbers the weights hold.
func (p *Params) Len() int {
	n := 0
	for _, w := range p.weights {
		n += len(w.Data)
	}
	return n
}

// Snapshot returns a copy of all the weights, in buffer if that has room.
func (p *Params) Snapshot(buffer []float32) []float32 {
	buffer = buffer[:0]
	for _, w := range p.weights {
		buffer = append(buffer, w.Data...)
	}
	return buffer
}

// Restore sets the weights from a snapshot of p, or of Params declared in the same way.
func (p *Params) Restore(snapshot []float32) {
	if len(snapshot) != p.Len() {
		panic("nn: the snapshot is of other weights")
	}
	for _, w := range p.weights {
		snapshot = snapshot[copy(w.Data, snapshot):]
	}
}
