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

	"github.com/likewise/likewise/internal/grid"
)

// Mechanisms are the whole-grid mechanisms, roughly the quickest first.
var Mechanisms = []grid.Mechanism{
	mechanism("mosaic", induceMosaic, map[string]form{"mosaic": blank[mosaic], "fractal": blank[fractal]}),
	mechanism("scale", induceScale, map[string]form{
		"enlarge": blank[enlarge], "summarise": blank[summarise], "omit": blank[squeeze], "surround": blank[pad],
	}),
	mechanism("colours", induceColours, map[string]form{"repaint": blank[repaint], "permute": blank[cycle], "rekey": blank[keyed]}),
	mechanism("combine", induceCombine, map[string]form{"overlay": blank[overlay], "combine": blank[combine]}),
	mechanism("rearrange", induceRearrange, map[string]form{"rearrange": blank[rearrange], "shuffle": blank[shuffle]}),
	mechanism("assemble", induceAssemble, map[string]form{"stencil": blank[stencil], "assemble": blank[join]}),
	mechanism("extract", induceExtract, map[string]form{"extract": blank[extract]}),
	mechanism("count", induceCount, map[string]form{"count": blank[bar], "rank": blank[ranking], "classify": blank[classify]}),
	mechanism("restore", induceRestore, map[string]form{"restore": blank[restore]}),
	mechanism("periodic", inducePeriodic, map[string]form{"continue": blank[extend], "vote": blank[denoise]}),
	mechanism("symmetrise", induceSymmetrise, map[string]form{"symmetrise": blank[symmetrise]}),
	mechanism("local", induceLocal, map[string]form{"local": blank[local]}),
}

func mechanism(name string, induce func(*contest), forms map[string]form) grid.Mechanism {
	return grid.Mechanism{
		Name: name,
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
