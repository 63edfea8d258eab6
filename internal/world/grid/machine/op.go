package machine

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/piece"
)

// An op rewrites memory, which is not empty. A pieceOp rewrites one piece.
type (
	op      func(m *Machine, memory []piece.Piece) []piece.Piece
	pieceOp func(m *Machine, p piece.Piece) piece.Piece
)

// An opTable holds ops by their words.
type opTable map[string]op

var ops = func() opTable {
	t := opTable{}
	t.addColours()
	t.addShapes()
	t.addMotions()
	t.addLines()
	t.addSplits()
	t.addPicks()
	t.addRelations()
	return t
}()

// each adds an op that applies f to every piece.
func (t opTable) each(word string, f pieceOp) {
	t[word] = func(m *Machine, memory []piece.Piece) (result []piece.Piece) {
		for _, p := range memory {
			if m.work <= maxWork {
				result = append(result, f(m, p))
				m.work += len(result[len(result)-1].Cells)
			}
		}
		return result
	}
}

// plain is like each, for a function that needs only the piece.
func (t opTable) plain(word string, f func(piece.Piece) piece.Piece) {
	t.each(word, func(_ *Machine, p piece.Piece) piece.Piece { return f(p) })
}

// joined adds an op that applies f to all the pieces as one.
func (t opTable) joined(word string, f pieceOp) {
	t[word] = func(m *Machine, memory []piece.Piece) []piece.Piece {
		return []piece.Piece{f(m, piece.Join(memory...))}
	}
}

// size counts the coloured cells of p.
func size(p piece.Piece) int { return piece.Counts(p).Total() }

// commonest and rarest return a colour that p has, or piece.Clear if it has none.
func commonest(p piece.Piece) uint8 { return piece.Counts(p).CommonestBut(piece.Clear) }

func rarest(p piece.Piece) uint8 { return grid.If(size(p) > 0, piece.Counts(p).Rarest(), piece.Clear) }

// mainColour returns the commonest colour of p, or the background if p is all clear.
func (m *Machine) mainColour(p piece.Piece) uint8 {
	colour := commonest(p)
	return grid.If(colour == piece.Clear, m.background, colour)
}

func (m *Machine) box(p piece.Piece) piece.Piece    { return piece.Solid(p.Box(), m.mainColour(p)) }
func (m *Machine) invert(p piece.Piece) piece.Piece { return m.box(p).Without(p) }

// where is like [piece.Piece.Where], but counts columns and rows from the piece's own corner.
func where(p piece.Piece, keep func(x, y int) bool) piece.Piece {
	return p.Where(func(at image.Point) bool { return keep(at.X-p.Corner.X, at.Y-p.Corner.Y) })
}

func (t opTable) addColours() {
	choosers := map[string]func(*Machine, piece.Piece) uint8{
		"most":  func(_ *Machine, p piece.Piece) uint8 { return commonest(p) },
		"least": func(_ *Machine, p piece.Piece) uint8 { return rarest(p) },
	}
	for colour := range uint8(grid.Colours) {
		name := strconv.Itoa(int(colour))
		choosers[name] = func(*Machine, piece.Piece) uint8 { return colour }
		t.each("behind:"+name, func(m *Machine, p piece.Piece) piece.Piece {
			return p.Replacing(piece.Clear, m.background).Without(p.Only(colour))
		})
	}
	for name, choose := range choosers {
		t.each("keep:"+name, func(m *Machine, p piece.Piece) piece.Piece { return p.Only(choose(m, p)) })
		t.each("drop:"+name, func(m *Machine, p piece.Piece) piece.Piece { return p.Replacing(choose(m, p), piece.Clear) })
		t.each("paint:"+name, func(m *Machine, p piece.Piece) piece.Piece { return p.Painted(choose(m, p)) })
	}
	t.each("paint:input-most", func(m *Machine, p piece.Piece) piece.Piece { return p.Painted(commonest(m.foreground)) })
	t.each("paint:input-least", func(m *Machine, p piece.Piece) piece.Piece { return p.Painted(rarest(m.foreground)) })
	t.each("paint:other", func(m *Machine, p piece.Piece) piece.Piece {
		return p.Painted(piece.Counts(m.foreground).Within(^piece.Counts(p).Palette()).CommonestBut(piece.Clear))
	})
	t.each("erase", func(m *Machine, p piece.Piece) piece.Piece { return p.Painted(m.background) })
	t.each("opaque", func(m *Machine, p piece.Piece) piece.Piece { return p.Replacing(piece.Clear, m.background) })
	t.each("invert", (*Machine).invert)
	t.plain("swap", func(p piece.Piece) piece.Piece {
		a, b := commonest(p), rarest(p)
		return p.Recoloured(func(c uint8) uint8 { return grid.If(c == a, b, grid.If(c == b, a, c)) })
	})
	t.joined("outside", func(m *Machine, p piece.Piece) piece.Piece { return m.invert(piece.Render(m.frame, p)) })
	t.joined("flood", func(m *Machine, p piece.Piece) piece.Piece { return piece.Solid(m.frame, m.mainColour(p)) })
}

