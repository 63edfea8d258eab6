package regress

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// IsBrief reports whether [Function.Text] writes f out: whether it fits in a sentence.
func (f *Function) IsBrief() bool { return f.within(5, 4) }

// within reports whether f is a formula of at most so many terms, and so many factors that are more than an input.
func (f *Function) within(terms, operations int) bool {
	factors := slices.DeleteFunc(f.factors(), func(factor Factor) bool { return factor.Op == value })
	slices.SortFunc(factors, compareFactors)
	return len(f.Units) == 0 && len(f.Terms) <= terms && len(slices.Compact(factors)) <= operations
}

// Text returns f as a formula over the named inputs, such as "length × (1 + slope)", if it is brief. Otherwise it says
// what f depends on.
func (f *Function) Text(names []string) string {
	if !f.IsBrief() {
		var used []string
		for _, i := range f.Uses() {
			used = append(used, names[i])
		}
		return "a learned function of " + strings.Join(used, ", ")
	}
	terms := cloneTerms(f.Terms)
	if f.Link == Reciprocal {
		terms = f.Negated().Terms
	}
	slices.SortStableFunc(terms, func(a, b Term) int {
		return cmp.Or(cmp.Compare(indicator(a.Weight < 0), indicator(b.Weight < 0)), len(a.Factors)-len(b.Factors))
	})
	if f.Link == Exponential {
		return exponentialText(terms, names)
	}
	text := sumText(terms, names)
	switch f.Link {
	case Reciprocal:
		return "1 / (" + text + ")"
	case Root:
		return "√(" + text + ")"
	}
	return text
}

// exponentialText writes the exponential of a sum, with each logarithm taken out of it as a power.
func exponentialText(terms []Term, names []string) string {
	var parts []string
	var rest []Term
	for _, t := range terms {
		if len(t.Factors) != 1 || t.Factors[0].Op != logarithm && t.Factors[0].Op != logOfRest {
			rest = append(rest, t)
			continue
		}
		base := names[t.Factors[0].Of[0]]
		if t.Factors[0].Op == logOfRest {
			base = strings.TrimPrefix(t.Factors[0].text(names), "ln")
		}
		if t.Weight != 1 {
			base += "^" + Number(t.Weight)
		}
		parts = append(parts, base)
	}
	switch {
	case len(rest) == 1 && len(rest[0].Factors) == 0:
		parts = slices.Insert(parts, 0, Number(math.Exp(rest[0].Weight)))
	case rest != nil || parts == nil:
		parts = append(parts, "exp("+sumText(rest, names)+")")
	}
	return strings.Join(parts, " × ")
}

// sumText writes terms, with the factors that all of them have outside a bracket. It changes the terms.
func sumText(terms []Term, names []string) string {
	if len(terms) == 0 {
		return "0"
	}
	var common []Factor
	for _, factor := range slices.Clone(terms[0].Factors) {
		if len(terms) > 1 && !slices.ContainsFunc(terms, func(t Term) bool { return !slices.Contains(t.Factors, factor) }) {
			common = append(common, factor)
			for i, t := range terms {
				at := slices.Index(t.Factors, factor)
				terms[i].Factors = slices.Delete(t.Factors, at, at+1)
			}
		}
	}
	var b strings.Builder
	for i, t := range terms {
		switch {
		case t.Weight < 0 && i == 0:
			b.WriteString("−")
		case t.Weight < 0:
			b.WriteString(" − ")
		case i > 0:
			b.WriteString(" + ")
		}
		b.WriteString(productText(math.Abs(t.Weight), t.Factors, names))
	}
	if common == nil {
		return b.String()
	}
	outside := productText(1, common, names)
	if divisors, only := strings.CutPrefix(outside, "1 / "); only {
		return "(" + b.String() + ") / " + divisors
	}
	return outside + " × (" + b.String() + ")"
}

func productText(weight float64, factors []Factor, names []string) string {
	var parts, divisors []string
	for i, f := range factors {
		switch text := f.text(names); {
		case f.Op == value && i > 0 && factors[i-1] == f && parts[len(parts)-1] == text:
			parts[len(parts)-1] += "^2"
		case f.Op == power && f.K == -1:
			divisors = append(divisors, names[f.Of[0]])
		case f.Op == inverse, f.Op == inverseRest:
			divisors = append(divisors, strings.TrimPrefix(text, "1/"))
		default:
			parts = append(parts, text)
		}
	}
	if weight != 1 || parts == nil {
		parts = slices.Insert(parts, 0, Number(weight))
	}
	return strings.Join(slices.Insert(divisors, 0, strings.Join(parts, " × ")), " / ")
}

func (f *Factor) text(names []string) string {
	replacements := []string{"{k}", Number(f.K)}
	for i, input := range f.operands() {
		replacements = append(replacements, "{"+string(rune('a'+i))+"}", names[input])
	}
	return strings.NewReplacer(replacements...).Replace(operations[f.Op].form)
}

// Number writes x as [Function.Text] does.
func Number(x float64) string {
	if x < 0 {
		return "−" + Number(-x)
	}
	return strconv.FormatFloat(math.Abs(x), 'g', mostDigits, 64)
}
