package taskfile

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/textfile"
)

// A Source says which of the tasks in some files are wanted, and where their truths are.
type Source struct {
	textfile.Input
	// Split, if set, keeps only the tasks under that key of a bundle.
	Split string
	// Solutions, if set, give the truths. Otherwise Kaggle's challenges get theirs from the file of solutions beside them.
	Solutions *Solutions
	// OnSkip, if set, is told of each file or value that is passed over because it is no task.
	OnSkip func(error)
	// OnMismatch, if set, is told of solutions that have no task, or that differ from a task's own outputs.
	OnMismatch func(error)
}

// Read yields the tasks of files, of folders and of "-" for stdin, in order,
// holding one task at a time. A bad task or file does not stop the rest.
//
// A task is named "task.json" if it is alone in its file, "tasks.jsonl:3" or "stdin:3" by the line
// where it starts, "tasks.json[2]" in an array, or "challenges.json:ID" or "bundle.json:SPLIT/ID" by its keys.
// The file of solutions of Kaggle's challenges is passed over, so that a folder or a pattern may hold both.
func Read(in textfile.Input, paths ...string) iter.Seq[Entry] {
	return Source{Input: in}.choose(scan(in, paths))
}

// Entries is like [Read], unless the paths are the pictures of one task: before, after, ..., query, or one sheet.
func (s Source) Entries(paths ...string) iter.Seq[Entry] {
	if namesPictures(paths) {
		return s.choose(slices.Values([]Entry{pictureEntry(paths)}))
	}
	return s.choose(scan(s.Input, paths))
}

// choose yields the entries that are wanted, with their truths.
func (s Source) choose(all iter.Seq[Entry]) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var splits []string
		var used []*Solutions
		matched := map[string]bool{} // by the solutions' path and the task's id
		found := false
		for e := range all {
			if errors.Is(e.Err, errNotTask) {
				tell(s.OnSkip, e.Err)
				continue
			}
			if solutions := cmp.Or(s.Solutions, e.beside); solutions != nil {
				if !slices.Contains(used, solutions) {
					used = append(used, solutions)
				}
				matched[solutions.path+":"+solutions.keyOf(e)] = true
				tell(s.OnMismatch, solutions.contradiction(e))
				e = solutions.fill(e)
			}
			for _, split := range e.splits {
				if !slices.Contains(splits, split) {
					splits = append(splits, split)
				}
			}
			// A file that cannot be read may have held the split.
			if s.Split == "" || slices.Contains(e.splits, s.Split) || e.Err != nil && e.splits == nil {
				if found = true; !yield(e) {
					return
				}
			}
		}
		for _, solutions := range used {
			tell(s.OnMismatch, solutions.unmatched(func(id string) bool { return matched[solutions.path+":"+id] }))
		}
		if !found && s.Split != "" {
			yield(Entry{Name: s.Split, NotTask: true, Err: fmt.Errorf("no task is in a split called %s (%s)", textfile.Quote(s.Split), describeSplits(splits))})
		}
	}
}

func tell(listener func(error), err error) {
	if listener != nil && err != nil {
		listener(err)
	}
}

func describeSplits(splits []string) string {
	if len(splits) == 0 {
		return `splits are the keys of a file such as {"train": {"ID": TASK}, "eval": {"ID": TASK}}`
	}
	return "the splits are " + FirstFew(splits)
}

// FirstFew lists some ids for a message, and counts the rest.
func FirstFew(ids []string) string {
	const named = 10
	var quoted []string
	for _, id := range ids[:min(len(ids), named)] {
		quoted = append(quoted, textfile.Quote(id))
	}
	if len(ids) > named {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(ids)-named)
	}
	return strings.Join(quoted, ", ")
}
