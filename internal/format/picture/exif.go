package picture

import (
	"bytes"
	"encoding/binary"
)

// exifHeader precedes the tags in a JPEG. Some programs copy it into other formats.
var exifHeader = []byte("Exif\x00\x00")

func jpegExif(data []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for data = data[2:]; len(data) >= 4; {
		if data[0] != 0xff || data[1] == 0xff { // padding between segments
			data = data[1:]
			continue
		}
		if data[1] == startOfScan {
			break
		}
		if tags, ok := bytes.CutPrefix(data[4:], exifHeader); ok && data[1] == app1 {
			return tags
		}
		data = skip(data, 2+int64(binary.BigEndian.Uint16(data[2:])))
	}
	return nil
}

func pngExif(data []byte) []byte {
	// A chunk is a length, a name, the content and a checksum.
	for data = skip(data, 8); len(data) >= 8; data = skip(data, 12+int64(binary.BigEndian.Uint32(data))) {
		if string(data[4:8]) == "eXIf" {
			return bytes.TrimPrefix(data[8:], exifHeader)
		}
	}
	return nil
}

func webpExif(data []byte) []byte {
	return bytes.TrimPrefix(riffChunk(data[riffHeader:], "EXIF"), exifHeader)
}
