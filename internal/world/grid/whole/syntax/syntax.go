// Package syntax reads the arguments in the word of a whole-grid rule.
package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A Reader takes the parts of a word from left to right. After a fault, its methods return some allowed value, so
// their callers need not check.
type Reader struct {
	rest string
	err  error // the first fault
}

// Read calls a function that must take the whole of a text. An error quotes the text from the fault on.
func Read[T any](text string, read func(*Reader) T) (T, error) {
	r := &Reader{rest: text}
	result := read(r)
	if r.rest != "" {
		r.expected("the end of the word")
	}
	return result, r.err
}

func (r *Reader) expected(what string) {
	if r.err == nil {
		r.err = fmt.Errorf("expected %s at %.24q", what, r.rest)
	}
}

// Option takes a text if it comes next, and reports whether it did.
func (r *Reader) Option(text string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, text)
	return found
}

// After takes a text that must come next, and returns r.
func (r *Reader) After(text string) *Reader {
	if !r.Option(text) {
		r.expected(strconv.Quote(text))
	}
	return r
}

// AtNumber reports whether a number comes next.
func (r *Reader) AtNumber() bool { return r.rest != "" && '0' <= r.rest[0] && r.rest[0] <= '9' }

// Number takes a whole number from least to most.
func (r *Reader) Number(least, most int) int {
	rest := strings.TrimLeft(r.rest, "0123456789")
	n, err := strconv.Atoi(r.rest[:len(r.rest)-len(rest)])
	if err != nil || n < least || n > most {
		r.expected(fmt.Sprintf("a number from %d to %d", least, most))
		return least
	}
	r.rest = rest
	return n
}

// OptionalNumber takes a text and a number from 1 to most. It returns 0 if the text does not come next.
func (r *Reader) OptionalNumber(text string, most int) int {
	if !r.Option(text) {
		return 0
	}
	return r.Number(1, most)
}

// Sides takes a width and a height, each from 1 to most, as in 3*2.
func (r *Reader) Sides(most int) (w, h int) { return r.Number(1, most), r.After("*").Number(1, most) }

// Index takes the longest of some names that comes next, and returns its index.
func (r *Reader) Index(names ...string) (index int) {
	const maxListed = 30 // in a message
	length := 0
	for i, name := range names {
		if len(name) > length && strings.HasPrefix(r.rest, name) {
			index, length = i, len(name)
		}
	}
	if r.rest = r.rest[length:]; length == 0 {
		r.expected(grid.If(len(names) > maxListed, "a name from docs/grid-primitives.md", "one of "+strings.Join(names, " ")))
	}
	return index
}

// Name is like Index, but returns the name.
func (r *Reader) Name(names ...string) string { return names[r.Index(names...)] }

// Choose is like [Reader.Index], for items whose String method gives their names. It returns the item.
func Choose[T fmt.Stringer](r *Reader, items ...T) T {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return items[r.Index(names...)]
}

// MaxItems bounds a list, and so the work of a word that a person wrote. It is enough for a row of any grid.
const MaxItems = grid.MaxSide

// List takes one or more items with a separator between them.
func List[T any](r *Reader, separator string, read func(*Reader) T) []T {
	items := []T{read(r)}
	for r.err == nil && r.Option(separator) {
		if len(items) == MaxItems {
			r.expected(fmt.Sprintf("at most %d items", MaxItems))
		}
		items = append(items, read(r))
	}
	return items
}

// Rows takes a table, with slashes between its rows and dots between their items.
func Rows[T any](r *Reader, read func(*Reader) T) [][]T {
	return List(r, "/", func(r *Reader) []T { return List(r, ".", read) })
}

// Join returns the texts of some items, with a separator between them.
func Join[T any](items []T, separator string, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, separator)
}

// The names of each [grid.Role] and [grid.Pose].
var (
	Roles = []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "commonest", "second", "rarest", "corner", "centre", "none"}
	Poses = []string{"same", "mirror", "flip", "half", "transpose", "right", "left", "antitranspose"}
)

// Colour takes a colour's number.
func (r *Reader) Colour() uint8 { return uint8(r.Number(0, grid.Colours-1)) }

// Role takes one of [Roles].
func (r *Reader) Role() grid.Role { return grid.Role(r.Index(Roles...)) }

// Pose takes one of [Poses].
func (r *Reader) Pose() grid.Pose { return grid.Pose(r.Index(Poses...)) }

// Background takes the optional ":on=" that names a background.
func (r *Reader) Background() grid.Role {
	if !r.Option(":on=") {
		return grid.Commonest
	}
	return r.Role()
}

// On returns the text that [Reader.Background] reads as a role.
func On(background grid.Role) string {
	return grid.If(background == grid.Commonest, "", ":on="+Roles[background])
}
