package main

import (
	"path/filepath"
	"testing"

	"github.com/likewise/likewise"
)

// The files are not compared byte for byte, since drawing rounds differently on each architecture.
func TestExamplesAreAsDocumented(t *testing.T) {
	fresh := t.TempDir()
	if err := write(fresh); err != nil {
		t.Fatal(err)
	}
	for _, root := range []string{fresh, "../../.."} {
		var got string
		for e := range likewise.Entries(nil, filepath.Join(root, "examples", "photos"), filepath.Join(root, "examples", "tasks.jsonl")) {
			task, err := e.Task()
			if err != nil {
				t.Fatal(err)
			}
			res, err := likewise.Solve(t.Context(), task, nil)
			switch {
			case err != nil:
				t.Fatal(err)
			case res.Answers[0].Determined:
				got += "determined "
			case res.Answers[0].Rival != nil:
				got += "ambiguous "
			default:
				got += string(res.Status)
			}
		}
		if want := "determined determined ambiguous unsolved"; got != want {
			t.Errorf("the tasks under %s are %s, want %s", root, got, want)
		}
	}
}
