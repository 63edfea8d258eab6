// Package whole induces rules that treat a grid as a whole: they complete its
// pattern, tile, scale, split, crop or count it, map its colours, or decide
// every cell from its surroundings.
//
// Each mechanism first checks what it needs of the sizes and colours, which
// dismisses most tasks at once, and then proposes rules to a contest that keeps the best.
package whole

import (
	"context"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// Mechanisms are the whole-grid mechanisms, roughly the quickest first.
var Mechanisms = []grid.Mechanism{
	mechanism(induceMosaic, map[string]form{"mosaic": blank[mosaic], "fractal": blank[fractal]}),
	mechanism(induceScale, map[string]form{
		"enlarge": blank[enlarge], "summarise": blank[summarise], "omit": blank[omit], "surround": blank[surround],
	}),
	mechanism(induceColours, map[string]form{"repaint": blank[repaint], "permute": blank[permute], "rekey": blank[rekey]}),
	mechanism(induceCombine, map[string]form{"overlay": blank[overlay], "combine": blank[combine]}),
	mechanism(induceRearrange, map[string]form{"rearrange": blank[rearrange], "shuffle": blank[shuffle]}),
	mechanism(induceAssemble, map[string]form{"stencil": blank[stencil], "assemble": blank[assemble]}),
	mechanism(induceExtract, map[string]form{"extract": blank[extract]}),
	mechanism(induceCount, map[string]form{"count": blank[bar], "rank": blank[ranking], "classify": blank[classify]}),
	mechanism(induceRestore, map[string]form{"restore": blank[restore]}),
	mechanism(inducePeriodic, map[string]form{"continue": blank[extend], "vote": blank[vote]}),
	mechanism(induceSymmetrise, map[string]form{"symmetrise": blank[symmetrise]}),
	mechanism(induceLocal, map[string]form{"local": blank[local]}),
}

func mechanism(induce func(*contest), forms map[string]form) grid.Mechanism {
	return grid.Mechanism{
		Induce: func(ctx context.Context, examples []grid.Pair, queries []grid.Grid) []grid.Rule {
			if len(examples) == 0 || ctx.Err() != nil {
				return nil
			}
			c := newContest(ctx, examples, queries)
			if c.sameSize && c.distance == 0 {
				return nil
			}
			induce(c)
			return c.winners()
		},
		Parse: func(word string) (grid.Rule, error) {
			if !strings.Contains(word, ":") { // a bare name may be another family's
				return nil, nil
			}
			return parse(word, forms)
		},
	}
}

// count is 1 for true and 0 for false.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
