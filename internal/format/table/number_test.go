package table

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestNumerals(t *testing.T) {
	for _, c := range []struct {
		cell string
		mark byte
		want float64
		unit string
	}{
		{"₹1,23,456.5", '.', 123456.5, "₹"},
		{"Rs.12", '.', 12, "Rs."},
		{"Rs. 1,200", '.', 1200, "Rs."},
		{"$.50", '.', 0.5, "$"},
		{"US$ -5", 0, -5, "US$"},
		{"$ (5.25)", '.', -5.25, "$"},
		{"$5 USD", 0, 5, "USD"},
		{"R$ 1.234,5", ',', 1234.5, "R$"},
		{"R 12", 0, 12, "R"},
		{"CHF 1’234.50", '.', 1234.5, "CHF"},
		{"\u22121\u202f234,5\u00a0zł", ',', -1234.5, "zł"},
		{"12€", 0, 12, "€"},
		{"1200円", 0, 1200, "円"},
		{"12,5-", ',', -12.5, ""},
		{"12,5 %", ',', 0.125, ""},
		{"%12", 0, 0.12, ""},
		{"+1.5E-2", '.', 0.015, ""},
		{"-3.5°C", '.', -3.5, "°C"},
		{"7m2", 0, 7, "m2"},
		{"3 eggs", 0, 3, "eggs"},
		{"１２．５", '.', 12.5, ""},
		{"١٢", 0, 12, ""},
	} {
		n, ok := ParseNumeral(c.cell)
		if v, err := n.Value(c.mark); !ok || err != nil || v != c.want || n.Unit != c.unit {
			t.Errorf("%q: got %v in %q (%t, %v), want %v in %q", c.cell, v, n.Unit, ok, err, c.want, c.unit)
		}
	}
	for _, cell := range []string{"", "$", "A1", "R1", "A-1", "1st", "2B", "1.2k", "5+", ">5", "1-2", "1/2", "12:30", "2026-01-02", "1.2.3", "10²", "1 2", "--1", "(-1)", "$5%", "about 5", "0x10"} {
		if n, ok := ParseNumeral(cell); ok {
			t.Errorf("%q is taken for %+v", cell, n)
		}
	}
}

func FuzzNumeral(f *testing.F) {
	for _, cell := range []string{"1", "-1.5", "(R$ 1.234,5)", "1e3 kg", "5 %"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		n, ok := ParseNumeral(cell)
		if !ok {
			return
		}
		point, errPoint := n.Value('.')
		comma, errComma := n.Value(',')
		if errPoint != nil && errComma != nil || math.IsNaN(point) || math.IsNaN(comma) {
			t.Fatalf("has no value: %v, %v", errPoint, errComma)
		}
		if v, err := n.Value(0); err == nil && (v != point || v != comma) {
			t.Fatalf("is %v without a mark, but %v and %v with one", v, point, comma)
		}
	})
}

func TestTheFastPathAgreesWithThePatterns(t *testing.T) {
	const alphabet = "00123456789..,,-"
	rng, plain := rand.New(rand.NewPCG(1, 1)), 0
	for range 20_000 {
		cell := make([]byte, rng.IntN(9))
		for i := range cell {
			cell[i] = alphabet[rng.IntN(len(alphabet))]
		}
		fast, ok := plainNumeral(string(cell))
		if !ok {
			continue
		}
		plain++
		slow, ok := matchNumeral(string(cell))
		for _, mark := range []byte{0, '.', ','} {
			got, err := fast.Value(mark)
			want, wantErr := slow.Value(mark)
			if !ok || fast.point != slow.point || fast.comma != slow.comma || got != want || (err == nil) != (wantErr == nil) {
				t.Fatalf("%s with the mark %q: got %v and %v, want %v and %v", cell, mark, got, err, want, wantErr)
			}
		}
	}
	if plain < 1000 {
		t.Errorf("only %d cells took the fast path", plain)
	}
}
