package whole

import (
	"image"
	"math/bits"
	"slices"
	"strconv"

	"github.com/likewise/likewise/internal/world/grid"
	"github.com/likewise/likewise/internal/world/grid/whole/syntax"
)

// holeNames are the roles, and then "any", for whichever colour works.
var holeNames = slices.Concat(syntax.Roles, []string{"any"})

// readRestore reads the colour of the holes. With "-block", only its largest box is a hole. With ":patch", the output is
// only the bounding box of the holes.
func readRestore(r *syntax.Reader) rule {
	role, block := grid.Role(r.Index(holeNames...)), r.Option("-block")
	kind, patch := syntax.Choose(r.After(":"), motionKinds...), r.Option(":patch")
	apply := func(g grid.Grid) (grid.Grid, bool) {
		for _, hole := range holeColours(g, role) {
			box := g.BoxOf(1 << hole)
			if block {
				box = g.LargestBox(1<<hole, true)
			}
			holed, _ := grid.Draw(g.W, g.H, func(x, y int) uint8 {
				return grid.If(g.At(x, y) == hole && image.Pt(x, y).In(box), grid.None, g.At(x, y))
			})
			if ip := newInpainter(holed); !box.Empty() && ip.fill(ip.motions(kind.name)) {
				return ip.Crop(grid.If(patch, box, g.Bounds()))
			}
		}
		return g, false
	}
	hole := grid.If(block, "the largest block of ", "the cells of ") + rolePhrase(role)
	return rule{
		transform: apply, cost: 1.5 + grid.CostIf(role == grid.Roles, 0.2) + grid.CostIf(block, 0.5), work: 1000,
		phrases: []string{hole, kind.phrase, grid.If(patch, ", and keep only that patch", "")},
	}
}

// holeColours returns the colour that has a role or, for "any", the three most solid colours.
func holeColours(g grid.Grid, role grid.Role) (colours []uint8) {
	if role != grid.Roles {
		return []uint8{role.In(g)}
	}
	layers := g.ByColour(grid.None)
	slices.SortStableFunc(layers, func(a, b grid.Region) int { return solidity(g, b) - solidity(g, a) })
	for _, layer := range layers[:min(len(layers), 3)] {
		colours = append(colours, g.Cells[layer.Cells[0]])
	}
	return colours
}

// solidity is about the share of a colour's cells that have the same colour to the right and below, in 1,024ths. A
// solid rectangle gets a bonus of a half.
func solidity(g grid.Grid, layer grid.Region) (n int) {
	for _, i := range layer.Cells {
		n += grid.OneIf(i+g.W < len(g.Cells) && g.Cells[i+1] == g.Cells[i] && g.Cells[i+g.W] == g.Cells[i])
	}
	return n<<10/len(layer.Cells) + grid.OneIf(len(layer.Cells) == grid.Area(layer.Box))<<9
}

// possibleHoles returns the colours that could be the hole in an example: the only one that changes, or those whose box
// has the output's size.
func possibleHoles(in, out grid.Grid, block bool) (holes grid.Palette) {
	var changed grid.Palette
	for i, colour := range grid.If(grid.SameSize(in, out), in.Cells, nil) {
		changed |= grid.Palette(grid.OneIf(colour != out.Cells[i])) << colour
	}
	for _, r := range in.ByColour(grid.None) {
		colour, possible := in.Cells[r.Cells[0]], false
		switch {
		case grid.SameSize(in, out):
			possible = changed == 1<<colour && (block && 2*len(r.Cells) < len(in.Cells) || !slices.Contains(out.Cells, colour))
		case block:
			possible = len(r.Cells) >= len(out.Cells) && in.LargestBox(1<<colour, true).Size() == out.Size()
		default:
			possible = r.Box.Size() == out.Size() && 2*len(r.Cells) > grid.Area(r.Box)
		}
		holes |= grid.Palette(grid.OneIf(possible)) << colour
	}
	return holes
}

func induceRestore(c *collector) {
	if !c.sameSize && !c.shrinks() {
		return
	}
	for _, block := range []bool{false, true} {
		shared := grid.AllColours
		possible := c.all(func(in, out grid.Grid) bool {
			holes := possibleHoles(in, out, block)
			shared &= holes
			return holes != 0
		})
		hole := grid.If(shared == 0, "any", strconv.Itoa(bits.TrailingZeros16(shared)))
		for _, kind := range motionKinds {
			if possible && !c.solved() {
				c.try("%s%s:%v%s", hole, grid.If(block, "-block", ""), kind, grid.If(c.sameSize, "", ":patch"))
			}
		}
	}
}
