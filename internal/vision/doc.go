// Package vision is the root of the picture pipeline, which finds the objects in a picture and
// draws an answer in that picture's style. The work is in its subpackages, from the bottom up:
//
//	raster   pixels, colours, vectors and connected components
//	segment  the stages that every reader shares: background, ink, ruled lines, erasing
//	glyph    reads and draws handwriting on a 3×3 board, for the paper world
//	sprite   reads, compares and draws objects of any appearance, for the scene world
//	match    compares two glyphs without a trained model
//	ocr      reads printed labels and words, and tells them from drawings
//
// docs/pictures.md follows a picture through them.
package vision
