package main

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	lower = "abcdefghijklmnopqrstuvwxyz"
	// english has each letter about as often as English does, and the rare ones more often.
	english = "aaaabbccdddeeeeeeffgghhhiiiijklllmmnnnnooooppqrrrrssssttttuuuvwwxyyz"
)

// vocabulary is words that worksheets use.
var vocabulary = strings.Fields(`
	is is is to to to as as as the the of of in a an and or not no one out odd odd unlike like different differs same
	which what how find choose select pick circle mark tick look write complete completes continue continues fill
	question question problem puzzle example exercise item test section part page name date class score set figure figures
	answer answers option options choice choices shape shapes picture pattern series sequence matrix grid analogy
	pair row column box square cell next missing empty blank first second third last left right below above belongs
	does comes goes fits best correct replace with from for that this these each other others rest way rule then
	following given four five six reasoning verbal practice sheet time year level group similar related alike most`)

// bareLabel returns the name of a choice, or the number of a puzzle. Each case and kind of numeral is equally likely.
func bareLabel(r random) string {
	var s string
	switch x := r.Float64(); {
	case x < 0.22:
		return r.letter("123456789")
	case x < 0.34:
		return strconv.Itoa(r.count(10, pick(r, 20, 40, 99)))
	case x < 0.36:
		return strconv.Itoa(r.IntN(pick(r, 1, 200, 1000)))
	case x < 0.78:
		s = r.letter(lower[:pick(r, 5, 8, 8)])
	case x < 0.91:
		s = r.letter(lower)
	default:
		s = pick(r, "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "i", "ii", "iii", "iv", "ix", "x")
	}
	if r.chance(0.5) {
		return strings.ToUpper(s)
	}
	return s
}

// label returns a label with any of the usual punctuation.
func label(r random) string {
	switch x := r.Float64(); {
	case x < 0.5:
		return bareLabel(r)
	case x < 0.94:
		return fmt.Sprintf(pick(r, "(%s)", "(%s)", "(%s)", "(%s)", "%s)", "%s)", "%s.", "%s.", "%s.", "[%s]", "%s:"), bareLabel(r))
	default:
		return fmt.Sprintf(pick(r, "Q%d", "Q%d", "Q%d.", "Q.%d", "Q %d", "Q%d)", "Q%d:", "#%d", "No. %d"), r.count(1, pick(r, 9, 60)))
	}
}

// mark returns a sign that stands between or in place of figures.
func mark(r random) string {
	return pick(r, "?", "?", "?", "?", "?", "?", "?", "?", ":", ":", "::", "::", "=", "#", "#", pick(r, "??", "???", "(?)", "!"))
}

// word returns a word of the vocabulary or, so that the network learns to spell any, random letters.
func word(r random) string {
	s := pick(r, vocabulary...)
	switch x := r.Float64(); {
	case x < 0.04:
		s = fmt.Sprintf("%s%s%02d", r.letter(lower), pick(r, "-", "", "."), r.IntN(pick(r, 20, 3000)))
	case x < 0.47:
		s = ""
		for range r.count(2, 6) {
			s += r.letter(english)
		}
	}
	switch x := r.Float64(); {
	case x < 0.22:
		s = strings.ToUpper(s[:1]) + s[1:]
	case x < 0.34:
		s = strings.ToUpper(s)
	}
	switch x := r.Float64(); {
	case x < 0.15:
		s += r.letter("..,,::??!")
	case x < 0.18:
		s += r.letter("--'/") + pick(r, "s", bareLabel(r), pick(r, vocabulary...))
	}
	return s
}

// phrase returns a few words and labels.
func phrase(r random) string {
	if r.chance(0.1) {
		return pick(r, "is to", "is to", "Question "+strconv.Itoa(r.count(1, 40)))
	}
	words := make([]string, r.count(2, pick(r, 2, 3, 5)))
	for i := range words {
		words[i] = pick(r, word, word, word, word, word, word, label)(r)
	}
	return strings.Join(words, " ")
}

// survivesTurn reports whether text may still look like print after some quarter turns, as "(d)" does after two.
func survivesTurn(text string, quarters int) bool {
	if quarters == 2 {
		return strings.Trim(text, "0689HIMNOSWXZbdlnopqsuxz#:=") == "" ||
			len(text) > 2 && strings.ContainsAny(text[:1], "([") && survivesTurn(text[1:len(text)-1], 2)
	}
	return strings.Trim(text, "OXox#") == "" || text == "::"
}
