package textfile

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/likewise/likewise/internal/format/disk"
)

// An Error is a mistake at a place in a text. Lines and columns count from 1.
type Error struct {
	Line   int
	Column int // 0 if only the line is known
	Err    error
}

// Errorf returns an [Error] on a line.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Error() string {
	if e.Column == 0 {
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
}

// Explain is [disk.Explain], except that it words an [Error] as "path:line: reason".
func Explain(path string, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		return fmt.Errorf("%s:%d: %w", path, e.Line, e.Err)
	}
	return disk.Explain(path, err)
}

// Quote makes a user's text fit for a message: short, and free of control characters.
func Quote(text string) string { return strconv.Quote(Shorten(text)) }

// Shorten cuts out the middle of a long text. It keeps the end, which in a path is the file's name.
func Shorten(text string) string {
	const keep = 30 // characters at each end
	// Cut by bytes first, so as not to convert megabytes to runes. A rune has at most 4 bytes.
	if len(text) > 8*keep {
		text = text[:4*keep] + text[len(text)-4*keep-1:]
	}
	if runes := []rune(text); len(runes) > 2*keep {
		return string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return text
}
