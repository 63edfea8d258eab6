package pieces

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
)

// A pieceFunc rewrites one piece. A listFunc rewrites a whole memory, which is never empty.
type (
	pieceFunc func(e *env, p piece) piece
	listFunc  func(e *env, list []piece) []piece
)

// An op is a primitive that rewrites memory.
type op struct {
	name string
	// cost is how much the op adds to a program, in points: from 1 for the most often useful to maxOpCost.
	cost int
	use  use
	run  listFunc
	// colour is the one that the name mentions, if any. The search tries the op only if most inputs have it.
	colour cell
}

// A use says where the search tries an op; 0 is nowhere. A program may use any op anywhere.
type use uint8

const (
	onOne     use = 1 << iota // on a memory of one piece
	onMany                    // on a memory of several
	needFrame                 // only once the output's frame is known
	onAny     = onOne | onMany
)

// each applies f to every piece.
func each(f pieceFunc) listFunc {
	return func(e *env, list []piece) []piece {
		result := e.list(len(list))
		for _, p := range list {
			result = add(result, f(e, p))
			if e.exhausted() {
				break
			}
		}
		return result
	}
}

// joined applies f to all the pieces as one.
func joined(f pieceFunc) listFunc {
	return func(e *env, list []piece) []piece { return e.only(f(e, e.join(list))) }
}

// namedSteps are some directions, and the argument that names them in a program.
type namedSteps struct {
	name       string
	directions []image.Point
}

var (
	straight, diagonal = singleSteps(0, 4), singleSteps(4, 8)
	twoWay             = []namedSteps{{"x", grid.Sides[:2]}, {"y", grid.Sides[2:]}, {"sides", grid.Sides}, {"diagonals", grid.Diagonals}}
)

// singleSteps returns each direction of grid.Around[from:to] by itself.
func singleSteps(from, to int) (all []namedSteps) {
	for i := from; i < to; i++ {
		all = append(all, namedSteps{grid.AroundNames[i], grid.Around[i : i+1]})
	}
	return all
}

// A table collects ops.
type table []*op

func (t *table) add(name string, cost int, use use, run listFunc) {
	*t = append(*t, &op{name: name, cost: cost, use: use, run: run})
}

// ops lists every op, and opNamed holds them by name.
var ops, opNamed = func() (table, map[string]*op) {
	var t table
	t.addColours()
	t.addSplits()
	t.addPicks()
	t.addShapes()
	t.addMotions()
	t.addLines()
	t.addRelations()
	named := map[string]*op{}
	for _, o := range t {
		named[o.name] = o
	}
	return t, named
}()

func colourName(c cell) string { return strconv.Itoa(int(c) - 1) }

func (t *table) addColours() {
	for c := cell(1); c < cellValues; c++ {
		name := colourName(c)
		*t = append(*t,
			&op{"keep:" + name, 2, onAny, each(keep(fixed(c))), c},
			&op{"drop:" + name, 3, onOne, each(drop(fixed(c))), c},
			&op{"behind:" + name, 4, onOne, each(behind(fixed(c))), c},
			&op{"most:colour=" + name, 3, onMany, pick(by(amountOf(c)), slices.Max, true), c},
			// The graph need not apply paint, since offerNode tries each colouring on every node.
			&op{"paint:" + name, 1, 0, each(paint(fixed(c))), c},
		)
	}
	t.add("keep:most", 2, onAny, each(keep(ownMost)))
	t.add("keep:least", 2, onAny, each(keep(ownLeast)))
	t.add("drop:most", 3, onAny, each(drop(ownMost)))
	t.add("drop:least", 3, onAny, each(drop(ownLeast)))
	t.add("paint:most", 3, onAny, each(paint(ownMost)))
	t.add("paint:least", 3, onAny, each(paint(ownLeast)))
	t.add("paint:input-most", 2, 0, each(paint(inputMost)))
	t.add("paint:input-least", 2, 0, each(paint(inputLeast)))
	t.add("paint:other", 3, onAny, each(paint(inputOther)))
	t.add("erase", 1, 0, each(paint(backgroundOf)))
	t.add("outside", 1, 0, outside)
	t.add("opaque", 3, onAny, each(opaque))
	t.add("invert", 2, onAny, each(invert))
	t.add("swap", 3, onAny, each(swap))
	t.add("flood", 3, onOne|needFrame, joined(flood))
}

