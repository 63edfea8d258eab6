// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A status is an exit status. As an error, it has already been explained to the user.
type status int

const (
	success    status = 0
	incomplete status = 1 // some task has no program, or the run was interrupted
	badInput   status = 2
)

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

// Main runs the command in os.Args and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the process at once

	err := newRoot().ExecuteContext(ctx)
	if s, ok := errors.AsType[status](err); ok || err == nil {
		return int(s)
	}
	if errors.Is(err, context.Canceled) {
		complain(os.Stderr, errors.New("interrupted"))
		return int(incomplete)
	}
	complain(os.Stderr, err)
	return int(badInput)
}

func complain(w io.Writer, err error) {
	prefix := "likewise: "
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(w, prefix+printable(strings.TrimSpace(line)))
		prefix = "  "
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "likewise",
		Short: "Solve visual analogies with programs of learned transforms",
		Long: `Shown pictures before and after a change, likewise finds a short program of
learned neural transforms that explains them, and draws the answer for a new picture.`,
		Example: `  likewise solve before.png after.png query.png --out answer.png
  likewise generate tasks --count 100 | likewise eval -`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(newSolve(), newApply(), newEval(), newGenerate(), newTrain(), newTeach(), newReproduce(), newAlign())
	root.AddCommand(newSweep(), newWorker())
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}

// flagError says what to type for a time that lacks its unit.
func flagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok && bad.GetFlag().Value.Type() == "duration" {
		seconds := bad.GetValue() + "s"
		if _, err := time.ParseDuration(seconds); err == nil {
			return fmt.Errorf("--%s is %q (give a time with its unit, such as %s)", bad.GetFlag().Name, bad.GetValue(), seconds)
		}
	}
	return usageError(cmd, err)
}

// needs checks that a command has from least to most arguments, and otherwise says what it wants.
func needs(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return usageError(cmd, fmt.Errorf("%s takes %s", cmd.Name(), what))
		}
		return nil
	}
}

// within checks the range of a flag.
func within[T int | float64](flag string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("--%s is %v, outside %v to %v", flag, value, least, most)
}

// version is the module's, which the go command takes from the commit where it can.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "v0.0.0-devel"
}
