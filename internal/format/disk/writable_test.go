package disk

import (
	"os"
	"testing"
)

func TestCheckWritable(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("file", []byte("kept")))
	for _, path := range []string{"file", "new", "deep/er/new"} {
		must(t, CheckWritable(path))
	}
	for path, want := range map[string]string{
		"":           "the name of a file is empty",
		".":          ".: is a folder",
		"new/":       "new/: is a folder",
		"file/a/new": "file/a/new: ",
	} {
		wantError(t, CheckWritable(path), want)
	}
	wantContent(t, "file", "kept")
	if left, err := os.ReadDir("."); err != nil || len(left) != 1 {
		t.Errorf("the folder holds %v, %v; want only the file", left, err)
	}
}
