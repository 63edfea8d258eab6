package term

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Phrase says in plain words what the term is.
func (t *Term) Phrase() string {
	phrase := t.Doc
	if (t.Name == "is" || t.Name == "equal") && !t.Args[0].usesSubjects() { // "its size is 2", and not "2 is its size"
		phrase = "{2} is {1}"
	}
	for i, arg := range t.Args {
		phrase = strings.ReplaceAll(phrase, fmt.Sprintf("{%d}", i+1), arg.Phrase())
	}
	return phrase
}

// usesSubjects reports whether the segmentation matters to the term.
func (t *Term) usesSubjects() bool {
	return t.IsColumn() || slices.ContainsFunc(t.Args, (*Term).usesSubjects)
}

var clipPhrases = [Clips]string{"", ", only on the background", ", only on the foreground"}

// Phrase says in plain words what the clause does, in two parts that make a sentence: which subjects it takes, if that
// matters, and what it does with them.
func (c Clause) Phrase() (subjects, action string) {
	single := c.Segmentation == WholeGrid || c.Segmentation == Everything
	subjects = c.Segmentation.Doc
	if c.Condition != nil {
		subjects += " where " + c.Condition.Phrase()
	}
	switch {
	case !c.Shape.usesSubjects() && (c.Crops || single && c.Condition == nil && (c.Colour == nil || !c.Colour.usesSubjects())):
		subjects = ""
	case single:
		subjects = "take the " + subjects + " and "
	case c.Crops:
		subjects = "look at each " + subjects + ", and "
	default:
		subjects = "for each " + subjects + ", "
	}
	switch shape := c.Shape.Phrase(); {
	case c.Crops && c.Shape.Name == "canvas":
		action = fmt.Sprintf("set the width to %s and the height to %s", c.Shape.Args[0].Phrase(), c.Shape.Args[1].Phrase())
	case c.Crops:
		action = "crop to the box of " + shape
	case c.Colour == nil:
		action = "draw " + shape
	case c.Colour.Name == "background":
		action = "erase " + shape
	default:
		action = "paint " + shape + " in " + c.Colour.Phrase()
	}
	return shorten(subjects), shorten(action + clipPhrases[c.Clip])
}

var ofIt = regexp.MustCompile(`the ((?:[a-z-]+ ){0,2}[a-z]+) of it\b`)

// shorten turns "the colour of it is colour 2" into "its colour is 2".
func shorten(phrase string) string {
	return strings.ReplaceAll(ofIt.ReplaceAllString(phrase, "its $1"), "colour is colour ", "colour is ")
}
