package likewise_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"reflect"
	"strings"
	"testing"

	"github.com/likewise/likewise"
)

func paint(m draw.Image, r image.Rectangle, c color.Color) {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func whitePage(width, height int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	paint(m, m.Rect, color.White)
	return m
}

// drawBars draws a frame with up to five upright bars in it.
func drawBars(m draw.Image, frame image.Rectangle, bars int) {
	paint(m, frame, color.Black)
	inside := frame.Inset(2)
	paint(m, inside, color.White)
	unit := inside.Dx() / 16
	for i := range bars {
		paint(m, image.Rect(3*unit+2*i*unit, 4*unit, 4*unit+2*i*unit, 12*unit).Add(inside.Min), color.Black)
	}
}

func panelAt(column, row int) image.Rectangle {
	return image.Rect(40, 40, 172, 172).Add(image.Pt(160*column, 220*row))
}

// barsPage shows the series of 1, 2 and 3 bars and a blank, above any choices.
func barsPage(choices ...int) image.Image {
	m := whitePage(700, 440)
	for i, bars := range []int{1, 2, 3, 0} {
		drawBars(m, panelAt(i, 0), bars)
	}
	for i, bars := range choices {
		drawBars(m, panelAt(i, 1), bars)
	}
	return m
}

func isNear(box likewise.Box, want image.Rectangle) bool {
	got := image.Rect(box[0], box[1], box[0]+box[2], box[1]+box[3])
	return got.In(want.Inset(-4)) && want.Inset(4).In(got)
}

func solveSheet(t *testing.T, task likewise.Task) likewise.Result {
	t.Helper()
	res, err := likewise.Solve(t.Context(), task, nil)
	if err != nil {
		t.Fatal(err)
	}
	return res
}

// marked counts the coloured pixels within a box of a page's picture.
func marked(t *testing.T, page likewise.Page, box image.Rectangle) (count int) {
	t.Helper()
	m, err := page.Picture(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if r, g, b, _ := m.At(x, y).RGBA(); r != g || g != b {
				count++
			}
		}
	}
	return count
}

func TestSheetOfSeveralPages(t *testing.T) {
	res := solveSheet(t, likewise.Task{Sheet: likewise.NewSheet(barsPage(2, 4, 5), whitePage(300, 200), barsPage(1, 5, 4))})
	if res.Status != likewise.Solved || len(res.Answers) != 2 || len(res.Pages) != 3 || res.Pages[1].Puzzles != 0 || res.Pages[1].Width != 300 {
		t.Fatalf("got %+v; want two solved puzzles, and a page without any", res)
	}
	for i, want := range []struct{ page, choice int }{{0, 1}, {2, 2}} {
		a := res.Answers[i]
		if a.Choice == nil || *a.Choice != want.choice || a.Puzzle.Page != want.page || a.Puzzle.Form != "series" || a.Puzzle.Program == nil {
			t.Fatalf("answer %d is %+v of %+v; want %+v", i, a, a.Puzzle, want)
		}
		if !isNear(a.Choices[want.choice].Box, panelAt(want.choice, 1)) || !isNear(a.Puzzle.Blank, panelAt(3, 0)) || !isNear(a.Puzzle.Panels[1], panelAt(1, 0)) {
			t.Errorf("answer %d has the wrong boxes: %+v, %+v", i, a.Choices, a.Puzzle)
		}
		for choice := range a.Choices {
			if got := marked(t, res.Pages[want.page], panelAt(choice, 1).Inset(-8)) > 0; got != (choice == want.choice) {
				t.Errorf("answer %d: whether choice %d is marked is %t", i, choice, got)
			}
		}
		if _, err := res.Pages[want.page].Trace(); err != nil {
			t.Error(err)
		}
	}
}

// The answers of a long sheet keep only compressed pictures.
func TestLongSheetDrawsAsOnePageDoes(t *testing.T) {
	page := barsPage(2, 4, 5)
	want := solveSheet(t, likewise.Task{Sheet: likewise.NewSheet(page)}).Answers[0]
	got := solveSheet(t, likewise.Task{Sheet: likewise.NewSheet(page, whitePage(9, 9))}).Answers[0]
	wantTrace, _ := want.Trace()
	if trace, err := got.Trace(); err != nil || !reflect.DeepEqual(trace, wantTrace) {
		t.Errorf("the traces differ: %v", err)
	}
	other := whitePage(128, 128)
	drawBars(other, other.Rect.Inset(-2), 5)
	for picture, matches := range map[image.Image]bool{want.Picture(): true, other: false} {
		if same, err := got.Matches(t.Context(), likewise.Board{Picture: picture}); same != matches || err != nil {
			t.Errorf("got %t, %v; want %t", same, err, matches)
		}
	}
}

