package guide_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/world/paper"
	"github.com/likewise/likewise/internal/world/paper/guide"
	"github.com/likewise/likewise/internal/world/paper/latent"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestSeedFixesWeights(t *testing.T) {
	train := func(seed uint64, threads int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		return must(must(paper.TrainGuide(t.Context(), must(latent.Default()), guide.Recipe{Seed: seed, Steps: 4})).Marshal())
	}
	one := train(1, 1)
	if !bytes.Equal(one, train(1, 3)) {
		t.Error("the weights depend on the number of threads")
	}
	if bytes.Equal(one, train(2, 1)) {
		t.Error("the weights do not depend on the seed")
	}
}

func TestTrainingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := paper.TrainGuide(ctx, must(latent.Default()), guide.Recipe{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v; want the context's error", err)
	}
}

// The embedded file is the fixture of format version 1.
func TestFiles(t *testing.T) {
	good := must(os.ReadFile("guide.safetensors"))
	if !bytes.Equal(must(must(guide.Load("guide.safetensors")).Marshal()), good) {
		t.Error("the file does not survive loading and saving")
	}
	meta := func(format, version string) []byte {
		return must(nn.Marshal(map[string]string{"format": format, "version": version}))
	}
	for want, data := range map[string][]byte{
		"is empty":             nil,
		"cut short":            good[:len(good)-1],
		"not a likewise guide": meta("likewise-paper-model", "1"),
		"needs a newer":        meta("likewise-guide", "2"),
		"is missing":           meta("likewise-guide", "1"),
	} {
		path := filepath.Join(t.TempDir(), "bad")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := guide.Load(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v; want the path and %q", err, want)
		}
	}
}
