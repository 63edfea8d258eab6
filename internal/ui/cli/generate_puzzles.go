package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/likewise/likewise/internal/draw/worksheet"
	"github.com/likewise/likewise/internal/format/disk"
	"github.com/likewise/likewise/internal/format/picture"
	"github.com/likewise/likewise/internal/generate/puzzle"
	"github.com/likewise/likewise/internal/generate/quiz"
	"github.com/likewise/likewise/internal/task"
)

// puzzleForms are the values of --forms, in the order of [task.Form].
var puzzleForms = []string{"analogy", "matrix", "series", "odd"}

// The extensions of a worksheet's files, and of its key's.
var (
	worksheetTypes = []string{"pdf", "svg", "png"}
	keyTypes       = []string{"json", "pdf", "txt", "md"}
)

// worksheetDPI is the resolution of a PNG page. The finest line is then a pixel and a half wide.
const worksheetDPI = 200

// manyPuzzles take seconds to make, so that progress is worth showing.
const manyPuzzles = 30

type generatePuzzlesCommand struct {
	*generateFlags
	settings quiz.Settings
	forms    []string
	clean    bool
	keyFile  string
	title    string
	paper    worksheet.Paper
}

func newGeneratePuzzles() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "puzzles --out PATH",
		Short: "Make analogies, matrices, series and odd ones out, as a worksheet or as folders of pictures",
		Long: `If --out ends in .pdf, .svg or .png, it is a worksheet to print, and otherwise a
folder of tasks. Without --key, a worksheet ends with its answers, on pages of their own.

Each puzzle has choices, its right choice, and its rule in plain words. It is kept
only if every rule can be seen, and the solver finds from its pictures that exactly one
choice fits. The choices are balanced, so that the right one does not stand out.`,
		Example: `  likewise generate puzzles --count 6 --title "Class 5B" --out sheet.pdf
  likewise generate puzzles --count 3 --forms matrix --rules union,xor --out overlays.png --key key.txt
  likewise generate puzzles --count 3 --forms series,odd --difficulty 1 --out easy/ --key key.json`,
	}
	c := generatePuzzlesCommand{
		generateFlags: newGenerateFlags(cmd, 10, "puzzles", outputPath("PATH", files(worksheetTypes))),
		forms:         slices.Clone(puzzleForms),
		title:         worksheet.DefaultTitle,
		paper:         worksheet.A4,
	}
	s := &c.settings
	flag(cmd, &c.keyFile, "key", outputPath("FILE", files(keyTypes)), "write the answers to FILE: a list in .json, or with explanations in .pdf, .txt or .md")
	listFlag(cmd, &c.forms, "forms", oneOf(puzzleForms...), "the forms of puzzle")
	listFlag(cmd, &s.Rules, "rules", oneOf(puzzle.Rules()...), "use only these kinds of rule")
	flag(cmd, &s.Difficulty, "difficulty", wholeNumber(1, puzzle.MaxDifficulty), "make every puzzle this hard, from 1 to 3")
	flag(cmd, &s.Choices, "choices", wholeNumber(puzzle.MinChoices, puzzle.MaxChoices), "offer N answers to choose from")
	flag(cmd, &c.title, "title", anyText("TEXT", nil), "a worksheet's title")
	flag(cmd, &c.paper, "paper", oneOf(worksheet.A4, worksheet.Letter), "a worksheet's paper")
	cmd.Flags().BoolVar(&c.clean, "clean", false, "draw the pictures of folders on white at one size, not in varied styles")
	cmd.Flags().BoolVar(&s.Unchecked, "unchecked", false, "keep puzzles without asking the solver, as is needed to measure it")
	cmd.RunE = c.run
	return cmd
}

