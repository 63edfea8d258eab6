package pattern

import "slices"

// A line is the values along a row, column or diagonal. One that is missing or not known is nil.
type line []*value

// A law is a way in which the values of a feature may depend on each other.
type law struct {
	name string
	// phrase says what the feature does along each line, starting with a verb in the plural.
	phrase string
	scales scale
	cost   float64 // in nats
	// shortest and longest bound the length of the lines that it applies to, and fewest their number. A longest of 0 is no bound.
	shortest, longest, fewest int
	// holds reports whether the values that are there are consistent with the law.
	holds func(f *feature, lines []line) bool
}

// laws lists them all.
var laws = []*law{
	{"same", "stay the same", anyScale, 0, 2, 0, 1, lagged(1)},
	{"each-once", "go through the same set, in some order", anyScale, 1, 3, 0, 2, permuted},
	{"step", "change by the same step each time", numeric, 0.9, 2, 0, 1, constant(overall, -1, 1)},
	{"own-step", "change by equal steps", numeric, 1.8, 3, 0, 2, vanishes(1, -2, 1)},
	{"same-steps", "change in the same way", numeric, 2.2, 3, 0, 2, constant(byPosition, -1, 1)},
	{"growing-step", "change by a step that itself changes evenly", numeric, 1.8, 4, 0, 1, constant(overall, 1, -2, 1)},
	{"alternate-steps", "change by the same step at every second figure", numeric, 1.5, 4, 0, 1, constant(byParity, -1, 0, 1)},
	{"sum", "are, in the third figure, the sum of the first two", whole | amount, 0.2, 3, 0, 1, vanishes(1, 1, -1)},
	{"difference", "are, in the third figure, the first minus the second", whole | amount, 0.2, 3, 0, 1, vanishes(1, -1, -1)},
	{"middle-sum", "are, in the middle figure, the sum of the other two", whole, 2.2, 3, 3, 1, vanishes(1, -1, 1)},
	{"offset-sum", "grow, from the first figure to the third, by as much as the second says", whole | amount, 1.4, 3, 3, 3, constant(overall, 1, 1, -1)},
	{"offset-difference", "fall, from the first figure to the third, by as much as the second says", whole | amount, 1.2, 3, 3, 3, constant(overall, 1, -1, -1)},
	{"total", "add up to the same total", whole, 2.6, 3, 3, 3, constant(overall, 1, 1, 1)},
	{"product", "are, in the third figure, the product of the first two", whole, 3, 3, 3, 2, triples(func(a, b, c *value) bool { return a.number*b.number == c.number })},
	{"ratio", "are multiplied by the same number each time", whole, 2, 2, 0, 1, ratios(overall)},
	{"same-ratios", "are multiplied in the same way", whole, 2.2, 3, 0, 2, ratios(byPosition)},
	{"rising", "grow", whole | amount | position, 1.8, 2, 0, 1, pairs(func(_ *feature, a, b *value) bool { return b.number > a.number && !a.plus(-1, b).isZero() })},
	{"falling", "get less", whole | amount | position, 1.8, 2, 0, 1, pairs(func(_ *feature, a, b *value) bool { return b.number < a.number && !a.plus(-1, b).isZero() })},
	{"changing", "change each time", anyScale, 2.4, 2, 0, 1, pairs(func(f *feature, a, b *value) bool { return !f.equal(a, b) })},
	{"follows", "follow each value with the same next one", anyScale, 1.2, 2, 0, 1, follows},
	{"alternates", "are the same in every second figure", anyScale, 1.4, 3, 0, 1, lagged(2)},
	{"every-third", "are the same in every third figure", anyScale, 1.2, 4, 0, 1, lagged(3)},
	{"every-fourth", "are the same in every fourth figure", anyScale, 1.8, 5, 0, 1, lagged(4)},
	{"there-and-back", "go back the way that it came", anyScale, 2.5, 4, 0, 1, palindrome},
	{"first-two", "are the same in the first two figures", anyScale, 2.4, 3, 3, 2, agreeing(0, 1)},
	{"last-two", "are the same in the last two figures", anyScale, 1.8, 3, 3, 2, agreeing(1, 2)},

	{"union", "are, in the third figure, those of the first two together", sets, 0.6, 3, 0, 1, combining(bitSet.or)},
	{"exclusive-or", "are, in the third figure, those in just one of the first two", sets, 0.5, 3, 0, 1, combining(bitSet.xor)},
	{"intersection", "are, in the third figure, those in both of the first two", sets, 0.7, 3, 0, 1, combining(bitSet.and)},
	{"without", "are, in the third figure, those of the first without those of the second", sets, 1, 3, 0, 1, combining(bitSet.without)},
	{"middle-union", "are, in the middle figure, those of the other two together", sets, 2.2, 3, 3, 1, triples(func(a, b, c *value) bool { return a.set.or(c.set) == b.set })},
	{"first-union", "are, in the first figure, those of the other two together", sets, 2.2, 3, 3, 1, triples(func(a, b, c *value) bool { return b.set.or(c.set) == a.set })},
	{"same-change", "gain and lose the same members", sets, 1.7, 2, 0, 2, sameChanges},
	{"keeping", "stay, and are added to", sets, 1.4, 2, 0, 1, pairs(func(_ *feature, a, b *value) bool { return a.set != b.set && a.set.without(b.set).empty() })},
	{"losing", "only become fewer", sets, 1.4, 2, 0, 1, pairs(func(_ *feature, a, b *value) bool { return a.set != b.set && b.set.without(a.set).empty() })},

	{"passes", "come from the figure before", pair, 0, 3, 0, 1, pairs(func(_ *feature, a, b *value) bool { return b.number == a.second })},
	{"move", "change in the same way each time", places | pose, 0.5, 2, 0, 1, movingAlike(overall)},
	{"same-moves", "change in the same ways", places | pose, 1.5, 3, 0, 2, movingAlike(byPosition)},
	{"own-move", "change in one way", places | pose, 2, 3, 0, 2, movingAlike(byLine)},
}

