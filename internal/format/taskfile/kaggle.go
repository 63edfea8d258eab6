package taskfile

// Each of Kaggle's files is one object whose keys are the ids of tasks. The values
// are tasks in a file of challenges, their right outputs in a file of solutions,
// and a solver's attempts in a submission.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/textfile"
)

var errAnswers = errors.New("holds solutions or a submission, not tasks (give the file of challenges; eval takes solutions with --solutions)")

// holdsByID reports whether v is an object that is not itself a task, and has a value that matches.
func holdsByID(v jsonfile.Value, matches func(jsonfile.Value) bool) bool {
	if v.Has(analogyKeys...) || holdsPuzzle(v) {
		return false
	}
	for _, value := range v.Members() {
		if matches(value) {
			return true
		}
	}
	return false
}

func isChallenge(v jsonfile.Value) bool { return v.Has("train", "test") }

// isAnswers reports whether v is a list of grids, or of attempts.
func isAnswers(v jsonfile.Value) bool {
	return v.First().First().First().Exists() || v.First().Has("attempt_1")
}

// challenges yields the tasks of a file of challenges, with the truths from the
// file of solutions beside it, if there is one.
func (d *decoder) challenges(file jsonfile.Value, name string, yield func(Entry) bool) bool {
	var solutions *Solutions
	if path := solutionsFor(d.file); path != "" {
		solutions = ReadSolutions(path, d.encoding)
	}
	for id, v := range file.Members() {
		e := d.entry(v, name+":"+textfile.Shorten(string(id)))
		e.id = string(id)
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
	found, ok := new(disk.Finder).Find(dir + other)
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
	if IsName(name) {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// Solutions are the true outputs of tests, by their tasks' ids.
type Solutions struct {
	// Err says why the file could not be read. Every truth then has this error.
	Err error

	path   string
	truths map[string][]Truth
}

// ReadSolutions reads a file such as {"ID": [GRID, ...]}.
func ReadSolutions(path string, e textfile.Encoding) *Solutions {
	s := &Solutions{path: path, truths: map[string][]Truth{}}
	var data []byte
	if data, s.Err = disk.Read(path, jsonfile.MaxBytes); s.Err == nil {
		s.Err = s.parse(newDecoder(path, e), data)
	}
	return s
}

// ParseSolutions returns the true outputs in the content of such a file, by id. It never touches the file system.
func ParseSolutions(name string, data []byte) (map[string][]Truth, error) {
	s := &Solutions{path: name, truths: map[string][]Truth{}}
	return s.truths, s.parse(&decoder{paths: pathsRefused}, data)
}

func (s *Solutions) parse(d *decoder, data []byte) error {
	file, err := parseJSON(data, d.encoding)
	if err != nil {
		return at(s.path, err)
	}
	if !holdsByID(file, isAnswers) {
		return at(s.path, errors.New(`expected solutions such as {"ID": [GRID, ...]}, with a grid for each test`))
	}
	for key, list := range file.Members() {
		id := string(key)
		place := s.path + ": " + id
		err := checkList(list, "GRID")
		if _, taken := s.truths[id]; taken {
			err = errors.New("the id appears twice (keep one)")
		}
		if err != nil {
			s.truths[id] = []Truth{{Err: at(place, err)}}
			continue
		}
		for i, v := range list.Elements() {
			s.truths[id] = append(s.truths[id], d.trueOutput(v, index(place, i)))
		}
	}
	return nil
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
		err = fmt.Errorf("%s: no solution for %s (give the solutions that belong to these tasks)", s.path, textfile.Quote(e.ID()))
	case truths[0].Err != nil:
		err = truths[0].Err
	default:
		err = fmt.Errorf("%s: %s: the number of solutions is %d, but of tests %d (give one for each)", s.path, e.ID(), len(truths), e.Tests)
	}
	e.Truths = slices.Repeat([]Truth{{Err: err}}, e.Tests)
	return e
}
