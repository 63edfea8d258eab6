#!/bin/sh
# Draws the fixtures with ImageMagick 6 and cwebp. Each shows the same 48×32
# picture: red and white quarters above black and blue ones. In those named
# alpha-*, the white quarter is transparent.
set -e
cd "$(dirname "$0")"
mkdir -p good unsupported
cd good
convert -size 48x32 xc:white -fill red -draw 'rectangle 0,0 23,15' -fill black -draw 'rectangle 0,16 23,31' \
	-fill blue -draw 'rectangle 24,16 47,31' -strip PNG24:plain.png
convert plain.png -transparent white -strip PNG32:alpha-plain.png
draw() { out=$1; shift; convert plain.png -strip "$@" "$out"; }

draw PNG48:16-bit.png
draw 2-bit-interlaced.png -interlace PNG
draw progressive.jpg -interlace plane
draw cmyk.jpg -colorspace cmyk
draw 411.jpg -sampling-factor 4x1
draw animated.gif '(' +clone -negate ')'
draw BMP3:4-bit.bmp -type palette -compress none
draw rle.bmp -type palette -compress rle
draw 565.bmp -type truecolor -define bmp:subtype=RGB565
draw BMP2:os2.bmp -type palette -compress none
draw lzw.tif -type truecolor -depth 8 -compress lzw
draw 16-bit-big-endian.tif -type truecolor -depth 16 -compress zip -define tiff:endian=msb
draw tiled.tif -type truecolor -depth 8 -compress zip -define tiff:tile-geometry=16x16
draw cmyk.tif -colorspace cmyk -depth 8 -compress zip
draw jpeg.tif -type truecolor -depth 8 -compress jpeg
draw turned.tif -type truecolor -depth 8 -compress zip -rotate -90 -orient RightTop
draw animated.webp '(' +clone -negate ')'
cwebp -quiet -q 90 plain.png -o lossy.webp
cwebp -quiet -q 90 alpha-plain.png -o alpha-lossy.webp
cwebp -quiet -lossless alpha-plain.png -o alpha-lossless.webp
convert alpha-plain.png plain.png alpha-animated.webp
convert alpha-plain.png plain.png -define webp:lossless=true alpha-animated-lossless.webp
convert alpha-plain.png alpha-plain.gif
convert alpha-plain.png alpha-plain.bmp
convert alpha-plain.png -compress zip alpha-plain.tif

draw ../unsupported/planar.tif -type truecolor -depth 8 -compress zip -interlace plane
draw ../unsupported/2-bit.tif -type palette
draw ../unsupported/3x1.jpg -sampling-factor 3x1
convert alpha-plain.png -colorspace gray -compress zip ../unsupported/grey-alpha.tif
convert alpha-plain.png -colorspace cmyk -depth 8 -compress zip ../unsupported/cmyk-alpha.tif
