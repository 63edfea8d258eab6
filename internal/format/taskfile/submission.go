package taskfile

// A submission is a solver's attempts at each test, in one of Kaggle's two layouts:
//
//	{"ID": [{"attempt_1": GRID, "attempt_2": GRID}, ...], ...}
//
//	output_id,output
//	ID_0,|12|34| |21|43|

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/textfile"
)

// Attempts are the first and the second grid that are offered for a test. One that is not given is nil.
type Attempts [2][][]int

// A Submission has the attempts at each test of each task, by the task's id.
type Submission map[string][]Attempts

var (
	attemptKey = regexp.MustCompile(`(?i)^attempt[ _-]?(\d{1,4})$`)
	csvHeader  = []string{"output_id", "output"}
)

func isCSV(path string) bool { return hasExtension(path, []string{".csv"}) }

// Marshal returns the submission as CSV if that is the path's extension, and otherwise as JSON. Tasks are in the order of their ids.
func (s Submission) Marshal(path string) ([]byte, error) {
	if isCSV(path) {
		return s.marshalCSV()
	}
	type test struct {
		First  [][]int `json:"attempt_1"`
		Second [][]int `json:"attempt_2"`
	}
	file := map[string][]test{}
	for id, tests := range s {
		for _, attempts := range tests {
			file[id] = append(file[id], test{attempts[0], attempts[1]})
		}
	}
	data, err := json.Marshal(file)
	return append(data, '\n'), err
}

func (s Submission) marshalCSV() ([]byte, error) {
	rows := [][]string{csvHeader}
	for _, id := range slices.Sorted(maps.Keys(s)) {
		for i, attempts := range s[id] {
			rows = append(rows, []string{fmt.Sprint(id, "_", i), flatten(attempts[0]) + " " + flatten(attempts[1])})
		}
	}
	var buf bytes.Buffer
	err := csv.NewWriter(&buf).WriteAll(rows)
	return buf.Bytes(), err
}

func flatten(grid [][]int) string {
	text := []byte{'|'}
	for _, row := range grid {
		for _, colour := range row {
			text = append(text, '0'+byte(colour))
		}
		text = append(text, '|')
	}
	return string(text)
}

// isAttempts reports whether v is a task's attempts: a list with those of each test, or those of its only test.
func isAttempts(v jsonfile.Value) bool { return hasAttempts(v) || hasAttempts(v.First()) }

// hasAttempts reports whether v is an object with the attempts at one test.
func hasAttempts(v jsonfile.Value) bool {
	for key := range v.Members() {
		if attemptKey.Match(key) {
			return true
		}
	}
	list, _ := v.Member("attempts")
	return isGrid(list.First())
}

// IsSubmission reports whether a path is a file of answers by id, and not of tasks.
func IsSubmission(path string, e textfile.Encoding) bool {
	if isCSV(path) {
		return true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return false
	}
	var first Entry
	readFile(path, e, func(entry Entry) bool {
		first = entry
		return false
	})
	return errors.Is(first.Err, errAnswers)
}

// ReadSubmission reads a submission in either layout, or a folder with each task's attempts in ID.json. An attempt that
// is no valid grid is left out, so that it counts as wrong, and is among the faults. So is any attempt past the second.
func ReadSubmission(path string, e textfile.Encoding) (_ Submission, faults []error, err error) {
	r := submissionReader{path: path, submission: Submission{}}
	if info, _ := os.Stat(path); info != nil && info.IsDir() {
		err = r.readFolder(e)
	} else {
		err = r.readFile(e)
	}
	if r.surplus > 0 {
		r.faults = append(r.faults, fmt.Errorf("%s: only the first two attempts count, and %d of its tests have more", path, r.surplus))
	}
	return r.submission, r.faults, err
}

type submissionReader struct {
	path       string
	submission Submission
	faults     []error
	surplus    int // tests with more than two attempts
}

