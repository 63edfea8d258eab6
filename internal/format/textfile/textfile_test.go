package textfile

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for name, file := range map[string]string{
		"UTF-8":             "a\né\n",
		"UTF-8 with a BOM":  "\ufeffa\r\né\r\n",
		"old line endings":  "a\ré\r",
		"Windows-1252":      "a\r\n\xe9\r\n",
		"UTF-16":            "\xff\xfea\x00\r\x00\n\x00\xe9\x00\n\x00",
		"joined files":      "\ufeffa\n\ufeffé\n",
		"joined UTF-16":     "\xff\xfea\x00\n\x00\xff\xfe\xe9\x00\n\x00",
		"big-endian UTF-16": "\x00a\x00\n\x00\xe9\x00\n",
	} {
		if got, err := Default.Decode([]byte(file)); err != nil || string(got) != "a\né\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for file, want := range map[string]string{
		"\x89PNG\r\n":           "picture",
		"PK\x03\x04":            "archive",
		"\xff\xfe\x00\x00":      "UTF-16",
		"a\n\x81\x40\n":         "line 2, column 1: not UTF-8", // Shift JIS
		"\xff\xfea\x00\x00\xd8": "line 1, column 2: not UTF-8", // half a surrogate pair
	} {
		if _, err := Default.Decode([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestLineEndingSplitBetweenReads(t *testing.T) {
	r, err := Default.NewReader(iotest.OneByteReader(strings.NewReader("first\r\nsecond\r\n\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || string(got) != "first\nsecond\n\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func stream(t *testing.T, r io.Reader) string {
	t.Helper()
	r, err := Default.NewReader(r)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Whatever the buffers cut through, each line of a stream keeps its own encoding.
func TestLongStreamInBothEncodings(t *testing.T) {
	for padding := range 4 {
		head := "é" + strings.Repeat("x", padding) + strings.Repeat("€", maxLine/2) + "\n"
		file := head + strings.Repeat("\xe9\x80", 5000) + "\n" + strings.Repeat("é\n\xe9\n", 5000)
		if stream(t, strings.NewReader(file)) != head+strings.Repeat("é€", 5000)+"\n"+strings.Repeat("é\n", 10_000) {
			t.Errorf("after %d bytes: the text differs", padding)
		}
	}
}

func TestStrayByteGarblesNothingElse(t *testing.T) {
	gap := strings.Repeat(" ", 10_000)
	for file, want := range map[string]string{
		"it\x92s" + gap + "café\n": "it\ufffds" + gap + "café\n",
		"café" + gap + "it\x92s":   "café" + gap + "it\ufffds",
	} {
		if got := stream(t, iotest.HalfReader(strings.NewReader(file))); got != want {
			t.Errorf("got %q", Shorten(got))
		}
	}
	for file, want := range map[string]string{
		"café\nit\x92s\n":    `line 2, column 3: not UTF-8 text: a stray byte follows "it" (` + Remedy,
		"é it\x92s":          `line 1, column 5: not UTF-8 text`,
		"a\r\n\xe9\r\nnaïve": "line 2, column 1: not UTF-8 text: a stray byte starts the line",
	} {
		if _, err := Default.Decode([]byte(file)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestNamedEncodings(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"cp1251", "\xf7\xe0\xe9\r\n", "чай\n"},
		{"Shift-JIS", "\x95\x5c", "表"},
		{"latin-1", "caf\xe9\xa0\xbb", "café\u00a0»"}, // which is also valid UTF-8
		{"cp850", "\x82", "é"},
		{"gbk", "\ufeffé", "é"},
		{"utf_8", "a\n\xe9", "line 2, column 1: not UTF-8 text"},
		{"shift_jis", "a\x81\n", "line 1, column 2: not shift_jis text"},
		{"klingon", "", "use the name of an encoding"},
		{"iso-2022-kr", "", "use the name of an encoding"}, // which x/text knows, and cannot decode
	} {
		var text []byte
		e, err := Lookup(c.name)
		if err == nil {
			text, err = e.Decode([]byte(c.file))
		}
		if string(text) != c.want && (err == nil || !strings.HasPrefix(err.Error(), c.want)) {
			t.Errorf("%s: got %q, %v, want %q", c.name, text, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range []string{"é\r\n", "\xe9\r", "é\x92", "\xff\xfea\x00", "\ufeffa\ufeff"} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := Default.Decode(data)
		if err != nil {
			return
		}
		if !utf8.Valid(text) || bytes.ContainsRune(text, '\r') {
			t.Fatalf("got %q", text)
		}
		if !isUTF16(data) && bytes.Count(text, []byte("é")) < bytes.Count(data, []byte("é")) {
			t.Fatalf("a letter is garbled in %q", text)
		}
	})
}
