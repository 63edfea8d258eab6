package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
)

func TestExamplesAreAsDocumented(t *testing.T) { wantDocumented(t, "../../..") }

// The files are not compared byte for byte, since drawing rounds differently on each architecture.
func TestFreshExamplesAreAsDocumented(t *testing.T) {
	need.Time(t) // it teaches one world, and trains another
	root := t.TempDir()
	if err := write(root); err != nil {
		t.Fatal(err)
	}
	wantDocumented(t, root)
}

func wantDocumented(t *testing.T, root string) {
	t.Helper()
	var got []string
	for e := range likewise.Entries(filepath.Join(root, "examples", "photos"), filepath.Join(root, "examples", "tasks.jsonl"), filepath.Join(root, "examples", "puzzle")) {
		task, err := e.Task()
		if err != nil {
			t.Fatal(err)
		}
		res, err := likewise.Solve(t.Context(), task, nil)
		switch {
		case err != nil:
			t.Fatal(err)
		case res.Answers[0].Determined:
			got = append(got, "determined")
		case res.Answers[0].Rival != nil:
			got = append(got, "ambiguous")
		default:
			got = append(got, string(res.Status))
		}
	}
	if want := []string{"determined", "determined", "ambiguous", "unsolved", "determined"}; !slices.Equal(got, want) {
		t.Errorf("the tasks are %s, want %s", got, want)
	}

	sheet, err := likewise.LoadTask(filepath.Join(root, "examples", sheetName))
	if err != nil {
		t.Fatal(err)
	}
	res, err := likewise.Solve(t.Context(), sheet, nil)
	if err != nil || len(res.Answers) != 2 || !strings.Contains(res.Answers[0].Explanation, "star gains one point") {
		t.Errorf("the worksheet's answers are %+v (error %v), want two, and a star that gains a point", res.Answers, err)
	}
}
