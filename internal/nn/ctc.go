package nn

import "math"

// Connectionist temporal classification (Graves et al., 2006) scores a sequence of labels against
// a longer sequence of frames. Each frame emits a label or the blank; repeats are merged, and then
// blanks are dropped. A sequence's probability is the sum over all the ways to emit it.

// Blank is the class that a frame emits between labels.
const Blank = 0

// CTC returns the negative log probability of each group's labels, averaged over groups. A row of
// logits is a frame. A group whose [SequenceCost] is infinite loses nothing, and has no gradient.
func (t *Tape) CTC(logits *Value, ends []int, labels [][]int) *Value {
	checkEnds("CTC", ends, logits.Rows)
	slope := t.matrix(logits.Rows, logits.Cols)
	for i := range slope.Rows {
		softmax(slope.Row(i), logits.Row(i))
	}
	var total float64
	for i, g := range groups(ends) {
		total += ctcSlope(g.of(slope), labels[i])
	}
	y := t.loss(logits, 0, slope)
	y.factor = 1 / float32(max(len(ends), 1))
	y.Data[0] = float32(total) * y.factor
	return y
}

// SequenceCost returns the negative log probability that frames emit the labels. Each row of frames
// holds the probability of each class. The cost is infinite if there are too few frames, or if it
// exceeds about 700, where a float64 underflows.
func SequenceCost(frames Matrix, labels []int) float64 {
	_, p := newLattice(labels).forward(frames)
	return -math.Log(p)
}

// A lattice lists the class of each state: the labels, with a blank before, between and after them.
type lattice []int

func newLattice(labels []int) lattice {
	l := make(lattice, 2*len(labels)+1)
	for i, label := range labels {
		l[2*i+1] = label
	}
	return l
}

// first returns the earliest state from which state s can be reached in one frame.
// The blank between two labels may be skipped only if they differ.
func (l lattice) first(s int) int {
	if s >= 2 && l[s] != l[s-2] {
		return s - 2
	}
	return max(s-1, 0)
}

// forward returns the probability of being in each state after 0, 1, 2... frames, and that of the whole sequence.
func (l lattice) forward(frames Matrix) (alpha []float64, p float64) {
	n := len(l)
	alpha = make([]float64, (frames.Rows+1)*n)
	alpha[0] = 1
	for i := range frames.Rows {
		before, after, emit := alpha[i*n:], alpha[(i+1)*n:], frames.Row(i)
		for s, class := range l {
			for _, a := range before[l.first(s) : s+1] {
				after[s] += a * float64(emit[class])
			}
		}
	}
	for _, a := range alpha[frames.Rows*n+max(n-2, 0):] {
		p += a
	}
	return alpha, p
}

// ctcSlope returns the cost of the labels, and replaces the frames' probabilities by its derivatives in their logits.
func ctcSlope(frames Matrix, labels []int) float64 {
	l := newLattice(labels)
	alpha, p := l.forward(frames)
	if p == 0 {
		clear(frames.Data)
		return 0
	}
	// beta is the probability that the frames after the i'th finish the sequence from each state.
	n := len(l)
	beta, earlier := make([]float64, n), make([]float64, n)
	beta[n-1], beta[max(n-2, 0)] = 1, 1
	for i := frames.Rows - 1; i >= 0; i-- {
		row := frames.Row(i)
		clear(earlier)
		for s, class := range l {
			for from := l.first(s); from <= s; from++ {
				earlier[from] += beta[s] * float64(row[class])
			}
		}
		for s, class := range l {
			row[class] -= float32(alpha[(i+1)*n+s] * beta[s] / p)
		}
		beta, earlier = earlier, beta
	}
	return -math.Log(p)
}
