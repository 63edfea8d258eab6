package graphtask

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/likewise/likewise/internal/format/graphfile"
	"github.com/likewise/likewise/internal/lab"
)

func TestTasksAreValidAndRepeatable(t *testing.T) {
	for _, task := range All() {
		if _, err := lab.Find(task.Name); err == nil {
			t.Errorf("%s is also a task on sets", task.Name)
		}
		for _, nodes := range []int{2, 3, 17} {
			graphs, err := task.Generate(nodes, 40, 1)
			if err != nil {
				t.Fatal(err)
			}
			list := slices.Collect(graphs)
			if err := task.Schema().Check(list, true); err != nil || len(list) != 40 || len(list[0].Objects) != nodes {
				t.Errorf("%s on %d nodes: %v", task.Name, nodes, err)
			}
			if !reflect.DeepEqual(list, slices.Collect(graphs)) || reflect.DeepEqual(list[:20], list[20:]) {
				t.Errorf("%s does not follow its seed", task.Name)
			}
		}
	}
}

// Every simple path is tried, which is the slow and obvious way.
func TestDijkstraFindsTheBestPaths(t *testing.T) {
	graphs, _ := Paths[0].Generate(9, 10, 1)
	for g := range graphs {
		for _, m := range []measure{shortest, safest, widest, mildest} {
			want, onPath, out := slices.Repeat([]float64{math.NaN()}, 9), make([]bool, 9), leaving(g)
			var walk func(node int, value float64)
			walk = func(node int, value float64) {
				if math.IsNaN(want[node]) || m.better(value, want[node]) {
					want[node] = value
				}
				onPath[node] = true
				for _, edge := range out[node] {
					if !onPath[int(edge[1])] {
						walk(int(edge[1]), m.join(value, edge[graphfile.Ends]))
					}
				}
				onPath[node] = false
			}
			walk(marked(g, 0), m.start)
			if got, _ := dijkstra(g, m, firstFeature); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
}
