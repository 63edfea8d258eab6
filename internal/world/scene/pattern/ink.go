package pattern

// Where figures are laid over each other, their parts may be hard to tell apart, but each point of the panel still
// follows a law: it is inked in the third figure if it is in either of the first two, say. Different points may follow
// different laws, so their shares are fitted to the given cells, as a mixture, by expectation maximisation.

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/likewise/likewise/internal/task/figure"
)

// An inkLaw says which patterns of ink along a line are allowed.
type inkLaw struct {
	name, phrase string
	cost         float64
	// allows is given a bit for each cell of a line.
	allows func(inked []bool) bool
}

func inkLogic(op func(a, b bool) bool) func([]bool) bool {
	return func(l []bool) bool { return len(l) == 3 && op(l[0], l[1]) == l[2] }
}

var inkLaws = []*inkLaw{
	{"same", "some lines stay the same", 0, func(l []bool) bool { return !slices.Contains(l, !l[0]) }},
	{"union", "the third figure is the first two laid over each other", 0.5, inkLogic(func(a, b bool) bool { return a || b })},
	{"exclusive-or", "the third figure has what is in just one of the first two", 0.5, inkLogic(func(a, b bool) bool { return a != b })},
	{"intersection", "the third figure has what is in both of the first two", 0.5, inkLogic(func(a, b bool) bool { return a && b })},
	{"without", "the third figure is the first without the second", 1, inkLogic(func(a, b bool) bool { return a && !b })},
	{"agreement", "the third figure is dark where the first two are alike", 1.5, inkLogic(func(a, b bool) bool { return a == b })},
	{"middle-union", "the middle figure is the other two laid over each other", 2, func(l []bool) bool { return len(l) == 3 && (l[0] || l[2]) == l[1] }},
	{"first-union", "the first figure is the other two laid over each other", 2, func(l []bool) bool { return len(l) == 3 && (l[1] || l[2]) == l[0] }},
}

// mostInkCells bounds the cells of a puzzle whose ink is looked at, as there is a table of 2^cells entries.
const mostInkCells = 9

// A layer is a way to say where a panel is inked. Probes are the points that are looked at, and near those that count as inked.
type layer struct {
	probes, near func(*figure.Ink) *bitmap
	// perPart is about how many probes one part of a figure has.
	perPart float64
	// overlayGain is how much more the layer counts if all of it follows laws that lay figures over each other.
	// Lines that do are the ones that are hardest to read as parts.
	overlayGain float64
}

var layers = []layer{
	{lineBitmap, func(ink *figure.Ink) *bitmap { return lineBitmap(ink).grown().grownOnce() }, 70, 2.5},
	{func(ink *figure.Ink) *bitmap { return darkBitmap(ink).shrunk().shrunk() }, darkBitmap, 250, 0},
}

// A component is a law along a course, as a distribution over the patterns of ink in all the cells.
type component struct {
	law         *inkLaw
	course      *course
	probability []float64
	prior       float64
}

// An InkVerdict weighs the choices by their ink.
type InkVerdict struct {
	Support []float64
	// Rules has the laws that much of the ink follows.
	Rules []*Rule
}

// explainedDiscount is the share by which the ink counts less if rules on parts explain the figures, and so the ink too.
const explainedDiscount = 0.85

// WeighInk fits the mixture to each layer. It must follow [Puzzle.Rules].
func (p *Puzzle) WeighInk() InkVerdict {
	v := InkVerdict{Support: make([]float64, p.choices())}
	cells := p.Rows * p.Columns
	if p.given() == 0 || cells > mostInkCells || p.Rows == 1 {
		return v
	}
	components := p.inkComponents()
	for _, l := range layers {
		counts := p.countPatterns(l)
		shares := p.fitShares(components, counts, l.perPart)
		support, evidence := p.inkSupport(components, shares, counts, l.perPart)
		weight := 1.0
		for i, c := range components[1:] {
			if c.law != inkLaws[0] {
				weight += l.overlayGain * shares[i+1]
			}
		}
		weight *= 1 - explainedDiscount*p.explained
		var obeyed uint64
		for i, s := range support {
			if v.Support[i] += weight * s; s > slices.Max(support)-1 {
				obeyed |= 1 << i
			}
		}
		for i, c := range components[1:] {
			if odds := evidence*shares[i+1] - 1; odds > 0 {
				v.Rules = append(v.Rules, &Rule{ink: c.law, course: c.course, Odds: odds, Obeyed: obeyed})
			}
		}
	}
	return v
}

func (p *Puzzle) parseInkRule(name string, c *course) (*Rule, error) {
	i := slices.IndexFunc(inkLaws, func(l *inkLaw) bool { return l.name == name })
	if i < 0 {
		return nil, fmt.Errorf("%.20q is no law of ink", name)
	}
	rules := p.WeighInk().Rules
	if j := slices.IndexFunc(rules, func(r *Rule) bool { return r.ink == inkLaws[i] && r.course.name == c.name }); j >= 0 {
		return rules[j], nil
	}
	return nil, nil
}

