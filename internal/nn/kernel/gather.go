package kernel

// A Gathering is the messages of a sparse graph, grouped by the node that receives them. Message i is row Senders[i]
// of X plus row i of Offsets. Both matrices have Cols columns, and lie one row after another.
type Gathering struct {
	X, Offsets []float32
	Cols       int
	Senders    []int
	Ends       []int // the message before which each group stops; none is empty
}

// gatherStrip is how many columns the assembly takes at once. Their maxima and winners fill half of AVX2's registers.
const gatherStrip = 32

// A gatherPanel is one strip of a [Gathering]. Its slices start at the strip's first column.
type gatherPanel struct {
	dst     []float32
	winners []int32
	Gathering
}

// GatherMax sets each row of dst to the greatest of a group's messages, column by column, and winners to the index of
// the first message that has that value. No message is ever stored, so it reads each number once.
func GatherMax(dst []float32, winners []int32, g Gathering) {
	g.check(len(dst), len(winners))
	done := 0
	for ; active.gatherMax != nil && len(g.Ends) > 0 && done+gatherStrip <= g.Cols; done += gatherStrip {
		p := gatherPanel{dst[done:], winners[done:], g}
		p.X, p.Offsets = g.X[done:], g.Offsets[done:]
		active.gatherMax(p)
	}
	if done < g.Cols {
		gatherMax(dst, winners, g, done)
	}
}

func (g *Gathering) check(results, winners int) {
	last := 0
	for _, end := range g.Ends {
		if end <= last {
			panic("kernel: a group has no messages")
		}
		last = end
	}
	if last != len(g.Senders) || len(g.Offsets) != last*g.Cols || results != len(g.Ends)*g.Cols || winners != results {
		panic("kernel: a gathering's sizes do not agree")
	}
	rows := uint(len(g.X) / g.Cols)
	for _, sender := range g.Senders {
		if uint(sender) >= rows {
			panic("kernel: a message has no sender")
		}
	}
}

// gatherMax is the portable version, for the columns from first on.
func gatherMax(dst []float32, winners []int32, g Gathering, first int) {
	row := func(m []float32, i int) []float32 { return m[i*g.Cols+first : (i+1)*g.Cols] }
	start := 0
	for group, end := range g.Ends {
		best := row(dst, group)
		winner := winners[group*g.Cols+first:][:len(best)]
		for i := start; i < end; i++ {
			x, offsets := row(g.X, g.Senders[i])[:len(best)], row(g.Offsets, i)[:len(best)]
			for c := range best {
				if v := x[c] + offsets[c]; i == start || v > best[c] {
					best[c], winner[c] = v, int32(i)
				}
			}
		}
		start = end
	}
}
