package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/search"
	"github.com/likewise/likewise/internal/solve/builtin"
	"github.com/likewise/likewise/internal/world/grid/gridworld"
	"github.com/likewise/likewise/internal/world/paper"
)

// solverFlags are the flags of every command that runs a world.
type solverFlags struct {
	batch.Solver
	world string
	guide string
	grid  gridSize
	json  bool
}

func (f *solverFlags) declareWorld(cmd *cobra.Command) {
	flag(cmd, &f.world, "world", anyText("NAME", namesOrFiles(modelTypes, builtin.Names()...)),
		strings.Join(builtin.Names(), ", ")+", or a model file from train or teach (default: chosen from the input)")
	flag(cmd, &f.grid, "grid", kind[gridSize]{placeholder: "COLUMNSxROWS", parse: parseGridSize},
		"a scene's grid, such as 5x4 (default: found from the pictures)")
	encodingFlag(cmd)
}

func (f *solverFlags) declareSearch(cmd *cobra.Command) {
	o := &f.Options
	f.Timeout, o.Search = 10*time.Second, "cover"
	flag(cmd, &f.Timeout, "timeout", durationFrom(0), "time for each task, or 0 for no limit; a sheet has the default for each of its puzzles")
	flag(cmd, &o.Effort, "effort", kind[float64]{placeholder: "N", parse: search.ParseEffort},
		"work for each task of grids, for the same result on any machine; 1 is about a second of one core; --timeout still applies; no effect on other tasks")
	f.declareWorld(cmd)
	flag(cmd, &o.Search, "search", oneOf(search.Names()...), "the search")
	flag(cmd, &o.Depth, "depth", positive, fmt.Sprintf("bfs, pruned and beam try programs of up to N steps (default %d)", search.DefaultDepth))
	flag(cmd, &o.Width, "width", positive, fmt.Sprintf("beam keeps N programs of each length (default %d)", search.DefaultWidth))
	flag(cmd, &f.guide, "guide", anyText("NAME", namesOrFiles(modelTypes, "rules", "learned")),
		"what ranks beam's programs: rules, learned, or a file from train guide (default rules)")
	flag(cmd, &o.Match, "match", oneOf(paper.Matchers...), "how to compare unseen shapes (default learned)")
	part := oneOf(gridworld.Parts...)
	parsePart := part.parse
	part.help += ", or a primitive's name"
	part.parse = func(text string) (string, error) {
		if gridworld.CheckParts([]string{text}) == nil {
			return text, nil
		}
		return parsePart(text)
	}
	listFlag(cmd, &o.Without, "without", part, "leave out parts of the grid world")
}

// A gridSize is the value of --grid. The zero value means that the size is found from the pictures.
type gridSize struct{ columns, rows int }

func parseGridSize(text string) (gridSize, error) {
	columns, rows, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
	var g gridSize
	g.columns, _ = strconv.Atoi(columns) // zero is refused below
	g.rows, _ = strconv.Atoi(rows)
	if min(g.columns, g.rows) < 1 {
		return g, errors.New("use columns and rows, such as 5x4")
	}
	return g, nil
}

func (g gridSize) String() string {
	if g.rows == 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", g.columns, g.rows)
}

// prepare loads the files that the flags name, and checks that the flags go together.
func (f *solverFlags) prepare(cmd *cobra.Command) (err error) {
	f.EachPuzzle = !cmd.Flags().Changed("timeout")
	f.Options.Columns, f.Options.Rows = f.grid.columns, f.grid.rows
	if f.world != "" {
		if f.Options.World, err = likewise.LoadWorld(f.world); err != nil {
			return err
		}
	}
	if f.guide != "" {
		if f.Options.Guide, err = likewise.LoadGuide(f.guide); err != nil {
			return err
		}
	}
	return f.Options.Check()
}
