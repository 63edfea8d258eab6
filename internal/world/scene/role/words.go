package role

import (
	"fmt"
	"math"
	"strings"
)

// A Subject is a phrase for the items that a selector picks, such as "the inner shape".
type Subject struct {
	Text   string
	Plural bool
}

// Describe names what a selection picks from its boards.
func (s Selection) Describe(boards []Board) Subject { return s.describe(boards, false) }

// DescribeMany names it in the plural, however many there are.
func (s Selection) DescribeMany(boards []Board) Subject { return s.describe(boards, true) }

func (s Selection) describe(boards []Board, plural bool) Subject {
	noun, total := "", 0
	for i, b := range boards {
		parts := 0
		for j := range s.Picked[i].All() {
			parts += b[j].Count()
			switch own := b[j].Noun(); {
			case noun == "" || noun == own:
				noun = own
			case b[j].Shape.Closed() || noun != "line":
				noun = "shape"
			}
		}
		plural, total = plural || parts > 1, max(total, len(b))
	}
	if noun == "" || strings.HasSuffix(noun, "-sided shape") {
		noun = "shape"
	}
	phrase := s.Phrase
	if total == 1 && s.Present() == len(boards) || noun == "dot" && strings.HasPrefix(phrase, "small") {
		phrase = "%s"
	}
	if plural {
		noun = Plural(noun)
	}
	return Subject{"the " + fmt.Sprintf(phrase, noun), plural}
}

// Noun is what a person would call the item.
func (it *Item) Noun() string {
	if it.Kind.Name == "circle" && it.IsMark() {
		return "dot"
	}
	return it.Kind.Noun
}

// Plural returns the plural of a noun.
func Plural(noun string) string {
	if strings.HasSuffix(noun, "s") {
		return noun + "es"
	}
	return noun + "s"
}

// WithArticle puts "a" or "an" before a noun.
func WithArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou8") {
		return "an " + noun
	}
	return "a " + noun
}

// Does joins the subject to a phrase whose first word is a verb in the plural, such as "turn clockwise".
func (s Subject) Does(phrase string) string {
	verb, rest := phrase, ""
	if i := strings.IndexAny(phrase, " ,"); i >= 0 {
		verb, rest = phrase[:i], phrase[i:]
	}
	switch {
	case s.Plural:
	case verb == "are":
		verb = "is"
	case verb == "have":
		verb = "has"
	case verb == "go":
		verb = "goes"
	default:
		verb += "s"
	}
	return strings.TrimSpace(s.Text + " " + verb + rest)
}

// List joins phrases as "a, b and c".
func List(phrases []string) string {
	if n := len(phrases) - 1; n > 0 {
		return strings.Join(phrases[:n], ", ") + " and " + phrases[n]
	}
	return strings.Join(phrases, "")
}

// Sentence gives a clause a capital letter and a full stop.
func Sentence(clause string) string {
	if clause == "" {
		return ""
	}
	return strings.ToUpper(clause[:1]) + clause[1:] + "."
}

// Number spells out a small whole number.
func Number(n int) string {
	if words := strings.Fields("no one two three four five six seven eight nine ten"); n >= 0 && n < len(words) {
		return words[n]
	}
	return fmt.Sprint(n)
}

// Counted gives a number with its noun, as "one side" or "two sides".
func Counted(n int, noun string) string {
	if n != 1 {
		noun = Plural(noun)
	}
	return Number(n) + " " + noun
}

// Turning describes a turn by an angle in degrees, as "a quarter turn clockwise".
func Turning(degrees float64) string {
	degrees, way := math.Remainder(degrees, 360), "clockwise"
	if degrees < 0 {
		degrees, way = -degrees, "anticlockwise"
	}
	switch math.Round(degrees) {
	case 180:
		return "a half turn"
	case 90:
		return "a quarter turn " + way
	}
	return fmt.Sprintf("%.0f° %s", degrees, way)
}

// Mirroring describes a reflection in the line at an angle in degrees, as "left to right".
func Mirroring(degrees float64) string {
	switch math.Mod(math.Round(degrees)+180, 180) {
	case 90:
		return "left to right"
	case 0:
		return "top to bottom"
	}
	return "in a slanting line"
}