func (t *table) addSplits() {
	t.add("split", 2, onOne, split(parts))
	t.add("split:diagonal", 3, onOne, split(components(grid.Around, false)))
	t.add("split:mixed", 3, onOne, split(components(grid.Sides, true)))
	t.add("split:mixed-diagonal", 2, onOne, split(objects))
	t.add("split:colours", 2, onOne, split(byColour))
	t.add("split:gaps", 3, onOne, split(gaps))
	t.add("split:panels", 2, onOne, split(panels))
	t.add("split:rows", 3, onOne, split(tiles(rowSize)))
	t.add("split:columns", 3, onOne, split(tiles(columnSize)))
	t.add("split:frames", 2, onOne|needFrame, split(tiles(frameSize)))
	t.add("join", 1, onMany, join)
	t.add("first", 2, onMany, first)
	t.add("reverse", 3, onMany, reverse)
	t.add("superpose", 2, onMany, superpose(func(n, _ int) bool { return n > 0 }))
	t.add("superpose:all", 3, onMany, superpose(func(n, all int) bool { return n == all }))
	t.add("superpose:one", 3, onMany, superpose(func(n, _ int) bool { return n == 1 }))
	t.add("spread", 3, onMany|needFrame, spread)
	t.add("pack:x", 3, onMany|needFrame, pack(right))
	t.add("pack:y", 3, onMany|needFrame, pack(down))
	t.add("tally", 3, onMany|needFrame, tally)
}

func (t *table) addPicks() {
	for _, r := range []struct {
		name   string
		cost   int
		rank   ranking
		binary bool // the measure is 0 or 1, so the ops are only: and not:
	}{
		{"size", 1, by(sizeOf), false},
		{"area", 2, by(areaOf), false},
		{"width", 3, by(widthOf), false},
		{"height", 3, by(heightOf), false},
		{"x", 3, by(xOf), false},
		{"y", 3, by(yOf), false},
		{"colours", 2, by(coloursOf), false},
		{"marks", 3, by(marksOf), false},
		{"same-shape", 3, alike(shapeOf), false},
		{"same-colour", 3, alike(colourOf), false},
		{"same-look", 2, alike(lookOf), false},
		{"hollow", 3, by(holesOf), true},
		{"solid", 3, by(solidOf), true},
		{"square", 3, by(squareOf), true},
		{"symmetric", 3, by(symmetryOf), true},
		{"odd", 4, by(oddOf), true},
		{"at-edge", 3, by(edgeOf), true},
	} {
		if r.binary {
			t.add("only:"+r.name, r.cost, onMany, pick(r.rank, exactly(1), true))
			t.add("not:"+r.name, r.cost, onMany, pick(r.rank, exactly(1), false))
			continue
		}
		t.add("most:"+r.name, r.cost, onMany, pick(r.rank, slices.Max, true))
		t.add("least:"+r.name, r.cost, onMany, pick(r.rank, slices.Min, true))
		t.add("not-most:"+r.name, r.cost+1, onMany, pick(r.rank, slices.Max, false))
		t.add("not-least:"+r.name, r.cost+1, onMany, pick(r.rank, slices.Min, false))
	}
	for n := 1; n <= 4; n++ {
		t.add(fmt.Sprint("only:size=", n), min(n+1, 4), onMany, pick(by(sizeOf), exactly(n), true))
	}
	t.add("not:size=1", 2, onMany, pick(by(sizeOf), exactly(1), false))
	t.add("sort:size", 2, onMany, sortBy(sizeOf))
	t.add("sort:x", 3, onMany, sortBy(func(e *env, p piece) int { return -xOf(e, p) }))
	t.add("sort:y", 3, onMany, sortBy(func(e *env, p piece) int { return -yOf(e, p) }))
}

func (t *table) addShapes() {
	t.add("crop", 1, onAny, each(crop))
	t.add("trim", 2, onAny, each(inset(1)))
	t.add("pad", 3, onAny, each(inset(-1)))
	t.add("box", 2, onAny, each(box))
	t.add("centre", 3, onAny, each(centre))
	t.add("corners", 4, onAny|needFrame, each(corners))
	t.add("holes", 2, onAny, each(holes))
	t.add("fill", 3, onAny, each(fill))
	t.add("border", 3, onAny|needFrame, each(rim(grid.Around, true)))
	t.add("interior", 3, onAny, each(rim(grid.Around, false)))
	t.add("interior:sides", 4, onAny|needFrame, each(rim(grid.Sides, false)))
	t.add("halo", 2, onAny|needFrame, each(halo(grid.Around)))
	t.add("halo:sides", 3, onAny|needFrame, each(halo(grid.Sides)))
	t.add("halo:diagonals", 3, onAny|needFrame, each(halo(grid.Diagonals)))
	t.add("blocks:2", 3, onOne, each(blocks(2)))
	t.add("blocks:3", 4, onOne, each(blocks(3)))
	t.add("lines", 3, onOne, each(lines))
	t.add("squeeze", 2, onOne, joined(withoutLines(slices.Equal)))
	t.add("compact", 3, onOne, joined(withoutLines(isClear)))
	t.add("compact:lines", 3, onOne, joined(withoutLines(isUniform)))
	for _, h := range straight {
		t.add("half:"+h.name, 3, onAny, each(half(h.directions[0])))
	}
}

