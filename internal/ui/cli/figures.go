package cli

// This file recognises the programs of puzzles of figures, which are printed and corrected differently.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/edit"
	"github.com/likewise/likewise/internal/world/scene/puzzle"
	"github.com/likewise/likewise/program"
)

// hasProgramForFigures reports whether the result, or one of its choices, has such a program.
func hasProgramForFigures(r likewise.Result) bool {
	return puzzle.IsProgram(r.Program) || slices.ContainsFunc(r.Answers, func(a likewise.Answer) bool {
		return slices.ContainsFunc(a.Choices, func(c likewise.Choice) bool { return puzzle.IsProgram(c.Program) })
	})
}

// verbOf returns a step without its arguments.
func verbOf(step string) string {
	verb, _, _ := strings.Cut(step, ":")
	return strings.TrimSuffix(verb, "[") // a primitive's usage has optional arguments in brackets
}

// adviseReading replaces the error of a world that was given an edit, as the program names no reading.
func adviseReading(p program.Program, err error) error {
	for i, step := range p {
		isEdit := slices.ContainsFunc(edit.Primitives(), func(e world.Primitive) bool { return verbOf(e.Name) == verbOf(step) })
		if (isEdit || verbOf(step) == "along") && strings.Contains(err.Error(), fmt.Sprintf("unknown primitive %q", step)) {
			return fmt.Errorf("step %d: %q is for figures, and a program of edits starts with read:READING, such as read:outlines", i+1, step)
		}
	}
	return err
}
