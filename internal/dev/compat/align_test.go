package compat

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestAlignModels checks that a stored model of each network predicts what it did in the release.
func TestAlignModels(t *testing.T) {
	t.Parallel()
	dir, err := filepath.Abs(filepath.Join("testdata", "stored", "align"))
	must(t, err)
	models, err := filepath.Glob(filepath.Join(dir, "*.json"))
	if len(models) == 0 {
		t.Fatalf("%s has no models (%v)", dir, err)
	}
	for _, model := range models {
		released, err := os.ReadFile(strings.TrimSuffix(model, ".json") + ".txt")
		must(t, err)
		want := strings.Fields(string(released))
		got := strings.Fields(run(t, []string{"align", "predict"}, model, filepath.Join(dir, "sets.jsonl")))
		if !slices.Equal(got, want) {
			t.Errorf("%s predicts %s, and in the release predicted %s", filepath.Base(model), got, want)
		}
	}
}
