package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits of one record, which are set by the largest task.
const (
	// MaxBytes holds 1,000 examples of two 30×30 grids, indented with one cell
	// to a line, at 25 bytes a cell: 45 MB.
	MaxBytes = 64 << 20

	// MaxValues is twice the 1.9 million values of that task. Its tree takes at most 80 MB.
	MaxValues = 4_000_000

	// MaxDepth leaves ample room for unknown keys: a task itself nests 5 deep.
	MaxDepth = 100
)

// A tree is one record as a flat list of nodes, in the order of the text. The
// list is reused for the next record, so reading allocates almost nothing.
type tree struct {
	text     []byte
	nodes    []node
	lastLine int // of the last token that was parsed
}

// A node is a value or a key. The members of an object are pairs of nodes.
type node struct {
	kind       jsontext.Kind
	start, end int32 // its token in the text
	line       int32
	next       int32 // the first node that is not inside this one
}

// A recordReader shows the decoder up to limit bytes of the input. It consumes none, unless it is streaming: then it
// keeps only the latest, which are enough to explain an error.
type recordReader struct {
	in            *input
	offset, limit int
	streaming     bool
	consumed      int // the decoder's offsets are by so much ahead of the input's
}

var errTooLarge = errors.New("the record is too large")

func (r *recordReader) Read(p []byte) (int, error) {
	if old := r.offset - maxLookahead; r.streaming && old > maxLookahead {
		r.in.consume(old)
		r.offset, r.consumed = r.offset-old, r.consumed+old
	}
	switch {
	case !r.in.has(r.offset):
		return 0, io.EOF
	case r.consumed+r.offset == r.limit:
		return 0, errTooLarge
	}
	n := copy(p, r.in.text[r.offset:min(len(r.in.text), r.offset+readSize, r.limit-r.consumed)])
	r.offset += n
	return n, nil
}

// begin points the decoder at the start of the input.
func (r *Reader) begin(limit int, streaming bool) {
	r.record = recordReader{in: &r.in, limit: limit, streaming: streaming}
	// Value.Member refuses a repeated key if it is one that matters. The text is
	// valid UTF-8 already; the second option admits escapes of half a surrogate pair.
	r.dec.Reset(&r.record, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// parse fills r.tree with the value at the start of the input, and consumes
// nothing. It returns the offset at which the value ends, or that of the error.
func (r *Reader) parse() (end int, err error) {
	r.begin(MaxBytes, false)
	t := &r.tree
	t.nodes, t.lastLine = t.nodes[:0], r.in.at.line
	var open [MaxDepth]int32 // the nodes whose closing bracket is still to come
	for depth := 0; depth > 0 || len(t.nodes) == 0; {
		token, err := r.dec.ReadToken()
		if err != nil {
			return r.explain(err)
		}
		t.text = r.in.text
		start := end
		for c := t.text[start]; c <= ' ' || c == ',' || c == ':'; c = t.text[start] {
			if c == '\n' {
				t.lastLine++
			}
			start++
		}
		end = int(r.dec.InputOffset())

		id, kind := int32(len(t.nodes)), token.Kind()
		switch opens := kind == '{' || kind == '['; {
		case kind == '}' || kind == ']':
			depth--
			t.nodes[open[depth]].next = id
			continue
		case id == MaxValues:
			return start, fmt.Errorf("the %s has more than the limit of %d values", r.options.Noun, MaxValues)
		case opens && depth == MaxDepth:
			return start, fmt.Errorf("nested deeper than the limit of %d", MaxDepth)
		case opens:
			open[depth] = id
			depth++
		}
		t.nodes = append(t.nodes, node{kind: kind, start: int32(start), end: int32(end), line: int32(t.lastLine), next: id + 1})
	}
	return end, nil
}

// explain returns the offset of the decoder's error, and the error with a remedy for the common mistakes.
func (r *Reader) explain(err error) (int, error) {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errTooLarge):
		return 0, fmt.Errorf("the %s is larger than the limit of %d MiB (give many %[1]ss as JSON Lines, one a line)", r.options.Noun, r.record.limit>>20)
	case !ok, errors.Is(err, io.ErrUnexpectedEOF):
		return len(r.in.text), err
	}
	offset, reason := min(max(int(syntax.ByteOffset)-r.record.consumed, 0), len(r.in.text)), syntax.Err.Error()
	c, size := utf8.DecodeRune(r.in.text[offset:])
	switch after := bytes.TrimLeft(r.in.text[offset+size:], " \t\n"); {
	case c == ',' && len(after) > 0 && (after[0] == ']' || after[0] == '}'):
		reason = "a comma before a closing bracket (remove it)"
	case strings.ContainsRune("'‘’“”", c):
		reason += ` (use straight double quotes, ")`
	case c == '/' || c == '#':
		reason += " (JSON has no comments)"
	case c == '\\':
		reason += ` (write / or \\ in a path)`
	case r.options.Hint != "":
		reason += " (" + r.options.Hint + ")"
	}
	return offset, errors.New("not valid JSON: " + reason)
}
