package fit

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/format/setfile"
)

func TestEveryNetworkRoundTrips(t *testing.T) {
	d := small(40, func(set []object) float64 { return float64(len(set)) })
	untrained(t, d, func(m *Model) {
		data, err := m.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		loaded, err := Unmarshal(data)
		if err != nil {
			t.Fatalf("%s: %v", m.Network, err)
		}
		if got, want := predict(t, loaded, d.Sets), predict(t, m, d.Sets); !slices.Equal(got, want) {
			t.Errorf("%s answers %v once loaded, and %v before", m.Network, got, want)
		}
	})
}

// fixture is a model of the distance between the closest two numbers from 0 to 29.
func fixture(tb testing.TB) []byte {
	tb.Helper()
	return stored(tb, "closest-v1.json")
}

func stored(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestVersion1(t *testing.T) {
	m, err := Unmarshal(fixture(t))
	if err != nil {
		t.Fatal(err)
	}
	sets := []setfile.Set{{Objects: []object{{3}, {20}, {14}}}, {Objects: []object{{9}, {1}, {9}, {25}}}, {Objects: []object{{28}, {16}}}}
	if got, want := predict(t, m, sets), []float64{6, 0, 12}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVersion2(t *testing.T) {
	for name, c := range map[string]struct {
		sets string
		want []float64 // the probability of the first class, or else the answer
	}{
		"visits-v2.json": {"set,minutes,day,place\na,50,2024-03-02,p1\na,,2024-03-03,p99\nb,5,2024-03-05,p2\nb,30,,p4\n", []float64{0.0006, 0.9985}},
		"blanks-v2.json": {"set,n,colour\na,,red\na,20,red\na,,blue\nb,15,red\n", []float64{2, 0}},
	} {
		m, err := Unmarshal(stored(t, name))
		if err != nil {
			t.Fatal(err)
		}
		sets := read(t, c.sets, &m.Schema).Sets
		got := predict(t, m, sets)
		if p, err := m.Probabilities(t.Context(), sets); err == nil && m.Classes() != nil {
			got = []float64{p[0][0], p[1][0]}
		}
		if !near(got, c.want) {
			t.Errorf("%s gives %v, want %v", name, got, c.want)
		}
	}
}

// withChecksum returns a file with the checksum that its fields now have.
func withChecksum(data []byte) []byte {
	return regexp.MustCompile(`"checksum":"\w*"`).ReplaceAllLiteral(data, []byte(`"checksum":"`+fieldsChecksum(data)+`"`))
}

func TestDamagedFiles(t *testing.T) {
	for _, c := range [][3]string{
		{`"version":1`, `"version":3`, "is a model of version 3"},
		{`"format":"likewise-align"`, `"format":"other"`, "is not a whole model file"},
		{`"width":16`, `"width":1000000000`, "sizes do not agree"},
		{`"width":16`, `"width":8`, "has shape"},
		{`"outputs":1`, `"outputs":3`, "sizes do not agree"},
		{`"feature":0`, `"feature":1`, "no known feature"},
		{`"pairs":"max"`, `"pairs":"mode"`, "pooling is unknown"},
		{`"gated"`, `"fenced"`, "has no network"},
	} {
		_, err := Unmarshal(bytes.Replace(fixture(t), []byte(c[0]), []byte(c[1]), 1))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestChecksumCoversEveryField(t *testing.T) {
	m, err := Unmarshal(fixture(t))
	if err != nil {
		t.Fatal(err)
	}
	sound, err := m.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, sound, "", "\t") // or else it is empty, and does not load
	if _, err := Unmarshal(indented.Bytes()); err != nil {
		t.Errorf("an indented file: %v", err)
	}
	zeroed := slices.Clone(sound)
	copy(zeroed[len(zeroed)-100:], "AAAAAAAAAAAAAAAA")
	for name, data := range map[string][]byte{
		"weights": zeroed,
		"field":   bytes.Replace(sound, []byte(`"whole":true`), []byte(`"whole":false`), 1),
	} {
		if _, err := Unmarshal(data); err == nil || !strings.Contains(err.Error(), "checksum") {
			t.Errorf("with changed %s got %v, want it called damaged", name, err)
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(fixture(f))
	f.Add(stored(f, "visits-v2.json"))
	f.Add([]byte(`{"format":"likewise-align","version":1,"schema":{"features":[{}]},"lab":{"design":{"network":"gnn","features":2,"objects":3,"width":2},` +
		`"scaling":{"centres":[0,0],"scales":[1,1]},"terms":[{"view":"own"}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Unmarshal(withChecksum(data))
		if err != nil {
			return
		}
		o := make(object, len(m.Schema.Features))
		answers, _ := m.Predict(t.Context(), []setfile.Set{{}, {Objects: []object{o, o}}})
		for _, answer := range answers {
			if m.Schema.Answer.Format(answer) == "NaN" {
				t.Error("the answer is not a number")
			}
		}
	})
}
