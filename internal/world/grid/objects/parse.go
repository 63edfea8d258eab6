package objects

import (
	"fmt"
	"slices"
	"strings"

	"github.com/likewise/likewise/internal/world/grid"
)

// parser returns the function that reads rules on tiles, or else those on cells.
func parser(tiled bool) func(word string) (grid.Rule, error) {
	return func(word string) (grid.Rule, error) {
		text, ok := strings.CutPrefix(word, prefix(tiled))
		if !ok {
			return nil, nil
		}
		r, err := parseRule(text)
		if err != nil {
			return nil, err
		}
		r.tiled = tiled
		return r, nil
	}
}

// parseRule reads the text of a word after its prefix.
func parseRule(text string) (rule, error) {
	r := rule{background: grid.Commonest}
	words := strings.Split(text, "+")
	if colour, ok := strings.CutPrefix(words[0], "on="); ok {
		if len(colour) != 1 || colour[0] < '0' || colour[0] > '9' {
			return r, fmt.Errorf("the background %.40q is not a colour from 0 to 9", colour)
		}
		r.background, words = grid.Role(colour[0]-'0'), words[1:]
	}
	if len(words) == 0 || len(words) > maxClauses {
		return r, fmt.Errorf("the rule has %d clauses; write 1 to %d", len(words), maxClauses)
	}
	for i, w := range words {
		c, err := parseClause(w)
		if err != nil {
			return r, fmt.Errorf("clause %d: %w (see docs/grid-primitives.md)", i+1, err)
		}
		r.clauses = append(r.clauses, c)
	}
	return r, nil
}

func parseClause(word string) (c clause, err error) {
	fields := strings.Split(word, "/")
	if len(fields) != 4 && len(fields) != 5 {
		return c, fmt.Errorf("%.40q is not segmentation/filter/action/ink", word)
	}
	var ok bool
	if c.segmentation, ok = named(segmentations, fields[0]); !ok {
		return c, fmt.Errorf("unknown segmentation %.40q", fields[0])
	}
	if strings.Count(fields[1], "*") >= maxConditions {
		return c, fmt.Errorf("the filter has more than %d conditions", maxConditions)
	}
	if fields[1] != "all" {
		for w := range strings.SplitSeq(fields[1], "*") {
			cond, ok := parseCondition(w)
			if !ok {
				return c, fmt.Errorf("unknown condition %.40q", w)
			}
			c.filter = append(c.filter, cond)
		}
	}
	if c.action, ok = parseAction(fields[2]); !ok {
		return c, fmt.Errorf("unknown action %.40q", fields[2])
	}
	if c.ink, ok = named(inks, fields[3]); !ok {
		return c, fmt.Errorf("unknown ink %.40q", fields[3])
	}
	if len(fields) == 5 {
		i := slices.IndexFunc(clips[:], func(t term) bool { return t.name == fields[4] })
		if i <= int(anywhere) {
			return c, fmt.Errorf("%.40q is neither behind nor on-figures", fields[4])
		}
		c.clip = clip(i)
	}
	return c, nil
}

func (t term) word() string { return t.name }

// named finds the entry of a table that has a name.
func named[T interface{ word() string }](table []T, name string) (entry T, ok bool) {
	if i := slices.IndexFunc(table, func(e T) bool { return e.word() == name }); i >= 0 {
		return table[i], true
	}
	return entry, false
}
