package term

import (
	"image"

	"github.com/likewise/likewise/internal/world"
	"github.com/likewise/likewise/internal/world/grid"
)

// A Type says what a term's values are.
type Type uint8

// The types. An Object is also a Shape, and any of the four from Key on is also a Label.
const (
	ObjectType     Type = iota // a part of the input
	ShapeType                  // any coloured cells
	TruthType                  // yes or no
	VectorType                 // an offset
	PosesType                  // some turns and mirrors
	KeyType                    // a hash, which can only be compared
	ColourType                 // 0 to 9
	NumberType                 // 0 or more
	DirectionsType             // some of the eight directions
	LabelType                  // only for arguments
	Types
)

var typeNames = [Types]string{"object", "shape", "truth", "vector", "poses", "key", "colour", "number", "directions", "label"}

func (t Type) String() string { return typeNames[t] }

// Accepts reports whether a term of another type may be an argument of this one.
func (t Type) Accepts(other Type) bool {
	return t == other || t == ShapeType && other == ObjectType || t == LabelType && other >= KeyType
}

// A Value is a term's value for one subject, as a number whose meaning depends on the term's type. That of an object or
// shape is an index into its scene.
type Value int32

// None is the value of a term that does not apply, such as the nearest object when there is no other. A primitive
// with such an argument gives None too, or no if its type is a truth.
const None Value = -1

// A Primitive is a function from which terms are built. In its Doc, {1}, {2} and {3} stand for the arguments. One that
// costs [world.Impossible] is not searched.
type Primitive struct {
	world.Primitive
	Result Type
	Args   []Type
	// Slow is set if applying it takes longer than to look up an earlier result.
	Slow bool
	// ByDirection is set if its second argument is some directions, and it draws for each by itself.
	ByDirection bool

	// One of these is set. Row gives the value for one subject, and draw paints it. Column gives the values for all the
	// subjects of a scene, from the arguments' values for them all.
	row    func(sc *Scene, args Args) Value
	draw   func(p *painter, args Args)
	column func(sc *Scene, out []Value, a, b []Value)
}

// Args holds the values of a primitive's arguments. Those that it does not take are 0.
type Args [3]Value

// IsColumn reports whether the primitive's value for one subject depends on the other subjects.
func (p *Primitive) IsColumn() bool { return p.column != nil }

// Column sets out to the primitive's values for the subjects of a scene, given those of its arguments.
func (p *Primitive) Column(sc *Scene, out []Value, args [3][]Value) {
	if p.column != nil {
		sc.Work += 100 + 10*len(out)
		if len(out) > 0 {
			p.column(sc, out, args[0], args[1])
		}
		return
	}
	for i := range out {
		var row Args
		for j, values := range args[:len(p.Args)] {
			row[j] = values[i]
		}
		out[i] = grid.If(sc.Exhausted(), None, 0)
		if out[i] != None {
			out[i] = p.Row(sc, row)
		}
	}
}

// Row returns the value for one subject of a primitive that is no column.
func (p *Primitive) Row(sc *Scene, args Args) Value {
	switch {
	case args[0]|args[1]|args[2] < 0:
		return grid.If(p.Result == TruthType, 0, None)
	case p.draw != nil:
		return objects.encode(sc.object(render(p.Draw(sc, args)), nil))
	}
	return p.row(sc, args)
}

// Draw is like Row for a primitive that gives a shape, but returns its cells. Later ones cover earlier ones. They are
// valid until the scene draws again.
func (p *Primitive) Draw(sc *Scene, args Args) []Cell {
	if p.draw == nil || args[0]|args[1]|args[2] < 0 {
		return sc.CellsOf(p.Row(sc, args))
	}
	sc.painter.cells = sc.painter.cells[:0]
	p.draw(&sc.painter, args)
	sc.Work += 40 + 6*len(sc.painter.cells)
	return sc.painter.cells
}

// CellsOf returns the cells of a shape's value.
func (sc *Scene) CellsOf(v Value) []Cell {
	if v == None {
		return nil
	}
	return sc.objects[v].cells
}

// BoxOf returns the bounding box of a shape's value, which is empty for None.
func (sc *Scene) BoxOf(v Value) image.Rectangle {
	if v == None {
		return image.Rectangle{}
	}
	return sc.objects[v].box
}

// Primitives are written as Go functions on these types, and on *Object, bool, int and image.Point (a vector).
type (
	shape  struct{ *Object }
	colour = uint8 // or grid.None
	key    uint64
)

// A codec converts between a Go type and the values of a Type.
type codec[T any] struct {
	Type
	decode func(*Scene, Value) T
	encode func(T) Value
}

// vectorOrigin is added to each coordinate of a vector, so that its value is not negative.
const vectorOrigin = 1 << 12

