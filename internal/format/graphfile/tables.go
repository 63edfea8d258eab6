package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/table"
	"github.com/likewise/likewise/internal/format/textfile"
)

// The names of the columns that have a role, in order of preference.
var (
	graphNames  = []string{"graph", "graph id", "set", "set id", "example", "sample"}
	nodeNames   = []string{"node", "node id", "id", "name"}
	answerNames = []string{"answer", "parent", "parents", "label"}
	parentNames = []string{"parent", "parents"}
)

// manyRows take about 100 MB, and far longer to read than a garbage collection takes.
const manyRows = 500_000

// A File is an open file, and its name for messages.
type File struct {
	io.Reader
	Name string
}

// ReadTables reads graphs from a table with a row for each node, and one with a row for each edge. Errors start with
// the name of the file, and the line if there is one.
func ReadTables(nodes, edges File, o Options) (*Data, error) {
	r := tableReader{collection: collection{options: o, source: "tables of nodes and edges"}, graphs: make(map[string]int)}
	n, err := r.parse(nodes, nodeNames)
	if err == nil {
		err = r.addNodes(n)
	}
	if err != nil {
		return nil, textfile.Explain(nodes.Name, err)
	}
	e, err := r.parse(edges, slices.Concat(endNames[:]...))
	if err == nil {
		err = r.addEdges(e, n.graph >= 0)
	}
	if err != nil {
		return nil, textfile.Explain(edges.Name, err)
	}
	if o.Known == nil {
		if err := r.collectAnswers(n, e); err != nil {
			return nil, textfile.Explain(nodes.Name, err)
		}
	}
	// The rows were half of the memory. Left to itself, the collector would let the heap double before it freed them.
	if len(r.nodes.lines)+len(r.edges.lines) >= manyRows {
		runtime.GC()
	}
	d, err := r.interpret()
	if err != nil {
		return nil, err
	}
	for id, g := range r.graphs {
		d.IDs[g], d.Graphs[g].Names = cmp.Or(id, d.IDs[g]), make([]string, len(r.indexes[g]))
		for name, i := range r.indexes[g] {
			d.Graphs[g].Names[i] = name
		}
	}
	return d, nil
}

type tableReader struct {
	collection
	graphs  map[string]int     // by id
	indexes []map[string]int32 // of each graph's nodes, by name
}

// A sheet is a table whose columns are being given their roles.
type sheet struct {
	*table.Table
	file          string
	taken         []int // the columns that are not features
	graph, answer int   // columns, or -1
}

// take returns the first free column that has one of the names, or -1.
func (s *sheet) take(names ...string) int {
	for _, name := range names {
		if i := table.Find(s.Names, name); i >= 0 && !slices.Contains(s.taken, i) {
			s.taken = append(s.taken, i)
			return i
		}
	}
	return -1
}

func (r *tableReader) parse(f File, expected []string) (*sheet, error) {
	o := r.options
	raw, err := disk.ReadAll(f.Reader, maxBytes)
	if err != nil {
		return nil, err
	}
	s := &sheet{file: f.Name}
	options := table.Options{Separator: o.Separator, Sheet: o.Sheet, Header: o.Header, Expected: slices.Concat(expected, graphNames)}
	if table.IsWorkbook(raw) {
		s.Table, err = table.ParseWorkbook(raw, options)
	} else if raw, err = o.Encoding.Decode(raw); err == nil {
		s.Table, err = table.Parse(string(raw), options)
	}
	if err != nil {
		return nil, err
	}
	for _, note := range s.Notes {
		r.notes = append(r.notes, fmt.Sprintf("in %s, %s", f.Name, note))
	}
	for i, name := range s.Names {
		if name != "" && table.Find(s.Names[:i], name) >= 0 {
			return nil, textfile.Errorf(s.Header, "%.40q names two columns (keep one)", name)
		}
	}
	for _, row := range s.Rows {
		if len(row.Cells) > len(s.Names) {
			return nil, textfile.Errorf(row.Line, "%d cells, but the header has %d", len(row.Cells), len(s.Names))
		}
	}
	if len(s.Rows) > MaxRows {
		return nil, errTooManyRows
	}
	if o.ID == "" {
		s.graph = s.take(graphNames...)
	} else if s.graph = s.take(o.ID); s.graph < 0 {
		return nil, noColumn(o.ID, s.Names)
	}
	switch {
	case o.Answer != "":
		s.answer = s.take(o.Answer)
	case o.Known != nil:
		s.answer = s.take(o.Known.Answer.Name)
	default:
		s.answer = s.take(answerNames...)
	}
	return s, nil
}

