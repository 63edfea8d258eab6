package taskfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/likewise/likewise/internal/format/textfile"
)

// A tree is one JSON value as a flat list of nodes in text order, so that
// reading a task allocates almost nothing. Its root is node 0.
type tree struct {
	text  []byte
	nodes []node
	dec   jsontext.Decoder
	in    bytes.Buffer
}

// A node is a value or a key. The members of an object are pairs of nodes.
type node struct {
	kind       jsontext.Kind // n, f, t, ", 0, { or [
	start, end int32         // its token in the text
	next       int32         // the first node that is not inside this one
}

// absent stands for a member that is missing. No member is the root.
const absent = 0

// parse replaces the tree with that of text, which stands at start in its file.
func (t *tree) parse(text []byte, start position) error {
	t.text, t.nodes = textfile.ToUTF8(text), t.nodes[:0]
	t.in = *bytes.NewBuffer(t.text) // which the decoder reads in place
	t.dec.Reset(&t.in, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var open [maxDepth]int32
	depth, end := 0, 0
	for {
		token, err := t.dec.ReadToken()
		if err != nil {
			return t.syntaxError(err, start)
		}
		from := end
		end = int(t.dec.InputOffset())
		for c := t.text[from]; c <= ' ' || c == ',' || c == ':'; c = t.text[from] {
			from++
		}
		id := int32(len(t.nodes))
		switch kind := token.Kind(); {
		case kind == '}' || kind == ']':
			depth--
			t.nodes[open[depth]].next = id
		case id == maxValues:
			return t.errorAt(start, from, fmt.Sprintf("the task has more than the limit of %d values", maxValues))
		default:
			t.nodes = append(t.nodes, node{kind, int32(from), int32(end), id + 1})
			if kind == '{' || kind == '[' {
				if depth == maxDepth {
					return t.errorAt(start, from, fmt.Sprintf("nested deeper than the limit of %d", maxDepth))
				}
				open[depth] = id
				depth++
			}
		}
		if depth == 0 {
			break
		}
	}
	if rest := bytes.TrimLeft(t.text[end:], " \t\r\n,\x1a"); len(rest) > 0 {
		return t.errorAt(start, len(t.text)-len(rest), "unexpected "+quote(string(rest))+" after the end of the JSON")
	}
	return nil
}

func (t *tree) errorAt(start position, offset int, message string) error {
	at := start.after(t.text[:offset])
	return fmt.Errorf("line %d, column %d: %s", at.line, at.column, message)
}

func (t *tree) syntaxError(err error, start position) error {
	var syntax *jsontext.SyntacticError
	if errors.Is(err, io.ErrUnexpectedEOF) || !errors.As(err, &syntax) {
		return t.errorAt(start, len(bytes.TrimRight(t.text, " \t\n")), "the JSON ends too soon (is it cut short, or is a bracket or a quote missing?)")
	}
	offset := min(int(syntax.ByteOffset), len(t.text))
	message := "not valid JSON: " + syntax.Err.Error()
	c, _ := utf8.DecodeRune(t.text[offset:])
	switch after := bytes.TrimLeft(t.text[min(offset+1, len(t.text)):], " \t\n"); {
	case c == ',' && len(after) > 0 && (after[0] == ']' || after[0] == '}'):
		message = "not valid JSON: a comma before a closing bracket (remove it)"
	case strings.ContainsRune("'‘’“”", c):
		message += ` (use straight double quotes, ")`
	case c == '/' || c == '#':
		message += " (JSON has no comments)"
	case c == '\\':
		message += ` (write / or \\ in a path)`
	}
	return t.errorAt(start, offset, message)
}

func (t *tree) kind(n int) jsontext.Kind { return t.nodes[n].kind }

func (t *tree) token(n int) []byte { return t.text[t.nodes[n].start:t.nodes[n].end] }

// str returns the content of a string.
func (t *tree) str(n int) []byte {
	token := t.token(n)
	if bytes.IndexByte(token, '\\') < 0 {
		return token[1 : len(token)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, token) // half a surrogate pair becomes U+FFFD
	return text
}

// elements yields the index and the node of each element of a list.
func (t *tree) elements(list int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, n := 0, list+1; n < int(t.nodes[list].next) && yield(i, n); i++ {
			n = int(t.nodes[n].next)
		}
	}
}

func (t *tree) length(list int) (length int) {
	for range t.elements(list) {
		length++
	}
	return length
}

// member returns the value of a key in any letter case, or absent.
func (t *tree) member(object int, key string) (int, error) {
	found := absent
	for n := object + 1; n < int(t.nodes[object].next); n = int(t.nodes[n+1].next) {
		if name := bytes.TrimSpace(t.str(n)); len(name) != len(key) || !bytes.EqualFold(name, []byte(key)) {
			continue
		}
		if found != absent {
			return absent, fmt.Errorf("%q appears twice (keep one)", key)
		}
		found = n + 1
	}
	return found, nil
}

// required is member for a key that must be there.
func (t *tree) required(object int, key, example string) (int, error) {
	n, err := t.member(object, key)
	if err == nil && n == absent {
		err = fmt.Errorf("%q is missing (expected %s)", key, example)
	}
	return n, err
}

// optional is member for a key whose value may be null to say that it has none.
func (t *tree) optional(object int, key string) (int, error) {
	n, err := t.member(object, key)
	if t.kind(n) == 'n' {
		n = absent
	}
	return n, err
}

// whole returns a whole number from 0 to limit, however it is written.
func (t *tree) whole(n, limit int) (int, bool) {
	token := t.token(n)
	if len(token) == 1 && t.kind(n) == '0' {
		v := int(token[0] - '0')
		return v, v <= limit
	}
	if t.kind(n) == '"' {
		token = bytes.TrimSpace(t.str(n))
	}
	v, err := strconv.ParseFloat(string(token), 64)
	return int(v), err == nil && v == math.Trunc(v) && v >= 0 && v <= float64(limit)
}

// expected returns the error for a value that is not what its place needs.
func (t *tree) expected(n int, what string) error {
	var found string
	switch t.kind(n) {
	case '{':
		found = "an object"
	case '[':
		found = "a list"
	case '"':
		found = quote(string(t.str(n)))
	default:
		found = shorten(string(t.token(n)))
	}
	return fmt.Errorf("expected %s, found %s", what, found)
}
