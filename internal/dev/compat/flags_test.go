package compat

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// A line of the help that lists a subcommand.
	commandLine = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) +\S`)
	// The start of a flag's help: its shorthand, its name, and the placeholder that stands for its type.
	flagLine = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[a-z-]+)(?: (\S+))?  `)
	// A default of one word is a value. Longer ones are prose, which may be reworded.
	defaultValue = regexp.MustCompile(`\(default\s+(\S+)\)`)
)

func TestCommandsAndFlags(t *testing.T) {
	t.Parallel()
	f := facts{}
	f.addCommand(t, nil)
	must(t, f.check("flags"))
}

// addCommand adds what the help of a command says of its flags, and then does the same for its subcommands.
func (f facts) addCommand(t *testing.T, command []string) {
	t.Helper()
	name := strings.Join(append([]string{"likewise"}, command...), " ")
	f[name] = ""
	_, help, _ := strings.Cut(run(t, command, "--help"), "Usage:")

	flags := flagLine.FindAllStringIndex(help, -1)
	for i, at := range flags {
		text := help[at[0]:]
		if i+1 < len(flags) {
			text = help[at[0]:flags[i+1][0]]
		}
		match := flagLine.FindStringSubmatch(text)
		shorthand, flag, placeholder := match[1], match[2], match[3]
		f[name+" "+flag] = placeholder
		if value := defaultValue.FindStringSubmatch(text); value != nil {
			f[name+" "+flag] += ", by default " + value[1]
		}
		if shorthand != "" {
			f[name+" "+shorthand] = flag
		}
		if strings.HasPrefix(placeholder, "NAME") {
			for _, value := range completions(t, command, flag) {
				f[name+" "+flag+"="+value] = ""
			}
		}
	}

	for _, match := range commandLine.FindAllStringSubmatch(help, -1) {
		// The usage and the examples are indented like the list of subcommands.
		if word := match[1]; word != "likewise" && word != "cd" {
			f.addCommand(t, append(slices.Clip(command), word))
		}
	}
}

// completions returns the names that a shell would offer as the value of a flag.
func completions(t *testing.T, command []string, flag string) (values []string) {
	t.Helper()
	for line := range strings.Lines(run(t, append([]string{"__complete"}, command...), flag, "")) {
		// A description may follow a tab, and the last line, such as ":4", is an instruction to the shell.
		if value := strings.Fields(line)[0]; !strings.HasPrefix(value, ":") {
			values = append(values, value)
		}
	}
	return values
}

func run(t *testing.T, command []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "likewise", slices.Concat(command, args)...)
	cmd.Dir = t.TempDir() // which has no file to offer as a completion
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", cmd, err)
	}
	return string(out)
}