// block returns the columns that have no role. One without a name holds row numbers, as pandas and R write them.
func (s *sheet) block(ofEdges bool) block {
	b := block{file: s.file, ofEdges: ofEdges, mark: s.Mark, lines: make([]int, 0, len(s.Rows)), owners: make([]int32, 0, len(s.Rows))}
	var free []int
	for i, name := range s.Names {
		if name != "" && !slices.Contains(s.taken, i) {
			free = append(free, i)
		}
	}
	b.columns = s.columns(free...)
	return b
}

// columns copies some columns, in one pass over the rows.
func (s *sheet) columns(indexes ...int) []column {
	columns := make([]column, len(indexes))
	for c, i := range indexes {
		columns[c] = column{name: s.Names[i], cells: make([]string, len(s.Rows))}
	}
	for row := range s.Rows {
		for c, i := range indexes {
			columns[c].cells[row] = s.Rows[row].Cell(i)
		}
	}
	return columns
}

// identifier returns the name of a node or a graph. A whole number loses the ".0" that pandas gives it in a column with blanks.
func identifier(cell string) string {
	if whole, ok := strings.CutSuffix(cell, ".0"); ok && whole != "" && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return cell
}

func (r *tableReader) addNodes(s *sheet) error {
	node := s.take(nodeNames...)
	if node < 0 {
		return fmt.Errorf("%w; it names the nodes, for the edges to refer to", noColumn(nodeNames[0], s.Names))
	}
	r.nodes = s.block(false)
	for _, row := range s.Rows {
		id, name := identifier(row.Cell(s.graph)), identifier(row.Cell(node))
		if name == "" || s.graph >= 0 && id == "" {
			return textfile.Errorf(row.Line, "the row lacks its node or its graph (fill it in, or remove the row)")
		}
		g, ok := r.graphs[id]
		if !ok {
			g, r.graphs[id] = len(r.starts), len(r.starts)
			r.starts, r.indexes = append(r.starts, row.Line), append(r.indexes, make(map[string]int32))
		}
		if _, repeated := r.indexes[g][name]; repeated {
			return textfile.Errorf(row.Line, "node %.40q appears twice in its graph (keep one row, or name the graphs' column with --id)", name)
		}
		r.indexes[g][name] = int32(len(r.indexes[g]))
		r.nodes.addRow(row.Line, g)
	}
	return nil
}

func (r *tableReader) addEdges(s *sheet, manyGraphs bool) error {
	var ends [Ends]int
	for end, names := range endNames {
		if ends[end] = s.take(names...); ends[end] < 0 {
			return noColumn(names[0], s.Names)
		}
	}
	if manyGraphs != (s.graph >= 0) {
		return errors.New("only one of the two tables has a column that names the graph (give it to both)")
	}
	r.edges, r.ends = s.block(true), make([]int32, 0, Ends*len(s.Rows))
	var previous [Ends]namedNode
	for _, row := range s.Rows {
		g, ok := r.graphs[identifier(row.Cell(s.graph))]
		if !ok {
			return textfile.Errorf(row.Line, "graph %.40q is not in %s", row.Cell(s.graph), r.nodes.file)
		}
		var nodes [Ends]namedNode
		for i, end := range ends {
			if nodes[i], ok = r.findNode(g, identifier(row.Cell(end)), previous[:]); !ok {
				return textfile.Errorf(row.Line, "%s is %.40q, which is no node of its graph in %s", s.Names[end], row.Cell(end), r.nodes.file)
			}
			r.ends = append(r.ends, nodes[i].index)
		}
		previous = nodes
		r.edges.addRow(row.Line, g)
	}
	return nil
}

