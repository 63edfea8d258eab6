package docs

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/world"
)

var update = flag.Bool("update", false, "rewrite the tables of primitives.md")

// generatedFrom is the line of primitives.md below which everything is generated.
const generatedFrom = "<!-- The rest of this page is generated: go test ./docs -update -->\n"

func table(title string, primitives []world.Primitive) string {
	if len(primitives) == 0 {
		return ""
	}
	text := "\n## " + title + "\n\n| Family | Primitives | Effect | Cost |\n|---|---|---|---|\n"
	for _, row := range world.Rows(primitives) {
		var names []string
		for _, p := range row {
			names = append(names, "`"+p.Name+"`")
		}
		text += fmt.Sprintf("| `%s` | %s | %s | %.1f |\n", row[0].Family, strings.Join(names, " "), row[0].Doc, row[0].Cost)
	}
	return text
}

func TestPrimitivesAreAsDeclared(t *testing.T) {
	page, err := os.ReadFile("primitives.md")
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(page), generatedFrom)
	want := written + generatedFrom + table("Every world", world.Common)
	for _, entry := range builtin.Worlds {
		w, err := entry.Load()
		if err != nil {
			t.Fatal(err)
		}
		want += table("The "+entry.Name+" world", w.Info().Primitives)
	}
	if *update {
		err = os.WriteFile("primitives.md", []byte(want), 0o666)
	} else if string(page) != want {
		t.Error("primitives.md is out of date (run go test ./docs -update)")
	}
	if err != nil {
		t.Fatal(err)
	}
}