func (t opTable) addShapes() {
	t.plain("crop", piece.Piece.Tight)
	t.plain("trim", func(p piece.Piece) piece.Piece { return piece.Render(p.Box().Inset(1), p) })
	t.plain("pad", func(p piece.Piece) piece.Piece { return piece.Render(p.Box().Inset(-1), p) })
	t.each("box", (*Machine).box)
	t.each("centre", func(m *Machine, p piece.Piece) piece.Piece { return piece.Solid(grid.Middle(p.Box()), m.mainColour(p)) })
	t.each("corners", func(m *Machine, p piece.Piece) piece.Piece {
		return where(m.box(p), func(x, y int) bool { return (x == 0 || x == p.W-1) && (y == 0 || y == p.H-1) })
	})
	t.each("holes", func(m *Machine, p piece.Piece) piece.Piece {
		return grid.If(min(p.W, p.H) < 3, piece.Piece{}, p.Holes(m.mainColour(p)))
	})
	t.each("fill", func(m *Machine, p piece.Piece) piece.Piece { return piece.Join(p, p.Holes(m.mainColour(p))) })
	t.plain("border", func(p piece.Piece) piece.Piece { return p.Without(p.Interior(grid.Around)) })
	t.plain("interior", func(p piece.Piece) piece.Piece { return p.Interior(grid.Around) })
	t.plain("interior:sides", func(p piece.Piece) piece.Piece { return p.Interior(grid.Sides) })
	for word, steps := range map[string][]image.Point{"halo": grid.Around, "halo:sides": grid.Sides, "halo:diagonals": grid.Diagonals} {
		t.plain(word, func(p piece.Piece) piece.Piece { return p.Halo(steps) })
	}
	for _, n := range []int{2, 3} {
		t.plain(fmt.Sprint("blocks:", n), func(p piece.Piece) piece.Piece { return p.Blocks(n) })
		t.plain(fmt.Sprint("scale:", n), func(p piece.Piece) piece.Piece { return p.Scaled(n) })
	}
	t.plain("lines", func(p piece.Piece) piece.Piece {
		columns, rows := p.UniformLines()
		return where(p, func(x, y int) bool { return p.W > 1 && rows[y] != grid.None || p.H > 1 && columns[x] != grid.None })
	})
	for word, unwanted := range map[string]func(_, _ []uint8) bool{"squeeze": slices.Equal[[]uint8], "compact": piece.IsClear, "compact:lines": piece.IsUniform} {
		t.joined(word, func(_ *Machine, p piece.Piece) piece.Piece { return p.WithoutLines(unwanted) })
	}
}

func (t opTable) addMotions() {
	for word, pose := range map[string]grid.Pose{
		"flip:x": grid.FlipX, "flip:y": grid.FlipY, "transpose": grid.Transpose, "transpose:anti": grid.Antitranspose,
		"turn:90": grid.TurnRight, "turn:180": grid.HalfTurn, "turn:270": grid.TurnLeft,
	} {
		t.plain(word, func(p piece.Piece) piece.Piece { return p.Turned(pose) })
	}
	for word, poses := range map[string][]grid.Pose{"mirror": {grid.FlipX, grid.FlipY}, "mirror:turn": {grid.TurnRight, grid.TurnRight, grid.TurnRight}} {
		t.plain(word, func(p piece.Piece) piece.Piece {
			for _, pose := range poses {
				p = piece.Join(p.Turned(pose), p)
			}
			return p
		})
	}
	t.joined("stretch", stretch(true))
	t.joined("stretch:coloured", stretch(false))
	t.joined("nest", func(m *Machine, p piece.Piece) piece.Piece { return p.Nested(p, m.frame) })
	t.joined("nest:input", func(m *Machine, p piece.Piece) piece.Piece { return p.Nested(m.foreground, m.frame) })
	t.joined("tile", func(m *Machine, p piece.Piece) piece.Piece { return p.Tiled(m.frame, grid.Wrap) })
	t.joined("tile:mirrored", func(m *Machine, p piece.Piece) piece.Piece { return p.Tiled(m.frame, grid.Reflect) })
	t.each("align:centre", func(m *Machine, p piece.Piece) piece.Piece { return p.Moved(grid.Centring(p.Box(), m.frame)) })
	for i, name := range grid.AroundNames {
		d := grid.Around[i]
		t.plain("move:"+name, func(p piece.Piece) piece.Piece { return p.Moved(d) })
		t.plain("step:"+name, func(p piece.Piece) piece.Piece { return p.Moved(grid.Stride(p.Box(), d, 0)) })
		t.each("align:"+name, func(m *Machine, p piece.Piece) piece.Piece { return p.Moved(grid.Aligning(p.Box(), m.frame, d)) })
	}
	for i, d := range grid.Sides {
		name := grid.AroundNames[i]
		t.plain("move:"+name+"*2", func(p piece.Piece) piece.Piece { return p.Moved(d.Mul(2)) })
		t.plain("move:"+name+"*3", func(p piece.Piece) piece.Piece { return p.Moved(d.Mul(3)) })
		t.plain("roll:"+name, func(p piece.Piece) piece.Piece { return p.Rolled(d) })
		t.plain("gravity:"+name, func(p piece.Piece) piece.Piece { return p.Fallen(d) })
		t.plain("reflect:"+name, func(p piece.Piece) piece.Piece { return p.Turned(grid.Reversing(d)).Moved(grid.Stride(p.Box(), d, 0)) })
		t.plain("half:"+name, func(p piece.Piece) piece.Piece {
			half := image.Rect(0, 0, p.W>>grid.Abs(d.X), p.H>>grid.Abs(d.Y)).Add(p.Corner)
			return piece.Render(half.Add(grid.Aligning(half, p.Box(), d)), p)
		})
	}
	for name, pose := range map[string]grid.Pose{"x": grid.FlipX, "y": grid.FlipY, "both": grid.HalfTurn} {
		t.each("across:"+name, func(m *Machine, p piece.Piece) piece.Piece {
			motion, _ := pose.About(grid.DoubledCentre(m.input.Bounds()))
			return p.Turned(pose).Moved(motion.MoveBox(p.Box()).Min.Sub(p.Corner))
		})
	}
}

