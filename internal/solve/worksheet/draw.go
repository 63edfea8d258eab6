package worksheet

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"strconv"

	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/task"
)

// Picture draws the page with each answer marked. A printed choice is framed, and any other answer
// is put in its blank. A page without puzzles has a thin frame around each panel that was found.
func (p SolvedPage) Picture(ctx context.Context) (image.Image, error) {
	picture, err := p.sheet.Page(ctx, p.index)
	if err != nil {
		return nil, err
	}
	var marks []montage.Mark
	for i, puzzle := range p.Puzzles {
		if m := p.mark(puzzle, p.Solutions[i].Answers[0]); !m.Box.Empty() {
			marks = append(marks, m)
		}
	}
	if len(p.Puzzles) == 0 {
		for _, box := range p.Strays {
			marks = append(marks, montage.Mark{Box: box, Style: montage.Found})
		}
	}
	return montage.Marked(picture, marks), nil
}

func (p SolvedPage) mark(puzzle Puzzle, a task.Answer) montage.Mark {
	m := montage.Mark{Box: puzzle.Blank, Style: montage.Sure, Caption: solve.Percent(a.Confidence)}
	if a.Guessed || a.Confidence < solve.EvenOdds {
		m.Style, m.Caption = montage.Unsure, "? "+m.Caption
	}
	switch chosen := len(a.Choices) > 0; {
	case chosen && len(puzzle.Choices) > 0:
		m.Box = puzzle.Choices[a.Choice].Box
	case chosen:
		m.Picture = p.sheet.Choices[a.Choice].Picture
	case a.Output != nil:
		m.Picture = a.Picture()
	default:
		m.Caption = "no answer"
	}
	return m
}

// Trace draws the steps of each answer's program, one puzzle below another.
func (p SolvedPage) Trace() (image.Image, error) {
	var sections []montage.Section
	for i, puzzle := range p.Puzzles {
		section := montage.Section{Title: "Puzzle " + cmp.Or(puzzle.Number, strconv.Itoa(i+1))}
		if a := p.Solutions[i].Answers[0]; a.Output == nil {
			section.Title += ": no program"
		} else if trace, err := a.Trace(); err != nil {
			return nil, fmt.Errorf("%s: %w", section.Title, err)
		} else {
			section.Title, section.Picture = section.Title+": "+a.Program.String(), trace
		}
		sections = append(sections, section)
	}
	if len(sections) == 0 {
		sections = append(sections, montage.Section{Title: "No puzzle was found on this page."})
	}
	return montage.Stack(sections), nil
}
