// Package guide is a small network that tells package synth where to look first. It sees how a task's outputs differ
// from its inputs, and how the objects of one segmentation line up with that. It predicts whether the program uses the
// segmentation and, if so, which primitives. It is trained on generated tasks, by internal/dev/traingrid.
package guide

import (
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/world/grid/term"
)

// Format is that of a guide's file. Its version changes with the meaning of the features.
var Format = nn.Format{Name: "likewise-grid-guide", Version: "1", Noun: "grid guide", BFloat16: true}

// Hidden is the width of the network's one hidden layer.
const Hidden = 96

// scale is what weights are multiplied by before they are rounded. Whole numbers add up alike on every machine.
const scale = 1 << 8

// A Network has an output for each of some names: the log of the odds that a program uses what has that name, over
// those odds in all tasks.
type Network struct {
	outputs         map[string]int
	weights, biases [2][]int32
}

//go:generate go run ../../../dev/traingrid guide.safetensors
//go:embed guide.safetensors
var embedded []byte

// Default returns the embedded network.
var Default = sync.OnceValue(func() *Network {
	n, err := Unmarshal(embedded)
	if err != nil {
		panic(err)
	}
	return n
})

// Unmarshal reads a guide's file.
func Unmarshal(data []byte) (*Network, error) {
	var names []string
	var params nn.Params
	f, err := nn.Unmarshal(data)
	if err == nil {
		err = Format.Check(f)
	}
	if err == nil {
		err = json.Unmarshal([]byte(f.Meta["design"]), &names)
	}
	if err != nil {
		return nil, err
	}
	n, layers := &Network{outputs: map[string]int{}}, params.MLP("guide", Features, Hidden, len(names))
	if err := f.Load(&params); err != nil {
		return nil, err
	}
	for i, name := range names {
		n.outputs[name] = i
	}
	for i, unit := range [2]float64{Unit, Unit * scale} {
		n.weights[i], n.biases[i] = rounded(layers[i].Weights().Data, scale), rounded(layers[i].Bias(), unit*scale)
	}
	return n, nil
}

func rounded(weights []float32, times float64) (all []int32) {
	for _, w := range weights {
		all = append(all, int32(math.Round(float64(w)*times)))
	}
	return all
}

// NameOf returns the name of a segmentation's output. Those that ignore a colour have the same one for all colours.
func NameOf(by *term.Segmentation) string {
	name, _, ignores := strings.Cut(by.Name, "-but-")
	if ignores {
		name += "-but"
	}
	return term.EachWord + ":" + name
}

// Predict returns the outputs for a segmentation, given its scenes of the examples. They are in tenths of a nat, and 0
// for a name that the network was not trained on.
func (n *Network) Predict(c *Change, scenes []*term.Scene) func(name string) int {
	add := func(sums, weights, inputs []int32) []int32 {
		sums = slices.Clone(sums)
		for i, v := range inputs {
			if v > 0 { // no feature is negative, so this is the hidden layer's ReLU
				for j, w := range weights[i*len(sums):][:len(sums)] {
					sums[j] += v * w
				}
				c.Work += len(sums) * 2 / 3
			}
		}
		return sums
	}
	if c.sums == nil {
		c.sums = add(n.biases[0], n.weights[0], c.features)
	}
	hidden := add(c.sums, n.weights[0][taskFeatures*Hidden:], c.Features(scenes)[taskFeatures:])
	outputs := add(n.biases[1], n.weights[1], hidden)
	return func(name string) int {
		if i, ok := n.outputs[name]; ok {
			return int(outputs[i] / (Unit * scale * scale / 10))
		}
		return 0
	}
}