var (
	objects = codec[*Object]{ObjectType, func(sc *Scene, v Value) *Object { return sc.objects[v] }, func(o *Object) Value {
		if o == nil {
			return None
		}
		return o.value
	}}
	codecs = []any{
		objects,
		codec[shape]{ShapeType, func(sc *Scene, v Value) shape { return shape{sc.objects[v]} }, nil},
		codec[bool]{TruthType, func(_ *Scene, v Value) bool { return v == 1 }, func(b bool) Value { return Value(grid.OneIf(b)) }},
		codec[poses]{PosesType, func(_ *Scene, v Value) poses { return poses(v) }, func(p poses) Value { return Value(p) }},
		codec[key]{KeyType, func(_ *Scene, v Value) key { return key(v) }, func(k key) Value { return Value(k >> 33) }},
		codec[colour]{ColourType, func(_ *Scene, v Value) colour { return colour(v) }, func(c colour) Value { return grid.If(c == grid.None, None, Value(c)) }},
		codec[int]{NumberType, func(_ *Scene, v Value) int { return int(v) }, func(n int) Value { return grid.If(n < 0 || n > 1<<15, None, Value(n)) }},
		codec[directions]{DirectionsType, func(_ *Scene, v Value) directions { return directions(v) }, func(d directions) Value { return Value(d) }},
		codec[image.Point]{
			VectorType,
			func(_ *Scene, v Value) image.Point {
				return image.Pt(int(v>>16)-vectorOrigin, int(v&0xffff)-vectorOrigin)
			},
			func(v image.Point) Value {
				return grid.If(grid.Manhattan(v) >= vectorOrigin, None, Value((v.X+vectorOrigin)<<16|(v.Y+vectorOrigin)))
			},
		},
	}
)

func codecOf[T any]() codec[T] {
	for _, c := range codecs {
		if c, ok := c.(codec[T]); ok {
			return c
		}
	}
	panic("term: a primitive's function has a type that terms lack")
}

// A function is a primitive without its name, cost and description. Those below make one from a Go function, whose
// types give it its own.
type function = Primitive

func constant[R any](value R) function { return ofScene(func(*Scene) R { return value }) }

func ofScene[R any](f func(*Scene) R) function {
	r := codecOf[R]()
	return function{Result: r.Type, Slow: true, row: func(sc *Scene, _ Args) Value { return r.encode(f(sc)) }}
}

func unary[A, R any](f func(A) R) function {
	return unaryIn(func(_ *Scene, a A) R { return f(a) })
}

func unaryIn[A, R any](f func(*Scene, A) R) function {
	a, r := codecOf[A](), codecOf[R]()
	return function{Result: r.Type, Args: []Type{a.Type}, Slow: a.Type <= ShapeType || r.Type == ObjectType, row: func(sc *Scene, args Args) Value {
		return r.encode(f(sc, a.decode(sc, args[0])))
	}}
}

func binary[A, B, R any](f func(A, B) R) function {
	a, b, r := codecOf[A](), codecOf[B](), codecOf[R]()
	return function{Result: r.Type, Args: []Type{a.Type, b.Type}, Slow: a.Type <= ShapeType, row: func(sc *Scene, args Args) Value {
		return r.encode(f(a.decode(sc, args[0]), b.decode(sc, args[1])))
	}}
}

func ternary[A, B, C, R any](f func(A, B, C) R) function {
	a, b, c, r := codecOf[A](), codecOf[B](), codecOf[C](), codecOf[R]()
	return function{Result: r.Type, Args: []Type{a.Type, b.Type, c.Type}, row: func(sc *Scene, args Args) Value {
		return r.encode(f(a.decode(sc, args[0]), b.decode(sc, args[1]), c.decode(sc, args[2])))
	}}
}

func drawing[A any](f func(*painter, A)) function {
	a := codecOf[A]()
	return function{Result: ShapeType, Args: []Type{a.Type}, Slow: true, draw: func(p *painter, args Args) { f(p, a.decode(p.Scene, args[0])) }}
}

func drawing2[A, B any](f func(*painter, A, B)) function {
	a, b := codecOf[A](), codecOf[B]()
	return function{Result: ShapeType, Args: []Type{a.Type, b.Type}, Slow: true, draw: func(p *painter, args Args) {
		f(p, a.decode(p.Scene, args[0]), b.decode(p.Scene, args[1]))
	}}
}

func drawing3[A, B, C any](f func(*painter, A, B, C)) function {
	a, b, c := codecOf[A](), codecOf[B](), codecOf[C]()
	return function{Result: ShapeType, Args: []Type{a.Type, b.Type, c.Type}, Slow: true, draw: func(p *painter, args Args) {
		f(p, a.decode(p.Scene, args[0]), b.decode(p.Scene, args[1]), c.decode(p.Scene, args[2]))
	}}
}

// overSubjects makes a primitive whose value for one subject depends on the others. F is given at least one subject.
func overSubjects(result Type, f func(sc *Scene, out, a, b []Value), args ...Type) function {
	return function{Result: result, Args: args, column: f}
}

// A Vocabulary is the primitives from which terms may be built.
type Vocabulary []*Primitive

// An entry is a row of a table of primitives.
type entry struct {
	name string
	cost float64 // in nats: about how unlikely it is, among the primitives of its type
	doc  string
	function
}

// retired is the cost of a primitive that printed programs may hold, but that the search no longer tries.
var retired = world.Impossible

func family(name string, entries ...[]entry) (v Vocabulary) {
	for _, table := range entries {
		for _, e := range table {
			e.Primitive = world.Primitive{Name: e.name, Family: name, Doc: e.doc, Cost: e.cost}
			v = append(v, &e.function)
		}
	}
	return v
}
