package graph

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/graphfile"
)

// fixtures returns the models of version 1, by their paths. Each has beside it a graph with the answers that it gave.
// They stand for what users have stored, so they are never written again.
func fixtures(tb testing.TB) map[string][]byte {
	tb.Helper()
	paths, err := filepath.Glob("testdata/version1/*.json")
	if err != nil || len(paths) != len(Networks())+2 {
		tb.Fatalf("found %v, and %v", paths, err)
	}
	files := make(map[string][]byte)
	for _, path := range paths {
		files[path], err = os.ReadFile(path)
		must(tb, err)
	}
	return files
}

func TestVersion1ModelsGiveTheirAnswers(t *testing.T) {
	for path, file := range fixtures(t) {
		var indented bytes.Buffer
		must(t, json.Indent(&indented, file, "", "  "))
		m, err := Unmarshal(indented.Bytes())
		must(t, err)
		d := readFile(t, path+"l")
		if got := predicted(t, m, d); shareWithin(1e-4, d, got) < 1 {
			t.Errorf("%s: got %v, want %v", path, got, d.Graphs[0].Answers)
		}
	}
}

func TestDamagedModelsAreRefused(t *testing.T) {
	file := string(fixtures(t)["testdata/version1/relaxation.json"])
	for want, damaged := range map[string]string{
		"does not match its checksum": strings.Replace(file, `"weight":1`, `"weight":2`, 1),
		"is a model of version 2":     strings.Replace(file, `"version":1`, `"version":2`, 1),
		"is not a whole model file":   file[:len(file)/2],
	} {
		if _, err := Unmarshal([]byte(damaged)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// A model that passes its checks answers a graph, whatever else it holds.
func FuzzDecode(f *testing.F) {
	for _, data := range fixtures(f) {
		var stored file
		must(f, json.Unmarshal(data, &stored))
		f.Add([]byte(stored.Model))
	}
	f.Fuzz(func(t *testing.T, model []byte) {
		m, err := decode(model)
		if err != nil {
			return
		}
		node, edge := make([]float64, len(m.Schema().Nodes)), make([]float64, len(m.Schema().Edges))
		g := graphfile.Graph{Objects: [][]float64{node, node, node}, Edges: [][]float64{slices.Concat([]float64{0, 1}, edge), slices.Concat([]float64{1, 0}, edge)}}
		if answers := predicted(t, m, &graphfile.Data{Graphs: []graphfile.Graph{g}}); len(answers[0]) != m.Schema().Kind.Count(g) {
			t.Errorf("got %v", answers)
		}
	})
}
