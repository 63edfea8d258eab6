// Package yamlfile parses YAML, with syntax errors that give the place and a remedy.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/likewise/likewise/internal/format/textfile"
)

// Parse returns the documents in text that are not empty. Each has its value as
// its only content. Aliases are not expanded. The error is a [textfile.Error].
func Parse(text []byte) (documents []*yaml.Node, err error) {
	for dec := yaml.NewDecoder(bytes.NewReader(text)); ; {
		document := new(yaml.Node)
		switch err := dec.Decode(document); {
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return nil, syntaxError(err)
		case len(document.Content) > 0 && document.Content[0].ShortTag() != "!!null":
			documents = append(documents, document)
		}
	}
}

func syntaxError(err error) error {
	e, message := &textfile.Error{Line: 1}, strings.TrimPrefix(err.Error(), "yaml: ")
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		e.Line, e.Column, message = max(load.Mark.Line, 1), load.Mark.Column, load.Message
	}
	remedy := "check the indentation, brackets and quotes, and put a space after each colon"
	if strings.Contains(message, "cannot start any token") {
		remedy = "indent with spaces, not tabs, and quote a value that starts with a symbol"
	}
	e.Err = fmt.Errorf("not valid YAML: %.200s (%s)", message, remedy)
	return e
}
