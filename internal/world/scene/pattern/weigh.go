package pattern

import (
	"cmp"
	"math"
	"slices"

	"github.com/likewise/likewise/internal/task"
)

const (
	// slip is how often the right choice seems to break a rule that was meant, because a picture was misread.
	slip = 0.01
	// echo is how much a feature counts if a stronger one favours the same choices, as it probably says the same thing.
	echo = 0.11
	// implied is how much it counts if a stronger one favours only some of the same choices.
	implied = 0.6
	// negligible is the odds below which a rule is not weighed.
	negligible = -5
)

// A Verdict weighs the choices by the rules.
type Verdict struct {
	// Support has, for each choice, the logarithm of how much likelier the rules make it than a figure picked at random.
	Support []float64
	// Broken has, for each choice, the cost in nats of the rules that it breaks.
	Broken []float64
}

// A vote is what one feature says of each choice.
type vote struct {
	support  []float64
	strength float64
	favoured uint64
}

// Weigh combines rules. Those of one feature are alternatives. Different features are taken to be independent,
// unless they favour the same choices.
func (p *Puzzle) Weigh(rules []*Rule) Verdict {
	n := p.choices()
	verdict := Verdict{make([]float64, n), make([]float64, n)}
	if p.Form == task.Odd {
		verdict.weighOdd(rules)
		return verdict
	}
	var votes []vote
	rules = slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool { return r.Odds < negligible })
	for len(rules) > 0 {
		same := 1
		for same < len(rules) && rules[same].feature == rules[0].feature {
			same++
		}
		votes, rules = append(votes, newVote(rules[:same], n)), rules[same:]
	}
	slices.SortStableFunc(votes, func(a, b vote) int { return cmp.Compare(b.strength, a.strength) })
	heard := map[uint64]float64{}
	for _, v := range votes {
		weight := 1.0
		if times := heard[v.favoured]; times > 0 {
			weight = echo / times
		} else if v.isImplied(heard) {
			weight = implied
		}
		heard[v.favoured]++
		for i, s := range v.support {
			verdict.Support[i] += weight * s
			verdict.Broken[i] += weight * max(-s-0.5, 0)
		}
	}
	return verdict
}

func (v vote) isImplied(heard map[uint64]float64) bool {
	for favoured := range heard {
		if favoured != 0 && favoured&^v.favoured == 0 {
			return true
		}
	}
	return false
}

func newVote(rules []*Rule, choices int) vote {
	v, total := vote{support: slices.Repeat([]float64{1}, choices)}, 1.0
	for _, r := range rules {
		odds := math.Exp(r.Odds)
		total += odds
		for i := range v.support {
			v.support[i] += odds * slip
			if r.Obeyed>>i&1 != 0 {
				v.support[i] += odds * (1 - slip) / r.chance
			}
		}
	}
	for i := range v.support {
		v.support[i] = math.Log(v.support[i] / total)
	}
	most, least := max(slices.Max(v.support), 0), slices.Min(v.support)
	v.strength = most - least
	for i, s := range v.support {
		if s > (most+least)/2 {
			v.favoured |= 1 << i
		}
	}
	return v
}

// weighOdd takes the rules as alternatives: the author meant one of them. Further rules for
// the same figure count for less, as they may say the same.
func (v *Verdict) weighOdd(rules []*Rule) {
	const nothing = -3 // the odds of a rule that was not found
	for i := range v.Support {
		var odds []float64
		for _, r := range rules {
			if r.Obeyed>>i&1 != 0 {
				odds = append(odds, r.Odds)
			}
		}
		slices.Sort(odds)
		total := math.Exp(nothing)
		for rank, o := range slices.Backward(odds) {
			total += math.Exp(o) / math.Pow(float64(len(odds)-rank), 0.8)
		}
		v.Support[i] = math.Log(total)
	}
}
