package setnet

import "github.com/likewise/likewise/internal/nn"

// A batch is some sets as a network sees them.
type batch struct {
	Layout
	objects *nn.Value // scaled, a row for each
	samples []Sample  // as given; a network never reads their answers

	// Scratch space for a network and a loss, so that a step need not allocate.
	rows, others, groups []int
}

func (b *batch) load(t *nn.Tape, samples []Sample, s Scaling) {
	b.Reset()
	for _, sample := range samples {
		b.Add(sample.Objects.Rows)
	}
	b.samples, b.objects = samples, t.Input(len(b.Owners), len(s.Scales))
	for set, sample := range samples {
		from, _ := b.span(set)
		for i := range sample.Objects.Rows {
			s.apply(b.objects.Row(from+i), sample.Objects.Row(i))
		}
	}
}

// group sets b.groups to the ends of a matrix that has rows(n) rows for each set
// of n objects, and returns how many it has in all.
func (b *batch) group(rows func(objects int) int) int {
	total := 0
	b.groups = b.groups[:0]
	for _, s := range b.samples {
		total += rows(s.Objects.Rows)
		b.groups = append(b.groups, total)
	}
	return total
}
