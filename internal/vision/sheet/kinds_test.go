package sheet

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/vision/raster"
)

// polygon is a solid figure, whose sides tell it from the others.
func polygon(sides int) piece {
	const size = 60
	return shape(size, size, color.Black, func(x, y float64) bool {
		step := 2 * math.Pi / float64(sides)
		off := math.Remainder(math.Atan2(x-size/2, size/2-y)-step/2, step)
		return math.Hypot(x-size/2, y-size/2)*math.Cos(off) < size/2*math.Cos(step/2)
	})
}

// tab has the shape of the pieces of Raven's matrices.
func tab(w, h int, fill color.Color) piece {
	within := func(margin float64) func(x, y float64) bool {
		return func(x, y float64) bool {
			off := math.Abs(y - float64(h)/2)
			return off < float64(h)/2-margin && x > margin+float64(h)/8-off/4 && x < float64(w)-1.3*margin-off*0.7
		}
	}
	return over(shape(w, h, color.Black, within(0)), shape(w, h, fill, within(2)), 0, 0)
}

func outlineOf(puzzles []Puzzle) string {
	var found []string
	for _, p := range puzzles {
		choices, labels := slices.Concat(p.Choices...), ""
		for _, c := range choices {
			labels += c.Label
		}
		found = append(found, strings.TrimSpace(fmt.Sprintf("%s %v %d+%d %s", p.Number, p.Form, len(p.All())-len(choices), len(choices), labels)))
	}
	return strings.Join(found, ", ")
}

func TestKindsOfPage(t *testing.T) {
	t.Parallel()
	s := randomStyle(t, seeded(1))
	s.ink, s.text = color.Gray{}, 20
	tint := color.RGBA{200, 235, 210, 255}
	cell := func(w, h int, content piece) piece {
		return over(border(image.Pt(w, h), 2, 0, 0, color.Black), content, 0.5, 0.5)
	}
	// row returns n figures, each as dress makes it.
	row := func(n, gap, first int, dress func(i int, figure piece) piece) piece {
		var pieces []piece
		for i := range n {
			pieces = append(pieces, dress(i, polygon(5+(first+i)%4)))
		}
		return stack(horizontal, gap, 0.5, pieces...)
	}
	bare := func(_ int, figure piece) piece { return figure }
	rows := func(n, gap int, each func(i int) piece) piece {
		var pieces []piece
		for i := range n {
			pieces = append(pieces, each(i))
		}
		return stack(vertical, gap, 0, pieces...)
	}
	for name, test := range map[string]struct {
		page piece
		want string
	}{
		"rows with tick boxes": {
			stack(vertical, 40, 0, s.print("Tick the shape that is different"), rows(3, 50, func(i int) piece {
				return row(4, 70, i, func(_ int, figure piece) piece {
					return stack(vertical, 14, 0.5, figure, border(image.Pt(18, 18), 1.5, 0, 0, color.Black))
				})
			})),
			"odd one out 0+4, odd one out 0+4, odd one out 0+4",
		},
		"lines to draw on": {
			rows(3, 70, func(i int) piece {
				choices := padded(row(3, 30, i+1, bare), 18)
				return stack(horizontal, 30, 0.5, row(4, 30, i, bare), over(space(60, 60), bar(60, 2, color.Black), 0, 1), cell(choices.size.X, choices.size.Y, choices))
			}),
			"series 4+3, series 4+3, series 4+3",
		},
		"a table with headings": {
			stack(vertical, -2, 1, row(4, -2, 0, func(i int, _ piece) piece { return cell(100, 36, s.print("ABCD"[i:i+1])) }), rows(3, -2, func(i int) piece {
				return stack(horizontal, -2, 0, cell(50, 100, s.print(fmt.Sprint(i+4))), row(4, -2, i, func(_ int, figure piece) piece { return cell(100, 100, figure) }))
			})),
			"4 odd one out 0+4 ABCD, 5 odd one out 0+4 ABCD, 6 odd one out 0+4 ABCD",
		},
		"labels in bands": {
			row(5, 20, 0, func(i int, figure piece) piece {
				band := over(bar(100, 28, color.Gray{40}), printed(s.font, 20, color.White, "ABCDE"[i:i+1]), 0.5, 0.5)
				return stack(vertical, -2, 0, band, cell(100, 100, figure))
			}),
			"odd one out 0+5 ABCDE",
		},
		"tabs": {
			stack(vertical, 50, 0.5,
				cell(420, 300, stack(vertical, 50, 0, stack(horizontal, 130, 0, polygon(5), polygon(6)), stack(horizontal, 80, 0.5, polygon(7), tab(160, 100, color.White)))),
				rows(2, 20, func(r int) piece {
					return row(3, 30, r, func(i int, figure piece) piece {
						return stack(vertical, 8, 0.5, s.print(fmt.Sprint(3*r+i+1)), over(tab(144, 90, tint), figure, 0.4, 0.5))
					})
				})),
			"matrix 3+6 123456",
		},
	} {
		found := find(t, render(padded(test.page, 40), color.White), Options{}).Puzzles
		if got := outlineOf(found); got != test.want {
			t.Errorf("%s: found %q, want %q", name, got, test.want)
		}
		for _, p := range found {
			for _, panel := range p.All() {
				pixels, _ := raster.Read(t.Context(), panel.Picture, 1)
				if marks := (surface{pixels, usualInk}).whole().marks; len(marks) != 1 || marks[0].Box.Dx() > 62 {
					t.Errorf("%s: the panel at %v shows more than its figure", name, panel.Box)
				}
			}
		}
	}
}
