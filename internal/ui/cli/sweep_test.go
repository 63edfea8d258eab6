//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/dev/need"
)

// smallSweep returns a command of four runs for each seed, which writes to dir.
func smallSweep(t *testing.T, dir string, seeds int, more ...string) *exec.Cmd {
	t.Helper()
	args := strings.Fields("sweep --tasks pair-squares --networks mlp,gnn --samples 50,100 --objects 4 --width 16 --steps 300 --test-samples 200")
	return exec.CommandContext(t.Context(), "likewise", append(append(args, "--out", dir, "--seeds", fmt.Sprint(seeds)), more...)...)
}

// succeeds runs a command, and returns all that it printed.
func succeeds(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func runFiles(dir string) []string {
	entries, _ := os.ReadDir(filepath.Join(dir, "runs")) // none, if the sweep has not begun
	var names []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			names = append(names, filepath.Join("runs", entry.Name()))
		}
	}
	return names
}

// sameResults checks that two sweeps wrote the same bytes.
func sameResults(t *testing.T, dir, wantDir string) {
	t.Helper()
	for _, name := range append(runFiles(wantDir), summaryFile) {
		want, err := os.ReadFile(filepath.Join(wantDir, name))
		must(t, err)
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s holds %s, %v\nwant %s", name, got, err, want)
		}
	}
}

func TestKilledSweepEndsLikeOneLeftAlone(t *testing.T) {
	t.Parallel()
	seeds, kills := 1, 1
	if need.All() {
		seeds, kills = 4, 3
	}
	runs := 4 * seeds
	alone, start := t.TempDir(), time.Now()
	succeeds(t, smallSweep(t, alone, seeds))
	eachRun := time.Since(start) / time.Duration(runs)

	seed := rand.Uint64()
	t.Log("seed of the moments:", seed)
	rng := rand.New(rand.NewPCG(seed, 0))
	for range kills {
		dir := t.TempDir()
		cmd := smallSweep(t, dir, seeds)
		must(t, cmd.Start())
		for done, deadline := rng.IntN(runs*3/4), time.Now().Add(time.Minute); len(runFiles(dir)) < done && time.Now().Before(deadline); {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Duration(rng.Int64N(int64(eachRun))))
		must(t, cmd.Process.Kill())
		_ = cmd.Wait() // killed

		want := fmt.Sprintf("%d of %d runs to do", runs-len(runFiles(dir)), runs)
		if out := succeeds(t, smallSweep(t, dir, seeds)); !strings.HasPrefix(out, want) {
			t.Errorf("got %q, want %q", out, want)
		}
		sameResults(t, dir, alone)
	}
}
