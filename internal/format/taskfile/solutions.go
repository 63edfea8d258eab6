package taskfile

// Each of Kaggle's files is one object whose keys are the ids of tasks. The values are tasks in a file of
// challenges, their right outputs in a file of solutions, and a solver's attempts in a submission.

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/textfile"
)

var errAnswers = errors.New("holds solutions or a submission, not tasks (give the file of challenges; eval takes solutions with --solutions, and scores a submission against them)")

// holdsByID reports whether v is an object that is not itself a task, and has a value that matches.
func holdsByID(v jsonfile.Value, matches func(jsonfile.Value) bool) bool {
	return v.Kind() == '{' && !v.Has(analogyKeys...) && !meansTask(v) && !isPair(v) && holds(v, 1, matches)
}

// isAnswers reports whether v is a list of grids, or of attempts.
func isAnswers(v jsonfile.Value) bool { return v.First().First().First().Exists() || isAttempts(v) }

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

// ID returns the task's key in Kaggle's files: the one that it is stored under
// or gives itself, or else its file's name without the extension.
func (e Entry) ID() string {
	if e.id != "" {
		return e.id
	}
	return e.stem()
}

// CheckID reports that [Entry.ID] may not be what other programs call the task: it has no id, or two.
func (e Entry) CheckID() error {
	switch {
	case e.id == "" && !IsName(e.Name):
		return fmt.Errorf(`%s has no id, so the submission calls it %s (give each task an "id")`, e.Name, textfile.Quote(e.ID()))
	case e.ownID != "" && e.ownID != e.id:
		return fmt.Errorf("%s gives the id %s, but the submission calls it by its key, %s (store each task under its id, or in a list)",
			e.Name, textfile.Quote(e.ownID), textfile.Quote(e.id))
	}
	return nil
}

func (e Entry) stem() string {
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
	ids    []string // in the order of the file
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

// isGrid reports whether v is a list of rows of numbers.
func isGrid(v jsonfile.Value) bool { return v.First().First().Kind() == '0' }

// isSolution reports whether v is a task's true outputs: a list of grids, of tests that have them, or one grid.
func isSolution(v jsonfile.Value) bool {
	return v.First().First().First().Exists() || v.First().Has("output") || isGrid(v)
}

func (s *Solutions) parse(d *decoder, data []byte) error {
	file, err := parseJSON(data, d.encoding)
	switch {
	case err != nil:
		return at(s.path, err)
	case holdsByID(file, isAttempts):
		return at(s.path, errors.New("holds a submission's attempts, not solutions (eval takes a submission with --submission)"))
	case !holdsByID(file, isSolution):
		return at(s.path, errors.New(`expected solutions such as {"ID": [GRID, ...]}, with a grid for each test`))
	}
	for key, v := range file.Members() {
		id := string(key)
		place := s.path + ": " + id
		if _, taken := s.truths[id]; taken {
			s.truths[id] = []Truth{{Err: at(place, errors.New("the id appears twice (keep one)"))}}
			continue
		}
		s.ids, s.truths[id] = append(s.ids, id), d.solution(v, place)
	}
	return nil
}

func (d *decoder) solution(list jsonfile.Value, place string) (truths []Truth) {
	if isGrid(list) {
		return []Truth{d.trueOutput(list, place)}
	}
	if err := checkList(list, "GRID"); err != nil {
		return []Truth{{Err: at(place, err)}}
	}
	for i, v := range list.Elements() {
		if output, _ := v.Member("output"); output.Exists() {
			v = output
		}
		truths = append(truths, d.trueOutput(v, index(place, i)))
	}
	return truths
}

// Entries yields an entry for each id, which has its truths and no task.
func (s *Solutions) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, id := range s.ids {
			if !yield(Entry{Name: textfile.Shorten(id), id: id, Truths: s.truths[id], Tests: len(s.truths[id])}) {
				return
			}
		}
	}
}

// keyOf returns the id under which to look for a task's solution. One in a file of its own may go by that file's name.
func (s *Solutions) keyOf(e Entry) string {
	if s.truths[e.ID()] == nil && !e.isKeyed && s.truths[e.stem()] != nil {
		return e.stem()
	}
	return e.ID()
}

// fill returns the entry with these solutions for its truths.
func (s *Solutions) fill(e Entry) Entry {
	e.Files = append(slices.Clip(e.Files), s.path)
	if e.Err != nil {
		return e
	}
	truths, err := s.truths[s.keyOf(e)], s.Err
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

// contradiction reports a test whose own output is another grid than its solution.
func (s *Solutions) contradiction(e Entry) error {
	solutions := s.truths[s.keyOf(e)]
	for i, own := range e.Truths[:min(len(e.Truths), len(solutions))] {
		a, b := own.Output, solutions[i].Output
		if a != nil && b != nil && a.IsGrid() && b.IsGrid() && !slices.EqualFunc(a.Grid, b.Grid, slices.Equal) {
			return fmt.Errorf("%s: differs from its solution in %s, which is the one that counts", a.Place, s.path)
		}
	}
	return nil
}

// unmatched reports the ids that no task has.
func (s *Solutions) unmatched(isMatched func(id string) bool) error {
	if ids := slices.DeleteFunc(slices.Clone(s.ids), isMatched); len(ids) > 0 {
		return fmt.Errorf("%s: %d of its %d solutions are not scored, as no task has their id: %s", s.path, len(ids), len(s.ids), FirstFew(ids))
	}
	return nil
}
