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
		"big-endian UTF-16": "\x00a\x00\n\x00\xe9\x00\n",
	} {
		if got, err := Decode([]byte(file)); err != nil || string(got) != "a\né\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for file, want := range map[string]string{"\x89PNG\r\n": "picture", "PK\x03\x04": "archive", "\xff\xfe\x00\x00": "UTF-16"} {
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
