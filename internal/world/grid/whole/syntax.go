package whole

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A primitive is a rule that describes the syntax of its word once, for both printing and parsing.
type primitive interface {
	Apply(grid.Grid) (grid.Grid, bool)
	Cost() float64
	// describe calls a method of the syntax for each part of the word, in order. The first part is the rule's name.
	describe(*syntax)
}

func wordOf(p primitive) string {
	var s syntax
	p.describe(&s)
	return s.word
}

// A syntax either prints a primitive's fields as a word, or parses a word into them. Each of its methods handles one
// part of the word, in both directions.
type syntax struct {
	parsing bool
	word    string // what has been printed, or what is left to read
	err     error  // the first fault in reading
}

func (s *syntax) expected(what string) {
	if s.err == nil {
		s.err = fmt.Errorf("expected %s at %.24q", what, s.word)
	}
}

// text handles fixed text that is always there.
func (s *syntax) text(text string) {
	if !s.option(true, text) {
		s.expected(strconv.Quote(text))
	}
}

// option handles optional text, and reports whether it is there. When printing, present says so.
func (s *syntax) option(present bool, text string) bool {
	if s.parsing {
		s.word, present = strings.CutPrefix(s.word, text)
	} else if present {
		s.word += text
	}
	return present
}

// flag handles optional text that is there if a field is true.
func (s *syntax) flag(field *bool, text string) {
	if present := s.option(*field, text); s.parsing {
		*field = present
	}
}

// number handles a whole number from least to most.
func number[T ~int | ~uint8](s *syntax, field *T, least, most int) {
	if !s.parsing {
		s.word += strconv.Itoa(int(*field))
		return
	}
	rest := strings.TrimLeft(s.word, "0123456789")
	n, err := strconv.Atoi(s.word[:len(s.word)-len(rest)])
	if err != nil || n < least || n > most {
		s.expected(fmt.Sprintf("a number from %d to %d", least, most))
		return
	}
	*field, s.word = T(n), rest
}

func (s *syntax) colour(field *uint8) { number(s, field, 0, grid.Colours-1) }

// The names of each [grid.Role] and [grid.Pose].
var (
	roleNames = []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "commonest", "second", "rarest", "corner", "centre", "none"}
	poseNames = []string{"same", "mirror", "flip", "half", "transpose", "right", "left", "antitranspose"}
)

func (s *syntax) role(field *grid.Role) { enum(s, field, roleNames) }

// optionalRole handles a text followed by a role. Both are left out if the role is the usual one.
func (s *syntax) optionalRole(field *grid.Role, text string, usual grid.Role) {
	if s.option(*field != usual, text) {
		s.role(field)
	} else if s.parsing {
		*field = usual
	}
}

// background handles the optional ":on=" that names a background.
func (s *syntax) background(field *grid.Role) { s.optionalRole(field, ":on=", grid.Commonest) }

// sides handles a width and a height, each from 1 to most, as in 3*2.
func (s *syntax) sides(w, h *int, most int) {
	number(s, w, 1, most)
	s.text("*")
	number(s, h, 1, most)
}

// atNumber reports whether a number comes next. When printing, known says so.
func (s *syntax) atNumber(known bool) bool {
	if s.parsing {
		return s.word != "" && '0' <= s.word[0] && s.word[0] <= '9'
	}
	return known
}

// enum handles a field that is an index into names. Parsing takes the longest name that matches.
func enum[T ~int | ~uint8](s *syntax, field *T, names []string) {
	if !s.parsing {
		s.word += names[*field]
		return
	}
	longest := ""
	for i, name := range names {
		if len(name) > len(longest) && strings.HasPrefix(s.word, name) {
			*field, longest = T(i), name
		}
	}
	if longest == "" {
		s.expected(oneOf(names))
	}
	s.word = s.word[len(longest):]
}

// maxItems bounds a list, and so the work of a word that a person wrote. It is enough for a row of any grid.
const maxItems = grid.MaxSide

// list handles one or more items with a separator between them.
func list[T any](s *syntax, items *[]T, separator string, describe func(*T, *syntax)) {
	for i := 0; i == 0 || s.err == nil && s.option(i < len(*items), separator); i++ {
		if s.parsing && i == maxItems {
			s.expected(fmt.Sprintf("at most %d items", maxItems))
			return
		}
		if s.parsing {
			*items = append(*items, *new(T))
		}
		describe(&(*items)[i], s)
	}
}

// newRule returns an empty primitive for a word to be parsed into.
func newRule[T any, P interface {
	*T
	primitive
}]() primitive {
	return P(new(T))
}

func oneOf(names []string) string {
	const longest = 30
	if len(names) > longest {
		return "a name from docs/grid-primitives.md"
	}
	return "one of " + strings.TrimSpace(strings.Join(names, " "))
}
