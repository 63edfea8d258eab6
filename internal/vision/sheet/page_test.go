package sheet

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/task"
)

var fonts = [][]byte{goregular.TTF, gobold.TTF, gomono.TTF}

// A style is one way to set puzzles on a page.
type style struct {
	font                             *opentype.Font
	side, gap, pen, text             int
	radius, choiceScale              float64
	paper, ink, line                 color.Gray
	question, choices                string // how their panels are framed
	blank, connector, placing        string
	alphabet, label, labelAt         string
	number                           string
	wrap, heading, divider, enclosed bool
}

func pick[T any](rng *rand.Rand, values ...T) T { return values[rng.IntN(len(values))] }

func randomStyle(tb testing.TB, rng *rand.Rand) style {
	tb.Helper()
	f, err := opentype.Parse(pick(rng, fonts...))
	if err != nil {
		tb.Fatal(err)
	}
	side := 80 + rng.IntN(70)
	s := style{
		font: f, side: side, gap: side * (8 + rng.IntN(25)) / 100, pen: 1 + rng.IntN(3), text: side * (14 + rng.IntN(8)) / 100,
		radius: pick(rng, 0, 0, 0.1*float64(side)), choiceScale: pick(rng, 1, 1, 0.8),
		paper: color.Gray{255}, line: color.Gray{pick[uint8](rng, 0, 0, 120, 190)},
		question: pick(rng, "frames", "frames", "shared", "none", "cards"),
		blank:    pick(rng, "?", "?", "?", "empty", "dashed"), connector: pick(rng, "arrows", "colons", "words"),
		placing:  pick(rng, "below", "below", "right"),
		alphabet: pick(rng, "ABCDEFGH", "abcdefgh", "12345678"), label: pick(rng, "%s", "%s", "(%s)", "%s)", "%s.", "ring", ""),
		labelAt: pick(rng, "below", "below", "above", "left", "inside"), number: pick(rng, "%d.", "%d.", "Q%d", "Question %d", ""),
		wrap: rng.IntN(3) == 0, heading: rng.IntN(2) == 0, divider: rng.IntN(3) == 0, enclosed: rng.IntN(5) == 0,
	}
	s.choices = pick(rng, s.question, s.question, "frames", "none")
	if s.question == "cards" || s.choices == "cards" {
		s.paper = color.Gray{pick[uint8](rng, 30, 220)}
		s.question, s.choices, s.ink = "cards", "cards", color.Gray{either[uint8](s.paper.Y < 128, 240, 0)}
	}
	if s.question == "none" && s.blank == "empty" {
		s.blank = "?"
	}
	if s.choices == "none" && s.labelAt == "inside" || s.choices == "shared" && s.labelAt != "inside" {
		s.labelAt, s.wrap = "below", false
	}
	if s.choices == "none" || s.question == "none" {
		s.choiceScale = 1
	}
	return s
}

func (s style) print(text string) piece { return printed(s.font, s.text, s.ink, text) }

// panel draws a figure, or the blank if it is nil, and records its place.
func (s style) panel(figure image.Image, framing string, side int, place *image.Rectangle) piece {
	size := image.Pt(side, side)
	p := space(side, side)
	if framing == "cards" {
		p = border(size, float64(side), s.radius, 0, color.White)
	}
	dash := 0
	switch {
	case figure != nil:
		inner := side - 2*s.pen - int(s.radius/2)
		p = over(p, piece{image.Pt(inner, inner), func(page *image.RGBA, at image.Point) {
			draw.BiLinear.Scale(page, image.Rect(0, 0, inner, inner).Add(at), figure, figure.Bounds(), draw.Src, nil)
		}}, 0.5, 0.5)
	case s.blank == "?":
		p = over(p, printed(s.font, side*2/5, color.Gray{s.line.Y / 2}, "?"), 0.5, 0.5)
	case s.blank == "dashed":
		dash = 12
	}
	if framing == "frames" || framing == "shared" || dash > 0 && framing == "none" {
		p = over(p, border(size, float64(s.pen), either(framing == "shared", 0, s.radius), dash, s.line), 0, 0)
	}
	return piece{size, func(page *image.RGBA, at image.Point) {
		p.draw(page, at)
		*place = image.Rectangle{Max: size}.Add(at)
	}}
}

func (s style) grid(panels []piece, columns int, framing string) piece {
	gap := either(framing == "shared", -s.pen, s.gap)
	var rows []piece
	for row := range slices.Chunk(panels, columns) {
		rows = append(rows, stack(horizontal, gap, 0, row...))
	}
	return stack(vertical, gap, 0, rows...)
}

func (s style) labelled(p piece, text string) piece {
	if s.label == "" {
		return p
	}
	label := s.print(fmt.Sprintf(either(s.label == "ring", "%s", s.label), text))
	if s.label == "ring" && s.labelAt != "inside" {
		ring := s.text * 3 / 2
		label = over(border(image.Pt(ring, ring), 1.3, float64(ring)/2, 0, s.ink), label, 0.5, 0.5)
	}
	switch s.labelAt {
	case "above":
		return stack(vertical, s.text/3, 0.5, label, p)
	case "left":
		return stack(horizontal, s.text/3, 0.5, over(space(2*s.text, s.text), label, 1, 0), p)
	case "inside":
		return over(p, printed(s.font, s.text*2/3, color.Black, text), 0.06, 0.05)
	}
	return stack(vertical, s.text/3, 0.5, p, label)
}

