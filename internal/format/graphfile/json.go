package graphfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/likewise/likewise/internal/format/jsonfile"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

const jsonHint = `write each line as {"objects": [[0.5], [0.2]], "edges": [[0, 1, 2.5]], "object_answers": [0, 2.5]}, with null for no answer; a table needs --edges`

// The keys of a graph, other than that of its answers.
const (
	nodesKey       = "objects"
	edgesKey       = "edges"
	nodeColumnsKey = "object_columns"
	edgeColumnsKey = "edge_columns"
)

// endNames has the names that an edge's two ends may have, in a record or a table.
var endNames = [Ends][]string{{"from", "source", "src"}, {"to", "target", "dst"}}

// graphKey matches, after its opening quote, a key that only graphs have.
var graphKey = regexp.MustCompile(`^(?i:edges|object_answers|edge_answers|parents)"\s*:\s*\[`)

// sniffed is how many bytes [IsJSON] looks at. They hold half a million nodes, before the first edge.
const sniffed = 16 << 20

// IsJSON reads the start of a file, and reports whether it is JSON that holds graphs rather than sets.
func IsJSON(r io.Reader, e textfile.Encoding) bool {
	decoded, err := e.NewReader(io.LimitReader(r, sniffed))
	if err != nil {
		return false
	}
	text, _ := io.ReadAll(decoded) // whichever reader follows meets the error again
	for {
		_, rest, found := bytes.Cut(text, []byte(`"`))
		if !found || len(rest) > 0 && strings.IndexByte("eopEOP", rest[0]) >= 0 && graphKey.Match(rest) {
			return found
		}
		text = rest
	}
}

// ReadJSON reads a stream of graphs, or a list of them. Errors start with name, and the line if there is one.
func ReadJSON(r io.Reader, name string, o Options) (*Data, error) {
	p := parser{collection: collection{
		options: o,
		source:  "JSON",
		nodes:   block{file: name, mark: '.'},
		edges:   block{file: name, mark: '.', ofEdges: true},
		answers: block{file: name, mark: '.'},
	}}
	if err := p.parse(r); err != nil {
		return nil, textfile.Explain(name, err)
	}
	return p.interpret()
}

// A parser collects the values of JSON graphs as the decoder meets them, and builds no tree.
type parser struct {
	collection
	dec *jsontext.Decoder

	line                 int      // of the current graph
	nodeNames, edgeNames []string // as the file gives them beside the lists
}

func (p *parser) parse(r io.Reader) error {
	text, err := p.options.Encoding.NewReader(r)
	if err != nil {
		return err
	}
	records := jsonfile.NewReader(text, jsonfile.Options{Noun: "graph", Keys: []string{nodesKey}, Hint: jsonHint})
	for records.More() {
		p.line = records.Line()
		p.starts = append(p.starts, p.line)
		nodes, ends := len(p.nodes.lines), len(p.ends)
		if err := records.Stream(maxBytes, p.graph).Err; err != nil {
			return err
		}
		nodes = len(p.nodes.lines) - nodes
		if i := slices.IndexFunc(p.ends[ends:], func(end int32) bool { return int(end) >= nodes }); i >= 0 {
			return textfile.Errorf(p.line, "edges[%d] has node %d, but the graph has %d nodes, counted from 0", i/Ends, p.ends[ends+i], nodes)
		}
	}
	if err := records.Err(); err != nil {
		return err
	}
	return errors.Join(p.nodes.rename(p.nodeNames, nodeColumnsKey), p.edges.rename(p.edgeNames, edgeColumnsKey))
}

func (b *block) rename(names []string, key string) error {
	if names == nil || len(b.lines) == 0 {
		return nil
	}
	if len(names) != len(b.columns) {
		return fmt.Errorf("%s has %d names, but %ss have %d features", key, len(names), b.noun(), len(b.columns))
	}
	for i, name := range names {
		b.columns[i].name = name
	}
	return nil
}

