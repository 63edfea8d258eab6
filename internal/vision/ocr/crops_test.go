package ocr

import (
	"flag"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/vision/raster"
)

var cropsDir = flag.String("crops", "", "score the crops that scripts/print_crops.py wrote to this `folder`")

// TestCrops reports the share of each group of crops that is read exactly, and checks that the probabilities are honest.
func TestCrops(t *testing.T) {
	if *cropsDir == "" {
		t.Skip("needs -crops")
	}
	index, err := os.ReadFile(filepath.Join(*cropsDir, "crops.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	type score struct{ crops, right, caseless, isText float64 }
	scores := map[string]*score{}
	var sure, sureAndWrong int
	for line := range strings.Lines(string(index)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		r, group, want := Read(loadInk(t, filepath.Join(*cropsDir, fields[0]))), fields[1], fields[2]
		if scores[group] == nil {
			scores[group] = new(score)
		}
		s, got := scores[group], r.Text()
		s.crops++
		if got == want {
			s.right++
		}
		if strings.EqualFold(got, want) {
			s.caseless++
		}
		if got != "" {
			s.isText++
		}
		if got != "" && math.Exp(-r.Cost(got)) > 0.9 {
			sure++
			if got != want {
				sureAndWrong++
			}
		}
	}
	for _, group := range slices.Sorted(maps.Keys(scores)) {
		s := scores[group]
		t.Logf("%-16s %5.1f%% right, %5.1f%% but for case, %5.1f%% taken for print",
			group, 100*s.right/s.crops, 100*s.caseless/s.crops, 100*s.isText/s.crops)
	}
	t.Logf("%d of the %d readings with a probability over 0.9 are wrong", sureAndWrong, sure)
	if sureAndWrong*10 >= sure {
		t.Error("want under a tenth")
	}
}

func loadInk(t *testing.T, path string) raster.Plane[uint8] {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	m, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	grey := image.NewGray(m.Bounds())
	draw.Draw(grey, grey.Rect, m, image.Point{}, draw.Src)
	return planeOf(grey)
}
