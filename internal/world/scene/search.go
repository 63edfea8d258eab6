package scene

// Over 100 primitives reach far too many memories for the cover search of package
// search, so scenes have their own. It finds passes (pass.go), whose transforms come
// from abduction (abduce.go), and combines them at least cost (cover.go).

import (
	"cmp"
	"slices"

	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/search/machine"
	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/program"
)

// The bounds on a search count work, so that its result is the same on any machine.
// The unit is a comparison of an object with a target, of about 0.1 µs.
const (
	// networkWork is that of one object in a selector's or relation's network.
	networkWork = 16
	// changesPerWork is how many changes can be looked up in their tables for one unit.
	changesPerWork = 16
	// stateWork is that of recording a way to a state.
	stateWork = 6
	// oneExampleWork is allowed for one example, and four times as much for each further one, up to
	// maxWork. The more programs are tried, the more examples it takes to rule out those that fit by chance.
	oneExampleWork, maxWork = 1 << 17, 1 << 21
	// lesserShare divides that for a loose reading, for each choice, and for a lone example in pictures.
	lesserShare = 4
	// pairWork is added for each pair of an object and a target, so that large boards get one selector too.
	pairWork = 64
	// firstWork is done before passes are first combined. They are combined again whenever it has doubled.
	firstWork = 1 << 10
	// coverBudget is allowed each time that passes are combined.
	coverBudget = 1 << 18
	// maxCandidates bounds the programs that are compared. With more, no answer is called determined.
	maxCandidates = 1 << 12
)

// A searcher holds one search of a reading.
type searcher struct {
	*reading
	examples memory         // the inputs
	queries  []*boardMemory // likewise
	targets  int            // in all the examples
	limit    float64        // what a program must cost less than
	// work is what has been done, of the budget.
	work, budget int

	// The steps on offer. A prelude is a change that may be needed before a selector or relation.
	preludes     []*change // the cheapest first, which changes nothing
	setSteps     []*primitive
	leastSetStep float64

	stored     []*boardMemory // by id
	numbers    map[*observation]int
	abductions abduction // the root, which holds any change
	nearPlaces map[placement]places
	values     map[valueQuery][]*change
	poses      map[poseQuery][]*change

	states        map[string]*state
	leads         leads
	nodes         int
	passes        []*pass
	passByTargets map[string]*pass
	covers        []cover // the cheapest first
}

func (r *reading) newSearcher() *searcher {
	s := &searcher{
		reading:       r,
		limit:         spelledOutCost(r.boards.Outputs),
		numbers:       map[*observation]int{},
		nearPlaces:    map[placement]places{},
		values:        map[valueQuery][]*change{},
		poses:         map[poseQuery][]*change{},
		states:        map[string]*state{},
		passByTargets: map[string]*pass{},
	}
	for i, v := range r.boards.Inputs {
		s.examples = append(s.examples, s.input(v, r.boards.Outputs[i].observations))
	}
	for _, v := range r.boards.Queries {
		s.queries = append(s.queries, s.input(v, nil))
	}
	s.budget = s.allowedWork()
	s.offerSteps()
	s.leads = leads{{state: &state{memory: s.examples, drawn: search.NewSet(s.targets)}}}
	return s
}

// allowedWork is less where more fits by chance. It is least for the puzzles that are better read as figures.
func (s *searcher) allowedWork() int {
	work := oneExampleWork
	if len(s.Inputs) == 1 && s.Inputs[0].picture != nil {
		work /= lesserShare
	}
	for range s.Inputs[1:] {
		work = min(4*work, maxWork)
	}
	for _, b := range s.examples {
		work += pairWork * len(b.objects) * len(b.targets)
	}
	if s.loosenessCost() > 0 {
		work /= lesserShare
	}
	return work
}

// offerSteps leaves out those that could do nothing useful on the examples: changes
// of count if there are no copies, and selectors of a colour or shape that no input has.
func (s *searcher) offerSteps() {
	anyChange := hypothesis(s.changes())
	shapes := s.shapeChanges(s.primitives)
	for _, c := range shapes {
		c.cost += s.avoidablePictureCost(s.shapeOf(c.apply(object{})))
	}
	slices.SortStableFunc(shapes, byCost)
	anyChange[shapeStage] = append([]*change{{}}, shapes...)

	counted, present := false, map[question]bool{}
	for _, b := range s.examples {
		counted = counted || slices.ContainsFunc(b.targets, func(seen *observation) bool { return seen.start[countFactor] > 1 })
		for _, o := range b.objects {
			seen := s.features(o)
			present[question{"colour", seen.Colour}], present[question{"shape", seen.Shape}] = true, true
			counted = counted || o.symbol[countFactor] > 1
		}
	}
	s.preludes = s.allPreludes()
	if !counted {
		anyChange[countStage] = []*change{{}}
		s.preludes = slices.DeleteFunc(slices.Clone(s.preludes), func(c *change) bool { return c.tables[countFactor] != nil })
	}
	s.abductions.held, s.leastSetStep = []hypothesis{anyChange}, world.Impossible
	for i := range s.primitives {
		switch p := &s.primitives[i]; {
		case p.stage != setStage:
		case p.selector != "colour" && p.selector != "shape", present[question{p.selector, p.category}]:
			s.setSteps, s.leastSetStep = append(s.setSteps, p), min(s.leastSetStep, p.Cost)
		}
	}
}

// advance goes on until the search has done so much work in all, and looks only for
// programs that cost less than limit. It reports whether there is more to do.
func (s *searcher) advance(work int, limit float64) bool {
	s.limit = min(s.limit, limit)
	busy := func() bool {
		return len(s.leads) > 0 && s.work < s.budget && !s.timeIsUp()
	}
	if !busy() && s.targets > 0 {
		return false
	}
	for s.work < work && busy() {
		s.follow()
	}
	s.findCovers()
	return busy()
}

// candidates returns the cheapest program that was found, and then the others that cost less than rivalMargin more.
func (s *searcher) candidates() []candidate {
	candidates := spell(s.covers, s.limit)
	for i, c := range candidates {
		candidates[i].cost += s.rankCost(c.Program)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	return candidates
}

// verdict compares the answer that p gives to a query with those of the candidates.
func (s *searcher) verdict(p program.Program, query *boardMemory, candidates []candidate) search.Verdict {
	drawn := s.outs(p, query)
	answer := s.answer(drawn)
	compared := map[string]bool{string(drawn.appendKey(nil)): true}
	for _, c := range candidates {
		if !s.grace.Spend(1) {
			return search.Verdict{}
		}
		drawn = s.outs(c.Program, query)
		key := string(drawn.appendKey(nil))
		if compared[key] {
			continue
		}
		compared[key] = true
		if other := s.answer(drawn); len(other) != len(answer) || len(s.merge(other, answer)) != len(answer) {
			return search.Verdict{Rival: c.Program}
		}
	}
	return search.Verdict{Determined: len(candidates) < maxCandidates && s.targets > 0 && !s.timeIsUp()}
}

// outs returns the boards at which p runs out.
func (s *searcher) outs(p program.Program, input *boardMemory) memory {
	return machine.New([]*boardMemory{input}, func(word string, at []*boardMemory) []*boardMemory {
		return []*boardMemory{s.after(at[0], &s.primitives[s.indexOf(word)])}
	}).Run(p...)
}

// answer returns the distinct objects of some boards.
func (s *searcher) answer(boards memory) (objects []object) {
	for _, b := range boards {
		objects = s.merge(objects, b.objects)
	}
	return objects
}
