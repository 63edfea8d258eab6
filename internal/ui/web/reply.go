package web

import (
	"errors"
	"net/http"
)

var errDropped = errors.New("the client was too slow to read its reply")

// A spooledReply is a ResponseWriter that never waits for the client. It keeps what is written in a spool, from
// which another goroutine sends it.
type spooledReply struct {
	http.ResponseWriter
	spool   *spool
	flushes chan struct{} // closed once nothing more will be written
}

// spoolReply calls write with a spooledReply, and returns its error once the client has been sent everything. If
// the pool drops the reply, the connection is aborted, so that the client cannot take a part for the whole.
func spoolReply(w http.ResponseWriter, p *pool, write func(http.ResponseWriter) error) error {
	reply := &spooledReply{w, &spool{pool: p}, make(chan struct{}, 1)}
	defer reply.spool.close()
	sent := make(chan error, 1)
	go func() { sent <- reply.send() }()
	defer func() { // also if write panics, since w must not be used after the handler has returned
		close(reply.flushes)
		if errors.Is(<-sent, errDropped) {
			panic(http.ErrAbortHandler)
		}
	}()
	return write(reply)
}

func (r *spooledReply) Write(data []byte) (int, error) {
	if !r.spool.queue(data) {
		return 0, errDropped
	}
	return len(data), nil
}

// Flush starts to send what has been written so far.
func (r *spooledReply) Flush() {
	select {
	case r.flushes <- struct{}{}:
	default: // an earlier flush has yet to start, and will send this too
	}
}

// send empties the spool at each flush, and at the end.
func (r *spooledReply) send() error {
	defer r.spool.close()
	for range r.flushes {
		if err := r.sendQueued(); err != nil {
			return err
		}
		if err := http.NewResponseController(r.ResponseWriter).Flush(); err != nil {
			return err
		}
	}
	return r.sendQueued()
}

func (r *spooledReply) sendQueued() error {
	for {
		chunk, ok := r.spool.next()
		if !ok {
			return errDropped
		} else if chunk == nil {
			return nil
		}
		if _, err := r.ResponseWriter.Write(chunk); err != nil {
			return err
		}
	}
}
