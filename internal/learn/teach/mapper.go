package teach

// A mapper changes each object on its own. It has a head that gives the object's
// new shape, and one or two that give its new place. Each head is a table of logits,
// and the candidates differ in what the tables are indexed by.
//
// The examples do not say which object became which. So each step of training
// samples a pairing by the network's own probabilities, and learns from that
// (pairing.go). This is stochastic expectation-maximisation.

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

// A grouping sorts a board's cells into groups, such as its columns.
type grouping struct {
	values int                    // how many groups there are
	of     func(cell int) int     // the group of a cell
	where  func(value int) string // the name of a group, for messages
}

var (
	anywhere = grouping{1, func(int) int { return 0 }, nil}
	column   = grouping{board.Size, func(c int) int { return c % board.Size }, func(x int) string { return fmt.Sprint("column ", x) }}
	row      = grouping{board.Size, func(c int) int { return c / board.Size }, func(y int) string { return fmt.Sprint("row ", y) }}
	cell     = grouping{board.Cells, func(c int) int { return c }, func(c int) string { return fmt.Sprintf("cell (%d, %d)", column.of(c), row.of(c)) }}
)

// A wiring says what one head reads and writes.
type wiring struct {
	reads  grouping
	writes *grouping // nil for the shape
	// exceptions, unless nil, gives the head a second table, indexed by the object's
	// shape and this grouping. It lets some shapes depart from the general rule.
	exceptions *grouping
}

func mapperCandidates() []candidate {
	shape := wiring{anywhere, nil, &anywhere}
	across, down := wiring{column, &column, nil}, wiring{row, &row, nil}
	entry := func(name string, capacity int, wirings ...wiring) candidate {
		train := func(ctx context.Context, m *latent.Model, examples []Example, rng *rand.Rand) (network, error) {
			return trainMapper(ctx, m, wirings, examples, rng)
		}
		return candidate{name, capacity, train}
	}
	return []candidate{
		entry("each attribute on its own", 0, shape, across, down),
		entry("rows and columns exchanged", 0, shape, wiring{row, &column, nil}, wiring{column, &row, nil}),
		entry("a map of cells", 1, shape, wiring{cell, &cell, nil}),
		entry("shape set by position", 1, wiring{cell, nil, nil}, across, down),
		entry("shape set by shape and position", memorises, wiring{cell, nil, &anywhere}, across, down),
		entry("position set by shape and position", memorises, shape, wiring{column, &column, &column}, wiring{row, &row, &row}),
	}
}

const (
	// The shape's head chooses among the known shapes and "unchanged", which takes the
	// place of the unseen class. unchangedBias is added to the logit of that choice, so
	// that a shape stays as it is unless the examples show otherwise.
	unchangedBias = 3

	// These are the L1 penalties on a weight, where a mistake on one object has a loss
	// of about 1. An exception is cheaper than a rule, but two are not. So one shape
	// that changes is learned as an exception, and two that change alike as the rule.
	exceptionPenalty = 0.1
	rulePenalty      = 0.13
)

type head struct {
	wiring
	rule, exception nn.Table // logits, which are added
}

type mapper struct {
	model  *latent.Model
	params nn.Params
	heads  []head
	moves  []latent.Symbol // what each symbol becomes, once trained
}

func trainMapper(ctx context.Context, model *latent.Model, wirings []wiring, examples []Example, rng *rand.Rand) (network, error) {
	m, classes := &mapper{model: model}, model.Unseen()+1
	for _, w := range wirings {
		h, choices := head{wiring: w}, classes
		if w.writes != nil {
			choices = w.writes.values
		}
		h.rule = m.params.Table("rule", w.reads.values, choices)
		if w.exceptions != nil {
			h.exception = m.params.Table("exception", classes*w.exceptions.values, choices)
		}
		m.heads = append(m.heads, h)
	}
	all, objects := make([]pairings, len(examples)), 0
	for i, e := range examples {
		all[i], objects = m.pairings(e), objects+len(e.Input)
	}
	err := train(ctx, &m.params, all, rng, func(t *nn.Tape, batch []pairings) *nn.Value {
		return t.Add(m.loss(t, batch, rng), t.Scale(m.penalty(t), 1/float32(objects)))
	})
	m.tabulate()
	return m, err
}

