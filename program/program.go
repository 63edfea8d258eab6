// Package program defines the programs that likewise finds.
//
// A program drives a machine of three sets of objects: input, memory and
// output. Memory starts as the input and the output starts empty. A transform
// rewrites memory, [Out] adds memory to the output, and [Reset] puts the input
// back in memory. Which transforms exist is up to the world that runs the program.
package program

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// The two primitives that every world has.
const (
	Out   = "out"   // adds memory to the output
	Reset = "reset" // puts the input back in memory
)

// Limits on what Parse accepts.
const (
	// maxLength, in steps, is well above the longest program that a search returns. In the
	// paper world that visits each of 384 memories by up to 7 primitives: under 3,000 steps.
	maxLength = 10_000

	// maxName, in bytes, leaves room for arguments that hold a table of rules or a small picture.
	maxName = 1 << 16
)

// A Program is a sequence of primitives, each a transform's name, Out or Reset.
type Program []string

// String returns the primitives separated by spaces, which Parse reads back.
func (p Program) String() string { return strings.Join(p, " ") }

// Parse reads primitives separated by white space or commas. A primitive is a
// name, and perhaps arguments after colons, as in recolour:1=2:3=4. Parse
// ignores letter case, takes _ for -, and skips quotes and square brackets, so
// that a program copied from JSON parses too. It accepts up to 10,000 steps.
// [Program.Check] tells whether a world has the transforms.
func Parse(text string) (Program, error) {
	p := Program{}
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		switch {
		case len(p) == maxLength:
			return nil, fmt.Errorf("program has more than %d steps", maxLength)
		case len(word) > maxName || strings.ContainsFunc(word, isInvalidInName):
			return nil, fmt.Errorf("step %d: %.24q is not a primitive's name (letters, digits and -:=+./*)", len(p)+1, word)
		}
		p = append(p, strings.ReplaceAll(strings.ToLower(word), "_", "-"))
	}
	return p, nil
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,"'[]`, r)
}

func isInvalidInName(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_:=+./*", r)
}

// Check reports the first step that is neither Out, Reset nor one of transforms.
func (p Program) Check(transforms []string) error {
	for i, name := range p {
		if name != Out && name != Reset && !slices.Contains(transforms, name) {
			return fmt.Errorf("step %d: unknown primitive %q (use %s %s %s)",
				i+1, name, strings.Join(transforms, " "), Out, Reset)
		}
	}
	return nil
}
