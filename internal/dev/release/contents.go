package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

const (
	notices         = "internal/dev/release/notices" // of libraries that modules embed as WebAssembly
	mainPackage     = "./cmd/likewise"
	versionVariable = "github.com/likewise/likewise/internal/ui/cli.release"
)

// A file is one entry of an archive.
type file struct {
	data       []byte
	executable bool
}

// files are the contents of an archive, by their slash-separated paths in it.
type files map[string]file

func (f files) add(name, source string) error {
	data, err := os.ReadFile(source)
	f[name] = file{data: data}
	return err
}

type platform struct{ os, arch string }

func newPlatform(target string) platform {
	system, arch, _ := strings.Cut(target, "/")
	return platform{system, arch}
}

// goCommand returns a go command that builds for p. It fixes each setting by which the caller's
// environment could change the binary. The tag nodynamic keeps the HEIC decoder from loading a shared
// library, so that the binary is static.
func (p platform) goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOEXPERIMENT=", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false -tags=nodynamic",
		"GOGC=400") // only for the compiler's speed
	return cmd
}

func contents(p platform, version string) (files, error) {
	f := files{}
	return f, cmp.Or(f.addManual(), f.addCompletions(), f.addLicences(p), f.addBinary(p, version))
}

func (f files) addBinary(p platform, version string) error {
	dir, err := os.MkdirTemp("", "likewise-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	name := "likewise"
	if p.os == "windows" {
		name += ".exe"
	}
	built := filepath.Join(dir, name)
	if _, err := output(p.goCommand("build", "-ldflags=-s -w -X "+versionVariable+"="+version, "-o", built, mainPackage)); err != nil {
		return err
	}
	data, err := os.ReadFile(built)
	f[name] = file{data: data, executable: true}
	return err
}

// addManual adds the manual and the examples. It takes only files that git tracks, so that it leaves
// out any answers and models that were written while trying the examples.
func (f files) addManual() error {
	names, err := output(exec.Command("git", "ls-files", "-z", "README.md", "CONTRIBUTING.md", "docs", "examples", ":!*.go"))
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		err = cmp.Or(err, f.add(name, filepath.FromSlash(name)))
	}
	return err
}

// addCompletions adds the shells' completion scripts. An empty root command is enough to generate
// them, since they ask the binary for its commands and flags each time that they run.
func (f files) addCompletions() error {
	root := &cobra.Command{Use: "likewise"}
	var bash, zsh, fish, powershell bytes.Buffer
	err := cmp.Or(root.GenBashCompletionV2(&bash, true), root.GenZshCompletion(&zsh),
		root.GenFishCompletion(&fish, true), root.GenPowerShellCompletionWithDesc(&powershell))
	f["completions/likewise.bash"] = file{data: bash.Bytes()}
	f["completions/_likewise"] = file{data: zsh.Bytes()}
	f["completions/likewise.fish"] = file{data: fish.Bytes()}
	f["completions/likewise.ps1"] = file{data: powershell.Bytes()}
	return err
}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([.-].*)?$`)

// addLicences adds the notices of Go itself, and of each module, library and font that is linked in.
func (f files) addLicences(p platform) error {
	root, err := output(p.goCommand("env", "GOROOT"))
	if err != nil {
		return err
	}
	if err := f.addNotices("go", root); err != nil {
		return err
	}
	const format = "{{if and .Module (not .Module.Main)}}{{.ImportPath}}\t{{.Module.Path}}\t{{.Module.Dir}}{{end}}"
	linked, err := output(p.goCommand("list", "-deps", "-f", format, mainPackage))
	for line := range strings.Lines(linked) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		pkg, module, dir := fields[0], fields[1], fields[2]
		err = cmp.Or(err, f.addNotices(module, dir))
		switch {
		case strings.HasPrefix(pkg, "golang.org/x/image/font/gofont/"):
			err = cmp.Or(err, f.add("licences/go-fonts/README", filepath.Join(dir, "font", "gofont", "ttfs", "README")))
		case pkg == "github.com/klippa-app/go-pdfium":
			err = cmp.Or(err, f.add("licences/pdfium/NOTICE", filepath.Join(notices, "pdfium.txt")))
		case pkg == "github.com/gen2brain/heic":
			err = cmp.Or(err, f.add("licences/libheif/NOTICE", filepath.Join(notices, "heic.txt")),
				f.addNotices("libheif", filepath.Join(dir, "lib")))
		}
	}
	return err
}

// addNotices adds the licence files in a module's folder. It fails if there are none.
func (f files) addNotices(module, dir string) error {
	entries, err := os.ReadDir(dir)
	found := false
	for _, entry := range entries {
		if noticeName.MatchString(entry.Name()) && path.Ext(entry.Name()) != ".go" {
			err = cmp.Or(err, f.add(path.Join("licences", module, entry.Name()), filepath.Join(dir, entry.Name())))
			found = true
		}
	}
	if err == nil && !found {
		return fmt.Errorf("%s has no licence in %s, so it cannot be shipped", module, dir)
	}
	return err
}
