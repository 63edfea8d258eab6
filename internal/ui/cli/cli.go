// Package cli is the command line. It turns flags into calls and results into
// text, with a file for each command; the work is done by the packages below it.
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

	"github.com/spf13/cobra"
)

// A status is an exit status. A command returns one as its error when it has already told the user what went
// wrong.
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

	stdout := &standardOutput{w: os.Stdout}
	root := newRoot(stdout)
	err := checkDashes(root, os.Args[1:])
	if err == nil {
		err = stdout.report(root.ExecuteContext(ctx))
	}
	if s, ok := errors.AsType[status](err); ok || err == nil {
		return int(s)
	}
	if errors.Is(err, context.Canceled) {
		printError(os.Stderr, errors.New("interrupted"))
		return int(incomplete)
	}
	printError(os.Stderr, err)
	return int(badInput)
}

// helpWidth is where the help of a flag wraps.
const helpWidth = 100

// List commands in the order in which they were added, not by name.
func init() { cobra.EnableCommandSorting = false }

func newRoot(stdout io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:   "likewise",
		Short: "Solve visual analogies with programs of learned transforms",
		Long: `Shown pictures before and after a change, likewise finds a short program of
learned neural transforms that explains them, and draws the answer for a new picture.

Each command's --help has examples, whose files come with likewise.`,
		Example: `  likewise solve examples/before.png examples/after.png examples/query.png --out answer.png
  likewise generate tasks --count 100 | likewise eval -`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(stdout)
	root.SetFlagErrorFunc(flagError)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", fmt.Sprint(".FlagUsagesWrapped ", helpWidth, " ")))
	addSection(root, "Solving", newSolve(), newServe(), newApply(), newEval(), newGenerate(), newCheck())
	addSection(root, "Learning", newTrain(), newTeach(), newAlign())
	addSection(root, "Experiments", newReproduce(), newSweep())
	root.AddCommand(newWorker())

	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.InitDefaultCompletionCmd()
	// The last command is the one for completion scripts, which cobra has just added.
	added := root.Commands()
	needsSubcommand(added[len(added)-1]).Short = "Print a script that completes commands in bash, zsh, fish or PowerShell"
	return root
}

// addSection adds commands under a heading of the parent's help.
func addSection(parent *cobra.Command, title string, commands ...*cobra.Command) {
	parent.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	parent.AddCommand(commands...)
}

// needsSubcommand makes it an error to run cmd without one of its subcommands.
func needsSubcommand(cmd *cobra.Command) *cobra.Command {
	// Accept any arguments and flags, so that the error is about the mistyped subcommand and not about what
	// follows it.
	cmd.Args, cmd.FParseErrWhitelist.UnknownFlags = cobra.ArbitraryArgs, true
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		return usageError(cmd, fmt.Errorf("%s takes %s", cmd.Name(), either(names)))
	}
	return cmd
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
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

var noArguments = needs(0, 0, "only flags, with commas between the values of one")

// release is set by the linker in a release's binary.
var release string

// version returns the release's version, or else the module's, which the go command derives from the commit if it
// can.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "v0.0.0-devel"
}
