package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced     = regexp.MustCompile("(?ms)^```.*?^```")
	code       = regexp.MustCompile("`[^`]+`")
	link       = regexp.MustCompile(`(?:\]\(|src=")([^)"]+)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.+)`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
	sourcePath = regexp.MustCompile(`^([\w/.-]+\.(go|js)|internal/[\w/.-]+)$`)
)

// manual returns the text of each page, without its fenced blocks, by its path in the repository.
func manual(t *testing.T) map[string]string {
	t.Helper()
	root := os.DirFS("..")
	names, err := fs.Glob(root, "docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, name := range append(names, "README.md", "CONTRIBUTING.md", "examples/README.md") {
		text, err := fs.ReadFile(root, name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = fenced.ReplaceAllString(string(text), "")
	}
	return pages
}

// hasAnchor names the headings as GitHub does.
func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(page, -1), func(m []string) bool {
		return strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-") == anchor
	})
}

// inRelease reports whether a release's archive has the file, if the repository does.
func inRelease(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{"README.md", "CONTRIBUTING.md", "docs", "examples"}, top) && path.Ext(name) != ".go"
}

func TestLinksResolve(t *testing.T) {
	pages := manual(t)
	for name, page := range pages {
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
			if strings.Contains(m[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(m[1], "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			_, err := os.Stat(path.Join("..", target))
			switch {
			case err != nil:
				t.Errorf("%s links to %s, which does not exist", name, m[1])
			case !inRelease(target):
				t.Errorf("%s links to %s, which a release lacks", name, m[1])
			case anchor != "" && !hasAnchor(pages[target], anchor):
				t.Errorf("%s links to %s, which is no heading", name, m[1])
			}
		}
	}
}

// A page may leave out the folders that its text implies, so the end of a path is enough.
func TestNamedSourcesExist(t *testing.T) {
	var paths []string
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		paths = append(paths, "/"+name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, page := range manual(t) {
		for _, span := range code.FindAllString(page, -1) {
			source := strings.Trim(span, "`")
			endsSo := func(p string) bool { return strings.HasSuffix(p, path.Join("/", source)) }
			if sourcePath.MatchString(source) && !slices.ContainsFunc(paths, endsSo) {
				t.Errorf("%s names %s, which does not exist", name, source)
			}
		}
	}
}
