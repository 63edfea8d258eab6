package puzzle

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/scene/pattern"
	"github.com/likewise/likewise/internal/world/scene/role"
	"github.com/likewise/likewise/program"
)

const (
	// tieMargin is the lead, in nats, below which two choices fit equally well.
	tieMargin = 0.15
	// mostPlainCost is the most, in nats, that a program of edits can cost and still be too short to have fitted by chance.
	mostPlainCost = 14
	// sureConfidence is the least at which an answer is called determined.
	sureConfidence = 0.9
	// likelyConfidence is the least at which an answer stands without the objects being searched too. It is
	// also the least at which a choice that differs from what the edits draw is more than a guess.
	likelyConfidence = 0.7
	// unexplainedCost is what a choice pays if no rule explains it fully. With the prior,
	// it is a little less than a copied picture, since even a rule that fits in part says more than that does.
	unexplainedCost = world.PictureCost - leastCost - 0.5
)

// A verdict is the answer to one question, and what the solution needs to know of it.
type verdict struct {
	task.Answer
	// fits reports that a rule explains the question and gives this answer.
	fits bool
	cost world.Cost
	view *view
}

// solve answers every question.
func (p *puzzle) solve(ctx context.Context) (s task.Solution, _ error) {
	s.Found = true
	seen, cost := p.cheapestView(), world.Cost{}
	for q := range p.Questions() {
		v, err := p.answer(ctx, q)
		if err != nil {
			return s, err
		}
		if s.Found = s.Found && v.fits; q == 0 && v.Output != nil {
			s.Program = v.Program
		}
		if v.view != nil {
			seen = v.view
		}
		s.Answers, cost = append(s.Answers, v.Answer), world.Cost{Rule: max(cost.Rule, v.cost.Rule), Exceptions: max(cost.Exceptions, v.cost.Exceptions)}
	}
	if p.Questions() == 0 {
		c := cheapestOf(cheapestChanges(p.comparisons(ctx, analogies(p.Parts)[0]), 1))
		if s.Found, cost = c.fits(), c.price(); s.Found {
			s.Program, s.Answers = c.words(), []task.Answer{}
		}
	}
	if !s.Found {
		s.Program = nil
	}
	if ctx.Err() != nil {
		s.Stop = search.Deadline
	}
	s.Cost, s.Sightings = task.Cost(cost), func() task.Parts[[]task.Sighting] { return p.sightings(seen) }
	return p.asSeen(s), nil
}

func (p *puzzle) answer(ctx context.Context, q int) (verdict, error) {
	switch {
	case len(p.ChoicesOf(q)) > 0:
		return p.choose(q, p.weigh(ctx, q)), nil
	case p.Form == task.Analogy:
		return p.drawChange(q, p.comparisons(ctx, analogies(p.Parts)[0])), nil
	}
	return p.drawCell(ctx, nil)
}

// An account is one way to say why a choice is right: by a program of edits, or by rules.
type account struct {
	words program.Program
	text  string
	// fits reports that it leaves no visible difference unexplained, and rules out every other choice.
	fits bool
	// unmatched reports that it explains the question, but that no choice is its answer.
	unmatched bool
	cost      world.Cost
	// objection says what is wrong with another choice. It is empty if the account has nothing against it.
	objection func(choice int) string
	output    *task.Output
	view      *view
}

// choose gives the verdict on a question's choices.
func (p *puzzle) choose(q int, e *evidence) verdict {
	choice, margin := e.best()
	first, second := p.byChange(q, choice, e), p.byRules(q, choice, e)
	// Edits say most about a single step, and rules about longer lines.
	if first.words == nil || second.fits && (!first.fits || !e.isSquare()) || !first.fits && second.words != nil && !e.isSquare() {
		first, second = second, first
	}
	v := verdict{fits: first.fits, cost: first.cost, view: first.view}
	v.Choice, v.Output, v.Explanation = choice, first.output, first.text
	v.Evidence = p.measures(e, choice)
	v.Confidence = min(confidence(v.Evidence, e), p.mostConfidence())
	v.Guessed = !first.fits && v.Confidence < 0.5 || first.unmatched && v.Confidence < likelyConfidence || margin < tieMargin || first.words == nil
	v.Determined, v.Unmatched = first.fits && v.Confidence >= sureConfidence, first.unmatched
	if v.fits = !v.Guessed; !first.fits {
		v.cost = world.Cost{Exceptions: unexplainedCost}
	}
	// Figures may have been tried first, but only a likely rule on traced lines is better than one on objects.
	if (!first.fits || v.Confidence < likelyConfidence) && !first.unmatched || first.view == nil || first.view.isObjects() {
		v.cost.Exceptions += max(0, leastCost-prior(p.pictures, world.Options{}))
	}
	v.Choices = make([]task.Choice, len(e.support))
	others, rivalled := 0.0, false
	for i, support := range e.support {
		if v.Choices[i].Cost = e.support[choice] - support; i != choice {
			v.Choices[i].Reason = reason(i, v.Choices[i].Cost, first, second)
			v.Choices[i].Defence = p.defence(q, i, choice, e)
			rivalled = rivalled || v.Choices[i].Defence != ""
			others += math.Exp(-v.Choices[i].Cost)
		} else if first.fits {
			v.Choices[i].Defence = first.text
		}
		if v.Choices[i].Cost < tieMargin {
			v.Choices[i].Program = first.words
		}
	}
	v.NoneOdds = noneOdds(v.Confidence, others, len(e.support))
	v.Explanation = strings.TrimSpace(v.Explanation + " " + p.caveat(first, margin, rivalled))
	return v
}

