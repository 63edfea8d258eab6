package puzzle

// A program is one of two kinds. One of edits starts with the way to read the pictures, and for a matrix or
// a series the way to step through it. One of rules lists laws that the cells obey, and gives the choice, or
// the drawing, that obeys them too. Both end with out.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/pattern"
	"github.com/likewise/likewise/internal/world/scene/role"
	"github.com/likewise/likewise/program"
)

// IsProgram reports whether p is meant for figures.
func IsProgram(p program.Program) bool {
	return len(p) > 0 && (strings.HasPrefix(p[0], readWord) || pattern.IsRule(p[0]))
}

func (r reading) Run(words program.Program) (world.Run, error) {
	if words[len(words)-1] != program.Out {
		return world.Run{}, errors.New("a program for figures ends with out")
	}
	if strings.HasPrefix(words[0], readWord) {
		return r.runEdits(words[:len(words)-1])
	}
	return r.runRules(words[:len(words)-1])
}

func (r reading) runEdits(words []string) (run world.Run, _ error) {
	p := r.puzzle
	c, edits, err := p.parseComparison(words)
	if err != nil {
		return run, err
	}
	ran := change{comparison: c}
	for i, word := range edits {
		e, err := c.edits.Parse(word)
		if err != nil {
			return run, fmt.Errorf("step %d: %w", len(words)-len(edits)+i+1, err)
		}
		ran.Program = append(ran.Program, e)
	}
	inputs := c.analogy.queries
	if p.Form == task.Analogy {
		inputs = slices.Concat(c.inputs, inputs)
		for i, input := range c.edits.Inputs {
			result := c.edits.Run(ran.Program, input)
			run.Fits = append(run.Fits, role.Compare(result.Board, c.edits.Outputs[i], result.Reshaped, c.kinds.Pixel) == nil)
		}
	}
	run.Output = func(i int) (*task.Output, error) { return p.changed(ran, inputs[i]), nil }
	found := make([]func() verdict, p.Questions())
	for q := range found {
		found[q] = sync.OnceValue(func() verdict { return p.choose(q, p.weigh(r.ctx, q)) })
	}
	run.Mismatch = func(query, choice int) float64 { return r.mismatch(ran, query, choice, found[query]) }
	return run, nil
}

// mismatch is the cost of the visible differences between what a change makes of a query and a choice. A search
// also matches choices more loosely, as by their ink, so there are none if it gives this choice by this program.
func (r reading) mismatch(c change, query, choice int, found func() verdict) (cost float64) {
	if v := found(); v.fits && v.Output != nil && slices.Equal(v.Program, c.words()) {
		return world.BoardCost * world.Indicator(choice != v.Choice)
	}
	result := c.edits.Run(c.Program, c.queries[query])
	for _, d := range role.Compare(result.Board, c.Choices[query][choice], result.Reshaped, c.kinds.Pixel) {
		cost += d.Cost
	}
	return cost
}

// parseComparison reads the words that start a program of edits, and returns the others.
func (p *puzzle) parseComparison(words []string) (_ *comparison, rest []string, _ error) {
	name, grouped := strings.CutSuffix(strings.TrimPrefix(words[0], readWord), groupsSuffix)
	i := slices.IndexFunc(p.views, func(v *view) bool { return v.name() == name })
	if i < 0 {
		return nil, nil, fmt.Errorf("step 1: the pictures cannot be read as %.20q (the readings are outlines, faces, strokes and objects)", name)
	}
	v, along := p.sorted(p.views[i]), ""
	if grouped {
		v = v.withGroups()
	}
	if rest = words[1:]; len(rest) > 0 && strings.HasPrefix(rest[0], alongWord) {
		along, rest = strings.TrimPrefix(rest[0], alongWord), rest[1:]
	}
	ways := analogies(p.Parts)
	j := slices.IndexFunc(ways, func(a analogy) bool { return a.name == along })
	if j < 0 {
		return nil, nil, fmt.Errorf("step 2: the edits cannot go along this %v as %.20q (write %sacross or %[3]sdown, for a matrix or a series alone)", p.Form, along, alongWord)
	}
	return newComparison(ways[j], v), rest, nil
}

func (r reading) runRules(words []string) (run world.Run, _ error) {
	var outputs []*task.Output
	for i := range r.Inputs {
		run.Fits = append(run.Fits, true) // if the examples broke a rule, obeying would return an error
		outputs = append(outputs, r.shown(append(slices.Clone(words), program.Out), len(r.Inputs)+i))
	}
	chosen := make([]int, r.Questions())
	for q := range chosen {
		output, choice, err := r.obeying(q, words)
		if err != nil {
			return run, err
		}
		outputs, chosen[q] = append(outputs, output), choice
	}
	run.Mismatch = func(query, choice int) float64 { return world.BoardCost * world.Indicator(choice != chosen[query]) }
	run.Output = func(i int) (*task.Output, error) { return outputs[i], nil }
	return run, r.ctx.Err()
}

// obeying returns the choice that obeys some rules, or without choices a drawing that does. Of several, it is the likeliest.
func (r reading) obeying(q int, words []string) (_ *task.Output, choice int, _ error) {
	if len(r.ChoicesOf(q)) > 0 {
		e := r.weigh(r.ctx, q)
		err := e.require(words)
		choice, _ := e.best()
		return r.chosen(append(slices.Clone(words), program.Out), q, choice), choice, err
	}
	if r.Form == task.Analogy {
		return nil, 0, errors.New("a program of rules answers an analogy only if it has choices")
	}
	v, err := r.drawCell(r.ctx, words)
	if err == nil && v.Output == nil {
		err = errors.New("no figure could be drawn that obeys the rules")
	}
	return v.Output, 0, err
}

// require rules out the choices that break a rule.
func (e *evidence) require(words []string) error {
	var rules []*pattern.Rule
	for i, word := range words {
		r, err := e.patterns.Parse(word)
		if err == nil && r == nil {
			err = fmt.Errorf("the figures do not obey %.60q, or it says nothing of the answer", word)
		}
		if err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		rules = append(rules, r)
	}
	obeyed := false
	for i := range e.support {
		if slices.ContainsFunc(rules, func(r *pattern.Rule) bool { return !r.ObeyedBy(i) }) {
			e.support[i] -= world.BoardCost
		} else {
			obeyed = true
		}
	}
	if !obeyed {
		return errors.New("no choice obeys all the rules")
	}
	return nil
}
