package fit

import (
	"math"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/nn/kernel"
	"github.com/likewise/likewise/internal/nn/setnet"
)

// An input is one number that a network is given about an object, or about a
// pair of objects. Pruning keeps or drops inputs one by one.
type input struct {
	Feature int      `json:"feature"`
	View    view     `json:"view"`
	Paired  bool     `json:"paired,omitempty"` // it describes a pair, not an object
	Level   *float64 `json:"level,omitempty"`  // if set, the input is one-hot: whether the feature has this value
	Blank   bool     `json:"blank,omitempty"`  // if set, the input is whether the feature is blank

	// The feature is standardised by these before the view is taken. A blank one counts as the mean.
	Mean  float64 `json:"mean"`
	Scale float64 `json:"scale"`
}

// A view is a way to make an input from one feature of an object, or of a pair.
type view string

const (
	own      view = "own"      // the feature of the object, or of the first of a pair
	other    view = "other"    // that of the second
	both     view = "both"     // the sum of the two
	distance view = "distance" // the absolute value of their difference
	square   view = "square"   // the square of their difference
	order    view = "order"    // the sign of their difference
	same     view = "same"     // whether they are equal
)

var allViews = []view{own, other, both, distance, square, order, same}

func sameFeature(a, b input) bool { return a.Feature == b.Feature }

func sameView(a, b input) bool {
	return a.Feature == b.Feature && a.View == b.View && a.Paired == b.Paired && (a.Level == nil) == (b.Level == nil) && a.Blank == b.Blank
}

// maxLevels is the most values that a numeric feature may take and also be given one-hot.
const maxLevels = 32

// inputsOf returns each of the views of each feature that varies. Categories are
// one-hot, and if oneHot is set, numbers with few values are one-hot as well.
func inputsOf(features []column, oneHot, paired bool, views ...view) []input {
	var inputs []input
	for f, c := range features {
		values := len(c.values)
		for _, v := range views {
			compares := v != own && v != other && v != both
			if c.blanks && !c.categorical && !compares {
				inputs = append(inputs, input{Feature: f, View: v, Paired: paired, Blank: true, Scale: 2})
			}
			switch {
			case values < 2:
				continue
			case values == 2 && (v == square || v == distance): // these would only repeat the view same
			case !c.categorical || values == 2 || v == same:
				inputs = append(inputs, input{Feature: f, View: v, Paired: paired, Mean: c.mean, Scale: 1 / c.spread})
			}
			if !compares && values > 2 && (c.categorical || oneHot && values <= maxLevels) {
				for _, level := range c.values {
					inputs = append(inputs, input{Feature: f, View: v, Paired: paired, Level: &level, Mean: 1 / float64(values), Scale: 2})
				}
			}
		}
	}
	return inputs
}

// encode sets dst to a row for each object, whose column k is the standardised feature of inputs[k].
func encode(dst nn.Matrix, inputs []input, objects [][]float64) {
	const limit = 1e6 // standard deviations: a value far outside those of training must not overflow a network
	for i, object := range objects {
		row := dst.Row(i)[:len(inputs)]
		for k := range inputs {
			in := &inputs[k]
			v := object[in.Feature]
			switch {
			case in.Level != nil:
				v = float64(bit(v == *in.Level))
			case in.Blank:
				v = float64(bit(math.IsNaN(v)))
			case math.IsNaN(v):
				v = in.Mean
			}
			if v = (v - in.Mean) * in.Scale; math.Abs(v) > limit {
				v = math.Copysign(limit, v)
			}
			row[k] = float32(v)
		}
	}
}

// width returns how many columns the inputs take. A layer needs at least one, if only of zeros.
func width(inputs []input) int { return max(len(inputs), 1) }

// pairValues returns a row for each of b.Pairs, and a column for each input. The
// last columns of b.Objects must hold the inputs' features, as [encode] writes them.
func pairValues(t *nn.Tape, b *setnet.Batch, inputs []input) *nn.Value {
	const block = 128 // rows that stay in the first-level cache while their columns are filled
	columns := t.Input(b.Objects.Cols, b.Objects.Rows)
	kernel.Transpose(columns.Data, b.Objects.Data, b.Objects.Rows, b.Objects.Cols)
	x := t.Input(len(b.Pairs.From), width(inputs))
	for start := 0; start < x.Rows; start += block {
		end := min(start+block, x.Rows)
		for k, in := range inputs {
			feature := columns.Row(columns.Rows - len(inputs) + k)
			in.View.fill(x.Data[start*x.Cols+k:], x.Cols, feature, b.Pairs.From[start:end], b.Pairs.To[start:end])
		}
	}
	return x
}

// fill sets dst[i×stride] to the view of the pair z[from[i]], z[to[i]]. The constants
// roughly centre and scale each view. For speed, no loop branches on the data.
func (v view) fill(dst []float32, stride int, z []float32, from, to []int) {
	const signBit = 1 << 31
	to = to[:len(from)] // spares a bounds check in each loop
	switch v {
	case own:
		for i, a := range from {
			dst[i*stride] = z[a]
		}
	case other:
		for i, b := range to {
			dst[i*stride] = z[b]
		}
	case both:
		for i, a := range from {
			dst[i*stride] = z[a] + z[to[i]]
		}
	case distance:
		for i, a := range from {
			dst[i*stride] = 1.5*math.Float32frombits(math.Float32bits(z[a]-z[to[i]])&^signBit) - 1.5
		}
	case square:
		for i, a := range from {
			d := z[a] - z[to[i]]
			dst[i*stride] = d*d/3 - 0.6
		}
	case order:
		for i, a := range from {
			dst[i*stride] = float32(bit(z[a] > z[to[i]]) - bit(z[a] < z[to[i]]))
		}
	case same:
		for i, a := range from {
			dst[i*stride] = float32(2 * bit(z[a] == z[to[i]]))
		}
	}
}

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
