package picture

import (
	"bytes"

	"github.com/bep/imagemeta"
)

// readTag returns a whole-number EXIF or TIFF tag of a file's main picture, or 0
// if it is missing or damaged: bad metadata is no reason to refuse a picture.
func readTag(data []byte, format imagemeta.ImageFormat, name string) (value int) {
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               bytes.NewReader(data),
		ImageFormat:     format,
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == name },
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch v := tag.Value.(type) {
			case uint16:
				value = int(v)
			case uint32:
				value = int(v)
			}
			return imagemeta.ErrStopWalking
		},
	})
	return value
}

// orientationIn returns the function that reads the orientation of files in a format.
func orientationIn(format imagemeta.ImageFormat) func([]byte) int {
	return func(data []byte) int { return readTag(data, format, "Orientation") }
}
