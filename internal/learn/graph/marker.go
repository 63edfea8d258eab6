package graph

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/likewise/likewise/internal/learn/regress"
)

// A marker picks nodes, such as those from which paths start.
type marker struct {
	Rule  markerRule `json:"rule"`
	Input int        `json:"input,omitempty"`
	Value float64    `json:"value,omitempty"`
}

type markerRule string

const (
	byValue   markerRule = "value" // the nodes at which an input has a value
	firstNode markerRule = "first"
	lastNode  markerRule = "last"
	everyNode markerRule = "every"
	noNode    markerRule = "none"
)

func (m marker) picks(s *sample, node int) bool {
	switch m.Rule {
	case byValue:
		return s.nodes[m.Input].of(s.Objects[node]) == m.Value
	case firstNode:
		return node == 0
	case lastNode:
		return node == s.size()-1
	}
	return m.Rule == everyNode
}

func (m marker) phrase(e *encoding) string {
	if m.Rule == byValue {
		return fmt.Sprintf("the node where %s is %s", e.NodeName(e.nodes[m.Input].feature), m.valuePhrase(e))
	}
	return map[markerRule]string{firstNode: "the first node", lastNode: "the last node", everyNode: "any node", noNode: "no node"}[m.Rule]
}

// valuePhrase says what the feature is at the nodes that are picked by value.
func (m marker) valuePhrase(e *encoding) string {
	in := e.nodes[m.Input]
	switch c := e.Nodes[in.feature]; {
	case in.level == numeric:
		return regress.Number(m.Value)
	case m.Value == 1:
		return levelName(c, in.level)
	case len(c.Categories) == 2:
		return levelName(c, 1-in.level)
	default:
		return "not " + levelName(c, in.level)
	}
}

func (m marker) record(u *usage) {
	if m.Rule == byValue {
		u.nodeInputs(m.Input)
	}
}

func (m marker) check(e *encoding) error {
	if !slices.Contains([]markerRule{byValue, firstNode, lastNode, everyNode, noNode}, m.Rule) || m.Rule == byValue && (m.Input < 0 || m.Input >= len(e.nodes)) {
		return errors.New("it picks nodes by an unknown rule")
	}
	return nil
}

// maxMarkers bounds the markers that are tried, since each multiplies the structures to compare.
const maxMarkers = 6

// markersOf returns the markers that pick at most half of the nodes, and some in at least half of the graphs. Flags
// come before the ends of a scale such as a position, and otherwise the rarest first.
func markersOf(samples []*sample) []marker {
	type found struct {
		marker
		levels, nodes int
	}
	var list []found
	for i, in := range samples[0].nodes {
		nodes, graphs, total := make(map[float64]int), make(map[float64]int), 0
		for _, s := range samples {
			values := mapSlice(s.Objects, in.of)
			total += len(values)
			slices.Sort(values)
			for j, v := range values {
				if nodes[v]++; j == 0 || v != values[j-1] {
					graphs[v]++
				}
			}
		}
		levels := slices.Sorted(maps.Keys(nodes))
		for j, v := range levels {
			const fewLevels = 4
			if 2*nodes[v] <= total && 2*graphs[v] >= len(samples) && (len(levels) <= fewLevels || j == 0 || j == len(levels)-1) {
				list = append(list, found{marker{byValue, i, v}, max(len(levels), fewLevels), nodes[v]})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b found) int { return cmp.Or(a.levels-b.levels, a.nodes-b.nodes) })
	return append(mapSlice(list[:min(len(list), maxMarkers)], func(f found) marker { return f.marker }), marker{Rule: firstNode})
}
