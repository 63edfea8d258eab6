package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"
)

// A netpbm is a PBM, PGM, PPM or PAM file that is being read.
type netpbm struct {
	kind     byte // the digit after the P
	size     image.Point
	channels int // grey or RGB, and then perhaps alpha
	maxValue int
	rest     []byte // what has not been read
}

const netpbmSpace = " \t\r\n\v\f"

// isNetpbm asks for more than the magic number, because a table may well start with "P1".
func isNetpbm(data []byte) bool {
	if len(data) < 3 || data[0] != 'P' || data[1] < '1' || data[1] > '7' || !strings.ContainsRune(" \r\n#", rune(data[2])) {
		return false
	}
	_, err := readNetpbmHeader(data)
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF)
}

// netpbmPages gives the first picture of a file.
func netpbmPages(_ context.Context, data []byte) ([]Page, error) {
	n, err := readNetpbmHeader(data)
	if err != nil {
		return nil, err
	}
	return []Page{{size: n.size, decode: func(context.Context) (image.Image, error) { return n.decode() }}}, nil
}

func readNetpbmHeader(data []byte) (netpbm, error) {
	n := netpbm{kind: data[1], channels: 1, maxValue: 1, rest: data[2:]}
	fields := []*int{&n.size.X, &n.size.Y, &n.maxValue}
	switch n.kind {
	case '1', '4':
		fields = fields[:2]
	case '3', '6':
		n.channels = 3
	case '7':
		err := n.readPAMHeader()
		return n, err
	}
	for _, field := range fields {
		var err error
		if *field, err = n.number(); err != nil {
			return n, err
		}
	}
	return n, nil
}

func (n *netpbm) readPAMHeader() (err error) {
	fields := map[string]*int{"WIDTH": &n.size.X, "HEIGHT": &n.size.Y, "DEPTH": &n.channels, "MAXVAL": &n.maxValue}
	for err == nil {
		switch word := string(n.word()); {
		case word == "ENDHDR":
			return nil
		case len(n.rest) == 0:
			return io.ErrUnexpectedEOF
		case word == "TUPLTYPE":
			if bytes.HasPrefix(bytes.TrimSpace(n.line()), []byte("CMYK")) {
				n.kind = 'K'
			}
		case fields[word] != nil:
			*fields[word], err = n.number()
		default:
			return errors.New("invalid header")
		}
	}
	return err
}

// line reads up to the end of the line.
func (n *netpbm) line() []byte { return n.upTo("\r\n") }

// word reads up to the next space or comment, after any that come first.
func (n *netpbm) word() []byte {
	n.skipSpace()
	return n.upTo(netpbmSpace + "#")
}

func (n *netpbm) upTo(stops string) (read []byte) {
	end := 0
	for end < len(n.rest) && strings.IndexByte(stops, n.rest[end]) < 0 {
		end++
	}
	read, n.rest = n.rest[:end], n.rest[end:]
	return read
}

func (n *netpbm) skipSpace() {
	for len(n.rest) > 0 {
		switch c := n.rest[0]; {
		case c == '#':
			n.line()
		case strings.IndexByte(netpbmSpace, c) >= 0:
			n.rest = n.rest[1:]
		default:
			return
		}
	}
}

func (n *netpbm) number() (int, error) {
	word := n.word()
	if len(word) == 0 {
		return 0, io.ErrUnexpectedEOF
	}
	value, err := strconv.ParseUint(string(word), 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%.20q is not a whole number", word)
	}
	return int(value), nil
}

func (n netpbm) decode() (image.Image, error) {
	switch {
	case n.kind == 'K' || n.channels > 4:
		return nil, errors.New("unsupported feature: channels other than grey, RGB and alpha")
	case n.channels == 0 || n.maxValue == 0 || n.maxValue > 0xffff:
		return nil, errors.New("invalid header")
	}
	samples, err := n.samples()
	if err != nil {
		return nil, err
	}
	bounds := image.Rectangle{Max: n.size}
	if n.channels == 1 {
		return &image.Gray{Pix: samples, Stride: n.size.X, Rect: bounds}, nil
	}
	img := image.NewNRGBA(bounds)
	for i := range n.size.X * n.size.Y {
		from, to := samples[i*n.channels:][:n.channels], img.Pix[4*i:][:4]
		to[0], to[1], to[2], to[3] = from[0], from[0], from[0], 0xff
		if n.channels > 2 {
			to[1], to[2] = from[1], from[2]
		}
		if n.channels%2 == 0 {
			to[3] = from[n.channels-1]
		}
	}
	return img, nil
}

// samples reads all that follows the header, and scales it to 8 bits.
func (n *netpbm) samples() ([]uint8, error) {
	count := n.size.X * n.size.Y * n.channels
	rowBytes := (n.size.X + 7) / 8 // of a PBM

	// sample reads the next sample, which is number i. It needs at least this many bytes for all of them.
	var sample func(i int) (int, error)
	needed := count
	switch {
	case n.kind == '1':
		sample = func(int) (int, error) { return n.digit() }
	case n.kind == '2' || n.kind == '3':
		sample = func(int) (int, error) { return n.number() }
	case n.kind == '4':
		needed = rowBytes * n.size.Y
		sample = func(i int) (int, error) {
			x, y := i%n.size.X, i/n.size.X
			return int(^n.rest[y*rowBytes+x/8] >> (7 - x%8) & 1), nil
		}
	case n.maxValue > 0xff:
		needed = 2 * count
		sample = func(i int) (int, error) { return int(n.rest[2*i])<<8 | int(n.rest[2*i+1]), nil }
	default:
		sample = func(i int) (int, error) { return int(n.rest[i]), nil }
	}
	n.endHeader(needed)
	if len(n.rest) < needed {
		return nil, io.ErrUnexpectedEOF
	}
	scaled := make([]uint8, n.maxValue+1)
	for v := range scaled {
		scaled[v] = uint8((v*0xff + n.maxValue/2) / n.maxValue)
	}
	samples := make([]uint8, count)
	for i := range samples {
		v, err := sample(i)
		if err != nil {
			return nil, err
		}
		if v > n.maxValue {
			return nil, fmt.Errorf("a sample of %d is above the maximum of %d", v, n.maxValue)
		}
		samples[i] = scaled[v]
	}
	return samples, nil
}

// endHeader reads the one space that ends the header. A program on Windows may have written two, which would shift
// every sample; the length of the file tells.
func (n *netpbm) endHeader(sampleBytes int) {
	if bytes.HasPrefix(n.rest, []byte("#")) {
		n.line()
	}
	if bytes.HasPrefix(n.rest, []byte("\r\n")) && len(n.rest) >= sampleBytes+2 {
		n.rest = n.rest[1:]
	}
	n.rest = n.rest[min(1, len(n.rest)):]
}

// digit reads a pixel of a plain PBM, in which 1 is black and pixels need no space between them.
func (n *netpbm) digit() (int, error) {
	if n.skipSpace(); len(n.rest) == 0 {
		return 0, io.ErrUnexpectedEOF
	}
	c := n.rest[0]
	if n.rest = n.rest[1:]; c != '0' && c != '1' {
		return 0, fmt.Errorf("%q is neither 0 nor 1", c)
	}
	return int('1' - c), nil
}
