package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
	"syscall"

	"github.com/likewise/likewise/internal/format/disk"
)

// A standardOutput remembers the first write that failed. So a command need not check each of its writes, and
// still cannot end with success after its results were lost.
type standardOutput struct {
	w io.Writer

	mu  sync.Mutex
	err error
}

func (o *standardOutput) Write(data []byte) (int, error) {
	n, err := o.w.Write(data)
	if err == nil || errors.Is(err, syscall.EPIPE) { // a reader such as head has all that it wants
		return n, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.err = cmp.Or(o.err, disk.Explain("standard output", err))
	return n, o.err
}

// report returns the error that a command ended with, and that of a failed write if the command did not return it.
func (o *standardOutput) report(err error) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err == nil || errors.Is(err, o.err) {
		return err
	}
	if _, told := errors.AsType[status](err); told || errors.Is(err, context.Canceled) {
		return o.err
	}
	return errors.Join(err, o.err)
}
