//go:build unix

package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func wantMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	if info.Mode() != want {
		t.Errorf("%s has mode %v, want %v", path, info.Mode(), want)
	}
}

func TestModes(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, Write("file", nil))
	wantMode(t, "file", 0o640)
	must(t, os.Chmod("file", 0o604))
	must(t, Write("file", nil))
	wantMode(t, "file", 0o604)
}

func TestPermission(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may open any file")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("locked", nil, 0))
	_, err := Read("locked", 1)
	wantError(t, err, "locked: permission denied")
	wantError(t, Write("locked", nil), "locked: permission denied")
}

func TestSymlinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("dir", 0o777))
	must(t, os.Symlink("../target", "dir/link"))
	for _, content := range []string{"dangling", "present"} {
		must(t, Write("dir/link", []byte(content)))
		wantContent(t, "target", content)
	}
	var in Inputs
	in.Add("target")
	wantError(t, in.Check("dir/link"), "dir/link: would overwrite")

	must(t, os.Symlink("loop", "loop"))
	wantError(t, Write("loop", nil), "loop: is a loop")
}

func TestPipe(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	done := make(chan error)
	send := func() { done <- Write("pipe", []byte("12345")) }
	go send()
	wantContent(t, "pipe", "12345")
	must(t, <-done)

	go send()
	_, err := Read("pipe", 4)
	wantError(t, err, "pipe: larger than the limit")
	must(t, <-done)
	wantMode(t, "pipe", fs.ModeNamedPipe|0o600)
}

func TestRedirectedStdout(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err)
	defer log.Close()
	_, err = log.WriteString("first ")
	must(t, err)
	stdout := os.Stdout
	os.Stdout = log
	err = Write("log", []byte("second"))
	os.Stdout = stdout
	must(t, err)
	wantContent(t, "log", "first second")
}

func TestCheckWritableAgreesWithWrite(t *testing.T) {
	dir := t.TempDir()
	readOnly, link, loop := filepath.Join(dir, "read-only"), filepath.Join(dir, "link"), filepath.Join(dir, "loop")
	for _, err := range []error{os.WriteFile(readOnly, nil, 0o400), os.Symlink("read-only/below", link), os.Symlink("loop", loop)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range []string{readOnly, link, loop} {
		if foreseen, err := CheckWritable(path), Write(path, nil); (foreseen == nil) != (err == nil) {
			t.Errorf("%s: the check gave %v, and writing %v", path, foreseen, err)
		}
	}
}
