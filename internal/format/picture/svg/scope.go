package svg

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/likewise/likewise/internal/geom"
)

// defaultFontSize is CSS's medium, in px.
const defaultFontSize = 16

// A scope is an element in one of the places where it is drawn, with all that it inherits there.
type scope struct {
	*element
	converter *converter
	outer     *scope // what it inherits from
	context   *scope // the shape that a marker is on, or the use that refers to the element
	viewport  geom.Vec
	scale     float64 // px of the root to a unit here
	fontSize  float64
	clipping  bool // it is in a clip path, where only outlines count
}

func (c *converter) newScope(e *element, outer scope) scope {
	s := outer
	s.element, s.converter, s.outer = e, c, nil
	if outer.element != nil {
		s.outer = &outer
	}
	c.cascade(e)
	s.fontSize = cmp.Or(outer.fontSize, defaultFontSize)
	if size := s.own("font-size"); keywordSize(size) > 0 {
		s.fontSize = keywordSize(size)
	} else if size == "larger" || size == "smaller" {
		s.fontSize *= map[string]float64{"larger": 1.2, "smaller": 1 / 1.2}[size]
	} else if size != "" {
		s.fontSize = s.length(size, s.fontSize)
	}
	return s
}

// definition returns the scope of an element that s refers to, and that inherits from its own parents.
func (s scope) definition(e *element) scope {
	if e == nil {
		return scope{viewport: s.viewport, scale: s.scale}
	}
	return s.converter.newScope(e, s.definition(e.parent))
}

// own returns a property that is not inherited, or "" for its initial value.
func (s scope) own(name string) string {
	switch value := s.resolve(s.declared[name]); value {
	case "inherit":
		if s.outer != nil && name != "font-size" {
			return s.outer.own(name)
		}
	case "initial", "unset":
	default:
		return value
	}
	return ""
}

// inherited returns a property that is inherited, or "" for its initial value.
func (s scope) inherited(name string) string {
	for at := &s; at != nil && at.declared[name] != "initial"; at = at.outer {
		if value := at.own(name); value != "" {
			return value
		}
	}
	return ""
}

// resolve evaluates a value that is a call of var or light-dark.
func (s scope) resolve(value string) string {
	for range maxDepth {
		function, arguments, _ := strings.Cut(value, "(")
		if function != "var" && function != "light-dark" {
			break
		}
		first, second := cutArgument(strings.TrimSuffix(arguments, ")"))
		value = first
		if function == "var" {
			value = second
			for at := &s; at != nil; at = at.outer {
				if defined, ok := at.declared[first]; ok {
					value = defined
					break
				}
			}
		}
	}
	return value
}

// cutArgument cuts at the first comma that is outside parentheses.
func cutArgument(arguments string) (first, rest string) {
	depth := 0
	for i, r := range arguments {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == ',' && depth == 0:
			return strings.TrimSpace(arguments[:i]), strings.TrimSpace(arguments[i+1:])
		}
	}
	return strings.TrimSpace(arguments), ""
}

// refuse stops the conversion, because of something that it cannot draw.
func (s scope) refuse(what, remedy string) { s.converter.fail(s.unsupported(what, remedy)) }

func quote(value string) string { return fmt.Sprintf("%.40q", value) }

// length returns a length in user units. A percentage is of whole, and no value is 0.
func (s scope) length(value string, whole float64) float64 {
	if value = strings.TrimSpace(value); value == "" || value == "auto" || value == "normal" || value == "none" {
		return 0
	}
	number, unit := splitUnit(value)
	size := absoluteUnit(unit)
	switch unit {
	case "%":
		size = whole / 100
	case "em":
		size = s.fontSize
	case "ex", "ch":
		size = s.fontSize / 2
	case "rem":
		size = defaultFontSize
	default:
		if size == 0 {
			number = ""
		}
	}
	n := scanner{rest: number}
	result := n.number() * size
	if n.failed {
		s.refuse("the length "+quote(value), exportIt)
	}
	return result
}

// lengths returns a list of lengths.
func (s scope) lengths(value string, whole float64) (all []float64) {
	for field := range strings.FieldsFuncSeq(value, isSeparator) {
		all = append(all, s.length(field, whole))
	}
	return all
}

// point returns the lengths that two properties have, across and down.
func (s scope) point(x, y string) geom.Vec {
	return geom.V(s.length(s.own(x), s.viewport.X), s.length(s.own(y), s.viewport.Y))
}

// diagonal is what a percentage is of, for a length that has no direction.
func (s scope) diagonal() float64 { return s.viewport.Length() / math.Sqrt2 }

// opacity returns a number or a percentage between 0 and 1. No value is 1.
func (s scope) opacity(value string) float64 { return min(max(s.length(cmp.Or(value, "1"), 1), 0), 1) }

func (s scope) colour(value string) (_ csscolorparser.Color, ok bool) {
	if strings.EqualFold(value, "currentColor") {
		value = cmp.Or(s.inherited("color"), "black")
	}
	value, _, _ = strings.Cut(value, " icc-color(")
	colour, err := csscolorparser.Parse(value)
	return colour.Clamp(), err == nil
}

// target returns the element that a URL names, or nil if there is none. One in another file is refused.
func (s scope) target(url string) *element {
	id, isLocal := strings.CutPrefix(strings.Trim(url, ` "'`), "#")
	if !isLocal && id != "" {
		s.refuse("a part of another file, "+quote(id)+",", "embed it, or "+exportIt)
		return nil
	}
	return s.converter.doc.byID[id]
}

// reference returns the element of the given kind that a value of the form url(#id) names, or nil.
func (s scope) reference(value, kind string) *element {
	url, _, ok := cutURL(value)
	if !ok {
		if value != "" && value != "none" {
			s.refuse("the "+kind+" "+quote(value), exportIt)
		}
		return nil
	}
	if e := s.target(url); e != nil && e.name == kind {
		return e
	}
	return nil
}

func cutURL(value string) (url, rest string, ok bool) {
	inside, ok := strings.CutPrefix(value, "url(")
	url, rest, _ = strings.Cut(inside, ")")
	return url, strings.TrimSpace(rest), ok
}
