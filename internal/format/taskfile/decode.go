package taskfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/textfile"
)

const (
	// maxListed bounds the examples and the tests of a task, and the choices of a
	// test. Published tasks have at most 10 of each.
	maxListed = 10_000

	// maxAllChoices bounds the choices of a whole task. One takes as little as
	// 3 bytes in the file, and some 700 in memory.
	maxAllChoices = 50_000
)

// What messages show as the right form.
const (
	taskForm    = `a task such as {"train": [...], "test": [...]}`
	exampleForm = `{"input": BOARD, "output": BOARD}`
	testForm    = `{"input": BOARD}`
	objectForm  = `{"shape": "circle", "x": 0, "y": 2}`
	boardForm   = `a board (a picture's path, a list of objects or a grid)`
	urlForm     = `"data:image/png;base64,..."`
)

var (
	// analogyKeys are ARC's, and those of the analogy paper's spec.yml.
	analogyKeys = []string{"train", "test", "examples", "query"}
	taskKeys    = slices.Concat(analogyKeys, puzzleKeys, []string{sheetKey})
)

// A decoder reads the tasks of one file.
type decoder struct {
	file     string // empty unless the text is from a file
	paths    pathRule
	finder   disk.Finder
	encoding textfile.Encoding

	pictures    []string // the paths in the current task
	choiceCount int      // the choices in the current task
}

func newDecoder(file string, e textfile.Encoding) *decoder {
	return &decoder{file: file, finder: disk.NewFinder(file), encoding: e}
}

// A pathRule says what a decoder does with a picture's path.
type pathRule int

const (
	pathsResolved pathRule = iota // looks for the file; no other rule touches the file system
	pathsRefused                  // reports an error
	pathsKept                     // keeps it as it is written
)

// at puts a place before an error, unless that is nil.
func at(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}

// index returns the place of a list's element.
func index(place string, i int) string { return place + "[" + strconv.Itoa(i) + "]" }

// failure returns the entry of a task that could not be parsed.
func (d *decoder) failure(name string, err error) Entry {
	return Entry{Name: name, Files: d.takeFiles(), Err: at(name, err)}
}

// takeFiles returns the task file, and the pictures met since the last call.
func (d *decoder) takeFiles() (files []string) {
	if d.file != "" {
		files = append(files, d.file)
	}
	files = append(files, d.pictures...)
	d.pictures = d.pictures[:0]
	return files
}

// entry reads a task. It reports the first error but reads on past it, so that
// Files has even a bad task's pictures, and no output overwrites them.
func (d *decoder) entry(v jsonfile.Value, name string) Entry {
	if v.Kind() != '{' {
		return d.failure(name, v.Expected(taskForm))
	}
	d.choiceCount = 0
	key, err := puzzleKey(v)
	var e Entry
	switch {
	case err != nil:
		return d.failure(name, err)
	case key != "":
		e = d.puzzle(v, name, key)
	case v.Has(sheetKey) && !v.Has(analogyKeys...): // beside another form, it is a note of the author's
		return d.sheet(v, name)
	default:
		e = d.analogy(v, name)
	}
	if world, _ := v.Member("world"); world.Kind() == '"' { // any other value is a note of the author's
		e.World = strings.ToLower(textfile.Shorten(string(world.Text())))
	}
	return e
}

func (d *decoder) analogy(v jsonfile.Value, name string) Entry {
	e := Entry{Name: name}
	errTrain := d.examples(&e, v)
	errTest := d.queries(&e, v)
	e.Tests = len(e.Task.Queries)
	if err := cmp.Or(errTrain, errTest); err != nil {
		examples := StoredTask{Inputs: e.Task.Inputs, Outputs: e.Task.Outputs}
		e = Entry{Name: name, Tests: e.Tests, Err: err}
		if errTrain == nil && lacksTests(v) {
			e.untested = &examples
		}
	}
	e.Files = d.takeFiles()
	return e
}

// lacksTests reports whether a task's tests are missing, null or an empty list.
func lacksTests(task jsonfile.Value) bool {
	for _, key := range []string{"test", "query"} {
		if v, err := task.Optional(key); err != nil || v.Exists() && (v.Kind() != '[' || v.Len() > 0) {
			return false
		}
	}
	return true
}

// section finds a part of a task under ARC's key or else under that of spec.yml,
// and also returns the key that it found.
func section(task jsonfile.Value, key, specKey string) (jsonfile.Value, string, error) {
	if !task.Has(key) && task.Has(specKey) {
		key = specKey
	}
	v, err := task.Required(key, taskForm)
	return v, key, err
}

