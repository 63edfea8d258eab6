package whole

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/grid"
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
		s.err = fmt.Errorf("expected %s at %q", what, s.word)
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
		s.expected("one of " + strings.Join(names, " "))
	}
	s.word = s.word[len(longest):]
}

// list spells one or more items with a separator between them.
func list[T any](s *speller, items *[]T, separator string, spell func(*T, *speller)) {
	for i := 0; i == 0 || s.err == nil && s.option(i < len(*items), separator); i++ {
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
	if p.spell(&s); s.word != "" {
		s.expected("the end of the word")
	}
	if s.err != nil {
		return nil, fmt.Errorf("%s: %w", word, s.err)
	}
	return rule{p}, nil
}
