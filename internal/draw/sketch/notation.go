package sketch

import "strings"

// parse reads the notation of this package's tables. A knot is two digits, x
// then y, and the sign before it says how the pen gets there:
//
//	"00-09"         a dash draws a straight line
//	"00 54 09"      a space draws a curve, smooth with whatever it meets
//	"00 32 04,36"   a comma draws a curve that starts at a corner
//	"00 32 04;94"   a semicolon draws a straight line that starts at a corner
//	"00-99/90-09"   a slash lifts the pen
//
// A curve that ends on its stroke's first knot closes smoothly.
func parse(text string) []knot {
	var knots []knot
	for s := range strings.SplitSeq(text, "/") {
		stroke := make([]knot, (len(s)+1)/3)
		joins := []byte{'/'}
		for i := range stroke {
			stroke[i].at = point{float32(s[3*i] - '0'), float32(s[3*i+1] - '0')}
			if i > 0 {
				joins = append(joins, s[3*i-1])
			}
		}
		stroke[0].first = true
		setHandles(stroke, joins)
		knots = append(knots, stroke...)
	}
	return fit(knots)
}

func parseAll(texts ...string) [][]knot {
	all := make([][]knot, len(texts))
	for i, text := range texts {
		all[i] = parse(text)
	}
	return all
}

// setHandles bends each curve of a stroke as nearly into a circular arc as its
// neighbours allow. joins[i] is the sign before knot i.
func setHandles(s []knot, joins []byte) {
	last := len(s) - 1
	chord := func(i int) point { return s[i].at.sub(s[i-1].at) }
	straight := func(i int) bool { return joins[i] == '-' || joins[i] == ';' }
	// tangent is the direction in which curve i runs into curve j, or zero if
	// they meet at a corner.
	tangent := func(i, j int) point {
		if closed(s) && !straight(1) && !straight(last) {
			i, j = (i+last-1)%last+1, (j-1)%last+1
		}
		switch {
		case i < 1 || j > last || joins[j] == ',' || joins[j] == ';':
			return point{}
		case straight(i):
			return chord(i).unit()
		case straight(j):
			return chord(j).unit()
		}
		return chord(i).unit().add(chord(j).unit()).unit()
	}
	for i := 1; i <= last; i++ {
		c := chord(i).unit()
		mirror := func(t point) point { return c.times(2 * t.dot(c)).sub(t) }
		from, to := tangent(i-1, i), tangent(i, i+1)
		switch free := (point{}); {
		case straight(i) || from == free && to == free:
			from, to = c, c
		case from == free:
			from = mirror(to)
		case to == free:
			to = mirror(from)
		}
		reach := chord(i).length() * 2 / 3 / (1 + max(0, from.add(to).dot(c)/2))
		s[i-1].out, s[i].in = from.times(reach), to.times(-reach)
	}
}
