package sheet

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
)

// Each sheet shows the puzzle of the same name, which gives its form and its numbers of panels and choices.
func TestOutsideSheets(t *testing.T) {
	for _, set := range []struct {
		sheets, puzzles string
		least           float64
	}{{"school", "school", 0.98}, {"photos", "school", 0.95}, {"georgia-tech", "georgia-tech", 0.98}} {
		t.Run(set.sheets, func(t *testing.T) {
			t.Parallel()
			paths, _ := filepath.Glob(need.Data(t, "sheets/"+set.sheets+"/*/sheet.*"))
			found := 0
			for _, path := range paths {
				name := filepath.Base(filepath.Dir(path))
				for want := range taskfile.Read(textfile.Input{}, need.Data(t, "puzzles/"+set.puzzles+"/"+name+"/task.json")) {
					got := findInFile(t, path)
					if len(got) == 1 && got[0].Layout == want.Task.Layout && len(got[0].All()) == len(want.Task.All()) {
						found++
					} else {
						t.Logf("missed %s", name)
					}
				}
			}
			t.Logf("found %d of %d", found, len(paths))
			if found == 0 || float64(found) < set.least*float64(len(paths)) {
				t.Errorf("want at least %.0f%%", 100*set.least)
			}
		})
	}
}

func TestOutsidePages(t *testing.T) {
	t.Parallel()
	// Each puzzle is given by its number, its form, and its numbers of panels and choices.
	for name, want := range map[string]string{
		"1": "1 analogy 3+5, 2 analogy 3+5, 3 analogy 3+5, 4 analogy 3+6, 5 analogy 3+5",
		"2": "1 series 4+5, 2 series 4+5, 3 series 4+6, 4 series 4+4, 5 series 3+5",
		"3": "1 analogy 3+6, 2 matrix 8+6, 3 series 4+5, 4 odd one out 0+5, 5 odd one out 0+5",
	} {
		var found []string
		for _, p := range findInFile(t, need.Data(t, "sheets/pages/"+name+"/sheet.png")) {
			choices := len(slices.Concat(p.Choices...))
			found = append(found, fmt.Sprintf("%s %v %d+%d", p.Number, p.Form, len(p.All())-choices, choices))
		}
		if got := strings.Join(found, ", "); got != want {
			t.Errorf("page %s has\n%s, want\n%s", name, got, want)
		}
	}
}

func findInFile(t *testing.T, path string) []Puzzle {
	t.Helper()
	m, err := picture.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return find(t, m, Options{}).Puzzles
}
