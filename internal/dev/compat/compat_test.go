// Package compat checks that likewise keeps its two promises to the users of the last release:
//
//   - Programs written against it keep working: its commands, flags, routes, JSON fields and
//     primitives are all still there. The module in the folder exports checks its Go names.
//   - The files that it wrote still open. The studio's saved work needs a browser, so
//     TestWorkSavedInVersion1Opens in internal/ui/web/browser checks that.
//
// The tests use only the library and the command line. They compare what they see with files that
// were recorded at the release. Additions pass; removals and changes fail. See README.md for how to
// record the next release.
package compat

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/likewise/likewise/internal/ui/cli"
)

var record = flag.Bool("record", false, "record this commit as the release, in place of checking it")

// TestMain puts a likewise command, which is the test binary itself, first on the PATH.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"likewise": func() { os.Exit(cli.Main()) }})
}

// facts are what a test saw of an interface: each thing that exists, with its type or value.
// In a file, each is a line of the key, a tab and the value.
type facts map[string]string

func readFacts(path string) (facts, error) {
	data, err := os.ReadFile(path)
	f := facts{}
	for line := range strings.Lines(string(data)) {
		key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		f[key] = value
	}
	return f, err
}

func (f facts) write(path string) error {
	var text []byte
	for _, key := range slices.Sorted(maps.Keys(f)) {
		text = fmt.Appendln(text, strings.TrimSuffix(key+"\t"+f[key], "\t"))
	}
	return os.WriteFile(path, text, 0o644)
}

// A change is a fact's value in the release, and its value now.
type change struct{ key, was, is string }

// harmless are the changes that break no program written against the release. Each has a test that shows it.
var harmless = []change{
	// Port 0 promised only some free port, and a plain serve still finds one: TestPlainServesStartSideBySide.
	{key: "likewise serve --addr", was: "HOST:PORT, by default 127.0.0.1:0", is: "HOST:PORT, by default 127.0.0.1:8650"},
}

// include reports the released facts that f lacks, or has with another value.
func (f facts) include(released facts) error {
	const maxShown = 20
	if len(released) == 0 {
		return errors.New("there is nothing to compare with")
	}
	var broken []string
	for _, key := range slices.Sorted(maps.Keys(released)) {
		switch value, ok := f[key]; {
		case !ok:
			broken = append(broken, key+": is gone")
		case value != released[key] && !slices.Contains(harmless, change{key, released[key], value}):
			broken = append(broken, fmt.Sprintf("%s: is %q, and was %q", key, value, released[key]))
		}
	}
	if len(broken) == 0 {
		return nil
	}
	shown := broken[:min(len(broken), maxShown)]
	return fmt.Errorf("%d of %d differ from the release:\n%s", len(broken), len(released), strings.Join(shown, "\n"))
}

func recordedPath(name string) string { return filepath.Join("testdata", "recorded", name+".tsv") }

// check compares f with the facts that were recorded under the name. With -record, it replaces them.
func (f facts) check(name string) error {
	path := recordedPath(name)
	if *record {
		return f.write(path)
	}
	released, err := readFacts(path)
	if err != nil {
		return err
	}
	if err := f.include(released); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAdditionsPass(t *testing.T) {
	released := facts{"kept": "1", "flag": ""}
	must(t, facts{"kept": "1", "flag": "", "added": "2"}.include(released))
	for want, now := range map[string]facts{
		"flag: is gone":             {"kept": "1"},
		`kept: is "2", and was "1"`: {"kept": "2", "flag": ""},
	} {
		if err := now.include(released); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyTheListedValueIsHarmless(t *testing.T) {
	for _, c := range harmless {
		released := facts{c.key: c.was}
		must(t, facts{c.key: c.is}.include(released))
		if (facts{c.key: c.is + "1"}).include(released) == nil {
			t.Errorf("%s may have any value", c.key)
		}
	}
}
