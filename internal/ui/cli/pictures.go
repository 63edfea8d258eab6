package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
)

// pictureFlags are --out and --trace, which ask for pictures of the outputs and of the steps that made them.
type pictureFlags struct {
	out, trace string
	// numbered is set if the outputs are the pages of one sheet. A file's name then gets each page's number.
	numbered bool
}

// pictureFiles are the paths of one output's pictures. Each may be empty.
type pictureFiles struct {
	Picture string `json:"picture,omitempty"`
	Trace   string `json:"trace,omitempty"`
}

func (f *pictureFlags) declare(cmd *cobra.Command, note string) {
	path := outputPath("PATH", files(writtenTypes))
	flag(cmd, &f.out, "out", path, "draw the answer at PATH"+note)
	flag(cmd, &f.trace, "trace", path, "draw input, memory and output after each step at PATH"+note)
}

func (f *pictureFlags) wanted() bool { return f.out != "" || f.trace != "" }

// plan chooses the files for outputs with the given names. It returns an error if one would overwrite an input.
func (f *pictureFlags) plan(names, inputs []string) ([]pictureFiles, error) {
	var guard disk.Inputs
	guard.Add(inputs...)
	planned := make([]pictureFiles, len(names))
	for i, stem := range stems(names) {
		planned[i] = pictureFiles{f.locate(f.out, stem+".png", i, len(names)), f.locate(f.trace, stem+".trace.png", i, len(names))}
		if planned[i].Picture != "" && filepath.Clean(planned[i].Picture) == filepath.Clean(planned[i].Trace) {
			return nil, errors.New("--out and --trace name the same file")
		}
		for _, path := range []string{planned[i].Picture, planned[i].Trace} {
			if path == "" {
				continue
			}
			if err := errors.Join(picture.CheckName(path), guard.Check(path)); err != nil {
				return nil, err
			}
		}
	}
	return planned, nil
}

// locate returns the file to write for a flag's path, for one of a number of outputs. The path is taken as a folder, to hold
// a file of the given name, if it is a folder already, if it has no extension, or if there are several outputs that are not numbered.
func (f *pictureFlags) locate(path, name string, output, outputs int) string {
	info, err := os.Stat(path)
	switch extension := filepath.Ext(path); {
	case path == "":
		return ""
	case err == nil && info.IsDir(), extension == "", outputs > 1 && !f.numbered:
		return filepath.Join(path, name)
	case outputs > 1:
		return fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(path, extension), len(strconv.Itoa(outputs)), output+1, extension)
	}
	return path
}

// stems turns the names of tasks into different file names, without the folder
// that they all share: "set/a/task.json" and "set/b.jsonl:3" give "a-task-answer" and "b-3-answer".
func stems(names []string) []string {
	const longest = 150 // bytes; file systems allow 255
	shared := ""
	for i, name := range names {
		if i == 0 {
			shared, _ = filepath.Split(name)
		}
		for !strings.HasPrefix(name, shared) {
			shared, _ = filepath.Split(shared[:len(shared)-1])
		}
	}
	clutter := regexp.MustCompile(`(\.[A-Za-z]+($|[:\[])|[^\pL\pN_])+`)
	result, taken := make([]string, len(names)), map[string]int{}
	for i, name := range names {
		stem := strings.Trim(clutter.ReplaceAllString(name[len(shared):], "-"), "-")
		stem = strings.ToValidUTF8(stem[max(0, len(stem)-longest):], "") + "-answer"
		key := strings.ToLower(stem)
		taken[key]++
		if taken[key] > 1 {
			stem = fmt.Sprint(stem, "-", taken[key])
		}
		result[i] = stem
	}
	return result
}

func (f pictureFiles) save(output likewise.Output) error {
	if err := saveDrawing(f.Picture, func() (image.Image, error) { return output.Picture(), nil }); err != nil {
		return err
	}
	return saveDrawing(f.Trace, output.Trace)
}

func (f pictureFiles) savePage(ctx context.Context, page likewise.Page) error {
	if err := saveDrawing(f.Picture, func() (image.Image, error) { return page.Picture(ctx) }); err != nil {
		return err
	}
	return saveDrawing(f.Trace, page.Trace)
}

// saveDrawing saves what draw returns, unless the path is empty.
func saveDrawing(path string, draw func() (image.Image, error)) error {
	if path == "" {
		return nil
	}
	drawing, err := draw()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return picture.Save(path, drawing)
}
