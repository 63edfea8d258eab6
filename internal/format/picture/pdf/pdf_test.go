package pdf

import (
	"context"
	"errors"
	"image"
	"image/color"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/likewise/likewise/internal/geom"
)

func TestStandardFonts(t *testing.T) {
	seen := make(map[string]string) // the font that gave each picture
	for font := range strings.FieldsSeq(`Symbol ZapfDingbats
		Times-Roman Times-Bold Times-Italic Times-BoldItalic
		Helvetica Helvetica-Bold Helvetica-Oblique Helvetica-BoldOblique
		Courier Courier-Bold Courier-Oblique Courier-BoldOblique`) {
		var w Writer
		form := w.Resource("XObject", "<</Subtype/Form/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/"+font+
			">>>>>>/Length 30>>stream\nBT /F 20 Tf 2 8 Td (abc) Tj ET\nendstream")
		img, err := Draw(t.Context(), w.File(geom.V(60, 30), form+"Do"), 0, image.Pt(60, 30), color.Transparent)
		if err != nil {
			t.Fatal(err)
		}
		pixels := string(img.Pix)
		if strings.Trim(pixels, "\x00") == "" || seen[pixels] != "" {
			t.Errorf("%s is blank, or is drawn like %q", font, seen[pixels])
		}
		seen[pixels] = font
	}
}

// TestStops draws a page that would take hours, and then checks that no instance was lost.
func TestStops(t *testing.T) {
	var w Writer
	form := w.Resource("XObject", Stream("/Subtype/Form", strings.Repeat("0 0 m 9 5 l 0 9 l f ", 1000)))
	slow := w.File(geom.V(9, 9), strings.Repeat(form+"Do ", 100_000))
	if _, err := Sizes(t.Context(), slow, 1); err != nil { // compiles PDFium
		t.Fatal(err)
	}
	for range runtime.GOMAXPROCS(0) {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		_, err := Draw(ctx, slow, 0, image.Pt(1000, 1000), color.White)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v, want the context's error", err)
		}
	}
	if sizes, err := Sizes(t.Context(), slow, 1); err != nil || sizes[0] != geom.V(9, 9) {
		t.Errorf("afterwards, got %v, %v", sizes, err)
	}
}
