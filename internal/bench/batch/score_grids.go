package batch

import (
	"fmt"
	"slices"

	"github.com/likewise/likewise"
)

// An ARCScore counts right attempts as the ARC benchmark does. ARC calls a query a test.
type ARCScore struct {
	// Two counts an answer as right if either attempt is, and First only if the first is.
	Two   Accuracies `json:"two_attempts"`
	First Accuracies `json:"first_attempt"`
	// Unscored counts the tasks that are left out because some test's answer is not known.
	Unscored int `json:"unscored"`
}

// add counts one task, and reports whether it could be scored.
func (s *ARCScore) add(ranks []rank) bool {
	if slices.Contains(ranks, unknown) {
		s.Unscored++
		return false
	}
	s.Two.add(ranks, 2)
	s.First.add(ranks, 1)
	return true
}

// A GridScore is the totals of the grid tasks. A task with an error counts as a grid task that was missed.
type GridScore struct {
	ARCScore
	// Hash identifies the data set. It is the SHA-256 of the grids and answers, whatever their names, order and files.
	Hash string `json:"hash"`
	// Duplicates counts the tasks that repeat an earlier one; they are still scored. Same names each group of equal tasks.
	Duplicates int         `json:"duplicates"`
	Same       [][]string  `json:"same,omitempty"`
	Copies     []CopyScore `json:"copies,omitempty"`
	// EffortCutShort counts the tasks whose effort, or that of a copy, was cut short. Their scores may not repeat.
	EffortCutShort int `json:"effort_cut_short,omitempty"`
}

// Accuracies are the three measures in use for ARC.
type Accuracies struct {
	// Tasks counts those with every test right, and Tests the tests that are right.
	Tasks Ratio `json:"tasks"`
	Tests Ratio `json:"tests"`
	// Mean is ARC Prize's score: the mean over tasks of the share of each one's tests that are right.
	Mean float64 `json:"mean_over_tasks"`

	shares float64 // their sum
}

// add counts one task, allowing the given number of attempts at each test.
func (a *Accuracies) add(ranks []rank, attempts rank) {
	var own Ratio
	for _, rank := range ranks {
		own.add(rank != missed && rank <= attempts)
	}
	a.Tasks.add(own.Count == own.Of)
	a.Tests = Ratio{a.Tests.Count + own.Count, a.Tests.Of + own.Of}
	a.shares += own.share()
	a.Mean = a.shares / float64(a.Tasks.Of)
}

// A CopyScore compares tasks with their changed copies. A task is right if every test is, within two attempts.
type CopyScore struct {
	Variation Variation `json:"variation"`
	Tasks     Ratio     `json:"tasks"` // copies that are right
	// Changed counts the tasks that are right only as a copy (Gained), or only as the original (Lost).
	Changed Ratio `json:"changed"`
	Gained  int   `json:"gained"`
	Lost    int   `json:"lost"`
}

func (c *CopyScore) add(originalRight, copyRight bool) {
	c.Tasks.add(copyRight)
	c.Changed.add(originalRight != copyRight)
	if copyRight && !originalRight {
		c.Gained++
	} else if originalRight && !copyRight {
		c.Lost++
	}
}

// gridDetails are the parts of a taskScore that only a grid task has.
type gridDetails struct {
	task, withTruths digest
	copyRight        []bool // for each variation, whether no test of the copy was missed
	effortCutShort   bool   // in the task or in any copy
}

func newGridDetails(r taskResults, truths []likewise.Truth, vary []Variation) *gridDetails {
	grids, _ := gridsOf(r.entry)
	d := &gridDetails{task: grids.digest(), copyRight: slices.Repeat([]bool{true}, len(vary))}
	d.effortCutShort = slices.ContainsFunc(r.results, func(res likewise.Result) bool { return res.EffortCutShort })
	hashed := []string{fmt.Sprint(d.task)}
	for i, truth := range truths {
		if truth.Choice != nil {
			hashed = append(hashed, fmt.Sprint(grids.Test[i], *truth.Choice))
		} else if truth.Output != nil {
			hashed = append(hashed, fmt.Sprint(grids.Test[i], truth.Output.Grid))
		}
		for j, res := range r.results[1:] {
			varied := truth
			if truth.Choice == nil && truth.Output != nil {
				varied.Output = &likewise.Board{Grid: vary[j].change(grids)(truth.Output.Grid)}
			}
			d.copyRight[j] = d.copyRight[j] && rankOf(res.Answers[i], varied) != missed
		}
	}
	d.withTruths = digestOf(hashed...)
	return d
}

// totalGrids sums up the grid tasks. It returns nil if there are none.
func totalGrids(scores []taskScore, vary []Variation) *GridScore {
	if !slices.ContainsFunc(scores, func(s taskScore) bool { return s.grid != nil }) {
		return nil
	}
	var g GridScore
	for _, v := range vary {
		g.Copies = append(g.Copies, CopyScore{Variation: v})
	}
	var digests []digest
	groups := map[digest]int{} // indexes g.Same
	for _, s := range scores {
		if s.err != nil {
			s.grid = &gridDetails{copyRight: make([]bool, len(vary))}
		} else if s.grid == nil {
			continue
		} else if group, seen := groups[s.grid.task]; seen {
			g.Same[group], g.Duplicates = append(g.Same[group], s.name), g.Duplicates+1
		} else {
			groups[s.grid.task], g.Same = len(g.Same), append(g.Same, []string{s.name})
		}
		digests = append(digests, s.grid.withTruths)
		if s.grid.effortCutShort {
			g.EffortCutShort++
		}
		if !g.add(s.ranks) {
			continue
		}
		for i := range g.Copies {
			g.Copies[i].add(!slices.Contains(s.ranks, missed), s.grid.copyRight[i])
		}
	}
	g.Hash = fmt.Sprintf("%x", digestOf(digests...))
	g.Same = slices.DeleteFunc(g.Same, func(names []string) bool { return len(names) == 1 })
	return &g
}
