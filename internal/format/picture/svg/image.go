package svg

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"net/url"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

// maxImagePixels bounds all the pictures that are embedded in a file. It allows for a photograph of A4 at 600 dpi.
const maxImagePixels = 36_000_000

// An embedded picture is one that has been added to the PDF.
type embedded struct {
	name string
	size geom.Vec
}

func (c *converter) image(s scope) extent {
	if s.attr("href") == "" || s.inherited("visibility") == "hidden" {
		return nil
	}
	picture, ok := c.images[s.element]
	if !ok {
		if picture, ok = c.embed(s); !ok {
			return nil
		}
		c.images[s.element] = picture
	}
	size := s.point("width", "height")
	if scale := cmp.Or(size.X/picture.size.X, size.Y/picture.size.Y, 1); size.X == 0 || size.Y == 0 {
		size = picture.size.Times(scale)
	}
	box := boxAt(s.point("x", "y"), size)
	upright := transform{a: picture.size.X, d: -picture.size.Y, f: picture.size.Y} // PDF's pictures fill the unit square
	c.write(clipped(placed(picture.name+"Do\n", s.fit(geom.Box{Max: picture.size}, box).times(upright)), rectangle(box), ""))
	return rectangle(box).extent()
}

func (c *converter) embed(s scope) (_ embedded, ok bool) {
	link := strings.TrimSpace(s.attr("href"))
	if !strings.HasPrefix(link, "data:") {
		s.refuse("a picture in another file, "+quote(link)+",", "embed it, or "+exportIt)
		return embedded{}, false
	}
	data, err := readDataURL(link)
	var img image.Image
	if err == nil {
		img, err = c.decode(data, maxImagePixels-c.imagePixels)
	}
	if err != nil {
		s.refuse("an embedded picture", err.Error())
		return embedded{}, false
	}
	pixels := image.NewNRGBA(img.Bounds())
	draw.Draw(pixels, pixels.Rect, img, pixels.Rect.Min, draw.Src)
	size := pixels.Rect.Size()
	c.imagePixels += int64(size.X * size.Y)

	rgb, alpha := make([]byte, 0, 3*size.X*size.Y), make([]byte, 0, size.X*size.Y)
	for p := range slices.Chunk(pixels.Pix, 4) {
		rgb, alpha = append(rgb, p[:3]...), append(alpha, p[3])
	}
	entries := fmt.Sprintf("/Subtype/Image/Width %d/Height %d/BitsPerComponent 8", size.X, size.Y)
	mask := ""
	if !pixels.Opaque() {
		mask = "/SMask " + c.Object(pdf.Stream(entries+"/ColorSpace/DeviceGray", string(alpha)))
	}
	return embedded{c.Resource("XObject", pdf.Stream(entries+mask+"/ColorSpace/DeviceRGB", string(rgb))), geom.VecOf(size)}, true
}

func readDataURL(link string) ([]byte, error) {
	header, content, _ := strings.Cut(link, ",")
	if unescaped, err := url.PathUnescape(content); err == nil {
		content = unescaped
	}
	if !strings.HasSuffix(header, ";base64") {
		return []byte(content), nil
	}
	digits := bytes.TrimRight(bytes.Join(bytes.Fields([]byte(content)), nil), "=")
	return base64.RawStdEncoding.AppendDecode(nil, digits)
}
