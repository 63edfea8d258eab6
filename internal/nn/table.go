package nn

import "github.com/likewise/likewise/internal/nn/kernel"

// A Table holds learned vectors, one to a row.
type Table struct {
	Rows, Cols int
	weight     *weight
}

// Table declares name.weight, rows×cols.
func (p *Params) Table(name string, rows, cols int) Table {
	return Table{rows, cols, p.declare(name+".weight", 1, rows, cols)}
}

// Weights returns the table's vectors, not a copy of them.
func (t Table) Weights() Matrix { return t.weight.Matrix }

// Lookup returns the given rows of table, which may repeat.
func (t *Tape) Lookup(table Table, rows []int) *Value {
	return t.Gather(t.weight(table.weight), rows)
}

// Gather returns the given rows of x, which may repeat.
func (t *Tape) Gather(x *Value, rows []int) *Value {
	y := t.record(t.matrix(len(rows), x.Cols), gatherBackward, x, nil)
	y.indices = append(y.indices, rows...)
	for i, row := range rows {
		copy(y.Row(i), x.Row(row))
	}
	return y
}

func gatherBackward(t *Tape, y *Value) {
	dx, dy := t.sink(y.x), y.gradient()
	for i, row := range y.indices {
		kernel.Add(dx.Row(row), dy.Row(i))
	}
}
