package aggregate

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/likewise/likewise/internal/format/setfile"
)

const (
	maxConditions = 3

	// conditionCost is what a condition must gain, in nats: about the logarithm of the number of those that are tried.
	conditionCost = 10

	// beamWidth is how many aggregates get more conditions, of those that are best with one.
	beamWidth = 6

	// maxSearchWork bounds objects × values × tested fields, to some 50 ms. The first stage of
	// the search takes only as many sets as that allows, but at least minSearchSets.
	maxSearchWork = 1 << 20
	minSearchSets = 60

	// maxRefinedObjects bounds the objects on which the best aggregates' conditions are then refined.
	maxRefinedObjects = 50_000
)

// A Found is an aggregate with how well it follows the targets.
type Found struct {
	Aggregate
	Cost float64 // in nats: that of the conditions, plus that of the targets given a straight line through the aggregate
}

// Cost returns the [Found.Cost] of a column of an aggregate without conditions.
func Cost(column, targets []float64) float64 {
	r := stat.Correlation(column, targets, nil)
	if math.IsNaN(r) {
		r = 0
	}
	return cost(r*r, len(targets), 0)
}

// exact is the share of the targets' variance that rounding errors could leave unexplained.
const exact = 1e-10

func cost(explained float64, sets, conditions int) float64 {
	return float64(sets)/2*math.Log(max(1-explained, exact)) + conditionCost*float64(conditions)
}

// Search returns the few aggregates, with up to three conditions, that are most closely correlated with
// the targets, the best first. It adds conditions greedily, and after each one chooses the others again.
func (s *Survey) Search(sets []setfile.Set, targets []float64, stop func() bool) []Found {
	tested := slices.Concat(s.numbers, slices.DeleteFunc(slices.Clone(s.parts), func(f Field) bool {
		return f.Part == Logarithm || f.Part == YearSine || f.Part == YearCosine
	}))
	summed := slices.DeleteFunc(slices.Clone(s.numbers), func(f Field) bool { return s.schema.IsDate(f.Feature) })
	few := max(setsWithin(sets, maxSearchWork/((len(summed)+1)*(len(tested)+len(s.levels)+1))), min(minSearchSets, len(sets)))
	rough := s.newSearch(sets[:few], targets[:few], tested)

	starts := append([]Aggregate{{Statistic: Count}, {Statistic: Any}, {Statistic: Share}}, each(summed, Sum, Mean, Max, Min)...)
	starts = append(starts, rough.bestProducts(summed)...)
	var beam []Found
	for _, a := range starts {
		if stop() {
			break
		}
		a.OrZero = true
		beam = append(beam, rough.extend(a))
	}
	byCost := func(a, b Found) int { return cmp.Compare(a.Cost, b.Cost) }
	slices.SortStableFunc(beam, byCost)
	beam = beam[:min(len(beam), beamWidth)]
	for i := range beam {
		beam[i] = rough.improve(beam[i], stop)
	}
	slices.SortStableFunc(beam, byCost)
	if most := setsWithin(sets, maxRefinedObjects); most > few && !stop() {
		beam = beam[:min(len(beam), 2)]
		fine := s.newSearch(sets[:most], targets[:most], tested)
		for i, f := range beam {
			beam[i] = fine.improve(fine.found(f.Aggregate), stop)
		}
	}
	for i, f := range beam {
		beam[i].Cost = Cost(f.Column(sets), targets) + conditionCost*float64(len(f.Where))
	}
	slices.SortStableFunc(beam, byCost)
	return beam
}

// setsWithin returns how many of the first sets have no more than so many objects.
func setsWithin(sets []setfile.Set, objects int) int {
	for i, set := range sets {
		if objects -= len(set.Objects); objects < 0 {
			return i
		}
	}
	return len(sets)
}

// A search holds some sets' objects in the orders in which conditions admit them.
type search struct {
	sets     []setfile.Set
	targets  []float64 // less their mean
	variance float64   // of the targets, times their number

	objects [][]float64
	owners  []int32
	sorted  []sortedField
	levels  []level

	// These are the state of the aggregate to which objects are being admitted.
	statistic                    Statistic
	terms                        []float64 // of each object; NaN for one that is left out
	values, totals, counts       []float64 // of each set
	sum, squares, timesTheTarget float64   // of values
}