// fileType returns a path's extension, in lower case and without the dot.
func fileType(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func (c *generatePuzzlesCommand) isWorksheet() bool {
	return slices.Contains(worksheetTypes, fileType(c.out))
}

func (c *generatePuzzlesCommand) check(cmd *cobra.Command) error {
	switch {
	case c.toStdout():
		return errors.New("puzzles need a place: add --out sheet.pdf, or --out DIR for folders of pictures")
	case c.isWorksheet():
		if err := checkOutput(c.out); err != nil {
			return err
		}
	case picture.IsName(c.out):
		return fmt.Errorf("--out is %q, but a worksheet is not written in that format (use .pdf, .svg or .png)", c.out)
	case cmd.Flags().Changed("title") || cmd.Flags().Changed("paper"):
		return fmt.Errorf("--title and --paper are for a worksheet, but --out is the folder %q (end it in .pdf, .svg or .png)", c.out)
	}
	switch {
	case c.keyFile == "":
		return nil
	case sameName(c.keyFile, c.out):
		return fmt.Errorf("--key and --out are both %q (give the key a file of its own)", c.keyFile)
	case !slices.Contains(keyTypes, fileType(c.keyFile)):
		return fmt.Errorf("--key is %q (end it in .json, .pdf, .txt or .md)", c.keyFile)
	case !c.isWorksheet() && fileType(c.keyFile) != "json":
		return fmt.Errorf("--key is %q, but the key to folders is a list (end it in .json; each task.json has its explanation)", c.keyFile)
	}
	return checkOutput(c.keyFile)
}

// sameName reports whether two paths, which need not exist, could name one file.
func sameName(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && disk.Fold(a) == disk.Fold(b)
}

func (c *generatePuzzlesCommand) run(cmd *cobra.Command, _ []string) error {
	if err := c.check(cmd); err != nil {
		return err
	}
	for _, name := range c.forms {
		c.settings.Forms = append(c.settings.Forms, task.Form(slices.Index(puzzleForms, name)))
	}
	c.settings.Count, c.settings.Seed = c.count, c.seed
	start, bar := time.Now(), newProgress(cmd.ErrOrStderr())
	if c.count < manyPuzzles {
		bar = newProgress(io.Discard)
	}
	write := c.writeFolders
	if c.isWorksheet() {
		write = c.writeWorksheet
	}
	written, err := write(cmd, func(int) { bar.advance("making puzzles", 1/float64(c.count)) })
	if bar.finish(); err != nil {
		return err
	}
	if c.keyFile != "" {
		written += " and " + c.keyFile
	}
	printWrote(cmd, written, start)
	return nil
}

// writeFolders and writeWorksheet write the puzzles and the key, and name the puzzles' files.
func (c *generatePuzzlesCommand) writeFolders(cmd *cobra.Command, progress func(done int)) (string, error) {
	if c.clean {
		c.settings.Style = &puzzle.Clean
	}
	key := make([]int, c.count)
	err := c.settings.Each(cmd.Context(), func(i int, item quiz.Item) error {
		key[i] = item.Choice
		progress(i + 1)
		return item.Save(c.folder(i), item.Pictures)
	})
	if err != nil || c.keyFile == "" {
		return c.out, err
	}
	return c.out, writeChoices(c.keyFile, key)
}

func (c *generatePuzzlesCommand) writeWorksheet(cmd *cobra.Command, progress func(done int)) (string, error) {
	sheet, err := c.settings.Sheet(cmd.Context(), c.title, c.paper, progress)
	if err != nil {
		return "", err
	}
	contents := worksheet.Puzzles
	if c.keyFile == "" {
		contents |= worksheet.Key
	}
	written, err := writePages(cmd, c.out, sheet, contents)
	if err != nil {
		return "", err
	}
	switch fileType(c.keyFile) {
	case "json":
		var key []int
		for _, p := range sheet.Puzzles {
			key = append(key, p.Choice)
		}
		err = writeChoices(c.keyFile, key)
	case "pdf":
		_, err = writePages(cmd, c.keyFile, sheet, worksheet.Key)
	case "txt":
		err = disk.Write(c.keyFile, []byte(sheet.KeyText()))
	case "md":
		err = disk.Write(c.keyFile, []byte(sheet.KeyMarkdown()))
	}
	return written, err
}

func writeChoices(path string, choices []int) error {
	data, err := json.Marshal(choices)
	if err != nil {
		return err
	}
	return disk.Write(path, append(data, '\n'))
}

// writePages writes a sheet in the format that path names, and names the files. In a format that has no pages,
// each of several gets a file, with its number before the extension.
func writePages(cmd *cobra.Command, path string, sheet worksheet.Sheet, contents worksheet.Contents) (string, error) {
	document, err := sheet.Layout(contents)
	if err != nil {
		return "", err
	}
	if fileType(path) == "pdf" {
		data, err := document.PDF()
		if err != nil {
			return "", err
		}
		return path, disk.Write(path, data)
	}
	pages, extension := document.Pages(), filepath.Ext(path)
	name := func(page int) string {
		if pages == 1 {
			return path
		}
		return fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(path, extension), len(fmt.Sprint(pages)), page+1, extension)
	}
	for page := range pages {
		var data bytes.Buffer
		if fileType(path) == "svg" {
			data.Write(document.SVG(page))
		} else if err := picture.EncodePNG(&data, document.Picture(page, worksheetDPI)); err != nil {
			return "", err
		}
		if err := cmp.Or(disk.Write(name(page), data.Bytes()), cmd.Context().Err()); err != nil {
			return "", err
		}
	}
	if pages > 1 {
		path = name(0) + " to " + name(pages-1)
	}
	return path, nil
}
