//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/format/taskfile"
	"github.com/likewise/likewise/internal/format/textfile"
)

// easyTasks is how many tasks copy their input, in the batches of these tests. It is more than two cores
// would do ahead of a slow task, were the tasks read as a stream.
const easyTasks = 140

// solveForSubmission returns a command that solves the given members of a file of challenges and then the easy tasks.
func solveForSubmission(t *testing.T, path, first string) *exec.Cmd {
	t.Helper()
	members := make([]string, easyTasks)
	for i := range members {
		members[i] = fmt.Sprintf(`"easy%d": %s`, i, copyingGrids)
	}
	cmd := exec.CommandContext(t.Context(), "likewise", "solve", "-", "--json", "--timeout", "0", "--submission", path)
	cmd.Env, cmd.Stdin = append(os.Environ(), "GOMAXPROCS=2"), strings.NewReader("{"+first+strings.Join(members, ",")+"}")
	return cmd
}

// answeredIn counts the easy tasks that have their answer in a submission, which must be valid and have them all.
func answeredIn(t *testing.T, path string) (count int) {
	t.Helper()
	s, faults, err := taskfile.ReadSubmission(path, textfile.Default)
	if err != nil || faults != nil {
		t.Fatal(err, faults)
	}
	for i := range easyTasks {
		tests := s[fmt.Sprint("easy", i)]
		if len(tests) != 1 || tests[0][0] == nil || tests[0][1] == nil {
			t.Fatalf("task %d has %v, want both attempts at one test", i, tests)
		}
		if fmt.Sprint(tests[0][0]) == "[[2 1 1]]" {
			count++
		}
	}
	return count
}

func await(t *testing.T, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting")
		}
	}
}

func exists(path string) func() bool {
	return func() bool {
		_, err := os.Stat(path)
		return err == nil
	}
}

func TestKillAtAnyMomentLeavesSubmission(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		path := filepath.Join(t.TempDir(), []string{"s.json", "s.csv"}[rng.IntN(2)])
		cmd := solveForSubmission(t, path, "")
		stdout, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		await(t, exists(path))
		lines, printed := bufio.NewScanner(stdout), 0
		for wanted := rng.IntN(easyTasks / 2); printed < wanted && lines.Scan(); {
			printed++
		}
		time.Sleep(time.Duration(rng.IntN(2000)) * time.Microsecond)
		must(t, cmd.Process.Kill())
		_ = cmd.Wait() // its error is the kill
		if got := answeredIn(t, path); got < printed {
			t.Errorf("%s has %d answers, though %d were printed", path, got, printed)
		}
	}
}

func TestSubmissionDoesNotWaitForSlowTask(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	noise := func() string {
		var g [20][20]int
		for i := range 400 {
			g[i/20][i%20] = rng.IntN(10)
		}
		return strings.ReplaceAll(fmt.Sprint(g), " ", ",")
	}
	slow := fmt.Sprintf(`"slow": {"train": [{"input": %s, "output": %s}, {"input": %s, "output": %s}], "test": [{"input": %s}]},`,
		noise(), noise(), noise(), noise(), noise())
	path := filepath.Join(t.TempDir(), "s.json")
	cmd := solveForSubmission(t, path, slow)
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	must(t, cmd.Start())
	await(t, exists(path))
	await(t, func() bool { return answeredIn(t, path) == easyTasks })
	must(t, cmd.Process.Kill())
	if _ = cmd.Wait(); stdout.Len() > 0 {
		t.Error("the slow task ended first")
	}
}

func TestSubmissionOutlivesItsReader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.json")
	cmd := solveForSubmission(t, path, "")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, stdout.Close())
	must(t, cmd.Run())
	if got := answeredIn(t, path); got != easyTasks {
		t.Errorf("got %d answers, want %d", got, easyTasks)
	}
}
