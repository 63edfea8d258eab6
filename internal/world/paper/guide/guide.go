// Package guide is a network that guides beam search in the paper world. From a
// program's memory and the targets drawn and left, it estimates how many
// primitives remain.
package guide

import (
	_ "embed" // for the default guide
	"fmt"
	"sync"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/search"
)

const (
	variantWidth = 64
	headWidth    = 64

	// maxFileBytes is far above the size of a guide, so that a model file given by
	// mistake gets the error "not a guide" rather than "too large".
	maxFileBytes = 64 << 20
)

// The version fixes the features and the widths.
var format = nn.Format{Name: "likewise-guide", Version: "1", Noun: "guide"}

// A Network passes each variant's row of a summary through one shared layer, and the results through an MLP.
// It is safe for concurrent use.
type Network struct {
	params  nn.Params
	variant nn.Dense
	head    nn.MLP
}

func newNetwork() *Network {
	n := new(Network)
	n.variant = n.params.Dense("guise", features, variantWidth)
	n.head = n.params.MLP("head", variants*variantWidth, headWidth, headWidth, 1)
	return n
}

// remaining estimates a number of primitives for each summary, one to a row of x.
func (n *Network) remaining(t *nn.Tape, x *nn.Value) *nn.Value {
	each := t.Dense(t.Reshape(x, x.Rows*variants, features), n.variant, nn.ReLU)
	return t.MLP(t.Reshape(each, x.Rows, variants*variantWidth), n.head)
}

// Guide returns the guide for one search of a task.
func (n *Network) Guide(targets Targets) search.Guide {
	v := newSummariser(targets)
	return func(scores []float32, branches []search.Branch) {
		estimates := nn.Infer(func(t *nn.Tape) *nn.Value {
			x := t.Input(len(branches), variants*features)
			for i, b := range branches {
				seen := v.summary(b)
				seen.write(x.Row(i))
			}
			return n.remaining(t, x)
		})
		for i, remaining := range estimates.Data {
			scores[i] = -remaining
		}
	}
}

//go:generate go run ../../../../cmd/likewise train guide --out guide.safetensors
//go:embed guide.safetensors
var embedded []byte

// Default returns the embedded network.
var Default = sync.OnceValues(func() (*Network, error) { return unmarshal(embedded) })

// Marshal returns the network as a safetensors file.
func (n *Network) Marshal() ([]byte, error) {
	return format.Marshal(nil, &n.params)
}

// Load reads a file that Marshal made.
func Load(path string) (*Network, error) {
	data, err := disk.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	n, err := unmarshal(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w (likewise train guide makes a guide)", path, err)
	}
	return n, nil
}

func unmarshal(data []byte) (*Network, error) {
	f, err := nn.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	if err := format.Check(f); err != nil {
		return nil, err
	}
	n := newNetwork()
	if err := f.Load(&n.params); err != nil {
		return nil, err
	}
	return n, nil
}
