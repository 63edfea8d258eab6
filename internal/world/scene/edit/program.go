package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// An Edit is an action on some items. Its word is the action's, and then ":on=" and a selector unless that is "all".
type Edit struct {
	*action
	on target
}

func (e Edit) String() string {
	if e.on.Name == everything.Name {
		return e.word
	}
	return e.word + ":on=" + e.on.Name
}

// A Program is a list of edits. Those that rearrange the figure run first, in order. The others all look
// at the figure as it is then, so two of them can exchange values.
type Program []Edit

// SelectorCost is the part of the program's cost, in nats, that is paid for saying which items it edits.
func (p Program) SelectorCost() (cost float64) {
	for _, e := range p {
		cost += e.on.Cost
	}
	return cost
}

// Words returns the program as text.
func (p Program) Words() (words []string) {
	for _, e := range p {
		words = append(words, e.String())
	}
	return words
}

// Primitives declares the verbs, for help and the manual.
func Primitives() (all []world.Primitive) {
	for _, v := range verbs {
		all = append(all, world.Primitive{Name: v.name + v.usage, Family: "edit", Doc: v.doc, Cost: v.cost})
	}
	return all
}

// mostMade bounds the sets of copies, and the added parts, of a program.
const mostMade = 12

// Parse reads one edit.
func (p *Puzzle) Parse(word string) (Edit, error) {
	text, name, selects := strings.Cut(word, ":on=")
	a, err := p.action(text)
	if err != nil || !selects {
		return Edit{a, everything}, err
	}
	prefix, number, _ := strings.Cut(name, "-")
	if n, err := strconv.Atoi(number); err == nil && n > 0 {
		switch prefix {
		case "like":
			return Edit{a, likeTarget(n, n, true)}, nil
		case "copy":
			return Edit{a, copyTarget(n)}, nil
		case "new":
			return Edit{a, addedTarget(n)}, nil
		}
	}
	if name == rest.Name {
		return Edit{a, rest}, nil
	}
	s, err := role.Parse(name, p.Kinds)
	if err != nil {
		return Edit{}, fmt.Errorf("%.60q: %w", word, err)
	}
	return Edit{a, target{Selector: s}}, nil
}

// A Result is what a program makes of a board.
type Result struct {
	role.Board
	// Reshaped holds the items that have another shape than they had.
	Reshaped role.Set
}

// Run runs a program on an input.
func (p *Puzzle) Run(program Program, input role.Board) Result {
	b := p.newBoard(input)
	for _, e := range program {
		if e.trait == rearranging {
			b = e.rearrange(b, e.on.originals(b))
		}
	}
	slots := program.slots(b)
	items := make(role.Board, len(slots))
	for i := range slots {
		items[i] = p.finish(program.change(&slots[i]), slots[i].start)
	}
	order := items.DrawingOrder()
	result := Result{Board: make(role.Board, len(order))}
	for i, j := range order {
		if result.Board[i] = items[j]; items[j].Kind != slots[j].start.Kind {
			result.Reshaped |= 1 << i
		}
	}
	return result
}

// slots lists the items that the program outputs.
func (p Program) slots(b *board) (slots []slot) {
	kept, added := b.All(), 0
	var made []slot
	for _, e := range p {
		switch {
		case e.trait != creating:
		case e.added != nil:
			added++
			made = append(made, slot{site: site{b, -1}, added: added, start: e.added})
		case e.copy > 0:
			for i := range e.on.originals(b).All() {
				made = append(made, slot{site: site{b, i}, copy: e.copy, start: &b.Board[i]})
			}
		default:
			kept &^= e.on.originals(b)
		}
	}
	for i := range kept.All() {
		slots = append(slots, slot{site: site{b, i}, start: &b.Board[i]})
	}
	slots = append(slots, made...)
	return slots[:min(len(slots), role.MaxItems)]
}

// change returns a slot's item after the edits of its traits. Of two edits of one trait, the later counts.
func (p Program) change(s *slot) role.Item {
	item := *s.start
	for t := range role.Traits {
		for _, e := range slices.Backward(p) {
			if e.trait != t || !e.on.picks(s, e.on.originals(s.board)) {
				continue
			}
			changed := *s.start
			if t == role.Facing {
				role.Shape.Copy(&changed, &item)
			}
			e.apply(&changed, s.site)
			t.Copy(&item, &changed)
			break
		}
	}
	return item
}
