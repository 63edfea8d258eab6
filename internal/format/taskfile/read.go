package taskfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
)

// stdinName is what messages and results call the path "-".
const stdinName = "stdin"

// Extensions of task files. A file with any other is judged by its content.
var (
	linesExtensions = []string{".jsonl", ".ndjson"}
	yamlExtensions  = []string{".yml", ".yaml"}
	npzExtensions   = []string{".npz"}
	taskExtensions  = slices.Concat([]string{".json"}, linesExtensions, yamlExtensions, npzExtensions)
)

func hasExtension(path string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// IsName reports whether path has the extension of a task file.
func IsName(path string) bool { return hasExtension(path, taskExtensions) }

var errPicture = errors.New("is a picture, not a task file (give pictures by themselves, in the order before, after, query, or name them in a task file)")

// scan yields an entry for each task at the paths, and one with errNotTask for each thing that is passed over.
func scan(in textfile.Input, paths []string) iter.Seq[Entry] {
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
				ok = (&decoder{encoding: in.Encoding}).stream(in.Stdin, stdinName, yield)
			} else if info, err := os.Stat(path); err == nil && info.IsDir() {
				ok = readFolder(path, info, in.Encoding, yield)
			} else {
				ok = readFile(path, in.Encoding, yield)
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
		if errors.Is(e.Err, errNotTask) {
			return true
		}
		entries = append(entries, e)
		return len(entries) == 1 && e.Err == nil
	})
	switch {
	case len(entries) == 0:
		return d.failure(name, jsonfile.ErrEmpty)
	case len(entries) > 1 && entries[1].Err == nil:
		return d.failure(name, errors.New("holds more than one task (give one at a time)"))
	}
	return entries[len(entries)-1]
}

// ParseAll yields the tasks in data, as [Read] would those of a file with that
// name. It never touches the file system, so pictures' paths stay as written.
func ParseAll(name string, data []byte) iter.Seq[Entry] {
	return Source{}.choose(func(yield func(Entry) bool) {
		d := decoder{paths: pathsKept}
		d.stream(bytes.NewReader(data), name, yield)
	})
}

// namesPictures reports whether most paths are pictures, so that one mistyped
// name gets one error, and the other pictures are not each refused as a task file.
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
	if len(paths) == 1 {
		return ReadSheet(last)
	}
	e := Entry{Name: last, Files: paths, Tests: 1, Truths: make([]Truth, 1)}
	if len(paths)%2 == 0 {
		e.Err = fmt.Errorf("%s: a task is pairs of before and after pictures and then a query, so 3, 5, 7... pictures, not %d (if each is a sheet of puzzles, add --sheet)",
			last, len(paths))
		return e
	}
	for pair := range slices.Chunk(paths[:len(paths)-1], 2) {
		e.Task.Inputs, e.Task.Outputs = append(e.Task.Inputs, Pictured(pair[0])), append(e.Task.Outputs, Pictured(pair[1]))
	}
	e.Task.Queries = []StoredBoard{Pictured(last)}
	return e
}

// readFile yields the tasks of a file. Like every function here that takes a
// yield, it returns false once yield has asked to stop.
func readFile(path string, e textfile.Encoding, yield func(Entry) bool) bool {
	f, err := os.Open(path)
	if err != nil {
		return yield(unreadable(path, err))
	}
	defer f.Close()
	d := newDecoder(path, e)
	if info, err := f.Stat(); err == nil && !info.Mode().IsRegular() {
		d.finder = disk.Finder{} // a pipe such as /dev/fd/63 has no pictures beside it
	}
	return d.stream(f, path, yield)
}

// stream yields the tasks in r, which is JSON, YAML or a .npz file.
func (d *decoder) stream(r io.Reader, name string, yield func(Entry) bool) bool {
	raw := bufio.NewReader(r)
	if hasExtension(name, npzExtensions) || looksLikeNPZ(raw) {
		return yield(d.raven(raw, name))
	}
	r, err := d.encoding.NewReader(raw)
	if errors.Is(err, textfile.ErrPicture) {
		err = errPicture
	}
	if err != nil {
		return yield(d.failure(name, err))
	}
	text := bufio.NewReader(r)
	if hasExtension(name, yamlExtensions) || looksLikeYAML(text) {
		return d.streamYAML(text, name, yield)
	}
	return d.streamJSON(text, name, yield)
}

func (d *decoder) streamJSON(text io.Reader, name string, yield func(Entry) bool) bool {
	isLines := hasExtension(name, linesExtensions)
	isStdin := d.file == "" && d.paths == pathsResolved
	records := jsonfile.NewReader(text, jsonfile.Options{Noun: "task", Keys: taskKeys, Lines: isLines})
	var pairs barePairs
	for count := 0; records.More(); count++ {
		record, taskName := records.Next(), name
		switch {
		case record.Index >= 0:
			taskName = index(name, record.Index)
		case isStdin || isLines || count > 0 || records.More(): // on stdin, More would wait for the next task
			taskName += ":" + strconv.Itoa(record.Line)
		}
		if isPair(record.Value) && !meansTask(record.Value) || record.Err != nil && pairs.count > 0 {
			if record.Err == nil && pairs.isOfAnother(record.Value) && !yield(pairs.finish(d)) {
				return false
			}
			if count == 0 && idOf(record.Value, taskIDKeys) == "" {
				pairs.entry.Name = name
			}
			pairs.entry.Name = cmp.Or(pairs.entry.Name, taskName)
			pairs.add(d, record, taskName)
			continue
		}
		if pairs.count > 0 && !yield(pairs.finish(d)) || !d.record(record, taskName, yield) {
			return false
		}
	}
	err := records.Err()
	if pairs.count > 0 {
		pairs.entry.Err = cmp.Or(pairs.entry.Err, at(name, err)) // the last pair may not be the test
		return yield(pairs.finish(d))
	}
	return err == nil || yield(d.failure(name, err))
}

// record yields the task in a JSON record, or all the tasks if it is a collection.
func (d *decoder) record(record jsonfile.Record, name string, yield func(Entry) bool) bool {
	switch v := record.Value; {
	case record.Err != nil:
		return yield(d.failure(name, record.Err))
	case isCollection(v):
		var beside *Solutions
		if path := solutionsFor(d.file); path != "" {
			beside = ReadSolutions(path, d.encoding)
		}
		return d.collection(v, name, name+":", func(e Entry) bool {
			e.beside = beside
			return yield(e)
		})
	case holdsByID(v, isAnswers):
		e := d.failure(name, errAnswers)
		e.NotTask = true
		return yield(e)
	default:
		return yield(d.task(v, name))
	}
}
