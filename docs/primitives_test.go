package docs

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/internal/world/grid/whole"
)

var update = flag.Bool("update", false, "rewrite the tables of primitives.md and grid-primitives.md")

// These lines enclose the generated part of a page.
const (
	generatedFrom = "<!-- Generated from here on: go test ./docs -update -->\n"
	generatedTo   = "\n<!-- End of the generated part -->\n"
)

// checkGenerated compares the generated part of a page with what it should be or, with -update, rewrites it.
func checkGenerated(t *testing.T, name, want string) {
	t.Helper()
	page, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), generatedFrom)
	got, after, ok := strings.Cut(rest, generatedTo)
	switch {
	case !ok:
		t.Errorf("%s lacks the lines %q and %q", name, generatedFrom, generatedTo)
	case *update:
		if err := os.WriteFile(name, []byte(before+generatedFrom+want+generatedTo+after), 0o666); err != nil {
			t.Fatal(err)
		}
	case got != want:
		t.Errorf("%s is out of date (run go test ./docs -update)", name)
	}
}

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
	want := new(strings.Builder)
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
	checkGenerated(t, "primitives.md", want.String())
}

func TestGridPrimitivesAreAsDeclared(t *testing.T) {
	const notSearched = "not searched"
	cost := func(p world.Primitive) string {
		return grid.If(p.Cost == world.Impossible, notSearched, fmt.Sprintf("%.1f", p.Cost))
	}
	want := new(strings.Builder)
	fmt.Fprint(want, "\n## Segmentations\n\n| Name | Each subject is a | Cost |\n|---|---|---|\n")
	for _, s := range term.Segmentations {
		fmt.Fprintf(want, "| `%s` | %s | %s |\n", s.Name, s.Doc, cost(s.Primitive))
	}

	fmt.Fprint(want, "\n## Primitives of terms\n\nA, B and C stand for the arguments, in order.\n")
	family, letters := "", strings.NewReplacer("{1}", "A", "{2}", "B", "{3}", "C")
	for _, p := range term.Standard {
		if p.Family != family {
			family = p.Family
			fmt.Fprintf(want, "\n### %s\n\n| Name | Takes | Gives | Meaning | Cost |\n|---|---|---|---|---|\n", strings.ToUpper(family[:1])+family[1:])
		}
		var args []string
		for _, arg := range p.Args {
			args = append(args, arg.String())
		}
		fmt.Fprintf(want, "| `%s` | %s | %s | %s | %s |\n", p.Name, strings.Join(args, ", "), p.Result, letters.Replace(p.Doc), cost(p.Primitive))
	}

	fmt.Fprint(want, "\n## Whole-grid rules\n\n| Name | Effect | Cost |\n|---|---|---|\n")
	for _, f := range whole.All {
		fmt.Fprintf(want, "| `%s:` | %s | %s |\n", f.Name, f.Doc, grid.If(f.Induce == nil, notSearched, "by its arguments"))
	}
	checkGenerated(t, "grid-primitives.md", want.String())
}
