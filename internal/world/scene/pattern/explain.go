package pattern

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// Decisive returns a few likely rules that one choice obeys, and that together rule out as many of the others as any do.
func (p *Puzzle) Decisive(rules []*Rule, choice int) (picked []*Rule) {
	const unlikely, plainness = -1.5, 0.7 // odds; how much a plain rule is preferred, for each nat that it is cheaper
	rules = slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool { return !r.ObeyedBy(choice) || r.Odds < unlikely })
	merit := func(r *Rule) float64 {
		if r.ink != nil {
			return min(r.Odds/2, 3) - 4 - r.ink.cost - r.course.cost
		}
		return min(r.Odds, 3) + r.Odds/10 - plainness*(r.fullPrice+r.law.cost+r.course.cost)
	}
	slices.SortStableFunc(rules, func(a, b *Rule) int { return cmp.Compare(merit(b), merit(a)) })
	left := uint64(1)<<p.choices() - 1
	for _, r := range rules {
		if left&^r.Obeyed != 0 {
			picked, left = append(picked, r), left&r.Obeyed
		}
	}
	for i := range slices.Backward(picked) { // a later rule may have made an earlier one needless
		others := uint64(1)<<p.choices() - 1
		for j, r := range picked {
			if j != i {
				others &= r.Obeyed
			}
		}
		if others == left && picked[i].law == laws[0] {
			picked = slices.Delete(picked, i, i+1)
		}
	}
	// A likely rule on a basic trait is worth telling, even if no choice breaks it.
	for _, r := range rules {
		if r.ink != nil {
			continue
		}
		trait, basic := basicTraits[r.name]
		told := func(other *Rule) bool {
			if other.ink != nil || other.Reading != r.Reading {
				return true
			}
			otherTrait, otherBasic := basicTraits[other.name]
			return (otherTrait == trait || !otherBasic) && overlaps(r.picked, other.picked)
		}
		if basic && r.changes && r.Odds > worthTelling && p.Form != task.Odd && !slices.ContainsFunc(picked, told) {
			picked = append(picked, r)
		}
	}
	return picked
}

// worthTelling is the odds from which a rule is told.
const worthTelling = 2

// Likeliest returns the odds on the likeliest rule that a choice obeys and some other breaks, and on the likeliest that it breaks.
func (p *Puzzle) Likeliest(rules []*Rule, choice int) (obeyed, broken float64) {
	obeyed, broken = negligible, negligible
	for _, r := range rules {
		switch {
		case r.ink != nil:
		case !r.ObeyedBy(choice):
			broken = max(broken, r.Odds)
		case bits.OnesCount64(r.Obeyed) < p.choices():
			obeyed = max(obeyed, r.Odds)
		}
	}
	return obeyed, broken
}

// ObeyedBy reports whether a choice obeys the rule.
func (r *Rule) ObeyedBy(choice int) bool { return r.Obeyed>>choice&1 != 0 }

// subject names the feature, as "the size of the inner shape".
func (f *feature) subject() role.Subject {
	if f.other != nil {
		return role.Subject{Text: fmt.Sprintf(f.noun, f.first.subject().Text, f.other.subject().Text)}
	}
	items := role.Selection{Selector: f.on, Picked: f.picked}.Describe(f.Boards)
	if f.name == "count" || f.name == "even" {
		items.Text = strings.TrimPrefix(role.Selection{Selector: f.on, Picked: f.picked}.DescribeMany(f.Boards).Text, "the ")
		items.Text = strings.Replace(items.Text, "shapes", partNouns[f.Name], 1)
	}
	return role.Subject{Text: fmt.Sprintf(f.noun, items.Text), Plural: f.scale&sets != 0 && (f.name != "parts" || items.Plural)}
}

// partNouns says what the parts of each reading are, when they are counted.
var partNouns = map[string]string{"outlines": "shapes", "faces": "regions", "strokes": "lines and marks", "objects": "separate pieces"}

// Explain gives a rule as a sentence.
func (p *Puzzle) Explain(r *Rule) string {
	switch {
	case r.ink != nil:
		return role.Sentence(r.course.phrase + ", " + r.ink.phrase)
	case p.Form == task.Odd:
		odd := bits.TrailingZeros64(r.Obeyed)
		usual := &r.values[(odd+1)%len(r.values)]
		if strings.HasPrefix(r.noun, "whether") {
			return role.Sentence("this figure differs from all the others in " + r.subject().Text)
		}
		if r.show == nil || !r.values[odd].known || r.show(usual) == r.show(&r.values[odd]) {
			return role.Sentence("in all the other figures, " + r.subject().Does("are the same"))
		}
		return role.Sentence(fmt.Sprintf("in all the other figures, %s, but in this one it is %s", r.subject().Does("are "+r.show(usual)), r.show(&r.values[odd])))
	}
	return role.Sentence(r.course.phrase + ", " + p.clause(r))
}