// graph reads one record.
func (p *parser) graph(dec *jsontext.Decoder) error {
	p.dec = dec
	if err := p.open('{', "not a graph"); err != nil {
		return err
	}
	var seen []string
	err := p.members(func(name string) error {
		key := strings.ToLower(name)
		if slices.Contains(seen, key) {
			return fmt.Errorf("%.40q appears twice (keep one)", name)
		}
		if read := p.readerOf(key); read != nil {
			seen = append(seen, key)
			return read()
		}
		return dec.SkipValue()
	})
	switch {
	case err != nil:
		return err
	case !slices.Contains(seen, nodesKey):
		return fmt.Errorf("no %q (%s)", nodesKey, jsonHint)
	case p.options.Known == nil && !slices.ContainsFunc(seen, func(key string) bool { return p.kindOf(key) != "" }):
		return fmt.Errorf("the graph has no answer (%s)", jsonHint)
	}
	return nil
}

// readerOf returns the function that reads the value of a key, or nil if that is to be skipped.
func (p *parser) readerOf(key string) func() error {
	switch kind := p.kindOf(key); {
	case key == nodesKey:
		return func() error { return p.list(key, p.node) }
	case key == edgesKey && p.dec.PeekKind() != 'n':
		return func() error { return p.list(key, p.edge) }
	case key == nodeColumnsKey:
		return func() error { return p.names(key, &p.nodeNames) }
	case key == edgeColumnsKey:
		return func() error { return p.names(key, &p.edgeNames) }
	case kind != "" && p.options.Known == nil:
		return func() error { return p.answer(key, kind) }
	}
	return nil
}

// kindOf returns the kind of the answers under a key, or "" if it does not hold those that are wanted.
func (p *parser) kindOf(key string) Kind {
	wanted, usual := p.options.Answer, slices.Contains(Kinds, Kind(key))
	switch {
	case wanted != "" && table.FoldName(key) != table.FoldName(wanted):
		return ""
	case usual:
		return Kind(key)
	case wanted != "":
		return OfGraph
	}
	return ""
}

func (p *parser) answer(key string, kind Kind) error {
	b := &p.answers
	if p.kind == "" {
		p.kind, b.columns = kind, []column{{name: key}}
	}
	if kind != p.kind {
		return fmt.Errorf("has both %q and %q (choose one with --answer)", p.kind, kind)
	}
	one := func() error {
		b.addRow(p.line, len(p.starts)-1)
		return p.value(&b.columns[0])
	}
	if kind == OfGraph {
		return one()
	}
	return p.list(key, one)
}

func (p *parser) names(key string, names *[]string) error {
	var c column
	if err := p.list(key, func() error { return p.value(&c) }); err != nil {
		return err
	}
	given := c.text()
	if *names != nil && !slices.Equal(*names, given) {
		return fmt.Errorf("%s is not as in the graphs before (give all the same columns, in one order)", key)
	}
	for i, name := range given {
		if name == "" || table.Find(given[:i], name) >= 0 || i == setfile.MaxFeatures {
			return fmt.Errorf("%s must have up to %d names, all different", key, setfile.MaxFeatures)
		}
	}
	*names = given
	return nil
}

func (p *parser) node() error { return p.row(&p.nodes) }

func (p *parser) edge() error {
	at := len(p.ends)
	p.ends = append(p.ends, -1, -1)
	if err := p.row(&p.edges); err != nil {
		return err
	}
	if min(p.ends[at], p.ends[at+1]) < 0 {
		return errors.New(`an edge needs two nodes, as in [0, 1, 2.5] or {"from": 0, "to": 1, "length": 2.5}`)
	}
	return nil
}

// row reads a list of features, a record of named ones, or a single one. The block's first row decides which features
// there are.
func (p *parser) row(b *block) (err error) {
	if len(b.lines) == MaxRows {
		return errTooManyRows
	}
	count := 0
	switch p.dec.PeekKind() {
	case '[':
		count, err = p.listedFeatures(b)
	case '{':
		count, err = p.namedFeatures(b)
	default:
		count, err = 1, p.feature(b, 0, "")
	}
	if err == nil && count != len(b.columns) {
		err = b.unlikeFirst()
	}
	b.addRow(p.line, len(p.starts)-1)
	return err
}

func (b *block) unlikeFirst() error {
	return fmt.Errorf("this %s's features are not those of the first, in the graph on line %d (%.200s)", b.noun(), b.lines[0], strings.Join(b.labels(), ", "))
}

