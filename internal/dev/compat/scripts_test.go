package compat

import (
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/likewise/likewise/internal/dev/need"
)

// TestScripts runs each file in testdata/scripts. There, $STORED is the folder of files that the
// release wrote, and $BOARDS that of the boards.
func TestScripts(t *testing.T) {
	t.Parallel()
	testdata, err := filepath.Abs("testdata")
	must(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(testdata, "scripts"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("STORED", filepath.Join(testdata, "stored"))
			env.Setenv("BOARDS", filepath.Join(testdata, "boards"))
			return nil
		},
		// [!all] stop leaves the rest of a script, which takes seconds, to the full run.
		Condition: func(name string) (bool, error) {
			if name != "all" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return need.All(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fields":   command(fields, "NAME", "FILE"),
			"includes": command(includes, "FILE", "RELEASED", "PATTERN"),
			"restore":  command(restore, "FOLDER"),
			"borrow":   command(borrow, "NAME"),
			"gunzip":   command(gunzip, "FILE"),
			"fill":     command(fill, "HEADER", "MODEL"),
		},
	})
}

// command makes a script's command of a function, which takes the named arguments.
func command(run func(*testscript.TestScript, []string), usage ...string) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) != len(usage) {
			ts.Fatalf("want the arguments %s, and no !", strings.Join(usage, " "))
		}
		run(ts, args)
	}
}

// fields NAME FILE checks that a JSON file, or stdout, has the fields that were recorded under the name.
func fields(ts *testscript.TestScript, args []string) {
	f, err := jsonFields(ts.ReadFile(args[1]))
	ts.Check(err)
	ts.Check(f.check("json-" + args[0]))
}

// includes FILE RELEASED PATTERN checks that a JSON file, or stdout, has the values of one that
// the release wrote. It compares those whose paths match the pattern.
func includes(ts *testscript.TestScript, args []string) {
	now, err := jsonValues(ts.ReadFile(args[0]))
	ts.Check(err)
	released, err := jsonValues(ts.ReadFile(args[1]))
	ts.Check(err)
	pattern, err := regexp.Compile(args[2])
	ts.Check(err)
	maps.DeleteFunc(released, func(path, _ string) bool { return !pattern.MatchString(path) })
	ts.Check(now.include(released))
}

// restore FOLDER copies a folder of $STORED to the script's own, where commands may write in it.
func restore(ts *testscript.TestScript, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[0]), os.DirFS(filepath.Join(ts.Getenv("STORED"), args[0]))))
}

// borrow NAME sets $BORROWED to the path of a file that another package keeps.
func borrow(ts *testscript.TestScript, args []string) {
	path, err := findInProject(args[0])
	ts.Check(err)
	ts.Setenv("BORROWED", path)
}

// findInProject finds a file under internal/ by its name alone, so that its package may move.
func findInProject(name string) (string, error) {
	var found []string
	err := filepath.WalkDir(filepath.Join("..", ".."), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == name {
			found = append(found, path)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	if len(found) != 1 {
		return "", fmt.Errorf("want one file called %s under internal, found %q", name, found)
	}
	return filepath.Abs(found[0])
}

// gunzip FILE unpacks NAME.gz as NAME, in the script's folder.
func gunzip(ts *testscript.TestScript, args []string) {
	r, err := gzip.NewReader(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	data, err := io.ReadAll(r)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(strings.TrimSuffix(filepath.Base(args[0]), ".gz")), data, 0o644))
}

// fill HEADER MODEL makes a safetensors file from the header of one, with random weights.
// The larger models take megabytes, and all of their format is in the header: the metadata,
// and the name and shape of each tensor.
func fill(ts *testscript.TestScript, args []string) {
	header := ts.ReadFile(args[0])
	var tensors map[string]struct {
		Offsets [2]int `json:"data_offsets"`
	}
	ts.Check(json.Unmarshal([]byte(header), &tensors))
	size := 0
	for _, tensor := range tensors {
		size = max(size, tensor.Offsets[1])
	}

	const bytesPerWeight, deviation = 4, 0.05 // small enough that no layer overflows
	weights, rng := make([]float32, size/bytesPerWeight), rand.New(rand.NewPCG(1, 1))
	for i := range weights {
		weights[i] = float32(deviation * rng.NormFloat64())
	}
	data := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	data, err := binary.Append(data, binary.LittleEndian, weights)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), data, 0o644))
}
