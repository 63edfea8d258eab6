// Package worksheet lays out puzzles of figures and their key as pages to print, and draws those as PDF, SVG or pixels.
//
// Lengths are in millimetres from the top left corner of the page, and sizes of type are in points.
package worksheet

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

// A Sheet is what a worksheet says.
type Sheet struct {
	// Title is [DefaultTitle] if it is empty.
	Title string
	// Paper is [A4] if it is empty.
	Paper   Paper
	Puzzles []Puzzle
}

// DefaultTitle heads a sheet that has no title of its own.
const DefaultTitle = "Figure puzzles"

// A Puzzle is one question with its choices. An analogy has one example.
type Puzzle struct {
	task.Parts[figure.Figure]
	// Choice is the index of the right choice. Only the key shows it and the explanation.
	Choice      int
	Explanation string
}

// A Paper is the name of a size of page.
type Paper string

// The sizes of paper.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

var paperSizes = map[Paper]geom.Vec{A4: {X: 210, Y: 297}, Letter: {X: 215.9, Y: 279.4}}

// Contents says which sections of a sheet to print. Each starts a new page.
type Contents uint8

// The sections.
const (
	Puzzles Contents = 1 << iota
	Key
)

// Check reports a title that cannot be printed, or an unknown paper.
func (s Sheet) Check() error {
	if _, ok := paperSizes[cmp.Or(s.Paper, A4)]; !ok {
		return fmt.Errorf("the paper is %.40q (use %s or %s)", s.Paper, A4, Letter)
	}
	return checkTitle(s.title())
}

func (s Sheet) title() string { return cmp.Or(tidy(s.Title), DefaultTitle) }

// letter returns the label of a choice.
func letter(choice int) string { return string(rune('A' + choice)) }

// A Document is a sheet that has been divided into pages. It is safe for concurrent use.
type Document struct {
	title string
	size  geom.Vec
	pages []page
}

// Pages returns the number of pages.
func (d *Document) Pages() int { return len(d.pages) }

// A canvas is a page in some format.
type canvas interface {
	mark(lineart.Mark)
	text(label)
}

// KeyText returns the key as plain text.
func (s Sheet) KeyText() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n", keyTitle(s.title()))
	for i, p := range s.Puzzles {
		fmt.Fprintf(&b, "%*d. %s  %s\n", len(fmt.Sprint(len(s.Puzzles))), i+1, letter(p.Choice), p.Explanation)
	}
	return b.String()
}

// KeyMarkdown returns the key as Markdown.
func (s Sheet) KeyMarkdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "# %s\n\n", keyTitle(escapeMarkdown(s.title())))
	for i, p := range s.Puzzles {
		fmt.Fprintf(&b, "%d. **%s** %s\n", i+1, letter(p.Choice), escapeMarkdown(p.Explanation))
	}
	return b.String()
}

func keyTitle(title string) string { return title + ": answers" }

// escapeMarkdown keeps text within a line from being read as markup.
func escapeMarkdown(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>&#~$|", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
