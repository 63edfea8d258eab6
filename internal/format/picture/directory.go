package picture

import (
	"encoding/binary"
	"io"
	"slices"
)

// The TIFF tags that are read here.
const (
	tagSubfileType     = 254
	tagWidth           = 256
	tagHeight          = 257
	tagCompression     = 259
	tagPhotometric     = 262
	tagFillOrder       = 266
	tagStripOffsets    = 273
	tagOrientation     = 274
	tagSamplesPerPixel = 277
	tagRowsPerStrip    = 278
	tagStripBytes      = 279
	tagXResolution     = 282
	tagYResolution     = 283
	tagPlanar          = 284
	tagGroup3Options   = 292
	tagSubDirectories  = 330
	tagDNGVersion      = 50706
)

// Lengths in a TIFF file, in bytes.
const (
	tiffHeader = 8
	tiffEntry  = 12 // a tag, a type, a count, and then the values or their offset
)

// A directory describes one picture of a TIFF file. The decoder does not give its tags, nor where the next one is.
type directory struct {
	file         []byte
	order        binary.ByteOrder
	offset, next int64 // next is 0 in the last
	entries      []byte
}

func tiffOrder(file []byte) binary.ByteOrder {
	if file[0] == 'M' {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

func firstDirectory(file []byte) (directory, error) {
	if len(file) < tiffHeader {
		return directory{}, io.ErrUnexpectedEOF
	}
	return readDirectory(file, int64(tiffOrder(file).Uint32(file[4:])))
}

func readDirectory(file []byte, offset int64) (directory, error) {
	d := directory{file: file, order: tiffOrder(file), offset: offset}
	rest := d.from(offset)
	if len(rest) < 2 || len(rest)-2 < tiffEntry*int(d.order.Uint16(rest)) {
		return directory{}, io.ErrUnexpectedEOF
	}
	d.entries = rest[2:][:tiffEntry*int(d.order.Uint16(rest))]
	if rest = rest[2+len(d.entries):]; len(rest) >= 4 {
		d.next = int64(d.order.Uint32(rest))
	}
	return d, nil
}

func (d directory) from(offset int64) []byte { return d.file[min(offset, int64(len(d.file))):] }

// entry returns the entry for a tag, or nil.
func (d directory) entry(tag uint16) []byte {
	for entry := range slices.Chunk(d.entries, tiffEntry) {
		if d.order.Uint16(entry) == tag {
			return entry
		}
	}
	return nil
}

// numbers returns the values of a tag, or as many as the file has. A fraction is two numbers.
func (d directory) numbers(tag uint16) (all []int) {
	const (
		octet, short, long, fraction = 1, 3, 4, 5
		maxNumbers                   = 1 << 16 // a strip for each row of a page that is 8 m long
	)
	entry := d.entry(tag)
	if entry == nil {
		return nil
	}
	count, size := min(d.order.Uint32(entry[4:]), maxNumbers), uint32(4)
	read := func(b []byte) int { return int(d.order.Uint32(b)) }
	switch d.order.Uint16(entry[2:]) {
	case octet:
		size, read = 1, func(b []byte) int { return int(b[0]) }
	case short:
		size, read = 2, func(b []byte) int { return int(d.order.Uint16(b)) }
	case long:
	case fraction:
		count *= 2
	default:
		return nil
	}
	values := entry[8:]
	if count*size > 4 {
		values = d.from(int64(d.order.Uint32(values)))
	}
	for ; count > 0 && len(values) >= int(size); count, values = count-1, values[size:] {
		all = append(all, read(values))
	}
	return all
}

// number returns the first value of a tag, or 0.
func (d directory) number(tag uint16) int { return append(d.numbers(tag), 0)[0] }

// ratio returns the value of a tag that is a fraction, or 0.
func (d directory) ratio(tag uint16) float64 {
	if terms := d.numbers(tag); len(terms) == 2 {
		return float64(terms[0]) / float64(terms[1])
	}
	return 0
}
