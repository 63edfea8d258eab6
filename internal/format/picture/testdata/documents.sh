#!/bin/sh
# Makes the fixtures in documents/ from the picture that make.sh draws, with Pillow, Ghostscript, qpdf, and the
# tools of libtiff, libheif and libjpeg.
set -e
cd "$(dirname "$0")"
mkdir -p documents
cd documents
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

python3 - "$work" <<'END'
import sys
from PIL import Image
work = sys.argv[1]
plain = Image.open("../good/plain.png").convert("RGB")
large = plain.resize((240, 160), Image.NEAREST)
large.save("scan-jpeg.pdf", resolution=200)
large.save(work + "/large.png")
large.putalpha(128)
large.save(work + "/alpha.png")
bits = plain.convert("1", dither=Image.NONE)  # only the top right quarter is white
bits.save("scan-fax.pdf")
bits.save("fax-black-is-zero.tif", compression="group4")
bits.save(work + "/bits.tif")
bits.save("pages.tif", compression="group4", dpi=(204, 98), save_all=True, append_images=[bits.rotate(90, expand=True)])
END
tiffcp -c g3:1d:fill "$work/bits.tif" fax-padded.tif
tiffcp -c g3:2d -r 5 -f lsb2msb "$work/bits.tif" fax-2d-strips.tif
heif-enc -q 60 "$work/large.png" -o plain.heic
heif-enc "$work/alpha.png" -o alpha.heic
heif-enc ../good/plain.png -o small.heic
jpegtran -arithmetic ../good/411.jpg >arithmetic.jpg

# Each page shows the picture 6 inches wide: plainly, turned by /Rotate, and cut out by /CropBox.
gs -q -sDEVICE=pdfwrite -dAutoRotatePages=/None -o "$work/pages.pdf" -c '
/quarters { 1 0 0 setrgbcolor 0 144 216 144 rectfill 0 0 1 setrgbcolor 216 0 216 144 rectfill 0 setgray 0 0 216 144 rectfill } def
<< /PageSize [432 288] >> setpagedevice quarters showpage
<< /PageSize [288 432] >> setpagedevice [ /Rotate 90 /PAGE pdfmark 288 0 translate 90 rotate quarters showpage
<< /PageSize [600 600] >> setpagedevice [ /CropBox [100 100 532 388] /PAGE pdfmark 100 100 translate quarters showpage'
qpdf --empty --pages "$work/pages.pdf" -- pages.pdf
qpdf --empty --pages pages.pdf 1 -- --encrypt secret secret 256 -- locked.pdf
qpdf --empty --pages pages.pdf 1 -- --encrypt "" secret 256 --print=none -- restricted.pdf
