package arc

import (
	"strings"

	"github.com/likewise/likewise/internal/world/grid/term"
	"github.com/likewise/likewise/internal/world/grid/whole"
	"github.com/likewise/likewise/program"
)

// phrases say what the normalisers and the croppings do. A normaliser is found by its name, unless its whole word is here.
var phrases = map[string]string{
	orientWord:      "turn each grid so that all face the same way, and turn the answer back",
	castWord:        "number each grid's colours by their roles, and restore them in the answer",
	"zoom:ink":      "look only at the box around the foreground",
	"zoom:unruled":  "look at the grid without its dividing lines",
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
	start := ""
	for _, word := range p {
		name, argument, _ := strings.Cut(word, ":")
		phrase := phrases[word]
		if c, err := v.ParseClause(word); err == nil {
			phrase = c.Phrase()
		} else if rule, _ := whole.Parse(word); rule != nil {
			phrase = whole.Phrase(word)
		} else if phrase == "" {
			phrase = phrases[name]
		}
		switch {
		case name == "then":
			start = "then, on the result, "
		case name == "background" && argument != "most":
			start += "with colour " + argument + " as the background, "
		case phrase != "":
			phrase, start = start+phrase, ""
			sentences = append(sentences, strings.ToUpper(phrase[:1])+phrase[1:]+".")
		}
	}
	if sentences == nil {
		return "Nothing changes."
	}
	return strings.Join(sentences, " ")
}
