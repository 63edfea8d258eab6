package objects

import (
	"slices"
	"strings"
	"sync"

	"github.com/likewise/likewise/internal/world/grid"
)

// A verb is an action that lacks its heading or its relation.
type verb[T any] struct {
	term
	draw  func(*pen, T)
	tints bool
}

func (t term) with(argument term) term {
	return term{t.name + "." + argument.name, t.cost + argument.cost}
}

// headingActions and relationActions hold every verb for each heading and for each relation.
var (
	headingActions = sync.OnceValue(func() [][]*action {
		all := make([][]*action, len(headings))
		for i, h := range headings {
			for verb, v := range headingVerbs {
				all[i] = append(all[i], &action{term: v.with(h.term), tints: v.tints, heading: h, verb: verb, draw: func(p *pen) {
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
			for _, v := range relationVerbs {
				all[i] = append(all[i], &action{term: v.with(r.term), tints: v.tints, draw: func(p *pen) {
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
