package term

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/likewise/likewise/internal/world/grid"
)

// parseAbbreviation reads a rule's filter, action or ink.
func parseAbbreviation(text string, want Type) (*Term, error) {
	kind, parts := grid.If(want == ShapeType, "action", "ink"), []string{text}
	if want == TruthType {
		kind, parts = "condition", strings.Split(text, "*")
	}
	if len(parts) > maxConditions {
		return nil, fmt.Errorf("the filter has more than %d conditions", maxConditions)
	}
	var all *Term
	for _, part := range parts {
		t, err := ruleVocabulary.Parse(expand(kind, part), want)
		if err != nil {
			return nil, fmt.Errorf("unknown %s %.40q", kind, part)
		}
		if all != nil {
			t = &Term{ruleVocabulary.Named("and"), []*Term{all, t}}
		}
		all = t
	}
	return all, nil
}

// ruleVocabulary adds the primitives that only abbreviations use. Each differs from a standard one in a detail on which
// a stored program may depend.
var ruleVocabulary = slices.Concat(Standard, family("rules", []entry{
	{"any-neighbour", retired, "the object that touches {1} most, even among very many", unary(neighbour)},
	{"put-all-hosts", retired, "{1} centred on every group like {2}", drawing2(func(p *painter, s shape, o *Object) {
		p.putAll(s, o, p.segment(groups))
	})},
	{"put-all-sockets", retired, "{1} centred on every gap like {2}", drawing2(func(p *painter, s shape, o *Object) {
		p.putAll(s, o, p.segment(spaces))
	})},
	{"within-peer", retired, "{1} lies within the box of {2}, even if it is a fragment that makes all of it", binary(func(o, p *Object) bool {
		return (o != p || o.scene.segmentation.fragments) && o.box.In(p.box)
	})},
}))

//go:embed abbreviations.txt
var abbreviationTable string

// An abbreviation is a line of that table.
type abbreviation struct {
	pattern *regexp.Regexp
	term    string
}

var abbreviations = sync.OnceValue(func() map[string][]abbreviation {
	byKind := map[string][]abbreviation{}
	for line := range strings.Lines(abbreviationTable) {
		if f := strings.Fields(line); len(f) == 3 {
			byKind[f[0]] = append(byKind[f[0]], abbreviation{regexp.MustCompile("^(?:" + f[1] + ")$"), f[2]})
		}
	}
	return byKind
})

var reference = regexp.MustCompile(`<(\w+):([^>]*)>`)

// expand returns the text of the term that a part of an object rule stands for, or one that is no term.
func expand(kind, text string) string {
	const maxLength = 128 // of a part; the longest that means anything is a stamp of 9×9
	for _, a := range abbreviations()[kind] {
		if len(text) <= maxLength && a.pattern.MatchString(text) {
			return reference.ReplaceAllStringFunc(a.pattern.ReplaceAllString(text, a.term), func(part string) string {
				match := reference.FindStringSubmatch(part)
				return expand(match[1], match[2])
			})
		}
	}
	return "?"
}
