package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"

	"github.com/hhrutter/tiff"
)

// Tags of TIFF, whose layout EXIF shares.
const (
	tagOrientation = 274
	tagSamples     = 277
	tagPlanar      = 284
)

// decodeTIFF refuses the layouts that the decoder would silently misread.
func decodeTIFF(data []byte) (image.Image, error) {
	switch samples := tiffTag(data, tagSamples); {
	case samples == 2:
		return nil, errors.New("unsupported feature: grey or palette with transparency")
	case samples > 4:
		return nil, errors.New("unsupported feature: more than four channels")
	case samples > 1 && tiffTag(data, tagPlanar) == 2:
		return nil, errors.New("unsupported feature: separate colour planes")
	}
	return tiff.Decode(bytes.NewReader(data))
}

func tiffExif(data []byte) []byte { return data }

// tiffTag returns a whole-number tag of the first directory, or 0 if it is
// missing or damaged: bad metadata is no reason to refuse a picture.
func tiffTag(data []byte, tag uint16) int {
	const entrySize, typeLong = 12, 4
	if len(data) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if data[0] == 'I' {
		order = binary.LittleEndian
	}
	dir := skip(data, int64(order.Uint32(data[4:])))
	if len(dir) < 2 {
		return 0
	}
	for n, entry := order.Uint16(dir), dir[2:]; n > 0 && len(entry) >= entrySize; n, entry = n-1, entry[entrySize:] {
		switch {
		case order.Uint16(entry) != tag:
		case order.Uint16(entry[2:]) == typeLong:
			return int(order.Uint32(entry[8:]))
		default:
			return int(order.Uint16(entry[8:]))
		}
	}
	return 0
}

// skip returns what follows the first n bytes of data, if anything does.
func skip(data []byte, n int64) []byte { return data[min(n, int64(len(data))):] }
