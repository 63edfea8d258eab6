package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/likewise/likewise"
)

// A handler answers a request, or returns an error, in which case it must not have written anything.
type handler func(http.ResponseWriter, *http.Request) error

// A refusal is an error with an HTTP status. Other errors are answered with 400, or 413 for too many pixels.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, values ...any) error {
	return &refusal{status, fmt.Sprintf(format, values...)}
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := h(w, r)
	if err == nil {
		return
	}
	status := http.StatusBadRequest
	if refused, ok := errors.AsType[*refusal](err); ok {
		status = refused.status
	} else if errors.Is(err, likewise.ErrTooLarge) {
		status = http.StatusRequestEntityTooLarge
	}
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	// Read the rest of the body. Many clients do not read the answer until they have sent everything, and would
	// otherwise see only a broken connection.
	if r.Header.Get("Expect") == "" && r.ContentLength <= maxDrainedBytes {
		_, _ = io.CopyN(io.Discard, r.Body, maxDrainedBytes) // the answer is the same however this ends
	}
	writeJSON(w, status, event{Error: err.Error()})
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // fails only if the client has gone
}

// allowOnly refuses requests with any other method. Allowing GET also allows HEAD.
func allowOnly(method string, next handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if r.Method == method || r.Method == http.MethodHead && method == http.MethodGet {
			return next(w, r)
		}
		w.Header().Set("Allow", method)
		return refuse(http.StatusMethodNotAllowed, "%s takes %s, not %.20s", r.URL.Path, method, r.Method)
	}
}
