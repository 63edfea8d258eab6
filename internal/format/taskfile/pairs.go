package taskfile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/likewise/likewise/internal/format/jsonfile"
)

// barePairs gathers a task from records that are each one pair, as ARC's generators write them.
// Its tests are the pairs that have no output or whose "split" is "test". If there are none, the last pair is.
type barePairs struct {
	entry Entry
	count int
}

// taskIDKeys are those under which a pair may say which task it is of. Its "id" is its own.
var taskIDKeys = []string{"task_id", "taskid", "task"}

// isOfAnother reports whether a pair is of another task than those so far.
func (p *barePairs) isOfAnother(pair jsonfile.Value) bool {
	return p.count > 0 && idOf(pair, taskIDKeys) != p.entry.id
}

// add reads one more record, which is a pair or is not valid JSON.
func (p *barePairs) add(d *decoder, record jsonfile.Record, place string) {
	e := &p.entry
	if p.count++; p.count > maxListed {
		e.Err = cmp.Or(e.Err, fmt.Errorf("%s: more than the limit of %d pairs in a task", e.Name, maxListed))
	}
	if e.Err = cmp.Or(e.Err, at(place, record.Err)); record.Err != nil || p.count > maxListed {
		return
	}
	e.id = idOf(record.Value, taskIDKeys)
	input, errIn := d.requiredBoard(record.Value, place, "input", exampleForm)
	output, errOut := record.Value.Optional("output")
	switch errOut = at(place, errOut); {
	case !output.Exists():
		e.Task.Queries, e.Truths = append(e.Task.Queries, input), append(e.Truths, Truth{})
	case strings.EqualFold(idOf(record.Value, []string{"split"}), "test"):
		e.Task.Queries, e.Truths = append(e.Task.Queries, input), append(e.Truths, d.trueOutput(output, place+".output"))
	default:
		var b StoredBoard
		b, errOut = d.board(output, place+".output")
		e.Task.Inputs, e.Task.Outputs = append(e.Task.Inputs, input), append(e.Task.Outputs, b)
	}
	e.Err = cmp.Or(e.Err, errIn, errOut)
}

// finish returns the task, and leaves p empty.
func (p *barePairs) finish(d *decoder) Entry {
	e, t := p.entry, p.entry.Task
	*p = barePairs{}
	if last := len(t.Inputs) - 1; len(t.Queries) == 0 && last >= 0 {
		e.Task = StoredTask{Inputs: t.Inputs[:last], Outputs: t.Outputs[:last], Queries: t.Inputs[last:]}
		e.Truths = []Truth{{Output: &t.Outputs[last]}}
	}
	if len(e.Task.Inputs) == 0 {
		e.Err = cmp.Or(e.Err, at(e.Name, errors.New("expected "+taskForm+`, or two or more pairs with an "output", of which the last is the test`)))
	}
	e.Tests, e.Files = len(e.Task.Queries), d.takeFiles()
	if e.Err != nil {
		e.Task, e.Truths = StoredTask{}, nil
	}
	return e
}