// logits returns, for each head, a row for each symbol.
func (m *mapper) logits(t *nn.Tape, symbols []latent.Symbol) []*nn.Value {
	logits, rows := make([]*nn.Value, len(m.heads)), make([]int, len(symbols))
	for k, h := range m.heads {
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
			bias := t.Input(len(symbols), h.rule.Cols)
			for i := range symbols {
				bias.Row(i)[m.model.Unseen()] = unchangedBias
			}
			logits[k] = t.Add(logits[k], bias)
		}
	}
	return logits
}

// penalty is an L1 penalty. It keeps exceptions at zero for a shape that no example shows, which so follows the rule.
func (m *mapper) penalty(t *nn.Tape) *nn.Value {
	penalty := t.Input(1, 1)
	add := func(table nn.Table, each float32) {
		all := make([]int, table.Rows)
		for i := range all {
			all[i] = i
		}
		mean := t.AbsoluteError(t.Lookup(table, all), t.Input(table.Rows, table.Cols).Matrix)
		penalty = t.Add(penalty, t.Scale(mean, each*float32(table.Rows)))
	}
	for _, h := range m.heads {
		if h.exceptions != nil {
			add(h.rule, rulePenalty)
			add(h.exception, exceptionPenalty)
		}
	}
	return penalty
}

// tabulate sets m.moves from the weights.
func (m *mapper) tabulate() {
	all := m.model.Symbols()
	logits := m.logits(new(nn.Tape), all)
	for i, s := range all {
		class, cells := s.Class(), make([]float32, board.Cells)
		for k, h := range m.heads {
			if h.writes != nil {
				for to := range cells {
					cells[to] += logits[k].Row(i)[h.writes.of(to)]
				}
			} else if choice := nn.Argmax(logits[k].Row(i)); choice != m.model.Unseen() {
				class = choice
			}
		}
		m.moves = append(m.moves, latent.NewSymbol(class, nn.Argmax(cells)))
	}
}

func (m *mapper) apply(input []task.Object) []task.Object {
	output := make([]task.Object, len(input))
	for i, o := range input {
		from := m.model.Symbol(o)
		output[i] = m.model.Object(m.moves[from])
		if m.moves[from].Class() == from.Class() {
			output[i].Shape = o.Shape
		}
	}
	return board.Set(output)
}

func (m *mapper) missing(examples []Example) []string {
	var shown []latent.Symbol
	for _, e := range examples {
		for _, o := range e.Input {
			shown = append(shown, m.model.Symbol(o))
		}
	}
	var missing []string
	need := func(what string, f grouping, counts func(latent.Symbol) bool) {
		for value := range f.values {
			if !slices.ContainsFunc(shown, func(s latent.Symbol) bool { return counts(s) && f.of(s.Cell()) == value }) {
				missing = append(missing, what+" in "+f.where(value))
			}
		}
	}
	for _, h := range m.heads {
		need("an object", h.reads, func(latent.Symbol) bool { return true })
		if h.exceptions == nil || h.writes == nil {
			continue
		}
		for class := range m.model.Unseen() + 1 {
			if m.exceptional(h, class) {
				need("the shape "+m.model.Name(class), h.reads, func(s latent.Symbol) bool { return s.Class() == class })
			}
		}
	}
	return missing
}

// exceptional reports whether a head that gives a place moves a class of shape differently from its rule.
func (m *mapper) exceptional(h head, class int) bool {
	for from := range board.Cells {
		to := m.moves[latent.NewSymbol(class, from)].Cell()
		if h.writes.of(to) != nn.Argmax(h.rule.Weights().Row(h.reads.of(from))) {
			return true
		}
	}
	return false
}

func (m *mapper) extendModel(ctx context.Context, name string, seed uint64) (*latent.Model, error) {
	return m.model.WithMoves(ctx, name, m.moves, seed)
}
