package fit

import (
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// A network is what model selection needs of an architecture: see [gated] and
// [general]. Its Forward returns a row for each set.
type network interface {
	setnet.Network

	// load resets b, and fills it with the network's inputs for each object of the sets.
	load(b *setnet.Batch, sets []setfile.Set)

	// number returns the standardised number that a row of output stands for.
	number(output []float32) float64

	// step makes one update on b, and returns the loss before it. The rate is a
	// share of the network's highest; see [phase] and [examples] for the rest.
	step(trainer *nn.Trainer, b *setnet.Batch, rate, lasso, tolerance float32) (loss float32)

	// without returns a copy that ignores the dropped inputs.
	without(dropped func(input) bool) network

	inputs() []input // those not dropped
	weights() *nn.Params
	maxObjects() int

	// rows measures the work on a set, in rows of a gated network's largest layer.
	rows(objects int) int
}

// sortedInputs returns the inputs of net, with those of each feature and view together.
func sortedInputs(net network) []input {
	inputs := slices.Clone(net.inputs())
	slices.SortStableFunc(inputs, func(a, b input) int { return a.Feature - b.Feature })
	return inputs
}

// featuresOf returns the features that net still sees.
func featuresOf(net network) (features []int) {
	for _, in := range slices.CompactFunc(sortedInputs(net), sameFeature) {
		features = append(features, in.Feature)
	}
	return features
}