// eachObject calls read for every JSON object in a list, or for one that stands
// in place of the list. It returns the first error.
func eachObject(list jsonfile.Value, place, form string, read func(v jsonfile.Value, place string) error) (first error) {
	if list.Kind() == '{' {
		return read(list, place)
	}
	if err := checkList(list, form); err != nil {
		return at(place, err)
	}
	for i, v := range list.Elements() {
		if v.Kind() == '{' {
			first = cmp.Or(first, read(v, index(place, i)))
		} else if first == nil {
			first = at(index(place, i), v.Expected(form))
		}
	}
	return first
}

// checkList requires a list of 1 to maxListed elements. Errors show form as an element.
func checkList(list jsonfile.Value, form string) error {
	switch length := list.Len(); {
	case list.Kind() != '[':
		return list.Expected("a list of " + form)
	case length == 0:
		return errors.New("the list is empty (give at least one " + form + ")")
	case length > maxListed:
		return fmt.Errorf("the list has %d entries, over the limit of %d", length, maxListed)
	}
	return nil
}

func (d *decoder) examples(e *Entry, task jsonfile.Value) error {
	list, key, err := section(task, "train", "examples")
	if err != nil {
		return at(e.Name, err)
	}
	return eachObject(list, e.Name+": "+key, exampleForm, func(example jsonfile.Value, place string) error {
		input, errIn := d.requiredBoard(example, place, "input", exampleForm)
		output, errOut := d.requiredBoard(example, place, "output", exampleForm)
		e.Task.Inputs, e.Task.Outputs = append(e.Task.Inputs, input), append(e.Task.Outputs, output)
		return cmp.Or(errIn, errOut)
	})
}

func (d *decoder) queries(e *Entry, task jsonfile.Value) error {
	list, key, err := section(task, "test", "query")
	if err != nil {
		return at(e.Name, err)
	}
	place := e.Name + ": " + key
	if key == "query" { // one board, not a list of tests
		input, err := d.board(list, place)
		e.Task.Queries, e.Truths = []StoredBoard{input}, []Truth{{}}
		return err
	}
	return eachObject(list, place, testForm, func(test jsonfile.Value, place string) error {
		input, errIn := d.requiredBoard(test, place, "input", testForm)
		choices, errChoices := d.choices(test, place, ".")
		e.Task.Queries, e.Task.Choices = append(e.Task.Queries, input), append(e.Task.Choices, choices)
		e.Truths = append(e.Truths, d.truth(test, place, ".", len(choices)))
		return cmp.Or(errIn, errChoices)
	})
}

func (d *decoder) requiredBoard(object jsonfile.Value, place, key, form string) (StoredBoard, error) {
	v, err := object.Required(key, form)
	if err != nil {
		return StoredBoard{}, at(place, err)
	}
	return d.board(v, place+"."+key)
}

// choices reads those of a test or a puzzle. In errors, separator comes between its place and a key.
func (d *decoder) choices(test jsonfile.Value, place, separator string) (boards []StoredBoard, first error) {
	list, err := test.Optional("choices")
	if !list.Exists() {
		return nil, at(place, err)
	}
	place += separator + "choices"
	if err := checkList(list, "BOARD"); err != nil {
		return nil, at(place, err)
	}
	d.choiceCount += list.Len()
	if d.choiceCount > maxAllChoices {
		return nil, fmt.Errorf("%s: the task has more than the limit of %d choices in all", place, maxAllChoices)
	}
	for i, v := range list.Elements() {
		b, err := d.board(v, index(place, i))
		boards, first = append(boards, b), cmp.Or(first, err)
	}
	return boards, first
}

// truth reads the right answer to a test or a puzzle that has the given number of choices.
func (d *decoder) truth(test jsonfile.Value, place, separator string, choices int) (truth Truth) {
	output, errOutput := test.Optional("output")
	choice, errChoice := test.Optional("choice")
	if output.Exists() {
		truth = d.trueOutput(output, place+separator+"output")
	}
	switch err := cmp.Or(errOutput, errChoice); {
	case truth.Err != nil, err == nil && !choice.Exists():
		return truth
	case err != nil:
		return Truth{Err: at(place, err)}
	case choices == 0:
		return Truth{Err: at(place, errors.New(`"choice" needs a list of "choices"`))}
	}
	chosen := trueChoice(choice, place+separator+"choice", choices)
	if chosen.Err == nil {
		chosen.Output = truth.Output
	}
	return chosen
}

func trueChoice(v jsonfile.Value, place string, choices int) Truth {
	i, err := readInt(v, 0, choices-1, fmt.Sprintf("an index from 0 to %d", choices-1))
	if err != nil {
		return Truth{Err: at(place, err)}
	}
	return Truth{Choice: &i}
}

func (d *decoder) trueOutput(v jsonfile.Value, place string) Truth {
	b, err := d.board(v, place)
	if err != nil {
		return Truth{Err: err}
	}
	return Truth{Output: &b}
}
