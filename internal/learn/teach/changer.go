package teach

// A changer treats each object on its own. It has a head for the object's new
// shape and one or two for its new place. Each head is a linear layer on one-hot
// features, and the features that it may see are the network's structure.
//
// The examples do not pair their objects up. So each step of training draws a
// pairing by the network's own odds, and learns from that: stochastic EM.

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

// A feature sorts cells into groups.
type feature struct {
	values int
	of     func(cell int) int
	where  func(value int) string
}

var (
	anywhere = feature{1, func(int) int { return 0 }, nil}
	column   = feature{board.Size, func(c int) int { return c % board.Size }, func(x int) string { return fmt.Sprint("column ", x) }}
	row      = feature{board.Size, func(c int) int { return c / board.Size }, func(y int) string { return fmt.Sprint("row ", y) }}
	cell     = feature{board.Cells, func(c int) int { return c }, func(c int) string { return fmt.Sprintf("cell (%d, %d)", column.of(c), row.of(c)) }}
)

// A wire says what one head reads and writes.
type wire struct {
	reads  feature
	writes *feature // nil for the shape
	// With exceptions, the head also reads the shape: jointly with this feature.
	exceptions *feature
}

// memorises is the freedom of a network with weights enough to learn a few examples by heart.
const memorises = 3

func changers() []pupil {
	shape := wire{anywhere, nil, &anywhere}
	across, down := wire{column, &column, nil}, wire{row, &row, nil}
	entry := func(name string, freedom int, wires ...wire) pupil {
		return pupil{name, freedom, func(m *latent.Model, examples []Example, rng *rand.Rand) rule {
			return trainChanger(m, wires, examples, rng)
		}}
	}
	return []pupil{
		entry("each attribute on its own", 0, shape, across, down),
		entry("rows and columns exchanged", 0, shape, wire{row, &column, nil}, wire{column, &row, nil}),
		entry("a map of cells", 1, shape, wire{cell, &cell, nil}),
		entry("shape set by position", 1, wire{cell, nil, nil}, across, down),
		entry("shape set by shape and position", memorises, wire{cell, nil, &anywhere}, across, down),
		entry("position set by shape and position", memorises, shape, wire{column, &column, &column}, wire{row, &row, &row}),
	}
}

const (
	// The shape's head has a choice for each known shape and, in place of unseen,
	// one to stay the same. That one has a start, so it holds until shown otherwise.
	headStart = 3

	// A weight costs this much, where each object's mistake costs about 1. So one
	// shape that changes is an exception, and two that change alike are the rule.
	exceptionCost = 0.1
	ruleCost      = 0.13
)

type head struct {
	wire
	rule, exception nn.Table
}

type changer struct {
	model  *latent.Model
	params nn.Params
	heads  []head
	moves  []latent.Symbol
}

func trainChanger(m *latent.Model, wires []wire, examples []Example, rng *rand.Rand) *changer {
	c, classes := &changer{model: m}, m.Unseen()+1
	for _, w := range wires {
		h, choices := head{wire: w}, classes
		if w.writes != nil {
			choices = w.writes.values
		}
		h.rule = c.params.Table("rule", w.reads.values, choices)
		if w.exceptions != nil {
			h.exception = c.params.Table("exception", classes*w.exceptions.values, choices)
		}
		c.heads = append(c.heads, h)
	}
	puzzles, objects := make([]puzzle, len(examples)), 0
	for i, e := range examples {
		puzzles[i], objects = c.puzzle(e), objects+len(e.Input)
	}
	train(&c.params, puzzles, rng, func(t *nn.Tape, batch []puzzle) *nn.Value {
		return t.Add(c.loss(t, batch, rng), t.Scale(c.cost(t), 1/float32(objects)))
	})
	c.tabulate()
	return c
}

