package worldfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/format/yamlfile"
)

func at(n *yaml.Node, format string, args ...any) error {
	return textfile.Errorf(n.Line, format, args...)
}

// underKey puts a key before an error about its value n. The error gets n's line unless it has one.
func underKey(key string, n *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*textfile.Error](err); ok {
		return textfile.Errorf(e.Line, "%s: %w", key, e.Err)
	}
	return at(n, "%s: %w", key, err)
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

// parse returns the mapping that is the one document in the text of a file.
func parse(data []byte) (*yaml.Node, error) {
	data = tidy(data)
	documents, err := yamlfile.Parse(data)
	if err != nil {
		if span := unquotedColour.FindIndex(data); span != nil {
			err = textfile.Errorf(1+bytes.Count(data[:span[0]], []byte("\n")), "not valid YAML (%s)", quoteHint)
		}
		return nil, err
	}
	if len(documents) == 0 {
		return nil, textfile.Errorf(1, `the file is empty (start it with the line "version: %d")`, version)
	}
	root := documents[0].Content[0]
	switch {
	case root.Kind != yaml.MappingNode:
		return nil, at(root, "%w", expected(root, fmt.Sprintf(`lines such as "version: %d", with a space after the colon`, version)))
	case len(documents) > 1:
		return nil, at(documents[1], "a second document starts here (give each world its own file)")
	}
	return root, refuseAliases(root)
}

// unquotedColour finds a colour inside brackets, as in [navy: #1f3a6e]. YAML takes
// the rest of that line for a comment, and then complains of a bracket left open.
var unquotedColour = regexp.MustCompile(`(?m)^[^#\n]*[\[{,][^#\n]*: +#[[:xdigit:]]{3}`)

// tidy undoes what editors and pasting do to YAML. It blanks Markdown fences, and turns
// no-break spaces and indenting tabs into spaces. Each line keeps its number.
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

// refuseAliases returns an error for the first alias under n. A world has no use
// for them, and refusing them is simpler than limiting what they expand to.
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
