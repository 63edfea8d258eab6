package picture

import (
	"image"
	"image/png"
	"io"
	"sync"
)

// EncodePNG writes a picture as a PNG, favouring speed over size.
func EncodePNG(w io.Writer, img image.Image) error {
	switch img.(type) {
	case *image.RGBA, *image.NRGBA, *image.Gray, *image.Paletted:
	default: // the encoder would take a slow path, to 16 bits a channel
		img = toNRGBA(img)
	}
	return pngEncoder.Encode(w, img)
}

// pngEncoder reuses its compressors, which cost more to set up than a small picture does to encode.
var pngEncoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(encoderPool)}

type encoderPool struct{ pool sync.Pool }

func (p *encoderPool) Put(b *png.EncoderBuffer) { p.pool.Put(b) }

func (p *encoderPool) Get() *png.EncoderBuffer {
	b, _ := p.pool.Get().(*png.EncoderBuffer)
	return b
}