// A sortedField has the objects in which a field is not blank, from its least value to its greatest.
type sortedField struct {
	Field
	objects []int32
	values  []float64
}

// A level has the objects that pass a condition.
type level struct {
	Condition
	objects []int32
}

func (s *Survey) newSearch(sets []setfile.Set, targets []float64, tested []Field) *search {
	x := &search{sets: sets}
	mean := stat.Mean(targets, nil)
	for i, set := range sets {
		x.targets = append(x.targets, targets[i]-mean)
		x.variance += x.targets[i] * x.targets[i]
		for _, object := range set.Objects {
			x.objects, x.owners = append(x.objects, object), append(x.owners, int32(i))
		}
	}
	x.terms = make([]float64, len(x.objects))
	x.values, x.totals, x.counts = make([]float64, len(sets)), make([]float64, len(sets)), make([]float64, len(sets))
	values := make([]float64, len(x.objects))
	for _, f := range tested {
		sorted := sortedField{Field: f}
		for i, object := range x.objects {
			if values[i] = f.value(object); !math.IsNaN(values[i]) {
				sorted.objects = append(sorted.objects, int32(i))
			}
		}
		slices.SortFunc(sorted.objects, func(a, b int32) int { return cmp.Compare(values[a], values[b]) })
		for _, i := range sorted.objects {
			sorted.values = append(sorted.values, values[i])
		}
		x.sorted = append(x.sorted, sorted)
	}
	groups := slices.Concat(s.levels, s.codes, [][]Condition{s.blanks})
	conditions := slices.Concat(groups...)
	for _, levels := range groups {
		if len(levels) > 2 && len(levels) <= fewLevels || len(levels) > 0 && levels[0].Part == Blank {
			for _, c := range levels {
				conditions = append(conditions, Condition{c.Field, IsNot, c.Value})
			}
		}
	}
	for _, c := range conditions {
		l := level{Condition: c}
		for i, object := range x.objects {
			if c.Test.Passes(c.value(object), c.Value) {
				l.objects = append(l.objects, int32(i))
			}
		}
		x.levels = append(x.levels, l)
	}
	return x
}

func (x *search) found(a Aggregate) Found {
	return Found{a, Cost(a.Column(x.sets), x.targets) + conditionCost*float64(len(a.Where))}
}

// bestProducts returns the few sums of a product of two fields that best follow the targets.
func (x *search) bestProducts(fields []Field) (best []Aggregate) {
	const kept = 3
	var all []Found
	for i, f := range fields {
		for _, a := range each(fields[:i], Sum) {
			a.Times = &f
			all = append(all, x.found(a))
		}
	}
	slices.SortStableFunc(all, func(a, b Found) int { return cmp.Compare(a.Cost, b.Cost) })
	for _, f := range all[:min(len(all), kept)] {
		best = append(best, f.Aggregate)
	}
	return best
}

// improve drops, replaces and adds conditions for as long as that lowers the cost.
func (x *search) improve(best Found, stop func() bool) Found {
	const maxPasses = 6
	for range maxPasses {
		before := best.Cost
		try := func(f Found) {
			if f.Cost < best.Cost-1e-6 { // by more than a rounding error
				best = f
			}
		}
		for i := 0; i < len(best.Where) && !stop(); i++ {
			without := best.Aggregate
			without.Where = slices.Delete(slices.Clone(best.Where), i, i+1)
			try(x.found(without))
			replaced := x.extend(without)
			if last := len(replaced.Where) - 1; last > i { // keep its place, so that each gets its turn
				replaced.Where = slices.Insert(replaced.Where[:last], i, replaced.Where[last])
			}
			try(replaced)
		}
		if len(best.Where) < maxConditions && !stop() {
			try(x.extend(best.Aggregate))
		}
		if best.Cost == before {
			break
		}
	}
	return best
}