func (p *parser) listedFeatures(b *block) (count int, err error) {
	_, err = p.dec.ReadToken()
	for end := 0; b.ofEdges && end < Ends && err == nil && p.dec.PeekKind() != ']'; end++ {
		err = p.end(end)
	}
	for ; err == nil && p.dec.PeekKind() != ']'; count++ {
		err = p.feature(b, count, "")
	}
	if err == nil {
		_, err = p.dec.ReadToken()
	}
	return count, err
}

func (p *parser) namedFeatures(b *block) (count int, err error) {
	if _, err := p.dec.ReadToken(); err != nil {
		return 0, err
	}
	err = p.members(func(name string) error {
		for end, names := range endNames {
			if b.ofEdges && p.ends[len(p.ends)-Ends+end] < 0 && slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) }) {
				return p.end(end)
			}
		}
		i := count
		if i >= len(b.columns) || b.columns[i].name != name {
			if i = table.Find(b.labels(), name); i < 0 {
				i = len(b.columns)
			}
		}
		count++
		return p.feature(b, i, name)
	})
	return count, err
}

// feature reads the value of column i in the current row.
func (p *parser) feature(b *block, i int, name string) error {
	switch row := len(b.lines); {
	case i < len(b.columns) && b.columns[i].len() > row:
		return fmt.Errorf("%.40q appears twice (keep one)", name)
	case i < len(b.columns):
	case row > 0:
		return b.unlikeFirst()
	case i == setfile.MaxFeatures:
		return fmt.Errorf("more than the limit of %d features", setfile.MaxFeatures)
	default:
		b.columns = append(b.columns, column{name: name})
	}
	return p.value(&b.columns[i])
}

// end reads one end of the current edge.
func (p *parser) end(end int) error {
	raw, err := p.dec.ReadValue()
	if err != nil {
		return err
	}
	raw = bytes.Trim(raw, `"`)
	index, err := strconv.Atoi(string(raw))
	if err != nil { // NumPy writes 3.0, if the features are floats
		if v, err := strconv.ParseFloat(string(raw), 64); err == nil && isIndex(v, MaxRows) {
			index = int(v)
		} else {
			index = -1
		}
	}
	if index < 0 || index >= MaxRows {
		return fmt.Errorf("an edge has %s where the index of a node should be, counted from 0", textfile.Shorten(string(raw)))
	}
	p.ends[len(p.ends)-Ends+end] = int32(index)
	return nil
}

// value adds a number, a name or null to a column.
func (p *parser) value(c *column) error {
	raw, err := p.dec.ReadValue()
	if err != nil {
		return err
	}
	switch raw.Kind() {
	case '0':
		v, _ := strconv.ParseFloat(string(raw), 64) // the syntax was checked, and too large a number is infinite
		if math.Abs(v) > setfile.MaxValue {
			return fmt.Errorf("%s is beyond the limit of ±%g", textfile.Shorten(string(raw)), setfile.MaxValue)
		}
		c.addNumber(v)
	case 'n':
		c.addNumber(math.NaN())
	case '"':
		text, _ := jsontext.AppendUnquote(nil, raw) // half a surrogate pair becomes U+FFFD
		c.addText(string(bytes.TrimSpace(text)))
	case 't', 'f':
		c.addText(string(raw))
	default:
		return errors.New("a feature or an answer must be one number or name, not a list or record")
	}
	return nil
}

// open reads a bracket, or else complains.
func (p *parser) open(bracket jsontext.Kind, complaint string) error {
	token, err := p.dec.ReadToken()
	if err == nil && token.Kind() != bracket {
		return fmt.Errorf("%s (%s)", complaint, jsonHint)
	}
	return err
}

// list calls element to read each element of a list.
func (p *parser) list(key string, element func() error) error {
	err := p.open('[', key+" is not a list")
	for i := 0; err == nil && p.dec.PeekKind() != ']'; i++ {
		if err = element(); err != nil {
			return fmt.Errorf("%s[%d]: %w", key, i, err)
		}
	}
	if err == nil {
		_, err = p.dec.ReadToken()
	}
	return err
}

// members calls member to read each value of the object that was just opened.
func (p *parser) members(member func(name string) error) error {
	for {
		token, err := p.dec.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		if err := member(strings.TrimSpace(token.String())); err != nil {
			return err
		}
	}
}
