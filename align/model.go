package align

import (
	"context"
	"io"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/learn/fit"
	"github.com/likewise/likewise/internal/learn/graph"
)

// A Model answers the question that it was fitted to. It comes from [Fit] or
// [Load], and many goroutines may use it at once.
type Model struct {
	m     *fit.Model
	graph *graph.Model // in its place
}

// Load reads a file that [Model.Save] or "likewise align fit" wrote.
func Load(path string) (*Model, error) {
	data, err := disk.Read(path, fit.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	m := new(Model)
	if graph.IsFile(data) {
		m.graph, err = graph.Unmarshal(data)
	} else {
		m.m, err = fit.Unmarshal(data)
	}
	if err != nil {
		return nil, disk.Explain(path, err)
	}
	return m, nil
}

// Save writes the model to a file, or leaves the file as it was.
func (m *Model) Save(path string) error {
	marshal := m.m.Marshal
	if m.graph != nil {
		marshal = m.graph.Marshal
	}
	data, err := marshal()
	if err != nil {
		return disk.Explain(path, err)
	}
	return disk.Write(path, data)
}

// Network returns the kind of model: one of [Networks] or [GraphNetworks], or "constant".
func (m *Model) Network() string {
	if m.graph != nil {
		return m.graph.Network()
	}
	return m.m.Network
}

// Features describes the numbers of an object, in the order that [Model.Predict] takes them.
func (m *Model) Features() []Column {
	if m.graph != nil {
		return convert(m.graph.Schema().Nodes, publicGraphColumn)
	}
	return convert(m.m.Schema.Features, publicColumn)
}

// Answer describes the numbers that [Model.Predict] returns.
func (m *Model) Answer() Column {
	if m.graph != nil {
		return publicGraphColumn(m.graph.Schema().Answer)
	}
	return publicColumn(m.m.Schema.Answer)
}

// Read is like the function [Read], but finds the model's features among the
// columns, and does not read answers. A category that is new to the model is NaN,
// with a note. A feature that the model ignores may be missing or hold anything, and
// is then read as 0.
func (m *Model) Read(r io.Reader, name string, o ReadOptions) (*Data, error) {
	return read(r, name, o, m)
}

// Predict returns the answer for each set, whose own Answer it ignores. If all
// the examples' answers were whole numbers, so are these, and if they had at
// most six decimal places, these have no more than they did.
func (m *Model) Predict(ctx context.Context, sets []Set) ([]float64, error) {
	if m.graph != nil {
		return nil, errOfGraphs
	}
	checked, err := checkSets(m.m.Schema, sets)
	if err != nil {
		return nil, err
	}
	return m.m.Predict(ctx, checked)
}

// Classes returns the answers among which the model chooses, or nil if it computes a number.
// They are indexes of the answer's categories, or whole numbers if those were few.
func (m *Model) Classes() []float64 {
	if m.graph != nil {
		return nil
	}
	return m.m.Classes()
}

// Probabilities returns, for each set, that of each of [Model.Classes].
func (m *Model) Probabilities(ctx context.Context, sets []Set) ([][]float64, error) {
	if m.graph != nil {
		return nil, errOfGraphs
	}
	checked, err := checkSets(m.m.Schema, sets)
	if err != nil {
		return nil, err
	}
	return m.m.Probabilities(ctx, checked)
}
