//go:build unix

package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/likewise/likewise"
)

const copyingGrids = `{"train": [{"input": [[1, 2]], "output": [[1, 2]]}], "test": [{"input": [[2, 1, 1]], "output": [[2, 1, 1]]}]}`

func TestInterruptLeavesWholeSubmission(t *testing.T) {
	const hard = 50
	rng := rand.New(rand.NewPCG(1, 2))
	noise := func() (g [20][20]int) {
		for i := range 400 {
			g[i/20][i%20] = rng.IntN(10)
		}
		return g
	}
	type boards = map[string][20][20]int
	tasks := []byte(`{"easy": ` + copyingGrids)
	for i := range hard {
		task, err := json.Marshal(map[string][]boards{
			"train": {{"input": noise(), "output": noise()}, {"input": noise(), "output": noise()}},
			"test":  {{"input": noise()}, {"input": noise()}},
		})
		must(t, err)
		tasks = fmt.Appendf(tasks, `, "hard%d": %s`, i, task)
	}
	path := filepath.Join(t.TempDir(), "submission.json")
	cmd := exec.CommandContext(t.Context(), "likewise", "solve", "-", "--json", "--timeout", "5s", "--submission", path)
	cmd.Env, cmd.Stdin = append(os.Environ(), "GOMAXPROCS=2"), strings.NewReader(string(tasks)+"}")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	// The results are more than a pipe holds, so the command cannot end before the signal.
	lines, printed := bufio.NewScanner(stdout), 0
	lines.Buffer(nil, 1<<20)
	for ; lines.Scan(); printed++ {
		if printed == 0 {
			must(t, cmd.Process.Signal(os.Interrupt))
		}
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v, want status 1", err)
	}

	data, err := os.ReadFile(path)
	must(t, err)
	var got map[string][]map[string]likewise.Grid
	must(t, json.Unmarshal(data, &got))
	if len(got) != 1+hard || !got["easy"][0]["attempt_1"].Equal(likewise.Grid{{2, 1, 1}}) {
		t.Fatalf("got %d tasks, and %v for the one that was finished; want %d and its answer", len(got), got["easy"], 1+hard)
	}
	for i := range hard {
		tests := got[fmt.Sprint("hard", i)]
		if len(tests) != 2 || len(tests[1]["attempt_1"]) == 0 || len(tests[1]["attempt_2"]) == 0 {
			t.Errorf("task %d has %v, want both attempts at two tests", i, tests)
		}
	}
}
