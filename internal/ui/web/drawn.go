package web

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/jpeg"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/figure"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/program"
)

const (
	// maxFrames is the start, and as many steps as a trace has.
	maxFrames = figure.MaxSteps + 1
	// frameSide is the longest side of a step's picture, three times what the page gives it.
	frameSide = 400
)

// A drawn is a program's output, with its picture.
type drawn struct {
	Program program.Program   `json:"program"`
	Picture string            `json:"picture"`
	Objects []likewise.Object `json:"objects,omitzero"`
	Grid    likewise.Grid     `json:"grid,omitzero"`

	output likewise.Output
}

func drawnOf(p program.Program, o likewise.Output) drawn {
	return drawn{append(program.Program{}, p...), dataURL(o.Picture()), o.Objects, o.Grid, o}
}

type steps struct {
	Query  int     `json:"query"`
	Frames []frame `json:"frames"`
}

// A frame has pictures of the sets that a step changed.
type frame struct {
	Primitive string `json:"primitive"`
	Input     string `json:"input,omitempty"`
	Memory    string `json:"memory,omitempty"`
	Output    string `json:"output,omitempty"`
}

func framesOf(ctx context.Context, o likewise.Output) []frame {
	frames := []frame{}
	var input, memory, output set
	for step := range o.Steps() {
		if len(frames) == maxFrames || ctx.Err() != nil {
			break
		}
		frames = append(frames, frame{step.Primitive, input.change(step.Input), memory.change(step.Memory), output.change(step.Output)})
	}
	return frames
}

// A set is one of the machine's, as it was last sent.
type set struct {
	picture image.Image
	url     string
}

// change returns the set's new picture, or nothing if it looks as it did.
func (s *set) change(img image.Image) string {
	if img == s.picture {
		return ""
	}
	was := s.url
	s.picture, s.url = img, previewURL(shrink(img, frameSide))
	if s.url == was {
		return ""
	}
	return s.url
}

// shrink scales a picture down, if need be, until neither side is longer than side.
func shrink(img image.Image, side int) image.Image {
	size := img.Bounds().Size()
	longest := max(size.X, size.Y)
	if longest <= side {
		return img
	}
	small := image.NewRGBA(image.Rect(0, 0, max(size.X*side/longest, 1), max(size.Y*side/longest, 1)))
	draw.BiLinear.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
	return small
}

func dataURL(img image.Image) string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(encodePNG(img))
}

// previewURL is for a picture that is only looked at. On a photo, JPEG is quicker than PNG.
func previewURL(img image.Image) string {
	if p, ok := img.(interface{ Opaque() bool }); !ok || !p.Opaque() {
		return dataURL(img)
	}
	var buf bytes.Buffer
	_ = jpeg.Encode(&buf, img, &jpeg.Options{Quality: 90}) // only a huge picture fails
	return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(buf.Bytes())
}

func encodePNG(img image.Image) []byte {
	var buf bytes.Buffer
	_ = picture.EncodePNG(&buf, img) // only an empty picture fails, and none is
	return buf.Bytes()
}
