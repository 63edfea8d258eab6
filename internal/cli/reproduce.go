package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/experiment"
	"github.com/likewise/likewise/internal/report"
)

type reproduceCommand struct {
	experiment.Options
	place
	suite *experiment.Suite
}

func newReproduce() *cobra.Command {
	var names []string
	cmd := &cobra.Command{
		Use:     "reproduce",
		Short:   "Repeat a paper's experiments, and write a report",
		Example: "  likewise reproduce analogies --quick --out report",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("reproduce takes "+strings.Join(names, " or ")))
		},
		// A wrong name is the fault to report, whatever flags follow it.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	for _, suite := range experiment.Suites {
		names = append(names, suite.Name)
		cmd.AddCommand(newSuite(suite))
	}
	return cmd
}

func newSuite(suite *experiment.Suite) *cobra.Command {
	c := reproduceCommand{suite: suite}
	cmd := &cobra.Command{
		Use:   suite.Name,
		Short: suite.Title,
		Long: `Runs each experiment over three seeds on all cores, and writes index.html and
results.json. Each finished run is kept in the folder, so after an interruption
the same command does only what is missing.

Experiments: ` + strings.Join(suite.IDs(), " "),
		Example: fmt.Sprintf(`  likewise reproduce %s --quick --out report
  likewise reproduce %[1]s --only %s --seed 2 --out report`, suite.Name, suite.IDs()[0]),
		Args: needs(0, 0, "no arguments"),
		RunE: c.run,
	}
	cmd.Flags().StringVarP(&c.Dir, "out", "o", "report", "write the report to the folder `DIR`")
	cmd.Flags().Uint64Var(&c.Seed, "seed", 1, "the seed from which those of the runs come")
	cmd.Flags().BoolVar(&c.Quick, "quick", false, "measure fewer points, and train briefly")
	cmd.Flags().StringSliceVar(&c.Only, "only", nil, "run and report only these `EXPERIMENTS`")
	c.declare(cmd)
	return cmd
}

func (c *reproduceCommand) run(cmd *cobra.Command, _ []string) error {
	if c.Dir == "" {
		return usageError(cmd, errors.New("--out needs a folder"))
	}
	slurm, err := c.slurm(cmd)
	if err != nil {
		return err
	}
	study, err := c.suite.Plan(c.Options)
	if err != nil {
		return err
	}
	study.Slurm = slurm
	stderr, start := cmd.ErrOrStderr(), time.Now()
	fmt.Fprintf(stderr, "%d of %d runs to do\n", len(study.Missing()), study.Len())
	bar := newProgress(stderr)
	r, err := study.Run(cmd.Context(), bar.advance)
	if bar.finish(); err != nil {
		if cmd.Context().Err() != nil {
			fmt.Fprintf(stderr, "%d runs are left; the same command goes on from here\n", len(study.Missing()))
		}
		return err
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, section := range r.Sections {
		for _, claim := range section.Claims {
			fmt.Fprintf(table, "%s\t%s\t%s\n", section.ID, claim.Verdict(), claim.Text)
		}
	}
	err = table.Flush()
	fmt.Fprintf(stderr, "wrote %s and %s after %v\n",
		printable(filepath.Join(c.Dir, report.PageFile)), report.ResultsFile, duration(time.Since(start).Seconds()))
	return err
}
