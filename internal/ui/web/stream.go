package web

import (
	"encoding/json"
	"errors"
	"net/http"
)

// An event is one line of a reply to the page. Just one field is set.
// types.d.ts has the page's side of it.
type event struct {
	Error   string   `json:"error,omitempty"`
	Outcome *outcome `json:"outcome,omitempty"`
	Steps   *steps   `json:"steps,omitempty"`
	Opened  *opened  `json:"opened,omitempty"`
	Picture string   `json:"picture,omitempty"`
}

// stream sends events as they are made, so that an answer need not wait for the
// pictures of its steps. A fault is the last event, not a status: a task that is
// being edited is often at fault, and a browser logs each bad status as an error.
func stream(produce func(j job, send func(event)) error) func(http.ResponseWriter, job) error {
	return func(w http.ResponseWriter, j job) error {
		w.Header().Set("Content-Type", "application/x-ndjson")
		send := func(e event) {
			// These fail only if the client has gone, and that ends the job's context.
			_ = json.NewEncoder(w).Encode(e)
			_ = http.NewResponseController(w).Flush()
		}
		err := produce(j, send)
		if errors.Is(err, errStopping) { // which comes before any event, and is no fault of the task's
			return err
		} else if err != nil {
			send(event{Error: err.Error()})
		}
		return nil
	}
}
