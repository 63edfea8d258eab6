package nn

import (
	"encoding/binary"
	"hash/crc32"
	"testing"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// A stored model can be made again from its seed only while every op rounds as it
// did. The checksums were taken with AVX-512, and must hold with all assembly.
func TestSameWeightsOnEveryMachine(t *testing.T) {
	if kernel.Name() == "portable" {
		t.Skip("the portable kernels round differently")
	}
	pictures, sets := newCNN(2, 2), newGNN(2, 1, 21)
	wide := newGNN(2, 1, 67) // enough for the kernels that skip zeros
	painting := func(t *Tape, shard int) *Value {
		x := t.Reshape(t.Const(pictures.pictures[shard]), 2, pictures.head[0].In)
		y := t.MLP(x, pictures.head)
		target := t.Sigmoid(t.Columns(x, 0, y.Cols)).Matrix
		return t.Add(t.SquaredError(t.Sigmoid(t.Tanh(y)), target), t.BinaryCrossEntropy(y, target))
	}
	for _, c := range []struct {
		name   string
		params *Params
		loss   func(*Tape, int) *Value
		want   uint32
	}{
		{"pictures", &pictures.Params, pictures.loss, 0x98b1bf98},
		{"painting", &pictures.Params, painting, 0x9551810},
		{"sets", &sets.Params, sets.loss, 0x7b2cd272},
		{"wide sets", &wide.Params, wide.loss, 0x710d4f38},
	} {
		tr := NewTrainer(c.params)
		for step := range 3 {
			tr.Step(Cosine(1e-3, step, 3), 2, c.loss)
		}
		sum := crc32.NewIEEE()
		if err := binary.Write(sum, binary.LittleEndian, c.params.Snapshot(nil)); err != nil {
			t.Fatal(err)
		}
		if sum.Sum32() != c.want {
			t.Errorf("%s: the weights' checksum is %#x with %s, want %#x", c.name, sum.Sum32(), kernel.Name(), c.want)
		}
	}
}
