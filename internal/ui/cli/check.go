package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/bench/batch"
	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/solve"
	"github.com/likewise/likewise/internal/solve/check"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// The exit statuses that check has besides success and badInput.
const (
	flawed    status = 1
	undecided status = 3
)

type checkCommand struct {
	checker      batch.Checker
	form         formFlags
	choices      []string
	json, strict bool

	// The numbers of puzzles so far.
	sound, flawed, unsure, errors int
	keys                          check.Tally
}

func newCheck() *cobra.Command {
	c := checkCommand{checker: batch.Checker{Timeout: 30 * time.Second}}
	cmd := &cobra.Command{
		Use:   "check TASK... | SHEET | BEFORE AFTER QUERY | FIGURE...",
		Short: "Check that puzzles have exactly one answer",
		Long: `Check takes puzzles with choices, as solve does. It solves each without sight of
its answer, and says whether exactly one choice fits and whether that is the author's.
It names any second answer with the rule that defends it, and choices that are the
same figure. It warns if the answer can be picked without the question.

Check knows only the solver's rules. If none settles a puzzle, it says that it is unsure.

Exit status: 0 all sound, 1 some puzzle is flawed, 2 bad input or usage,
3 no flaw was found but some puzzle is unsure.`,
		Example: `  likewise check examples/puzzle
  cd examples/choice
  likewise check before.png after.png query.png --choice a.png --choice b.png --choice c.png --json`,
		ValidArgsFunction: files(pictureTypes, taskTypes),
		Args:              needs(1, math.MaxInt, "task files, folders, a sheet or pictures"),
		RunE:              c.run,
	}
	c.form.declare(cmd)
	c.form.declareSheet(cmd)
	cmd.Flags().StringArrayVar(&c.choices, "choice", nil, "a `BOARD` that may be the answer; give the flag once for each")
	completeFlag(cmd, "choice", files(pictureTypes, jsonTypes))
	cmd.Flags().BoolVar(&c.strict, "strict", false, "count a warning as a flaw")
	jsonFlag(cmd, &c.json)
	encodingFlag(cmd)
	flag(cmd, &c.checker.Timeout, "timeout", durationFrom(0), "time for each puzzle, or 0 for no limit")
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.form.checkChoices(c.choices); err != nil {
		return err
	}
	warnOfOrder(cmd, args)
	for _, source := range c.choices {
		choice, err := taskfile.ReadBoard(inputOf(cmd), source)
		if err != nil {
			return err
		}
		c.checker.Choices = append(c.checker.Choices, choice)
	}
	entries, err := c.form.entries(cmd, args)
	if err != nil {
		return err
	}
	if err := c.checker.Check(cmd.Context(), entries, func(q batch.Checked) error { return c.report(cmd, q) }); err != nil {
		return err
	}
	total := c.sound + c.flawed + c.unsure
	if total > 1 && !c.json {
		fmt.Fprintf(cmd.OutOrStdout(), "%s: %d sound, %d flawed, %d unsure\n", counted(total, "puzzle"), c.sound, c.flawed, c.unsure)
	}
	place, times := c.keys.Favourite()
	if times > 0 {
		printError(cmd.ErrOrStderr(), fmt.Errorf("the answer is the %s choice in %d of the %d puzzles, so its place gives it away", ordinal(place+1), times, total))
	}
	switch {
	case c.errors > 0:
		return badInput
	case c.flawed > 0, c.strict && times > 0:
		return flawed
	case c.unsure > 0:
		return undecided
	}
	return nil
}

// checkLine is the line of JSON for one puzzle. Choices count from 0.
type checkLine struct {
	Task        string        `json:"task"`
	Puzzle      string        `json:"puzzle,omitempty"`
	Status      check.Verdict `json:"status"`
	Choice      *int          `json:"choice,omitempty"`
	Guess       *int          `json:"guess,omitempty"`
	Key         *int          `json:"key,omitempty"`
	Confidence  float64       `json:"confidence"`
	Explanation string        `json:"explanation"`
	Rivals      []check.Rival `json:"rivals,omitempty"`
	Same        [][]int       `json:"same,omitempty"`
	Giveaway    string        `json:"giveaway,omitempty"`
	Labels      []string      `json:"labels,omitempty"`
}

