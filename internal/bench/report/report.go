// Package report writes results to a folder, as JSON and as a self-contained web page: a [Report] of experiments,
// or a [Gallery] of attempts at grid tasks.
//
// It lays out its own SVG. Linking gonum/plot would slow every start of the binary by more than a millisecond, and
// that library writes each colour into the drawing, where the page's dark mode cannot change it.
package report

import "fmt"

const (
	formatName    = "likewise-report"
	formatVersion = 1
)

// A Report is a page of sections. All its strings are plain text.
type Report struct {
	Title string `json:"title"`
	// Text holds paragraphs, here and in a Section.
	Text     []string  `json:"text,omitempty"`
	Settings []Setting `json:"settings,omitempty"`
	Sections []Section `json:"sections"`
}

// A Setting is a fact about how the report was made.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Section is one experiment.
type Section struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Text    []string `json:"text,omitempty"`
	Claims  []Claim  `json:"claims"`
	Figures []Figure `json:"figures"`
}

// A Claim is a statement that the measurements test.
type Claim struct {
	Text string `json:"text"`
	// Published is true for a claim that a paper makes, and false for one of this project's own aims.
	Published bool `json:"published"`
	Held      bool `json:"held"`
	// Untested marks a claim on which the run trained too briefly to give a verdict. Held is then false.
	Untested bool `json:"untested,omitempty"`
	// Evidence gives the measurements, and the rule by which they were judged.
	Evidence string `json:"evidence"`
	// Cause is for a claim that was tested and did not hold.
	Cause Cause `json:"cause,omitzero"`
}

// A Cause says why a claim did not hold.
type Cause struct {
	// Tested is what measurements show, and Conjecture what was not tested.
	Tested     string `json:"tested,omitempty"`
	Conjecture string `json:"conjecture,omitempty"`
}

// Verdict says in a word or two whether the claim held.
func (c Claim) Verdict() string {
	switch {
	case c.Untested:
		return "Not tested"
	case c.Published && c.Held:
		return "Reproduced"
	case c.Published:
		return "Not reproduced"
	case c.Held:
		return "Aim met"
	}
	return "Aim not met"
}

// A Figure shows a plot, a table or a grid of pictures. Exactly one of the three is set.
type Figure struct {
	Title   string `json:"title"`
	Caption string `json:"caption,omitempty"`
	Plot    *Plot  `json:"plot,omitempty"`
	Table   *Table `json:"table,omitempty"`
	Grid    *Grid  `json:"grid,omitempty"`
}

// A Table has a heading for each column. The first cell of a row is its heading.
type Table struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}

// AddRow appends a row, with each cell formatted as by fmt.Sprint.
func (t *Table) AddRow(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	t.Rows = append(t.Rows, row)
}

// A Grid is a table of pictures.
type Grid struct {
	// Down and Across say what the rows and the columns vary.
	Down    string    `json:"down"`
	Across  string    `json:"across"`
	Columns []string  `json:"columns"`
	Rows    []GridRow `json:"rows"`
}

// A GridRow has a PNG file for each column.
type GridRow struct {
	Name string   `json:"name"`
	PNGs [][]byte `json:"pngs"`
}

// Write writes the page and the results to a folder.
func (r *Report) Write(dir string) error {
	results := struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
		*Report
	}{formatName, formatVersion, r}
	return write(dir, results, "page.html", styleSheet, r)
}
