package whole

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// A primitive is a rule that describes its own word once, for both printing and parsing.
type primitive interface {
	Apply(grid.Grid) (grid.Grid, bool)
	Cost() float64
	// spell passes over the parts of the word in order. The first is the name.
	spell(*speller)
}

// rule makes a grid.Rule of a primitive.
type rule struct{ primitive }

func (r rule) String() string {
	var s speller
	r.spell(&s)
	return s.word
}

// A speller either prints a primitive's fields or reads them.
type speller struct {
	reading bool
	word    string // what has been printed, or what is left to read
	err     error  // the first fault in reading
}

func (s *speller) expected(what string) {
	if s.err == nil {
		s.err = fmt.Errorf("expected %s at %.24q", what, s.word)
	}
}

// text spells a part that is always there.
func (s *speller) text(text string) {
	if !s.option(true, text) {
		s.expected(strconv.Quote(text))
	}
}

// option spells a part that is printed only if present, and reports whether it is there.
func (s *speller) option(present bool, text string) bool {
	if s.reading {
		s.word, present = strings.CutPrefix(s.word, text)
	} else if present {
		s.word += text
	}
	return present
}

// flag spells a part whose presence is the field.
func (s *speller) flag(field *bool, text string) {
	if present := s.option(*field, text); s.reading {
		*field = present
	}
}

// number spells a whole number from least to most.
func number[T ~int | ~uint8](s *speller, field *T, least, most int) {
	if !s.reading {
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

func (s *speller) colour(field *uint8) { number(s, field, 0, grid.Colours-1) }

// The names of each [grid.Role] and [grid.Pose].
var (
	roleNames = []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "commonest", "second", "rarest", "corner", "centre", "none"}
	poseNames = []string{"same", "mirror", "flip", "half", "transpose", "right", "left", "antitranspose"}
)

func (s *speller) role(field *grid.Role) { choice(s, field, roleNames) }

// optionalRole spells a role after a text, and leaves both unsaid if it is the usual one.
func (s *speller) optionalRole(field *grid.Role, text string, usual grid.Role) {
	if s.option(*field != usual, text) {
		s.role(field)
	} else if s.reading {
		*field = usual
	}
}

// ground spells the background.
func (s *speller) ground(field *grid.Role) { s.optionalRole(field, ":on=", grid.Commonest) }

// sides spells a width and a height, each from 1 to most.
func (s *speller) sides(w, h *int, most int) {
	number(s, w, 1, most)
	s.text("*")
	number(s, h, 1, most)
}

// atNumber reports whether a number comes next. When printing, the caller knows.
func (s *speller) atNumber(known bool) bool {
	if s.reading {
		return s.word != "" && '0' <= s.word[0] && s.word[0] <= '9'
	}
	return known
}

// choice spells a field that is an index into names. The longest name that matches is read.
func choice[T ~int | ~uint8](s *speller, field *T, names []string) {
	if !s.reading {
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

// list spells one or more items with a separator between them.
func list[T any](s *speller, items *[]T, separator string, spell func(*T, *speller)) {
	for i := 0; i == 0 || s.err == nil && s.option(i < len(*items), separator); i++ {
		if s.reading && i == maxItems {
			s.expected(fmt.Sprintf("at most %d items", maxItems))
			return
		}
		if s.reading {
			*items = append(*items, *new(T))
		}
		spell(&(*items)[i], s)
	}
}

// A form makes a blank primitive for a word to be read into.
type form func() primitive

func blank[T any, P interface {
	*T
	primitive
}]() primitive {
	return P(new(T))
}

// parse reads a word by the form that has its name, if any.
func parse(word string, forms map[string]form) (grid.Rule, error) {
	name, _, _ := strings.Cut(word, ":")
	newPrimitive, ok := forms[name]
	if !ok {
		return nil, nil
	}
	p, s := newPrimitive(), speller{reading: true, word: word}
	p.spell(&s)
	if s.word != "" {
		s.expected("the end of the word")
	}
	if s.err != nil {
		return nil, s.err
	}
	return rule{p}, nil
}

func oneOf(names []string) string {
	const longest = 30
	if len(names) > longest {
		return "a name from docs/grid-primitives.md"
	}
	return "one of " + strings.TrimSpace(strings.Join(names, " "))
}
