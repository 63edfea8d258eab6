package puzzle

// A puzzle is flawed if a person could argue for a second answer. The solver knows so many rules that some contrived one
// gives nearly any choice, so a defence must be about as plain as the answer's own rule.

import (
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// How far a second answer may trail, in nats. These were set on the school puzzles of the manual's benchmarks.
const (
	// editLag and ruleLag bound the lead of the answer in all the evidence, if edits defend the second, or if rules do.
	editLag, ruleLag = 3, 2
	// programLag bounds how much more its program may cost: as much as a turn by an unusual angle adds.
	programLag = 1.1
)

// defence gives a rule by which a person could argue for a choice other than the best, or "".
func (p *puzzle) defence(q, choice, best int, e *evidence) string {
	trails := e.support[best] - e.support[choice]
	if trails < editLag && e.hasPlainChange(choice, best) {
		// Words that are also the best choice's would defend nothing: the two programs differ in some detail that they omit.
		if text := e.changes[choice].explain(q); trails < tieMargin || text != e.changes[best].explain(q) {
			return text
		}
	}
	if e.isSquare() || p.Form != task.Odd && trails >= ruleLag {
		return ""
	}
	var sentences []string
	for _, r := range e.patterns.Defence(e.rules, choice) {
		if text := e.patterns.Explain(r); !slices.Contains(sentences, text) {
			sentences = append(sentences, text)
		}
	}
	return strings.Join(sentences, " ")
}

// hasPlainChange reports whether a short program gives a choice exactly, and is no more contrived than the best choice's.
func (e *evidence) hasPlainChange(choice, best int) bool {
	if e.changes == nil || e.changes[best].comparison == nil {
		return false
	}
	c, rival := e.changes[choice], e.changes[best]
	return c.fits() && c.Mismatch < role.Cost(role.Visible) && c.Cost.Rule < mostPlainCost && c.Total() < rival.Total()+programLag &&
		len(c.Program) <= len(rival.Program) && c.Program.SelectorCost() <= rival.Program.SelectorCost()
}