// logits returns, for each head, a row for each symbol.
func (c *changer) logits(t *nn.Tape, symbols []latent.Symbol) []*nn.Value {
	logits, rows := make([]*nn.Value, len(c.heads)), make([]int, len(symbols))
	for k, h := range c.heads {
		for i, s := range symbols {
			rows[i] = h.reads.of(s.Cell())
		}
		logits[k] = t.Lookup(h.rule, rows)
		if h.exceptions != nil {
			for i, s := range symbols {
				rows[i] = s.Class()*h.exceptions.values + h.exceptions.of(s.Cell())
			}
			logits[k] = t.Add(logits[k], t.Lookup(h.exception, rows))
		}
		if h.writes == nil {
			start := t.Input(len(symbols), h.rule.Cols)
			for i := range symbols {
				start.Row(i)[c.model.Unseen()] = headStart
			}
			logits[k] = t.Add(logits[k], start)
		}
	}
	return logits
}

// cost is an L1 penalty, under which a shape that was never shown follows the rule.
func (c *changer) cost(t *nn.Tape) *nn.Value {
	cost := t.Input(1, 1)
	add := func(table nn.Table, each float32) {
		all := make([]int, table.Rows)
		for i := range all {
			all[i] = i
		}
		mean := t.AbsoluteError(t.Lookup(table, all), t.Input(table.Rows, table.Cols).Matrix)
		cost = t.Add(cost, t.Scale(mean, each*float32(table.Rows)))
	}
	for _, h := range c.heads {
		if h.exceptions != nil {
			add(h.rule, ruleCost)
			add(h.exception, exceptionCost)
		}
	}
	return cost
}

// tabulate notes what the network makes of every symbol.
func (c *changer) tabulate() {
	all := c.model.Symbols()
	logits := c.logits(new(nn.Tape), all)
	for i, s := range all {
		class, cells := s.Class(), make([]float32, board.Cells)
		for k, h := range c.heads {
			if h.writes != nil {
				for to := range cells {
					cells[to] += logits[k].Row(i)[h.writes.of(to)]
				}
			} else if choice := nn.Argmax(logits[k].Row(i)); choice != c.model.Unseen() {
				class = choice
			}
		}
		c.moves = append(c.moves, latent.NewSymbol(class, nn.Argmax(cells)))
	}
}

func (c *changer) apply(input []task.Object) []task.Object {
	output := make([]task.Object, len(input))
	for i, o := range input {
		from := c.model.Symbol(o)
		output[i] = c.model.Object(c.moves[from])
		if c.moves[from].Class() == from.Class() {
			output[i].Shape = o.Shape
		}
	}
	return board.Set(output)
}

func (c *changer) missing(examples []Example) []string {
	var shown []latent.Symbol
	for _, e := range examples {
		for _, o := range e.Input {
			shown = append(shown, c.model.Symbol(o))
		}
	}
	var missing []string
	need := func(what string, f feature, counts func(latent.Symbol) bool) {
		for value := range f.values {
			if !slices.ContainsFunc(shown, func(s latent.Symbol) bool { return counts(s) && f.of(s.Cell()) == value }) {
				missing = append(missing, what+" in "+f.where(value))
			}
		}
	}
	for _, h := range c.heads {
		need("an object", h.reads, func(latent.Symbol) bool { return true })
		if h.exceptions == nil || h.writes == nil {
			continue
		}
		for class := range c.model.Unseen() + 1 {
			if c.exceptional(h, class) {
				need("the shape "+c.model.Name(class), h.reads, func(s latent.Symbol) bool { return s.Class() == class })
			}
		}
	}
	return missing
}

// exceptional reports whether a head for a place sends a class anywhere that its rule does not.
func (c *changer) exceptional(h head, class int) bool {
	for from := range board.Cells {
		to := c.moves[latent.NewSymbol(class, from)].Cell()
		if h.writes.of(to) != nn.Argmax(h.rule.Weights().Row(h.reads.of(from))) {
			return true
		}
	}
	return false
}

func (c *changer) join(ctx context.Context, name string, seed uint64) (*latent.Model, error) {
	return c.model.WithMoves(ctx, name, c.moves, seed)
}
