package puzzle

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/scene/pattern"
)

// wordsOfPart has, for each part of the solver, pieces of the words of the rules and edits that belong to it.
var wordsOfPart = map[string][]string{
	"nothing":          nil,
	"edits":            {"read:"},
	"rules":            {":rows:", ":columns:", "diagonals:", ":reading:", ":all:"},
	"ink":              nil,
	"read-outlines":    {"read:outlines", "read=outlines"},
	"read-faces":       {"read:faces", "read=faces"},
	"read-strokes":     {"read:strokes", "read=strokes"},
	"read-objects":     {"read:objects", "read=objects"},
	"groups":           {"+groups"},
	"laws-of-steps":    {"step:", "steps:", "ratio:", "ratios:", "rising:", "falling:"},
	"laws-of-sums":     {"sum:", "difference:", "total:", "product:"},
	"laws-of-repeats":  {"each-once:", "follows:", "alternates:", "every-", "there-and-back:", "-two:", "changing:", "passes:"},
	"laws-of-sets":     {"union:", "exclusive-or:", "intersection:", "without:", "same-change:", "keeping:", "losing:"},
	"laws-of-movement": {"move:", "moves:"},
	"relations":        {"=count", "=sides", "=shape", "=fill", "=parts", "=direction", "=bearing", "=straight", "=axis", "=line"},
}

// without returns the choice that the evidence favours if one part of it is left out.
func (p *puzzle) without(b *testing.B, part string, e evidence) int {
	b.Helper()
	has := func(word string) bool {
		return slices.ContainsFunc(wordsOfPart[part], func(piece string) bool { return strings.Contains(word, piece) })
	}
	e.rules = slices.DeleteFunc(slices.Clone(e.rules), func(r *pattern.Rule) bool {
		word := r.String()
		return has(word) || !strings.Contains(word, ":read=") && part == "read-outlines"
	})
	if part == "ink" {
		e.ink.Support = make([]float64, len(e.choices))
	}
	e.sum(0, analogies(p.Parts), func(a analogy) []*comparison {
		return slices.DeleteFunc(slices.Clone(p.comparisons(b.Context(), a)), func(c *comparison) bool { return has(readWord + c.view.name()) })
	})
	choice, _ := e.best()
	return choice
}

// BenchmarkParts reports how many puzzles of the outside sets are right without each part of the solver.
func BenchmarkParts(b *testing.B) {
	files, err := filepath.Glob(filepath.Join(need.Data(b, "puzzles"), "*", "*", "task.json"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		right := map[string]map[string]int{}
		for _, file := range files {
			t, truth := load(b, file)
			p, err := read(b.Context(), t)
			if err != nil {
				b.Fatal(err)
			}
			e := evidence{choices: p.Choices[0], patterns: p.patterns(p.distinctViews(), 0)}
			e.rules, e.ink = e.patterns.Rules(b.Context()), e.patterns.WeighInk()
			for part := range wordsOfPart {
				if right[part] == nil {
					right[part] = map[string]int{}
				}
				if p.without(b, part, e) == truth {
					right[part]["all"]++
					right[part][filepath.Base(filepath.Dir(filepath.Dir(file)))]++
				}
			}
		}
		for _, part := range slices.Sorted(maps.Keys(right)) {
			fmt.Printf("without %-18s %v\n", part, right[part])
		}
	}
}

func load(b *testing.B, file string) (_ task.Task, truth int) {
	b.Helper()
	for entry := range taskfile.Read(textfile.Input{}, file) {
		if entry.Err != nil {
			b.Fatal(entry.Err)
		}
		boards, err := taskfile.Open(entry.Task.All(), 1<<30)
		if err != nil {
			b.Fatal(err)
		}
		return task.Split(entry.Task, boards), *entry.Truths[0].Choice
	}
	b.Fatal(file, "has no task")
	return task.Task{}, 0
}
