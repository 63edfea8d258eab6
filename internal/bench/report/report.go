// Package report writes the results of experiments as a web page that stands
// alone, and as JSON.
//
// It lays out its own SVG. Linking gonum/plot would slow every start of the
// binary by more than a millisecond, and it fixes each colour in the drawing,
// where the page's dark mode cannot reach it.
package report

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/likewise/likewise/internal/format/disk"
)

// The files that Write makes.
const (
	PageFile    = "index.html"
	ResultsFile = "results.json"
)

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
	// Published marks a paper's claim. The others are our own aims.
	Published bool `json:"published"`
	Held      bool `json:"held"`
	// Evidence gives the measurements, and the rule by which they were judged.
	Evidence string `json:"evidence"`
}

// Verdict says in a word or two whether the claim held.
func (c Claim) Verdict() string {
	switch {
	case c.Published && c.Held:
		return "Reproduced"
	case c.Published:
		return "Not reproduced"
	case c.Held:
		return "Aim met"
	}
	return "Aim not met"
}

// A Figure shows one of a plot, a table and a grid of pictures.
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
	results, err := json.MarshalIndent(struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
		*Report
	}{formatName, formatVersion, r}, "", " ")
	if err != nil {
		return fmt.Errorf("%s: %w", ResultsFile, err)
	}
	page, err := r.page()
	if err != nil {
		return fmt.Errorf("%s: %w", PageFile, err)
	}
	if err := disk.Write(filepath.Join(dir, ResultsFile), append(results, '\n')); err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, PageFile), page)
}
