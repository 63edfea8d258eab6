package taskfile

// Kaggle keeps many tasks in one object, by their ids: the tasks in a file of
// challenges, the truths in one of solutions, and attempts in a submission.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/textfile"
)

var errAnswers = errors.New("holds solutions or a submission, not tasks (give the file of challenges; eval takes solutions with --solutions)")

// members yields the key and the value's node of each member of an object.
func (t *tree) members(object int) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for n := object + 1; n < int(t.nodes[object].next) && yield(strings.TrimSpace(string(t.str(n))), n+1); {
			n = int(t.nodes[n+1].next)
		}
	}
}

// has reports whether node n is an object with any of the keys.
func (t *tree) has(n int, keys ...string) bool {
	return t.kind(n) == '{' && slices.ContainsFunc(keys, func(key string) bool {
		value, err := t.member(n, key)
		return value != absent || err != nil
	})
}

// keyed reports whether the root is an object that is no task, and has a value of the given sort.
func (t *tree) keyed(sort func(n int) bool) bool {
	if t.kind(0) != '{' || t.has(0, "train", "test", "examples", "query") {
		return false
	}
	for _, n := range t.members(0) {
		if sort(n) {
			return true
		}
	}
	return false
}

func (t *tree) isTask(n int) bool { return t.has(n, "train", "test") }

// isAnswers reports whether node n is a list of grids, or of attempts.
func (t *tree) isAnswers(n int) bool {
	filled := func(n int) bool { return t.kind(n) == '[' && int(t.nodes[n].next) > n+1 }
	return filled(n) && (filled(n+1) && filled(n+2) || t.has(n+1, "attempt_1"))
}

// challenges yields the tasks of the tree, with the truths from the file of solutions beside it, if there is one.
func (d *decoder) challenges(name string, yield func(Entry) bool) bool {
	var solutions *Solutions
	if path := solutionsFor(d.file); path != "" {
		solutions = ReadSolutions(path)
	}
	for id, n := range d.members(0) {
		e := d.entry(n, name+":"+shorten(id))
		e.id = id
		if solutions != nil {
			e = solutions.Fill(e)
		}
		if !yield(e) {
			return false
		}
	}
	return true
}

// solutionsFor returns the file that is named like path, with "solutions" for "challenges", or "" if there is none.
func solutionsFor(path string) string {
	dir, name := filepath.Split(path)
	other := regexp.MustCompile(`(?i)challenges`).ReplaceAllLiteralString(name, "solutions")
	if other == name {
		return ""
	}
	found, ok := new(resolver).match(dir + other)
	if info, err := os.Stat(found); !ok || err == nil && !info.Mode().IsRegular() {
		return ""
	}
	return found
}

// ID returns the task's key in Kaggle's files: its own, or else its file's name without the extension.
func (e Entry) ID() string {
	if e.id != "" {
		return e.id
	}
	name := filepath.Base(e.Name)
	if layoutOf(name) != byContent {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// Solutions are the true outputs of tests, by their tasks' ids.
type Solutions struct {
	// Err says why the file could not be read. It is then the truth of every test.
	Err error

	path   string
	truths map[string][]Truth
}

// ReadSolutions reads a file such as {"ID": [GRID, ...]}.
func ReadSolutions(path string) *Solutions {
	s := &Solutions{path: path, truths: map[string][]Truth{}}
	s.Err = s.read()
	return s
}

func (s *Solutions) read() error {
	f, err := os.Open(s.path)
	if err != nil {
		return disk.Explain(s.path, err)
	}
	defer f.Close()
	d := newDecoder(s.path)
	if err := d.parseWhole(f); err != nil {
		return at(s.path, err)
	}
	if !d.keyed(d.isAnswers) {
		return at(s.path, errors.New(`expected solutions such as {"ID": [GRID, ...]}, with a grid for each test`))
	}
	for id, list := range d.members(0) {
		place := s.path + ": " + id
		err := d.checkList(list, "GRID", maxTests)
		if _, taken := s.truths[id]; taken {
			err = errors.New("the id appears twice (keep one)")
		}
		if err != nil {
			s.truths[id] = []Truth{{Err: at(place, err)}}
			continue
		}
		for i, n := range d.elements(list) {
			b, err := d.board(n, index(place, i))
			truth := Truth{Output: &b}
			if err != nil {
				truth = Truth{Err: err}
			}
			s.truths[id] = append(s.truths[id], truth)
		}
	}
	return nil
}

// parseWhole parses a text that holds one value, saved in any of the ways that a task may be.
func (t *tree) parseWhole(r io.Reader) error {
	text, err := textfile.NewReader(r)
	if err != nil {
		return err
	}
	s := newSplitter(text, false)
	rec, ok := s.next()
	if !ok {
		return s.finish()
	}
	if err := cmp.Or(rec.err, t.parse(rec.text, rec.start)); err != nil || !s.more() {
		return err
	}
	return fmt.Errorf("line %d: unexpected text after the end of the JSON (give one object)", s.at.line)
}

// Fill returns the entry with these solutions for its truths.
func (s *Solutions) Fill(e Entry) Entry {
	e.Files = append(slices.Clip(e.Files), s.path)
	if e.Err != nil {
		return e
	}
	truths, err := s.truths[e.ID()], s.Err
	switch {
	case err != nil:
	case len(truths) == e.Tests:
		e.Truths = truths
		return e
	case len(truths) == 0:
		err = fmt.Errorf("%s: no solution for %s (give the solutions that belong to these tasks)", s.path, quote(e.ID()))
	case truths[0].Err != nil:
		err = truths[0].Err
	default:
		err = fmt.Errorf("%s: %s: the number of solutions is %d, but of tests %d (give one for each)", s.path, e.ID(), len(truths), e.Tests)
	}
	e.Truths = slices.Repeat([]Truth{{Err: err}}, e.Tests)
	return e
}
