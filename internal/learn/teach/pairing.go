package teach

import (
	"math/rand/v2"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A puzzle is an example, with each way in which its objects could pair up.
type puzzle struct {
	inputs []latent.Symbol
	links  []link
	// These hold indices of links: by input, and then by output.
	groups [][]int
}

// A link supposes that an input became an output.
type link struct {
	input   int
	choices []int // what each head would then have chosen
}

func (c *changer) puzzle(e Example) puzzle {
	p := puzzle{groups: make([][]int, len(e.Input)+len(e.Output))}
	for i, from := range e.Input {
		p.inputs = append(p.inputs, c.model.Symbol(from))
		for j, to := range e.Output {
			shape := c.model.Class(to.Shape)
			if to.Shape == from.Shape {
				shape = c.model.Unseen()
			} else if shape == c.model.Unseen() {
				continue
			}
			l := link{input: i}
			for _, h := range c.heads {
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

// loss draws an output for each input, and an input for each output, and
// returns the heads' cross-entropy on those links.
func (c *changer) loss(t *nn.Tape, batch []puzzle, rng *rand.Rand) *nn.Value {
	var inputs []latent.Symbol
	for _, p := range batch {
		inputs = append(inputs, p.inputs...)
	}
	logits := c.logits(t, inputs)
	odds := make([]nn.Matrix, len(logits))
	for k, l := range logits {
		odds[k] = t.Input(l.Rows, l.Cols).Matrix
		for i := range l.Rows {
			nn.Softmax(odds[k].Row(i), l.Row(i))
		}
	}

	rows, labels, first := make([]int, 0, 2*len(inputs)), make([][]int, len(c.heads)), 0
	for _, p := range batch {
		weights := t.Input(1, len(p.links)).Data
		for i, l := range p.links {
			weights[i] = 1
			for k, choice := range l.choices {
				weights[i] *= odds[k].Row(first + l.input)[choice]
			}
		}
		for _, group := range p.groups {
			if len(group) == 0 {
				continue
			}
			l := p.links[draw(rng, group, weights)]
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

// draw picks one of some indices, by their weights.
func draw(rng *rand.Rand, indices []int, weights []float32) int {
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