type namedNode struct {
	graph int
	name  string
	index int32
}

// findNode looks first among the likely nodes, as an edge mostly shares one with the row before, and a large map is slow.
func (r *tableReader) findNode(graph int, name string, likely []namedNode) (namedNode, bool) {
	for _, node := range likely {
		if node.graph == graph && node.name == name && name != "" {
			return node, true
		}
	}
	index, ok := r.indexes[graph][name]
	return namedNode{graph, name, index}, ok
}

// collectAnswers finds the answers' kind from the table that has them, their column's name, and how they vary.
func (r *tableReader) collectAnswers(nodes, edges *sheet) error {
	switch {
	case nodes.answer >= 0 && edges.answer >= 0:
		return fmt.Errorf("both tables have answers, in %q and %q (name one with --answer, and leave out the other with --ignore)",
			nodes.Names[nodes.answer], edges.Names[edges.answer])
	case edges.answer >= 0:
		r.kind, r.answers = OfEdges, r.edges
		r.answers.columns = edges.columns(edges.answer)
		r.clearMissingAnswers()
		return nil
	case nodes.answer < 0:
		return fmt.Errorf("neither table has the answers (call their column answer or parent, or name it with --answer; the columns are %.200s)",
			strings.Join(slices.Concat(nodes.Names, edges.Names), ", "))
	}
	r.kind, r.answers = OfNodes, r.nodes
	r.answers.columns = nodes.columns(nodes.answer)
	if table.Find(parentNames, nodes.Names[nodes.answer]) >= 0 {
		return r.findParents()
	}
	r.clearMissingAnswers()
	r.mergeEqualAnswers()
	return nil
}

// clearMissingAnswers blanks the marks, such as NA and inf, that R and SciPy write among numbers where no path leads.
func (r *tableReader) clearMissingAnswers() {
	c := &r.answers.columns[0]
	isMissing := func(cell string) bool {
		return setfile.IsBlank(cell) || table.Find([]string{"inf", "infinity"}, cell) >= 0 // Find passes over a minus
	}
	isName := func(cell string) bool { return !table.IsNumber(cell) && !isMissing(cell) }
	if slices.ContainsFunc(c.cells, isName) || !slices.ContainsFunc(c.cells, table.IsNumber) {
		return
	}
	var marks []string
	for row, cell := range c.cells {
		if cell == "" || table.IsNumber(cell) {
			continue
		}
		if c.cells[row] = ""; !slices.Contains(marks, cell) {
			marks = append(marks, cell)
			r.note(&r.answers, fmt.Sprintf("%s: taking %q, first on line %d, as no answer", c.name, cell, r.answers.lines[row]))
		}
	}
}

// findParents replaces the names of parents by their indexes. A blank stands for the node itself.
func (r *tableReader) findParents() error {
	b, rows := &r.answers, make([]int, len(r.starts))
	parents := column{name: b.columns[0].name}
	for row, name := range b.columns[0].cells {
		g := b.owners[row]
		index, ok := r.indexes[g][identifier(name)]
		if !ok && setfile.IsBlank(name) {
			index = int32(rows[g])
		} else if !ok {
			return textfile.Errorf(b.lines[row], "%s is %.40q, which is no node of its graph (leave it blank if there is none)", parents.name, name)
		}
		parents.addNumber(float64(index))
		rows[g]++
	}
	r.kind, b.columns[0] = Parents, parents
	return nil
}

// mergeEqualAnswers takes the answers to be the graphs', if no graph has two different ones.
func (r *tableReader) mergeEqualAnswers() {
	b := r.answers
	merged := column{name: b.columns[0].name, cells: make([]string, len(r.starts))}
	for row, cell := range b.columns[0].cells {
		switch kept := &merged.cells[b.owners[row]]; {
		case *kept == "":
			*kept = cell
		case cell != "" && cell != *kept:
			return
		}
	}
	r.kind, r.answers = OfGraph, block{file: b.file, mark: b.mark, columns: []column{merged}}
	for g, line := range r.starts {
		r.answers.addRow(line, g)
	}
}
