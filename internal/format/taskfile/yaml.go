package taskfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/format/yamlfile"
)

const (
	// maxYAMLBytes holds 1,000 examples of two full boards, at 60 bytes an
	// object, about four times over. YAML takes far more memory than JSON.
	maxYAMLBytes = 4 << 20

	// maxYAMLPunctuation bounds the commas, colons, dashes and brackets, at about
	// four times those of that task. Each may cost the parser two nodes of 250 bytes.
	maxYAMLPunctuation = 500_000

	// maxExpandedBytes bounds a file once it is JSON, with its aliases expanded.
	// It leaves room for the quotes and escapes that JSON adds.
	maxExpandedBytes = 4 * maxYAMLBytes
)

var errWorld = errors.New("describes a world, not a task (make its model with likewise train, and give that to --world)")

// streamYAML yields the task in each document of text.
func (d *decoder) streamYAML(text io.Reader, name string, yield func(Entry) bool) bool {
	documents, err := yamlToJSON(text)
	if err != nil {
		return yield(d.failure(name, err))
	}
	for i, document := range documents {
		taskName := name
		if len(documents) > 1 {
			taskName = index(name, i)
		}
		v, err := jsonfile.Parse(document)
		if err != nil { // the syntax is right, so a limit was passed
			err = errors.New("aliases expand past the limit of values in a task")
		} else if v.Has("version") && !v.Has(taskKeys...) && !isCollection(v) {
			err = errWorld
		}
		if !d.record(jsonfile.Record{Value: v, Err: err}, taskName, yield) {
			return false
		}
	}
	return true
}

// looksLikeYAML reports whether text starts as a spec.yml may: with a key or
// "---", after any comments. It consumes nothing.
func looksLikeYAML(text *bufio.Reader) bool {
	_, _ = text.Peek(len("examples:")) // the longest key; an error comes again with the next read
	head, _ := text.Peek(text.Buffered())
	for line := range bytes.Lines(head) {
		line = bytes.ToLower(bytes.TrimSpace(line))
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		key, _, _ := bytes.Cut(line, []byte(":"))
		switch string(key) {
		case "---", "type", "name", "examples", "query", "train", "test", "matrix", "series", "odd", "sheet", "choices", "choice":
			return true
		}
		break
	}
	return false
}

// yamlToJSON returns each document of some YAML text as JSON.
func yamlToJSON(r io.Reader) ([][]byte, error) {
	text, err := disk.ReadAll(r, maxYAMLBytes)
	if err != nil {
		return nil, fmt.Errorf("%w (give a large task as JSON)", err)
	}
	punctuation := 0
	for _, mark := range []byte(",:-?[{") {
		punctuation += bytes.Count(text, []byte{mark})
	}
	if punctuation > maxYAMLPunctuation {
		return nil, fmt.Errorf("more than the limit of about %d values in YAML (give a large task as JSON)", maxYAMLPunctuation)
	}
	parsed, err := yamlfile.Parse(text)
	if err != nil {
		return nil, err
	}
	if len(parsed) == 0 {
		return nil, jsonfile.ErrEmpty
	}
	var documents [][]byte
	room := maxExpandedBytes
	for _, document := range parsed {
		c := converter{room: room}
		if err := c.value(document.Content[0], 0); err != nil {
			return nil, err
		}
		documents, room = append(documents, c.json), room-len(c.json)
	}
	return documents, nil
}

// A converter writes YAML nodes as JSON. It expands aliases, a few lines of which
// can stand for gigabytes, so it stops once it has written more than room bytes.
type converter struct {
	json []byte
	room int
}

func (c *converter) value(n *yaml.Node, depth int) error {
	switch {
	case depth >= jsonfile.MaxDepth:
		return textfile.Errorf(n.Line, "nested deeper than the limit of %d", jsonfile.MaxDepth)
	case len(c.json) > c.room:
		return fmt.Errorf("aliases expand past the limit of %d MiB (write the task out as JSON)", maxExpandedBytes>>20)
	case n.Kind == yaml.AliasNode:
		return c.value(n.Alias, depth+1)
	case n.Kind == yaml.ScalarNode:
		c.scalar(n)
		return nil
	}
	brackets, isMap := "[]", n.Kind == yaml.MappingNode
	if isMap {
		brackets = "{}"
	}
	c.json = append(c.json, brackets[0])
	for i, child := range n.Content {
		if i > 0 && (!isMap || i%2 == 0) {
			c.json = append(c.json, ',')
		}
		if isMap && i%2 == 0 {
			c.json, _ = jsontext.AppendQuote(c.json, child.Value)
			c.json = append(c.json, ':')
		} else if err := c.value(child, depth+1); err != nil {
			return err
		}
	}
	c.json = append(c.json, brackets[1])
	return nil
}

// scalar writes a single value. A number that JSON cannot spell, such as 01,
// becomes a string, which is accepted wherever a number is.
func (c *converter) scalar(n *yaml.Node) {
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		c.json = append(c.json, "null"...)
	case tag != "!!str" && jsontext.Value(n.Value).IsValid():
		c.json = append(c.json, n.Value...)
	default:
		c.json, _ = jsontext.AppendQuote(c.json, n.Value) // invalid UTF-8 becomes U+FFFD
	}
}