// noneOdds returns the odds of "none of these" at which the best choice scores its confidence.
// Others is the sum of the other choices' odds against it.
func noneOdds(confidence, others float64, choices int) float64 {
	const most = 100
	return min(max(0, (1-confidence*(1+others))/max(confidence-1/float64(choices), 1.0/most)), most)
}

// reason says what is wrong with a choice that trails the best by some nats.
func reason(choice int, trails float64, accounts ...account) string {
	if trails < tieMargin {
		return "It fits just as well."
	}
	for _, a := range accounts {
		if a.words == nil {
			continue
		}
		if objection := a.objection(choice); objection != "" {
			return objection
		}
	}
	return "It is less like the other figures."
}

// leastPixels is the side of a panel below which its shapes cannot be told apart surely.
const leastPixels = 48

func (p *puzzle) isTooSmall() bool { return p.All()[0].Pixel() > 1.0/leastPixels }

// mostConfidence is lower for panels smaller than any that the confidence was fitted on.
func (p *puzzle) mostConfidence() float64 {
	if p.isTooSmall() {
		return 0.5
	}
	return 1
}

// caveat says why an answer is in doubt, and names the likely cause. Rivalled reports that a second answer has a defence.
func (p *puzzle) caveat(a account, margin float64, rivalled bool) string {
	const misread = 0.1 // the share of the ink that the best reading misses
	v, cause := p.cheapestView(), "The rule may be of a kind that I do not know."
	switch {
	case p.timedOut():
		cause = "The time ran out."
	case p.isTooSmall():
		cause = fmt.Sprintf("The pictures are less than %d pixels wide, and may have been misread.", leastPixels)
	case v == nil || v.missed > misread:
		cause = "The pictures may have been misread."
	case p.Form == task.Odd && !v.Any(func(b role.Board) bool { return role.Compare(v.Choices[0][0], b, 0, v.kinds.Pixel) != nil }):
		return "The figures all look alike."
	}
	switch {
	case a.words == nil:
		return "No rule that I know fits these figures. " + cause
	case a.unmatched:
		return "No choice shows exactly that, so the rule may be another, or the right answer may not be on offer."
	case margin < tieMargin:
		return "Another answer fits just as well, so the puzzle may have two, or a detail may have been missed."
	case !a.fits && rivalled:
		return "Another answer can be defended too."
	case !a.fits:
		return "This does not explain all that the figures show. " + cause
	case p.isTooSmall():
		return cause
	}
	return ""
}

// byChange accounts for a choice by the cheapest program of edits that gives it.
func (p *puzzle) byChange(q, choice int, e *evidence) account {
	if e.changes == nil || e.changes[choice].comparison == nil {
		return account{}
	}
	c := e.changes[choice]
	fits := c.fits() && c.Mismatch < role.Cost(role.Visible)
	if plain := cheapestOf(cheapestChanges(p.compared[c.analogy.name], 1)); !fits && plain.fits() && plain.Total() < mostPlainCost {
		c = plain // it says what the answer should have been
	}
	text := c.explain(q)
	if !c.fits() && len(c.Program) == 0 {
		text = "Something changes that I cannot describe."
	}
	result := c.edits.Run(c.Program, c.queries[q])
	differences := func(i int) []role.Difference {
		return role.Compare(result.Board, c.Choices[q][i], result.Reshaped, c.kinds.Pixel)
	}
	return account{
		words: c.words(), text: text, fits: fits, unmatched: !fits && c.fits() && c.Cost.Rule < mostPlainCost, cost: c.price(),
		output: p.changed(c, c.analogy.queries[q]), view: c.view,
		objection: func(i int) string {
			if d := differences(i); d != nil {
				return role.Sentence(d[0].String())
			}
			return ""
		},
	}
}

// byRules accounts for a choice by the rules that set it apart from the others.
func (p *puzzle) byRules(q, choice int, e *evidence) account {
	const likely = 2 // the logarithm of the odds on a rule
	rules := e.patterns.Decisive(e.rules, choice)
	if e.drawn && len(rules) > 1 { // an unlikely rule is not told merely to rule out one of the solver's own drawings
		rules = append(rules[:1], slices.DeleteFunc(rules[1:], func(r *pattern.Rule) bool { return r.Odds < likely })...)
	}
	if rules == nil {
		return account{cost: world.Cost{Exceptions: world.BoardCost}}
	}
	a := account{view: p.cheapestView(), cost: world.Cost{Rule: world.StepCost * float64(len(rules)), Exceptions: unexplainedCost}}
	var sentences []string
	for _, r := range rules {
		a.words = append(a.words, r.String())
		if text := e.patterns.Explain(r); !slices.Contains(sentences, text) {
			sentences = append(sentences, text)
		}
	}
	a.words, a.text = append(a.words, program.Out), strings.Join(sentences, " ")
	a.objection = func(i int) string {
		if broken := slices.IndexFunc(rules, func(r *pattern.Rule) bool { return !r.ObeyedBy(i) }); broken >= 0 {
			return e.patterns.Objection(rules[broken], i, choice)
		}
		return ""
	}
	obeyed, broken := e.patterns.Likeliest(e.rules, choice)
	a.fits = obeyed > -likely && broken < likely
	if e.isSquare() { // three cells are weak evidence, so the rule must be likely and none may be broken
		a.fits = obeyed > likely && broken < 0
	}
	for i := range e.support {
		a.fits = a.fits && (i == choice || e.drawn || a.objection(i) != "")
	}
	a.output = p.chosen(a.words, q, choice)
	return a
}
