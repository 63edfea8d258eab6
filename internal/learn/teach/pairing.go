package teach

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// pairings is an example, with every way in which one of its inputs could have become one of its outputs.
type pairings struct {
	inputs []latent.Symbol
	links  []link
	groups [][]int // for each input, and then for each output, the indices of its links
}

// A link is the hypothesis that an input object became a certain output object.
type link struct {
	input   int
	choices []int // what each head would then have chosen
}

func (m *mapper) pairings(e Example) pairings {
	p := pairings{groups: make([][]int, len(e.Input)+len(e.Output))}
	for i, from := range e.Input {
		p.inputs = append(p.inputs, m.model.Symbol(from))
		for j, to := range e.Output {
			shape := m.model.Class(to.Shape)
			if to.Shape == from.Shape {
				shape = m.model.Unseen() // which stands for "unchanged"
			} else if shape == m.model.Unseen() {
				continue // no primitive makes an unseen shape
			}
			l := link{input: i}
			for _, h := range m.heads {
				if h.writes == nil {
					l.choices = append(l.choices, shape)
				} else {
					l.choices = append(l.choices, h.writes.of(board.Cell(to)))
				}
			}
			for _, g := range []int{i, len(e.Input) + j} {
				p.groups[g] = append(p.groups[g], len(p.links))
			}
			p.links = append(p.links, l)
		}
	}
	return p
}

// loss samples an output for each input, and an input for each output, and
// returns the heads' cross-entropy on those links.
func (m *mapper) loss(t *nn.Tape, batch []pairings, rng *rand.Rand) *nn.Value {
	var inputs []latent.Symbol
	for _, p := range batch {
		inputs = append(inputs, p.inputs...)
	}
	logits := m.logits(t, inputs)
	probabilities := make([]nn.Matrix, len(logits))
	for k, l := range logits {
		probabilities[k] = t.Input(l.Rows, l.Cols).Matrix
		for i := range l.Rows {
			nn.Softmax(probabilities[k].Row(i), l.Row(i))
		}
	}

	rows, labels, first := make([]int, 0, 2*len(inputs)), make([][]int, len(m.heads)), 0
	for _, p := range batch {
		weights := t.Input(1, len(p.links)).Data
		for i, l := range p.links {
			weights[i] = 1
			for k, choice := range l.choices {
				weights[i] *= probabilities[k].Row(first + l.input)[choice]
			}
		}
		for _, group := range p.groups {
			if len(group) == 0 {
				continue
			}
			l := p.links[sample(rng, group, weights)]
			rows = append(rows, first+l.input)
			for k, choice := range l.choices {
				labels[k] = append(labels[k], choice)
			}
		}
		first += len(p.inputs)
	}
	loss := t.Input(1, 1)
	for k := range logits {
		loss = t.Add(loss, t.CrossEntropy(t.Gather(logits[k], rows), labels[k]))
	}
	return loss
}

// sample picks one of the indices at random, in proportion to its weight.
func sample(rng *rand.Rand, indices []int, weights []float32) int {
	var total float32
	for _, i := range indices {
		total += weights[i]
	}
	left := total * rng.Float32()
	for _, i := range indices {
		left -= weights[i]
		if left < 0 {
			return i
		}
	}
	return indices[0]
}
