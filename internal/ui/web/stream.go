package web

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/likewise/likewise"
)

// An event is one line of a reply to the page. Exactly one field is set. It is ServerEvent in types.d.ts.
type event struct {
	Error   string      `json:"error,omitempty"`
	Outcome *outcome    `json:"outcome,omitempty"`
	Steps   *steps      `json:"steps,omitempty"`
	Opened  *openedTask `json:"opened,omitempty"`
	Picture string      `json:"picture,omitempty"`

	Solutions map[string][]likewise.Grid `json:"solutions,omitempty"`
	Page      *foundPage                 `json:"page,omitempty"`
	Figures   []string                   `json:"figures,omitempty"`
	Made      int                        `json:"made,omitempty"`
	Worksheet *madeWorksheet             `json:"worksheet,omitempty"`
}

// stream sends events as they are produced, so that an answer need not wait for the pictures of its steps. An
// error is sent as the last event, with status 200: a task that is being edited is often invalid, and a browser
// logs every error status to its console.
func stream(produce func(j job, send func(event)) error) func(http.ResponseWriter, job) error {
	return func(w http.ResponseWriter, j job) error {
		w.Header().Set("Content-Type", "application/x-ndjson")
		send := func(e event) {
			// These fail only if the client has gone or stalled, so there is nobody to tell.
			_ = json.NewEncoder(w).Encode(e)
			_ = http.NewResponseController(w).Flush()
		}
		err := produce(j, send)
		if errors.Is(err, errStopping) { // no event has been sent yet, so this can still be a 503
			return err
		} else if err != nil {
			send(event{Error: err.Error()})
		}
		return nil
	}
}
