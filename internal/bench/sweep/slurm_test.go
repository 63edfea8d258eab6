package sweep

// The command line's tests start a real Slurm. These need none.

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestWorkDoesStoredBatch(t *testing.T) {
	var runs atomic.Int32
	dir, k := t.TempDir(), times(&runs)
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	if err := Work(t.Context(), dir, "likewise-fixture", 0, k); err != nil {
		t.Fatal(err)
	}
	if got := mustDo(t, dir, k, 3, 5); got[0] != 15 || runs.Load() != 1 {
		t.Errorf("got %v from %d runs, want 15 from the worker's one", got, runs.Load())
	}
	for _, index := range []int{-1, 1} {
		if Work(t.Context(), dir, "likewise-fixture", index, k) == nil {
			t.Errorf("task %d was accepted", index)
		}
	}
}

func TestCheck(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for option, want := range map[string]string{
		"--time=30": "sbatch not found", "--exclusive": "sbatch not found", "--wait-all-nodes=1": "sbatch not found",
		"--array=1-2": "leave it out", "--out=log": "leave it out", "--wait": "leave it out",
		"-pgpu": "write it as", "--partition gpu": "write it as", "job.sh": "write it as",
	} {
		if err := (&Slurm{Options: []string{option}}).Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", option, err, want)
		}
	}
}

func TestExplainNamesRunAndLog(t *testing.T) {
	r, log := Run{"times", 1, []byte(`{}`), 7}, filepath.Join(t.TempDir(), "0.log")
	if got := explain(r, log).Error(); !strings.Contains(got, "seed 7: no log") {
		t.Errorf("got %q for a task that never began", got)
	}
	if err := os.WriteFile(log, []byte("early\n\n\n\nCANCELLED DUE TO TIME LIMIT\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := explain(r, log).Error(); !strings.HasPrefix(got, r.String()) || !strings.HasSuffix(got, "TIME LIMIT\nlog: "+log) || strings.Contains(got, "early") {
		t.Errorf("got %q for a task that ran out of time", got)
	}
}
