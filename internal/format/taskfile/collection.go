package taskfile

// A collection is a JSON value that holds tasks, in lists or under their ids, perhaps grouped in splits:
//
//	{"ID": TASK, ...}                           Kaggle's challenges
//	{"train": {"ID": TASK}, "eval": [TASK]}     a bundle of splits
//	{"version": 2, "tasks": [TASK, ...]}
//
// This file tells tasks from collections and from other JSON by their shape, as they may have the same keys.

import (
	"cmp"
	"errors"
	"slices"

	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
)

// collectionDepth is how many levels down a task may be: enough for a split within a wrapper.
const collectionDepth = 3

// errNotTask is the error of an entry that is passed over.
var errNotTask = errors.New(`passed over, as it holds no task (a task has "train" and "test", or "matrix", "series", "odd" or "sheet")`)

// meansTask reports whether v is meant as one task, though it may have mistakes.
func meansTask(v jsonfile.Value) bool {
	if sheet, _ := v.Member(sheetKey); holdsPuzzle(v) || isBoard(sheet) {
		return true
	}
	return slices.ContainsFunc(analogyKeys, func(key string) bool {
		part, err := v.Member(key)
		switch first := part.First(); {
		case err != nil, isPair(part), key == "query" && isBoard(part):
			return true
		case first.Kind() == '{':
			return isPair(first) || !meansTask(first) && !wrapped(first).Exists()
		default: // not a list of ids, as a file that describes the splits has
			return part.Kind() == '[' && (first.Kind() == '[' || !first.Exists())
		}
	})
}

func isBoard(v jsonfile.Value) bool {
	return v.Kind() == '[' || v.Kind() == '"' && (isDataURL(v.Text()) || picture.IsName(string(v.Text())))
}

// isPair reports whether v is an example or a test.
func isPair(v jsonfile.Value) bool {
	input, _ := v.Member("input")
	output, _ := v.Member("output")
	return isBoard(input) || isBoard(output)
}

// holds reports whether some value within v, at most depth levels down, matches.
func holds(v jsonfile.Value, depth int, matches func(jsonfile.Value) bool) bool {
	if depth == 0 {
		return false
	}
	for _, inner := range v.Members() {
		if matches(inner) || holds(inner, depth-1, matches) {
			return true
		}
	}
	if v.Kind() == '[' {
		for _, inner := range v.Elements() {
			if matches(inner) || holds(inner, depth-1, matches) {
				return true
			}
		}
	}
	return false
}

func isCollection(v jsonfile.Value) bool {
	return !meansTask(v) && !wrapped(v).Exists() && holds(v, collectionDepth, meansTask)
}

// wrapped returns the task in a record such as {"id": "ID", "task": TASK}. It is missing for any other value.
func wrapped(v jsonfile.Value) (task jsonfile.Value) {
	if idOf(v, idKeys) == "" {
		return task
	}
	for _, inner := range v.Members() {
		if meansTask(inner) {
			if task.Exists() {
				return jsonfile.Value{}
			}
			task = inner
		}
	}
	return task
}

// idKeys are those under which a task may give its id.
var idKeys = []string{"id", "task_id", "taskid"}

func idOf(v jsonfile.Value, keys []string) string {
	for _, key := range keys {
		if id, _ := v.Member(key); (id.Kind() == '"' || id.Kind() == '0') && len(id.Text()) > 0 {
			return string(id.Text())
		}
	}
	return ""
}

// task reads a value that stands where one task should.
func (d *decoder) task(v jsonfile.Value, name string) Entry {
	inner := v
	if !meansTask(v) && wrapped(v).Exists() {
		inner = wrapped(v)
	}
	e := d.entry(inner, name)
	e.ownID = idOf(v, idKeys)
	e.id = e.ownID
	if !IsName(name) { // it has no file of its own to be named after
		e.id = cmp.Or(e.id, idOf(v, []string{"name"}))
	}
	e.NotTask = e.Err != nil && !meansTask(inner) && !isPair(v) && !holds(v, 2, isPair)
	return e
}

// collection yields the tasks in v. Each is named by the prefix and its key, or by the name and its index.
func (d *decoder) collection(v jsonfile.Value, name, prefix string, yield func(Entry) bool) bool {
	for key, inner := range v.Members() {
		key, isSplit := string(key), isCollection(inner)
		ok := d.collected(inner, prefix+textfile.Shorten(key), func(e Entry) bool {
			if isSplit {
				e.splits = append(e.splits, key)
			} else {
				e.id, e.isKeyed = key, true
			}
			return yield(e)
		})
		if !ok {
			return false
		}
	}
	if v.Kind() == '[' {
		for i, inner := range v.Elements() {
			if !d.collected(inner, index(name, i), yield) {
				return false
			}
		}
	}
	return true
}

// collected yields the tasks in one of a collection's values.
func (d *decoder) collected(v jsonfile.Value, name string, yield func(Entry) bool) bool {
	if isCollection(v) {
		return d.collection(v, name, name+"/", yield)
	}
	e := d.task(v, name)
	if e.NotTask && !v.Has(taskKeys...) {
		e.Err = at(name, errNotTask)
	}
	return yield(e)
}
