package quiz

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/likewise/likewise/internal/draw/worksheet"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/generate/puzzle"
)

// MaxSheetCount is the most puzzles on a worksheet. They fill some 350 pages.
const MaxSheetCount = 1000

// Sheet makes a worksheet in black and white, with the easiest puzzles first. [worksheet.Sheet.Layout] turns it
// into a PDF or pages of SVG. The title and the paper may be empty.
//
// Progress, unless it is nil, is told how many puzzles are done, by one goroutine at a time.
func (s Settings) Sheet(ctx context.Context, title string, paper worksheet.Paper, progress func(done int)) (worksheet.Sheet, error) {
	sheet := worksheet.Sheet{Title: title, Paper: paper}
	if err := sheet.Check(); err != nil {
		return sheet, err
	}
	if s.Count < 1 || s.Count > MaxSheetCount {
		return sheet, fmt.Errorf("a worksheet has 1 to %d puzzles, not %d", MaxSheetCount, s.Count)
	}
	s.Monochrome, s.Style = true, &printed
	var puzzles []puzzle.Puzzle
	err := s.Each(ctx, func(i int, item Item) error {
		if puzzles = append(puzzles, item.Puzzle); progress != nil {
			progress(i + 1)
		}
		return nil
	})
	if err != nil {
		return sheet, err
	}
	slices.SortStableFunc(puzzles, func(a, b puzzle.Puzzle) int { return cmp.Compare(a.Difficulty, b.Difficulty) })
	breakRuns(puzzles, generate.Rand(s.Seed, MaxSheetCount)) // no puzzle has this index
	for _, p := range puzzles {
		sheet.Puzzles = append(sheet.Puzzles, worksheet.Puzzle{Parts: p.Parts, Choice: p.Choice, Explanation: p.Explanation})
	}
	return sheet, nil
}

// longestRun is the most puzzles in a row whose answers have one letter. More make a pupil doubt a right answer.
const longestRun = 3

// breakRuns exchanges an answer with a random wrong choice wherever it would make a run too long.
func breakRuns(puzzles []puzzle.Puzzle, rng *rand.Rand) {
	for i := longestRun; i < len(puzzles); i++ {
		p := &puzzles[i]
		if slices.ContainsFunc(puzzles[i-longestRun:i], func(earlier puzzle.Puzzle) bool { return earlier.Choice != p.Choice }) {
			continue
		}
		choices := p.Choices[0]
		other := (p.Choice + 1 + rng.IntN(len(choices)-1)) % len(choices)
		choices[p.Choice], choices[other], p.Choice = choices[other], choices[p.Choice], other
	}
}

// printed is the style in which a sheet's puzzles are checked: that of its panels, scanned at 150 dots an inch.
var printed = func() puzzle.Style {
	s := puzzle.Clean
	s.Side = 150
	return s
}()
