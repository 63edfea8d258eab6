package nn

import (
	"slices"

	"github.com/likewise/likewise/internal/nn/kernel"
)

// GatherMax passes messages over the edges of a sparse graph. Message i is row senders[i] of x plus row i of offsets,
// and the result has the greatest of each group of them, none of which may be empty. It equals a [Tape.Gather], a
// [Tape.Add] and a [Tape.Pool], but stores no message, and its backward step visits only the winners.
func (t *Tape) GatherMax(x, offsets *Value, senders, ends []int) *Value {
	offsets.mustBe("GatherMax", len(senders), x.Cols)
	y := t.record(t.matrix(len(ends), x.Cols), gatherMaxBackward, x, offsets)
	y.winners = slices.Grow(y.winners, len(y.Data))[:len(y.Data)]
	if y.learns {
		y.indices = append(y.indices, senders...)
	}
	kernel.GatherMax(y.Data, y.winners, kernel.Gathering{X: x.Data, Offsets: offsets.Data, Cols: x.Cols, Senders: senders, Ends: ends})
	return y
}

func gatherMaxBackward(t *Tape, y *Value) {
	dx, dOffsets, senders, cols := t.sink(y.x).Data, t.sink(y.w).Data, y.indices, y.Cols
	for at := 0; at < len(y.grad); at += cols {
		winners := y.winners[at:][:cols]
		for c, d := range y.grad[at:][:cols] {
			dx[senders[winners[c]]*cols+c] += d
			dOffsets[int(winners[c])*cols+c] += d
		}
	}
}

// ChoiceCrossEntropy takes a softmax over each group of a column of logits. It returns the negative log of the
// probability of the group's chosen row, averaged over groups.
func (t *Tape) ChoiceCrossEntropy(logits *Value, ends, chosen []int) *Value {
	logits.mustBe("ChoiceCrossEntropy", logits.Rows, 1)
	checkEnds("ChoiceCrossEntropy", ends, logits.Rows)
	slope := t.matrix(logits.Rows, 1)
	var total float32
	for i, g := range groups(ends) {
		total += softmax(g.of(slope).Data, g.of(logits.Matrix).Data) - logits.Data[chosen[i]]
		slope.Data[chosen[i]]--
	}
	return t.Scale(t.loss(logits, total, slope), float32(logits.Rows)/float32(max(len(ends), 1)))
}
