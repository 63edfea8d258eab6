package docs

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/world"
)

var update = flag.Bool("update", false, "rewrite the tables of primitives.md")

// generatedFrom is the line of primitives.md below which everything is generated.
const generatedFrom = "<!-- The rest of this page is generated: go test ./docs -update -->\n"

func writeTable(w io.Writer, title string, primitives []world.Primitive) {
	if len(primitives) == 0 {
		return
	}
	fmt.Fprintf(w, "\n## %s\n\n| Family | Primitives | Effect | Cost |\n|---|---|---|---|\n", title)
	for _, row := range world.Rows(primitives) {
		var names []string
		for _, p := range row {
			names = append(names, "`"+p.Name+"`")
		}
		fmt.Fprintf(w, "| `%s` | %s | %s | %.1f |\n", row[0].Family, strings.Join(names, " "), row[0].Doc, row[0].Cost)
	}
}

func TestPrimitivesAreAsDeclared(t *testing.T) {
	page, err := os.ReadFile("primitives.md")
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(page), generatedFrom)
	want := bytes.NewBufferString(written + generatedFrom)
	writeTable(want, "Every world", world.Common)
	for _, entry := range builtin.Worlds {
		w, err := entry.Load()
		if err != nil {
			t.Fatal(err)
		}
		title := "The " + entry.Name + " world"
		if w.Info().Puzzles {
			title += "'s figures"
		}
		writeTable(want, title, w.Info().Primitives)
	}
	if *update {
		err = os.WriteFile("primitives.md", want.Bytes(), 0o666)
	} else if string(page) != want.String() {
		t.Error("primitives.md is out of date (run go test ./docs -update)")
	}
	if err != nil {
		t.Fatal(err)
	}
}
