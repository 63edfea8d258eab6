package taskfile

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/task"
)

// MaxPixels is the usual bound on all the pictures of a task: nine photos of
// 108 megapixels, which decode to some 4 GB at worst.
const MaxPixels = 1_000_000_000

const urlForm = `"data:image/png;base64,..."`

// ErrTooLarge is wrapped by the error for pictures that have too many pixels in all.
var ErrTooLarge = errors.New("the task's pictures are too large")

// Open returns the boards with their pictures, which it decodes in parallel.
// Those that the task itself holds are measured before any is decoded. The error
// is that of the first bad board, whichever failed soonest.
func Open(boards []Board, maxPixels int64) ([]task.Board, error) {
	opened := make([]task.Board, len(boards))
	for i, b := range boards {
		opened[i] = b.Board
	}
	if !slices.ContainsFunc(boards, Board.isPicture) {
		return opened, nil
	}

	var pixels atomic.Int64
	count := func(b Board, more int64) error {
		if pixels.Add(more) > maxPixels {
			return fmt.Errorf("%s: %w: more than %d pixels in all (scale them down)", b.Place, ErrTooLarge, maxPixels)
		}
		return nil
	}
	held := make([][]byte, len(boards))
	for i, b := range boards {
		if b.URL == "" {
			continue
		}
		data, size, err := readDataURL(b.URL)
		if err != nil {
			return nil, at(b.Place, err)
		}
		if err := count(b, size); err != nil {
			return nil, err
		}
		held[i] = data
	}

	errs := make([]error, len(boards))
	decode := func(i int) (image.Image, error) {
		b := boards[i]
		if b.URL != "" {
			img, err := picture.Decode(held[i])
			return img, at(b.Place, err)
		}
		if err := count(b, 0); err != nil {
			return nil, err
		}
		img, err := b.open()
		if err == nil {
			pixels.Add(int64(img.Bounds().Dx()) * int64(img.Bounds().Dy()))
		}
		return img, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range boards {
		if b.isPicture() {
			group.Go(func() error {
				opened[i].Picture, errs[i] = decode(i)
				return errs[i]
			})
		}
	}
	if group.Wait() != nil {
		return nil, cmp.Or(errs...)
	}
	return opened, nil
}

func (b Board) isPicture() bool { return b.Path != "" || b.URL != "" }

func isDataURL(text []byte) bool {
	const scheme = "data:"
	text = bytes.TrimSpace(text)
	return len(text) >= len(scheme) && bytes.EqualFold(text[:len(scheme)], []byte(scheme))
}

// readDataURL returns the file in a URL, and its number of pixels. The media
// type plays no part, as a picture is known by its content.
func readDataURL(text string) (data []byte, pixels int64, err error) {
	header, content, ok := strings.Cut(text, ",")
	if !ok || !strings.HasSuffix(strings.ToLower(strings.TrimSpace(header)), "base64") {
		return nil, 0, errors.New("the data: URL is not in base64 (give it as " + urlForm + ")")
	}
	if unescaped, err := url.PathUnescape(content); err == nil {
		content = unescaped
	}
	content = strings.Map(func(r rune) rune {
		switch {
		case r == '-': // base64url's two digits
			return '+'
		case r == '_':
			return '/'
		case unicode.IsSpace(r):
			return -1
		}
		return r
	}, content)
	data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "="))
	if err != nil {
		return nil, 0, fmt.Errorf("the data: URL is damaged: %w (encode the picture again)", err)
	}
	pixels, err = picture.Pixels(data)
	return data, pixels, err
}
