package setnet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/nn"
)

// The names of the architectures.
const (
	MLP         = "mlp"
	SortedMLP   = "sorted-mlp"
	DeepSets    = "deep-sets"
	GNN         = "gnn"
	Exhaustive  = "exhaustive"
	Attention   = "pair-attention"
	MinPlus     = "min-plus"
	Subsets     = "subsets"
	Interaction = "interaction"
	Table       = "table"
)

var architectures = map[string]architecture{
	MLP:         {build: newFlat, rows: oneRow, limit: maxPaired, fixedSize: true, perObject: true},
	SortedMLP:   {build: newFlat, rows: oneRow, limit: maxPaired, fixedSize: true, perObject: true},
	DeepSets:    {build: newDeepSets, rows: objectRows, limit: maxObjects, perObject: true},
	GNN:         {build: newGNN, rows: pairRows, limit: maxPaired, perObject: true},
	Exhaustive:  {build: newExhaustive, rows: subsetRows, limit: maxSearched},
	Attention:   {build: newAttention, rows: unorderedRows, limit: maxPaired},
	MinPlus:     {build: newMinPlus, rows: pairRows, limit: maxPaired, addsCosts: true},
	Subsets:     {build: newSubsets, rows: subsetRows, limit: maxSearched, addsFeatures: true},
	Interaction: {build: newInteraction, rows: pairRows, limit: maxPaired, perObject: true},
	Table:       {build: newTable, rows: objectRows, limit: maxPaired, addsCosts: true},
}

// An architecture is a family of networks.
type architecture struct {
	build func(p *nn.Params, d Design) layers
	rows  func(objects int) int // how many rows a set makes in the largest layer
	limit int                   // the most objects in a set

	fixedSize    bool // it has inputs for only Design.Objects objects
	perObject    bool // it can answer for each object
	addsCosts    bool // its answer is a sum of costs, so it must be a number and must not be centred
	addsFeatures bool // it adds up objects' features, so they must not be centred
}

// layers is the part of a [Model] that depends on its architecture.
type layers interface {
	// forward returns a row of Design.outputs numbers for each set of b, or each object
	// if the design is PerObject, given x, which is b.Objects standardised.
	forward(t *nn.Tape, b *Batch, x *nn.Value) *nn.Value

	// inputLayers returns the layers that read features. Input i of each
	// depends on feature i modulo Design.Features, and on no other.
	inputLayers() []nn.Dense
}

func oneRow(int) int       { return 1 }
func objectRows(n int) int { return n }
func pairRows(n int) int   { return n * n }

// Each limit on a set keeps a layer to 65,536 rows: 16 MB at width 64.
const (
	maxObjects  = 1 << 16
	maxPaired   = 1 << 8
	maxSearched = 16
)

// The limits on a design keep its weights under 1 GB.
const (
	maxFeatures = 1 << 10
	maxClasses  = 1 << 12
	maxWidth    = 1 << 9
	maxDepth    = 8
	maxRounds   = 64
)

// networks returns the names of all architectures, in alphabetical order.
func networks() []string { return slices.Sorted(maps.Keys(architectures)) }

// AnswersPerObject reports whether an architecture can have a [Design.PerObject].
func AnswersPerObject(network string) bool { return architectures[network].perObject }

// A Pooling is a way to make one row of many, column by column.
type Pooling string

// The poolings.
const (
	Sum  Pooling = "sum"
	Mean Pooling = "mean"
	Max  Pooling = "max"
	Min  Pooling = "min"
)

var poolings = map[Pooling]nn.Pooling{Sum: nn.Sum, Mean: nn.Mean, Max: nn.Max, Min: nn.Min}

