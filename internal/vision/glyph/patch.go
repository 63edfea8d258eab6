package glyph

// A patch shows a glyph to the image encoder without its position, size and contrast. Training and
// reading both make patches with this one function, so both see the same effects of resampling.

import "image"

const (
	// PatchSize is the width and height of a patch, in pixels.
	PatchSize = 32

	// patchFill is the length of a glyph's longer side in a patch. It leaves
	// two pixels all round for the encoder's first convolution.
	patchFill = 28

	// Ink weaker than 1/boxShare of the strongest is blur or noise, and does
	// not widen the bounding box.
	boxShare = 4
)

// Patch writes ink into dst, which must hold PatchSize*PatchSize values:
// cropped to its bounding box, centred, scaled with its aspect kept, and with
// its strongest pixel at 1. Blank ink gives zeros.
func Patch(dst []float32, ink *image.Alpha) {
	dst = dst[:PatchSize*PatchSize]
	clear(dst)
	box := inkBox(ink)
	if box.Empty() {
		return
	}
	step := float32(max(box.Dx(), box.Dy())) / patchFill
	src := box.Inset(-1).Intersect(ink.Rect) // with the soft edge
	var cols, rows [PatchSize]window
	windows(&cols, float32(box.Min.X+box.Max.X-2*src.Min.X)/2, step, src.Dx())
	windows(&rows, float32(box.Min.Y+box.Max.Y-2*src.Min.Y)/2, step, src.Dy())

	var small [128]float32
	line := small[:min(src.Dx(), len(small))]
	if src.Dx() > len(small) {
		line = make([]float32, src.Dx())
	}
	var peak float32
	for y, row := range rows {
		if row.lo >= row.hi {
			continue
		}
		clear(line)
		for sy := row.lo; sy < row.hi; sy++ {
			weight := row.weight(sy)
			for x, a := range ink.Pix[ink.PixOffset(src.Min.X, src.Min.Y+sy):][:len(line)] {
				line[x] += weight * float32(a)
			}
		}
		for x := range cols {
			col := &cols[x]
			var sum float32
			for sx := col.lo; sx < col.hi; sx++ {
				sum += col.weight(sx) * line[sx]
			}
			dst[y*PatchSize+x] = sum
			if sum > peak {
				peak = sum
			}
		}
	}
	for i := range dst {
		dst[i] /= peak
	}
}

// A window is the run of source pixels lo to hi that one patch pixel averages.
// The pixels at its two ends count in part.
type window struct {
	lo, hi      int
	first, last float32
}

func (w *window) weight(i int) float32 {
	switch i {
	case w.lo:
		return w.first
	case w.hi - 1:
		return w.last
	}
	return 1
}

// windows lays the patch's pixels, step apart, around centre on an axis of n
// source pixels. A window is at least a pixel wide, which makes one formula
// average areas when it shrinks and interpolate linearly when it enlarges.
func windows(dst *[PatchSize]window, centre, step float32, n int) {
	half := max(step, 1) / 2
	for i := range dst {
		mid := centre + (float32(i)+0.5-PatchSize/2)*step
		from, to := max(mid-half, 0), min(mid+half, float32(n))
		if from >= to {
			continue
		}
		lo, hi := int(from), min(int(to)+1, n)
		dst[i] = window{lo, hi, min(to, float32(lo+1)) - from, to - float32(hi-1)}
	}
}

// inkBox returns the bounding box of the ink that counts.
func inkBox(ink *image.Alpha) image.Rectangle {
	r := ink.Rect
	var peak uint8
	for y := r.Min.Y; y < r.Max.Y && peak < 0xff; y++ {
		for _, a := range ink.Pix[ink.PixOffset(r.Min.X, y):][:r.Dx()] {
			peak = max(peak, a)
		}
	}
	faint := peak / boxShare
	var box image.Rectangle
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := ink.Pix[ink.PixOffset(r.Min.X, y):][:r.Dx()]
		lo, hi := 0, len(row)
		for lo < hi && row[lo] <= faint {
			lo++
		}
		for lo < hi && row[hi-1] <= faint {
			hi--
		}
		box = box.Union(image.Rect(r.Min.X+lo, y, r.Min.X+hi, y+1))
	}
	return box
}
