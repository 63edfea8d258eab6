package graphfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

// A column is kept as numbers for as long as JSON gives it nothing else, since text takes several times the memory.
type column struct {
	name    string
	numbers []float64 // NaN is null
	cells   []string  // in place of numbers
}

func (c *column) len() int { return len(c.numbers) + len(c.cells) }

func (c *column) addNumber(v float64) {
	if c.cells == nil {
		c.numbers = append(c.numbers, v)
	} else {
		c.cells = append(c.cells, cellOf(v))
	}
}

func (c *column) addText(cell string) { c.cells = append(c.text(), cell) }

// text turns the column into cells.
func (c *column) text() []string {
	for _, v := range c.numbers {
		c.cells = append(c.cells, cellOf(v))
	}
	c.numbers = nil
	return c.cells
}

func cellOf(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// A block is the nodes, the edges or the answers of all graphs.
type block struct {
	file    string
	ofEdges bool
	mark    byte // the decimal mark where no number shows it, or 0
	columns []column
	lines   []int   // of each row
	owners  []int32 // the graph of each row
}

func (b *block) addRow(line, owner int) {
	b.lines, b.owners = append(b.lines, line), append(b.owners, int32(owner))
}

func (b *block) labels() []string {
	labels := make([]string, len(b.columns))
	for i, c := range b.columns {
		labels[i] = label(c.name, b.ofEdges, i)
	}
	return labels
}

// A collection is the values of a file, before they are interpreted.
type collection struct {
	options Options
	source  string // how the file was read

	starts       []int // the line of each graph
	nodes, edges block
	ends         []int32 // two for each edge: indexes within its graph
	kind         Kind
	answers      block // of one column

	summary [][2]string // the label of each column, and what it holds
	notes   []string
}

// note adds a note about a block. Notes are shown under the name of the nodes' file, so it names any other.
func (c *collection) note(b *block, text string) {
	if b.file != c.nodes.file {
		text = fmt.Sprintf("in %s, %s", b.file, text)
	}
	c.notes = append(c.notes, text)
}

// interpret turns the columns into graphs.
func (c *collection) interpret() (*Data, error) {
	o, d := c.options, &Data{Graphs: make([]Graph, len(c.starts))}
	if err := c.checkNames(); err != nil {
		return nil, textfile.Explain(c.nodes.file, err)
	}
	var known Schema
	if o.Known != nil {
		known = *o.Known
	}
	var nodes, edges []float64
	var err error
	if d.Nodes, nodes, err = c.features(&c.nodes, known.Nodes, 0); err != nil {
		return nil, textfile.Explain(c.nodes.file, err)
	}
	if d.Edges, edges, err = c.features(&c.edges, known.Edges, Ends); err != nil {
		return nil, textfile.Explain(c.edges.file, err)
	}
	for i, end := range c.ends {
		edges[i/Ends*(Ends+len(d.Edges))+i%Ends] = float64(end)
	}
	for i, rows := range c.nodes.group(nodes, len(d.Nodes), len(d.Graphs)) {
		d.Graphs[i].Objects = rows
	}
	for i, rows := range c.edges.group(edges, Ends+len(d.Edges), len(d.Graphs)) {
		d.Graphs[i].Edges = rows
	}
	if o.Known != nil {
		d.Schema = known
	} else if err := c.addAnswers(d); err != nil {
		return nil, textfile.Explain(c.answers.file, err)
	}
	for i := range d.Graphs {
		d.IDs = append(d.IDs, strconv.Itoa(i+1))
	}
	d.Summary, d.Notes = c.summarise(d.Graphs), c.notes
	return d, nil
}

// checkNames reports an option that names no column.
func (c *collection) checkNames() error {
	o, names := c.options, slices.Concat(c.nodes.labels(), c.edges.labels(), c.answers.labels())
	for _, name := range slices.Concat(o.Ignore, o.Text, o.KeepCase) {
		if table.Find(names, name) < 0 {
			return noColumn(name, names)
		}
	}
	return nil
}

func noColumn(name string, names []string) error {
	return fmt.Errorf("has no column %q (it has %.200s)", name, strings.Join(names, ", "))
}

// group cuts values into the block's rows, and returns those of each graph.
func (b *block) group(values []float64, width, graphs int) [][][]float64 {
	counts := make([]int, graphs)
	for _, owner := range b.owners {
		counts[owner]++
	}
	groups := make([][][]float64, graphs)
	for i, count := range counts {
		groups[i] = make([][]float64, 0, count)
	}
	for row, owner := range b.owners {
		groups[owner] = append(groups[owner], values[row*width:(row+1)*width:(row+1)*width])
	}
	return groups
}

// features returns a block's features, and their values row by row, with room for margin numbers at the start of each.
func (c *collection) features(b *block, known []Column, margin int) ([]Column, []float64, error) {
	chosen, err := c.choose(b, known)
	if err != nil {
		return nil, nil, err
	}
	width, labels := margin+len(chosen), b.labels()
	columns, values := make([]Column, len(chosen)), make([]float64, len(b.lines)*width)
	for f, i := range chosen {
		var want *Column
		if c.options.Known != nil {
			if i < 0 || c.unused(b, f) {
				continue
			}
			want = &known[f]
		}
		reading, err := c.read(b, &b.columns[i], labels[i], want)
		if err != nil {
			return nil, nil, err
		}
		for row, v := range reading.Values {
			values[row*width+margin+f] = v
		}
		columns[f] = columnOf(reading)
		role := "of nodes  "
		if b.ofEdges {
			role = "of edges  "
		}
		c.summary = append(c.summary, [2]string{labels[i], role + reading.Describe()})
		b.columns[i] = column{name: b.columns[i].name} // frees its memory
	}
	return columns, values, nil
}

func (c *collection) unused(b *block, feature int) bool {
	return c.options.Unused != nil && c.options.Unused(b.ofEdges, feature)
}

// choose returns the column of each feature. That of a known feature is found by name, or by place if either side has
// no names. It is -1 if the feature is missing and not needed.
func (c *collection) choose(b *block, known []Column) ([]int, error) {
	var offered []int
	labels := b.labels()
	for i, name := range labels {
		if table.Find(c.options.Ignore, name) < 0 {
			offered = append(offered, i)
		}
	}
	if c.options.Known == nil {
		if len(offered) > setfile.MaxFeatures {
			return nil, fmt.Errorf("has %d features, and the limit is %d", len(offered), setfile.MaxFeatures)
		}
		return offered, nil
	}
	byName := len(b.columns) > 0 && b.columns[0].name != "" && len(known) > 0 && known[0].Name != ""
	if !byName && len(b.lines) > 0 {
		if len(offered) != len(known) {
			return nil, textfile.Errorf(b.lines[0], "%ss have %d features, and the model takes %d", b.noun(), len(offered), len(known))
		}
		return offered, nil
	}
	chosen := make([]int, len(known))
	for f, feature := range known {
		if chosen[f] = table.Find(labels, feature.Name); chosen[f] < 0 && len(b.lines) > 0 && !c.unused(b, f) {
			return nil, fmt.Errorf("%w; the model was fitted with it", noColumn(feature.Name, labels))
		}
	}
	return chosen, nil
}

func (b *block) noun() string {
	if b.ofEdges {
		return "edge"
	}
	return "node"
}

// read returns the numbers of a column, with NaN for a blank.
func (c *collection) read(b *block, col *column, label string, want *Column) (setfile.Reading, error) {
	reading := setfile.Reading{Values: col.numbers}
	// A model's columns of numbers with blanks go the way of text too, to get its note.
	if col.cells != nil || table.Find(c.options.Text, label) >= 0 ||
		want != nil && (want.Categories != nil || want.Dates != nil || slices.ContainsFunc(col.numbers, math.IsNaN)) {
		var err error
		if reading, err = c.readText(b, col.text(), label, want); err != nil {
			return reading, err
		}
	}
	reading.Name = col.name
	return reading, nil
}

func (c *collection) readText(b *block, text []string, label string, want *Column) (setfile.Reading, error) {
	var known *setfile.Reading
	if want != nil {
		known = &setfile.Reading{Column: want.Column, Unit: want.Unit, Dates: want.Dates}
	}
	cells := setfile.Cells{Label: label, Text: text, Lines: b.lines, Mark: b.mark}
	if b != &c.answers {
		cells.FeatureOf = b.noun()
	} else if slices.Contains(text, "") { // a blank answer is none, and no name
		cells.Text, cells.Lines = nil, nil
		for row, cell := range text {
			if cell != "" {
				cells.Text, cells.Lines = append(cells.Text, cell), append(cells.Lines, b.lines[row])
			}
		}
	}
	reading, err := cells.Read(c.options.Options, known)
	for _, note := range reading.Notes {
		c.note(b, note)
	}
	if err != nil || len(cells.Text) == len(text) {
		return reading, err
	}
	filled := reading.Values
	reading.Values = make([]float64, len(text))
	for row, cell := range text {
		reading.Values[row] = math.NaN()
		if cell != "" {
			reading.Values[row], filled = filled[0], filled[1:]
		}
	}
	return reading, nil
}

// addAnswers gives each graph its answers.
func (c *collection) addAnswers(d *Data) error {
	b := &c.answers
	reading, err := c.read(b, &b.columns[0], b.columns[0].name, nil)
	if err != nil {
		return err
	}
	if c.kind == Parents && reading.Categories != nil {
		return errors.New("parents must be the indexes of nodes, and not names")
	}
	d.Kind, d.Answer = c.kind, columnOf(reading)
	for row, owner := range b.owners {
		d.Graphs[owner].Answers = append(d.Graphs[owner].Answers, reading.Values[row])
	}
	for i, g := range d.Graphs {
		if err := d.checkAnswers(g); err != nil {
			return textfile.Errorf(c.starts[i], "%w", err)
		}
	}
	reading.Values = slices.DeleteFunc(reading.Values, math.IsNaN)
	holds := map[Kind]string{
		OfGraph: "one for each graph: " + reading.Describe(),
		OfNodes: "one for each node: " + reading.Describe(),
		OfEdges: "one for each edge: " + reading.Describe(),
		Parents: "each node's parent",
	}
	c.summary = append(c.summary, [2]string{reading.Name, "answer    " + holds[c.kind]})
	return nil
}

// summarise says how the file was read, with a line for each column.
func (c *collection) summarise(graphs []Graph) string {
	span := func(kind Kind) string {
		least, most := math.MaxInt, 0
		for _, g := range graphs {
			least, most = min(least, kind.Count(g)), max(most, kind.Count(g))
		}
		if least < most {
			return fmt.Sprint(least, " to ", most)
		}
		return strconv.Itoa(most)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%d graphs of %s nodes and %s edges, from %s\n", len(graphs), span(OfNodes), span(OfEdges), c.source)
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, line := range c.summary {
		fmt.Fprintf(w, "  %s\t%s\n", textfile.Shorten(strings.Join(strings.Fields(line[0]), " ")), line[1])
	}
	_ = w.Flush() // a Builder does not fail
	return strings.TrimSuffix(b.String(), "\n")
}