// A Design says which network to build. An architecture ignores the fields that it has no use for.
type Design struct {
	Network string `json:"network"`
	Classes int    `json:"classes,omitempty"` // 0 if the answer is a number

	// PerObject, unless zero, gives each object an answer of that many numbers, in place of one for the set.
	PerObject int `json:"perObject,omitempty"`

	// Features is an object's length, and Objects the size of the largest set
	// in training. [New] reads them from the samples where they are zero.
	Features int `json:"features,omitempty"`
	Objects  int `json:"objects,omitempty"`

	Width   int     `json:"width,omitempty"`   // of hidden layers; default 64
	Depth   int     `json:"depth,omitempty"`   // hidden layers in each MLP; default 2
	Rounds  int     `json:"rounds,omitempty"`  // of message passing, or of Bellman-Ford; default 1
	Pooling Pooling `json:"pooling,omitempty"` // default Sum

	// Conditioned makes three networks easier to train on large sets. [DeepSets] and [GNN] bring what
	// they pool to zero mean and unit variance. They and [Exhaustive] also start from other weights.
	Conditioned bool `json:"conditioned,omitempty"`

	// Recurrent makes a [GNN] easier to train over many rounds. All but its first have the same weights,
	// read the features again, and add to an object's state. It takes the place of Conditioned.
	Recurrent bool `json:"recurrent,omitempty"`

	// Gain is the standard deviation that features are scaled to; default 1. More
	// helps where the answer depends on differences that are small beside their range.
	Gain float64 `json:"gain,omitempty"`

	// Key is the feature by which [SortedMLP] orders objects. [MinPlus] starts
	// at the object whose Key is least, and ends at the one whose Key is
	// closest to its feature Goal. [Table] takes the first object's Goal for the capacity.
	Key  int `json:"key,omitempty"`
	Goal int `json:"goal,omitempty"`
}

// MaxObjects returns the size of the largest set that the network takes, or 0 if it is unknown.
func (d Design) MaxObjects() int {
	a := architectures[d.Network]
	if a.fixedSize && d.Objects > 0 {
		return min(d.Objects, a.limit)
	}
	return a.limit
}

func (d Design) withDefaults() Design {
	d.Width, d.Depth, d.Rounds = cmp.Or(d.Width, 64), cmp.Or(d.Depth, 2), cmp.Or(d.Rounds, 1)
	d.Pooling, d.Gain = cmp.Or(d.Pooling, Sum), cmp.Or(d.Gain, 1)
	return d
}

// Check returns the reason why the network cannot be built, if there is one. Features and Objects must be set.
func (d Design) Check() error {
	d = d.withDefaults()
	a, ok := architectures[d.Network]
	if !ok {
		return fmt.Errorf("unknown network %q (choose from %s)", d.Network, strings.Join(networks(), ", "))
	}
	if _, ok := poolings[d.Pooling]; !ok {
		return fmt.Errorf("unknown pooling %q (choose from sum, mean, max, min)", d.Pooling)
	}
	if d.PerObject > 0 && !a.perObject {
		return fmt.Errorf("%s answers for a set, not for each object; choose another network", d.Network)
	}
	if (a.addsCosts || d.PerObject > 0) && d.Classes > 0 {
		return fmt.Errorf("%s answers with a number, not a class; choose another network", d.Network)
	}
	if !finite(d.Gain) || d.Gain < 0 {
		return fmt.Errorf("the gain is %v, want a positive number", d.Gain)
	}
	for _, field := range []struct {
		name               string
		value, least, most int
	}{
		{"objects in a set", d.Objects, 1, a.limit},
		{"features", d.Features, 1, maxFeatures},
		{"classes", d.Classes, 0, maxClasses},
		{"numbers in an object's answer", d.PerObject, 0, maxFeatures},
		{"units in a layer", d.Width, 1, maxWidth},
		{"hidden layers", d.Depth, 1, maxDepth},
		{"rounds", d.Rounds, 1, maxRounds},
		{"as its key feature", d.Key, 0, d.Features - 1},
		{"as its goal feature", d.Goal, 0, d.Features - 1},
	} {
		if field.value < field.least || field.value > field.most {
			return fmt.Errorf("%s takes %d to %d %s, not %d", d.Network, field.least, field.most, field.name, field.value)
		}
	}
	return nil
}

// outputs returns the length of an answer: a number, a logit for each class, or an object's numbers.
func (d Design) outputs() int { return max(d.Classes, d.PerObject, 1) }

// hidden declares Depth layers of Width, for use with [rectified].
func (d Design) hidden(p *nn.Params, name string, in int) nn.MLP {
	return p.MLP(name, append([]int{in}, slices.Repeat([]int{d.Width}, d.Depth)...)...)
}

// mlp declares Depth hidden layers and a linear one.
func (d Design) mlp(p *nn.Params, name string, in, out int) nn.MLP {
	return append(d.hidden(p, name, in), p.Dense(name+".out", d.Width, out))
}
