package graphfile_test

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/format/setfile"
	"github.com/likewise/likewise/internal/format/textfile"
	"github.com/likewise/likewise/internal/lab/graphtask"
)

// read reads JSON, or two tables with a line of === between them.
func read(text string, o graphfile.Options) (*graphfile.Data, error) {
	if nodes, edges, ok := strings.Cut(text, "===\n"); ok {
		return graphfile.ReadTables(graphfile.File{Reader: strings.NewReader(nodes), Name: "n"}, graphfile.File{Reader: strings.NewReader(edges), Name: "e"}, o)
	}
	return graphfile.ReadJSON(strings.NewReader(text), "g", o)
}

// numbers shows graphs without their names.
func numbers(graphs []graphfile.Graph) (text string) {
	for _, g := range graphs {
		text += fmt.Sprintln(g.Objects, g.Edges, g.Answers)
	}
	return text
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	for _, task := range graphtask.All() {
		graphs, _ := task.Generate(7, 6, 1)
		var lines, tables bytes.Buffer
		err := cmp.Or(graphfile.WriteJSON(&lines, task.Schema(), graphs), graphfile.WriteNodes(&tables, task.Schema(), graphs))
		tables.WriteString("===\n")
		if err := cmp.Or(err, graphfile.WriteEdges(&tables, task.Schema(), graphs)); err != nil {
			t.Fatal(err)
		}
		texts := []string{lines.String()}
		if task.HasEdges() {
			texts = append(texts, tables.String())
		}
		for _, text := range texts {
			d, err := read(text, graphfile.Options{})
			if err != nil {
				t.Fatalf("%s: %v", task.Name, err)
			}
			if want := task.Schema(); numbers(d.Graphs) != numbers(slices.Collect(graphs)) || d.Kind != want.Kind || fmt.Sprint(d.Nodes, d.Edges) != fmt.Sprint(want.Nodes, want.Edges) {
				t.Errorf("%s came back as %v from %s", task.Name, d, text)
			}
		}
	}
}

var forms = map[string]string{
	"lists":      `{"objects": [[1], [0], [0]], "edges": [[0, 1, 2.5]], "object_answers": [0, 2.5, null]}`,
	"any order":  `{"id": {"a": [1]}, "Object_Answers": [0, 2.5, null], "edges": [["0", 1e0, "2.5"]], "objects": [1, 0, 0]}`,
	"records":    `{"objects": [{"s": 1}, {"s": 0}, {"s": 0}], "edges": [{"km": 2.5, "target": 1, "source": 0}], "object_answers": [0, 2.5, null]}`,
	"indented":   "\ufeff# a comment\r\n[\r\n {\"objects\": [[1], [0], [0]],\r\n  \"edges\": [[0, 1, 2.5]],\r\n  \"object_answers\": [0, 2.5, null]}\r\n]",
	"tables":     "node,s,answer\na,1,0\nb,0,2.5\nc,0,\n===\nfrom,to,km\na,b,2.5\n",
	"from R":     "node,s,answer\na,1,0\nb,0,2.5\nc,0,NA\n===\nfrom,to,km\na,b,2.5\n",
	"from SciPy": "node,s,answer\na,1,0\nb,0,2.5\nc,0,inf\n===\nfrom,to,km\na,b,2.5\n",
	"semicolons": "Roads\n\n;Graph;ID;s;Answer\n0;x;7;1;0\n1;x;8;0;2,5\n2;x;9;0;\n===\nSource;Target;km;graph\n7.0;8;2,5 km;x\n",
}

