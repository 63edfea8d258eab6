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
// All costs here are in the unit of [grid.Rule]'s Cost, the fitted parameter. Their values are heuristic. In the words of rules,
// "ink" is the foreground: any colour but the background.
package whole

import (
	"context"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// Families are the families of whole-grid rules, roughly the quickest first.
var Families = []grid.Family{
	family(induceMosaic, map[string]constructor{"mosaic": newRule[mosaic], "fractal": newRule[fractal]}),
	family(induceScale, map[string]constructor{
		"enlarge": newRule[enlarge], "summarise": newRule[summarise], "omit": newRule[omit], "surround": newRule[surround],
	}),
	family(induceColours, map[string]constructor{"repaint": newRule[repaint], "permute": newRule[permute], "rekey": newRule[rekey]}),
	family(induceCombine, map[string]constructor{"overlay": newRule[overlay], "combine": newRule[combine]}),
	family(induceRearrange, map[string]constructor{"rearrange": newRule[rearrange], "shuffle": newRule[shuffle]}),
	family(induceAssemble, map[string]constructor{"stencil": newRule[stencil], "assemble": newRule[assemble]}),
	family(induceExtract, map[string]constructor{"extract": newRule[extract]}),
	family(induceCount, map[string]constructor{"count": newRule[bar], "rank": newRule[ranking], "classify": newRule[classify]}),
	family(induceRestore, map[string]constructor{"restore": newRule[restore]}),
	family(inducePeriodic, map[string]constructor{"continue": newRule[extend], "vote": newRule[vote]}),
	family(induceSymmetrise, map[string]constructor{"symmetrise": newRule[symmetrise]}),
	family(induceLocal, map[string]constructor{"local": newRule[local]}),
}

// family makes a grid.Family from a function that proposes rules, and the rules' constructors by name.
func family(induce func(*collector), constructors map[string]constructor) grid.Family {
	return grid.Family{
		Induce: func(ctx context.Context, examples []grid.Pair, queries []grid.Grid) []grid.Rule {
			if len(examples) == 0 || ctx.Err() != nil {
				return nil
			}
			c := newCollector(ctx, examples, queries)
			if c.sameSize && c.distance == 0 {
				return nil
			}
			induce(c)
			return c.best()
		},
		Parse: func(word string) (grid.Rule, error) {
			name, _, hasArguments := strings.Cut(word, ":")
			if newPrimitive := constructors[name]; newPrimitive != nil && hasArguments { // a bare name may be an op of package pieces
				return parse(word, newPrimitive())
			}
			return nil, nil
		},
	}
}
