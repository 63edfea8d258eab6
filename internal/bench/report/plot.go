package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
)

// A Form is a way to draw a plot.
type Form string

// The forms. Lines and bars show each point's spread, and list their numbers in a table.
const (
	Lines   Form = "lines"
	Bars    Form = "bars" // needs X.Names
	Scatter Form = "scatter"
)

// A Plot is series of points on two axes.
type Plot struct {
	Form   Form     `json:"form"`
	X      Axis     `json:"x"`
	Y      Axis     `json:"y"`
	Series []Series `json:"series"`
}

// An Axis describes one axis of a plot. Its range is that of the points, widened to round numbers.
type Axis struct {
	Label string `json:"label"`
	// Log makes the scale logarithmic. Values that are not positive lie at its start.
	Log bool `json:"log,omitempty"`
	// Share makes the axis run from 0 to 1.
	Share bool `json:"share,omitempty"`
	// Names makes the axis one of categories, whose values are 0, 1 and so on.
	Names []string `json:"names,omitempty"`
}

// A Series is one entry of a legend. Its place in the plot sets its colour, dashes and marker.
type Series struct {
	Name string `json:"name"`
	// Published marks values that come from a paper. They are drawn as stars and not joined by a line, since the
	// values between them are not known.
	Published bool `json:"published,omitempty"`
	// Mark is a character to draw for each point, in place of a marker.
	Mark   string  `json:"mark,omitempty"`
	Points []Point `json:"points"`
}

// Label is the series' name as a reader sees it.
func (s Series) Label() string {
	if s.Published {
		return s.Name + " (published)"
	}
	return s.Name
}

// A Point is a value Y at X. If Y is a mean, Values holds the measurements.
type Point struct {
	X      float64   `json:"x"`
	Y      float64   `json:"y"`
	Values []float64 `json:"values,omitempty"`
}

// Mean returns the point at x for one or more measurements.
func Mean(x float64, values ...float64) Point {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return Point{x, sum / float64(len(values)), values}
}

// Spread returns the least and the greatest measurement.
func (p Point) Spread() (least, most float64) {
	if len(p.Values) == 0 {
		return p.Y, p.Y
	}
	return slices.Min(p.Values), slices.Max(p.Values)
}

// String gives the value, and its spread if it has any.
func (p Point) String() string {
	least, most := p.Spread()
	if Number(least) == Number(most) {
		return Number(p.Y)
	}
	return fmt.Sprintf("%s (%s–%s)", Number(p.Y), Number(least), Number(most))
}

// Number formats v to three significant digits, but keeps every digit before the point if v is below a billion.
func Number(v float64) string {
	if size := math.Abs(v); size >= 100 && size < 1e9 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}

// Table lists the plot's numbers, with a row for each series and a column for each x.
func (p *Plot) Table() *Table {
	seen := map[float64]bool{}
	for _, s := range p.Series {
		for _, point := range s.Points {
			seen[point.X] = true
		}
	}
	xs, t := slices.Sorted(maps.Keys(seen)), &Table{Columns: []string{p.X.Label}}
	for _, x := range xs {
		t.Columns = append(t.Columns, p.X.name(x))
	}
	for _, s := range p.Series {
		row := make([]string, len(t.Columns))
		row[0] = s.Label()
		for _, point := range s.Points {
			row[1+slices.Index(xs, point.X)] = point.String()
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// name returns the text for a value on the axis.
func (a Axis) name(v float64) string {
	if i := int(v); i >= 0 && i < len(a.Names) {
		return a.Names[i]
	}
	return Number(v)
}
