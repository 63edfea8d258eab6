package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"io"
)

// jpegConfig is jpeg.DecodeConfig with a name for each coding that it does not know, which it calls an unknown marker.
func jpegConfig(r io.Reader) (image.Config, error) {
	var header bytes.Buffer
	config, err := jpeg.DecodeConfig(io.TeeReader(r, &header))
	if !errors.As(err, new(jpeg.UnsupportedError)) {
		return config, err
	}
	// A segment is 0xff, its marker, and a length that counts itself. The first has only the marker.
	for rest := header.Bytes()[2:]; len(rest) >= 4; rest = rest[min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest)):] {
		switch rest[1] {
		case 0xc9, 0xca, 0xcb, 0xcc:
			return config, errors.New("unsupported feature: arithmetic coding")
		case 0xc3, 0xf7:
			return config, errors.New("unsupported feature: lossless coding")
		}
	}
	return config, err
}
