package scan

import "slices"

// A field is the medium pixels of the print. Its filters are separable, and act on a value for each of those pixels,
// so that they spend no time on bare paper.
type field struct {
	// pixels are indices in the medium picture.
	pixels []int32
	// lines are the unbroken runs along rows, and then those along columns, as indices in pixels.
	lines  [][]int32
	padded []float32
}

func newField(s *source, p *paper) *field {
	f, printed := &field{}, p.printed()
	columns := make([][]int32, s.medium.W)
	var down [][]int32
	for y := range s.medium.H + 1 {
		var row []int32
		for x := range s.medium.W + 1 {
			if x < s.medium.W && y < s.medium.H && printed.At(x/s.step, y/s.step) {
				row, columns[x] = append(row, int32(len(f.pixels))), append(columns[x], int32(len(f.pixels)))
				f.pixels = append(f.pixels, int32(y*s.medium.W+x))
				continue
			}
			if row != nil {
				f.lines, row = append(f.lines, row), nil
			}
			if x < s.medium.W && columns[x] != nil {
				down, columns[x] = append(down, columns[x]), nil
			}
		}
	}
	f.lines = append(f.lines, down...)
	return f
}

// window returns a copy of the values along a line, with the first and the last repeated reach times.
func (f *field) window(values []float32, line []int32, reach int) []float32 {
	f.padded = slices.Grow(f.padded[:0], len(line)+2*reach)[:len(line)+2*reach]
	for i := range reach {
		f.padded[i], f.padded[reach+len(line)+i] = values[line[0]], values[line[len(line)-1]]
	}
	for i, at := range line {
		f.padded[reach+i] = values[at]
	}
	return f.padded
}

// convolve takes the weights of a symmetric kernel, from its middle outwards.
func (f *field) convolve(values, kernel []float32) {
	reach := len(kernel) - 1
	for _, line := range f.lines {
		w := f.window(values, line, reach)
		for i, at := range line {
			sum := kernel[0] * w[i+reach]
			for d := 1; d <= reach; d++ {
				sum += kernel[d] * (w[i+reach-d] + w[i+reach+d])
			}
			values[at] = sum
		}
	}
}

// dilate replaces each value by the greatest within reach.
func (f *field) dilate(values []float32, reach int) {
	for _, line := range f.lines {
		w := f.window(values, line, reach)
		for i, at := range line {
			values[at] = slices.Max(w[i : i+2*reach+1])
		}
	}
}

// erode replaces each value by the least within reach.
func (f *field) erode(values []float32, reach int) {
	for _, line := range f.lines {
		w := f.window(values, line, reach)
		for i, at := range line {
			values[at] = slices.Min(w[i : i+2*reach+1])
		}
	}
}

// denoise averages each value with the pairs of opposite neighbours that are both within a limit of it, so that
// neither an edge nor a slope moves.
func (f *field) denoise(values []float32, limit float32) {
	const reach = 2
	for _, line := range f.lines {
		w := f.window(values, line, reach)
		for i, at := range line {
			v := w[i+reach]
			sum, n := v, float32(1)
			for d := 1; d <= reach; d++ {
				if a, b := w[i+reach-d], w[i+reach+d]; a < v+limit && a > v-limit && b < v+limit && b > v-limit {
					sum, n = sum+a+b, n+2
				}
			}
			values[at] = sum / n
		}
	}
}
