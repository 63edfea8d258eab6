package likewise_test

import (
	"fmt"
	"testing"

	"github.com/likewise/likewise"
)

func TestATaskNamesItsWorld(t *testing.T) {
	t.Parallel()
	const boats = `"train": [{"input": [{"shape": "boat", "x": 0, "y": 0}], "output": [{"shape": "boat", "x": 1, "y": 0}]}], "test": [{"input": []}]`
	for _, c := range []struct{ key, option, want string }{
		{`"Scene"`, "", "scene"},
		{`"scene"`, "paper", "paper"},
		{`"grid"`, "", "paper"}, // which takes no lists
		{`"atlantis"`, "", "paper"},
		{`{"note": 1}`, "", "paper"},
	} {
		task, err := likewise.ParseTask("", fmt.Appendf(nil, `{"world": %s, %s}`, c.key, boats), 0)
		if err != nil {
			t.Fatal(err)
		}
		var opts likewise.Options
		if c.option != "" {
			opts.World = world(t, c.option)
		}
		if got := solveWith(t, task, opts).World; got != c.want {
			t.Errorf("with the key %s and the option %q, the world is %s, want %s", c.key, c.option, got, c.want)
		}
	}
}

func TestAGrownObjectStaysInThePicture(t *testing.T) {
	t.Parallel()
	inked := func(x, y int) (pixels int) {
		square := likewise.Object{Shape: "square", X: x, Y: y, Traits: likewise.Traits{Colour: "blue", Turn: 45}}
		output, err := likewise.Apply(t.Context(), []string{"double", "out"}, likewise.Board{Objects: []likewise.Object{square}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		picture := output.Picture()
		for i := range picture.Bounds().Dx() * picture.Bounds().Dy() {
			if red, _, blue, _ := picture.At(i%picture.Bounds().Dx(), i/picture.Bounds().Dx()).RGBA(); blue > 2*red {
				pixels++
			}
		}
		return pixels
	}
	if middle, corner := inked(1, 1), inked(2, 0); middle == 0 || 100*corner < 99*middle {
		t.Errorf("it has %d pixels in a corner, and %d in the middle", corner, middle)
	}
}
