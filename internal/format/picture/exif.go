package picture

import (
	"bytes"
	"encoding/binary"
)

// exifPrefix comes before the tags in a JPEG file. Some programs leave it on them in other formats.
const exifPrefix = "Exif\x00\x00"

// exifOrientation reads the orientation from EXIF tags, which are laid out as a TIFF file. It is 0 if they are missing
// or damaged: bad metadata is no reason to refuse a picture.
func exifOrientation(tags []byte) int {
	d, err := firstDirectory(bytes.TrimPrefix(tags, []byte(exifPrefix)))
	if err != nil {
		return 0
	}
	return d.number(tagOrientation)
}

func jpegOrientation(data []byte) int {
	const app1 = 0xe1
	for marker, body := range jpegSegments(data) {
		if marker == app1 && bytes.HasPrefix(body, []byte(exifPrefix)) {
			return exifOrientation(body)
		}
	}
	return 0
}

func pngOrientation(data []byte) int {
	const signature, frame = 8, 12 // in bytes; a chunk has a length and a name before its body, and a checksum after
	for chunks := data[signature:]; len(chunks) >= frame; {
		size := int(min(int64(binary.BigEndian.Uint32(chunks)), int64(len(chunks)-frame)))
		if string(chunks[4:8]) == "eXIf" {
			return exifOrientation(chunks[8:][:size])
		}
		chunks = chunks[frame+size:]
	}
	return 0
}

func webpOrientation(data []byte) int { return exifOrientation(riffChunk(data[riffHeader:], "EXIF")) }
