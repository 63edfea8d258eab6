package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world/scene/role"
)

// Explain says in plain sentences what a program does to the examples' inputs and to a query.
func (p *Puzzle) Explain(program Program, query role.Board) string {
	var boards []*board
	for _, input := range append(slices.Clip(p.Inputs), query) {
		boards = append(boards, p.newBoard(input))
	}
	var s sentences
	for i := 0; i < len(program); i++ {
		e := program[i]
		subject := program.subject(e, boards)
		switch {
		case e.added != nil:
			s.add(role.Subject{Text: describeAdded(e.added), Plural: e.added.Count() > 1}, "are added")
		case i+1 < len(program) && exchanges(e, program[i+1], boards[0]):
			i++
			both := role.Subject{Text: subject.Text + " and " + program.subject(program[i], boards).Text, Plural: true}
			s.add(both, exchanging(e.trait))
		case e.reference != nil && e.reference.permutes:
			s.add(subject, permuting(e, boards[0]))
		case e.reference != nil && e.reference.selector != nil:
			other := program.subject(Edit{e.action, target{Selector: *e.reference.selector}}, boards)
			s.add(subject, strings.Replace(e.phrase, e.reference.phrase, other.Text, 1))
		case e.name == "sides" && picksOnlyStars(e, boards):
			s.add(subject, strings.Replace(e.phrase, "side", "point", 1))
		default:
			s.add(subject, e.phrase)
		}
		for j := 0; e.trait == rearranging && j < len(boards); j++ {
			boards[j] = e.rearrange(boards[j], e.on.originals(boards[j]))
		}
	}
	return s.String()
}

// subject names what an edit changes.
func (p Program) subject(e Edit, boards []*board) role.Subject {
	switch {
	case e.on.copies > 0:
		return role.Subject{Text: "the copy"}
	case e.on.added > 0:
		adds := slices.DeleteFunc(slices.Clone(p), func(e Edit) bool { return e.added == nil })
		if e.on.added > len(adds) || adds[e.on.added-1].added.Count() > 1 {
			return role.Subject{Text: "the new parts", Plural: true}
		}
		return role.Subject{Text: "the new part"}
	case e.trait == rearranging && e.on.Name == everything.Name && (len(boards[0].Board) != 1 || boards[0].Board[0].Centre.Length() > boards[0].Board[0].Size):
		return role.Subject{Text: "the whole figure"}
	}
	selection := role.Selection{Selector: e.on.Selector}
	var items []role.Board
	for _, b := range boards {
		selection.Picked, items = append(selection.Picked, e.on.originals(b)), append(items, b.Board)
	}
	return selection.Describe(items)
}

func picksOnlyStars(e Edit, boards []*board) bool {
	stars := 0
	for _, b := range boards {
		for i := range e.on.originals(b).All() {
			if b.Board[i].Kind.Noun != "star" {
				return false
			}
			stars++
		}
	}
	return stars > 0
}

func describeAdded(it *role.Item) string {
	if it.Count() > 1 {
		return role.Plural(it.Noun())
	}
	return role.WithArticle(it.Noun())
}

// exchanges reports whether two edits each give one item a trait of the other's.
func exchanges(e, f Edit, b *board) bool {
	if e.verb != f.verb || e.reference == nil || !strings.HasPrefix(e.name, "take-") {
		return false
	}
	i, j := e.on.originals(b), f.on.originals(b)
	return i.Len() == 1 && j.Len() == 1 && e.reference.find(site{b, i.First()}) == j.First() && f.reference.find(site{b, j.First()}) == i.First()
}

func exchanging(t role.Trait) string {
	if t == role.Shape || t == role.Place {
		return "change places"
	}
	return "exchange their " + t.Noun()
}

// permuting describes an edit by which items pass a trait round.
func permuting(e Edit, b *board) string {
	switch picked := e.on.originals(b); {
	case picked.Len() == 2 && e.reference.find(site{b, picked.First()}) == (picked&(picked-1)).First():
		return exchanging(e.trait)
	case picked.Len() > 1:
		return fmt.Sprintf("take, each of them, the %s of %s", e.trait.Noun(), e.reference.phrase)
	}
	return e.phrase
}

// sentences gathers what each subject does.
type sentences []sentence

type sentence struct {
	subject role.Subject
	phrases []string
}

func (s *sentences) add(subject role.Subject, phrase string) {
	i := slices.IndexFunc(*s, func(other sentence) bool { return other.subject == subject })
	if i < 0 {
		i, *s = len(*s), append(*s, sentence{subject: subject})
	}
	(*s)[i].phrases = append((*s)[i].phrases, role.Subject{Plural: subject.Plural}.Does(phrase))
}

func (s sentences) String() string {
	if len(s) == 0 {
		return "Nothing changes."
	}
	texts := make([]string, len(s))
	for i, one := range s {
		texts[i] = role.Sentence(one.subject.Text + " " + role.List(one.phrases))
	}
	return strings.Join(texts, " ")
}