// clause says what the feature does, with the step or the move if there is one.
func (p *Puzzle) clause(r *Rule) string {
	subject, t := r.subject(), p.newTester()
	t.load(r.feature)
	lines := t.lines[slices.IndexFunc(t.courses, func(c *course) bool { return c.name == r.course.name })]
	var step value
	moves := everyBit
	windows(lines, 2, func(_, _ int, run line) bool {
		if step = run[1].plus(-1, run[0]); r.scale&(places|pose) != 0 {
			moves = moves.and(r.moves(run[0], run[1]))
		}
		return true
	})
	items := role.Selection{Selector: r.on, Picked: r.picked}.Describe(r.Boards)
	switch {
	case r.scale == pair:
		return subject.Text
	case r.law.name == "each-once" && r.show != nil && r.shownAlong(lines) != nil:
		return subject.Does("are " + role.List(r.shownAlong(lines)) + ", once each")
	case r.law.name == "move" && moves != everyBit && !moves.empty():
		return items.Does(r.moving(moves)) + " each time"
	case r.law.name != "step" || !step.known || step.isZero() || r.other != nil:
		return subject.Does(r.law.phrase)
	case r.name == "direction":
		return items.Does("turn "+role.Turning(roundAngle(math.Remainder(step.number, step.period)))) + " each time"
	case r.scale == cyclic:
		return subject.Does("change by "+role.Turning(roundAngle(math.Remainder(step.number, step.period)))) + " each time"
	case r.scale == whole && !r.levelled && step.number > 0:
		return subject.Does("go up by "+role.Number(int(step.number))) + " each time"
	case r.scale == whole && !r.levelled:
		return subject.Does("go down by "+role.Number(int(-step.number))) + " each time"
	case r.name == "across":
		return items.Does("move "+role.Direction(step.number, 0)) + " by equal steps"
	case r.name == "down":
		return items.Does("move "+role.Direction(0, step.number)) + " by equal steps"
	case step.number > 0:
		return subject.Does("grow by equal steps")
	}
	return subject.Does("get less by equal steps")
}

// shownAlong describes the values of the first whole line. It is nil unless they all sound different.
func (f *feature) shownAlong(lines []line) (texts []string) {
	i := slices.IndexFunc(lines, func(l line) bool { return !slices.Contains(l, nil) })
	for at := 0; i >= 0 && at < len(lines[i]); at++ {
		text := f.show(lines[i][at])
		if slices.Contains(texts, text) {
			return nil
		}
		texts = append(texts, text)
	}
	return texts
}

func roundAngle(degrees float64) float64 {
	if coarse := 15 * math.Round(degrees/15); math.Abs(coarse-degrees) < 4 {
		return coarse
	}
	return math.Round(degrees)
}

// moving describes the plainest of some moves.
func (f *feature) moving(moves bitSet) string {
	all := slices.Collect(moves.all())
	if f.scale == places {
		return f.universe.shifts[all[0]].phrase
	}
	oddness := func(i int) float64 {
		angle := math.Abs(math.Remainder(poseMove(i).Angle(), 360))
		return 100*math.Abs(math.Remainder(angle, 45)) + angle + 60*float64(i/turns)
	}
	m := poseMove(slices.MinFunc(all, func(i, j int) int { return cmp.Compare(oddness(i), oddness(j)) }))
	if m.Determinant() < 0 {
		return "are mirrored " + role.Mirroring(m.Angle())
	}
	return "turn " + role.Turning(m.Angle())
}

// Objection says how a choice breaks a rule that another, the answer, obeys.
func (p *Puzzle) Objection(r *Rule, choice, answer int) string {
	switch {
	case r.ink != nil:
		return role.Sentence("it breaks the rule that, " + r.course.phrase + ", " + r.ink.phrase)
	case p.Form == task.Odd:
		return role.Sentence("it is like the others in " + r.subject().Text)
	}
	found, wanted := &r.values[p.given()+choice], &r.values[p.given()+answer]
	subject := r.subject()
	switch {
	case r.scale == pair:
		return role.Sentence("it breaks the rule that " + subject.Text)
	case strings.HasPrefix(r.noun, "whether"):
	case (r.scale == pose || r.name == "direction") && found.item != nil && wanted.item != nil && found.item.Kind == wanted.item.Kind:
		return role.Sentence(role.Difference{Wanted: wanted.item, Found: found.item, Trait: role.Facing}.String())
	case r.name == "size-level" && found.item != nil && wanted.item != nil:
		return role.Sentence(role.Difference{Wanted: wanted.item, Found: found.item, Trait: role.Size}.String())
	case r.show != nil && found.known && r.show(found) == "a shape" && r.show(wanted) != "a shape":
		return role.Sentence(subject.Text + " should be " + r.show(wanted))
	case r.show != nil && found.known && r.show(found) != r.show(wanted):
		return role.Sentence(fmt.Sprintf("%s should be %s, not %s", subject.Text, r.show(wanted), r.show(found)))
	case r.scale&lengths != 0 && found.known && r.name != "across" && r.name != "down":
		if found.number > wanted.number {
			return role.Sentence(subject.Text + " should be less")
		}
		return role.Sentence(subject.Text + " should be greater")
	}
	return role.Sentence(subject.Does("break the rule"))
}
