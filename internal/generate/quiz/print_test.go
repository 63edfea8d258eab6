package quiz

import (
	"bytes"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/draw/worksheet"
)

var (
	printedCount = flag.Int("printed", 6, "the number of puzzles that are printed and solved")
	printedDPI   = flag.Int("dpi", 150, "the resolution at which they are rendered")
)

func TestPrintedPuzzlesAreSolved(t *testing.T) {
	pdftoppm, dir := need.Program(t, "pdftoppm"), t.TempDir()
	sheet, err := Settings{Count: *printedCount, Seed: 1}.Sheet(t.Context(), "", "", nil)
	if err != nil {
		t.Fatal(err)
	}
	document, err := sheet.Layout(worksheet.Puzzles)
	if err != nil {
		t.Fatal(err)
	}
	pdf, err := document.PDF()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), pdftoppm, "-png", "-r", fmt.Sprint(*printedDPI), "-", filepath.Join(dir, "page"))
	cmd.Stdin = bytes.NewReader(pdf)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	pages, err := filepath.Glob(filepath.Join(dir, "page-*.png"))
	if err != nil {
		t.Fatal(err)
	}
	var answers []likewise.Answer
	for _, path := range pages {
		page, err := likewise.LoadTask(path)
		if err != nil {
			t.Fatal(err)
		}
		result, err := likewise.Solve(t.Context(), page, nil)
		if err != nil {
			t.Fatal(err)
		}
		answers = append(answers, result.Answers...)
	}
	if len(answers) != len(sheet.Puzzles) {
		t.Fatalf("%d puzzles were found of %d", len(answers), len(sheet.Puzzles))
	}
	right := 0
	for i, a := range answers {
		if p := sheet.Puzzles[i]; a.Choice != nil && *a.Choice == p.Choice {
			right++
		} else {
			t.Logf("puzzle %d: the key says %q, and the solver %q", i+1, p.Explanation, a.Explanation)
		}
	}
	if t.Logf("%d of %d agree with the key", right, len(answers)); 100*right < 98*len(answers) {
		t.Error("fewer than 98% agree")
	}
}
