package taskfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/textfile"
)

var errNoTasks = errors.New("the folder holds no task file (.json, .jsonl, .ndjson, .yml, .yaml or .npz); give loose pictures by name, each before and then its after")

// A walk visits the task files under one folder.
type walk struct {
	encoding textfile.Encoding
	yield    func(Entry) bool
	found    bool          // a task has been yielded
	parents  []fs.FileInfo // the folders being read, so that a link back to one is not followed
}

func readFolder(path string, info fs.FileInfo, e textfile.Encoding, yield func(Entry) bool) bool {
	w := walk{encoding: e, yield: yield}
	empty := unreadable(path, errNoTasks)
	empty.NotTask = true
	return w.folder(path, info) && (w.found || yield(empty))
}

func (w *walk) folder(dir string, info fs.FileInfo) bool {
	if slices.ContainsFunc(w.parents, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return true
	}
	w.parents = append(w.parents, info)
	defer func() { w.parents = w.parents[:len(w.parents)-1] }()

	entries, err := os.ReadDir(dir)
	if err != nil {
		w.found = true
		return w.yield(unreadable(dir, err))
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return compareNatural(a.Name(), b.Name()) })
	if !os.IsPathSeparator(dir[len(dir)-1]) {
		dir += string(filepath.Separator)
	}
	for _, e := range entries {
		name := e.Name()
		isTask := IsName(name)
		if name[0] == '.' || name == "__MACOSX" || !isTask && e.Type().IsRegular() {
			continue
		}
		ok := true
		switch info, err := os.Stat(dir + name); {
		case err == nil && info.IsDir():
			ok = w.folder(dir+name, info)
		case isTask && (err != nil || info.Mode().IsRegular()):
			ok = w.file(dir + name)
		}
		if !ok {
			return false
		}
	}
	return true
}

// file yields the tasks of a file. It leaves out a world file, Kaggle's answers and other arrays, which often share
// a folder with tasks. Any other file in which nothing is meant as a task, such as one of metadata, is passed over.
func (w *walk) file(path string) bool {
	var others []Entry // the entries so far, while none is a task
	hasTask := false
	ok := readFile(path, w.encoding, func(e Entry) bool {
		switch {
		case errors.Is(e.Err, errAnswers), errors.Is(e.Err, errWorld), errors.Is(e.Err, errNotRaven):
			return true
		case e.NotTask && !hasTask:
			others = append(others, e)
			return true
		}
		pending := slices.Concat(others, []Entry{e})
		w.found, hasTask, others = true, true, nil
		return !slices.ContainsFunc(pending, func(e Entry) bool { return !w.yield(e) })
	})
	return ok && (others == nil || w.yield(Entry{Name: path, NotTask: true, Err: at(path, errNotTask)}))
}

func unreadable(path string, err error) Entry {
	return Entry{Name: path, Files: []string{path}, Err: disk.Explain(path, err)}
}

// compareNatural orders names as a file manager does: task2 before Task10.
func compareNatural(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		order := cmp.Compare(a[0], b[0])
		if len(restA) < len(a) && len(restB) < len(b) {
			x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		} else {
			restA, restB = a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}
