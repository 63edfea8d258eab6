package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/vision/ocr"
)

func testSource(t *testing.T) *source {
	t.Helper()
	s, err := newSource(t.Context(), newRandom(2, 0), 3)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryFontHasTheAlphabet(t *testing.T) {
	for i, f := range testSource(t).faces {
		for _, c := range strings.ReplaceAll(ocr.Alphabet, " ", "") {
			if f.glyphs[c].outline.area() <= 0 {
				t.Errorf("font %d has no ink for %q", i, c)
			}
		}
	}
}

func TestSharesAddUp(t *testing.T) {
	total := 0.0
	for _, k := range kinds {
		total += k.share
	}
	if math.Abs(total-1) > 1e-9 {
		t.Errorf("the shares of the kinds add up to %v", total)
	}
}

func TestStrokeCoversLengthTimesWidth(t *testing.T) {
	square := geom.Polygon(geom.V(0, 0), geom.V(0, 5), geom.V(5, 5), geom.V(5, 0))
	for _, path := range []geom.Path{square, geom.Polyline(square.Points...)} {
		if got, want := stroke(0.5, path).area(), path.Length()/2; math.Abs(got-want) > 1e-9 {
			t.Errorf("the stroke of %v has area %v, want %v", path, got, want)
		}
	}
}

func TestTrainingIsRepeatableAndLowersTheLoss(t *testing.T) {
	src, r := testSource(t), newRandom(3, 0)
	samples := make([]ocr.Sample, 50)
	for i := range samples {
		samples[i] = src.sample(r)
	}
	trained := func(steps int) (weights []float32, loss float32) {
		n, err := train(t.Context(), src, steps, 0.003)
		if err != nil {
			t.Fatal(err)
		}
		return n.Params.Snapshot(nil), n.Loss(new(nn.Tape), samples).Data[0]
	}
	_, before := trained(0)
	first, after := trained(20)
	if after > before/2 {
		t.Errorf("the loss went from %v to %v", before, after)
	}
	if second, _ := trained(20); !slices.Equal(first, second) {
		t.Error("two runs gave different weights")
	}
}
