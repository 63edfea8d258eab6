// Package docs checks the manual's links, and holds the code to what the manual says of it.
// The manual's commands are run by the tests of internal/ui/cli.
package docs

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/likewise/likewise"

// nameOf is what the table calls a folder, which stands for all the packages below it.
func nameOf(dir string) string {
	if dir == "." {
		return path.Base(module)
	}
	top, _, _ := strings.Cut(strings.TrimPrefix(dir, "internal/"), "/")
	return top
}

// rows returns the row of each folder that the first column of the table names.
func rows(t *testing.T) map[string]int {
	t.Helper()
	page, err := os.ReadFile("architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "\n| Folder |")
	table, _, _ = strings.Cut(table, "\n\n")
	found := map[string]int{}
	for row, cell := range regexp.MustCompile(`\n\|[^|]*`).FindAllString(table, -1) {
		for _, name := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(cell, -1) {
			if _, ok := found[name[1]]; ok {
				t.Errorf("the table has %s twice", name[1])
			}
			found[name[1]] = row
		}
	}
	return found
}

// imports returns the folders that each folder's packages import, on any platform. Tests may import anything.
func imports(t *testing.T) map[string]map[string]bool {
	t.Helper()
	root, found := os.DirFS(".."), map[string]map[string]bool{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			_, err := fs.Stat(root, path.Join(name, "go.mod"))
			if otherModule := err == nil; otherModule || entry.Name() == "testdata" || entry.Name()[0] == '.' {
				return fs.SkipDir
			}
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := nameOf(path.Dir(name))
		if found[pkg] == nil {
			found[pkg] = map[string]bool{}
		}
		for _, spec := range file.Imports {
			if dir, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				found[pkg][nameOf(path.Clean("."+dir))] = true
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestImportsPointDownTheTable(t *testing.T) {
	row, packages := rows(t), imports(t)
	for name := range row {
		if packages[name] == nil {
			t.Errorf("the table has %s, which is no folder of packages", name)
		}
	}
	for name, imported := range packages {
		if _, ok := row[name]; !ok {
			t.Errorf("the table lacks %s", name)
			continue
		}
		for other := range imported {
			if below, ok := row[other]; ok && other != name && below <= row[name] {
				t.Errorf("%s imports %s, which is not in a row below it", name, other)
			}
		}
	}
}
