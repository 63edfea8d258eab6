package taskfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/textfile"
)

// looksLikeYAML reports whether some text starts as a spec.yml may: with a key
// or "---", after any comments.
func looksLikeYAML(head []byte) bool {
	for line := range bytes.Lines(head) {
		line = bytes.ToLower(bytes.TrimSpace(line))
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		key, _, _ := bytes.Cut(line, []byte(":"))
		switch string(key) {
		case "---", "type", "name", "examples", "query", "train", "test":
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
	marks := 0
	for _, mark := range []byte(",:-?[{") {
		marks += bytes.Count(text, []byte{mark})
	}
	if marks > maxYAMLMarks {
		return nil, fmt.Errorf("more than the limit of about %d values in YAML (give a large task as JSON)", maxYAMLMarks)
	}
	var documents [][]byte
	c := converter{room: 4 * maxYAMLBytes} // quotes and escapes make JSON the longer
	for dec := yaml.NewDecoder(bytes.NewReader(textfile.ToUTF8(text))); ; {
		var root yaml.Node
		if err := dec.Decode(&root); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, yamlError(err)
		}
		if len(root.Content) == 0 || root.Content[0].ShortTag() == "!!null" {
			continue
		}
		if err := c.value(root.Content[0], 0); err != nil {
			return nil, err
		}
		documents = append(documents, c.json)
		c = converter{room: c.room - len(c.json)}
	}
	if len(documents) == 0 {
		return nil, errEmpty
	}
	return documents, nil
}

func yamlError(err error) error {
	var load *yaml.LoadError
	if errors.As(err, &load) && load.Mark.Line > 0 {
		if strings.Contains(load.Message, "cannot start any token") {
			load.Message += " (indent with spaces, not tabs, and quote a name that starts with a symbol)"
		}
		return fmt.Errorf("line %d, column %d: not valid YAML: %.200s", load.Mark.Line, load.Mark.Column, load.Message)
	}
	return fmt.Errorf("not valid YAML: %.200s", strings.TrimPrefix(err.Error(), "yaml: "))
}

// A converter expands aliases as it writes, and so keeps count of its room:
// a few lines of aliases can stand for gigabytes.
type converter struct {
	json []byte
	room int
}

func (c *converter) value(n *yaml.Node, depth int) error {
	switch {
	case depth >= maxDepth:
		return fmt.Errorf("line %d: nested deeper than the limit of %d", n.Line, maxDepth)
	case len(c.json) > c.room:
		return fmt.Errorf("aliases expand past the limit of %d MiB (write the task out as JSON)", 4*maxYAMLBytes>>20)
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
			c.json = append(appendString(c.json, child.Value), ':')
		} else if err := c.value(child, depth+1); err != nil {
			return err
		}
	}
	c.json = append(c.json, brackets[1])
	return nil
}

// scalar writes what JSON cannot spell, such as 01, as a string, which is
// read as a number wherever one is needed.
func (c *converter) scalar(n *yaml.Node) {
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		c.json = append(c.json, "null"...)
	case tag != "!!str" && jsontext.Value(n.Value).IsValid():
		c.json = append(c.json, n.Value...)
	default:
		c.json = appendString(c.json, n.Value)
	}
}
