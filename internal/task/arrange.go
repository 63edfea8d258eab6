package task

import (
	"fmt"
	"slices"
)

// The limits of a matrix, a series and an odd one out.
const (
	// MinFigures counts the missing figure too. Fewer show no rule.
	MinFigures = 3
	// MaxFigures bounds the figures, and apart from them the choices. It allows
	// a matrix of 8×8; published tests have at most 5×5, and 10 choices.
	MaxFigures = 64
)

// NewMatrix returns the matrix of the given rows, in which nil is the missing figure.
// One that has a single row or column is a series. Errors start with place.
func NewMatrix[B any](place string, rows [][]*B) (Parts[B], error) {
	for y, row := range rows {
		if len(row) != len(rows[0]) {
			return Parts[B]{}, fmt.Errorf("%s[%d]: the row's length is %d, but the first row's is %d (make them equal)", place, y, len(row), len(rows[0]))
		}
	}
	cell := func(i int) string { return fmt.Sprintf("[%d][%d]", i/len(rows[0]), i%len(rows[0])) }
	p, err := arrange(place, slices.Concat(rows...), cell)
	if err == nil && min(len(rows), len(rows[0])) > 1 {
		p.Form, p.Rows, p.Columns = Matrix, len(rows), len(rows[0])
	}
	return p, err
}

// NewSeries returns the series of the given figures, of which nil is the missing one.
// Errors start with place.
func NewSeries[B any](place string, figures []*B) (Parts[B], error) {
	return arrange(place, figures, func(i int) string { return fmt.Sprintf("[%d]", i) })
}

// NewOdd returns the task of finding the odd one out. Errors start with place.
func NewOdd[B any](place string, figures []*B) (Parts[B], error) {
	if err := CheckFigures(place, len(figures)); err != nil {
		return Parts[B]{}, err
	}
	choices := make([]B, len(figures))
	for i, figure := range figures {
		if figure == nil {
			return Parts[B]{}, fmt.Errorf("%s[%d]: an odd one out has no missing figure (give them all)", place, i)
		}
		choices[i] = *figure
	}
	return Parts[B]{Layout: Layout{Form: Odd}, Choices: [][]B{choices}}, nil
}

// arrange returns figures as a series. Errors give a figure's place as cell does.
func arrange[B any](place string, figures []*B, cell func(i int) string) (Parts[B], error) {
	if err := CheckFigures(place, len(figures)); err != nil {
		return Parts[B]{}, err
	}
	missing := slices.Index(figures, nil)
	if missing < 0 {
		return Parts[B]{}, fmt.Errorf("%s: no figure is missing (put null in the place of the one to find)", place)
	}
	p := Parts[B]{Layout: Layout{Form: Series, Rows: 1, Columns: len(figures), Missing: missing}}
	for i, figure := range figures {
		switch {
		case figure != nil:
			p.Cells = append(p.Cells, *figure)
		case i != missing:
			return Parts[B]{}, fmt.Errorf("%s%s: a second missing figure, after %s (only one may be missing)", place, cell(i), cell(missing))
		}
	}
	return p, nil
}

// CheckFigures reports a number of figures that is outside the limits.
func CheckFigures(place string, count int) error {
	switch {
	case count < MinFigures:
		return fmt.Errorf("%s: a puzzle needs at least %d figures, and this has %d", place, MinFigures, count)
	case count > MaxFigures:
		return fmt.Errorf("%s: %d figures, over the limit of %d", place, count, MaxFigures)
	}
	return nil
}

// Offer gives a matrix or a series its choices, if there are any. Errors start with place.
func (p *Parts[B]) Offer(place string, choices []B) error {
	switch {
	case len(choices) == 0:
	case p.Form == Odd:
		return fmt.Errorf("%s: the figures of an odd one out are its choices (give no others)", place)
	case len(choices) == 1:
		return fmt.Errorf("%s: only one choice (give two or more, or none to have the answer drawn)", place)
	case len(choices) > MaxFigures:
		return fmt.Errorf("%s: %d choices, over the limit of %d", place, len(choices), MaxFigures)
	default:
		p.Choices = [][]B{choices}
	}
	return nil
}

// Arranged returns the rows of a matrix or a series, with nil for the missing figure.
func (p Parts[B]) Arranged() [][]*B {
	return slices.Collect(slices.Chunk(slices.Insert(Present(p.Cells), p.Missing, nil), p.Columns))
}

// Present returns a row in which no figure is missing.
func Present[B any](figures []B) []*B {
	row := make([]*B, len(figures))
	for i := range figures {
		row[i] = &figures[i]
	}
	return row
}
