package batch

import (
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
)

func TestPuzzlesAreMatchedWithTruths(t *testing.T) {
	// The numbers are those of the puzzles that were found, and x is one that could not be read. There are four truths.
	for numbers, want := range map[string]string{
		"4 3 2 1": "4 3 2 1", "1 3 4": "1 - 3 4", "2": "- 2 - -", "6 7 9": "6 7 - 9",
		"6 7": "6 7 - -", "1 x 4": "1 x 4 -", "1 1": "1 1 - -", "": "- - - -", "1 2 3 4 5": "1 2 3 4",
	} {
		var answers []likewise.Answer
		for number := range strings.FieldsSeq(numbers) {
			answers = append(answers, likewise.Answer{Puzzle: &likewise.Puzzle{Number: number}})
		}
		matched, note := matchPuzzles(answers, 4)
		got := make([]string, len(matched))
		for i, a := range matched {
			if got[i] = "-"; a.Puzzle != nil {
				got[i] = a.Puzzle.Number
			}
		}
		if strings.Join(got, " ") != want || (note == "") != (len(answers) == 4) {
			t.Errorf("%q: got %q with the note %q, want %q", numbers, got, note, want)
		}
	}
}

// As a series, the figures give the second choice.
func TestCheckTakesAnEvenlySpacedAnalogyForOne(t *testing.T) {
	var answers []int
	sheet := Sheet("../../solve/worksheet/testdata/even-analogy.png")
	err := new(Checker).Check(t.Context(), slices.Values([]Entry{sheet}), func(c Checked) error {
		answers = append(answers, c.Answer)
		return c.Err
	})
	if err != nil || !slices.Equal(answers, []int{2}) {
		t.Errorf("got the choices %v, %v; want the third", answers, err)
	}
}
