package picture

import (
	"errors"
	"os"
	"testing"
)

func TestIsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(
		os.WriteFile("scan", []byte("\x89PNG\r\n\x1a\n"), 0o666),
		os.WriteFile("task.json", []byte(`{"train": []}`), 0o666),
		os.WriteFile("empty", nil, 0o666),
		os.Mkdir("folder.png", 0o777),
	); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"scan": true, "missing.JPG": true,
		"task.json": false, "empty": false, "folder.png": false, "missing": false, "-": false,
	} {
		if got := IsFile(path); got != want {
			t.Errorf("IsFile(%q) = %t", path, got)
		}
	}
}