// set lays out one puzzle. Drawing the piece fills in the places of want.
func (s style) set(given task.Task, number int) (_ piece, want *Puzzle) {
	want = &Puzzle{}
	figures, panels := given.All(), make([]Panel, len(given.All()))
	want.Parts = task.Split(given, panels)
	asked := len(figures) - len(given.Choices[0])
	framing := either(given.Form == task.Analogy && s.question == "shared", "frames", s.question)
	var cells, choices []piece
	for i, f := range figures {
		if i < asked {
			cells = append(cells, s.panel(f.Picture, framing, s.side, &panels[i].Box))
			continue
		}
		text := string(s.alphabet[i-asked])
		panels[i].Label = either(s.label == "", "", text)
		choices = append(choices, s.labelled(s.panel(f.Picture, s.choices, int(s.choiceScale*float64(s.side)), &panels[i].Box), text))
	}
	wrap := s.wrap && choices != nil && (given.Form != task.Odd || s.label != "")
	body := s.grid(choices, either(wrap, (len(choices)+1)/2, max(len(choices), 1)), s.choices)
	if given.Form != task.Odd {
		blank := s.panel(nil, framing, s.side, &want.Blank.Box)
		var question piece
		if given.Form == task.Analogy {
			head := arrow(s.side/3, s.side/7, s.ink)
			links := map[string][2]piece{"arrows": {head, s.print(":")}, "colons": {s.print(":"), s.print("::")}, "words": {s.print("is to"), s.print("as")}}[s.connector]
			question = stack(horizontal, s.side/10, 0.5, cells[0], links[0], cells[1], links[1], cells[2], links[0], blank)
		} else {
			question = s.grid(slices.Insert(cells, given.Missing, blank), given.Columns, framing)
		}
		axis, divider := either(s.placing == "right", horizontal, vertical), space(1, 1)
		if s.divider {
			divider = either(axis == horizontal, bar(2, question.size.Y*6/5, s.line), bar(body.size.X, 2, s.line))
		}
		body = stack(axis, s.gap/2+s.side/5, either(axis == horizontal && !wrap, 0.5, 0), question, divider, body)
	}
	var title string
	if s.number != "" {
		want.Number, title = fmt.Sprint(number), fmt.Sprintf(s.number, number)
	}
	switch {
	case s.heading:
		body = stack(vertical, s.text, 0, s.print(title+" Choose the best figure for this question."), body)
	case len(title) > 4:
		body = stack(vertical, s.text, 0, s.print(title), body)
	default:
		body = stack(horizontal, s.text, 0, over(space(2*s.text, s.text), s.print(title), 0, 0), body)
	}
	if s.enclosed {
		body = padded(body, s.side/4)
		body = over(body, border(body.size, 2, s.radius, 0, s.line), 0, 0)
	}
	return body, want
}

// A source makes the pictures of a random puzzle.
type source func(testing.TB, *rand.Rand) task.Task

func generated(tb testing.TB, rng *rand.Rand) task.Task {
	tb.Helper()
	p, err := puzzle.Settings{}.Puzzle(tb.Context(), rng)
	if err != nil {
		tb.Fatal(err)
	}
	look := puzzle.Clean
	look.Side, look.Frame, look.Pen = 160, 0, 1.3
	return p.Task(look, rng)
}

// randomPage returns a page of puzzles in a random style, and what should be found on it.
func randomPage(tb testing.TB, rng *rand.Rand, puzzles int, from source) (*image.RGBA, []*Puzzle, style) {
	tb.Helper()
	s := randomStyle(tb, rng)
	page, want := s.page(tb, rng, puzzles, from)
	return page, want, s
}

func (s style) page(tb testing.TB, rng *rand.Rand, puzzles int, from source) (*image.RGBA, []*Puzzle) {
	tb.Helper()
	var pieces []piece
	var want []*Puzzle
	first := 1 + rng.IntN(12)
	for i := range puzzles {
		p, w := s.set(from(tb, rng), first+i)
		pieces, want = append(pieces, p), append(want, w)
	}
	return render(padded(stack(vertical, s.side*(70+rng.IntN(40))/100, 0, pieces...), s.side/3), s.paper), want
}

// misplaced says how the puzzles that were found differ from the true ones in form or in their panels, if they do.
func misplaced(got []Puzzle, want []*Puzzle) string {
	if len(got) != len(want) {
		return fmt.Sprintf("%d puzzles, want %d", len(got), len(want))
	}
	for i, w := range want {
		g := got[i]
		if g.Layout != w.Layout || len(g.All()) != len(w.All()) {
			return fmt.Sprintf("puzzle %d: %+v of %d panels, want %+v of %d", i, g.Layout, len(g.All()), w.Layout, len(w.All()))
		}
		for j, p := range w.All() {
			if box := g.All()[j].Box; !holdsCentre(p.Box.Inset(p.Box.Dx()/4), box) || !holdsCentre(box, p.Box) {
				return fmt.Sprintf("puzzle %d: panel %d at %v, want %v", i, j, box, p.Box)
			}
		}
	}
	return ""
}

// misread is like misplaced, for the numbers and labels of puzzles that were found rightly.
func misread(got []Puzzle, want []*Puzzle) string {
	text := func(p Puzzle) string {
		return fmt.Sprint(p.Number, task.Map(p.Parts, func(p Panel) string { return p.Label }).Choices)
	}
	for i, w := range want {
		if text(got[i]) != text(*w) {
			return fmt.Sprintf("puzzle %d: %s, want %s", i, text(got[i]), text(*w))
		}
	}
	return ""
}
