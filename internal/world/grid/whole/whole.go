// Package whole induces rules that treat a grid as a whole. They tile, scale, split, crop or count it, complete its
// pattern, map its colours, or decide every cell from its surroundings. A rule is one word with its arguments. For
// example, this one puts the grid's mirror image to its right:
//
//	mosaic:2*1:same.mirror
//
// Each family of rules first checks the sizes and colours of the examples, which rules it out for most tasks at once.
// It then reads likely arguments off the examples and proposes rules to a collector, which applies them and keeps the
// best. Only the family "local" needs a real search: it learns a decision list over features of cells (learn.go).
//
// Costs within the package are counted in parameters: an argument that is fitted to the examples, such as a colour,
// costs about 1. In the words of rules, "ink" is the foreground: any colour but the background.
package whole

import (
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// natsPerParameter converts the costs of rules. A test of a local rule costs about one parameter, and is one of about
// e⁵ that a task offers.
const natsPerParameter = 5

// A Family is a kind of rule, and its search.
type Family struct {
	Name   string
	Induce grid.Inducer
}

// Families are the families of whole-grid rules, roughly the quickest first.
var Families = []Family{
	family("mosaic", induceMosaic, 10),
	family("scale", induceScale, 30),
	family("colours", induceColours, 20),
	family("combine", induceCombine, 50),
	family("rearrange", induceRearrange, 50),
	family("assemble", induceAssemble, 20),
	family("extract", induceExtract, 300),
	family("count", induceCount, 100),
	family("restore", induceRestore, 50),
	family("periodic", inducePeriodic, 20),
	family("symmetrise", induceSymmetrise, 1200),
	family("local", induceLocal, 10),
}

var constructors = map[string]func() primitive{
	"mosaic": newRule[mosaic], "fractal": newRule[fractal],
	"enlarge": newRule[enlarge], "summarise": newRule[summarise], "omit": newRule[omit], "surround": newRule[surround],
	"repaint": newRule[repaint], "permute": newRule[permute], "rekey": newRule[rekey],
	"overlay": newRule[overlay], "combine": newRule[combine], "rearrange": newRule[rearrange], "shuffle": newRule[shuffle],
	"stencil": newRule[stencil], "assemble": newRule[assemble], "extract": newRule[extract],
	"count": newRule[bar], "rank": newRule[ranking], "classify": newRule[classify],
	"restore": newRule[restore], "continue": newRule[extend], "vote": newRule[vote], "symmetrise": newRule[symmetrise],
	"local": newRule[local],
}

// family makes a Family from a function that proposes rules. Besides the rules that it tries, it is charged some work
// for each cell of the examples.
func family(name string, induce func(*collector), workPerCell int) Family {
	return Family{name, func(m *grid.Meter, t grid.Task) []grid.Proposal {
		c := newCollector(m, t)
		if m.Done() || c.sameSize && c.distance == 0 {
			return nil
		}
		induce(c)
		m.Charge(workPerCell * c.cells)
		return c.best()
	}}
}

// Parse reads a rule. It returns nil and no error for a word that is not this package's. An error does not repeat the word.
func Parse(word string) (grid.Rule, error) {
	name, _, hasArguments := strings.Cut(word, ":")
	if constructors[name] == nil || !hasArguments {
		return nil, nil
	}
	p, s := constructors[name](), syntax{parsing: true, word: word}
	if p.describe(&s); s.word != "" {
		s.expected("the end of the word")
	}
	return grid.If[grid.Rule](s.err == nil, p, nil), s.err
}
