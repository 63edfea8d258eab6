package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"iter"
)

// jpegConfig is jpeg.DecodeConfig with a name for each coding that it does not know, which it calls an unknown marker.
func jpegConfig(r io.Reader) (image.Config, error) {
	var header bytes.Buffer
	config, err := jpeg.DecodeConfig(io.TeeReader(r, &header))
	if !errors.As(err, new(jpeg.UnsupportedError)) {
		return config, err
	}
	for marker := range jpegSegments(header.Bytes()) {
		switch marker {
		case 0xc9, 0xca, 0xcb, 0xcc:
			return config, errors.New("unsupported feature: arithmetic coding")
		case 0xc3, 0xf7:
			return config, errors.New("unsupported feature: lossless coding")
		}
	}
	return config, err
}

// jpegSegments yields the marker and the body of each segment that comes before the pixels. The last may be cut short.
func jpegSegments(data []byte) iter.Seq2[byte, []byte] {
	const startOfScan = 0xda
	return func(yield func(byte, []byte) bool) {
		// A segment is one or more 0xff, its marker, and a length that counts itself. The first has no length.
		for rest := data[2:]; len(rest) >= 4; {
			if rest[0] != 0xff || rest[1] == 0xff || rest[1] == 0 {
				rest = rest[1:]
				continue
			}
			end := min(max(2+int(binary.BigEndian.Uint16(rest[2:])), 4), len(rest))
			if rest[1] == startOfScan || !yield(rest[1], rest[4:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}
