package taskfile

import (
	"cmp"
	"errors"
	"fmt"
)

// What messages show as the right form.
const (
	taskForm    = `a task such as {"train": [...], "test": [...]}`
	exampleForm = `{"input": BOARD, "output": BOARD}`
	testForm    = `{"input": BOARD}`
	objectForm  = `{"shape": "circle", "x": 0, "y": 2}`
	boardForm   = `a board (a picture's path, a list of objects or a grid)`
)

// A decoder reads the tasks of one file.
type decoder struct {
	tree
	resolver
	file     string   // empty for a stream
	pictures []string // of the current task
	offered  int      // choices in the current task
	paths    pathRule
}

// A pathRule says what becomes of a picture's path. Only the first touches the file system.
type pathRule int

const (
	pathsResolved pathRule = iota
	pathsRefused
	pathsKept // as they are written
)

// at puts a place before an error.
func at(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}

// failure returns the entry of a task that could not be parsed.
func (d *decoder) failure(name string, err error) Entry {
	return Entry{Name: name, Files: d.files(), Err: at(name, err)}
}

// files returns the task file, and the pictures met since the last call.
func (d *decoder) files() (files []string) {
	if d.file != "" {
		files = append(files, d.file)
	}
	files = append(files, d.pictures...)
	d.pictures = d.pictures[:0]
	return files
}

// entry reads the task at node n. It reports the first error but reads on
// past it, so that even a bad task's pictures are known and not overwritten.
func (d *decoder) entry(n int, name string) Entry {
	if d.kind(n) != '{' {
		return d.failure(name, d.expected(n, taskForm))
	}
	e := Entry{Name: name}
	d.offered = 0
	errTrain := d.examples(&e, n)
	errTest := d.queries(&e, n)
	e.Tests = len(e.Task.Queries)
	if err := cmp.Or(errTrain, errTest); err != nil {
		examples := Task{Inputs: e.Task.Inputs, Outputs: e.Task.Outputs}
		e = Entry{Name: name, Tests: e.Tests, Err: err}
		if errTrain == nil && d.lacksTests(n) {
			e.untested = &examples
		}
	}
	e.Files = d.files()
	return e
}

// lacksTests reports whether a task's tests are absent, null or an empty list.
func (d *decoder) lacksTests(task int) bool {
	for _, key := range []string{"test", "query"} {
		if n, err := d.optional(task, key); err != nil || n != absent && (d.kind(n) != '[' || d.length(n) > 0) {
			return false
		}
	}
	return true
}

// section finds a part of a task under ARC's key or else under spec.yml's,
// and returns the key that it found.
func (d *decoder) section(task int, key, specKey string) (int, string, error) {
	if n, err := d.member(task, key); err != nil || n != absent {
		return n, key, err
	}
	if n, err := d.member(task, specKey); err != nil || n != absent {
		return n, specKey, err
	}
	return absent, key, fmt.Errorf("%q is missing (expected %s)", key, taskForm)
}

// each reads every object of a list, or a lone one, and returns the first error.
func (d *decoder) each(list int, place, form string, limit int, read func(n int, place string) error) error {
	if d.kind(list) == '{' {
		return read(list, place)
	}
	if err := d.checkList(list, form, limit); err != nil {
		return at(place, err)
	}
	var first error
	for i, n := range d.elements(list) {
		if d.kind(n) == '{' {
			first = cmp.Or(first, read(n, index(place, i)))
		} else if first == nil {
			first = at(index(place, i), d.expected(n, form))
		}
	}
	return first
}

// checkList requires a list of 1 to limit elements.
func (d *decoder) checkList(list int, form string, limit int) error {
	if d.kind(list) != '[' {
		return d.expected(list, "a list of "+form)
	}
	switch length := d.length(list); {
	case length == 0:
		return errors.New("the list is empty (give at least one " + form + ")")
	case length > limit:
		return fmt.Errorf("the list has %d entries, over the limit of %d", length, limit)
	}
	return nil
}

func (d *decoder) examples(e *Entry, task int) error {
	list, key, err := d.section(task, "train", "examples")
	if err != nil {
		return at(e.Name, err)
	}
	return d.each(list, e.Name+": "+key, exampleForm, maxExamples, func(n int, place string) error {
		input, errIn := d.boardAt(n, place, "input", exampleForm)
		output, errOut := d.boardAt(n, place, "output", exampleForm)
		e.Task.Inputs, e.Task.Outputs = append(e.Task.Inputs, input), append(e.Task.Outputs, output)
		return cmp.Or(errIn, errOut)
	})
}

func (d *decoder) queries(e *Entry, task int) error {
	list, key, err := d.section(task, "test", "query")
	if err != nil {
		return at(e.Name, err)
	}
	place := e.Name + ": " + key
	if key == "query" {
		input, err := d.board(list, place)
		e.Task.Queries, e.Truths = []Board{input}, []Truth{{}}
		return err
	}
	return d.each(list, place, testForm, maxTests, func(n int, place string) error {
		input, errIn := d.boardAt(n, place, "input", testForm)
		choices, errChoices := d.choices(n, place)
		e.Task.Queries, e.Task.Choices = append(e.Task.Queries, input), append(e.Task.Choices, choices)
		e.Truths = append(e.Truths, d.truth(n, place, len(choices)))
		return cmp.Or(errIn, errChoices)
	})
}

func (d *decoder) boardAt(object int, place, key, form string) (Board, error) {
	n, err := d.required(object, key, form)
	if err != nil {
		return Board{}, at(place, err)
	}
	return d.board(n, place+"."+key)
}

func (d *decoder) choices(test int, place string) (boards []Board, first error) {
	list, err := d.optional(test, "choices")
	if list == absent {
		return nil, at(place, err)
	}
	place += ".choices"
	if err := d.checkList(list, "BOARD", maxChoices); err != nil {
		return nil, at(place, err)
	}
	d.offered += d.length(list)
	if d.offered > maxAllChoices {
		return nil, fmt.Errorf("%s: the task has more than the limit of %d choices in all", place, maxAllChoices)
	}
	for i, n := range d.elements(list) {
		b, err := d.board(n, index(place, i))
		boards, first = append(boards, b), cmp.Or(first, err)
	}
	return boards, first
}

func (d *decoder) truth(test int, place string, choices int) (truth Truth) {
	output, errOutput := d.optional(test, "output")
	choice, errChoice := d.optional(test, "choice")
	if output != absent {
		b, err := d.board(output, place+".output")
		if err != nil {
			return Truth{Err: err}
		}
		truth.Output = &b
	}
	if err := cmp.Or(errOutput, errChoice); err != nil {
		return Truth{Err: at(place, err)}
	}
	if choice == absent {
		return truth
	}
	if choices == 0 {
		return Truth{Err: at(place, errors.New(`"choice" needs a list of "choices"`))}
	}
	i, ok := d.whole(choice, choices-1)
	if !ok {
		return Truth{Err: at(place+".choice", d.expected(choice, fmt.Sprintf("an index from 0 to %d", choices-1)))}
	}
	truth.Choice = &i
	return truth
}
