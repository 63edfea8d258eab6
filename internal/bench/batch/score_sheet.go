package batch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/likewise/likewise"
)

// matchPuzzles returns the answer that goes with each of a sheet's truths. A puzzle that was not
// found gets a blank answer. If the sheet does not have a puzzle for each truth, there is also a note that says so.
func matchPuzzles(answers []likewise.Answer, truths int) (matched []likewise.Answer, note string) {
	if len(answers) == truths || truths == 0 {
		return answers[:truths], ""
	}
	matched = slices.Repeat([]likewise.Answer{{Explanation: "The puzzle was not found on the sheet."}}, truths)
	how := "by their printed numbers"
	if places, ok := placesByNumber(answers, truths); ok {
		for i, place := range places {
			matched[place] = answers[i]
		}
	} else {
		how = "in reading order"
		copy(matched, answers)
	}
	note = fmt.Sprintf("the number of right answers is %d, but of puzzles found %d", truths, len(answers))
	if len(answers) > 0 {
		note += ", so they were matched " + how
	}
	return matched, note
}

// placesByNumber returns the index of each answer's truth, if the printed numbers settle that:
// they rise, and either count from 1 or span all the truths.
func placesByNumber(answers []likewise.Answer, truths int) (places []int, ok bool) {
	for i, a := range answers {
		number, err := strconv.Atoi(a.Puzzle.Number)
		if err != nil || number < 1 || i > 0 && number <= places[i-1] {
			return nil, false
		}
		places = append(places, number)
	}
	if len(places) == 0 {
		return nil, false
	}
	first, last := 1, places[len(places)-1]
	if last > truths {
		first = places[0]
		if last-first+1 != truths {
			return nil, false
		}
	}
	for i := range places {
		places[i] -= first
	}
	return places, true
}

// puzzleName names a puzzle of a sheet by its printed number or, if it has none, by its index.
func puzzleName(number string, index int) string {
	return "puzzle " + cmp.Or(number, strconv.Itoa(index+1))
}

// choiceNotFound says that a puzzle has too few choices for its right answer.
func choiceNotFound(puzzle string, right, found int) error {
	return fmt.Errorf("the right answer to %s is %d, counting from 0, but only %d choices were found", puzzle, right, found)
}
