package taskfile

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/task"
)

// MaxPixels is the usual bound on all the pictures of a task: nine photos of
// 108 megapixels, which decode to some 4 GB at worst.
const MaxPixels = 1_000_000_000

// ErrTooLarge is wrapped by the error for pictures that have too many pixels in all.
var ErrTooLarge = errors.New("the task's pictures are too large")

// Open returns the boards with their pictures, which it decodes in parallel.
// The sizes of those in data: URLs are added up before any is decoded. If several
// boards are bad, the error is that of the first in the list.
func Open(boards []StoredBoard, maxPixels int64) ([]task.Board, error) {
	return open(boards, 0, maxPixels)
}

func tooLarge(place string, maxPixels int64) error {
	return fmt.Errorf("%s: %w: more than %d pixels in all (scale them down)", place, ErrTooLarge, maxPixels)
}

// open is Open for a task that has used some of its pixels already.
func open(boards []StoredBoard, used, maxPixels int64) ([]task.Board, error) {
	opened := make([]task.Board, len(boards))
	for i, b := range boards {
		opened[i] = b.Board
	}
	if !slices.ContainsFunc(boards, StoredBoard.isPicture) {
		return opened, nil
	}

	var pixels atomic.Int64
	pixels.Store(used)
	// count adds to the total of pixels, and fails once that is past the limit.
	count := func(b StoredBoard, more int64) error {
		if pixels.Add(more) > maxPixels {
			return tooLarge(b.Place, maxPixels)
		}
		return nil
	}
	embedded := make([][]byte, len(boards))
	for i, b := range boards {
		if b.URL == "" {
			continue
		}
		data, err := readDataURL(b.URL)
		if err != nil {
			return nil, at(b.Place, err)
		}
		size, err := picture.Pixels(data)
		if err != nil {
			return nil, at(b.Place, err)
		}
		if err := count(b, size); err != nil {
			return nil, err
		}
		embedded[i] = data
	}

	errs := make([]error, len(boards))
	decode := func(i int) (image.Image, error) {
		b := boards[i]
		if b.URL != "" {
			img, err := picture.Decode(embedded[i])
			return img, at(b.Place, err)
		}
		if err := count(b, 0); err != nil {
			return nil, err
		}
		img, err := load(b, picture.Load)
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

func (b StoredBoard) isPicture() bool { return b.Path != "" || b.URL != "" }

// load calls read on a board's Path, and gives any error the board's place.
func load[T any](b StoredBoard, read func(path string) (T, error)) (none T, _ error) {
	if b.written == "" { // named on the command line, and not in a task file
		return read(b.Path)
	}
	name := textfile.Quote(b.written)
	// A pipe that a task names would have no writer, and the batch would hang.
	if info, err := os.Stat(b.Path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return none, fmt.Errorf("%s: %s is a pipe or a device, not a file", b.Place, name)
	}
	content, err := read(b.Path)
	switch {
	case err == nil:
		return content, nil
	case !errors.Is(err, fs.ErrNotExist):
		return none, fmt.Errorf("%s: %s: %w", b.Place, name, errors.Unwrap(err))
	case filepath.IsAbs(b.written):
		return none, fmt.Errorf("%s: %s not found", b.Place, name)
	}
	return none, fmt.Errorf("%s: %s not found (paths are relative to the task file)", b.Place, name)
}

func isDataURL(text []byte) bool {
	const scheme = "data:"
	text = bytes.TrimSpace(text)
	return len(text) >= len(scheme) && bytes.EqualFold(text[:len(scheme)], []byte(scheme))
}

// readDataURL returns the file in a URL. The media
// type plays no part, as a picture is known by its content.
func readDataURL(text string) ([]byte, error) {
	header, content, ok := strings.Cut(text, ",")
	if !ok || !strings.HasSuffix(strings.ToLower(strings.TrimSpace(header)), "base64") {
		return nil, errors.New("the data: URL is not in base64 (give it as " + urlForm + ")")
	}
	if unescaped, err := url.PathUnescape(content); err == nil {
		content = unescaped
	}
	content = strings.Map(func(r rune) rune {
		switch {
		case r == '-': // the URL-safe alphabet has - and _ for + and /
			return '+'
		case r == '_':
			return '/'
		case unicode.IsSpace(r):
			return -1
		}
		return r
	}, content)
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "="))
	if err != nil {
		return nil, fmt.Errorf("the data: URL is damaged: %w (encode the picture again)", err)
	}
	return data, nil
}
