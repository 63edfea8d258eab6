package objects

import (
	"slices"
	"strings"
	"sync"

	"github.com/likewise/likewise/internal/world/grid"
)

// A schema is an action with a parameter: a direction, or a related object. It is combined with each heading or each
// relation to make actions, such as slide.down or copy-of.largest.
type schema[T any] struct {
	term
	draw      func(*painter, T)
	recolours bool
}

func (t term) with(argument term) term {
	return term{t.name + "." + argument.name, t.cost + argument.cost}
}

// headingActions and relationActions hold the action of every schema, for each heading and for each relation.
var (
	headingActions = sync.OnceValue(func() [][]*action {
		all := make([][]*action, len(headings))
		for i, h := range headings {
			for schema, v := range headingSchemas {
				all[i] = append(all[i], &action{term: v.with(h.term), recolours: v.recolours, heading: h, schema: schema, draw: func(p *painter) {
					ways := h.of(p.object)
					for j, d := range grid.Around {
						if ways>>j&1 != 0 {
							v.draw(p, d)
						}
					}
				}})
			}
		}
		return all
	})
	relationActions = sync.OnceValue(func() [][]*action {
		all := make([][]*action, len(relations))
		for i, r := range relations {
			for _, v := range relationSchemas {
				all[i] = append(all[i], &action{term: v.with(r.term), recolours: v.recolours, draw: func(p *painter) {
					if other := r.of(p.object); other != nil {
						v.draw(p, other)
					}
				}})
			}
		}
		return all
	})
)

func parseAction(word string) (*action, bool) {
	for _, kind := range stampKinds {
		if rows, ok := strings.CutPrefix(word, kind.name+"."); ok {
			return kind.parse(rows)
		}
	}
	for _, actions := range slices.Concat([][]*action{localActions, templateActions}, headingActions(), relationActions()) {
		if a, ok := named(actions, word); ok {
			return a, true
		}
	}
	return nil, false
}
