package taskfile

// The data sets RAVEN, I-RAVEN and PGM keep each matrix in a .npz file. Its array
// "image" has the eight cells and then the eight choices, and "target" the right choice.

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/npz"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/task"
)

const (
	ravenSide    = 3
	ravenCells   = ravenSide*ravenSide - 1
	ravenChoices = 8
	ravenPanels  = ravenCells + ravenChoices
)

var errNotRaven = errors.New(`has no array "image" (a .npz task is a matrix in RAVEN's layout)`)

// looksLikeNPZ consumes nothing, and waits for no more than the first bytes of a text.
func looksLikeNPZ(r *bufio.Reader) bool {
	if first, _ := r.Peek(1); string(first) != "P" {
		return false
	}
	head, _ := r.Peek(npz.HeadBytes) // an error comes again with the next read
	return npz.IsData(head)
}

// raven reads the task in a .npz file.
func (d *decoder) raven(r io.Reader, name string) Entry {
	data, err := disk.ReadAll(r, npz.MaxBytes)
	if err != nil {
		return d.failure(name, err)
	}
	archive, err := npz.Open(data)
	if err != nil {
		return d.failure(name, err)
	}
	panels, err := ravenPictures(archive)
	if err != nil {
		return d.failure(name, err)
	}
	boards := make([]StoredBoard, len(panels))
	for i, panel := range panels {
		boards[i] = embedded(index(name+": image", i), panel)
	}
	stored := StoredTask{
		Layout:  task.Layout{Form: task.Matrix, Rows: ravenSide, Columns: ravenSide, Missing: ravenCells},
		Cells:   boards[:ravenCells:ravenCells],
		Choices: [][]StoredBoard{boards[ravenCells:]},
	}
	return Entry{Name: name, Task: stored, Truths: []Truth{ravenTruth(archive, name)}, Tests: 1, Files: d.takeFiles()}
}

// embedded returns the board that holds a picture as a data: URL. So a batch that
// keeps all its entries keeps a few kilobytes for each, and they can be marshalled.
func embedded(place string, img image.Image) StoredBoard {
	var file bytes.Buffer
	_ = picture.EncodePNG(&file, img) // fails only for a picture with no pixels
	return StoredBoard{Board: task.Board{Place: place}, URL: "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())}
}

func ravenPictures(archive npz.Archive) ([]*image.Gray, error) {
	array, err := archive.Array("image")
	if npz.IsAbsent(err) {
		return nil, errNotRaven
	} else if err != nil {
		return nil, at("image", err)
	}
	shape := array.Shape
	if len(shape) != 3 || shape[0] != ravenPanels && shape[2] != ravenPanels || array.Len() == 0 {
		return nil, fmt.Errorf("image: expected the shape [16 HEIGHT WIDTH] or [HEIGHT WIDTH 16], found %.40s", fmt.Sprint(shape))
	}
	pixels := make([]uint8, array.Len())
	for i := range pixels {
		grey := array.At(i)
		if grey < 0 || grey > 255 {
			return nil, fmt.Errorf("image: expected greys from 0 to 255, found %d", grey)
		}
		pixels[i] = uint8(grey)
	}
	height, width := shape[1], shape[2]
	if shape[0] != ravenPanels {
		height, width, pixels = shape[0], shape[1], panelByPanel(pixels)
	}
	panels := make([]*image.Gray, ravenPanels)
	for i := range panels {
		panels[i] = &image.Gray{Pix: pixels[i*width*height:][:width*height], Stride: width, Rect: image.Rect(0, 0, width, height)}
	}
	return panels, nil
}

// panelByPanel orders the pixels of an array whose shape puts the panels last. PGM
// states that shape, yet stores one panel after another. Other files mean what they
// state. In the true order, more pixels are like the one before them.
func panelByPanel(pixels []uint8) []uint8 {
	area := len(pixels) / ravenPanels
	transposed := make([]uint8, len(pixels))
	for i, grey := range pixels {
		transposed[i%ravenPanels*area+i/ravenPanels] = grey
	}
	if changes(transposed) < changes(pixels) {
		return transposed
	}
	return pixels
}

// changes counts the pixels that differ from the one before.
func changes(pixels []uint8) (count int) {
	for i := 1; i < len(pixels); i++ {
		if pixels[i] != pixels[i-1] {
			count++
		}
	}
	return count
}

func ravenTruth(archive npz.Archive, name string) Truth {
	target, err := archive.Array("target")
	switch {
	case npz.IsAbsent(err):
		return Truth{}
	case err != nil:
		return Truth{Err: at(name+": target", err)}
	case target.Len() != 1 || target.At(0) < 0 || target.At(0) >= ravenChoices:
		return Truth{Err: fmt.Errorf("%s: target: expected one index from 0 to %d", name, ravenChoices-1)}
	}
	return Truth{Choice: new(int(target.At(0)))}
}
