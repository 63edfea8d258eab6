package picture

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// unreadable lists formats that are recognised only so that the error can name them.
var unreadable = []struct {
	name  string
	magic []string
}{
	{"AVIF", []string{"????ftypavi"}},
	{"HEIC", []string{"????ftyphe", "????ftypmif1", "????ftypmsf1"}},
	{"PDF", []string{"%PDF"}},
	{"JPEG XL", []string{"\xff\x0a", "\x00\x00\x00\x0cJXL "}},
	{"JPEG 2000", []string{"\x00\x00\x00\x0cjP  "}},
	{"Photoshop", []string{"8BPS"}},
	{"BigTIFF", []string{"II+\x00", "MM\x00+"}},
}

func formatOf(data []byte) (format, error) {
	switch {
	case len(data) == 0:
		return format{}, errors.New("the file is empty")
	case len(data) > maxBytes:
		return format{}, fmt.Errorf("larger than the limit of %d MiB", maxBytes>>20)
	}
	for _, f := range formats {
		if hasMagic(data, f.magic) {
			return f, nil
		}
	}
	if name := unreadableName(data); name != "" {
		return format{}, fmt.Errorf("%s files cannot be read (convert it to PNG or JPEG)", name)
	}
	return format{}, errors.New("not a picture (expected PNG, JPEG, GIF, WebP, BMP or TIFF)")
}

// IsData reports whether head, the start of a file, is that of a picture,
// even of one that Decode would ask to have converted.
func IsData(head []byte) bool {
	return slices.ContainsFunc(formats, func(f format) bool { return hasMagic(head, f.magic) }) || unreadableName(head) != ""
}

func unreadableName(data []byte) string {
	for _, f := range unreadable {
		if hasMagic(data, f.magic) {
			return f.name
		}
	}
	head := bytes.TrimSpace(data[:min(len(data), 1024)])
	if bytes.HasPrefix(head, []byte("<")) && bytes.Contains(head, []byte("<svg")) {
		return "SVG"
	}
	return ""
}

func hasMagic(data []byte, patterns []string) bool {
	for _, magic := range patterns {
		ok := len(data) >= len(magic)
		for i := 0; ok && i < len(magic); i++ {
			ok = magic[i] == '?' || magic[i] == data[i]
		}
		if ok {
			return true
		}
	}
	return false
}

// IsName reports whether path has the extension of a picture, even of one
// that Decode would ask to have converted.
func IsName(path string) bool {
	return encoder(path) != nil || slices.Contains(
		[]string{".webp", ".apng", ".dib", ".avif", ".heic", ".heif", ".svg", ".pdf", ".jxl", ".jp2", ".psd"}, extension(path))
}

// IsFile reports whether path is meant as a picture: by its extension or, failing that, its content.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	if IsName(path) {
		return err != nil || !info.IsDir()
	}
	if err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	var head [32]byte
	n, _ := io.ReadFull(f, head[:]) // a short file is judged by what it has
	return IsData(head[:n])
}
