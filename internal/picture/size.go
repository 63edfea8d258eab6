package picture

import (
	"bytes"
	"errors"
	"image"
)

// Pixels returns the number of pixels that a picture's header claims, without
// decoding them. Data that has no such header gets the error of [Decode].
func Pixels(data []byte) (pixels int64, err error) {
	for _, f := range formats {
		if hasMagic(data, f.magic) {
			size, err := f.header(data)
			return int64(min(max(size.Width, 0), 1<<30)) * int64(min(max(size.Height, 0), 1<<30)), err
		}
	}
	_, err = Decode(data)
	return 0, err
}

func (f format) header(data []byte) (size image.Config, err error) {
	defer func() {
		if recover() != nil {
			err = f.explain(errors.New("invalid data"))
		}
	}()
	if size, err = f.config(bytes.NewReader(data)); err != nil {
		return size, f.explain(err)
	}
	return size, nil
}
