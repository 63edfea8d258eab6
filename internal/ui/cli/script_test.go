package cli

import (
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/picture"
)

func TestMain(m *testing.M) {
	// Under -race, each of the hundreds of commands would otherwise wait a second before it exits.
	if err := os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"likewise": func() { os.Exit(Main()) }})
}

// TestScripts runs each file in testdata, in a folder that has a copy of examples/.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../../examples"))
		},
		// [!all] stop leaves the rest of a script, which takes seconds, to the full run.
		Condition: func(name string) (bool, error) {
			if name != "all" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return need.All(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "steady": steady, "measures": measures, "unescape": unescape},
	})
}

// exits STATUS COMMAND... runs a command that must fail with the given status.
func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS COMMAND...")
	}
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

var unsteady = regexp.MustCompile(`("(?:seconds|states|nodes|median|p95|slowest|wall|confidence|mean_confidence)":|mean confidence ) *[\d.e+-]+|\d+% sure|[\d.]+[nµm]?s\b`)

// steady prints the last command's output with _ for each time, each confidence and each count of the search's work.
func steady(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 0 {
		ts.Fatalf("usage: steady")
	}
	text := unsteady.ReplaceAllString(ts.ReadFile("stdout"), "${1}_")
	fmt.Fprint(ts.Stdout(), text)
}

var escapedByte = regexp.MustCompile(`\\x[0-9a-f]{2}`)

// unescape FILE... turns each escape such as \xe9 in the files into its byte.
func unescape(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) == 0 {
		ts.Fatalf("usage: unescape FILE...")
	}
	for _, name := range args {
		data := escapedByte.ReplaceAllStringFunc(ts.ReadFile(name), func(escape string) string {
			b, err := hex.DecodeString(escape[2:])
			ts.Check(err)
			return string(b)
		})
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(data), 0o666))
	}
}

// measures FILE WIDTHxHEIGHT checks the size of a picture.
func measures(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: measures FILE WIDTHxHEIGHT")
	}
	img, err := picture.Load(ts.MkAbs(args[0]))
	ts.Check(err)
	if got := fmt.Sprintf("%dx%d", img.Bounds().Dx(), img.Bounds().Dy()); got != args[1] {
		ts.Fatalf("%s measures %s, want %s", args[0], got, args[1])
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
