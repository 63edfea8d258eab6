package clipart

import (
	"image/color"
	"slices"
	"testing"
)

func TestDrawingsDifferAndRepeat(t *testing.T) {
	seen := map[string]string{}
	for _, name := range slices.Concat(Names, []string{"", "wug", "dax", "Wug"}) {
		m := Draw(name, nil)
		if got := max(m.Rect.Dx(), m.Rect.Dy()); got != Side {
			t.Errorf("%q is %d pixels long, want %d", name, got, Side)
		}
		if !slices.Equal(m.Pix, Draw(name, nil).Pix) {
			t.Errorf("%q changes from one drawing to the next", name)
		}
		if other, ok := seen[string(m.Pix)]; ok {
			t.Errorf("%q looks like %q", name, other)
		}
		seen[string(m.Pix)] = name
	}
}

func TestColourKeepsTheOutline(t *testing.T) {
	teal := color.NRGBA{0, 0x80, 0x80, 0xff}
	for _, name := range append(slices.Clone(Names), "wug") {
		own, m := Draw(name, nil), Draw(name, &teal)
		exact := false
		for y := range m.Rect.Dy() {
			for x := range m.Rect.Dx() {
				c := m.NRGBAAt(x, y)
				exact = exact || c == teal
				if c.A != own.NRGBAAt(x, y).A || c.G != c.B || c.R > c.G {
					t.Fatalf("%s in teal has %v at (%d, %d)", name, c, x, y)
				}
			}
		}
		if !exact {
			t.Errorf("%s in teal has no teal", name)
		}
	}
}
