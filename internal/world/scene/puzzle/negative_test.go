package puzzle

import (
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/task/figure"
)

func TestColoursOnDarkPaperAreNamedAsTheyLook(t *testing.T) {
	whiteOnBlack := func(sides int, filled bool) task.Board {
		part := figure.NewPart(geom.Regular(sides).Place(geom.Identity.Scaled(0.3), geom.Vec{}))
		if part.Line = (figure.Line{Colour: figure.Black, Width: 0.015}); filled {
			part.Fill.Colour = figure.Black
		}
		canvas := lineart.NewCanvas(160)
		canvas.Draw(figure.Figure{part})
		for i := range canvas.Picture.Pix {
			if i%4 < 3 {
				canvas.Picture.Pix[i] ^= 0xff
			}
		}
		return task.Board{Picture: canvas.Picture}
	}
	p, err := read(t.Context(), task.Task{
		Inputs: []task.Board{whiteOnBlack(3, false)}, Outputs: []task.Board{whiteOnBlack(3, true)},
		Queries: []task.Board{whiteOnBlack(5, false)}, Choices: [][]task.Board{{whiteOnBlack(5, true), whiteOnBlack(5, false)}},
	})
	if err != nil {
		t.Fatal(err)
	}
	s, err := p.solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	a := s.Answers[0]
	for _, text := range []string{a.Explanation, a.Choices[1].Reason, a.Objects[0].Colour, s.Sightings().Outputs[0][0].Object.Colour} {
		if !strings.Contains(text, "white") {
			t.Errorf("%q does not call the filled shape white", text)
		}
	}
}
