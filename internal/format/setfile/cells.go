package setfile

import "cmp"

// Cells are one column of text from a file of another layout, such as a graph's edges.
type Cells struct {
	Label string // what messages and [Options] call the column
	Text  []string
	Lines []int // of each cell
	Mark  byte  // the decimal mark where no number shows it, or 0
}

// A Reading is what a column of [Cells] holds.
type Reading struct {
	Column
	Unit   string
	Values []float64
	Notes  []string
}

// Read turns the cells into numbers or categories, as for a column of sets. If known is not nil, they must be of its
// kind and unit.
func (c Cells) Read(o Options, known *Reading) (Reading, error) {
	o.Schema = nil
	r := columnReader{sheet: &sheet{}, label: c.Label, cells: c.Text, lines: c.Lines}
	if known != nil {
		o.Schema, r.Column, r.unit = new(Schema), known.Column, known.Unit
	}
	r.options = o
	values, err := r.values(cmp.Or(o.Decimal, c.Mark))
	return Reading{r.Column, r.unit, values, r.notes}, err
}

// Describe says what the column holds, as in "numbers from 1 to 200 kg".
func (r Reading) Describe() string {
	return (&columnReader{Column: r.Column, unit: r.Unit}).describe(r.Values)
}
