package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/batch"
	"github.com/likewise/likewise/internal/paper"
)

// solverFlags are the flags of every command that runs a world.
type solverFlags struct {
	batch.Solver
	world string
	grid  string
	guide string
	json  bool
}

func (f *solverFlags) addWorld(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.world, "world", "", "paper, scene, grid, or a model `FILE` from likewise train (default: chosen from the input)")
	cmd.Flags().StringVar(&f.grid, "grid", "", "a scene's `COLUMNSxROWS`, such as 5x4 (default: found from the pictures)")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
}

func (f *solverFlags) addSearch(cmd *cobra.Command) {
	f.addWorld(cmd)
	cmd.Flags().StringVar(&f.Options.Search, "search", "cover", "the search's `NAME`: cover, bfs, pruned or beam")
	cmd.Flags().IntVar(&f.Options.Depth, "depth", 0, fmt.Sprintf("bfs, pruned and beam try programs of up to `N` steps (default %d)", paper.DefaultDepth))
	cmd.Flags().IntVar(&f.Options.Width, "width", 0, fmt.Sprintf("beam keeps `N` programs of each length (default %d)", paper.DefaultWidth))
	cmd.Flags().StringVar(&f.guide, "guide", "", "what ranks beam's programs: rules, learned, or a `FILE` from likewise train guide (default rules)")
	cmd.Flags().StringVar(&f.Options.Match, "match", "", "compare unseen shapes by `NAME`: "+strings.Join(paper.Matchers, ", ")+" (default learned)")
	cmd.Flags().StringSliceVar(&f.Options.Without, "without", nil, "leave out `PARTS` of the grid world: "+strings.Join(likewise.GridParts(), ", "))
	cmd.Flags().DurationVar(&f.Timeout, "timeout", 10*time.Second, "time for each task, or 0 for no limit")
}

// prepare checks the flags and loads the world that they name.
func (f *solverFlags) prepare() (err error) {
	if f.Timeout < 0 {
		return errors.New("--timeout is negative")
	}
	if f.world != "" {
		if f.Options.World, err = likewise.LoadWorld(f.world); err != nil {
			return err
		}
	}
	if f.grid != "" {
		columns, rows, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(f.grid), "x")
		f.Options.Columns, _ = strconv.Atoi(columns) // zero is refused below
		f.Options.Rows, _ = strconv.Atoi(rows)
		if min(f.Options.Columns, f.Options.Rows) < 1 {
			return fmt.Errorf("--grid is %q (use columns and rows, such as 5x4)", f.grid)
		}
	}
	if f.guide != "" {
		if f.Options.Guide, err = likewise.LoadGuide(f.guide); err != nil {
			return err
		}
	}
	return f.Options.Check()
}
