// Package disk finds, reads and writes whole files. It limits how much is read,
// never leaves a file half written, and words its errors for users.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

var errFolder = errors.New("is a folder, not a file")

// Read returns the content of a file, or of a pipe, of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Explain(path, err)
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, Explain(path, err)
	case info.IsDir():
		return nil, Explain(path, errFolder)
	case info.Size() > limit:
		return nil, Explain(path, tooLarge(limit))
	}
	data, err := readAll(f, info.Size(), limit)
	return data, Explain(path, err)
}

// ReadAll is Read for a stream that is already open. Its errors name no file.
func ReadAll(r io.Reader, limit int64) ([]byte, error) {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil {
			return readAll(r, min(info.Size(), limit), limit)
		}
	}
	return readAll(r, 0, limit)
}

// readAll takes size only as a hint: a pipe has none, and a file may grow.
func readAll(r io.Reader, size, limit int64) ([]byte, error) {
	buf := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	n, err := buf.ReadFrom(io.LimitReader(r, limit))
	if err != nil {
		return nil, err
	}
	if n == limit {
		if more, _ := io.CopyN(io.Discard, r, 1); more > 0 {
			return nil, tooLarge(limit)
		}
	}
	return buf.Bytes(), nil
}

func tooLarge(limit int64) error {
	if limit >= 1<<20 && limit%(1<<20) == 0 {
		return fmt.Errorf("larger than the limit of %d MiB", limit>>20)
	}
	return fmt.Errorf("larger than the limit of %d bytes", limit)
}

// Explain rewords an error from the file system as "path: reason", without
// the name of the system call. The result wraps the cause, and is nil if err is.
func Explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return &fileError{path, err}
}

type fileError struct {
	path  string
	cause error
}

func (e *fileError) Unwrap() error { return e.cause }

func (e *fileError) Error() string {
	switch {
	case e.path == "":
		return "the name of a file is empty"
	case errors.Is(e.cause, fs.ErrNotExist):
		return e.path + ": not found"
	case errors.Is(e.cause, fs.ErrPermission):
		return e.path + ": permission denied"
	}
	return e.path + ": " + e.cause.Error()
}
