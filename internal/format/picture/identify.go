package picture

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/likewise/likewise/internal/format/picture/svg"
)

const (
	// headBytes is how much of a file's start is enough to recognise it.
	headBytes = 4096
	// pdfPreamble is how far into a PDF file its header may be, in bytes. Web servers leave blank lines before it.
	pdfPreamble = 1024
)

// signatures tells what files start with, for the formats that are read and for those that an error can only name.
// A ? is any byte, and the first match counts.
var signatures = []struct {
	name  string
	magic []string
}{
	{"PNG", []string{"\x89PNG"}},
	{"JPEG", []string{"\xff\xd8\xff"}},
	{"GIF", []string{"GIF87a", "GIF89a"}},
	{"WebP", []string{"RIFF????WEBP"}},
	{"BMP", []string{"BM?????????????\x00\x00\x00"}},
	{"TIFF", []string{"II*\x00", "MM\x00*"}},
	{"PDF", []string{"%PDF"}},
	{"AVIF", []string{"????ftypavi", "????ftypmif1????avif", "????ftypmif1????????avif"}},
	{"HEIC", []string{"????ftyphe", "????ftypmif1", "????ftypmsf1"}},

	{"JPEG XL", []string{"\xff\x0a", "\x00\x00\x00\x0cJXL "}},
	{"JPEG 2000", []string{"\x00\x00\x00\x0cjP  ", "\xff\x4f\xff\x51"}},
	{"JPEG XR", []string{"II\xbc\x01"}},
	{"JBIG2", []string{"\x97JB2\r\n"}},
	{"BigTIFF", []string{"II+\x00", "MM\x00+"}},
	{"Camera raw", []string{"????ftypcrx ", "FUJIFILMCCD-RAW", "IIRO\x08", "IIRS\x08", "MMOR\x00", "IIU\x00", "II\x1a\x00\x00\x00HEAP", "\x00MRM"}},
	{"Photoshop", []string{"8BPS\x00"}},
	{"GIMP", []string{"gimp xcf "}},
	{"PostScript and EPS", []string{"%!PS", "\xc5\xd0\xd3\xc6"}},
	{"DjVu", []string{"AT&TFORM"}},
	{"Windows metafile (WMF, EMF)", []string{"\xd7\xcd\xc6\x9a", "\x01\x00\x00\x00???????????????????????????????????? EMF"}},
	{"Icon", []string{"\x00\x00\x01\x00?\x00???\x00", "icns\x00"}},
	{"OpenEXR", []string{"v/1\x01"}},
	{"Radiance HDR", []string{"#?RADIANCE", "#?RGBE"}},
	{"PFM", []string{"PF\n??? ", "Pf\n??? "}},
	{"QOI", []string{"qoif\x00"}},
	{"DDS", []string{"DDS |\x00"}},
	{"PCX", []string{"\x0a\x05\x01"}},
	{"TGA", []string{"?\x00\x02\x00\x00\x00\x00\x00", "?\x00\x03\x00\x00\x00\x00\x00", "?\x00\x0a\x00\x00\x00\x00\x00"}},
	{"XPM", []string{"/* XPM */"}},
	{"Sun raster", []string{"\x59\xa6\x6a\x95"}},
	{"SGI", []string{"\x01\xda\x00", "\x01\xda\x01"}},
	{"FITS", []string{"SIMPLE  =  "}},
	{"Video", []string{"????ftypqt", "????ftypmp4", "????ftypisom", "RIFF????AVI ", "\x1a\x45\xdf\xa3"}},
}

// documents tells the files of office programs, by something that they contain. Most are ZIP archives, as files that
// are no pictures are too, so they are recognised only where a picture is expected.
var documents = []struct{ name, magic, content string }{
	{"Word", "PK", "word/document.xml"},
	{"PowerPoint", "PK", "ppt/presentation.xml"},
	{"Excel", "PK", "xl/workbook.xml"},
	{"OpenDocument", "PK", "application/vnd.oasis.opendocument"},
	{"XPS", "PK", ".fdseq"},
	{"Microsoft Office", "\xd0\xcf\x11\xe0", ""},
	{"RTF", `{\rtf`, ""},
}

// identify returns the name of the format of a file that starts with head, or "".
func identify(head []byte) string {
	for _, s := range signatures {
		if hasMagic(head, s.magic) {
			return s.name
		}
	}
	switch {
	case isNetpbm(head[:min(len(head), headBytes)]):
		return "Netpbm"
	case svg.Is(head):
		return "SVG"
	}
	return ""
}

func formatOf(data []byte) (*format, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case len(data) > maxBytes:
		return nil, fmt.Errorf("larger than the limit of %d MiB", maxBytes>>20)
	}
	name := identify(data)
	if name == "" && bytes.Contains(data[:min(len(data), pdfPreamble)], []byte("%PDF-")) && !bytes.HasPrefix(data, []byte("PK")) {
		name = "PDF"
	}
	for _, f := range formats() {
		if f.name == name {
			return &f, nil
		}
	}
	if name != "" {
		return nil, notRead(name)
	}
	for _, d := range documents {
		if bytes.HasPrefix(data, []byte(d.magic)) && bytes.Contains(data, []byte(d.content)) {
			return nil, fmt.Errorf("%s files cannot be read as pictures (export it as PDF)", d.name)
		}
	}
	return nil, errors.New("not a picture (expected PNG, JPEG, GIF, WebP, BMP, TIFF, HEIC, Netpbm, PDF or SVG)")
}

func notRead(format string) error {
	return refusal{fmt.Errorf("%s files cannot be read (convert it to PNG or JPEG)", format)}
}

// IsData reports whether head, the start of a file, is that of a picture,
// even of one that Decode would ask to have converted.
func IsData(head []byte) bool { return identify(head) != "" }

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
	return encoder(path) != nil || IsOfficeName(path) || slices.Contains([]string{
		".webp", ".apng", ".dib", ".heic", ".heif", ".svg", ".svgz", ".pdf", ".pbm", ".pgm", ".ppm", ".pnm", ".pam",
		".avif", ".jxl", ".jp2", ".psd",
	}, extension(path))
}

// IsOfficeName reports whether path has the extension of a document that Decode would ask to have exported as PDF.
func IsOfficeName(path string) bool {
	return slices.Contains([]string{".doc", ".docx", ".rtf", ".ppt", ".pptx", ".odt", ".odg", ".odp", ".xps"}, extension(path))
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
	var head [headBytes]byte
	n, _ := io.ReadFull(f, head[:]) // a short file is judged by what it has
	return IsData(head[:n])
}
