package worldfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/likewise/likewise/internal/format/textfile"
)

// A mistake is an error on a line of the file.
type mistake struct {
	line int
	err  error
}

func (m *mistake) Error() string { return fmt.Sprintf("%d: %v", m.line, m.err) }
func (m *mistake) Unwrap() error { return m.err }

func at(n *yaml.Node, format string, args ...any) error {
	return &mistake{n.Line, fmt.Errorf(format, args...)}
}

// keyed names the key in an error about its value n, and gives it n's line unless it has its own.
func keyed(key string, n *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	line := n.Line
	if m, ok := errors.AsType[*mistake](err); ok {
		line, err = m.line, m.err
	}
	return &mistake{line, fmt.Errorf("%s: %w", key, err)}
}

func expected(n *yaml.Node, what string) error {
	found := fmt.Sprintf("%.40q", n.Value)
	switch {
	case n.Kind == yaml.SequenceNode:
		found = "a list"
	case n.Kind == yaml.MappingNode:
		found = "keys and values"
	case isBlank(n):
		found = "nothing"
	}
	return fmt.Errorf("expected %s, found %s", what, found)
}

// parse returns the mapping that is the one document in a file.
func parse(data []byte) (*yaml.Node, error) {
	data, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	data = tidy(data)
	var root *yaml.Node
	for dec := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := dec.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, &mistake{1, fmt.Errorf("the file is empty (start it with the line \"version: %d\")", version)}
		case errors.Is(err, io.EOF):
			return root, refuseAliases(root)
		case err != nil:
			return nil, syntaxError(err, data)
		case len(document.Content) == 0 || isBlank(document.Content[0]):
		case root != nil:
			return nil, at(&document, "a second document starts here (give each world its own file)")
		default:
			root = document.Content[0]
			if root.Kind != yaml.MappingNode {
				return nil, &mistake{root.Line, expected(root, fmt.Sprintf("lines such as \"version: %d\", with a space after the colon", version))}
			}
		}
	}
}

// tidy undoes what editors and pasting do to YAML, and keeps each line's number:
// it drops Markdown fences, and makes spaces of no-break ones and of tabs that indent.
func tidy(data []byte) (clean []byte) {
	for line := range bytes.Lines(bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))) {
		rest := bytes.TrimLeft(line, " \t")
		if bytes.HasPrefix(rest, []byte("```")) {
			clean = append(clean, '\n')
			continue
		}
		indent := bytes.ReplaceAll(line[:len(line)-len(rest)], []byte("\t"), []byte("  "))
		clean = append(append(clean, indent...), rest...)
	}
	return clean
}

// bareColour finds a colour that YAML takes for a comment, inside brackets that then stay open.
var bareColour = regexp.MustCompile(`(?m)^[^#\n]*[\[{,][^#\n]*: +#[[:xdigit:]]{3}`)

func syntaxError(err error, data []byte) error {
	line, message, remedy := 1, err.Error(), "check the indentation, brackets and quotes, and put a space after each colon"
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		line, message = max(load.Mark.Line, 1), load.Message
	}
	if span := bareColour.FindIndex(data); span != nil {
		line, remedy = 1+bytes.Count(data[:span[0]], []byte("\n")), quoteHint
	} else if strings.Contains(message, "cannot start any token") {
		remedy = "quote a value that starts with a symbol"
	}
	return &mistake{line, fmt.Errorf("not valid YAML: %.200s (%s)", message, remedy)}
}

// refuseAliases is simpler than bounding what they expand to, and no world repeats itself.
func refuseAliases(n *yaml.Node) error {
	if n.Kind == yaml.AliasNode {
		return at(n, "a world file cannot use aliases (write out what *%.40s stands for)", n.Value)
	}
	for _, child := range n.Content {
		if err := refuseAliases(child); err != nil {
			return err
		}
	}
	return nil
}

// text returns a scalar as it was written, and "" for a null or any other node.
func text(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode || n.ShortTag() == "!!null" {
		return ""
	}
	return strings.TrimSpace(n.Value)
}

func isBlank(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && text(n) == "" }

// An entry is a name in a list. Its value is nil unless a colon follows.
type entry struct{ name, value *yaml.Node }

// entries flattens the ways to write a list: as a sequence, as a mapping, or as words on a line.
func entries(n *yaml.Node) (all []entry) {
	switch n.Kind {
	case yaml.MappingNode:
		for pair := range slices.Chunk(n.Content, 2) {
			all = append(all, entry{pair[0], pair[1]})
		}
	case yaml.SequenceNode:
		for _, item := range n.Content {
			if item.Kind == yaml.MappingNode {
				all = append(all, entries(item)...)
			} else {
				all = append(all, entry{name: item})
			}
		}
	default:
		for word := range strings.FieldsFuncSeq(text(n), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			all = append(all, entry{name: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: word, Line: n.Line}})
		}
	}
	return all
}
