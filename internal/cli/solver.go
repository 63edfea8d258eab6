package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/batch"
)

// solverFlags are the flags of every command that runs a world.
type solverFlags struct {
	batch.Solver
	world string
	json  bool
}

func (f *solverFlags) addWorld(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.world, "world", "", "paper, or a model `FILE` from likewise train (default: chosen from the input)")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
}

func (f *solverFlags) addSearch(cmd *cobra.Command) {
	f.addWorld(cmd)
	cmd.Flags().StringVar(&f.Options.Search, "search", "cover", "the search's `NAME`: cover")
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
	return f.Options.Check()
}
