package report

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"path/filepath"

	"github.com/likewise/likewise/internal/format/disk"
)

// The files that a report or a gallery is written to.
const (
	PageFile    = "index.html"
	ResultsFile = "results.json"
)

// longestUnwrapped is the longest cell, in bytes, that a table keeps on one line. A number with its range is shorter.
const longestUnwrapped = 40

var (
	//go:embed *.html
	templates embed.FS
	//go:embed page.css
	styleSheet string
	//go:embed gallery.css
	galleryStyle string
)

// CheckFolder returns an error if the two files cannot be written to dir, or would overwrite any of the inputs.
func CheckFolder(dir string, inputs ...string) error {
	var read disk.Inputs
	read.Add(inputs...)
	page, results := filepath.Join(dir, PageFile), filepath.Join(dir, ResultsFile)
	return cmp.Or(read.Check(page), read.Check(results), disk.CheckWritable(page), disk.CheckWritable(results))
}

// write saves results as JSON, and the page that the named template makes from content and a style sheet.
func write(dir string, results any, templateName, style string, content any) error {
	data, err := json.MarshalIndent(results, "", " ")
	if err != nil {
		return fmt.Errorf("%s: %w", ResultsFile, err)
	}
	funcs := template.FuncMap{
		"style": func() template.CSS { return template.CSS(style) },
		"chart": newChart,
		"png":   pngURL,
		"draw":  Panel.html,

		"isProse": func(cell string) bool { return len(cell) > longestUnwrapped },
	}
	t := template.Must(template.New(templateName).Funcs(funcs).ParseFS(templates, templateName, "shared.html"))
	var page bytes.Buffer
	if err := t.Execute(&page, content); err != nil {
		return fmt.Errorf("%s: %w", PageFile, err)
	}
	if err := disk.Write(filepath.Join(dir, ResultsFile), append(data, '\n')); err != nil {
		return err
	}
	return disk.Write(filepath.Join(dir, PageFile), page.Bytes())
}

func pngURL(file []byte) template.URL {
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file))
}
