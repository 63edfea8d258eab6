package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/experiment"
	"github.com/likewise/likewise/internal/bench/report"
)

type reproduceCommand struct {
	experiment.Options
	runFlags
	suite *experiment.Suite
}

func newReproduce() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reproduce",
		Short:   "Repeat a paper's experiments, and write a report",
		Example: "  likewise reproduce analogies --quick --out report",
	}
	for _, suite := range experiment.Suites {
		cmd.AddCommand(newSuite(suite))
	}
	return needsSubcommand(cmd)
}

func newSuite(suite *experiment.Suite) *cobra.Command {
	c := reproduceCommand{suite: suite}
	cmd := &cobra.Command{
		Use:   suite.Name,
		Short: suite.Title,
		Long: `Runs each experiment on all cores, by default over three seeds, and writes
index.html and results.json. Each finished run is kept in the folder, so after
an interruption the same command does only what is missing.`,
		Example: fmt.Sprintf("  likewise reproduce %s --quick --out report", suite.Name),
		Args:    noArguments,
		RunE:    c.run,
	}
	c.Dir = "report"
	flag(cmd, &c.Dir, "out", outFolder, "write the report to DIR")
	cmd.Flags().BoolVar(&c.Quick, "quick", false, "measure fewer points, and train briefly")
	if suite.HasFullSize() {
		cmd.Flags().BoolVar(&c.FullSize, "full-size", false, "train the paper's networks on sets of its own sizes, from one seed")
	}
	listFlag(cmd, &c.Only, "only", oneOf(suite.IDs()...), "run and report only some experiments")
	seedFlag(cmd, &c.Seed, "the seed from which those of the runs come")
	c.declare(cmd)
	return cmd
}

func (c *reproduceCommand) run(cmd *cobra.Command, _ []string) error {
	if c.Quick && c.FullSize {
		return usageError(cmd, errors.New("--quick and --full-size are opposites; give one of them"))
	}
	start := time.Now()
	study, err := c.suite.Plan(c.Options)
	if err != nil {
		return err
	}
	if err := c.do(cmd, study.Plan); err != nil {
		return err
	}
	r, err := study.Report()
	if err != nil {
		return err
	}
	printWrote(cmd, filepath.Join(c.Dir, report.PageFile)+" and "+report.ResultsFile, start)
	return tabulate(cmd, func(w io.Writer) {
		for _, section := range r.Sections {
			for _, claim := range section.Claims {
				fmt.Fprintf(w, "%s\t%s\t%s\n", section.ID, claim.Verdict(), claim.Text)
			}
		}
	})
}
