package cells

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"reflect"
	"testing"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/vision/raster"
)

// randomGrid returns a grid that is mostly black. Its corner is coloured, so that it shows the size of a cell.
func randomGrid(rng *rand.Rand) [][]int {
	rows, width, inked := make([][]int, 2+rng.IntN(14)), 2+rng.IntN(14), rng.Float64()
	for y := range rows {
		rows[y] = make([]int, width)
		for x := range width {
			if rng.Float64() < inked {
				rows[y][x] = rng.IntN(10)
			}
		}
	}
	rows[0][0], rows[0][1], rows[1][0] = 1+rng.IntN(9), 0, 0
	return rows
}

func grey(level uint8) raster.Colour { return raster.ColourOf(color.Gray{level}) }

func scaled(m image.Image, factor float64) image.Image {
	size := m.Bounds().Size()
	dst := image.NewRGBA(image.Rect(0, 0, int(factor*float64(size.X)), int(factor*float64(size.Y))))
	draw.BiLinear.Scale(dst, dst.Rect, m, m.Bounds(), draw.Src, nil)
	return dst
}

// framed puts a picture on a page, under a caption.
func framed(m image.Image, page color.Color) image.Image {
	s := montage.NewSheet(m.Bounds().Dx()+50, m.Bounds().Dy()+70)
	draw.Draw(s, s.Rect, image.NewUniform(page), image.Point{}, draw.Src)
	draw.Copy(s, image.Pt(17, 41), m, m.Bounds(), draw.Src, nil)
	s.Label("Input", image.Pt(s.Rect.Dx()/2, 20), color.Gray{0x70})
	return s.RGBA
}

func TestReadsEveryLook(t *testing.T) {
	ruled, plain := Look{24, grey(0x55)}, Look{pitch: 20}
	compressed := func(m image.Image) image.Image {
		var buf bytes.Buffer
		if err := jpeg.Encode(&buf, m, &jpeg.Options{Quality: 90}); err != nil {
			t.Fatal(err)
		}
		m, err := jpeg.Decode(&buf)
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	for name, look := range map[string]func([][]int) image.Image{
		"ruled":          ruled.Draw,
		"white lines":    Look{17, raster.White}.Draw,
		"light lines":    Look{30, grey(0xd3)}.Draw,
		"grey lines":     Look{30, grey(0xaa)}.Draw,
		"plain":          plain.Draw,
		"a pixel a cell": Look{pitch: 1}.Draw,
		"enlarged":       func(g [][]int) image.Image { return scaled(ruled.Draw(g), 1.73) },
		"reduced":        func(g [][]int) image.Image { return scaled(ruled.Draw(g), 0.71) },
		"plain, scaled":  func(g [][]int) image.Image { return scaled(plain.Draw(g), 1.37) },
		"JPEG":           func(g [][]int) image.Image { return compressed(ruled.Draw(g)) },
		"plain JPEG":     func(g [][]int) image.Image { return compressed(plain.Draw(g)) },
		"white page":     func(g [][]int) image.Image { return framed(ruled.Draw(g), color.White) },
		"black page":     func(g [][]int) image.Image { return framed(ruled.Draw(g), color.Black) },
		"dark page":      func(g [][]int) image.Image { return framed(ruled.Draw(g), color.Gray{0x22}) },
		"plain on dark":  func(g [][]int) image.Image { return framed(plain.Draw(g), color.Gray{0x22}) },
		"plain on white": func(g [][]int) image.Image { return framed(plain.Draw(g), color.White) },
		"digits": func(g [][]int) image.Image {
			rows := make(montage.Rows, len(g))
			for y, row := range g {
				for _, colour := range row {
					rows[y] = append(rows[y], uint8(colour))
				}
			}
			return montage.DrawGrid(rows)
		},
	} {
		rng := rand.New(rand.NewPCG(1, 2))
		for i := range 5 {
			want := randomGrid(rng)
			if got, err := Read(t.Context(), look(want)); !reflect.DeepEqual(got.Rows, want) {
				t.Errorf("%s, grid %d: %v\n got %v\nwant %v", name, i, err, got.Rows, want)
			}
		}
	}
}

// Only every second line shows, as when the others are too faint on grey.
func TestBlockOfCellsIsNoCellWithADigit(t *testing.T) {
	want := [][]int{{0, 5, 5, 5}, {5, 5, 5, 5}, {5, 5, 5, 5}, {5, 5, 5, 0}}
	m := Look{pitch: 20}.Draw(want).(*image.RGBA)
	for _, line := range []image.Rectangle{image.Rect(40, 0, 41, 80), image.Rect(0, 40, 80, 41)} {
		draw.Draw(m, line, image.White, image.Point{}, draw.Src)
	}
	if got, ok := finest(pixelsOf(t, m), m.Rect); ok {
		t.Errorf("got %v, want no ruled grid", got.Rows)
	}
	if got, err := Read(t.Context(), m); !reflect.DeepEqual(got.Rows, want) {
		t.Errorf("got %v, %v; want %v", got.Rows, err, want)
	}
}

func pixelsOf(t *testing.T, m image.Image) raster.Plane[raster.Colour] {
	t.Helper()
	pixels, err := raster.Read(t.Context(), m, 1)
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

func TestDrawsInTheLookThatWasRead(t *testing.T) {
	look, rows := Look{40, grey(0x55)}, [][]int{{0, 0, 0}, {0, 0, 0}}
	got, err := Read(t.Context(), look.Draw(rows))
	if err != nil || !reflect.DeepEqual(got.Look.Draw(got.Rows), look.Draw(rows)) {
		t.Errorf("got %+v, %v; want the same picture again", got, err)
	}
}

func TestBlocksAreSplitLikeTheOtherPictures(t *testing.T) {
	want := [][][]int{{{1, 0}}, {{1, 1, 0, 0}, {1, 1, 0, 0}}, {{5, 5, 5}, {5, 5, 5}, {5, 5, 5}}}
	var grids []*Grid
	for _, rows := range want {
		g, err := Read(t.Context(), Look{pitch: 10}.Draw(rows))
		if err != nil {
			t.Fatal(err)
		}
		grids = append(grids, &g)
	}
	Harmonise(grids)
	for i, g := range grids {
		if !reflect.DeepEqual(g.Rows, want[i]) {
			t.Errorf("got %v, want %v", g.Rows, want[i])
		}
	}
}

func TestRefusesOtherPictures(t *testing.T) {
	one := Look{24, grey(0x55)}.Draw([][]int{{1, 2, 3}, {0, 0, 4}})
	two := montage.NewSheet(200, 70)
	draw.Copy(two, image.Pt(10, 10), one, one.Bounds(), draw.Src, nil)
	draw.Copy(two, image.Pt(110, 10), one, one.Bounds(), draw.Src, nil)
	text := montage.NewSheet(200, 70)
	text.Label("No grid here", image.Pt(100, 35), color.Black)
	for name, m := range map[string]image.Image{"blank": montage.NewSheet(40, 40), "text": text, "two grids": two} {
		if got, err := Read(t.Context(), m); !errors.Is(err, ErrNoGrid) {
			t.Errorf("%s: got %v, %v; want no grid", name, got.Rows, err)
		}
	}
}
