package textfile

import (
	"os"
	"strings"
	"testing"
)

func TestReadFile(t *testing.T) {
	t.Chdir(t.TempDir())
	read := func(content string) (string, error) {
		if err := os.WriteFile("f", []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		return Default.ReadFile("f", 16)
	}
	for _, content := range []string{"a\né\n", "\ufeffa\r\né\r\n", "a\r\xe9\r", "\xff\xfea\x00\n\x00\xe9\x00\n\x00"} {
		// Blank lines would throw out the line numbers in errors.
		if got, err := read(content); got != "a\né\n" || err != nil {
			t.Errorf("%q reads as %q, %v", content, got, err)
		}
	}
	for content, want := range map[string]string{
		strings.Repeat("a", 17): "f: larger than the limit",
		"\x89PNG\r\n\x1a\n":     "f: is a picture",
	} {
		if _, err := read(content); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", content, err, want)
		}
	}
}
