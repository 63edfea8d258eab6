package latent

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/world/paper/exact"
)

// The fixture was saved by the first version of the format, and must never be rewritten.
const fixture = "testdata/version1.safetensors"

func TestVersion1StillLoads(t *testing.T) {
	m, err := Load(fixture)
	if err != nil {
		t.Fatal(err)
	}
	for i := range m.Transforms {
		if want := m.exactly(exact.Transforms[i], m.Symbols()); !slices.Equal(m.Table()[i], want) {
			t.Errorf("%s: got %v; want %v", m.Transforms[i], m.Table()[i], want)
		}
	}
}

func readFixture(tb testing.TB) []byte {
	tb.Helper()
	data, err := os.ReadFile(fixture)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestUnmarshalRefuses(t *testing.T) {
	data := readFixture(t)
	for want, edit := range map[string][2]string{
		"needs a newer likewise": {`"version":"1"`, `"version":"2"`},
		"not a likewise model":   {"likewise-paper", "somebody-elses"},
		"hidden is -2":           {`hidden\":32`, `hidden\":-2`},
		"encoder.0.weight":       {`hidden\":32`, `hidden\":33`},
		"shapes[1]":              {"square", "circle"},
		"transforms[0]":          {`\"shift-left`, `\"shift left`},
	} {
		bad := bytes.Replace(data, []byte(edit[0]), []byte(edit[1]), 1)
		if _, err := Unmarshal(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v; want %q", edit[1], err, want)
		}
	}
}

func TestZeroedWeightsAreCalledDamaged(t *testing.T) {
	bad := slices.Clone(embedded)
	clear(bad[len(bad)/2:])
	if _, err := Unmarshal(bad); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v, want the file called damaged", err)
	}
}

func FuzzUnmarshal(f *testing.F) {
	data := readFixture(f)
	f.Add(data)
	f.Add(data[:len(data)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Unmarshal(data)
		if err != nil {
			return
		}
		for _, s := range slices.Concat(m.Table()...) {
			if s.Class() > m.Unseen() {
				t.Errorf("the table holds class %d", s.Class())
			}
		}
	})
}

// So the embedded file is what training writes, checksum and all.
func TestEmbeddedFileIsAsMarshalWritesIt(t *testing.T) {
	loaded, err := Default()
	if err != nil {
		t.Fatal(err)
	}
	if data, err := loaded.Marshal(); err != nil || !bytes.Equal(data, embedded) {
		t.Errorf("got other bytes, and error %v", err)
	}
}
