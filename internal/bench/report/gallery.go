package report

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/draw/montage"
)

// A Gallery is a page that shows grid tasks and the solver's attempts at them. Its strings are plain text, not
// HTML.
type Gallery struct {
	Title    string
	Settings []Setting
	// Totals are rows of a label and a value.
	Totals [][]string
	Tasks  []GalleryTask
}

// A Group is a heading of the gallery. Each task is listed under one.
type Group string

// The groups.
const (
	Errors   Group = "Errors"
	Misses   Group = "Misses"
	Hits     Group = "Hits"
	Unscored Group = "Not scored"
)

// A GalleryTask is one task as the gallery shows it.
type GalleryTask struct {
	Name            string
	Group           Group
	Notes           []string
	Examples, Tests []Strip
}

// A Strip is a row of grids: those of one example or one test.
type Strip struct {
	Title  string
	Panels []Panel
}

// A Panel is one grid, with colours from 0 to 9, and its caption.
type Panel struct {
	Title   string
	Grid    [][]int
	Program string

	wrong [][2]int // cells, by column and row
}

// Compare returns a panel for an attempt, with the cells that differ from the truth marked and counted in the
// title. The truth is nil if it is not known.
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

// Write writes the page to a folder, and results beside it as JSON.
func (g *Gallery) Write(dir string, results any) error {
	page := struct {
		*Gallery
		Groups [][]GalleryTask // none is empty
	}{Gallery: g}
	for _, group := range []Group{Errors, Misses, Hits, Unscored} {
		if tasks := slices.DeleteFunc(slices.Clone(g.Tasks), func(t GalleryTask) bool { return t.Group != group }); len(tasks) > 0 {
			page.Groups = append(page.Groups, tasks)
		}
	}
	return write(dir, results, "gallery.html", styleSheet+galleryStyle, page)
}

// html draws the grid as one SVG path for each colour, with the digits laid over it as text. One element for each
// cell would make a million elements on a page of 400 tasks.
func (p Panel) html() template.HTML {
	var paths [len(montage.Palette)]strings.Builder
	var digits strings.Builder
	for y, row := range p.Grid {
		for x, end := 0, 0; x < len(row); x = end {
			colour := row[x]
			for end < len(row) && row[end] == colour {
				end++
			}
			fmt.Fprintf(&paths[colour], "M%d %d.5H%d", x, y, end)
			if run := strings.Repeat(fmt.Sprint(colour), end-x); montage.Dark(colour) {
				digits.WriteString(run)
			} else {
				digits.WriteString("<b>" + run + "</b>")
			}
		}
		digits.WriteByte('\n')
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<div class="cells" style="--w:%d;--h:%d"><svg viewBox="0 0 %[1]d %[2]d" aria-hidden="true">`, len(p.Grid[0]), len(p.Grid))
	for colour, c := range montage.Palette {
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
	return template.HTML(b.String()) // safe, as it holds no text from a task but digits
}
