package arc

import (
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/grid/term"
)

func TestExplain(t *testing.T) {
	for text, want := range map[string]string{
		"out":                            "Nothing changes.",
		"background:most crop frame out": "Crop to the foreground.",
		"zoom:ink enlarge:2*2 frame out": "Look only at the box around the foreground. Enlarge each cell to a block of 2×2.",
		"crop frame out then background:8 out each:rows/all/it/2 out": "Crop to the foreground. " +
			"Then, on the result, with colour 8 as the background, for each row, paint it in colour 2.",
		"out each:cells/all/it/background out each:cells/all/shift.it.down.1/own out": "For each coloured cell, erase it, then draw it moved down by 1.",
		"out each:rows/all/it/1 out then out each:rows/all/it/2 out":                  "For each row, paint it in colour 1. Then, on the result, for each row, paint it in colour 2.",
		"crop:parts8/canvas.3.2 frame each:grid/all/layer.1/own out": "Set the width to 3 and the height to 2. " +
			"Start with an empty grid of that size. Draw all the cells of colour 1.",
	} {
		if got := Explain(term.Standard, strings.Fields(text)); got != want {
			t.Errorf("%s is explained as %q, want %q", text, got, want)
		}
	}
}

func TestEveryFirstStepIsExplained(t *testing.T) {
	for _, text := range append([]string{"orient:tall", "cast:count:keep=0", "zoom:blocks"}, croppings...) {
		if got := Explain(term.Standard, strings.Fields(text+" frame out")); got == Explain(term.Standard, nil) {
			t.Errorf("%s is explained as %q", text, got)
		}
	}
}
