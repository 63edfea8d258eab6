package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/format/textfile"
)

// encodingFlag declares --encoding, which every command that reads a user's text has. [inputOf] has its value.
func encodingFlag(cmd *cobra.Command) {
	names := offer("utf-8", "windows-1250", "windows-1251", "windows-1252", "macintosh", "shift_jis", "gbk", "big5", "euc-kr")
	flag(cmd, new(textfile.Encoding), "encoding", kind[textfile.Encoding]{placeholder: "NAME", parse: textfile.Lookup, complete: names},
		"the encoding of text files, such as shift_jis (default: UTF-8, UTF-16 or Windows-1252)")
}

// inputOf returns what a command with [encodingFlag] reads its text with.
func inputOf(cmd *cobra.Command) textfile.Input {
	return textfile.Input{
		Stdin:    interruptible{cmd.Context(), cmd.InOrStdin()},
		Encoding: *cmd.Flags().Lookup("encoding").Value.(*single[textfile.Encoding]).dst,
	}
}

// An interruptible reader stops waiting for input when its context ends. A read
// from a terminal or a pipe cannot be cancelled, so that one is abandoned.
type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	const most = 64 << 10 // bytes, as many as a pipe holds
	// An abandoned read may still end, so it must not write to p.
	data, err := untilDone(r.ctx, func() ([]byte, error) {
		buffer := make([]byte, min(len(p), most))
		n, err := r.r.Read(buffer)
		return buffer[:n], err
	})
	return copy(p, data), err
}

// untilDone returns the result of f, or the context's error if that ends first. It leaves f running.
func untilDone[T any](ctx context.Context, f func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	if ctx.Err() == nil {
		go func() {
			value, err := f()
			done <- result{value, err}
		}()
	}
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
