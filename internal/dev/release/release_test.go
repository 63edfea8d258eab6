package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestUnpackedArchiveWorks(t *testing.T) {
	need.Time(t) // -trimpath compiles everything anew
	tar := need.Program(t, "tar")
	if runtime.GOOS == "windows" {
		t.Skip("the archive is a zip")
	}
	t.Chdir("../../..")
	const version = "v1.2.3-test"
	first, second := t.TempDir(), t.TempDir()
	for _, out := range []string{first, second} {
		if err := release(out, version, runtime.GOOS+"/"+runtime.GOARCH); err != nil {
			t.Fatal(err)
		}
		t.Setenv("GOFLAGS", "-tags=other")
	}
	folder := fmt.Sprintf("likewise-%s-%s-%s", version, runtime.GOOS, runtime.GOARCH)
	want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(must(os.ReadFile(filepath.Join(first, folder+".tar.gz")))), folder)
	for _, out := range []string{first, second} {
		if got := string(must(os.ReadFile(filepath.Join(out, "SHA256SUMS")))); got != want {
			t.Errorf("SHA256SUMS holds %q, want %q from each build", got, want)
		}
	}

	t.Chdir(first)
	must(output(exec.Command(tar, "xzf", folder+".tar.gz")))
	t.Chdir(folder)
	for command, want := range map[string]string{
		"--version": "likewise version " + version,
		"solve examples/before.png examples/after.png examples/query.png": "determined by the examples",
		"completion bash":       string(must(os.ReadFile("completions/likewise.bash"))),
		"completion zsh":        string(must(os.ReadFile("completions/_likewise"))),
		"completion fish":       string(must(os.ReadFile("completions/likewise.fish"))),
		"completion powershell": string(must(os.ReadFile("completions/likewise.ps1"))),
	} {
		if got, err := exec.Command("./likewise", strings.Fields(command)...).Output(); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("likewise %s gives %.200q, %v; want %.200q", command, got, err, want)
		}
	}
	for _, name := range []string{"README.md", "docs/solving.md", "docs/images/trace.png", "licences/go/LICENSE"} {
		if _, err := os.Stat(name); err != nil {
			t.Error(err)
		}
	}
}

func TestZipHasTheLicencesOfItsPlatform(t *testing.T) {
	t.Chdir("../../..")
	all := files{"likewise.exe": {data: []byte("MZ"), executable: true}}
	if err := all.addLicences(newPlatform("windows/arm64")); err != nil {
		t.Fatal(err)
	}
	var b, again bytes.Buffer
	if err := writeZip(&b, "top", all); err != nil {
		t.Fatal(err)
	}
	if err := writeZip(&again, "top", all); err != nil || !bytes.Equal(b.Bytes(), again.Bytes()) {
		t.Errorf("a second archive differs (%v)", err)
	}
	unpacked := must(zip.NewReader(bytes.NewReader(b.Bytes()), int64(b.Len())))
	for name, want := range map[string]string{
		"likewise.exe":                                          "MZ",
		"licences/go/LICENSE":                                   "The Go Authors",
		"licences/go-fonts/README":                              "Bigelow & Holmes",
		"licences/pdfium/NOTICE":                                "FreeType",
		"licences/libheif/LICENSE.libde265":                     "LESSER GENERAL PUBLIC LICENSE",
		"licences/codeberg.org/go-fonts/dejavu/LICENSE-DejaVu":  "Bitstream",
		"licences/github.com/inconshreveable/mousetrap/LICENSE": "Apache", // linked only on Windows
	} {
		if got, err := fs.ReadFile(unpacked, "top/"+name); !strings.Contains(string(got), want) {
			t.Errorf("%s holds %.40q, %v; want %q in it", name, got, err, want)
		}
	}
	if _, err := fs.Stat(unpacked, "top/licences/pgregory.net"); err == nil {
		t.Error("has the licence of a module that only tests use")
	}
}

func TestRefusals(t *testing.T) {
	for want, err := range map[string]error{
		`no target "plan9/386"`: release(t.TempDir(), "v1.0.0", "plan9/386"),
		`the version is "1 0"`:  release(t.TempDir(), "1 0", ""),
		"has no licence":        files{}.addNotices("example.com/m", t.TempDir()),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
