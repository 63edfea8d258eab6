package cli

// Each flag is declared with the kind of value that it takes. The kind supplies the flag's parsing, its error
// message, part of its help, and its shell completion.

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A kind is a type of value that flags can take, such as a whole number in a range.
type kind[T any] struct {
	placeholder string // stands for the value in the help
	// The error from parse says what to write instead. flagError adds the flag's name and the bad value.
	parse    func(text string) (T, error)
	complete cobra.CompletionFunc // nil offers nothing
	help     string               // is appended to the flag's own help
}

// usage returns a flag's help text with the kind's help added, before any remark on the default.
func (k kind[T]) usage(text string) string {
	if meaning, remark, ok := strings.Cut(text, " (default"); ok {
		return meaning + k.help + " (default" + remark
	}
	return text + k.help
}

// shorthands are the same in every command.
var shorthands = map[string]string{"out": "o", "count": "n"}

// flag declares a flag, whose default is what dst holds now.
func flag[T any](cmd *cobra.Command, dst *T, name string, k kind[T], usage string) {
	declareFlag(cmd, name, &single[T]{k, dst}, k.complete, k.usage(usage))
}

// listFlag declares a flag that takes values with commas between them, and may be repeated.
func listFlag[T comparable](cmd *cobra.Command, dst *[]T, name string, k kind[T], usage string) {
	var complete cobra.CompletionFunc
	if k.complete != nil {
		complete = lastOfList(k.complete)
	}
	declareFlag(cmd, name, &list[T]{kind: k, dst: dst}, complete, k.usage(usage))
}

func declareFlag(cmd *cobra.Command, name string, value pflag.Value, complete cobra.CompletionFunc, usage string) {
	cmd.Flags().SortFlags = false
	cmd.Flags().VarP(value, name, shorthands[name], usage)
	if complete != nil {
		completeFlag(cmd, name, complete)
	}
}

func seedFlag(cmd *cobra.Command, dst *uint64, usage string) {
	*dst = 1
	parse := func(text string) (uint64, error) { return strconv.ParseUint(text, 10, 64) }
	flag(cmd, dst, "seed", inRange("N", parse, 0, math.MaxUint64, "use a whole number from 0"), usage)
}

func jsonFlag(cmd *cobra.Command, dst *bool) {
	cmd.Flags().BoolVar(dst, "json", false, "print JSON in place of text")
}

// single and list implement pflag.Value, for [flag] and [listFlag].
type single[T any] struct {
	kind[T]
	dst *T
}

func (s *single[T]) Type() string { return s.placeholder }

func (s *single[T]) String() string { return fmt.Sprint(*s.dst) }

func (s *single[T]) Set(text string) (err error) {
	*s.dst, err = s.parse(text)
	return err
}

type list[T comparable] struct {
	kind[T]
	dst   *[]T
	given bool // whether Set has replaced the default
}

func (l *list[T]) Type() string { return l.placeholder + ",..." }

func (l *list[T]) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(*l.dst), "[]"), " ", ",")
}

func (l *list[T]) Set(text string) error {
	if !l.given {
		*l.dst, l.given = nil, true
	}
	for item := range strings.SplitSeq(text, ",") {
		value, err := l.parse(strings.TrimSpace(item))
		if err != nil {
			return err
		}
		if !slices.Contains(*l.dst, value) {
			*l.dst = append(*l.dst, value)
		}
	}
	return nil
}

// checkDashes refuses a flag's name after one dash, since -out would be read as -o ut.
func checkDashes(root *cobra.Command, args []string) error {
	cmd, _, _ := root.Find(args) // an unknown command is cobra's to report
	for _, arg := range args {
		if arg == "--" {
			break
		}
		name, _, _ := strings.Cut(arg, "=")
		if name, dashed := strings.CutPrefix(name, "-"); dashed && cmd.Flags().Lookup(name) != nil {
			return fmt.Errorf("-%s needs two dashes (write --%[1]s)", name)
		}
	}
	return nil
}

// flagError words the error for a bad value in the same way for every flag: the flag, the value and what to write
// instead.
func flagError(cmd *cobra.Command, err error) error {
	bad, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok || bad.GetFlag().Value.Type() == "bool" {
		return usageError(cmd, err)
	}
	return fmt.Errorf("--%s is %.80q (%w)", bad.GetFlag().Name, bad.GetValue(), bad.Unwrap())
}

// unlimited is the upper bound for a number whose real limit depends on other settings, and is checked later.
const unlimited = math.MaxInt32

var positive = wholeNumber(1, unlimited)

func wholeNumber(least, most int) kind[int] {
	return kind[int]{placeholder: "N", parse: func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		switch {
		case err == nil && n >= least && n <= most:
			return n, nil
		case most == unlimited && n < most:
			return 0, fmt.Errorf("use a whole number from %d", least)
		}
		return 0, fmt.Errorf("use a whole number from %d to %d", least, most)
	}}
}

// inRange is the kind of a value that parses, and lies from least to most. Any other gets the remedy as its error.
func inRange[T cmp.Ordered](placeholder string, parse func(string) (T, error), least, most T, remedy string) kind[T] {
	return kind[T]{placeholder: placeholder, parse: func(text string) (T, error) {
		value, err := parse(text)
		if err == nil && value >= least && value <= most {
			return value, nil
		}
		return value, errors.New(remedy)
	}}
}

func parseFloat(text string) (float64, error) { return strconv.ParseFloat(text, 64) }

func number(least, most float64) kind[float64] {
	return inRange("X", parseFloat, least, most, fmt.Sprintf("use a number from %v to %v", least, most))
}

var aboveZero = inRange("X", parseFloat, math.SmallestNonzeroFloat64, math.MaxFloat32, "use a number above 0")

// durationFrom is the kind of a duration that is at least the given one.
func durationFrom(least time.Duration) kind[time.Duration] {
	return kind[time.Duration]{placeholder: "TIME", parse: func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(text)
		if err == nil && d >= least {
			return d, nil
		}
		example := "10s"
		if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 {
			example = text + "s"
		}
		return 0, fmt.Errorf("give a time with its unit, such as %s", example)
	}}
}

// oneOf is the kind of a name from a list. It ignores letter case, and takes "color" for "colour".
func oneOf[T ~string](names ...T) kind[T] {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return kind[T]{placeholder: "NAME", complete: offer(words...), help: ": " + either(words), parse: func(text string) (T, error) {
		name := T(strings.ReplaceAll(strings.ToLower(text), "color", "colour"))
		if !slices.Contains(names, name) {
			return "", errors.New("use " + either(words))
		}
		return name, nil
	}}
}

// either lists alternatives, as in "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// anyText is the kind of a value that the command checks for itself.
func anyText(placeholder string, complete cobra.CompletionFunc) kind[string] {
	return kind[string]{placeholder: placeholder, complete: complete, parse: func(text string) (string, error) { return text, nil }}
}

// outputPath is the kind of a path to write to, where "-" for standard output is not allowed.
func outputPath(placeholder string, complete cobra.CompletionFunc) kind[string] {
	return kind[string]{placeholder: placeholder, complete: complete, parse: func(path string) (string, error) {
		switch path {
		case "":
			return "", errors.New("give a path")
		case "-":
			return "", errors.New("this cannot go to standard output; give a path")
		}
		return path, nil
	}}
}

var (
	outFolder = outputPath("DIR", folders)
	outModel  = outputPath("FILE", files(modelTypes))
)
