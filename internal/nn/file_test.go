package nn

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
)

func load(data []byte, p *Params) error {
	f, err := Unmarshal(data)
	if err != nil {
		return err
	}
	return f.Load(p)
}

// file lays out a safetensors file without the library.
func file(header string, values ...float32) []byte {
	data := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return data
}

// fixtureHeader describes the weights of fixtureParams.
const fixtureHeader = `{"__metadata__":{"format":"1"},` +
	`"a.bias":{"dtype":"F32","shape":[1],"data_offsets":[0,4]},` +
	`"a.weight":{"dtype":"F32","shape":[2,1],"data_offsets":[4,12]}}`

func fixtureParams() *Params {
	p := new(Params)
	p.Dense("a", 2, 1)
	return p
}

func edited(from, to string) []byte {
	return file(strings.Replace(fixtureHeader, from, to, 1), 1, 2, 3)
}

// summedHeader is fixtureHeader with a checksum, which Python's zlib.crc32 gave.
var summedHeader = strings.Replace(fixtureHeader, `{"format"`, `{"checksum":"deecabf5","format"`, 1)

func TestFixture(t *testing.T) {
	summed := file(summedHeader+strings.Repeat(" ", -len(summedHeader)&7), 1, 2, 3)
	for _, fixture := range [][]byte{file(fixtureHeader, 1, 2, 3), summed} {
		p := fixtureParams()
		if err := load(fixture, p); err != nil {
			t.Fatal(err)
		}
		requireClose(t, p.Snapshot(nil), []float32{2, 3, 1}, 0)
		if data, err := Marshal(map[string]string{"format": "1"}, p); err != nil || !bytes.Equal(data, summed) {
			t.Errorf("Marshal = %q, %v; want %q", data, err, summed)
		}
	}
}

func TestNoFlippedBitChangesWhatIsLoaded(t *testing.T) {
	sound := file(summedHeader, 1, 2, 3)
	for bit := range 8 * len(sound) {
		data, p := slices.Clone(sound), fixtureParams()
		data[bit/8] ^= 1 << (bit % 8)
		f, err := Unmarshal(data)
		if err == nil && f.Load(p) == nil && (f.Meta["format"] != "1" || !slices.Equal(p.Snapshot(nil), []float32{2, 3, 1})) {
			t.Errorf("bit %d: loaded %v and %v", bit, f.Meta, p.Snapshot(nil))
		}
	}
}

func TestRoundTrip(t *testing.T) {
	saved, loaded := &newCNN(0, 0).Params, &newCNN(0, 0).Params
	saved.Init(seeded(10))
	meta := map[string]string{"b": "«two»", "a": "1", "c": ""}
	data, err := Marshal(meta, saved, fixtureParams())
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := Marshal(meta, fixtureParams(), saved); !bytes.Equal(again, data) {
		t.Error("the same weights gave other bytes")
	}
	f, err := Unmarshal(data)
	if err != nil {
		t.Fatal(err)
	}
	if err := f.Load(loaded); err != nil || !maps.Equal(f.Meta, meta) {
		t.Fatalf("loaded metadata %v, with error %v", f.Meta, err)
	}
	requireClose(t, loaded.Snapshot(nil), saved.Snapshot(nil), 0)
}

var badFiles = []struct {
	data []byte
	want string
}{
	{nil, "empty"},
	{[]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"), "not a safetensors file"},
	{[]byte("\xff\xff\xff\xff\xff\xff\xff\xff{}"), "the limit is"},
	{file("{" + strings.Repeat(" ", maxHeader) + "}"), "the limit is"},
	{file(fixtureHeader, 1, 2, 3, 4), "damaged"},
	{file(`{"a":` + strings.Repeat("[", 20000)), "damaged"},
	{edited(`"1"`, `1`), "damaged"},
	{edited("[2,1]", "[-2,1]"), "damaged"},
	{edited("[2,1]", "[4294967296,4294967296]"), "damaged"},
	{edited("[4,12]", "[0,8]"), "damaged"},
	{edited(`[2,1],"data_offsets":[4,12]`, `[4611686018427387902],"data_offsets":[4,18446744073709551612]`), "damaged"},
	{file(summedHeader, 1, 0, 0), "damaged"},
	{edited("F32", "F33"), "damaged"},
	{edited("a.bias", "b.bias"), `"a.bias" is missing`},
	{edited("F32", "I32"), `"a.bias" has type I32, want F32`},
	{edited("[2,1]", "[1,2]"), `"a.weight" has shape [1 2], want [2 1]`},
	{file(fixtureHeader, float32(math.NaN()), 2, 3), `"a.bias": element 0 is NaN`},
	{file(fixtureHeader, 1, 2, float32(math.Inf(-1))), `"a.weight": element 1 is -Inf`},
}

func TestBadFilesChangeNothing(t *testing.T) {
	p := fixtureParams()
	for i, bad := range badFiles {
		if err := load(bad.data, p); err == nil || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("file %d: error is %v, want %q", i, err, bad.want)
		}
	}
	whole := file(fixtureHeader, 1, 2, 3)
	for n := 1; n < len(whole); n++ {
		if err := load(whole[:n:n], p); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("cut at %d: error is %v", n, err)
		}
	}
	requireClose(t, p.Snapshot(nil), []float32{0, 0, 0}, 0)
}

func TestMarshalRefusesWhatWouldNotLoad(t *testing.T) {
	diverged := fixtureParams()
	diverged.weights[0].Data[1] = float32(math.NaN())
	refuse := func(want string, meta map[string]string, params ...*Params) {
		if _, err := Marshal(meta, params...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want %q", err, want)
		}
	}
	refuse("diverged", nil, diverged)
	refuse(`two tensors are named "a.weight"`, nil, fixtureParams(), fixtureParams())
	refuse("the limit is", map[string]string{"note": strings.Repeat("x", maxHeader)})
}

func FuzzLoad(f *testing.F) {
	f.Add(file(fixtureHeader, 1, 2, 3))
	for _, bad := range badFiles {
		if len(bad.data) < 1000 {
			f.Add(bad.data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, again := fixtureParams(), fixtureParams()
		if load(data, p) != nil {
			return
		}
		saved, err := Marshal(nil, p)
		if err != nil {
			t.Fatalf("loaded weights that cannot be saved: %v", err)
		}
		if err := load(saved, again); err != nil || !slices.Equal(again.Snapshot(nil), p.Snapshot(nil)) {
			t.Fatalf("saved %v and loaded %v, with error %v", p.Snapshot(nil), again.Snapshot(nil), err)
		}
	})
}

func TestBFloat16RoundsToNearest(t *testing.T) {
	var p Params
	weights := p.Table("table", 1, 4).Weights().Data
	copy(weights, []float32{-2.5, 1 + 1.0/512, 1 + 3.0/512, -0.9999})
	data, err := Format{BFloat16: true}.Marshal(nil, &p)
	if err != nil {
		t.Fatal(err)
	}
	f, err := Unmarshal(data)
	if err != nil {
		t.Fatal(err)
	}
	if err := f.Load(&p); err != nil {
		t.Fatal(err)
	}
	requireClose(t, weights, []float32{-2.5, 1, 1 + 1.0/128, -1}, 0)
}
