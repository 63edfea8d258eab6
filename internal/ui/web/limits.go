package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// maxBodyBytes and maxPixels allow for three phone photos, each of 4 MB before base64 and of 12 megapixels.
	maxBodyBytes = 16 << 20
	maxPixels    = 40_000_000

	// maxHeldBytes limits the memory for the bodies of all requests together, whether they are being read, waiting
	// or running. Each counts as at least minHeldBytes, so there can be at most 256 requests.
	maxHeldBytes = 8 * maxBodyBytes
	minHeldBytes = maxHeldBytes / 256

	// maxDrainedBytes is how much of a refused body is read and dropped, which takes about 0.2 s on loopback.
	maxDrainedBytes = 256 << 20

	maxHeaderBytes = 64 << 10

	// transferTime is enough to send the largest body at 5 Mbit/s.
	transferTime = 30 * time.Second

	// drawingTime is the time allowed for drawing the studio's pictures, after the search.
	drawingTime = 5 * time.Second
)

// limits share out memory and cores among requests.
type limits struct {
	held    *semaphore.Weighted // bytes of bodies
	running *semaphore.Weighted // requests being solved
	wait    time.Duration       // for a turn to run
	timeout time.Duration       // for a search
	grace   time.Duration       // for a search to stop, at shutdown
}

func newLimits(c Config) *limits {
	return &limits{
		held:    semaphore.NewWeighted(maxHeldBytes),
		running: semaphore.NewWeighted(int64(cmp.Or(c.Solves, min(max(runtime.GOMAXPROCS(0), 2), 8)))),
		wait:    5 * time.Second,
		timeout: cmp.Or(c.Timeout, DefaultTimeout),
		grace:   time.Second,
	}
}

// A job is a request whose body has been read, and which may now use a core.
type job struct {
	*http.Request
	body []byte
	// timeout is for its search.
	timeout time.Duration
}

var (
	errTooLarge = refuse(http.StatusRequestEntityTooLarge, "the request is over the limit of %d MiB (scale its pictures down, or use likewise solve)", maxBodyBytes>>20)
	errBusy     = refuse(http.StatusServiceUnavailable, "the server is busy with other tasks (try again)")
	errStopping = refuse(http.StatusServiceUnavailable, "the server is shutting down")
)

// admit returns a handler that reads a request's body, waits for a free core, and calls do. It reads the body
// first, so that a slow sender does not occupy a core, and because net/http notices a client disconnecting only
// after that.
func (l *limits) admit(do func(http.ResponseWriter, job) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		timeout, err := l.timeoutOf(r)
		if err != nil {
			return err
		}
		body, held, err := l.read(r)
		defer l.held.Release(held)
		if err != nil {
			return err
		}

		waiting, cancel := context.WithTimeout(r.Context(), l.wait)
		defer cancel()
		if err := l.running.Acquire(waiting, 1); errors.Is(err, context.DeadlineExceeded) {
			return errBusy
		} else if err != nil {
			return errStopping // or the client has disconnected, in which case nobody reads the answer
		}
		defer l.running.Release(1)
		return do(w, job{r, body, timeout})
	}
}

// timeoutOf returns the search time that a request's URL asks for, but no more than the server's limit.
func (l *limits) timeoutOf(r *http.Request) (time.Duration, error) {
	text := r.URL.Query().Get("timeout")
	if text == "" {
		return l.timeout, nil
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, refuse(http.StatusBadRequest, "timeout is %.40q (give a time with its unit, such as 2s)", text)
	}
	return min(timeout, l.timeout), nil
}

// read returns a request's body, and the bytes that it reserved in l.held. The caller must release those, even on
// an error. A body of unknown length first reserves minHeldBytes, and maxBodyBytes only if it outgrows that.
func (l *limits) read(r *http.Request) (_ []byte, held int64, _ error) {
	if r.ContentLength > maxBodyBytes {
		return nil, 0, errTooLarge
	}
	var body bytes.Buffer
	for _, room := range []int64{max(r.ContentLength, minHeldBytes), maxBodyBytes} {
		if !l.held.TryAcquire(room - held) {
			return nil, held, errBusy
		}
		held = room
		body.Grow(int(max(r.ContentLength, 0)) + bytes.MinRead)
		_, err := body.ReadFrom(io.LimitReader(r.Body, room+1-int64(body.Len())))
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, held, refuse(http.StatusRequestTimeout, "the request took more than %v to arrive", transferTime)
		case err != nil:
			return nil, held, refuse(http.StatusBadRequest, "the request was cut short")
		case int64(body.Len()) <= room:
			return body.Bytes(), held, nil
		}
	}
	return nil, held, errTooLarge
}
