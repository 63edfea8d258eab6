// Release builds the archives of a release, and their SHA256SUMS. Run it at the
// root of a clone. One commit and one version of Go give the same bytes on any machine.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
)

var targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// validVersion allows only characters that are safe in a file's name and in the linker's flags.
var validVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+[\w.+-]*$`)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	version := flag.String("version", "", "the `VERSION`, such as v1.0.0 (default: from git describe)")
	target := flag.String("target", "", "build only for `OS/ARCH`: "+strings.Join(targets, ", "))
	out := flag.String("out", "dist", "write to `DIR`")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatal("only flags are taken (see -help)")
	}
	if err := release(*out, *version, *target); err != nil {
		log.Fatal(err)
	}
}

// release writes the archives and their checksums to the folder out. An empty version means the
// commit's own. If only is not empty, it is the one target to build.
func release(out, version, only string) (err error) {
	if only != "" && !slices.Contains(targets, only) {
		return fmt.Errorf("no target %q (use %s)", only, strings.Join(targets, ", "))
	}
	if version == "" {
		if version, err = describe(); err != nil {
			return err
		}
	}
	if !validVersion.MatchString(version) {
		return fmt.Errorf("the version is %q (use one such as v1.0.0)", version)
	}
	var sums []byte
	for _, target := range targets {
		if only != "" && target != only {
			continue
		}
		name, data, err := archive(newPlatform(target), version)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := disk.Write(filepath.Join(out, name), data); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return disk.Write(filepath.Join(out, "SHA256SUMS"), sums)
}

// describe returns the commit's version as git describe gives it, or v0.0.0-HASH if no commit is tagged yet.
func describe() (string, error) {
	name, err := output(exec.Command("git", "describe", "--tags", "--match=v[0-9]*", "--always", "--dirty", "--abbrev=12"))
	if !strings.HasPrefix(name, "v") {
		name = "v0.0.0-" + name
	}
	return name, err
}

func archive(p platform, version string) (name string, data []byte, err error) {
	all, err := contents(p, version)
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("likewise-%s-%s-%s", version, p.os, p.arch)
	write, extension := writeTarGz, ".tar.gz"
	if p.os == "windows" {
		write, extension = writeZip, ".zip"
	}
	var b bytes.Buffer
	err = write(&b, folder, all)
	return folder + extension, b.Bytes(), err
}

// output runs a command, and returns what it printed.
func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(cmd.Args[:2], " "), err)
	}
	return strings.TrimSpace(string(text)), nil
}
