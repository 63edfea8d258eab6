package glyph

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/likewise/likewise/internal/draw/sketch"
	"github.com/likewise/likewise/internal/task/board"
)

// BenchmarkPage times reading and drawing beside decoding the same picture,
// which every run has to do anyway.
func BenchmarkPage(b *testing.B) {
	for _, c := range []struct {
		name string
		look sketch.Look
	}{
		{"plain", sketch.Look{Width: 360}},
		{"photo", sketch.Look{Width: 360, Background: grey(230), Light: 0.3, Noise: 0.02, LineWidth: 2, Frame: true, Margin: 0.05, Skew: 2}},
		{"large", sketch.Look{Width: 3600, LineWidth: 8}},
	} {
		rng := rand.New(rand.NewPCG(1, 1))
		m := c.look.Picture(randomBoard(rng, 4), rng)
		b.Run(c.name+"/decode", func(b *testing.B) { benchmarkDecode(b, m) })
		b.Run(c.name+"/read", func(b *testing.B) {
			for b.Loop() {
				read(b, m)
			}
		})
		b.Run(c.name+"/read+draw", func(b *testing.B) {
			for b.Loop() {
				p := read(b, m)[0]
				p.Draw(shifted(p, 1, board.Size-1))
			}
		})
	}
}

func benchmarkDecode(b *testing.B, m image.Image) {
	b.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := png.Decode(bytes.NewReader(file.Bytes())); err != nil {
			b.Fatal(err)
		}
	}
}