// stretch scales a piece to the frame: up by a whole factor, or down by about half or more. When it shrinks, each cell
// takes the commonest colour of those that it replaces. Clear cells count only if clearVotes is set.
func stretch(clearVotes bool) pieceOp {
	return func(m *Machine, p piece.Piece) piece.Piece {
		w, h := m.frame.Dx(), m.frame.Dy()
		switch {
		case w%p.W == 0 && h%p.H == 0:
			return p.Stretched(m.frame)
		case w > p.W && w%p.W != 0 || h > p.H && h%p.H != 0 || 2*w > p.W+1 && 2*h > p.H+1:
			return piece.Piece{}
		}
		return piece.Draw(m.frame, func(at image.Point) uint8 {
			at = at.Sub(m.frame.Min)
			x, y := at.X*p.W/w, at.Y*p.H/h
			block := piece.Render(image.Rect(x, y, max((at.X+1)*p.W/w, x+1), max((at.Y+1)*p.H/h, y+1)).Add(p.Corner), p)
			if votes := piece.Counts(block); clearVotes && len(block.Cells)-size(block) >= votes[votes.Commonest()] {
				return piece.Clear
			}
			return commonest(block)
		})
	}
}

func (t opTable) addLines() {
	ways := map[string][]image.Point{"x": grid.Sides[:2], "y": grid.Sides[2:], "sides": grid.Sides, "diagonals": grid.Diagonals}
	for i, name := range grid.AroundNames {
		ways[name] = grid.Around[i : i+1]
	}
	for name, directions := range ways {
		t.joined("smear:"+name, smear(false, directions))
		t.joined("ray:"+name, smear(true, directions))
		t["repeat:"+name], t["repeat:"+name+":gap"] = repeat(0, directions), repeat(1, directions)
	}
	for name, directions := range map[string][]image.Point{"x": {{1, 0}}, "y": {{0, 1}}, "sides": {{1, 0}, {0, 1}}, "diagonals": grid.Diagonals[1:3]} {
		t.plain("connect:"+name, func(p piece.Piece) piece.Piece { return p.Between(directions, false) })
		t.plain("between:"+name, func(p piece.Piece) piece.Piece { return p.Between(directions, true) })
	}
	for phase, name := range []string{"even", "odd"} {
		t.plain("stripes:x:"+name, func(p piece.Piece) piece.Piece { return where(p, func(x, _ int) bool { return x%2 == phase }) })
		t.plain("stripes:y:"+name, func(p piece.Piece) piece.Piece { return where(p, func(_, y int) bool { return y%2 == phase }) })
	}
}

// smear drags each cell in some directions to the frame's edge. If blocked, it stops at the input's foreground.
func smear(blocked bool, directions []image.Point) pieceOp {
	return func(m *Machine, p piece.Piece) piece.Piece {
		p = piece.Render(m.frame, p)
		smeared, walls := piece.Solid(m.frame, piece.Clear), piece.Render(m.frame, m.foreground)
		for _, d := range directions {
			p.Lines(d, func(line []int) {
				colour := uint8(piece.Clear)
				for _, i := range line {
					if p.Cells[i] != piece.Clear || blocked && walls.Cells[i] != piece.Clear {
						colour = p.Cells[i]
					}
					smeared.Cells[i] = grid.If(colour == piece.Clear, smeared.Cells[i], colour)
				}
			})
		}
		return smeared
	}
}

// repeat copies each piece in some directions until it leaves the frame, with a gap between copies.
func repeat(gap int, directions []image.Point) op {
	return func(m *Machine, memory []piece.Piece) []piece.Piece {
		copies := piece.Solid(m.frame, piece.Clear)
		for _, p := range memory {
			for _, d := range directions {
				for next := p; next.Box().Overlaps(m.frame); next = next.Moved(grid.Stride(p.Box(), d, gap)) {
					copies.Put(next)
				}
			}
		}
		return []piece.Piece{copies}
	}
}
