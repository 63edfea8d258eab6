package taskfile

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/likewise/likewise/internal/format/picture"
)

// open decodes the file at Path.
func (b Board) open() (image.Image, error) {
	if b.written == "" {
		return picture.Load(b.Path)
	}
	// A pipe that a task names would have no writer, and the batch would hang.
	if info, err := os.Stat(b.Path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: %s is a pipe or a device, not a file", b.Place, quote(b.written))
	}
	img, err := picture.Load(b.Path)
	switch {
	case err == nil:
		return img, nil
	case !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %s: %w", b.Place, quote(b.written), errors.Unwrap(err))
	case filepath.IsAbs(b.written):
		return nil, fmt.Errorf("%s: %s not found", b.Place, quote(b.written))
	}
	return nil, fmt.Errorf("%s: %s not found (paths are relative to the task file)", b.Place, quote(b.written))
}

// A resolver finds the pictures of one task file. Files written on Windows or
// macOS name them loosely, because those systems match names loosely.
type resolver struct {
	dir string // empty, or ending in a separator

	// listings maps a folder to its names by their folded form. A form that
	// several names share maps to "".
	listings map[string]map[string]string
}

// resolve returns the file that a task means, or else the one that it says.
func (r *resolver) resolve(written string) string {
	exact := r.join(written)
	if exists(exact) {
		return exact
	}
	if path, ok := r.match(r.join(strings.ReplaceAll(strings.TrimSpace(written), `\`, "/"))); ok {
		return path
	}
	return exact
}

// join does not clean the path, which would be wrong for "link/../a.png".
func (r *resolver) join(path string) string {
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return path
	}
	return r.dir + path
}

// match finds the one file that differs from path only in letter case or
// Unicode normalisation.
func (r *resolver) match(path string) (string, bool) {
	if exists(path) {
		return path, true
	}
	dir, name := filepath.Split(path)
	if parent := strings.TrimRight(dir, string(filepath.Separator)); parent != "" && parent != path {
		found, ok := r.match(parent)
		if !ok {
			return "", false
		}
		dir = found + string(filepath.Separator)
	}
	name = r.list(dir)[fold(name)]
	return dir + name, name != ""
}

func (r *resolver) list(dir string) map[string]string {
	if names, ok := r.listings[dir]; ok {
		return names
	}
	entries, _ := os.ReadDir(dir + ".") // an unreadable folder has no matches
	names := make(map[string]string, len(entries))
	for _, e := range entries {
		key, name := fold(e.Name()), e.Name()
		if _, taken := names[key]; taken {
			name = ""
		}
		names[key] = name
	}
	if r.listings == nil {
		r.listings = make(map[string]map[string]string)
	}
	r.listings[dir] = names
	return names
}

// fold gives one spelling to names that differ in letter case or Unicode normalisation.
func fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