func TestQuestionWithChoicesApart(t *testing.T) {
	task := likewise.Task{Sheet: likewise.NewSheet(barsPage())}
	for _, bars := range []int{3, 5, 4} {
		m := whitePage(300, 300) // larger than the panels, with a margin round a frame
		drawBars(m, m.Rect.Inset(20), bars)
		task.Choices = append(task.Choices, likewise.Board{Picture: m})
	}
	res := solveSheet(t, task)
	if len(res.Answers) != 1 || res.Answers[0].Choice == nil || *res.Answers[0].Choice != 2 || res.Program == nil {
		t.Fatalf("got %+v, want choice 2 and its program", res)
	}
	if res.Answers[0].Choices[2].Box != (likewise.Box{}) || marked(t, res.Pages[0], panelAt(3, 0).Inset(-8)) == 0 {
		t.Error("want the choice to have no box, and to be shown in the blank")
	}
}

func TestQuestionWithoutChoicesIsDrawn(t *testing.T) {
	res := solveSheet(t, likewise.Task{Sheet: likewise.NewSheet(barsPage())})
	if len(res.Answers) != 1 || res.Answers[0].Choices != nil || res.Answers[0].Picture() == nil {
		t.Fatalf("got %+v, want one drawn answer", res)
	}
	if got := barsAcross(res.Answers[0].Picture()); got != 4 {
		t.Errorf("the answer has %d bars in a row, want 4", got)
	}
}

// barsAcross counts the dark stretches of a picture's middle row.
func barsAcross(m image.Image) (bars int) {
	box, wasDark := m.Bounds(), false
	for x := box.Min.X; x < box.Max.X; x++ {
		grey, _, _, _ := m.At(x, (box.Min.Y+box.Max.Y)/2).RGBA()
		if grey < 0x8000 && !wasDark {
			bars++
		}
		wasDark = grey < 0x8000
	}
	return bars
}

func TestNarrowCopiesAreDrawnInARow(t *testing.T) {
	var boards []likewise.Board
	for bars := range 3 {
		m := whitePage(128, 128)
		drawBars(m, m.Rect.Inset(-2), bars+1)
		boards = append(boards, likewise.Board{Picture: m})
	}
	res := solveSheet(t, likewise.Task{Examples: []likewise.Example{{Input: boards[0], Output: boards[1]}}, Queries: []likewise.Query{{Input: boards[2]}}})
	if got := barsAcross(res.Answers[0].Picture()); got != 4 {
		t.Errorf("%v draws %d bars in a row, want 4", res.Program, got)
	}
}

func TestSheetWithoutPuzzles(t *testing.T) {
	m := whitePage(300, 300)
	drawBars(m, panelAt(0, 0), 2)
	res := solveSheet(t, likewise.Task{Sheet: likewise.NewSheet(m)})
	if res.Status != likewise.Unsolved || res.Answers == nil || len(res.Answers) > 0 || res.Pages[0].Summary == "" {
		t.Errorf("got %+v, want no answers and a summary", res)
	}
}

func TestSheetOutOfTime(t *testing.T) {
	task := likewise.Task{Sheet: likewise.NewSheet(barsPage(2, 4, 5))}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if res, err := likewise.Solve(ctx, task, nil); err != nil || res.Status != likewise.Timeout || res.Pages[0].Error == "" {
		t.Errorf("got %+v, %v; want a timeout with a page that was not read", res, err)
	}
	res, err := likewise.Solve(t.Context(), task, &likewise.Options{PuzzleTimeout: 1})
	if err != nil || len(res.Answers) != 1 || res.Answers[0].Puzzle.Status != likewise.Timeout || !isNear(res.Answers[0].Choices[0].Box, panelAt(0, 1)) {
		t.Errorf("got %+v, %v; want a puzzle that was found and timed out", res, err)
	}
}

func TestInvalidSheets(t *testing.T) {
	sheet := likewise.NewSheet(barsPage(2, 4, 5))
	for want, task := range map[string]likewise.Task{
		"no pages":        {Sheet: likewise.NewSheet()},
		"Sheet: it has":   {Sheet: new(likewise.Sheet)},
		"no pixels":       {Sheet: likewise.NewSheet(nil)},
		"one form":        {Sheet: sheet, Odd: make([]likewise.Board, 3)},
		"only one choice": {Sheet: sheet, Choices: make([]likewise.Board, 1)},
	} {
		if _, err := likewise.Solve(t.Context(), task, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := new(likewise.Page).Picture(t.Context()); err == nil {
		t.Error("the zero Page has a picture")
	}
}

func TestParsedSheetIsLimited(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, barsPage(2, 4, 5)); err != nil {
		t.Fatal(err)
	}
	data := fmt.Appendf(nil, `{"sheet": "data:image/png;base64,%s"}`, base64.StdEncoding.EncodeToString(file.Bytes()))
	if _, err := likewise.ParseTask("", data, 700*440-1); !errors.Is(err, likewise.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
	task, err := likewise.ParseTask("", data, 700*440)
	if err != nil {
		t.Fatal(err)
	}
	if res := solveSheet(t, task); res.Status != likewise.Solved {
		t.Errorf("got %+v, want it solved", res)
	}
}
