package montage

import (
	"image"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font"

	"github.com/likewise/likewise/internal/dev/need"
	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/program"
)

func TestCellsHaveTheirColourAndADigit(t *testing.T) {
	for _, width := range []int{task.GridColours, 30, task.MaxGridSide} {
		row := make([]uint8, width)
		for x := range width {
			row[x] = uint8(x % task.GridColours)
		}
		img := DrawGrid(Rows{row})
		cell := img.Bounds().Dx() / width
		for x, colour := range row {
			inked := 0
			for i := range (cell - 1) * (cell - 1) {
				if img.At(x*cell+1+i%(cell-1), 1+i/(cell-1)) != Palette[colour] {
					inked++
				}
			}
			if inked < 8 || inked > cell*cell/2 {
				t.Fatalf("width %d: cell %d has %d of %d pixels that are not its colour, want a digit's worth", width, x, inked, cell*cell)
			}
		}
	}
}

func TestTraceGridsStaysSmall(t *testing.T) {
	large := slices.Repeat(Rows{make([]uint8, task.MaxGridSide)}, task.MaxGridSide)
	for _, steps := range []int{1, 4*columns - 1, MaxSteps} {
		if steps == MaxSteps && !need.All() {
			break
		}
		p := slices.Repeat(program.Program{strings.Repeat("long.", 100)}, steps)
		img, err := TraceGrids(p, slices.Repeat([][2]Rows{{large, {}}}, steps+1))
		if err != nil {
			t.Fatal(err)
		}
		if size := img.Bounds().Size(); size.X*size.Y > 20e6 || size == (image.Point{}) {
			t.Errorf("%d steps take %v", steps, size)
		}
	}
}

func TestALongTitleIsWrappedBetweenItsWords(t *testing.T) {
	const title = "2. each:parts8/most.size.it/halo.it.around/colour.nearest.it/behind"
	face := newFace(fontSize)
	lines := wrapTitle(face, title, Tile)
	if strings.Join(lines, "") != title || slices.ContainsFunc(lines, func(line string) bool { return font.MeasureString(face, line).Ceil() > Tile }) {
		t.Errorf("got %q", lines)
	}
}

func TestTraceGridsShowsWhatEachStepWrote(t *testing.T) {
	const input, memory, output = 0, 1, 2
	p := program.Program(strings.Fields("orient:tall crop frame:2:2 out then flip:x"))
	wrote := []int{input, memory, output, output, input, memory}
	inputs := []int{1, 1, 1, 1, 5, 5} // the frames whose memory is the input
	var frames [][2]Rows
	for i := range len(p) + 1 {
		frames = append(frames, [2]Rows{{{uint8(i)}}, {{0}}})
	}
	img, err := TraceGrids(p, frames)
	if err != nil {
		t.Fatal(err)
	}
	for i, step := range p {
		for row := range 3 {
			tile := image.Rect(0, 0, Tile, Tile).Add(image.Pt(gutter+(i+1)*(Tile+Gap), Gap+Line+row*(Tile+Gap)))
			part := img.(*image.RGBA).SubImage(tile)
			if marked := !area(part, Accent).Empty(); marked != (row == wrote[i]) {
				t.Errorf("%s: row %d is marked: %t", step, row, marked)
			}
			if row == input && area(part, Palette[inputs[i]]).Empty() {
				t.Errorf("%s: the input is not the memory of frame %d", step, inputs[i])
			}
		}
	}
}