const attemptsForm = `{"attempt_1": GRID, "attempt_2": GRID}`

func (r *submissionReader) readFile(e textfile.Encoding) error {
	data, err := disk.Read(r.path, jsonfile.MaxBytes)
	switch {
	case err != nil:
		return err
	case isCSV(r.path):
		return at(r.path, r.readCSV(data, e))
	}
	return at(r.path, r.readJSON(data, e))
}

func (r *submissionReader) readFolder(e textfile.Encoding) error {
	files, err := os.ReadDir(r.path)
	if err != nil {
		return disk.Explain(r.path, err)
	}
	for _, file := range files {
		name, path := file.Name(), filepath.Join(r.path, file.Name())
		if name[0] == '.' || !hasExtension(name, []string{".json"}) {
			continue
		}
		data, err := disk.Read(path, jsonfile.MaxBytes)
		if err != nil {
			return err
		}
		if tests, err := parseJSON(data, e); err != nil {
			r.faults = append(r.faults, at(path, err))
		} else {
			r.addTask(strings.TrimSuffix(name, filepath.Ext(name)), tests, path)
		}
	}
	if len(r.submission) == 0 {
		return fmt.Errorf("%s: expected a submission, or a folder of files ID.json that each hold [%s, ...]", r.path, attemptsForm)
	}
	return nil
}

func (r *submissionReader) readJSON(data []byte, e textfile.Encoding) error {
	file, err := parseJSON(data, e)
	if err != nil {
		return err
	}
	if !holdsByID(file, isAnswers) {
		return errors.New(`expected a submission such as {"ID": [` + attemptsForm + `, ...]}`)
	}
	for key, tests := range file.Members() {
		id := string(key)
		if _, taken := r.submission[id]; taken {
			return fmt.Errorf("the id %s appears twice (keep one)", textfile.Quote(id))
		}
		r.addTask(id, tests, r.path+": "+textfile.Shorten(id))
	}
	return nil
}

func (r *submissionReader) addTask(id string, tests jsonfile.Value, place string) {
	r.submission[id] = []Attempts{}
	switch {
	case tests.Kind() == '{', isGrid(tests):
		r.submission[id] = []Attempts{r.attempts(tests, place)}
	case tests.Kind() == '[':
		for i, test := range tests.Elements() {
			r.submission[id] = append(r.submission[id], r.attempts(test, index(place, i)))
		}
	default:
		r.faults = append(r.faults, at(place, tests.Expected("a list of "+attemptsForm)))
	}
}

// attempts reads those of one test: an object, a list of grids, or one grid.
func (r *submissionReader) attempts(test jsonfile.Value, place string) (a Attempts) {
	switch list, _ := test.Member("attempts"); {
	case isGrid(list.First()):
		return r.attempts(list, place+".attempts")
	case hasAttempts(test):
		return r.numbered(test, place)
	case isGrid(test.First()):
		for i, v := range test.Elements() {
			if i == len(a) {
				r.surplus++
				break
			}
			a[i] = r.grid(v, index(place, i))
		}
	default:
		a[0] = r.grid(test, place)
	}
	return a
}

// numbered reads the attempts under keys such as "attempt_1". They count from 0 if one has that number.
func (r *submissionReader) numbered(test jsonfile.Value, place string) (a Attempts) {
	type attempt struct {
		key   string
		value jsonfile.Value
	}
	byNumber, first := map[int]attempt{}, 1
	for key, v := range test.Members() {
		match := attemptKey.FindSubmatch(key)
		if match == nil {
			continue
		}
		n, _ := strconv.Atoi(string(match[1])) // it is a few digits
		if _, taken := byNumber[n]; taken {
			r.faults = append(r.faults, fmt.Errorf("%s: %q appears twice (keep one)", place, key))
			return a
		}
		byNumber[n], first = attempt{string(key), v}, min(first, n)
	}
	for i := range a {
		if found, ok := byNumber[first+i]; ok && found.value.Kind() != 'n' {
			a[i] = r.grid(found.value, place+"."+found.key)
		}
		delete(byNumber, first+i)
	}
	if len(byNumber) > 0 {
		r.surplus++
	}
	return a
}

