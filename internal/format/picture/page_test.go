package picture

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/text/encoding/unicode"

	"github.com/likewise/likewise/internal/geom"
)

// shrunk returns a picture at the size of the fixtures.
func shrunk(img image.Image, err error) (image.Image, error) {
	if err != nil {
		return nil, err
	}
	small := image.NewRGBA(image.Rect(0, 0, 48, 32))
	draw.NearestNeighbor.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
	return small, nil
}

func TestPDFPages(t *testing.T) {
	data := fixtures(t, "documents")["pages.pdf"]
	pages, err := Pages(t.Context(), data)
	if err != nil || len(pages) != 3 {
		t.Fatalf("got %d pages, %v; want 3", len(pages), err)
	}
	for i, page := range pages {
		img, err := page.Decode(t.Context())
		if err != nil || img.Bounds() != image.Rect(0, 0, 1200, 800) || page.Pixels() != 1200*800 {
			t.Fatalf("page %d: %v, or it is not 6×4 inches at 200 dpi", i+1, err)
		}
		img, err = shrunk(img, err)
		wantQuarters(t, fmt.Sprint("page ", i+1), img, err, color.White)
	}
	_, err = Decode(data)
	wantError(t, "as one picture", err, "several pages")
}

func TestDocuments(t *testing.T) {
	files := fixtures(t, "documents")
	files["PDF after blank lines"] = append([]byte("\r\n\r\n"), files["scan-jpeg.pdf"]...)
	files["HEIC of another brand"] = bytes.Replace(files["plain.heic"], []byte("ftypheic"), []byte("ftypmif1"), 1)
	for _, name := range []string{"scan-jpeg.pdf", "restricted.pdf", "plain.heic", "PDF after blank lines", "HEIC of another brand"} {
		img, err := shrunk(Decode(files[name]))
		wantQuarters(t, name, img, err, color.White)
		_, err = Decode(files[name][:len(files[name])*3/4])
		wantError(t, name+" cut short", err, "cut short")
	}
	for name, want := range map[string]string{
		"locked.pdf":     "is encrypted",
		"alpha.heic":     "HEIC cannot be read: unsupported feature: transparency",
		"small.heic":     "less than 128 pixels",
		"arithmetic.jpg": "arithmetic coding",
	} {
		_, err := Decode(files[name])
		wantError(t, name, err, want)
	}
}

func TestHEICCorner(t *testing.T) {
	img, err := Decode(fixtures(t, "documents")["plain.heic"])
	if err != nil {
		t.Fatal(err)
	}
	for x := range 64 {
		if got := img.At(x, 0); !near(got, color.RGBA{255, 0, 0, 255}, 8) {
			t.Fatalf("(%d, 0) is %v, want red", x, got)
		}
	}
}

func TestFax(t *testing.T) {
	files := fixtures(t, "documents")
	for _, name := range []string{"fax-black-is-zero.tif", "fax-padded.tif", "fax-2d-strips.tif", "scan-fax.pdf"} {
		img, err := shrunk(Decode(files[name]))
		if err != nil {
			t.Fatal(name, err)
		}
		for i := range 48 * 32 {
			x, y, want := i%48, i/48, color.Black
			if x >= 24 && y < 16 {
				want = color.White
			}
			if !near(img.At(x, y), want, 64) {
				t.Fatalf("%s: (%d, %d) is %v, want %v", name, x, y, img.At(x, y), want)
			}
		}
	}
}

func TestTIFFPages(t *testing.T) {
	data := fixtures(t, "documents")["pages.tif"]
	pages, err := Pages(t.Context(), data)
	if err != nil || len(pages) != 2 {
		t.Fatalf("got %d pages, %v; want 2", len(pages), err)
	}
	for i, want := range []image.Point{{48, 67}, {32, 100}} { // at 204×98 dpi
		if img, err := pages[i].Decode(t.Context()); err != nil || img.Bounds().Size() != want {
			t.Errorf("page %d: %v, or its size is not %v", i+1, err, want)
		}
	}
	if pixels, err := Pixels(data); pixels != 48*67 {
		t.Errorf("as one picture, it has %d pixels, %v; want those of the first page", pixels, err)
	}
}