func newCheckLine(q batch.Checked) checkLine {
	line := checkLine{Task: q.Task, Puzzle: q.Puzzle, Status: q.Verdict(q.Key), Key: q.Key, Rivals: q.Rivals, Same: q.Twins}
	line.Confidence, line.Explanation = math.Round(100*q.Confidence)/100, q.Explanation
	switch {
	case q.TimedOut:
		line.Explanation = "The time ran out (--timeout allows more)."
	case q.Fits:
		line.Choice = &q.Answer
	default:
		line.Guess = &q.Answer
	}
	if q.GivesAway(q.Key) {
		line.Giveaway = "least typical"
		if q.Standout.Typical {
			line.Giveaway = "most typical"
		}
	}
	if cmp.Or(q.Labels...) != "" {
		line.Labels = q.Labels
	}
	return line
}

// report prints and counts the outcome for one puzzle.
func (c *checkCommand) report(cmd *cobra.Command, q batch.Checked) error {
	if q.Err != nil {
		c.errors++
		if printError(cmd.ErrOrStderr(), q.Err); c.json {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(errorLine{q.Task, "error", q.Err.Error()})
		}
		return nil
	}
	line := newCheckLine(q)
	switch {
	case line.Status.IsFlaw(), c.strict && line.Giveaway != "":
		c.flawed++
	case line.Status == check.Unsure:
		c.unsure++
	default:
		c.sound++
	}
	if answer := cmp.Or(line.Key, line.Choice); answer != nil {
		c.keys.Add(*answer, len(q.Labels))
	}
	if c.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(line)
	}
	var text bytes.Buffer
	printCheck(&text, q, line)
	_, err := text.WriteTo(cmd.OutOrStdout())
	return err
}

func printCheck(w io.Writer, q batch.Checked, line checkLine) {
	name := func(choice int) string {
		if label := q.Labels[choice]; label != "" {
			return "(" + label + ")"
		}
		return fmt.Sprintf("the %s choice", ordinal(choice+1))
	}
	fmt.Fprintf(w, "%s: %s\n", printable(q.Name()), checkHeading(q, line.Status))
	switch sure := solve.Percent(q.Confidence); {
	case q.TimedOut:
		field(w, "note", line.Explanation)
		return
	case q.Fits || line.Status == check.Ambiguous:
		field(w, "answer", fmt.Sprintf("%s, %s sure. %s", name(q.Answer), sure, q.Explanation))
	default:
		field(w, "guess", fmt.Sprintf("%s, %s sure. %s", name(q.Answer), sure, q.Explanation))
	}
	keyIsRival := false
	for _, rival := range q.Rivals {
		field(w, "or", name(rival.Choice)+". "+rival.Rule)
		keyIsRival = keyIsRival || q.Key != nil && *q.Key == rival.Choice
	}
	if q.Key != nil && *q.Key != q.Answer {
		text := "The author's answer is " + name(*q.Key) + "."
		if !keyIsRival && q.Fits {
			text += " " + q.Reasons[*q.Key]
		}
		field(w, "key", strings.TrimSpace(text))
	}
	for _, set := range q.Twins {
		var names []string
		for _, choice := range set {
			names = append(names, name(choice))
		}
		field(w, "same", role.List(names)+" are the same figure.")
	}
	if line.Giveaway != "" {
		field(w, "warning", fmt.Sprintf("The answer can be picked without the question: %s is the %s of the choices.", name(q.Standout.Choice), line.Giveaway))
	}
}

func checkHeading(q batch.Checked, verdict check.Verdict) string {
	switch verdict {
	case check.Sound:
		if q.Key != nil {
			return "sound: exactly one choice fits, and it is the author's"
		}
		return "sound: exactly one choice fits"
	case check.Ambiguous:
		return "ambiguous: more than one choice can be defended"
	case check.Disputed:
		return "disputed: one choice fits, but it is not the author's"
	case check.Unanswerable:
		return "unanswerable: no choice fits the rule that I find"
	case check.Repetitive:
		return "repetitive: some wrong choices are the same figure"
	default:
		return "unsure: I found no flaw, but cannot confirm the answer"
	}
}
