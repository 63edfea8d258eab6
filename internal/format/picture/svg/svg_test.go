package svg

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/likewise/likewise/internal/format/picture/pdf"
	"github.com/likewise/likewise/internal/geom"
)

// decodeText reads a picture of one column, whose pixels are the letters r and k.
func decodeText(data []byte, _ int64) (image.Image, error) {
	img := image.NewRGBA(image.Rect(0, 0, 1, len(data)))
	for y, letter := range data {
		img.Set(0, y, palette[letter])
	}
	return img, nil
}

var palette = map[byte]color.RGBA{
	'.': {255, 255, 255, 255}, 'k': {0, 0, 0, 255}, 'r': {255, 0, 0, 255}, 'b': {0, 0, 255, 255}, '+': {128, 128, 128, 255},
}

// cell is the pixels to a unit of the drawings below, which are 4×2 units.
const cell = 40

func wrap(body string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 4 2">` + body + `</svg>`)
}

func render(t *testing.T, body string) *image.NRGBA {
	t.Helper()
	drawing, err := Convert(t.Context(), wrap(body), decodeText)
	if err != nil {
		t.Fatal(err)
	}
	img, err := pdf.Draw(t.Context(), drawing.PDF, 0, image.Pt(4*cell, 2*cell), color.White)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// letters names the colour in the middle of each unit, row by row.
func letters(img *image.NRGBA) (rows string) {
	for i := range 8 {
		got, name := img.NRGBAAt(i%4*cell+cell/2, i/4*cell+cell/2), byte('?')
		for letter, c := range palette {
			if math.Abs(float64(got.R)-float64(c.R))+math.Abs(float64(got.G)-float64(c.G))+math.Abs(float64(got.B)-float64(c.B)) < 30 {
				name = letter
			}
		}
		if rows += string(name); i == 3 {
			rows += " "
		}
	}
	return rows
}

func TestDrawing(t *testing.T) {
	const unit, all = `<rect width="1" height="1"/>`, `<rect width="4" height="2"`
	for _, c := range []struct{ name, want, body string }{
		{"shapes", "kr.. bb.k", unit + `<circle cx="1.5" cy=".5" r=".3" fill="red"/><ellipse cx="1" cy="1.5" rx="1" ry=".2" fill="#00f"/>
			<polygon points="3,2 3.5,1 4,2"/>`},
		{"units", "kk.. ....", `<rect width="50%" height=".75pt"/>`},
		{"arc", ".... kk..", `<path d="M0 1a1 1 0 002 0z"/>`},
		{"even-odd", "k..k k..k", `<path d="M0 0h4v2H0zm1 0h2v2H1z" fill-rule="evenodd"/>`},
		{"transforms", "...k ...k", `<g transform="translate(4)rotate(90)"><rect transform="scale(2,1)" width="1" height="1"/></g>`},
		{"origin", ".k.. ....", `<rect x="1" width="1" height="1" style="transform:rotate(.5turn);transform-box:fill-box;transform-origin:center"/>`},
		{"dashes", "k.k. ....", `<line x2="4" y1=".5" y2=".5" stroke="black" stroke-dasharray="1"/>`},
		{"dots", "kk.. ....", `<path d="M.5.5zm1 0h0" stroke="black" stroke-linecap="round" stroke-width=".4"/>`},
		{"cascade", "rbrk ....", `<style>#i{fill:red} g .c{fill:blue} .m{fill:red!important} @media print{rect{fill:red}}</style>
			<g><rect id="i" class="c" width="1" height="1"/><rect class="c" fill="red" x="1" width="1" height="1"/></g>
			<rect class="m" style="fill:blue" x="2" width="1" height="1"/><rect x="3" width="1" height="1"/>`},
		{"variables", "rbr. ....", `<g style="--a:red" color="red"><rect style="fill:var(--a)" width="1" height="1"/>
			<rect style="fill:light-dark(rgb(0, 0, 255), var(--a))" x="1" width="1" height="1"/><rect fill="currentColor" x="2" width="1" height="1"/></g>`},
		{"hidden", ".k.. ....", `<g display="none">` + unit + `</g><g visibility="hidden">` + unit + `<rect x="1" width="1" height="1" visibility="visible"/></g>`},
		{"use", ".r.. ..b.", `<use xlink:href="#a" x="1" fill="red"/><use href="#a" x="2" y="1" fill="blue"/><defs><g id="a">` + unit + `</g></defs>`},
		{"symbol", "..kk ..kk", `<symbol id="s" viewBox="0 0 1 1"><rect x="-9" width="19" height="1"/></symbol><use href="#s" x="2" width="2" height="2"/>`},
		{"markers", ".rr. ....", `<marker id="m" orient="auto-start-reverse" overflow="visible" refY=".5" markerUnits="userSpaceOnUse">
			<rect x="-2" width="1" height="1" fill="context-stroke"/></marker><path d="M0 .5h4" stroke="red" stroke-width="0" style="marker:url(#m)"/>`},
		{"pattern", ".k.k .k.k", `<pattern id="p" width="2" height="1" patternUnits="userSpaceOnUse">` + unit + `</pattern>
			<pattern id="q" href="#p" patternTransform="translate(1)"/>` + all + ` fill="url(#q)"/>`},
		{"gradient", "rr.. rr..", `<linearGradient id="g"><stop offset="50%" stop-color="red"/><stop offset="50%" stop-opacity="0"/></linearGradient>` +
			all + ` fill="url('#g')"/>`},
		{"missing paint", "rrrr rrrr", all + ` fill="url(#none) red"/>`},
		{"clip", "k... ....", `<clipPath id="c">` + unit + `</clipPath>` + all + ` clip-path="url(#c)"/>`},
		{"clip to a union", "k... ..k.", `<clipPath id="c" fill="none">` + unit + `<rect x="2" y="1" width="1" height="1"/></clipPath>` + all + ` clip-path="url(#c)"/>`},
		{"mask", ".kkk kkkk", `<mask id="m">` + all + ` fill="white"/>` + unit + `</mask>` + all + ` mask="url(#m)"/>`},
		{"opacity", "+... .+..", `<g opacity=".5">` + unit + unit + `</g><rect x="1" y="1" width="1" height="1" fill-opacity="50%"/>`},
		{"deepest layers", "k... ....", strings.Repeat(`<g style="mix-blend-mode:darken" mask="url(#m)">`, maxLayers-1) + unit + strings.Repeat("</g>", maxLayers-1) +
			`<mask id="m">` + all + ` fill="white"/></mask>`},
		{"picture", ".r.. .k..", `<image width="3" height="2" href="data:;base64,cms="/>`},
		{"switch", "k... ....", `<switch><foreignObject><p>label</p></foreignObject>` + unit + all + `/></switch>`},
		{"text", ".r.. ....", `<text x="1.5" y=".5" font-size=".8" text-anchor="middle" dominant-baseline="central"> <tspan fill="red">█</tspan> </text>`},
		{"lines of text", "k... ..k.", `<text style="font: bold .8px Arial" x=".2 2.2" y=".7" dy="0 1">██</text>`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := letters(render(t, c.body)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestSize(t *testing.T) {
	for attributes, want := range map[string]Drawing{
		`width="25.4mm" height="144pt"`:                   {Inches: geom.V(1, 2), ToScale: true},
		`width="96" viewBox="0 0 1 3"`:                    {Inches: geom.V(1, 3)},
		`width="100%" height="100%" viewBox="5 5 192 96"`: {Inches: geom.V(2, 1)},
		``: {Inches: geom.V(1, 1)}, // the circle, with a margin
	} {
		got, err := Convert(t.Context(), []byte(`<svg `+attributes+`><circle r="40"/></svg>`), nil)
		if err != nil || got.Inches.Distance(want.Inches) > 1e-6 || got.ToScale != want.ToScale {
			t.Errorf("%s: got %v, %t, %v; want %v", attributes, got.Inches, got.ToScale, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	var doubling strings.Builder
	for i := range 20 {
		fmt.Fprintf(&doubling, `<g id="%d"><use href="#%d"/><use href="#%[2]d"/></g>`, i+1, i)
	}
	for body, want := range map[string]string{
		"\n\n" + `<filter id="f"/><g filter="url(#f)"/>`:                 "line 3: a filter",
		`<g style="filter: drop-shadow(1px 1px)"/>`:                      "drop-shadow",
		`<use href="other.svg#a"/>`:                                      `another file, "other.svg#a"`,
		`<image href="other.png"/>`:                                      `another file, "other.png"`,
		`<style>@import "other.css";</style>`:                            "a style sheet in another file",
		`<style>g g g g g g g a{fill:red}</style>`:                       "the CSS rule",
		`<foreignObject><p>label</p></foreignObject>`:                    "HTML",
		`<flowRoot><flowPara>label</flowPara></flowRoot>`:                "flowed text",
		`<text><textPath>label</textPath></text>`:                        "textPath",
		`<text>图</text>`:                                                 "U+56FE",
		`<text font-family="Wingdings">l</text>`:                         "wingdings",
		`<path d="M0 0L1 NaN"/>`:                                         "the path",
		`<circle r="calc(1px)"/>`:                                        "the length",
		`<circle r="1" fill="reddish"/>`:                                 `the colour "reddish"`,
		`<g id="a"><use href="#a"/></g>`:                                 "refers to itself",
		`<symbol id="a"><use href="#a"/></symbol><use href="#a"/>`:       "refers to itself",
		`<clipPath id="a" clip-path="url(#a)"/><g clip-path="url(#a)"/>`: "refers to itself",
		`<pattern id="a" width="1" height="1"><circle r="1" fill="url(#a)"/></pattern><circle r="1" fill="url(#a)"/>`: "refers to itself",
		"<text>" + strings.Repeat(".", maxCharacters+1) + "</text>":                                                   "more than 50000 characters",
		doubling.String(): "more than 250000 elements",
	} {
		_, err := Convert(t.Context(), wrap(body), decodeText)
		if !errors.As(err, new(*UnsupportedError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", body, err, want)
		}
	}
}

func TestEntities(t *testing.T) {
	for doctype, isRead := range map[string]bool{`<!ENTITY e "red">`: true, `<!ENTITY e SYSTEM "colour.txt">`: false} {
		data := append([]byte("<!DOCTYPE svg ["+doctype+"]>"), wrap(`<circle r="1" fill="&e;"/>`)...)
		if _, err := Convert(t.Context(), data, nil); (err == nil) != isRead {
			t.Errorf("%s: got %v", doctype, err)
		}
	}
}

// TestArc checks that an arc between two points of an ellipse stays on it, and goes the way that its flags say.
func TestArc(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string, from, to float64) float64 { return rapid.Float64Range(from, to).Draw(t, name) }
		radii, tilt := geom.V(number("rx", 1, 9), number("ry", 1, 9)), number("tilt", -4, 4)
		start, sweep := number("start", -4, 4), number("sweep", 0.1, 6)
		if rapid.Bool().Draw(t, "anticlockwise") {
			sweep = -sweep
		}
		at := func(share float64) geom.Vec {
			return rotation(tilt).times(scaling(radii.X, radii.Y)).times(rotation(start + share*sweep)).apply(geom.V(1, 0))
		}
		var p path
		p.move(at(0))
		p.arc(radii, tilt, math.Abs(sweep) > math.Pi, sweep > 0, at(1))
		for i, s := range p[1:] {
			points := s.appendPoints(nil)
			if got, want := points[len(points)/2-1], at((float64(i)+0.5)/float64(len(p)-1)); got.Distance(want) > 0.01 {
				t.Fatalf("the middle of curve %d is %v, want %v", i, got, want)
			}
		}
	})
}

func FuzzConvert(f *testing.F) {
	f.Add(`<style>.a{font:bold 1em x;fill:var(--a,red)}</style><text class="a" x="1 2" rotate="5" textLength="3">a<tspan dy="1">b</tspan></text>`)
	f.Add(`<marker id="m" orient="auto"/><path d="m1 1q1 1 2 2t1 1s1 1 2 2a1 2 3 01.5.5zl1 1" marker-mid="url(#m)" stroke="red" stroke-dasharray="1"/>`)
	f.Add(`<radialGradient id="g" href="#g"><stop/><stop stop-color="red" offset="1"/></radialGradient><polygon points="1 2 3 4 5 0" fill="url(#g)"/>`)
	f.Add(`<clipPath id="c"><use href="#r"/></clipPath><g clip-path="url(#c)" transform="skewX(1)"><rect id="r" width="1" height="1" rx="1"/></g>`)
	f.Fuzz(func(t *testing.T, body string) {
		if drawing, err := Convert(t.Context(), wrap(body), decodeText); err == nil && drawing.Inches != geom.V(4, 2).Times(1.0/pixelsPerInch) {
			t.Errorf("the size is %v", drawing.Inches)
		}
	})
}
