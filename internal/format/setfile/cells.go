package setfile

import (
	"cmp"

	"github.com/likewise/likewise/internal/format/table"
)

// Cells are one column of text from a file of another layout, such as a graph's edges.
type Cells struct {
	Label string // what messages and [Options] call the column
	Text  []string
	Lines []int // of each cell
	Mark  byte  // the decimal mark where no number shows it, or 0

	// FeatureOf is what a row is, such as "edge", if the column is a feature. It may then have blanks, dates and any
	// number of names, as answers may not.
	FeatureOf string
}

// A Reading is what a column of [Cells] holds.
type Reading struct {
	Column
	Unit   string
	Dates  *table.DateOrder // nil unless it holds dates or times
	Values []float64
	Notes  []string
}

// Read turns the cells into numbers, dates or categories, as for a column of sets. If known is not nil, they must be of its
// kind and unit.
func (c Cells) Read(o Options, known *Reading) (Reading, error) {
	o.Schema = nil
	r := columnReader{sheet: &sheet{}, label: c.Label, cells: c.Text, lines: c.Lines, featureOf: c.FeatureOf}
	if known != nil {
		o.Schema, r.Column, r.unit = new(Schema), known.Column, known.Unit
		r.setDates(known.Dates)
	}
	r.options = o
	values, err := r.values(cmp.Or(o.Decimal, c.Mark))
	reading := Reading{Column: r.Column, Unit: r.unit, Values: values, Notes: r.notes}
	if r.dated {
		reading.Dates = new(r.order)
	}
	return reading, err
}

func (r *columnReader) setDates(order *table.DateOrder) {
	if order != nil {
		r.dated, r.order = true, *order
	}
}

// Describe says what the column holds, as in "numbers from 1 to 200 kg".
func (r Reading) Describe() string {
	reader := columnReader{Column: r.Column, unit: r.Unit}
	reader.setDates(r.Dates)
	return reader.describe(r.Values)
}
