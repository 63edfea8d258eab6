package web

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/jpeg"

	"golang.org/x/image/draw"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/draw/montage"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/vision/raster"
	"github.com/likewise/likewise/program"
)

const (
	// maxFrames limits the pictures of a program's steps: one for the start, and as many steps as --trace draws.
	maxFrames = montage.MaxSteps + 1
	// frameSide is the longest side of a step's picture, in pixels. It is their size once the user has enlarged them
	// on a wide screen.
	frameSide = 600
)

// A drawnOutput is a program's output, with its picture as a data URL.
type drawnOutput struct {
	Program program.Program   `json:"program"`
	Picture string            `json:"picture"`
	Objects []likewise.Object `json:"objects,omitzero"`
	Grid    likewise.Grid     `json:"grid,omitzero"`

	output likewise.Output
}

func drawOutput(p program.Program, o likewise.Output) drawnOutput {
	return drawnOutput{append(program.Program{}, p...), dataURL(o.Picture()), o.Objects, o.Grid, o}
}

// steps are the states of the machine while it answers one query.
type steps struct {
	Query  int     `json:"query"`
	Frames []frame `json:"frames"`
}

// A frame is one step of a program. It has pictures of those of input, memory and output that the step changed.
type frame struct {
	Primitive string `json:"primitive"`
	Input     string `json:"input,omitempty"`
	Memory    string `json:"memory,omitempty"`
	Output    string `json:"output,omitempty"`
}

func framesOf(ctx context.Context, o likewise.Output) []frame {
	frames := []frame{}
	var input, memory, output lastPicture
	for step := range o.Steps() {
		if len(frames) == maxFrames || ctx.Err() != nil {
			break
		}
		frames = append(frames, frame{step.Primitive, input.change(step.Input), memory.change(step.Memory), output.change(step.Output)})
	}
	return frames
}

// A lastPicture remembers the picture of input, memory or output that was last sent, so that it is not sent again.
type lastPicture struct {
	picture image.Image
	url     string
}

// change returns img as a data URL, or "" if it looks the same as the last one.
func (s *lastPicture) change(img image.Image) string {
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
	img = raster.Preview(img, side)
	draw.BiLinear.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
	return small
}

func fileURL(mediaType string, data []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
}

func dataURL(img image.Image) string { return fileURL("image/png", encodePNG(img)) }

// previewURL encodes a picture that is only shown, never read back. So it can use JPEG, which is faster than PNG
// on a photo, unless the picture has transparency.
func previewURL(img image.Image) string {
	if p, ok := img.(interface{ Opaque() bool }); !ok || !p.Opaque() {
		return dataURL(img)
	}
	var buf bytes.Buffer
	_ = jpeg.Encode(&buf, img, &jpeg.Options{Quality: 90}) // only a huge picture fails
	return fileURL("image/jpeg", buf.Bytes())
}

func encodePNG(img image.Image) []byte {
	var buf bytes.Buffer
	_ = picture.EncodePNG(&buf, img) // fails only for a picture with no pixels, which no caller has
	return buf.Bytes()
}
