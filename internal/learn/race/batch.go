package race

import (
	"math"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/nn"
)

// A pair is the indices of two objects.
type pair struct{ a, b int32 }

// A batch is sets laid end to end, with the memory to encode them.
type batch struct {
	objects [][]float64
	ends    []int // of each set in objects
	pairs   []pair
	fans    []int // where each group of pairs ends

	column []float32
}

func (b *batch) load(sets []setfile.Set) {
	b.objects, b.ends = b.objects[:0], b.ends[:0]
	for _, set := range sets {
		b.objects = append(b.objects, set.Objects...)
		b.ends = append(b.ends, len(b.objects))
	}
}

// link lists the pairs of distinct objects: if ordered, in a group for each
// first object, and otherwise in a group for each set.
func (b *batch) link(ordered bool) {
	b.pairs, b.fans = b.pairs[:0], b.fans[:0]
	from := 0
	for _, to := range b.ends {
		for i := from; i < to; i++ {
			for j := from; j < to && (ordered || j < i); j++ {
				if i != j {
					b.pairs = append(b.pairs, pair{int32(i), int32(j)})
				}
			}
			if ordered {
				b.fans = append(b.fans, len(b.pairs))
			}
		}
		if !ordered {
			b.fans = append(b.fans, len(b.pairs))
		}
		from = to
	}
}

// width returns how many columns terms take. A layer needs one, if only of zeros.
func width(terms []term) int { return max(len(terms), 1) }

// encodeObjects returns a row for each object and a column for each term.
func (b *batch) encodeObjects(tape *nn.Tape, terms []term) *nn.Value {
	x := tape.Input(len(b.objects), width(terms))
	for k, t := range terms {
		b.column = t.column(b.column[:0], b.objects)
		for i, v := range b.column {
			x.Data[i*x.Cols+k] = v
		}
	}
	return x
}

// encodePairs returns a row for each pair and a column for each term.
func (b *batch) encodePairs(tape *nn.Tape, terms []term) *nn.Value {
	const block = 128 // rows that stay in the first-level cache while their columns are filled
	x, n := tape.Input(len(b.pairs), width(terms)), len(b.objects)
	b.column = b.column[:0]
	for _, t := range terms {
		b.column = t.column(b.column, b.objects)
	}
	for from := 0; from < len(b.pairs); from += block {
		pairs := b.pairs[from:min(from+block, len(b.pairs))]
		for k, t := range terms {
			t.View.fill(x.Data[from*x.Cols+k:], x.Cols, b.column[k*n:][:n], pairs)
		}
	}
	return x
}

// fill sets every stride'th number of dst to the view of a pair, roughly
// centred. The loops have no branch that depends on the data.
func (v view) fill(dst []float32, stride int, z []float32, pairs []pair) {
	const signBit = 1 << 31
	switch v {
	case own:
		for i, p := range pairs {
			dst[i*stride] = z[p.a]
		}
	case other:
		for i, p := range pairs {
			dst[i*stride] = z[p.b]
		}
	case both:
		for i, p := range pairs {
			dst[i*stride] = z[p.a] + z[p.b]
		}
	case distance:
		for i, p := range pairs {
			dst[i*stride] = 1.5*math.Float32frombits(math.Float32bits(z[p.a]-z[p.b])&^signBit) - 1.5
		}
	case square:
		for i, p := range pairs {
			d := z[p.a] - z[p.b]
			dst[i*stride] = d*d/3 - 0.6
		}
	case order:
		for i, p := range pairs {
			dst[i*stride] = float32(bit(z[p.a] > z[p.b]) - bit(z[p.a] < z[p.b]))
		}
	case same:
		for i, p := range pairs {
			dst[i*stride] = float32(2 * bit(z[p.a] == z[p.b]))
		}
	}
}

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
