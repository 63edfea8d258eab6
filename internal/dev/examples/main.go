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
	lessons, images := filepath.Join(dir, "teach"), filepath.Join(root, "docs", "images")
	if err := cmp.Or(writeAnalogy(dir), writePhotos(filepath.Join(dir, "photos")), writeLists(dir), writeOrders(dir), writeTeaching(lessons), writeScenes(dir)); err != nil {
		return err
	}
	if err := writeGallery(dir, filepath.Join(root, galleryPath)); err != nil {
		return err
	}
	return cmp.Or(writeFigures(dir, images), writeTeachingFigures(lessons, images), writeSceneFigures(dir, images))
}
