package svg

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	texttransform "golang.org/x/text/transform"
)

const (
	// maxBytes bounds the text of a file, with its entities expanded. It holds an embedded photograph.
	maxBytes = 64 << 20
	// maxElements bounds those in a file, and those drawn, which references multiply. A dense plot has 50,000.
	maxElements = 250_000
	// maxDepth bounds the nesting of elements, references included. Editors' files reach about 20.
	maxDepth = 64

	namespace = "http://www.w3.org/2000/svg"
)

type document struct {
	root  *element
	byID  map[string]*element
	rules []rule
}

// An element is a node of a document, or a run of text if its name is empty.
type element struct {
	name     string
	line     int
	text     string
	node     *html.Node // has the attributes, and is what CSS selectors match
	parent   *element
	children []*element
	declared map[string]string // its properties, once they have been needed
}

// attr returns an attribute, or "".
func (e *element) attr(name string) string {
	for _, a := range e.node.Attr {
		if len(a.Key) == len(name) && strings.EqualFold(a.Key, name) {
			return a.Val
		}
	}
	return ""
}

func (e *element) allText() string {
	var text strings.Builder
	text.WriteString(e.text)
	for _, child := range e.children {
		text.WriteString(child.allText())
	}
	return text.String()
}

func (e *element) unsupported(what, remedy string) error {
	return &UnsupportedError{Line: e.line, What: what, Remedy: remedy}
}

// Is reports whether head, the start of a file, is XML whose root is svg.
func Is(head []byte) bool {
	const prologue = 64 << 10 // the most that may come before the root, in bytes
	text := bufio.NewReader(io.LimitReader(textOf(head), prologue))
	if start, _ := text.Peek(64); !bytes.HasPrefix(bytes.TrimSpace(start), []byte("<")) {
		return false
	}
	decoder := newDecoder(text)
	decoder.Strict = false
	for {
		token, err := decoder.RawToken()
		if err != nil { // as when the file is cut short inside the root's tag
			return bytes.Contains(head[:min(len(head), prologue)], []byte("<svg"))
		}
		if start, ok := token.(xml.StartElement); ok {
			return start.Name.Local == "svg"
		}
	}
}

// textOf undoes gzip and UTF-16.
func textOf(data []byte) io.Reader {
	var r io.Reader = bytes.NewReader(data)
	if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		r = unzipped
	}
	return texttransform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder()))
}

func newDecoder(text io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(text)
	decoder.Entity = map[string]string{"nbsp": "\u00a0"} // browsers write it when they save a drawing from a page
	decoder.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
		switch strings.ToLower(charset) {
		case "utf-16", "utf8", "us-ascii", "ascii":
			return r, nil
		case "iso-8859-1", "latin1", "windows-1252":
			return charmap.Windows1252.NewDecoder().Reader(r), nil
		}
		return nil, &UnsupportedError{Line: 1, What: "text in " + charset, Remedy: "save the file as UTF-8"}
	}
	return decoder
}

func parseDocument(data []byte) (*document, error) {
	text, err := io.ReadAll(io.LimitReader(textOf(data), maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxBytes {
		return nil, tooLong()
	}
	doc := &document{byID: make(map[string]*element)}
	top := &element{node: &html.Node{Type: html.DocumentNode}}
	open, depth := top, 0
	decoder := newDecoder(bytes.NewReader(text))
	for count := 0; doc.root == nil || open != top; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if unsupported, ok := errors.AsType[*UnsupportedError](err); ok {
			return nil, unsupported
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.Directive:
			err = declareEntities(decoder.Entity, string(token), text)
		case xml.ProcInst:
			if token.Target == "xml-stylesheet" {
				err = &UnsupportedError{Line: line, What: "a style sheet in another file", Remedy: exportIt}
			}
		case xml.CharData:
			if open != top && (open.name != "g" && open.name != "svg") {
				open.children = append(open.children, &element{text: string(token), node: top.node, parent: open})
				count++
			}
		case xml.StartElement:
			open = doc.add(open, token, line)
			count, depth = count+1, depth+1
		case xml.EndElement:
			if open.name == "style" {
				err = doc.addStyleSheet(open)
			}
			open, depth = open.parent, depth-1
		}
		switch {
		case err != nil:
			return nil, err
		case count > maxElements:
			return nil, open.tooMany()
		case depth > maxDepth:
			return nil, open.tooDeep()
		}
	}
	doc.root.parent = nil
	doc.sortRules()
	return doc, nil
}

func (doc *document) add(parent *element, tag xml.StartElement, line int) *element {
	e := &element{name: tag.Name.Local, line: line, parent: parent}
	if space := tag.Name.Space; space != "" && space != namespace {
		e.name = space + ":" + e.name // an editor's own, and not drawn
	}
	e.node = &html.Node{Type: html.ElementNode, Data: strings.ToLower(e.name)}
	for _, a := range tag.Attr {
		if name := a.Name.Local; a.Name.Space == "" || name == "href" || name == "space" {
			e.node.Attr = append(e.node.Attr, html.Attribute{Key: strings.ToLower(name), Val: a.Value})
		}
	}
	parent.node.AppendChild(e.node)
	parent.children = append(parent.children, e)
	if id := e.attr("id"); doc.byID[id] == nil && id != "" {
		doc.byID[id] = e
	}
	if doc.root == nil {
		doc.root = e
	}
	return e
}

// declareEntities adds those that a DOCTYPE spells out, as Illustrator's do. Any in other files stay unknown.
func declareEntities(entities map[string]string, doctype string, text []byte) error {
	uses := bytes.Count(text, []byte("&"))
	for _, declaration := range strings.Split(doctype, "<!ENTITY")[1:] {
		quote := strings.IndexAny(declaration, `"'`)
		if quote < 0 {
			continue
		}
		value, _, _ := strings.Cut(declaration[quote+1:], declaration[quote:quote+1])
		if int64(len(value))*int64(uses) > maxBytes {
			return tooLong()
		}
		entities[strings.TrimSpace(declaration[:quote])] = value
	}
	return nil
}

func tooLong() error {
	return &UnsupportedError{Line: 1, What: fmt.Sprintf("more than %d MiB of SVG", maxBytes>>20), Remedy: exportIt}
}

func (e *element) tooMany() error {
	return e.unsupported(fmt.Sprintf("more than %d elements", maxElements), exportIt)
}

func (e *element) tooDeep() error {
	return e.unsupported("an element that is nested so deeply, or that refers to itself,", exportIt)
}
