// Package ocr reads a label, a word or one line of print, and tells print from drawings.
//
// A crop is scaled to a fixed height, and a small convolutional network gives the probability of
// each character in each frame of four columns. It is trained with connectionist temporal
// classification, so characters may touch. internal/dev/trainocr makes the weights.
package ocr

import (
	"math"
	"strings"

	"github.com/likewise/likewise/internal/nn"
	"github.com/likewise/likewise/internal/vision/raster"
)

// Alphabet lists the characters that can be read.
const Alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz ?#:=()[].,-'/!"

// MaxCost is the most that [Reading.Cost] returns, in nats. The network's odds mean little beyond it.
const MaxCost = 40

// A Reading is what a crop may say. The zero value is that of blank paper.
type Reading struct {
	frames nn.Matrix // the probability of each class in each frame, given that the crop is print
	isText float64
}

// Read reads one line of upright print, in a crop that holds nothing else. In ink, 0 is paper and
// 255 full ink, though any contrast will do. A character in a ring or a box, or cut out of a disc,
// is read as the bare character. Read is safe for concurrent use.
func Read(ink raster.Plane[uint8]) Reading { return shipped().Read(ink) }

// IsText returns the probability that the crop is upright print, and not a drawing or turned print.
func (r Reading) IsText() float64 { return r.isText }

// Text returns the text of the likeliest class in each frame, or "" if the crop is more likely to be no text.
func (r Reading) Text() string {
	if r.isText < 0.5 {
		return ""
	}
	var text []byte
	last := nn.Blank
	for i := range r.frames.Rows {
		class := nn.Argmax(r.frames.Row(i))
		if class != nn.Blank && class != last {
			text = append(text, Alphabet[class-1])
		}
		last = class
	}
	return strings.TrimSpace(string(text))
}

// Cost returns minus the log probability that the crop is print and says text, in nats, up to
// [MaxCost]. Add the log of [Reading.IsText] for the cost given that it is print.
func (r Reading) Cost(text string) float64 {
	labels, ok := classesOf(text)
	if !ok {
		return MaxCost
	}
	return raster.Clamp(nn.SequenceCost(r.frames, labels)-math.Log(r.isText), 0, MaxCost)
}

// LeastCost returns a lower bound on the [Reading.Cost] of any text that has the given characters, and takes far less time.
// Each character needs a frame of its own, so its probability is at most its sum over the frames.
func (r Reading) LeastCost(characters string) float64 {
	p := r.isText
	for _, c := range characters {
		class := strings.IndexRune(Alphabet, c) + 1
		var sum float32
		for i := range r.frames.Rows {
			sum += r.frames.Row(i)[class]
		}
		p *= min(float64(sum), 1)
	}
	return min(-math.Log(p), MaxCost)
}

// classesOf returns the class of each character, if all are in the alphabet. Class 0 is the blank.
func classesOf(text string) (classes []int, ok bool) {
	for _, c := range text {
		i := strings.IndexRune(Alphabet, c)
		if i < 0 {
			return nil, false
		}
		classes = append(classes, i+1)
	}
	return classes, true
}
