//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/generate"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/board"
	"github.com/likewise/likewise/internal/world/paper/exact"
)

// hardTask asks for every object in every cell. A fit is found at once, but
// there are too many orders of visiting the cells to prove one shortest.
func hardTask() generate.GroundTruth {
	var task generate.GroundTruth
	for _, shapes := range [][]string{board.Shapes[4:], slices.Repeat([]string{"triangle"}, board.Cells)} {
		var pair exact.Pair
		for cell := range board.Cells {
			pair.Input = append(pair.Input, board.At(shapes[cell], cell))
			for _, shape := range slices.Concat(shapes[:board.Cells], board.Polygons) {
				pair.Output = append(pair.Output, board.At(shape, cell))
			}
		}
		task.Examples = append(task.Examples, exact.Pair{Input: pair.Input, Output: board.Set(pair.Output)})
	}
	return task
}

func easyTask() generate.GroundTruth {
	b := []task.Object{board.At("k", 0)}
	return generate.GroundTruth{Examples: []exact.Pair{{Input: b, Output: b}}, Query: exact.Pair{Input: b}}
}

func TestInterruptGivesBestSoFar(t *testing.T) {
	dir, hard := t.TempDir(), hardTask()
	cmd := exec.CommandContext(t.Context(), "likewise", "solve", "-", "--json", "--timeout", "1m", "--out", dir)
	var stdout bytes.Buffer
	cmd.Env = append(os.Environ(), "GOMAXPROCS=2")
	cmd.Stdin, cmd.Stdout = bytes.NewReader(append(hard.JSON(), easyTask().JSON()...)), &stdout
	must(t, cmd.Start())
	// Tasks start in order, so the second one's picture shows that the first is under way.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		_, err := os.Stat(filepath.Join(dir, "stdin-2-answer.png"))
		if err == nil {
			break
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
	must(t, cmd.Process.Signal(os.Interrupt))
	must(t, cmd.Wait())

	var res likewise.Result
	must(t, json.NewDecoder(&stdout).Decode(&res))
	if res.Status != likewise.Solved || res.Shortest || res.Seconds >= 60 {
		t.Errorf("got %s, shortest %t, after %vs; want a fit that the signal cut short", res.Status, res.Shortest, res.Seconds)
	}
	for i, e := range hard.Examples {
		if !slices.Equal(exact.Run(res.Program, e.Input), e.Output) {
			t.Errorf("%q does not fit example %d", res.Program, i)
		}
	}
}

func TestInterruptWhileWaitingForInput(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "likewise", "solve", "-", "--json")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdin, err := cmd.StdinPipe()
	must(t, err)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = stdin.Write(easyTask().JSON())
	must(t, err)
	if line, err := bufio.NewReader(stdout).ReadString('\n'); !strings.Contains(line, `"status":"solved"`) {
		t.Fatalf("got %q, %v; want a result while the input is still open", line, err)
	}
	must(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("got %v and %q, want status 1 and word of the interruption", err, &stderr)
	}
}

func TestInterruptWhilePlanningPictures(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "likewise", "solve", "-", "--out", t.TempDir())
	stdin, err := cmd.StdinPipe()
	must(t, err)
	must(t, cmd.Start())
	// This is more than a pipe holds, so once it is written the command is reading.
	_, err = stdin.Write(bytes.Repeat(easyTask().JSON(), 2000))
	must(t, err)
	must(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v, want status 1", err)
	}
}

func TestInterruptEndsEveryWaitForInput(t *testing.T) {
	model, err := filepath.Abs("../../learn/fit/testdata/closest-v1.json")
	must(t, err)
	for _, args := range [][]string{
		{"align", "predict", model, "-"},
		{"align", "predict", model, "/dev/stdin"},
		{"align", "fit", "-", "--out", "model.json"},
		{"align", "predict", "/dev/stdin", "sets.csv"},
		{"generate", "tasks", "--programs", "/dev/stdin"},
		{"eval", "task.json", "--solutions", "/dev/stdin"},
		{"eval", "task.json", "--submission", "/dev/stdin"},
		{"apply", "out", "-"},
		{"teach", "mirror", "-"},
		{"eval", "-"},
		{"eval", "-", "--out", "report"},
		{"solve", "-", "--submission", "submission.json"},
		{"solve", "task.json", "--choice", "-", "--choice", "b.json"},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		cmd := exec.CommandContext(ctx, "likewise", args...)
		var stderr strings.Builder
		cmd.Dir, cmd.Stderr = t.TempDir(), &stderr
		stdin, err := cmd.StdinPipe()
		must(t, err)
		must(t, cmd.Start())
		// This is more than a pipe holds, so once it is written the command is reading.
		_, err = stdin.Write(append([]byte("{"), bytes.Repeat([]byte(" "), 1<<18)...))
		must(t, err)
		must(t, cmd.Process.Signal(os.Interrupt))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || stderr.String() != "likewise: interrupted\n" {
			t.Errorf("%v: got %v and %q, want status 1 and word of the interruption", args, err, &stderr)
		}
		cancel()
	}
}
