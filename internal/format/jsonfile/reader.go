// Package jsonfile reads a file of JSON records, one at a time. The records may
// be the lines of JSON Lines, the elements of one list, or indented objects one
// after another.
//
// Package jsontext parses each record, and so finds where it ends. This package
// adds what files that people wrote need: it skips comments between records, says
// where a syntax error is and how to mend it, and carries on with the next record.
package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/likewise/likewise/internal/format/textfile"
)

// ErrEmpty is the error for a text without any record.
var ErrEmpty = errors.New("the file is empty")

// maxSkipped is how many bytes are searched for the record after a bad one,
// so that an endless stream of something else ends in an error.
const maxSkipped = 1 << 30

// Options describe the records of a file.
type Options struct {
	Noun  string   // what messages call a record, such as "task"
	Keys  []string // in lower case: keys that a record has, and the objects inside it do not
	Hint  string   // if set, the remedy for a syntax error that has no better one
	Lines bool     // the file is known to be JSON Lines
}

// A Record is one of the top-level values of a file.
type Record struct {
	Value Value // valid until the next record is read
	Line  int   // where it starts
	Index int   // its index in the file's list, or -1 if it is not in one
	Err   error // a [textfile.Error], if the record is not valid JSON or is past a limit; or an error in reading
}

// A Reader reads records. Call [Reader.Next] while [Reader.More] is true, and then [Reader.Err].
type Reader struct {
	options Options
	in      input
	dec     jsontext.Decoder
	record  recordReader // of the latest record
	tree    tree         // of the latest record

	count       int  // records so far
	inList      bool // between the brackets of a list of records
	mayOpenList bool // no record has stood outside a list
}

// NewReader returns a Reader of text that [textfile] has decoded.
func NewReader(text io.Reader, o Options) *Reader {
	return &Reader{options: o, in: input{r: text, at: position{1, 1}}, mayOpenList: true}
}

// Parse returns the only value in text.
func Parse(text []byte) (Value, error) {
	r := NewReader(bytes.NewReader(text), Options{Noun: "JSON"})
	r.mayOpenList = false
	if !r.More() {
		return Value{}, ErrEmpty
	}
	record := r.Next()
	if record.Err == nil && r.More() {
		return Value{}, r.in.at.wrap(r.unexpected(0))
	}
	return record.Value, record.Err
}

// More skips what may stand between records, and reports whether one follows.
func (r *Reader) More() bool {
	for r.in.has(0) {
		switch c := r.in.text[0]; {
		case strings.IndexByte(" \t\n,\x1a\x1e", c) >= 0: // with DOS's end of file, and the separator of RFC 7464
			r.in.consume(1)
		case (c == '`' || c == '#' || c == '/') && !r.recordFollowsMark(): // a Markdown fence, or a comment
			r.in.skipLine()
		case c == ']' && r.inList:
			r.inList = false
			r.in.consume(1)
		case c == '[' && !r.inList && r.mayOpenList && r.in.byteAt(r.in.span(1, " \t\n")) == '{':
			r.inList = true
			r.in.consume(1)
		default:
			return true
		}
	}
	return false
}

// recordFollowsMark reports whether the line has a record after a fence or a closed
// comment. Such a line gives an error, as skipping it would lose the record.
func (r *Reader) recordFollowsMark() bool {
	line := r.in.lineFrom(0)
	if bytes.HasPrefix(line, []byte("/*")) {
		_, rest, _ := bytes.Cut(line, []byte("*/"))
		return r.startsRecord(rest)
	}
	return line[0] == '`' && r.startsRecord(bytes.TrimLeft(line, "`jsonl"))
}

// Line returns the line on which the next record starts, once [Reader.More] has found one.
func (r *Reader) Line() int { return r.in.at.line }

// Next reads a record.
func (r *Reader) Next() Record {
	record, oneLine := r.next(r.parse)
	if record.Err == nil {
		record.Value = Value{tree: &r.tree}
		r.options.Lines = r.options.Lines || oneLine && record.Value.Kind() == '{'
	}
	return record
}

// Stream is [Reader.Next] for records of up to limit bytes, which would make too large a tree. It calls read to take
// exactly one value from the decoder, and places an error from it at the last token read. The record has no Value.
func (r *Reader) Stream(limit int, read func(*jsontext.Decoder) error) Record {
	record, _ := r.next(func() (int, error) {
		r.begin(limit, true)
		err := read(&r.dec)
		if _, syntax := errors.AsType[*jsontext.SyntacticError](err); syntax || errors.Is(err, errTooLarge) {
			return r.explain(err)
		}
		end := int(r.dec.InputOffset()) - r.record.consumed
		if err != nil {
			end--
		}
		return max(end, 0), err
	})
	return record
}