// extend returns an aggregate with its best further condition, if it has any. It admits the objects one
// by one in the order of each field, and so tries all thresholds in a time linear in their number.
func (x *search) extend(a Aggregate) Found {
	x.statistic = a.Statistic
	for i, object := range x.objects {
		switch {
		case !passes(object, a.Where):
			x.terms[i] = math.NaN()
		case a.Statistic == Share:
			x.terms[i] = 1 / float64(len(x.sets[x.owners[i]].Objects))
		default:
			x.terms[i] = a.term(object)
		}
	}
	var (
		best      Condition
		explained float64
	)
	for _, l := range x.levels {
		x.reset()
		for _, i := range l.objects {
			x.admit(i)
		}
		if e := x.explained(); e > explained+exact {
			best, explained = l.Condition, e
		}
	}
	for _, f := range x.sorted {
		for _, falling := range []bool{true, false} {
			if c, e := x.sweep(f, falling); e > explained+exact {
				best, explained = c, e
			}
		}
	}
	if explained == 0 {
		return x.found(a)
	}
	a.Where = append(slices.Clone(a.Where), best)
	return Found{a, cost(explained, len(x.sets), len(a.Where))}
}

// sweep returns the best threshold on a field: one that admits its greatest values if falling is set, or else its least.
func (x *search) sweep(f sortedField, falling bool) (c Condition, explained float64) {
	x.reset()
	at, step := 0, 1
	if falling {
		at, step = len(f.objects)-1, -1
	}
	var in, out float64 // the best thresholds lie between these values
	tied := false       // the last threshold was as good as the best
	for range len(f.objects) - 1 {
		x.admit(f.objects[at])
		if at += step; f.values[at] == f.values[at-step] {
			continue
		}
		switch e := x.explained(); {
		case e > explained+exact:
			explained, in, out, tied = e, f.values[at-step], f.values[at], true
		case tied && e >= explained-exact:
			out = f.values[at]
		default:
			tied = false
		}
	}
	test, value := Separate(in, out)
	return Condition{f.Field, test, value}, explained
}

func (x *search) reset() {
	clear(x.values)
	clear(x.totals)
	clear(x.counts)
	x.sum, x.squares, x.timesTheTarget = 0, 0, 0
}

// admit adds an object to the aggregate of its set.
func (x *search) admit(object int32) {
	term, set := x.terms[object], x.owners[object]
	if math.IsNaN(term) {
		return
	}
	old := x.values[set]
	v := old + term
	switch x.counts[set]++; {
	case x.statistic == Mean:
		x.totals[set] += term
		v = x.totals[set] / x.counts[set]
	case x.counts[set] == 1:
	case x.statistic == Max, x.statistic == Any:
		v = max(old, term)
	case x.statistic == Min:
		v = min(old, term)
	}
	x.values[set] = v
	x.sum += v - old
	x.squares += v*v - old*old
	x.timesTheTarget += (v - old) * x.targets[set]
}

// explained returns the square of the correlation between the aggregate and the targets.
func (x *search) explained() float64 {
	variance := x.squares - x.sum*x.sum/float64(len(x.sets))
	if variance <= exact*x.squares || x.variance == 0 {
		return 0
	}
	return x.timesTheTarget * x.timesTheTarget / (variance * x.variance)
}

// Separate returns the test with the roundest value that in passes and out fails.
func Separate(in, out float64) (Test, float64) {
	strict, loose := Over, AtLeast
	if in < out {
		strict, loose = Under, AtMost
	}
	low, high := min(in, out), max(in, out)
	if low == high {
		return loose, in
	}
	const digits = 17 // as many as a float64 has
	top := int(math.Ceil(math.Log10(max(-low, high))))
	for power := top; power > top-digits; power-- {
		for _, multiple := range []float64{10, 5} {
			unit := multiple * math.Pow10(power-1)
			v := math.Round((low+high)/2/unit) * unit
			v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64) // rounds away the error of the product
			switch {
			case v < low || v > high:
			case v != in:
				return strict, v
			case isMultiple(out, unit):
				return strict, out
			default:
				return loose, v
			}
		}
	}
	return loose, in
}

func isMultiple(v, unit float64) bool { return math.Abs(math.Remainder(v, unit)) < 1e-9*unit }
