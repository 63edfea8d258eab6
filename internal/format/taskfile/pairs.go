package taskfile

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/likewise/likewise/internal/format/jsonfile"
)

// barePairs gathers a task from records that are each one pair, as ARC's generators write them.
// The pairs without an output are its tests or, if there are none, the last pair is.
type barePairs struct {
	entry Entry
	count int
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
	input, errIn := d.requiredBoard(record.Value, place, "input", exampleForm)
	output, errOut := record.Value.Optional("output")
	if errOut = at(place, errOut); output.Exists() {
		var b StoredBoard
		b, errOut = d.board(output, place+".output")
		e.Task.Inputs, e.Task.Outputs = append(e.Task.Inputs, input), append(e.Task.Outputs, b)
	} else {
		e.Task.Queries, e.Truths = append(e.Task.Queries, input), append(e.Truths, Truth{})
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
