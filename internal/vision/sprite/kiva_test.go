package sprite

import (
	"encoding/json"
	"image"
	"image/draw"
	_ "image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/likewise/likewise/internal/dev/need"
)

// kivaTask returns an example's two pictures, the query and the right choice.
func kivaTask(t *testing.T, file string) (pictures []image.Image) {
	t.Helper()
	var task struct {
		Train []struct{ Input, Output string }
		Test  []struct {
			Input   string
			Choices []string
			Choice  int
		}
	}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &task)
	}
	if err != nil {
		t.Fatal(err)
	}
	example, test := task.Train[0], task.Test[0]
	for _, name := range []string{example.Input, example.Output, test.Input, test.Choices[test.Choice]} {
		f, err := os.Open(filepath.Join(filepath.Dir(file), name))
		if err != nil {
			t.Fatal(err)
		}
		m, _, err := image.Decode(f)
		f.Close()
		if err != nil {
			t.Fatal(err)
		}
		pictures = append(pictures, m)
	}
	return pictures
}

// The example and the right choice show the same change, however they are saved.
func TestKiVA(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(need.Data(t, "kiva"), "*", "task.json"))
	if len(files) == 0 {
		t.Fatal("no tasks")
	}
	for _, s := range []style{glass, plain, {"JPEG", plain.ground, 75}} {
		worst, margin := 0.0, math.Inf(1)
		for _, file := range files {
			pictures := kivaTask(t, file)
			for i, m := range pictures {
				flat := s.canvas(m.Bounds().Dx(), m.Bounds().Dy())
				draw.Draw(flat, flat.Rect, m, image.Point{}, draw.Over)
				pictures[i] = s.save(t, flat)
			}
			scenes := mustRead(t, pictures...)
			var n [4]int
			for i, scene := range scenes {
				n[i] = len(scene.Objects)
			}
			if min(n[0], n[1], n[2], n[3]) == 0 || n[1]-n[0] != n[3]-n[2] || n[0] == n[1] && n != [4]int{1, 1, 1, 1} {
				t.Errorf("%s as %s has %v objects", file, s.name, n)
				continue
			}
			example := Fits(scenes[0].Objects[0].Sprite, scenes[1].Objects[n[1]-1].Sprite)
			answer := Fits(scenes[2].Objects[0].Sprite, scenes[3].Objects[n[3]-1].Sprite)
			if len(example) == 0 || len(answer) == 0 {
				t.Errorf("%s as %s: the example fits by %v, and the answer by %v", file, s.name, example, answer)
				continue
			}
			fit, _ := find(answer, example[0].Pose)
			if worst = max(worst, fit.Form, example[0].Form); max(fit.Form, example[0].Form) >= 1 || fit.Form > answer[0].Form+0.05 {
				t.Errorf("%s as %s: the example fits by %v, and the answer by %v", file, s.name, example, answer)
			}
			for _, fits := range [][]Fit{example, answer} {
				if pose := fits[0].Pose; len(fits) > 1 && (pose.Mirrored || pose.Turn != 0) {
					margin = min(margin, fits[1].Form-fits[0].Form)
				}
			}
		}
		t.Logf("%s: the worst Form is %.2f, and a turn or mirroring wins by at least %.2f", s.name, worst, margin)
	}
}
