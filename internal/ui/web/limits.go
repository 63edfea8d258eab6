package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net"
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
	// or running. The replies that clients have yet to read get as much again.
	maxHeldBytes = 8 * maxBodyBytes

	// maxJobs limits the requests that wait for a core or use one. It is more than 8 cores solve in the time that
	// one may wait, if each takes 0.2 s.
	maxJobs = 256

	// maxConnections leaves most connections to clients that are sending or reading. Each can hold a header and a
	// buffer for a chunk, so all together take about as much memory as the bodies may.
	maxConnections = 4 * maxJobs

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
	connections     *connections
	bodies, replies *pool
	jobs            *semaphore.Weighted // requests waiting or being solved
	running         *semaphore.Weighted // requests being solved
	wait            time.Duration       // for a turn to run
	timeout         time.Duration       // for a search
	grace           time.Duration       // for a search to stop, at shutdown
}

func newLimits(c Config) *limits {
	return &limits{
		connections: &connections{limit: maxConnections, working: map[net.Conn]bool{}},
		bodies:      &pool{limit: maxHeldBytes},
		replies:     &pool{limit: maxHeldBytes},
		jobs:        semaphore.NewWeighted(maxJobs),
		running:     semaphore.NewWeighted(int64(cmp.Or(c.Solves, min(max(runtime.GOMAXPROCS(0), 2), 8)))),
		wait:        5 * time.Second,
		timeout:     cmp.Or(c.Timeout, DefaultTimeout),
		grace:       time.Second,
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

// admit returns a handler that reads a request's body, waits for a free core, and calls do. Every route that takes
// a body or does much work goes through it.
//
// No client can occupy a core by being slow: the body is read first, and what do writes is spooled. Reading first
// also lets net/http notice that a client has disconnected.
func (l *limits) admit(do func(http.ResponseWriter, job) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		timeout, err := l.timeoutOf(r)
		if err != nil {
			return err
		}
		return spoolReply(w, l.replies, func(w http.ResponseWriter) error {
			body := &spool{pool: l.bodies}
			defer body.close()
			if err := readBody(r, body); err != nil {
				return err
			}
			return l.inTurn(r, func() error { return do(w, job{r, body.bytes(), timeout}) })
		})
	}
}

// inTurn calls run once a core is free.
func (l *limits) inTurn(r *http.Request, run func() error) error {
	if !l.jobs.TryAcquire(1) {
		return errBusy
	}
	defer l.jobs.Release(1)
	defer l.connections.keep(r)()

	waiting, cancel := context.WithTimeout(r.Context(), l.wait)
	defer cancel()
	if err := l.running.Acquire(waiting, 1); errors.Is(err, context.DeadlineExceeded) {
		return errBusy
	} else if err != nil {
		return errStopping // or the client has disconnected, in which case nobody reads the answer
	}
	defer l.running.Release(1)
	return run()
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

// readBody moves a request's body into a spool, a chunk at a time as it arrives.
func readBody(r *http.Request, body *spool) error {
	if r.ContentLength > maxBodyBytes {
		return errTooLarge
	}
	var chunk bytes.Buffer
	for total := int64(0); ; chunk.Reset() {
		n, err := io.CopyN(&chunk, r.Body, chunkBytes)
		total += n
		last := errors.Is(err, io.EOF)
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return refuse(http.StatusRequestTimeout, "the request took more than %v to arrive", transferTime)
		case err != nil && !last:
			return refuse(http.StatusBadRequest, "the request was cut short")
		case total > maxBodyBytes:
			return errTooLarge
		case !body.receive(chunk.Bytes(), last):
			return errBusy
		case last:
			return nil
		}
	}
}
