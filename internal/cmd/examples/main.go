// Examples draws the files under examples/ and the figures under docs/images/.
// The programs and answers in the figures come from the solver.
package main

//go:generate go run . ../../..

import (
	"cmp"
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: examples ROOT")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(root string) error {
	dir := filepath.Join(root, "examples")
	if err := cmp.Or(writeAnalogy(dir), writePhotos(filepath.Join(dir, "photos")), writeLists(dir)); err != nil {
		return err
	}
	return writeFigures(dir, filepath.Join(root, "docs", "images"))
}
