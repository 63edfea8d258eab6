package likewise_test

import (
	"context"
	"image"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/program"
)

// marks draws up to six black discs, or squares, in rows of three.
func marks(count int, square bool) *likewise.Board {
	const side, radius, pitch = 200, 18, 60
	picture := image.NewGray(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	for i := range count {
		centre := image.Pt(40+pitch*(i%3), 70+pitch*(i/3))
		for y := -radius; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				if square || x*x+y*y <= radius*radius {
					picture.Set(centre.X+x, centre.Y+y, image.Black)
				}
			}
		}
	}
	return &likewise.Board{Picture: picture}
}

func discs(count int) *likewise.Board   { return marks(count, false) }
func squares(count int) *likewise.Board { return marks(count, true) }

// Every form is answered with an explanation and reasons, by a program that gives the same answer again.
func TestForms(t *testing.T) {
	const right = 1
	for name, task := range map[string]likewise.Task{
		"matrix": {
			Matrix:  [][]*likewise.Board{{discs(1), discs(2), discs(3)}, {squares(1), nil, squares(3)}},
			Choices: []likewise.Board{*discs(2), *squares(2), *squares(5)},
		},
		"series": {
			Series:  []*likewise.Board{discs(1), discs(2), discs(3), discs(4), nil},
			Choices: []likewise.Board{*discs(2), *discs(5), *squares(5)},
		},
		"odd one out": {Odd: []likewise.Board{*discs(1), *squares(3), *discs(2), *discs(4), *discs(5)}},
	} {
		t.Run(name, func(t *testing.T) {
			result := solve(t, task)
			a := result.Answers[0]
			if a.Choice == nil || *a.Choice != right || a.Confidence == 0 || a.Explanation == "" || a.Picture() == nil {
				t.Fatalf("got %+v, want choice %d", a, right)
			}
			for i, c := range a.Choices {
				if (c.Reason == "") != (i == right) {
					t.Errorf("choice %d has the reason %q", i, c.Reason)
				}
			}
			trial, err := likewise.Try(t.Context(), result.Program, task, nil)
			if err != nil || !slices.Equal(trial.Answers[0].Objects, a.Objects) {
				t.Errorf("%v gives %+v, %v; want %v", result.Program, trial.Answers, err, a.Objects)
			}
		})
	}
}

func TestSeriesOutOfTimeIsGuessed(t *testing.T) {
	scene, err := likewise.LoadWorld("scene")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	task := likewise.Task{Series: []*likewise.Board{discs(1), discs(2), nil}, Choices: []likewise.Board{*discs(1), *discs(3)}}
	for _, options := range []*likewise.Options{nil, {World: scene}} {
		result, err := likewise.Solve(ctx, task, options)
		if err != nil || result.Status == likewise.Solved || result.Answers[0].Guess == nil {
			t.Errorf("got %+v, %v; want a guess", result, err)
		}
	}
}

func TestFiguresMustBePictures(t *testing.T) {
	task := likewise.Task{Odd: []likewise.Board{lone("k", 0, 0), lone("k", 0, 0), lone("m", 0, 0)}}
	_, errSolve := likewise.Solve(t.Context(), task, nil)
	_, errTry := likewise.Try(t.Context(), program.Program{"same:all:shape", "out"}, task, nil)
	for _, err := range []error{errSolve, errTry} {
		if err == nil || !strings.Contains(err.Error(), "must be pictures") {
			t.Errorf("got %v, want a refusal of lists", err)
		}
	}
}
