package photo_test

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/draw/photo"
	"github.com/likewise/likewise/internal/geom"
)

func TestTheMapSaysWhereThePrintIs(t *testing.T) {
	page := image.NewGray(image.Rect(10, 20, 310, 220))
	square := image.Rect(40, 50, 70, 80)
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(page, square, image.Black, image.Point{}, draw.Src)
	for seed := range uint64(10) {
		rng := rand.New(rand.NewPCG(seed, 1))
		shot := [...]photo.Shot{photo.RandomPhotograph(rng), photo.RandomScan(rng)}[seed%2]
		shot.Pixels = 100_000
		m, toPicture := shot.Take(page, rng)
		level := func(x, y float64) uint32 {
			at := toPicture.Apply(geom.V(x, y)).Round()
			r, _, _, _ := color.GrayModel.Convert(m.At(at.X, at.Y)).RGBA()
			return r
		}
		if ink, paper := level(64, 74), level(76, 74); 2*ink > paper {
			t.Errorf("seed %d: the ink is %d and the paper beside it %d", seed, ink, paper)
		}
	}
}
