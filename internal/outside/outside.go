// Package outside finds the data sets that some tests measure against but
// that the project does not ship.
package outside

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the named file or folder under $LIKEWISE_DATA, and skips the
// test when that variable is not set.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("LIKEWISE_DATA")
	if root == "" {
		tb.Skip("LIKEWISE_DATA is not set")
	}
	return filepath.Join(root, filepath.FromSlash(name))
}
