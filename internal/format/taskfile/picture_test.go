package taskfile

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/url"
	"strings"
	"testing"

	"github.com/likewise/likewise/internal/task"
)

func dataURL(width, height int) string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))) // a buffer cannot fail
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}

// holding returns a task with the same text for its three pictures.
func holding(text string) string {
	return fmt.Sprintf(`{"train":[{"input":%q,"output":%[1]q}],"test":[{"input":%[1]q,"output":"data:,"}]}`, text)
}

// parsePictures returns those of a task, without its truths.
func parsePictures(text string, maxPixels int64) ([]task.Board, error) {
	e := Parse("task", []byte(text))
	if e.Err != nil {
		return nil, e.Err
	}
	return Open(e.Task.All(), maxPixels)
}

// checkParse holds for any text.
func checkParse(t *testing.T, text string) {
	t.Helper()
	if files := Parse("task", []byte(text)).Files; len(files) > 0 {
		t.Fatalf("names the files %q", files)
	}
	if _, err := parsePictures(text, 1000); err != nil && (!strings.HasPrefix(err.Error(), "task") || len(err.Error()) > 1000) {
		t.Fatalf("bad message %q", err)
	}
}

func TestDataURLs(t *testing.T) {
	plain := dataURL(5, 4)
	header, content, _ := strings.Cut(plain, ",")
	for name, text := range map[string]string{
		"plain":      holding(plain),
		"unpadded":   holding(strings.TrimRight(plain, "=")),
		"wrapped":    holding(" " + plain[:40] + "\r\n  " + plain[40:] + "\n"),
		"escaped":    holding(header + "," + url.QueryEscape(content)),
		"wrong type": holding("DATA:text/plain;BASE64," + content),
		"YAML":       fmt.Sprintf("\ufeffexamples:\n- input: &a %s\n  output: *a\nquery: *a\n", plain),
	} {
		if pictures, err := parsePictures(text, 60); err != nil || pictures[2].Picture.Bounds() != image.Rect(0, 0, 5, 4) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	good := holding(dataURL(5, 4))
	for _, c := range [][2]string{
		{holding("picture.go"), `task: train[0].input: "picture.go" names a picture, but this task must hold its own`},
		{holding("data:image/png,abc"), "task: train[0].input: the data: URL is not in base64"},
		{holding("data:;base64," + strings.Repeat("A", 999) + "!"), "task: train[0].input: the data: URL is damaged"},
		{holding("data:;base64," + strings.Repeat("QUJD", 999)), "task: train[0].input: not a picture"},
		{holding(dataURL(5, 4)[:82]), "task: train[0].input: the PNG file is cut short"},
		{good + "\n" + good, "task: holds more than one task"},
		{"[" + good + "," + good + "]", "task: holds more than one task"},
		{"", "task: the file is empty"},
	} {
		if _, err := parsePictures(c[0], MaxPixels); err == nil || !strings.HasPrefix(err.Error(), c[1]) || len(err.Error()) > 200 {
			t.Errorf("got %v; want %s", err, c[1])
		}
	}
}

func TestPixelsAreCountedBeforeDecoding(t *testing.T) {
	headerOnly := dataURL(5, 4)[:82]
	if _, err := parsePictures(holding(headerOnly), 59); !errors.Is(err, ErrTooLarge) || !strings.HasPrefix(err.Error(), "task: test[0].input") {
		t.Errorf("got %v", err)
	}
}