// grid reads an attempt: a grid, or a record that has one as its "answer", as ARC Prize's benchmarking tool writes.
func (r *submissionReader) grid(v jsonfile.Value, place string) (grid [][]int) {
	if answer, _ := v.Member("answer"); answer.Exists() {
		v, place = answer, place+".answer"
	}
	err := at(place, v.Expected("a grid such as [[0, 3], [3, 0]]"))
	if v.First().Kind() == '[' {
		grid, err = readGrid(v, place)
	}
	if err != nil {
		r.faults = append(r.faults, err)
	}
	return grid
}

func (r *submissionReader) readCSV(data []byte, e textfile.Encoding) error {
	text, err := e.Decode(data)
	if err != nil {
		return err
	}
	rows := csv.NewReader(bytes.NewReader(text))
	rows.FieldsPerRecord, rows.TrimLeadingSpace = -1, true
	header, err := rows.Read()
	column := func(name string) int {
		return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
	}
	idColumn, outputColumn := column(csvHeader[0]), column(csvHeader[1])
	if err != nil || min(idColumn, outputColumn) < 0 {
		return fmt.Errorf("expected the header %s on the first line, with a comma between them", strings.Join(csvHeader, ","))
	}
	seen := map[string]bool{}
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := rows.FieldPos(0)
		switch {
		case strings.TrimSpace(strings.Join(row, "")) == "":
			continue
		case len(row) <= max(idColumn, outputColumn):
			return textfile.Errorf(line, "expected a row such as ID_0,|12|34| |21|43|")
		}
		key := strings.TrimSpace(row[idColumn])
		if seen[key] {
			return textfile.Errorf(line, "%s appears twice (keep one)", textfile.Quote(key))
		}
		seen[key] = true
		if err := r.addRow(key, strings.Fields(row[outputColumn]), line); err != nil {
			return err
		}
	}
}

func (r *submissionReader) addRow(key string, grids []string, line int) error {
	cut := strings.LastIndexByte(key, '_')
	test, err := strconv.Atoi(key[cut+1:])
	if cut < 0 || err != nil || test < 0 || test >= maxTests {
		return textfile.Errorf(line, "expected a task's id and a test's index, such as ID_0, found %s", textfile.Quote(key))
	}
	tests := r.submission[key[:cut]]
	tests = append(tests, make([]Attempts, max(0, test+1-len(tests)))...)
	r.submission[key[:cut]] = tests
	if len(grids) == 0 {
		r.faults = append(r.faults, at(r.path, textfile.Errorf(line, "the row has no attempt")))
	}
	for i, text := range grids {
		if i == len(tests[test]) {
			r.surplus++
			break
		}
		if tests[test][i] = unflatten(text); tests[test][i] == nil {
			r.faults = append(r.faults, at(r.path, textfile.Errorf(line, "expected a grid such as |12|34|, found %s", textfile.Quote(text))))
		}
	}
	return nil
}

// maxTests bounds the index of a test in a row of CSV, which makes room for all before it. ARC's tasks have at most 4 tests.
const maxTests = 100

// unflatten undoes flatten. It returns nil for a text that is no grid.
func unflatten(text string) (grid [][]int) {
	if !strings.HasPrefix(text, "|") || !strings.HasSuffix(text, "|") {
		return nil
	}
	rows := strings.Split(strings.Trim(text, "|"), "|")
	for _, digits := range rows {
		if digits == "" || len(digits) != len(rows[0]) || strings.Trim(digits, "0123456789") != "" {
			return nil
		}
		row := make([]int, len(digits))
		for x := range row {
			row[x] = int(digits[x] - '0')
		}
		grid = append(grid, row)
	}
	return grid
}