// A grouping says which windows of the lines must agree: those to which it gives the same number, below mostGroups.
type grouping func(line, position int) int

const mostGroups = 16

func overall(_, _ int) int           { return 0 }
func byPosition(_, position int) int { return position % mostGroups }
func byParity(_, position int) int   { return position % 2 }
func byLine(line, _ int) int         { return line % mostGroups }

// windows calls f with each run of n values that are all there, until it returns false.
func windows(lines []line, n int, f func(line, position int, run line) bool) bool {
	for i, l := range lines {
		for at := 0; at+n <= len(l); at++ {
			if run := l[at : at+n]; !slices.Contains(run, nil) && !f(i, at, run) {
				return false
			}
		}
	}
	return true
}

func pairs(ok func(f *feature, a, b *value) bool) func(*feature, []line) bool {
	return func(f *feature, lines []line) bool {
		return windows(lines, 2, func(_, _ int, run line) bool { return ok(f, run[0], run[1]) })
	}
}

func triples(ok func(a, b, c *value) bool) func(*feature, []line) bool {
	return func(_ *feature, lines []line) bool {
		return windows(lines, 3, func(_, _ int, run line) bool { return ok(run[0], run[1], run[2]) })
	}
}

func combining(op func(a, b bitSet) bitSet) func(*feature, []line) bool {
	return triples(func(a, b, c *value) bool { return op(a.set, b.set) == c.set })
}

// lagged requires values to be equal if they are a multiple of lag apart.
func lagged(lag int) func(*feature, []line) bool {
	return func(f *feature, lines []line) bool {
		for _, l := range lines {
			for i, v := range l {
				for j := i + lag; v != nil && j < len(l); j += lag {
					if l[j] != nil && !f.equal(v, l[j]) {
						return false
					}
				}
			}
		}
		return true
	}
}

func agreeing(i, j int) func(*feature, []line) bool {
	return func(f *feature, lines []line) bool {
		return !slices.ContainsFunc(lines, func(l line) bool { return l[i] != nil && l[j] != nil && !f.equal(l[i], l[j]) })
	}
}

