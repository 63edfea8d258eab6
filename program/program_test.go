package program_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/program"
)

func TestParse(t *testing.T) {
	want := program.Program{"shift-left", "out"}
	for _, text := range []string{
		"shift-left out", " Shift_Left,\r\nOUT\n", "shift-left\tout", `["shift-left", "out"]`,
	} {
		if got, err := program.Parse(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"out fl!p":                     `step 2: "fl!p" is not`,
		"out \xff":                     "step 2",
		strings.Repeat("a", 1<<16+1):   "step 1",
		strings.Repeat("out ", 10_001): "more than 10000 steps",
	} {
		if _, err := program.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.20q) = %v; want %q", text, err, want)
		}
	}
}

func TestCheck(t *testing.T) {
	transforms := []string{"flip"}
	if err := (program.Program{"flip", "out", "reset"}).Check(transforms); err != nil {
		t.Error(err)
	}
	err := program.Program{"flip", "flop"}.Check(transforms)
	if want := `step 2: unknown primitive "flop" (use flip out reset)`; err == nil || err.Error() != want {
		t.Errorf("got %v; want %s", err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("shift-left out reset FLIP, out")
	f.Add(`["to_circle"]`)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := program.Parse(text)
		if err != nil {
			return
		}
		if again, err := program.Parse(p.String()); err != nil || !slices.Equal(again, p) {
			t.Errorf("%q prints and parses as %q, %v", p, again, err)
		}
	})
}

func ExampleParse() {
	p, err := program.Parse(`["Shift_Left", "out"]`)
	fmt.Println(p, err)
	// Output: shift-left out <nil>
}
