package race

import (
	"math"
	"slices"

	"github.com/likewise/likewise/internal/format/setfile"
)

// A view is a way of showing one feature of an object, or of a pair, to a network.
type view string

const (
	own      view = "own"      // of the object, or of the first of a pair
	other    view = "other"    // of the second
	both     view = "both"     // the sum of the two
	distance view = "distance" // the magnitude of their difference
	square   view = "square"   // its square
	order    view = "order"    // its sign
	same     view = "same"     // whether it is zero
)

var pairViews = []view{own, other, both, distance, square, order, same}

// A term is one input of a network. Each is kept or dropped by itself.
type term struct {
	Feature int      `json:"feature"`
	View    view     `json:"view"`
	Paired  bool     `json:"paired,omitempty"` // it describes a pair, not an object
	Level   *float64 `json:"level,omitempty"`  // if set, the feature stands for whether it has this value

	// The feature is first standardised by these.
	Mean  float64 `json:"mean"`
	Scale float64 `json:"scale"`
}

// maxLevels is the most values that a number may take and also be shown as a category.
const maxLevels = 32

// termsOf returns each view of each feature that varies in sets. Numbers of few
// values are shown as categories too, if levels is set.
func termsOf(features []feature, levels, paired bool, views ...view) []term {
	var terms []term
	for f, feature := range features {
		for _, v := range views {
			relative := v != own && v != other && v != both
			switch {
			case len(feature.values) < 2:
				continue
			case len(feature.values) == 2 && (v == square || v == distance): // these would repeat same
			case !feature.named || len(feature.values) == 2 || v == same:
				terms = append(terms, term{Feature: f, View: v, Paired: paired, Mean: feature.mean, Scale: 1 / feature.spread})
			}
			if n := len(feature.values); !relative && n > 2 && (feature.named || levels && n <= maxLevels) {
				for _, level := range feature.values {
					terms = append(terms, term{Feature: f, View: v, Paired: paired, Level: &level, Mean: 1 / float64(n), Scale: 2})
				}
			}
		}
	}
	return terms
}

// A feature is what the training sets show of a column.
type feature struct {
	named        bool
	mean, spread float64
	values       []float64 // in order; cut short once there are too many to be categories
}

func describe(values []float64, named bool) feature {
	f := feature{named: named}
	for _, v := range values {
		f.mean += v / float64(len(values))
		if len(f.values) <= setfile.MaxCategories {
			if i, ok := slices.BinarySearch(f.values, v); !ok {
				f.values = slices.Insert(f.values, i, v)
			}
		}
	}
	for _, v := range values {
		f.spread += (v - f.mean) * (v - f.mean) / float64(len(values))
	}
	f.spread = math.Sqrt(f.spread)
	if f.spread < 1e-100 || len(f.values) < 2 {
		f.spread = 1
	}
	return f
}

// maxInput keeps a value far outside those of training from overflowing a network.
const maxInput = 1e6

// column appends the term's standardised feature for each of objects.
func (t *term) column(dst []float32, objects [][]float64) []float32 {
	if t.Level != nil {
		for _, object := range objects {
			dst = append(dst, float32((float64(bit(object[t.Feature] == *t.Level))-t.Mean)*t.Scale))
		}
		return dst
	}
	for _, object := range objects {
		v := (object[t.Feature] - t.Mean) * t.Scale
		if math.Abs(v) > maxInput {
			v = math.Copysign(maxInput, v)
		}
		dst = append(dst, float32(v))
	}
	return dst
}
