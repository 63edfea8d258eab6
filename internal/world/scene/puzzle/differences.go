package puzzle

import (
	"context"
	"slices"

	"github.com/likewise/likewise/internal/task"
	"github.com/likewise/likewise/internal/world/scene/role"
)

// Differences counts the visible differences between each two pictures of figures, such as the shading of a part, or
// the size of a group of like parts. It is 0 only if no reading finds any. It returns nil if no reading suits them.
func Differences(ctx context.Context, pictures []task.Board) ([][]int, error) {
	p, err := read(ctx, task.Task{Layout: task.Layout{Form: task.Odd}, Choices: [][]task.Board{pictures}})
	if err != nil {
		return nil, err
	}
	plain := p.cheapestView()
	if plain == nil {
		return nil, nil
	}
	grouped, views := plain.withGroups(), p.distinctViews()
	counts := make([][]int, len(pictures))
	for i := range counts {
		counts[i] = make([]int, len(pictures))
		for j := range i {
			n := plain.differences(i, j)
			if n > 1 {
				n = max(1, min(n, grouped.differences(i, j)))
			}
			for _, v := range views {
				if n == 0 {
					n = min(1, v.differences(i, j))
				}
			}
			counts[i][j], counts[j][i] = n, n
		}
	}
	return counts, ctx.Err()
}

// differences compares two choices. It leaves out what follows from another difference in the same part:
// a new shape has its own centre, and a black one has no line to see.
func (v *view) differences(i, j int) (n int) {
	const plainlySmaller = 0.7 // a ratio of sizes that counts even between unlike shapes, which [role.Compare] allows more
	all := role.Compare(v.Choices[0][i], v.Choices[0][j], 0, v.kinds.Pixel)
	for _, d := range all {
		also := func(t role.Trait) bool {
			return slices.ContainsFunc(all, func(o role.Difference) bool { return o.Wanted == d.Wanted && o.Trait == t })
		}
		switch {
		case d.Found == nil, d.Wanted == nil:
			n++
		case d.Trait == role.Line && also(role.Fill), d.Trait == role.Place && also(role.Shape):
		case d.Trait == role.Shape && !also(role.Size) && min(d.Wanted.Size, d.Found.Size) < plainlySmaller*max(d.Wanted.Size, d.Found.Size):
			n += 2
		default:
			n++
		}
	}
	return n
}
