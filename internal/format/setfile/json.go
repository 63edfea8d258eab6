package setfile

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const jsonHint = `write each line as {"objects": [[3, 14], [9, 2]], "answer": 12}`

// A jsonCutter fills a sheet from a stream of sets, or a list of them.
type jsonCutter struct {
	sheet
	Options
	dec  *jsontext.Decoder
	text []byte

	offset, breaks int // how many line breaks come before offset
}

func cutJSON(text []byte, o Options) (*sheet, error) {
	// Files that were joined end to end keep their byte order marks.
	text = bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n"))
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("//")) {
			copy(line, bytes.Repeat([]byte(" "), len(line)-1)) // blanked, not cut, to keep the line numbers
			if last := &line[len(line)-1]; *last != '\n' {
				*last = ' '
			}
		}
	}
	c := &jsonCutter{Options: o, text: text, dec: jsontext.NewDecoder(bytes.NewBuffer(text))}
	c.mark, c.answer.name = '.', cmp.Or(o.Answer, "answer")
	for {
		start := c.nextLine()
		token, err := c.dec.ReadToken()
		switch kind := token.Kind(); {
		case errors.Is(err, io.EOF):
			return &c.sheet, nil
		case err != nil:
		case kind == '{':
			err = c.set(start)
		case kind == ']', kind == '[' && c.dec.StackDepth() == 1:
		default:
			err = errorAt(start, "not a set (%s)", jsonHint)
		}
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return nil, errorAt(start, "not valid JSON: %v (%s)", syntax.Err, jsonHint)
		} else if err != nil {
			return nil, err
		}
	}
}

// nextLine returns the line of the next token.
func (c *jsonCutter) nextLine() int {
	at := len(c.text) - len(bytes.TrimLeft(c.text[c.dec.InputOffset():], " \t\n,:"))
	c.breaks += bytes.Count(c.text[c.offset:at], []byte("\n"))
	c.offset = at
	return c.breaks + 1
}

// each calls read until the open list or record ends.
func (c *jsonCutter) each(read func() error) error {
	for kind := c.dec.PeekKind(); kind != ']' && kind != '}'; kind = c.dec.PeekKind() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err := c.dec.ReadToken()
	return err
}

func (c *jsonCutter) set(line int) error {
	c.sets = append(c.sets, origin{line: line})
	found := false
	err := c.each(func() error {
		name, err := c.cell("a key")
		switch {
		case err != nil:
			return err
		case key(name) == "objects":
			found = true
			token, err := c.dec.ReadToken()
			if err != nil || token.Kind() != '[' {
				return cmp.Or(err, errorAt(line, "objects is not a list (%s)", jsonHint))
			}
			return c.each(c.object)
		case key(name) == key(c.answer.name) && c.Schema == nil:
			at := c.nextLine()
			cell, err := c.cell(name)
			c.addAnswer(cell, at, len(c.sets)-1)
			return err
		}
		return c.dec.SkipValue()
	})
	if err == nil && !found {
		return errorAt(line, `no "objects" (%s)`, jsonHint)
	}
	return err
}

// object reads a list of features, a record of named ones, or a lone one.
func (c *jsonCutter) object() error {
	line, row, count := c.nextLine(), len(c.lines), 0
	kind := c.dec.PeekKind()
	feature := func() (err error) {
		name, i := "", count
		if kind == '{' {
			if name, err = c.cell("a key"); err != nil {
				return err
			}
		}
		if row == 0 {
			if count == MaxFeatures {
				return errorAt(line, "an object has more than the limit of %d features", MaxFeatures)
			}
			c.features = append(c.features, column{name: name})
		} else if kind == '{' && (i >= len(c.features) || c.features[i].name != name) {
			i = find(c.names(), name)
			if i < 0 || len(c.features[i].cells) > row {
				return errorAt(line, "an object has %.40q, unlike the first, on line %d", name, c.lines[0])
			}
		}
		cell, err := c.cell("a feature")
		count++
		if i < len(c.features) {
			c.features[i].cells = append(c.features[i].cells, cell)
		}
		return err
	}
	var err error
	if kind != '[' && kind != '{' {
		err = feature()
	} else if _, err = c.dec.ReadToken(); err == nil {
		err = c.each(feature)
	}
	if err == nil && count != len(c.features) {
		return errorAt(line, "an object has %d features, but the first, on line %d, has %d", count, c.lines[0], len(c.features))
	}
	c.lines, c.owners = append(c.lines, line), append(c.owners, len(c.sets)-1)
	return err
}

// cell reads a single value as a spreadsheet would show it.
func (c *jsonCutter) cell(what string) (string, error) {
	token, err := c.dec.ReadToken()
	switch kind := token.Kind(); {
	case err != nil, kind == 'n':
		return "", err
	case kind == '[', kind == '{':
		return "", errorAt(c.nextLine(), "%s must be one number or name, not a list or record", what)
	}
	return strings.TrimSpace(token.String()), nil
}
