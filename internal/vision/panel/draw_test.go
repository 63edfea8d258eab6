package panel_test

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"testing"

	"github.com/likewise/likewise/internal/draw/lineart"
	"github.com/likewise/likewise/internal/geom"
	"github.com/likewise/likewise/internal/task/figure"
	"github.com/likewise/likewise/internal/vision/panel"
	"github.com/likewise/likewise/internal/vision/raster"
)

func TestFiguresAreDrawnInThePicturesOwnColours(t *testing.T) {
	const side = 200
	cream, navy, none := color.NRGBA{0xff, 0xe9, 0xa0, 0xff}, color.NRGBA{0, 0, 0x50, 0xff}, color.NRGBA{}
	f := figure.Figure{polygon(4, 0.42, 45, origin, black), polygon(0, 0.15, 0, origin, white)}
	for name, c := range map[string]struct{ paper, ink, fill color.NRGBA }{
		"white on black":       {figure.Black, figure.White, figure.Black},
		"white on navy":        {navy, figure.White, navy},
		"navy on cream":        {cream, navy, cream},
		"white fill on cream":  {cream, figure.Black, figure.White},
		"grey paper":           {grey(200).Colour, figure.Black, grey(200).Colour},
		"transparent":          {none, figure.Black, none},
		"white on transparent": {none, figure.White, none},
		"white fill, no paper": {none, figure.Black, figure.White},
	} {
		canvas := lineart.NewCanvas(side)
		draw.Draw(canvas.Picture, canvas.Picture.Rect, image.NewUniform(c.paper), image.Point{}, draw.Src)
		canvas.Palette = func(of color.NRGBA) color.NRGBA {
			return map[color.NRGBA]color.NRGBA{figure.Black: c.ink, figure.White: c.fill}[of]
		}
		canvas.Draw(f)
		p := read(t, canvas.Picture)[0]
		for _, reading := range []figure.Reading{figure.Outlines, figure.Objects} {
			seen, _ := p.Figure(reading)
			drawn := p.Draw(seen)
			for x, want := range map[int]color.NRGBA{10: c.paper, 55: c.ink, side / 2: c.fill} {
				if got := drawn.At(x, side/2); !raster.Within(raster.ColourOf(got), raster.ColourOf(want), 8) {
					t.Errorf("%s, %v: column %d is %v, want %v", name, reading, x, got, want)
				}
			}
		}
	}
}

func TestLargeDrawingIsReadAgainWithoutItsPixels(t *testing.T) {
	const side = 2400
	p := read(t, render(side, figure.Figure{polygon(3, 0.3, 0, origin, white)})...)[0]
	f := figure.Figure{polygon(5, 0.25, 0, geom.V(0.1, 0), black)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	drawn := p.Draw(f)
	again := read(t, drawn)[0]
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 2*side*side {
		t.Errorf("%d bytes were allocated, over half the picture's", after.TotalAlloc-before.TotalAlloc)
	}
	full := image.NewRGBA(drawn.Bounds())
	draw.Draw(full, full.Rect, drawn, image.Point{}, draw.Src)
	reduced, _ := again.Figure(figure.Outlines)
	whole, _ := read(t, full)[0].Figure(figure.Outlines)
	if d := difference(whole, reduced, p.Pixel()); d != "" || len(whole) != 1 {
		t.Errorf("%d parts: %s", len(whole), d)
	}
}

func TestTracingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	panels, err := panel.Read(ctx, render(200, figure.Figure{polygon(3, 0.3, 0, origin, black)})...)
	if cancel(); err != nil {
		t.Fatal(err)
	}
	if f, missed := panels[0].Figure(figure.Outlines); len(f) > 0 || missed < 0.9 {
		t.Errorf("got %d parts, which miss %.2f of the ink", len(f), missed)
	}
}
