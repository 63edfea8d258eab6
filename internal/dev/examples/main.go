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

// write writes the examples first, as the gallery and the figures are made from their files.
func write(root string) error {
	examples, images := filepath.Join(root, "examples"), filepath.Join(root, "docs", "images")
	teaching := filepath.Join(examples, "teach")
	return cmp.Or(
		writeAnalogy(examples),
		writePhotos(filepath.Join(examples, "photos")),
		writeLists(examples),
		writeOrders(examples),
		writeTeaching(teaching),
		writeScenes(examples),
		writePuzzles(examples),
		writeSheet(examples),
		writeGallery(examples, filepath.Join(root, galleryPath)),
		writeFigures(examples, images),
		writeSheetFigure(examples, images),
		writeTeachingFigures(teaching, images),
		writeSceneFigures(examples, images),
	)
}