func (t *table) addMotions() {
	t.add("flip:x", 2, onAny, each(flipX))
	t.add("flip:y", 2, onAny, each(flipY))
	t.add("turn:180", 2, onAny, each(rigid(grid.HalfTurn)))
	t.add("turn:90", 3, onAny, each(turn))
	t.add("turn:270", 3, onAny, each(rigid(grid.TurnLeft)))
	t.add("transpose", 3, onAny, each(transpose))
	t.add("transpose:anti", 3, onAny, each(rigid(grid.Antitranspose)))
	t.add("mirror", 3, onAny, each(mirror(flipX, flipY)))
	t.add("mirror:turn", 3, onAny, each(mirror(turn, turn, turn)))
	t.add("scale:2", 3, onOne, each(scale(2)))
	t.add("scale:3", 4, onOne, each(scale(3)))
	t.add("stretch", 2, onOne|needFrame, joined(stretch(true)))
	t.add("stretch:coloured", 3, onOne|needFrame, joined(stretch(false)))
	t.add("nest", 3, onOne|needFrame, joined(nest))
	t.add("nest:input", 3, onOne|needFrame, joined(nestInput))
	t.add("tile", 2, onOne|needFrame, joined(tile(grid.Wrap)))
	t.add("tile:mirrored", 3, onOne|needFrame, joined(tile(grid.Reflect)))
	t.add("align:centre", 3, onAny|needFrame, each(alignCentre))
	for _, h := range straight {
		d := h.directions[0]
		t.add("move:"+h.name, 3, onAny|needFrame, each(move(d)))
		t.add("move:"+h.name+"*2", 4, onAny|needFrame, each(move(d.Mul(2))))
		t.add("move:"+h.name+"*3", 5, onAny|needFrame, each(move(d.Mul(3))))
		t.add("step:"+h.name, 4, onAny|needFrame, each(step(d)))
		t.add("roll:"+h.name, 4, onOne|needFrame, each(roll(d)))
		t.add("reflect:"+h.name, 3, onAny|needFrame, each(reflect(d)))
		t.add("align:"+h.name, 4, onAny|needFrame, each(align(d)))
	}
	for _, h := range diagonal {
		d := h.directions[0]
		t.add("move:"+h.name, 4, onAny|needFrame, each(move(d)))
		t.add("step:"+h.name, 5, onAny|needFrame, each(step(d)))
		t.add("align:"+h.name, 3, onAny|needFrame, each(align(d)))
		t.add("repeat:"+h.name, 5, onAny|needFrame, repeat(0, d))
	}
	for _, h := range slices.Concat(straight, twoWay) {
		t.add("repeat:"+h.name, 4, onAny|needFrame, repeat(0, h.directions...))
		t.add("repeat:"+h.name+":gap", 5, onAny|needFrame, repeat(1, h.directions...))
	}
}

func (t *table) addLines() {
	for _, h := range slices.Concat(straight, twoWay) {
		t.add("smear:"+h.name, 3, onOne|needFrame, joined(smear(false, h.directions...)))
		t.add("ray:"+h.name, 4, onOne|needFrame, joined(smear(true, h.directions...)))
	}
	for _, h := range diagonal {
		t.add("smear:"+h.name, 4, onOne|needFrame, joined(smear(false, h.directions...)))
	}
	for _, h := range []namedSteps{
		{"x", grid.Sides[1:2]}, {"y", grid.Sides[3:]}, {"sides", []image.Point{right, down}}, {"diagonals", grid.Diagonals[1:3]},
	} {
		t.add("connect:"+h.name, 3, onAny|needFrame, each(connect(false, h.directions...)))
		t.add("between:"+h.name, 4, onOne|needFrame, each(connect(true, h.directions...)))
	}
	for _, h := range straight {
		t.add("gravity:"+h.name, 3, onOne, each(gravity(h.directions[0])))
	}
	for phase, name := range []string{"even", "odd"} {
		t.add("stripes:x:"+name, 4, onAny|needFrame, each(stripes(right, phase)))
		t.add("stripes:y:"+name, 4, onAny|needFrame, each(stripes(down, phase)))
	}
}

func (t *table) addRelations() {
	t.add("window", 1, onAny, each(window))
	t.add("under", 2, onAny, each(under))
	t.add("bare", 3, onAny|needFrame, each(bare))
	t.add("rest", 2, onAny, rest)
	t.add("touching", 3, onOne, touching)
	t.add("pour", 4, onOne|needFrame, joined(pour))
	t.add("nearest", 4, onAny, withNearest(nearest))
	t.add("tint", 3, onAny, withNearest(tint))
	t.add("onto", 4, onAny|needFrame, withNearest(onto))
	t.add("approach", 4, onAny|needFrame, withNearest(approach))
	t.add("stamp", 3, onOne|needFrame, stamp(false))
	t.add("stamp:tinted", 4, onOne|needFrame, stamp(true))
	t.add("across:x", 4, onOne, each(across(right)))
	t.add("across:y", 4, onOne, each(across(down)))
	t.add("across:both", 4, onOne, each(across(image.Pt(1, 1))))
}
