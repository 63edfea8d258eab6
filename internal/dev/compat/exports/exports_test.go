// Package exports checks that Go programs written against the last release still compile, and
// still read and write the same JSON. It is a module of its own, so that only CI compiles apidiff.
package exports

import (
	"bytes"
	"flag"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

var record = flag.Bool("record", false, "record this commit as the release, in place of checking it")

func TestExportedNames(t *testing.T) {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: "../../../.."}
	public, err := packages.Load(config, ".", "./align", "./program")
	if err != nil || packages.PrintErrors(public) > 0 {
		t.Fatalf("the packages do not load (%v)", err)
	}
	for _, pkg := range public {
		t.Run(pkg.Name, func(t *testing.T) {
			file := filepath.Join("testdata", pkg.Name+".export")
			if *record {
				save(t, file, pkg.Types)
			}
			released := load(t, file, pkg.PkgPath)
			for _, change := range apidiff.Changes(released, pkg.Types).Changes {
				if !change.Compatible {
					t.Error(change.Message)
				}
			}
			tags := jsonTags(pkg.Types)
			for field, want := range jsonTags(released) {
				if got, ok := tags[field]; ok && got != want { // apidiff reports a field that is gone
					t.Errorf("%s: the JSON tag is %q, and was %q", field, got, want)
				}
			}
		})
	}
}

// save writes a package's types in the compiler's export format. The empty file set leaves out the paths of the sources.
func save(t *testing.T, file string, pkg *types.Package) {
	t.Helper()
	var data bytes.Buffer
	if err := gcexportdata.Write(&data, token.NewFileSet(), pkg); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, data.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, file, importPath string) *types.Package {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), map[string]*types.Package{}, importPath)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// jsonTags returns the JSON tag of each exported field of a package's exported structs, which apidiff does not compare.
func jsonTags(pkg *types.Package) map[string]string {
	tags := map[string]string{}
	for _, name := range pkg.Scope().Names() {
		fields, ok := pkg.Scope().Lookup(name).Type().Underlying().(*types.Struct)
		if !ok || !token.IsExported(name) {
			continue
		}
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				tags[name+"."+field.Name()] = reflect.StructTag(fields.Tag(i)).Get("json")
			}
		}
	}
	return tags
}
