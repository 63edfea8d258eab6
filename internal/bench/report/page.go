package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"html/template"
)

var (
	//go:embed *.html
	templates embed.FS
	//go:embed page.css
	styleSheet string
	//go:embed gallery.css
	galleryStyle string
)

// render fills in the named template. It may use funcs, and the parts that all pages share.
func render[P *Report | *Gallery](name, style string, funcs template.FuncMap, data P) ([]byte, error) {
	funcs["style"] = func() template.CSS { return template.CSS(style) }
	t, err := template.New(name).Funcs(funcs).ParseFS(templates, name, "shared.html")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = t.Execute(&page, data)
	return page.Bytes(), err
}

func (r *Report) page() ([]byte, error) {
	return render("page.html", styleSheet, template.FuncMap{"chart": newChart, "png": pngURL}, r)
}

func pngURL(file []byte) template.URL {
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file))
}
