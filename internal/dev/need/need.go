// Package need skips a test that lacks what it needs: outside data, a program,
// or more time than a plain go test allows.
//
// With LIKEWISE_TEST=all, as in .ci/run, long tests run and a missing program
// is a failure, so that nothing is skipped there unnoticed.
package need

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// All reports whether LIKEWISE_TEST=all asks for every test to run.
func All() bool { return os.Getenv("LIKEWISE_TEST") == "all" }

// Data returns the named file or folder under $LIKEWISE_DATA, which holds data
// sets that the project does not ship. It skips the test if that variable is not set.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("LIKEWISE_DATA")
	if root == "" {
		tb.Skip("LIKEWISE_DATA is not set")
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// Program returns the path of the first of the named programs that is installed.
// If none is, it skips the test, or fails it if every test is to run.
func Program(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if All() {
		tb.Fatalf("%s is not installed", names[0])
	}
	tb.Skipf("%s is not installed", names[0])
	return ""
}

// Time skips a test that takes seconds, unless every test is to run.
func Time(tb testing.TB) {
	tb.Helper()
	if !All() {
		tb.Skip("takes long; LIKEWISE_TEST=all runs it")
	}
}
