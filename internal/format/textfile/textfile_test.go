package textfile

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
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
		if got, err := Decode([]byte(file)); err != nil || string(got) != "a\né\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for file, want := range map[string]string{
		"\x89PNG\r\n":           "picture",
		"PK\x03\x04":            "archive",
		"\xff\xfe\x00\x00":      "UTF-16",
		"a\n\x81\x40\n":         "line 2: not UTF-8", // Shift JIS
		"\xff\xfea\x00\x00\xd8": "line 1: not UTF-8", // half a surrogate pair
	} {
		if _, err := Decode([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestLineEndingSplitBetweenReads(t *testing.T) {
	r, err := NewReader(iotest.OneByteReader(strings.NewReader("first\r\nsecond\r\n\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || string(got) != "first\nsecond\n\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

// Whatever the decoder's buffers cut through, each line keeps its own encoding.
func TestLongTextInBothEncodings(t *testing.T) {
	for padding := range 4 {
		head := strings.Repeat("x", padding)
		file := head + strings.Repeat("é€", 5000) + "\n" + strings.Repeat("\xe9\x80", 5000) + "\n" + strings.Repeat("é\n\xe9\n", 5000)
		want := head + strings.Repeat(strings.Repeat("é€", 5000)+"\n", 2) + strings.Repeat("é\n", 10_000)
		if got, err := Decode([]byte(file)); err != nil || string(got) != want {
			t.Errorf("after %d bytes: the text differs (error %v)", padding, err)
		}
	}
}
