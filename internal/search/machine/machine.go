// Package machine runs programs, over objects of any type.
package machine

import (
	"strings"

	"github.com/likewise/likewise/program"
)

// A Machine runs programs over objects of type T, which may be symbols or
// latents. It cannot tell which objects are equal, so Output may repeat one.
type Machine[T any] struct {
	Input, Memory, Output []T

	transform func(name string, memory []T) []T
}

// New returns a machine at its start. The function applies the named
// transform, and must leave its argument unchanged.
func New[T any](input []T, transform func(name string, memory []T) []T) *Machine[T] {
	return &Machine[T]{Input: input, Memory: input, transform: transform}
}

// Run runs the primitives from the machine's present state and returns Output.
func (m *Machine[T]) Run(primitives ...string) []T {
	for _, name := range primitives {
		switch name {
		case program.Out:
			m.Output = append(m.Output, m.Memory...)
		case program.Reset:
			m.Memory = m.Input
		default:
			m.Memory = m.transform(name, m.Memory)
		}
	}
	return m.Output
}

// MaxNameLength is the most characters in the name of a transform.
const MaxNameLength = 48

// IsName reports whether a word can name a transform: lower-case letters, digits and -.
func IsName(word string) bool {
	return word != "" && len(word) <= MaxNameLength && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}
