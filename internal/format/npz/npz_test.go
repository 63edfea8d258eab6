package npz

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"
)

func file(header, data string) string {
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + data
}

func header(kind, shape string) string {
	return "{'descr': '" + kind + "', 'fortran_order': False, 'shape': " + shape + ", }\n"
}

var valid = map[string][]int64{
	file(header("|u1", "(2, 1)"), "\x01\xff"):                           {1, 255},
	file(header("|i1", "(2,)"), "\x01\xff"):                             {1, -1},
	file(header("<i2", "(1L,)"), "\x00\xff"):                            {-256},
	file(header(">u4", "()"), "\x00\x00\x01\x02"):                       {258},
	file(header("<i8", "()"), "\xfe\xff\xff\xff\xff\xff\xff\xff"):       {-2},
	"\x93NUMPY\x02\x00\x1b\x00\x00\x00{'shape':(),'descr':'|u1'}\n\x07": {7},
}

func TestNumbers(t *testing.T) {
	for content, want := range valid {
		a, err := parse([]byte(content))
		if err != nil {
			t.Fatalf("%q: %v", content, err)
		}
		var got []int64
		for i := range a.Len() {
			got = append(got, a.At(i))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", content, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for content, want := range map[string]string{
		"PK":                                "is not a NumPy array",
		"\x93NUMPY\x02\x00\xff\xff\xff\xff": "the header is cut short",
		file("{}", "    "):                  "the header gives no shape",
		file(header("|O", "()"), "x"):       "does not hold whole numbers",
		file(header("|u1", "(3,)"), "xy"):   "has 2 bytes of data",
		file(header("|u1", "(4294967296, 4294967296)"), ""):                      "has 0 bytes of data",
		file(strings.Replace(header("|u1", "(1, 2)"), "False", "True", 1), "xy"): "is in Fortran's order",
	} {
		if _, err := parse([]byte(content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestLargeArrayIsRefusedBeforeUnpacking(t *testing.T) {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: "a.npy", Method: zip.Deflate, UncompressedSize64: MaxBytes + 1}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	archive, err := Open(data.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := archive.Array("a"); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v, want the limit", err)
	}
}

func FuzzParse(f *testing.F) {
	for content := range valid {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		a, err := parse(content)
		if err != nil {
			return
		}
		count := 1
		for _, length := range a.Shape {
			count *= length
		}
		if count != a.Len() {
			t.Fatalf("the shape is %v, with %d numbers", a.Shape, a.Len())
		}
		for i := range count {
			a.At(i) // must not panic
		}
	})
}
