package report

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/draw/figure"
	"github.com/likewise/likewise/internal/format/disk"
)

// A Gallery is a page of tasks of grids, and of the attempts at them. All its strings are plain text.
type Gallery struct {
	Title    string
	Settings []Setting
	// Totals are rows of a label and a value.
	Totals [][]string
	Tasks  []Exhibit
}

// A Verdict is the heading that a task stands under.
type Verdict string

// The verdicts.
const (
	Miss     Verdict = "Misses"
	Fault    Verdict = "Errors"
	Hit      Verdict = "Hits"
	Unscored Verdict = "Not scored"
)

// An Exhibit is one task.
type Exhibit struct {
	Name            string
	Verdict         Verdict
	Notes           []string
	Examples, Tests []Strip
}

// A Strip is the grids of one example or test.
type Strip struct {
	Title  string
	Panels []Panel
}

// A Panel is a grid with colours from 0 to 9.
type Panel struct {
	Title   string
	Grid    [][]int
	Program string

	wrong [][2]int // cells, by column and row
}

// Compare returns the panel of an attempt, which says and shows how it differs from the truth, unless that is nil.
func Compare(title string, attempt, truth [][]int) Panel {
	p := Panel{Title: title, Grid: attempt}
	if truth == nil {
		return p
	}
	if len(attempt) != len(truth) || len(attempt[0]) != len(truth[0]) {
		p.Title += ": wrong size"
		return p
	}
	for y, row := range attempt {
		for x, colour := range row {
			if colour != truth[y][x] {
				p.wrong = append(p.wrong, [2]int{x, y})
			}
		}
	}
	if p.wrong == nil {
		p.Title += ": right"
	} else {
		p.Title += fmt.Sprintf(": %d wrong", len(p.wrong))
	}
	return p
}

// Write writes the page to a file.
func (g *Gallery) Write(path string) error {
	type group struct {
		Verdict
		Tasks []Exhibit
	}
	var groups []group
	for _, v := range []Verdict{Fault, Miss, Hit, Unscored} {
		if tasks := slices.DeleteFunc(slices.Clone(g.Tasks), func(x Exhibit) bool { return x.Verdict != v }); len(tasks) > 0 {
			groups = append(groups, group{v, tasks})
		}
	}
	funcs := template.FuncMap{"groups": func() []group { return groups }, "draw": Panel.draw}
	page, err := render("gallery.html", styleSheet+galleryStyle, funcs, g)
	if err != nil {
		return err
	}
	return disk.Write(path, page)
}

// draw lays the digits, as text, over a path for each colour. An element for
// each cell would be a million for a page of 400 tasks.
func (p Panel) draw() template.HTML {
	var paths [len(figure.Palette)]strings.Builder
	var digits strings.Builder
	for y, row := range p.Grid {
		for x, end := 0, 0; x < len(row); x = end {
			colour := row[x]
			for end < len(row) && row[end] == colour {
				end++
			}
			fmt.Fprintf(&paths[colour], "M%d %d.5H%d", x, y, end)
			if run := strings.Repeat(fmt.Sprint(colour), end-x); figure.Dark(colour) {
				digits.WriteString(run)
			} else {
				digits.WriteString("<b>" + run + "</b>")
			}
		}
		digits.WriteByte('\n')
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<div class="cells" style="--w:%d;--h:%d"><svg viewBox="0 0 %[1]d %[2]d" aria-hidden="true">`, len(p.Grid[0]), len(p.Grid))
	for colour, c := range figure.Palette {
		if path := paths[colour].String(); path != "" {
			fmt.Fprintf(&b, `<path stroke="#%02x%02x%02x" d="%s"/>`, c.R, c.G, c.B, path)
		}
	}
	if len(p.wrong) > 0 {
		var marks strings.Builder
		for _, cell := range p.wrong {
			fmt.Fprintf(&marks, "M%d.1 %d.1h.86v.86h-.86z", cell[0], cell[1])
		}
		fmt.Fprintf(&b, `<path class="halo" d="%s"/><path class="mark" d="%[1]s"/>`, marks.String())
	}
	b.WriteString("</svg><pre>" + strings.ReplaceAll(digits.String(), "</b><b>", "") + "</pre></div>")
	return template.HTML(b.String()) // made of numbers alone
}