func TestTooManyPages(t *testing.T) {
	data := fmt.Sprintf(`%%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Count %d/Kids[%s]>>endobj
3 0 obj<</Type/Page/MediaBox[0 0 9 9]>>endobj
trailer<</Root 1 0 R>>
%%%%EOF`, maxPages+1, strings.Repeat("3 0 R ", maxPages+1))
	_, err := Pages(t.Context(), []byte(data))
	wantError(t, "PDF", err, "limit of 1000 pages")
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, data := range map[string][]byte{"PDF": fixtures(t, "documents")["pages.pdf"], "SVG": []byte(quartersSVG)} {
		if _, err := Pages(ctx, data); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDrawnSize(t *testing.T) {
	for inches, want := range map[geom.Vec]image.Point{
		geom.V(8.5, 11):    {1700, 2200},
		geom.V(1, 0.5):     {600, 300},
		geom.V(200, 100):   {4000, 2000},
		geom.V(1e-3, 1000): {1, 16_000},
		geom.V(0, 1):       {},
		geom.V(-1, -1):     {},
	} {
		if got := drawnSize(inches, minDrawnSide); got != want {
			t.Errorf("%v inches get %v pixels, want %v", inches, got, want)
		}
	}
}

const quartersSVG = `<svg xmlns="http://www.w3.org/2000/svg" width="3in" height="2in" viewBox="0 0 2 2" preserveAspectRatio="none">
<title>é</title><path d="M0 0h1v1H0" fill="red"/><path d="M0 1h1v1H0"/><path d="M1 1h1v1H1" fill="blue"/></svg>`

func TestSVGAsSaved(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	fmt.Fprint(w, quartersSVG)
	w.Close()
	declared := func(charset string) string { return `<?xml version="1.0" encoding="` + charset + `"?>` + quartersSVG }
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(declared("UTF-16"))
	inside := func(s string) string {
		return `<svg viewBox="0 0 3 2"><image width="3" height="2" href="data:,` +
			strings.NewReplacer("%", "%25", "<", "%3C", `"`, "%22").Replace(s) + `"/></svg>`
	}
	for name, data := range map[string]string{
		"plain":                quartersSVG,
		"with a BOM":           "\ufeff" + declared("UTF-8"),
		"UTF-16":               wide,
		"Latin-1":              strings.Replace(declared("ISO-8859-1"), "é", "\xe9", 1),
		"gzip":                 zipped.String(),
		"after a long comment": "<!--" + strings.Repeat(" ", 10_000) + "-->" + quartersSVG,
		"inside another":       inside(quartersSVG),
	} {
		img, err := shrunk(Decode([]byte(data)))
		wantQuarters(t, name, img, err, color.Transparent)
	}
	for data, want := range map[string]string{
		quartersSVG[:150]:                      "SVG file is cut short",
		"<html><body>" + quartersSVG:           "not a picture",
		inside(inside(inside(quartersSVG))):    "embedded in one another",
		`<svg><image href="photo.png"/></svg>`: `line 1: a picture in another file, "photo.png", cannot be drawn`,
	} {
		_, err := Decode([]byte(data))
		wantError(t, data, err, want)
	}
}

func TestNamedFormats(t *testing.T) {
	dng := slices.Concat([]byte("II*\x00\x08\x00\x00\x00\x01\x00"), []byte("\x12\xc6\x01\x00\x04\x00\x00\x00\x01\x04\x00\x00"))
	for data, want := range map[string]string{
		string(dng):                "Camera raw",
		"\x00\x00\x00\x18ftypcrx ": "Camera raw",
		"\x00\x00\x00\x18ftypmif1\x00\x00\x00\x00avif": "AVIF",
		"\xff\x0a":                         "JPEG XL",
		"\xff\x4f\xff\x51":                 "JPEG 2000",
		"\x00\x00\x02\x00\x00\x00\x00\x00": "TGA",
		"8BPS\x00\x01":                     "Photoshop",
		"%!PS-Adobe-3.0 EPSF-3.0":          "PostScript and EPS",
		"PK\x03\x04 word/document.xml":     "Word",
	} {
		_, err := Decode([]byte(data))
		wantError(t, want, err, want+" files cannot be read")
	}
}
