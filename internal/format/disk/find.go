package disk

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A Finder finds the files that a task or a world file names. A name that works
// on Windows or macOS may have backslashes, or differ from the file's in letter
// case or Unicode normalisation. The zero value finds from the current folder.
type Finder struct {
	dir string // empty, or ending in a separator

	// listings holds, for each folder read so far, its names by their folded
	// form. A form that several names share maps to "".
	listings map[string]map[string]string
}

// NewFinder returns a Finder of paths that are relative to a file's folder.
func NewFinder(file string) Finder {
	dir, _ := filepath.Split(file)
	return Finder{dir: dir}
}

// Find returns the one file or folder that a written path can mean. If there is
// none, it returns the path as it was written, joined to the Finder's folder.
func (f *Finder) Find(written string) (path string, found bool) {
	exact := f.join(written)
	if Exists(exact) {
		return exact, true
	}
	slashed := strings.ReplaceAll(strings.TrimSpace(written), `\`, "/")
	if path, ok := f.match(f.join(strings.TrimSuffix(slashed, "/"))); ok {
		return path, true
	}
	return exact, false
}

// join does not clean the path, which would be wrong for "link/../a.png".
func (f *Finder) join(path string) string {
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return path
	}
	return f.dir + path
}

// match finds the one path whose parts fold to the same as those of path.
func (f *Finder) match(path string) (string, bool) {
	if Exists(path) {
		return path, true
	}
	dir, name := filepath.Split(path)
	if parent := strings.TrimRight(dir, string(filepath.Separator)); parent != "" && parent != path {
		found, ok := f.match(parent)
		if !ok {
			return "", false
		}
		dir = found + string(filepath.Separator)
	}
	name = f.list(dir)[Fold(name)]
	return dir + name, name != ""
}

func (f *Finder) list(dir string) map[string]string {
	if names, ok := f.listings[dir]; ok {
		return names
	}
	entries, _ := os.ReadDir(dir + ".") // an unreadable folder has no matches
	names := make(map[string]string, len(entries))
	for _, e := range entries {
		key, name := Fold(e.Name()), e.Name()
		if _, taken := names[key]; taken {
			name = ""
		}
		names[key] = name
	}
	if f.listings == nil {
		f.listings = make(map[string]map[string]string)
	}
	f.listings[dir] = names
	return names
}

// Fold gives one spelling to names that differ in letter case or Unicode normalisation.
func Fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// Exists reports whether anything is at path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