// inkComponents lists the components of the mixture. The first allows every pattern.
func (p *Puzzle) inkComponents() []component {
	cells := p.Rows * p.Columns
	all := []component{{probability: patternProbabilities(cells, func(int) bool { return true }), prior: 1}}
	for _, c := range courses(p.Layout) {
		for _, l := range inkLaws {
			if len(c.lines) == 1 || l.name != "same" && (c.only != nil || len(c.lines[0]) != 3) {
				continue
			}
			inked := make([]bool, len(c.lines[0]))
			allows := func(pattern int) bool {
				return !slices.ContainsFunc(c.lines, func(cells []int) bool {
					for i, cell := range cells {
						inked[i] = pattern>>cell&1 != 0
					}
					return !l.allows(inked)
				})
			}
			all = append(all, component{l, c, patternProbabilities(cells, allows), math.Exp(-l.cost - c.cost)})
		}
	}
	return all
}

// patternProbabilities gives each number of inked cells the same probability, and shares it among the allowed patterns.
func patternProbabilities(cells int, allows func(pattern int) bool) []float64 {
	probabilities, ways := make([]float64, 1<<cells), make([]float64, cells+1)
	for pattern := range probabilities {
		if allows(pattern) {
			probabilities[pattern] = 1
			ways[bits.OnesCount(uint(pattern))]++
		}
	}
	total := 0.0
	for pattern := range probabilities {
		if probabilities[pattern] > 0 {
			probabilities[pattern] /= ways[bits.OnesCount(uint(pattern))]
			total += probabilities[pattern]
		}
	}
	for pattern := range probabilities {
		probabilities[pattern] /= total
	}
	return probabilities
}

// A tally counts the probes that have one pattern of ink in the given cells, and those of them that each choice inks.
type tally struct {
	probes float64
	inked  []float64
}

// countPatterns returns a tally for each pattern, in which the missing cell is blank.
func (p *Puzzle) countPatterns(l layer) []tally {
	var probes bitmap
	near := make([]*bitmap, len(p.Inks))
	for i, ink := range p.Inks {
		probes.add(l.probes(ink))
		near[i] = l.near(ink)
	}
	tallies := make([]tally, 1<<(p.Rows*p.Columns))
	for x, y := range probes.all() {
		pattern := 0
		for i, b := range near[:p.given()] {
			if cell := i; b.at(x, y) {
				if i >= p.Missing {
					cell++
				}
				pattern |= 1 << cell
			}
		}
		t := &tallies[pattern]
		if t.probes++; t.inked == nil {
			t.inked = make([]float64, p.choices())
		}
		for i, b := range near[p.given():] {
			if b.at(x, y) {
				t.inked[i]++
			}
		}
	}
	return tallies
}

// informative reports whether a pattern of the given cells has both inked and blank ones. The others fit nearly every law.
func (p *Puzzle) informative(pattern int) bool {
	return pattern != 0 && bits.OnesCount(uint(pattern)) < p.given()
}

// likelihood is that of a pattern in the given cells, whatever the missing one has, among the informative patterns.
func (p *Puzzle) likelihood(c *component, pattern int) float64 {
	missing, full := 1<<p.Missing, len(c.probability)-1
	rest := 1 - c.probability[0] - c.probability[missing] - c.probability[full] - c.probability[full&^missing]
	return (c.probability[pattern] + c.probability[pattern|missing]) / rest
}

// fitShares returns the share of the ink that follows each component.
func (p *Puzzle) fitShares(components []component, tallies []tally, perPart float64) []float64 {
	const rounds, priorParts = 12, 0.15
	shares, next, joint := make([]float64, len(components)), make([]float64, len(components)), make([]float64, len(components))
	for i := range shares {
		shares[i] = components[i].prior
	}
	for range rounds {
		total := 0.0
		for i := range next {
			next[i] = priorParts * components[i].prior
		}
		next[0] = 1
		for pattern, t := range tallies {
			if t.probes == 0 || !p.informative(pattern) {
				continue
			}
			sum := 0.0
			for i := range components {
				joint[i] = shares[i] * p.likelihood(&components[i], pattern)
				sum += joint[i]
			}
			for i := range joint {
				next[i] += t.probes / perPart * joint[i] / sum
			}
		}
		for _, n := range next {
			total += n
		}
		for i := range shares {
			shares[i] = next[i] / total
		}
	}
	return shares
}

// inkSupport returns how much likelier the mixture makes each choice, and the given cells, than the first component alone.
func (p *Puzzle) inkSupport(components []component, shares []float64, tallies []tally, perPart float64) (support []float64, evidence float64) {
	const noise, most = 0.04, 9 // the share of probes that are wrong by chance; nats
	support = make([]float64, p.choices())
	missing := 1 << p.Missing
	for pattern, t := range tallies {
		if t.probes == 0 {
			continue
		}
		var blank, inked, likelihood float64
		for i, c := range components {
			blank, inked = blank+shares[i]*c.probability[pattern], inked+shares[i]*c.probability[pattern|missing]
			likelihood += shares[i] * p.likelihood(&components[i], pattern)
		}
		free := components[0].probability
		if p.informative(pattern) {
			evidence += t.probes / perPart * math.Log(likelihood/p.likelihood(&components[0], pattern))
		}
		with := noise/2 + (1-noise)*inked/(inked+blank)
		without := noise/2 + (1-noise)*free[pattern|missing]/(free[pattern]+free[pattern|missing])
		for i, n := range t.inked {
			support[i] += (n*math.Log(with/without) + (t.probes-n)*math.Log((1-with)/(1-without))) / perPart
		}
	}
	if len(support) > 0 {
		best := slices.Max(support)
		for i, s := range support {
			support[i] = -most * math.Tanh((best-s)/most)
		}
	}
	return support, evidence
}
