package theory

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/likewise/likewise/internal/bench/sweep"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/lab"
)

// A Grid is every combination of some tasks, networks and training sizes.
type Grid struct {
	Tasks, Networks []string
	Sizes           []int // none means each recipe's own
	// Base holds the other settings of every trial.
	Base lab.Trial
}

// A Cell is a trial of a grid, and its outcome for each seed.
type Cell struct {
	Trial    lab.Trial     `json:"trial"`
	Outcomes []lab.Outcome `json:"outcomes"`
}

// maxRuns is about as many result files as a folder holds with ease.
const maxRuns = 100_000

// Plan adds the grid's runs to p, and returns the cells that p will fill. It
// leaves out each network that cannot take a task, and says why, unless that leaves nothing.
func (g Grid) Plan(p *sweep.Plan, seeds []uint64) (cells []Cell, skipped []error, err error) {
	sizes := distinct(g.Sizes)
	if len(sizes) == 0 {
		sizes = []int{0}
	}
	if runs := len(g.Tasks) * len(g.Networks) * len(sizes) * len(seeds); runs == 0 || runs > maxRuns {
		return nil, nil, fmt.Errorf("a sweep has 1 to %d runs, not %d", maxRuns, runs)
	}
	if err := g.checkNames(); err != nil {
		return nil, nil, err
	}
	for _, task := range distinct(g.Tasks) {
		for _, network := range distinct(g.Networks) {
			t := g.Base
			t.Task, t.Network = task, network
			if _, err := t.Resolve(); err != nil {
				skipped = append(skipped, fmt.Errorf("%s on %s: %w", network, task, err))
				continue
			}
			for _, t.Samples = range sizes {
				resolved, err := t.Resolve()
				if err != nil {
					return nil, nil, err
				}
				cells = append(cells, Cell{resolved, Trials.Add(p, resolved, seeds...)})
			}
		}
	}
	if len(cells) == 0 {
		return nil, nil, errors.Join(skipped...)
	}
	return cells, skipped, nil
}

// checkNames refuses a misspelled name, which [Grid.Plan] would otherwise skip like a network that cannot take a task.
func (g Grid) checkNames() error {
	for _, task := range g.Tasks {
		if _, err := lab.Find(task); err != nil {
			return err
		}
	}
	for _, network := range g.Networks {
		if _, err := lab.FindNetwork(network); err != nil {
			return err
		}
	}
	return nil
}

// distinct returns the first of each value, in order.
func distinct[T comparable](values []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Clone(values), func(v T) bool {
		again := seen[v]
		seen[v] = true
		return again
	})
}

// A Summary is what a [Grid] found, as it is stored.
type Summary struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Seeds   []uint64 `json:"seeds"`
	Cells   []Cell   `json:"cells"`
}

// NewSummary sums up cells whose runs are done.
func NewSummary(seeds []uint64, cells []Cell) Summary {
	return Summary{Format: "likewise-sweep", Version: 1, Seeds: seeds, Cells: cells}
}

// Save writes the summary as JSON.
func (s Summary) Save(path string) error {
	data, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return err
	}
	return disk.Write(path, append(data, '\n'))
}
