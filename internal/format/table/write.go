package table

import (
	"regexp"
	"strconv"
	"strings"
)

// formulaSigns start a formula.
const formulaSigns = "-=+@＝＋－＠"

// formulaStart matches where a spreadsheet would see a formula begin: at the start of a cell,
// or after a mark at which one with other regional settings splits cells.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[` + formulaSigns + `])`)

// Literal returns text as a cell of CSV that a spreadsheet will not run. It puts an apostrophe
// before what would be a formula, and leaves numbers such as -2 alone.
func Literal(text string) string {
	if !strings.ContainsAny(text, formulaSigns) {
		return text
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil && !strings.ContainsAny(text, "iInNxX") {
		return text
	}
	return formulaStart.ReplaceAllString(text, "$1'$2")
}
