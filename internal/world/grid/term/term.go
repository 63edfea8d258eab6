// Package term is the grid world's typed vocabulary, and the terms and clauses that are built from it.
//
// A segmentation splits an input into objects, the subjects. A term has a value for each subject: an object, a shape,
// a colour, a number, some directions, and so on. It is a primitive applied to other terms, and any term of the right
// type may be an argument. It is written in prefix order, with dots between the words, and "it" is the subject:
//
//	slide.it.towards.it.largest.it
//
// A clause draws a shape for each subject that meets a condition. This one recolours the largest objects:
//
//	each:parts/most.size.it/it/2
//
// Each primitive is a row of a table, with its name, cost and description. Package synth searches for clauses.
package term

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
)

// Standard is the built-in vocabulary.
var Standard = slices.Concat(
	family("subjects", subjectTable),
	family("objects", objectTable),
	family("relations", relationTable),
	family("numbers", numberTable),
	family("truths", truthTable),
	family("colours", colourTable),
	family("directions", directionTable(), vectorTable, poseTable),
	family("shapes", shapeTable),
	family(Motions, motionTable),
	family("lines", lineTable),
	family("matching", matchingTable),
)

// Motions is the family of the primitives that move or copy a shape.
const Motions = "motions"

// Named returns the primitive that has a name, or nil.
func (v Vocabulary) Named(name string) *Primitive {
	if i := slices.IndexFunc(v, func(p *Primitive) bool { return p.Name == name }); i >= 0 {
		return v[i]
	}
	return nil
}

// Literal returns the primitive for a number or a colour, which is written in digits.
func Literal(t Type, n int) *Primitive {
	name, cost := strconv.Itoa(n), 2.0 // one colour of about seven
	doc := "colour " + name
	if t == NumberType {
		doc, cost = name, []float64{2, 1.2, 1.7, 2.2, 2.6, 3, 3.3, 3.6, 3.8, 4, 4.5}[min(max(n, 0), 10)]
	}
	return &Primitive{
		Primitive: world.Primitive{Name: name, Doc: doc, Cost: cost}, Result: t,
		row: func(*Scene, Args) Value { return Value(n) },
	}
}

// A Term is a primitive applied to other terms.
type Term struct {
	*Primitive
	Args []*Term
}

// String returns the term in prefix order.
func (t *Term) String() string {
	words := []string{t.Name}
	for _, arg := range t.Args {
		words = append(words, arg.String())
	}
	return strings.Join(words, ".")
}

// Values returns the term's value for each subject of a scene.
func (t *Term) Values(sc *Scene) []Value {
	var args [3][]Value
	for i, arg := range t.Args {
		args[i] = arg.Values(sc)
	}
	values := make([]Value, len(sc.Subjects))
	t.Column(sc, values, args)
	return values
}

// maxWords bounds a term that a person wrote. The search needs about a dozen.
const maxWords = 64

// Parse reads a term of a type.
func (v Vocabulary) Parse(text string, want Type) (*Term, error) {
	words := strings.Split(text, ".")
	if len(words) > maxWords {
		return nil, fmt.Errorf("a term has more than %d words", maxWords)
	}
	t, err := v.parse(&words, want)
	if err == nil && len(words) > 0 {
		return nil, fmt.Errorf("%.24q is left over after the term %.40q", strings.Join(words, "."), t)
	}
	return t, err
}

// parse takes a term from the front of some words.
func (v Vocabulary) parse(words *[]string, want Type) (*Term, error) {
	if len(*words) == 0 {
		return nil, errors.New("a term ends where it needs one more " + want.String())
	}
	word := (*words)[0]
	*words = (*words)[1:]
	p := v.Named(word)
	if n, err := strconv.ParseUint(word, 10, 15); err == nil && (want != ColourType || n < grid.Colours) {
		p = Literal(grid.If(want == ColourType, ColourType, NumberType), int(n))
	} else if s, ok := parseStamp(word); ok {
		p = s.Primitive()
	}
	switch {
	case p == nil:
		return nil, fmt.Errorf("%.24q is no %s that docs/grid-primitives.md lists", word, want)
	case !want.Accepts(p.Result):
		return nil, fmt.Errorf("%.24q is of type %s, where the term needs type %s", word, p.Result, want)
	}
	t := &Term{Primitive: p}
	for _, want := range p.Args {
		arg, err := v.parse(words, want)
		if err != nil {
			return nil, err
		}
		t.Args = append(t.Args, arg)
	}
	return t, nil
}