func TestFormsOfOneGraph(t *testing.T) {
	for name, text := range forms {
		d, err := read(text, graphfile.Options{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := numbers(d.Graphs); got != "[[1] [0] [0]] [[0 1 2.5]] [0 2.5 NaN]\n" || d.Kind != graphfile.OfNodes {
			t.Errorf("%s: got %s of %s", name, d.Kind, got)
		}
	}
}

func TestKindsOfAnswerInTables(t *testing.T) {
	for text, want := range map[string]string{
		"node,parent\na,\nb,a\n===\nfrom,to\na,b\n":                          "parents [0 0]",
		"node,parent\na,NA\nb,a\n===\nfrom,to\na,b\n":                        "parents [0 0]",
		"node,answer\na,none\nb,some\n===\nfrom,to\na,b\n":                   "object_answers [0 1]",
		"node,x\na,1\nb,2\n===\nfrom,to,answer\na,b,yes\nb,a,no\n":           "edge_answers [1 0]",
		"graph,node,answer\n1,a,\n2,a,5\n1,b,7\n===\ngraph,from,to\n1,a,b\n": "answer [7]",
	} {
		if d, err := read(text, graphfile.Options{}); err != nil || fmt.Sprint(d.Kind, " ", d.Graphs[0].Answers) != want {
			t.Errorf("got %v and %v, want %s", d, err, want)
		}
	}
}

var mistakes = map[string]string{
	`{"objects": [[1]], "edges": [[0, 1]], "answer": 1}`:                          "g:1: edges[0] has node 1, but the graph has 1 nodes",
	`{"objects": [[1]], "edges": [[0, 0.5]], "answer": 1}`:                        "g:1: edges[0]: an edge has 0.5 where the index",
	`{"objects": [[1]], "edges": [[0]], "answer": 1}`:                             "an edge needs two nodes",
	`{"objects": [[1]], "edges": [0, 0], "answer": 1}`:                            "an edge needs two nodes",
	`{"objects": [[1], [1, 2]], "parents": [0, 0]}`:                               "features are not those of the first",
	`{"objects": [{"a": 1}, {"b": 1}], "parents": [0, 0]}`:                        "features are not those of the first",
	`{"objects": [[1], [2]], "parents": [0, -1]}`:                                 "parents[1] is -1",
	`{"objects": [[1], [2]], "object_answers": [0]}`:                              "object_answers has 1 values, and needs 2",
	`{"objects": [[1]], "parents": [0], "answer": 2}`:                             "choose one with --answer",
	`{"objects": [[1]], "objects": [[2]], "parents": [0]}`:                        "appears twice",
	`{"objects": [[1e16]], "parents": [0]}`:                                       "beyond the limit",
	`{"objects": [[1]], "object_answers": [Infinity]}`:                            "null for no answer",
	`{"objects": [[1]], "object_columns": ["a", "b"], "parents": [0]}`:            "object_columns has 2 names",
	`{"objects": [[1]], "parents": [0]}` + "\n" + `{"objects": [[1]]}`:            "g:2: the graph has no answer",
	`{"objects": [[1]], "parents": [0]}` + "\n" + `{"objects": [[1]], "edges": [`: "g:2: the JSON ends too soon",
	"node,answer\na,1\na,2\n===\nfrom,to\na,a\n":                                  `n:3: node "a" appears twice`,
	"node,answer\na,1\n===\nfrom,to\na,b\n":                                       `e:2: to is "b", which is no node`,
	"node,answer\na,1\n===\nfrom,to,km\n,a,1\n":                                   `e:2: from is "", which is no node`,
	"graph,node,answer\n1,a,1\n2,b,1\n===\ngraph,from,to\n1,a,a\n2,a,b\n":         `e:3: from is "a", which is no node`,
	"node,parent\na,b\n===\nfrom,to\na,a\n":                                       `n:2: parent is "b", which is no node`,
	"graph,node,answer\n1,a,1\n===\nfrom,to\na,a\n":                               "only one of the two tables",
	"node,x\na,1\n===\nfrom,to\na,a\n":                                            "neither table has the answers",
	"node,answer\na,1\n===\nfrom,to,km\na,a,1\na,a,2\na,a,far\n":                  `e:4: km: "far" is not a number`,
}

func TestMistakesNameTheirPlace(t *testing.T) {
	for text, want := range mistakes {
		if _, err := read(text, graphfile.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestBlanksDatesAndNewNames(t *testing.T) {
	const nodes = "node,answer\na,1\nb,\nc,3\n===\nfrom,to,km,kind,built\n"
	fitted, err := read(nodes+"a,b,1,road,13/01/1970\nb,c,NA,,\n", graphfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(fitted.Graphs[0].Edges); got != "[[0 1 1 1 1.0368e+06] [1 2 NaN 0 NaN]]" || !strings.Contains(fitted.Summary, "day first; 1 blank") {
		t.Errorf("got %s, from %s", got, fitted.Summary)
	}
	for text, note := range map[string]string{
		nodes + "a,b,,rail,02/01/1970\n":                                       "in e, km is blank in 1 edge, the first on line 2",
		`{"objects": [[], []], "edges": [[0, 1, null, "rail", "02/01/1970"]]}`: "edge feature 1 is blank in 1 edge",
	} {
		d, err := read(text, graphfile.Options{Known: &fitted.Schema})
		if err != nil {
			t.Fatal(err)
		}
		got, notes := fmt.Sprint(d.Graphs[0].Edges), strings.Join(d.Notes, "\n")
		if got != "[[0 1 NaN NaN 86400]]" || !strings.Contains(notes, note) || !strings.Contains(notes, `has not seen "rail"`) {
			t.Errorf("%s: got %s, with the notes %s", text, got, notes)
		}
	}
}

// Most of a long graph's text is gone by the time that its end is read.
func TestLongGraphs(t *testing.T) {
	long := `{"objects": [[1], [2]], "edges": [` + strings.Repeat("[0, 1, 2.5],\n", 50_000)
	if d, err := read(strings.Repeat(long+`[1, 0, 7]], "answer": 1}`+"\n", 2), graphfile.Options{}); err != nil || d.Graphs[1].Edges[50_000][2] != 7 {
		t.Errorf("got %v", err)
	}
	for end, want := range map[string]string{"[1, 0, 7],]}": "g:50001: not valid JSON: a comma", "[1, -1, 7]]}": "g:50001: edges[50000]: an edge has -1", "[1": "g:50001: the JSON ends too soon"} {
		if _, err := read(long+end, graphfile.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFeaturesAreMatchedToAModel(t *testing.T) {
	named := func(name string, categories ...string) graphfile.Column {
		return graphfile.Column{Column: setfile.Column{Name: name, Categories: categories}}
	}
	o := graphfile.Options{
		Known:  &graphfile.Schema{Kind: graphfile.OfNodes, Nodes: []graphfile.Column{named("idle"), named("x"), named("kind", "city", "town")}},
		Unused: func(ofEdges bool, feature int) bool { return !ofEdges && feature == 0 },
	}
	for text, want := range map[string]string{
		`{"objects": [{"kind": "Town", "extra": 5, "x": 2}], "object_answers": "anything"}`: "[[0 2 1]] [] []\n",
		`{"objects": [["?", 2, "town"]]}`:         "[[0 2 1]] [] []\n",
		`{"objects": [{"kind": "town"}]}`:         `has no column "x"`,
		`{"objects": [[2, "town"]]}`:              "nodes have 2 features, and the model takes 3",
		`{"objects": [{"kind": "farm", "x": 2}]}`: "[[0 2 NaN]] [] []\n",
	} {
		d, err := read(text, o)
		if err == nil && numbers(d.Graphs) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v and %v, want %s", text, d, err, want)
		}
	}
}

func TestGraphsAreToldFromSets(t *testing.T) {
	for text, want := range map[string]bool{
		`{"objects": [[1]], "answer": 1}` + "\n" + `{"objects": [[1]], "Edges" : [], "answer": 1}`: true,
		`{"objects": [[1]], "parents": [0]}`:                           true,
		`{"objects": [{"edges": 3, "parents": 2}], "answer": "edges"}`: false,
		"set,\"edges\",answer\n1,\"[2]\",3\n":                          false,
	} {
		if got := graphfile.IsJSON(strings.NewReader(text), textfile.Default); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

// Whatever is read follows its schema, with or without a model.
func FuzzRead(f *testing.F) {
	for _, text := range forms {
		f.Add(text)
	}
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := read(text, graphfile.Options{})
		if err != nil {
			return
		}
		if err := d.Check(d.Graphs, true); err != nil {
			t.Fatal(err)
		}
		again, err := read(text, graphfile.Options{Known: &d.Schema})
		if err != nil || len(again.Graphs) != len(d.Graphs) {
			return // names that differ only in spacing cannot be matched
		}
		if err := d.Check(again.Graphs, false); err != nil {
			t.Fatal(err)
		}
	})
}
