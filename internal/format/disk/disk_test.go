package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := Read(path, int64(len(want))); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestRead(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("five", []byte("12345"), 0o666))
	wantContent(t, "five", "12345")
	for path, want := range map[string]string{
		"five":    "five: larger than the limit of 4 bytes",
		"missing": "missing: not found",
		".":       ".: is a folder",
		"":        "the name of a file is empty",
	} {
		_, err := Read(path, 4)
		wantError(t, err, want)
	}
	if _, err := Read("missing", 4); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v does not wrap its cause", err)
	}
	_, err := ReadAll(strings.NewReader(strings.Repeat("x", 1<<20+1)), 1<<20)
	wantError(t, err, "larger than the limit of 1 MiB")
}

func TestWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, content := range []string{"a long first version", "short"} {
		must(t, Write("a/b/file", []byte(content)))
		wantContent(t, "a/b/file", content)
	}
	wantError(t, Write("a/b", nil), "a/b: is a folder")
	wantError(t, Write("new/", nil), "new/: is a folder")
	wantError(t, Write("a/b/file/under", nil), "a/b/file/under: cannot make its folder")
	wantError(t, Write("", nil), "the name of a file is empty")
	if Write("a/b/"+strings.Repeat("n", 300), nil) == nil { // fails only at the rename
		t.Error("wrote a file with too long a name")
	}
	if left, _ := os.ReadDir("a/b"); len(left) != 1 {
		t.Errorf("the folder holds %v, want one file", left)
	}
}

func TestInputs(t *testing.T) {
	t.Chdir(t.TempDir())
	var in Inputs
	var wg sync.WaitGroup
	for i := range 8 {
		name := fmt.Sprint("in", i)
		must(t, Write(name, nil))
		wg.Go(func() {
			in.Add(name, "missing", os.DevNull)
			wantError(t, in.Check(name), name+": would overwrite the input "+name)
		})
	}
	wg.Wait()
	must(t, os.Link("in0", "hard"))
	must(t, Write("other", nil))
	for _, same := range []string{"./in0", "hard", "new/../in0"} {
		wantError(t, in.Check(same), same+": would overwrite the input in0")
	}
	for _, other := range []string{"other", "missing", os.DevNull} {
		must(t, in.Check(other))
	}
}
