//go:build linux

package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// writeTo runs a command among the examples, and returns its exit status and what it printed to standard error.
func writeTo(t *testing.T, stdout *os.File, args string) (int, string) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "likewise", strings.Fields(args)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = "../../../examples", stdout, &stderr
	_ = cmd.Run() // its status says how it ended
	return cmd.ProcessState.ExitCode(), stderr.String()
}

func TestAFailedWriteToStandardOutputIsAnError(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	must(t, err)
	defer full.Close()
	for _, args := range []string{
		"--help", "--version", "completion bash", "apply --primitives", "apply out query.png", "apply out query.png --json",
		"solve tasks.jsonl", "eval tasks.jsonl", "generate tasks --count 1", "serve",
	} {
		const want = "likewise: standard output: no space left on device"
		if status, stderr := writeTo(t, full, args); status != int(badInput) || strings.Count(stderr, want) != 1 {
			t.Errorf("%s: got status %d and %q, want %d and %q once", args, status, stderr, badInput, want)
		}
	}
}

func TestAClosedPipeIsNoError(t *testing.T) {
	t.Parallel()
	r, w, err := os.Pipe()
	must(t, err)
	defer w.Close()
	must(t, r.Close())
	for _, args := range []string{"apply --primitives", "solve tasks.jsonl", "generate tasks --count 1"} {
		if _, stderr := writeTo(t, w, args); stderr != "" {
			t.Errorf("%s: got %q, want no message", args, stderr)
		}
	}
}
