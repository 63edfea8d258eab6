package arc

import (
	"cmp"
	"strings"

	"github.com/likewise/likewise/internal/world/grid/machine"
	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/internal/world/grid/whole"
	"github.com/likewise/likewise/program"
)

// phrases say what the normalisers and the croppings do. A normaliser is found by its name, unless its whole word is here.
var phrases = map[string]string{
	orientWord:      "turn each grid so that all face the same way (the answer is turned back at the end)",
	castWord:        "renumber each grid's colours in a standard order (the answer gets them back at the end)",
	"zoom:ink":      "look only at the box around the foreground",
	"zoom:unruled":  "look at the grid without its dividing lines",
	"zoom:panels":   "see each panel between the dividing lines as a single cell",
	zoomWord:        "see each block of one colour as a single cell",
	"crop":          "crop to the foreground",
	"squeeze":       "delete each row or column that repeats the one before",
	"compact":       "delete the empty rows and columns",
	"compact:lines": "delete the rows and columns of one colour",
	"split:panels":  "take the first panel between the dividing lines",
}

// Explain says in plain sentences what a program does that [Search] found.
func Explain(v term.Vocabulary, p program.Program) string {
	var sentences []string
	start, lastSubjects := "", ""
	for i, word := range p {
		name, argument, _ := strings.Cut(word, ":")
		subjects, phrase := "", cmp.Or(whole.Phrase(word), phrases[word], phrases[name])
		if c, err := v.ParseClause(word); err == nil {
			subjects, phrase = c.Phrase()
		}
		switch {
		case word == machine.Then:
			start = "then, on the result, "
		case name == "background" && argument != "most":
			start += "with colour " + argument + " as the background, "
		case word == machine.Frame && i+1 < len(p) && p[i+1] != program.Out:
			sentences, lastSubjects = append(sentences, "Start with an empty grid of that size"), ""
		case name == term.EachWord && start == "" && subjects != "" && subjects == lastSubjects:
			sentences[len(sentences)-1] += ", then " + phrase
		case phrase != "":
			phrase, start, lastSubjects = start+subjects+phrase, "", subjects
			sentences = append(sentences, strings.ToUpper(phrase[:1])+phrase[1:])
		}
	}
	return cmp.Or(strings.Join(sentences, ". "), "Nothing changes") + "."
}