func palindrome(f *feature, lines []line) bool {
	for i := range len(lines[0]) / 2 {
		if !agreeing(i, len(lines[0])-1-i)(f, lines) {
			return false
		}
	}
	return true
}

// permuted requires each line's values to be among those of the first whole line, each used once.
func permuted(f *feature, lines []line) bool {
	model := slices.IndexFunc(lines, func(l line) bool { return !slices.Contains(l, nil) })
	for i := 0; i < len(lines) && model >= 0; i++ {
		var used uint64
		for _, v := range lines[i] {
			if v == nil || i == model {
				continue
			}
			j := 0
			for j < len(lines[model]) && (used>>j&1 != 0 || !f.equal(v, lines[model][j])) {
				j++
			}
			if used |= 1 << j; j == len(lines[model]) {
				return false
			}
		}
	}
	return true
}

// follows requires that each value is always followed by the same value, and preceded by the same.
func follows(f *feature, lines []line) bool {
	return windows(lines, 2, func(i, at int, a line) bool {
		return windows(lines[i:], 2, func(j, other int, b line) bool {
			return j == 0 && other <= at || f.equal(a[0], b[0]) == f.equal(a[1], b[1])
		})
	})
}

// weighted sums the values at the start of a line. It is not known if one of them is not there.
func weighted(l line, weights []float64) value {
	sum := value{known: true}
	for i, w := range weights {
		if w != 0 && l[i] == nil {
			return value{}
		} else if w != 0 {
			sum = sum.plus(w, l[i])
		}
	}
	return sum
}

// vanishes requires a weighted sum of neighbours to be zero.
func vanishes(weights ...float64) func(*feature, []line) bool {
	return func(_ *feature, lines []line) bool {
		return windows(lines, len(weights), func(_, _ int, run line) bool { return weighted(run, weights).isZero() })
	}
}

// constant requires a weighted sum of neighbours to be the same throughout each group.
func constant(group grouping, weights ...float64) func(*feature, []line) bool {
	return func(_ *feature, lines []line) bool {
		var first [mostGroups]struct{ number, period, tolerance float64 }
		var seen uint
		for i, l := range lines {
			for at := 0; at+len(weights) <= len(l); at++ {
				switch sum, g := weighted(l[at:], weights), group(i, at); {
				case !sum.known:
				case seen>>g&1 == 0:
					seen, first[g].number, first[g].period, first[g].tolerance = seen|1<<g, sum.number, sum.period, sum.tolerance
				case !sum.plus(-1, &value{number: first[g].number, period: first[g].period}).isZero():
					return false
				}
			}
		}
		return true
	}
}

func ratios(group grouping) func(*feature, []line) bool {
	return func(_ *feature, lines []line) bool {
		var first [mostGroups]line
		return windows(lines, 2, func(i, at int, run line) bool {
			model := &first[group(i, at)]
			if *model == nil {
				*model = run
			}
			return run[0].number > 0 && run[1].number > 0 && run[1].number*(*model)[0].number == run[0].number*(*model)[1].number
		})
	}
}

// sameChanges requires every line to gain and lose the same members at each position.
func sameChanges(_ *feature, lines []line) bool {
	var first [mostGroups]line
	return windows(lines, 2, func(i, at int, run line) bool {
		model := &first[byPosition(i, at)]
		if *model == nil {
			*model = run
		}
		return run[0].set.xor(run[1].set) == (*model)[0].set.xor((*model)[1].set)
	})
}

// movingAlike requires one move to take each value to the next, throughout each group.
func movingAlike(group grouping) func(*feature, []line) bool {
	return func(f *feature, lines []line) bool {
		var ruledOut [mostGroups]bitSet
		return windows(lines, 2, func(i, at int, run line) bool {
			out := &ruledOut[group(i, at)]
			*out = out.or(everyBit.without(f.moves(run[0], run[1])))
			return *out != everyBit
		})
	}
}
