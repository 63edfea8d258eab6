package likewise_test

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/vision/raster"
)

// A drawn answer may be wrong at a third as many pixels as the rule changes, since its edges are resampled.
func TestEverydayAnswersAreDrawn(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(need.Data(t, "everyday"), "*", "task.json"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no tasks: %v", err)
	}
	const mostMisses = 2
	misses := 0
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			task, err := likewise.LoadTask(path)
			if err != nil {
				t.Fatal(err)
			}
			result, err := likewise.Solve(t.Context(), task, nil)
			if err != nil || len(result.Answers) == 0 || result.Answers[0].Picture() == nil {
				t.Fatalf("no answer was drawn: %v", err)
			}
			query, truth := task.Queries[0].Input.Picture, expectedIn(t, filepath.Dir(path))
			if wrong, changed := countUnlike(result.Answers[0].Picture(), truth), countUnlike(query, truth); 3*wrong > changed {
				misses++
				t.Logf("%v is wrong at %d pixels, and the rule changes %d", result.Program, wrong, changed)
			}
		})
	}
	if misses > mostMisses {
		t.Errorf("%d of %d answers are drawn wrongly (-v names them)", misses, len(paths))
	}
}

// expectedIn returns the right answer to the task in a folder.
func expectedIn(t *testing.T, dir string) image.Image {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "expected.*"))
	if len(paths) != 1 {
		t.Fatalf("want one expected picture, found %v", paths)
	}
	data, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	m, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// countUnlike counts the pixels at which two pictures plainly differ.
func countUnlike(a, b image.Image) (n int) {
	for y := range b.Bounds().Dy() {
		for x := range b.Bounds().Dx() {
			if !raster.Within(raster.ColourOf(a.At(x, y)), raster.ColourOf(b.At(x, y)), 40) {
				n++
			}
		}
	}
	return n
}
