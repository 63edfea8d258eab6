// Package npz reads arrays of whole numbers from NumPy's .npz files, which are
// zip archives with a .npy file for each array.
//
// It never unpickles, and checks every size before it allocates, so it suits
// untrusted files. That is why it is not built on npyio, which trusts a header.
package npz

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// MaxBytes bounds a file, and each array once it is unpacked.
const MaxBytes = 64 << 20

// HeadBytes is how much of a file [IsData] needs: a zip's first header, with a name of 64 bytes.
const HeadBytes = 30 + 64

// IsData reports whether a file that starts with head is a zip of NumPy's arrays.
func IsData(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) && bytes.Contains(head[:min(len(head), HeadBytes)], []byte(".npy"))
}

// An Archive is a set of named arrays.
type Archive struct{ zip *zip.Reader }

// Open reads the list of arrays in the content of a file.
func Open(data []byte) (Archive, error) {
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Archive{}, errors.New("is not a whole .npz file (is it cut short?)")
	}
	return Archive{r}, nil
}

// An Array holds whole numbers, with the last index changing fastest.
type Array struct {
	Shape []int // empty for a single number

	data              []byte
	width             int // of one number, in bytes
	signed, bigEndian bool
}

// Array unpacks the named array. If there is none, the error wraps [fs.ErrNotExist].
func (a Archive) Array(name string) (Array, error) {
	f, err := a.zip.Open(name + ".npy")
	if err != nil {
		return Array{}, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return Array{}, err
	}
	if size := info.Size(); size < 0 || size > MaxBytes {
		return Array{}, fmt.Errorf("unpacks to more than the limit of %d MiB", MaxBytes>>20)
	}
	data, err := io.ReadAll(f) // which fails if there is more than the size says
	if err != nil {
		return Array{}, fmt.Errorf("is damaged: %w", err)
	}
	return parse(data)
}

// IsAbsent reports whether an error from [Archive.Array] says that there is no such array.
func IsAbsent(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// The entries of a .npy header, which is a dictionary in Python's syntax.
var (
	typeEntry    = regexp.MustCompile(`'descr': *'([<>|=])([iu])([1248])'`)
	fortranEntry = regexp.MustCompile(`'fortran_order': *True`)
	shapeEntry   = regexp.MustCompile(`'shape': *\(([0-9L, ]*)\)`) // Python 2 wrote 16L
)

// parse reads the content of a .npy file.
func parse(file []byte) (Array, error) {
	header, data, err := split(file)
	if err != nil {
		return Array{}, err
	}
	kind, shape := typeEntry.FindSubmatch(header), shapeEntry.FindSubmatch(header)
	switch {
	case shape == nil:
		return Array{}, errors.New("the header gives no shape")
	case kind == nil:
		return Array{}, errors.New("does not hold whole numbers (convert it with astype)")
	}
	a := Array{data: data, width: int(kind[3][0] - '0'), signed: kind[2][0] == 'i', bigEndian: kind[1][0] == '>'}
	size := float64(a.width) // so that a false shape cannot overflow it
	for _, text := range strings.FieldsFunc(string(shape[1]), func(r rune) bool { return r < '0' || r > '9' }) {
		length, _ := strconv.Atoi(text) // the largest int, if it is too large
		a.Shape, size = append(a.Shape, length), size*float64(length)
	}
	switch {
	case size != float64(len(data)):
		return Array{}, fmt.Errorf("has %d bytes of data, which does not suit its shape", len(data))
	case len(a.Shape) > 1 && fortranEntry.Match(header):
		return Array{}, errors.New("is in Fortran's order (convert it with ascontiguousarray)")
	}
	return a, nil
}

// split returns the header of a .npy file, and the data after it.
func split(file []byte) (header, data []byte, err error) {
	const versionBytes = 2
	rest, ok := bytes.CutPrefix(file, []byte("\x93NUMPY"))
	if !ok || len(rest) < versionBytes+4 {
		return nil, nil, errors.New("is not a NumPy array")
	}
	var length uint64
	if major, sized := rest[0], rest[versionBytes:]; major == 1 {
		length, rest = uint64(binary.LittleEndian.Uint16(sized)), sized[2:]
	} else {
		length, rest = uint64(binary.LittleEndian.Uint32(sized)), sized[4:]
	}
	if length > uint64(len(rest)) {
		return nil, nil, errors.New("the header is cut short")
	}
	return rest[:length], rest[length:], nil
}

// Len returns the count of the array's numbers.
func (a Array) Len() int { return len(a.data) / a.width }

// At returns the number at an index into the flattened array.
func (a Array) At(i int) (n int64) {
	number := a.data[i*a.width:][:a.width]
	for j := range number {
		if !a.bigEndian {
			j = a.width - 1 - j
		}
		n = n<<8 | int64(number[j])
	}
	if unused := 64 - 8*a.width; a.signed {
		n = n << unused >> unused
	}
	return n
}
