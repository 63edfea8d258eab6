package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"golang.org/x/image/webp"
)

// riffHeader is the length of "RIFF", the file's size and "WEBP".
const riffHeader = 12

func decodeWebP(data []byte) (image.Image, error) {
	canvas, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// The decoder cannot read animations, so make a still file of the first frame.
	// A frame is 16 bytes of position, size and timing, and then a still picture's chunks.
	var at image.Point
	chunks := data[riffHeader:]
	if frame := riffChunk(chunks, "ANMF"); len(frame) > 16 {
		at, chunks = image.Pt(2*uint24(frame), 2*uint24(frame[3:])), frame[16:]
		data = stillWebP(chunks, frame[6:12])
	}
	// Only the canvas's size was checked against the limits. The chunk of pixels has
	// a size of its own, for which the decoder would allocate.
	for _, name := range []string{"VP8 ", "VP8L"} {
		if body := riffChunk(chunks, name); body != nil {
			head := body[:min(len(body), 10)]
			size, err := webp.DecodeConfig(bytes.NewReader(wrapWebP(newChunk(name, head))))
			if err != nil {
				return nil, err
			}
			if at.X+size.Width > canvas.Width || at.Y+size.Height > canvas.Height {
				return nil, errors.New("the frame is larger than the picture")
			}
		}
	}
	img, err := webp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	switch m := img.(type) {
	case *image.YCbCr:
		toFullRange(m)
	case *image.NYCbCrA:
		toFullRange(&m.YCbCr)
	}
	return onCanvas(img, at, canvas), nil
}

// stillWebP makes a file of one frame's chunks; size is as in the frame's header.
func stillWebP(chunks, size []byte) []byte {
	const alphaFlag = 1 << 4
	if riffChunk(chunks, "ALPH") != nil {
		chunks = slices.Concat(newChunk("VP8X", append([]byte{alphaFlag, 0, 0, 0}, size...)), chunks)
	}
	return wrapWebP(chunks)
}

func wrapWebP(chunks []byte) []byte { return newChunk("RIFF", append([]byte("WEBP"), chunks...)) }

func newChunk(name string, body []byte) []byte {
	head := binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body)))
	return slices.Concat(head, body, make([]byte, len(body)%2))
}

// riffChunk returns the content of the first chunk with the given name, or nil.
func riffChunk(chunks []byte, name string) []byte {
	for len(chunks) >= 8 {
		size, body := int64(binary.LittleEndian.Uint32(chunks[4:])), chunks[8:]
		if string(chunks[:4]) == name {
			return body[:min(size, int64(len(body)))]
		}
		chunks = body[min(size+size%2, int64(len(body))):] // chunks are padded to an even length
	}
	return nil
}

func uint24(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }

// toFullRange converts from the video range of lossy WebP, in which black is
// 16 and white 235, to the full range that image.YCbCr assumes.
func toFullRange(m *image.YCbCr) {
	stretch := func(plane []uint8, from, to, span float64) {
		var table [256]uint8
		for v := range table {
			table[v] = uint8(min(max((float64(v)-from)*255/span+to+0.5, 0), 255))
		}
		for i, v := range plane {
			plane[i] = table[v]
		}
	}
	stretch(m.Y, 16, 0, 219)
	stretch(m.Cb, 128, 128, 224)
	stretch(m.Cr, 128, 128, 224)
}
