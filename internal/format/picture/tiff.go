package picture

import (
	"bytes"
	"errors"
	"image"

	"github.com/bep/imagemeta"
	"github.com/hhrutter/tiff"
)

// decodeTIFF refuses the layouts that the decoder would silently misread.
func decodeTIFF(data []byte) (image.Image, error) {
	const separatePlanes = 2
	switch samples := readTag(data, imagemeta.TIFF, "SamplesPerPixel"); {
	case samples == 2:
		return nil, errors.New("unsupported feature: grey or palette with transparency")
	case samples > 4:
		return nil, errors.New("unsupported feature: more than four channels")
	case samples > 1 && readTag(data, imagemeta.TIFF, "PlanarConfiguration") == separatePlanes:
		return nil, errors.New("unsupported feature: separate colour planes")
	}
	return tiff.Decode(bytes.NewReader(data))
}