// next consumes the record that parse finds, and reports whether it had a line to itself.
func (r *Reader) next(parse func() (end int, err error)) (_ Record, oneLine bool) {
	start := r.in.at
	record := Record{Line: start.line, Index: -1}
	if r.inList {
		record.Index = r.count
	}
	r.count++
	r.mayOpenList = r.inList

	end, err := parse()
	if err == nil {
		end, err = r.checkEnd(end)
	}
	if err != nil {
		record.Err = r.fail(end, err)
		return record, false
	}
	r.in.consume(end)
	return record, !r.inList && r.in.at.line == start.line
}

// Err returns what was wrong with the end of the input, if anything.
func (r *Reader) Err() error {
	switch {
	case !errors.Is(r.in.err, io.EOF):
		return r.in.err
	case r.inList:
		return textfile.Errorf(r.in.at.line, `the list of %ss has no closing "]" (is the file cut short?)`, r.options.Noun)
	case r.count == 0:
		return ErrEmpty
	}
	return nil
}

// checkEnd looks at the line after a value that ends at an offset. Only another
// object, or the punctuation of a list, may follow. An error comes with its own offset.
func (r *Reader) checkEnd(end int) (int, error) {
	ignored, allowed := " \t,\x1a", "\n{"
	if r.inList {
		ignored, allowed = " \t", "\n{,]"
	}
	// The span ends on an ignored byte if the padding is longer than the lookahead.
	if next := r.in.span(end, ignored); strings.IndexByte(allowed+ignored, r.in.byteAt(next)) < 0 {
		return next, r.unexpected(next)
	}
	return end, nil
}

// unexpected returns the error for text at an offset where the JSON should have ended.
func (r *Reader) unexpected(offset int) error {
	return fmt.Errorf("unexpected %s after the end of the JSON", textfile.Quote(string(r.in.lineFrom(offset))))
}

// fail skips a record in which parsing failed at an offset, and returns err with its place.
func (r *Reader) fail(offset int, err error) error {
	start, text := r.in.at, r.in.text
	if offset >= len(text) && r.in.err != nil && !errors.Is(r.in.err, io.EOF) {
		r.in.consume(len(text))
		return r.in.err // the record may be sound
	}
	skipped := r.skipRecord(offset)
	// In a record that was cut short, the parser runs on into the next one before
	// it fails. That, like a line break inside a string, is reported as an early end.
	text = bytes.TrimRight(text[:min(skipped, len(text))], " \t\n")
	if offset >= len(text) || text[offset] == '\n' {
		offset = min(offset, len(text))
		err = errors.New("the JSON ends too soon (is it cut short, or is a bracket or a quote missing?)")
	}
	return start.after(text[:offset]).wrap(err)
}

// skipRecord consumes the text of a record in which parsing failed at an offset,
// and returns its length. Its brackets cannot be trusted, so this goes by lines.
func (r *Reader) skipRecord(failure int) int {
	start, first := r.in.at, r.in.consumed
	r.in.skipLine()
	if r.options.Lines && !r.inList && r.tree.lastLine == start.line {
		return r.in.consumed - first
	}
	// An indented record opens with a brace alone, in the same column as this one did.
	opening := append(bytes.Repeat([]byte(" "), min(start.column-1, maxLookahead)), '{')
	for ; r.in.has(0); r.in.skipLine() {
		line, skipped := r.in.lineFrom(0), r.in.consumed-first
		if r.startsRecord(line) || skipped >= failure && bytes.Equal(line, opening) {
			return skipped
		}
		if skipped >= maxSkipped {
			r.in.text = nil
			r.in.err = fmt.Errorf("the rest of the file was not read: no %s starts in the next gigabyte", r.options.Noun)
		}
	}
	r.inList = false
	return r.in.consumed - first
}

// startsRecord reports whether a line opens an object and has one of a record's keys.
func (r *Reader) startsRecord(line []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) && slices.ContainsFunc(r.options.Keys, func(key string) bool {
		return bytes.Contains(bytes.ToLower(line), []byte(`"`+key+`":`))
	})
}
