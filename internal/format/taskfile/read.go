package taskfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/format/picture"
)

// stdinName is what messages and results call the path "-".
const stdinName = "stdin"

// A layout is what a file's extension suggests. The content has the last word.
type layout int

const (
	byContent layout = iota
	oneJSON
	jsonLines
	yamlSpec
)

func layoutOf(path string) layout {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		return oneJSON
	case ".jsonl", ".ndjson":
		return jsonLines
	case ".yml", ".yaml":
		return yamlSpec
	}
	return byContent
}

// Read yields the tasks of files, of folders and of "-" for stdin, in order,
// holding one task at a time. A bad task or file does not stop the rest.
//
// A task is named "task.json" if it is alone in its file, "tasks.jsonl:3" or
// "stdin:3" by the line where it starts, or "tasks.json[2]" in an array.
// One of Kaggle's challenges is "challenges.json:ID", and the file of its
// solutions is passed over, so that a folder or a pattern may hold both.
func Read(stdin io.Reader, paths ...string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		solutions := map[string]bool{}
		for _, path := range paths {
			if other := solutionsFor(path); other != "" {
				solutions[other] = true
			}
		}
		for _, path := range paths {
			if solutions[path] {
				continue
			}
			var ok bool
			if path == "-" {
				ok = new(decoder).stream(stdin, stdinName, yield)
			} else if info, err := os.Stat(path); err == nil && info.IsDir() {
				ok = readFolder(path, info, yield)
			} else {
				ok = readFile(path, yield)
			}
			if !ok {
				return
			}
		}
	}
}

// Parse reads the one task in data, and never touches the file system.
func Parse(name string, data []byte) Entry {
	var entries []Entry
	d := decoder{paths: pathsRefused}
	d.stream(bytes.NewReader(data), name, func(e Entry) bool {
		entries = append(entries, e)
		return len(entries) == 1 && e.Err == nil
	})
	switch {
	case len(entries) == 0:
		return d.failure(name, errEmpty)
	case len(entries) > 1 && entries[1].Err == nil:
		return d.failure(name, errors.New("holds more than one task (give one at a time)"))
	}
	return entries[len(entries)-1]
}

// ParseAll yields the tasks in data, as [Read] would those of a file with that
// name. It never touches the file system, so pictures' paths stay as written.
func ParseAll(name string, data []byte) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		d := decoder{paths: pathsKept}
		d.stream(bytes.NewReader(data), name, yield)
	}
}

// ReadAny is [Read], unless the paths are the pictures of one task: before, after, ..., query.
func ReadAny(stdin io.Reader, paths ...string) iter.Seq[Entry] {
	if namesPictures(paths) {
		return slices.Values([]Entry{pictureEntry(paths)})
	}
	return Read(stdin, paths...)
}

// namesPictures reports whether most paths are pictures, so that one slip gets
// one error and not one for each of the others.
func namesPictures(paths []string) bool {
	pictures := 0
	for _, path := range paths {
		if picture.IsFile(path) {
			pictures++
		}
	}
	return 2*pictures > len(paths)
}

func pictureEntry(paths []string) Entry {
	last := paths[len(paths)-1]
	e := Entry{Name: last, Files: paths, Tests: 1, Truths: make([]Truth, 1)}
	if len(paths) < 3 || len(paths)%2 == 0 {
		e.Err = fmt.Errorf("%s: a task is pairs of before and after pictures and then a query, so 3, 5, 7... pictures, not %d",
			last, len(paths))
		return e
	}
	for pair := range slices.Chunk(paths[:len(paths)-1], 2) {
		e.Task.Inputs, e.Task.Outputs = append(e.Task.Inputs, Pictured(pair[0])), append(e.Task.Outputs, Pictured(pair[1]))
	}
	e.Task.Queries = []Board{Pictured(last)}
	return e
}

func newDecoder(path string) *decoder {
	d := &decoder{file: path}
	d.dir, _ = filepath.Split(path)
	return d
}

// readFile, like all that takes a yield, reports whether to go on.
func readFile(path string, yield func(Entry) bool) bool {
	f, err := os.Open(path)
	if err != nil {
		return yield(unreadable(path, err))
	}
	defer f.Close()
	d := newDecoder(path)
	if info, err := f.Stat(); err == nil && !info.Mode().IsRegular() {
		d.dir = "" // a pipe such as /dev/fd/63 has no pictures beside it
	}
	return d.stream(f, path, yield)
}

func (d *decoder) stream(r io.Reader, name string, yield func(Entry) bool) bool {
	text, err := newText(r)
	if err != nil {
		return yield(d.failure(name, err))
	}
	layout := layoutOf(name)
	s := newSplitter(text, layout == jsonLines)
	if layout == yamlSpec || looksLikeYAML(s.ahead(len("examples:"))) {
		return d.yaml(text, name, yield)
	}
	for rec, ok := s.next(); ok; rec, ok = s.next() {
		err := rec.err
		if err == nil {
			err = d.parse(rec.text, rec.start)
		}
		if err != nil {
			s.resume(rec)
		} else if rec.element < 0 && s.at.line == rec.start.line && d.kind(0) == '{' {
			s.lines = true
		}
		taskName := name
		switch {
		case rec.element >= 0:
			taskName = index(name, rec.element)
		case d.file == "" && d.paths == pathsResolved || layout == jsonLines || s.count > 1 || s.more():
			taskName += ":" + strconv.Itoa(rec.start.line)
		}
		if !d.tasks(taskName, err, yield) {
			return false
		}
	}
	err = s.finish()
	return err == nil || yield(d.failure(name, err))
}

// tasks yields what the tree holds, or else the error of parsing it.
func (d *decoder) tasks(name string, err error, yield func(Entry) bool) bool {
	switch {
	case err != nil:
		return yield(d.failure(name, err))
	case d.keyed(d.isTask):
		return d.challenges(name, yield)
	case d.keyed(d.isAnswers):
		return yield(d.failure(name, errAnswers))
	}
	return yield(d.entry(0, name))
}

func (d *decoder) yaml(text *bufio.Reader, name string, yield func(Entry) bool) bool {
	documents, err := yamlToJSON(text)
	if err != nil {
		return yield(d.failure(name, err))
	}
	for i, document := range documents {
		taskName := name
		if len(documents) > 1 {
			taskName = index(name, i)
		}
		var e Entry
		switch {
		case d.parse(document, position{1, 1}) != nil:
			e = d.failure(taskName, errors.New("aliases expand past the limit of values in a task"))
		case d.isWorld():
			e = d.failure(taskName, errWorld)
		default:
			e = d.entry(0, taskName)
		}
		if !yield(e) {
			return false
		}
	}
	return true
}

var errWorld = errors.New("describes a world, not a task (make its model with likewise train, and give that to --world)")

// isWorld reports whether the tree has a world file's version, and no part of a task.
func (d *decoder) isWorld() bool {
	has := func(key string) bool {
		n, err := d.member(0, key)
		return err != nil || n != absent
	}
	return d.kind(0) == '{' && has("version") && !slices.ContainsFunc([]string{"train", "test", "examples", "query"}, has)
}
