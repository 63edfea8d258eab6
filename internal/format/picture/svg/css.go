package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// maxSelectorSteps bounds the parts of a selector such as "g g path". Matching takes time exponential in their number.
const maxSelectorSteps = 6

type declaration struct {
	name, value string
	important   bool
}

type rule struct {
	selector     cascadia.Sel
	declarations []declaration
}

func (doc *document) addStyleSheet(e *element) error {
	parser := css.NewParser(parse.NewInputString(e.allText()), false)
	skipped := 0 // the depth inside at-rules that do not apply
	for {
		grammar, _, name := parser.Next()
		prelude := tokensText(parser)
		switch grammar {
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return nil
			}
		case css.AtRuleGrammar:
			if string(name) == "@import" && !strings.Contains(prelude, "font") {
				return e.unsupported("a style sheet in another file", exportIt)
			}
		case css.BeginAtRuleGrammar:
			if skipped > 0 || !applies(string(name), prelude) {
				skipped++
			}
		case css.EndAtRuleGrammar:
			skipped = max(skipped-1, 0)
		case css.BeginRulesetGrammar:
			declarations, isNested := readDeclarations(parser)
			if isNested || isCostly(prelude) {
				return e.unsupported("the CSS rule for "+quote(prelude), exportIt)
			}
			// A browser too skips a selector that it does not know.
			if selectors, err := cascadia.ParseGroup(prelude); err == nil && skipped == 0 {
				for _, selector := range selectors {
					doc.rules = append(doc.rules, rule{selector, declarations})
				}
			}
		}
	}
}

// applies reports whether the content of an at-rule holds on a plain, light screen.
func applies(name, prelude string) bool {
	always := func(medium string) bool {
		return slices.Contains([]string{"all", "screen", "(prefers-color-scheme:light)"}, strings.TrimSpace(medium))
	}
	return name == "@layer" || name == "@media" && slices.ContainsFunc(strings.Split(prelude, ","), always)
}

func isCostly(selectors string) bool {
	if strings.Contains(selectors, ":has") || strings.Count(selectors, "~") > 1 {
		return true
	}
	if !strings.Contains(selectors, "(") { // so that commas part whole selectors
		return slices.ContainsFunc(strings.Split(selectors, ","), func(s string) bool { return strings.Count(s, " ") >= maxSelectorSteps })
	}
	return strings.Count(selectors, " ") >= maxSelectorSteps
}

// readDeclarations reads to the end of a block, or to the start of a rule that is nested in it.
func readDeclarations(parser *css.Parser) (all []declaration, isNested bool) {
	for {
		switch grammar, _, name := parser.Next(); grammar {
		case css.DeclarationGrammar, css.CustomPropertyGrammar:
			value, important := strings.CutSuffix(tokensText(parser), "!important")
			all = append(all, declaration{string(name), strings.TrimSpace(value), important})
		case css.BeginRulesetGrammar:
			return all, true
		case css.EndRulesetGrammar:
			return all, false
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return all, false
			}
		}
	}
}

func tokensText(parser *css.Parser) string {
	var text strings.Builder
	for _, token := range parser.Values() {
		text.Write(token.Data)
	}
	return strings.TrimSpace(text.String())
}

func (doc *document) sortRules() {
	slices.SortStableFunc(doc.rules, func(a, b rule) int {
		p, q := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(p[:], q[:])
	})
}

// cascade returns the properties of e: its attributes, overridden by the rules that match it, and then by its style.
// Attributes that are no properties do no harm, as nothing asks for them.
func (c *converter) cascade(e *element) map[string]string {
	if e.declared != nil {
		return e.declared
	}
	var all []declaration
	for _, a := range e.node.Attr {
		all = append(all, declaration{name: a.Key, value: strings.TrimSpace(a.Val)})
	}
	for _, r := range c.doc.rules {
		if !c.stopped() && r.selector.Match(e.node) {
			all = append(all, r.declarations...)
		}
	}
	if style := e.attr("style"); style != "" {
		inline, _ := readDeclarations(css.NewParser(parse.NewInputString(style), true))
		all = append(all, inline...)
	}
	e.declared = make(map[string]string, len(all))
	for _, important := range []bool{false, true} {
		for _, d := range all {
			if d.important == important && d.value != "" {
				declare(e.declared, d.name, d.value)
			}
		}
	}
	return e.declared
}

// declare sets a property, or those for which it is a shorthand.
func declare(properties map[string]string, name, value string) {
	switch name {
	case "marker":
		properties["marker-start"], properties["marker-mid"], properties["marker-end"] = value, value, value
	case "font": // such as: italic 700 12px/1.5 'DejaVu Sans', sans-serif
		weight, slant := "normal", "normal"
		words := strings.Fields(value)
		for i, word := range words {
			size, _, _ := strings.Cut(word, "/")
			switch number, unit := splitUnit(size); {
			case word == "italic" || word == "oblique":
				slant = word
			case word == "bold" || number != "" && unit == "":
				weight = word
			case number != "" || keywordSize(size) > 0:
				properties["font-size"], properties["font-weight"], properties["font-style"] = size, weight, slant
				properties["font-family"] = cmp.Or(strings.Join(words[i+1:], " "), "sans-serif")
				return
			}
		}
	default:
		properties[name] = value
	}
}
