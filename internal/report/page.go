package report

import (
	"bytes"
	_ "embed" // for the page's template and style sheet
	"encoding/base64"
	"html/template"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	styleSheet string
)

func (r *Report) page() ([]byte, error) {
	t, err := template.New("page").Funcs(template.FuncMap{
		"chart": newChart,
		"style": func() template.CSS { return template.CSS(styleSheet) },
		"png": func(file []byte) template.URL {
			return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file))
		},
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = t.Execute(&page, r)
	return page.Bytes(), err
}
