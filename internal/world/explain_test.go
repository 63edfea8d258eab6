package world_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/world"
)

func primitivesOf(t *testing.T, name string) []world.Primitive {
	t.Helper()
	w, err := builtin.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return w.Info().Primitives
}

func TestExplain(t *testing.T) {
	primitives := slices.Concat(primitivesOf(t, "paper"), primitivesOf(t, "scene"))
	for steps, want := range map[string]string{
		"":    "Everything is removed.",
		"out": "Nothing changes.",
		"out shift-down shift-down to-circle out": "Everything moves down twice and turns into a circle, and the original stays too.",
		"shift-up out to-red out":                 "Everything moves up. A copy of that then turns red.",
		"shift-up out reset turn-270 out":         "Everything moves up. A copy of the original turns 90° anticlockwise.",
		"drop-odd-shape out":                      "The object of the odd shape is removed.",
		"keep-shape-2 become-key out":             "Each shape-2 is replaced by key, and the rest is removed.",
		"keep-red halve out reset drop-red out":   "Each red object shrinks to half the size. Everything except each red object stays as it is.",
		"swirl out":                               `Everything is changed by "swirl".`,
		strings.Repeat("add-1 flip ", 4) + "out":  "Everything goes through 8 steps.",
		strings.Repeat("add-1 out ", 6): "Everything gains one copy." +
			strings.Repeat(" A copy of that then gains one copy.", 2) + " A copy of that then gains one copy, and the program draws 2 more.",
	} {
		if got := world.Explain(strings.Fields(steps), primitives); got != want {
			t.Errorf("%s:\n got %s\nwant %s", steps, got, want)
		}
	}
}

func TestEveryTransformHasAPhrase(t *testing.T) {
	for _, p := range slices.Concat(primitivesOf(t, "paper"), primitivesOf(t, "scene")) {
		if p.Phrase == "" {
			t.Errorf("%s has no phrase", p.Name)
		}
	}
}
