"""Draws crops of print in fonts that the reader of print was not trained on.

    python3 scripts/print_crops.py DIR
    go test ./internal/vision/ocr -run Crops -v -crops DIR

It needs Pillow, and Debian's fonts-roboto-unhinted, fonts-noto-core, fonts-open-sans,
fonts-urw-base35 and fonts-comic-neue. Each line of DIR/crops.tsv is a picture, its group and its text.
"""

import io
import random
import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

FONTS = """Roboto-Regular.ttf Roboto-Bold.ttf Roboto-Light.ttf NotoSans-Regular.ttf NotoSerif-Regular.ttf
OpenSans-Regular.ttf OpenSans-Bold.ttf NimbusSans-Regular.otf NimbusSans-Bold.otf NimbusSansNarrow-Regular.otf
NimbusRoman-Regular.otf C059-Roman.otf P052-Roman.otf URWBookman-Light.otf URWGothic-Book.otf
ComicNeue-Regular.otf ComicNeue-Bold.otf""".split()
HEIGHTS = (6, 8, 12, 24)  # of a capital, in pixels
CROPS = 340  # in each group
DRAWN_HEIGHT = 48  # of a capital, before the picture is reduced
NAMES = [*"ABCDEFGHabcdefgh12345678", "12", "17", "20", "39", "i", "ii", "iii", "iv"]
WORDS = "is to as Question odd unlike Answer figures Directions Paper Which diagram among Level".split()
LINES = ["is to", "Question 14", "Which one is the odd one out?", "Pick the drawing that ends the series."]

KINDS: dict[str, Callable[[], str]] = {
    "label": lambda: random.choice(["{}", "{}", "{}", "({})", "{})", "{}.", "[{}]"]).format(random.choice(NAMES)),
    "enclosed": lambda: random.choice(NAMES[:24]),
    "question": lambda: "?",
    "mark": lambda: random.choice([":", "::", "=", "#"]),
    "word": lambda: random.choice(WORDS),
    "line": lambda: random.choice(LINES),
    "turned": lambda: random.choice(WORDS + LINES),
}


def draw(kind: str, text: str, font: ImageFont.FreeTypeFont) -> Image.Image:
    """Returns the text as white ink on black."""
    picture = Image.new("L", (int(font.getlength(text)) + 3 * DRAWN_HEIGHT, 3 * DRAWN_HEIGHT))
    pen, ink = ImageDraw.Draw(picture), 255
    x, y = picture.width / 2, picture.height / 2
    if kind == "enclosed":
        radius, ink = DRAWN_HEIGHT * random.uniform(0.9, 1.15), random.choice([0, 255, 255])
        outline = random.choice([pen.ellipse, pen.ellipse, pen.rectangle])
        outline((x - radius, y - radius, x + radius, y + radius), fill=255 - ink, outline=255, width=random.randint(3, 6))
    pen.text((x, y + DRAWN_HEIGHT / 2), text, font=font, fill=ink, anchor="ms")
    return picture.rotate(random.choice([90, 180, 180, 270]), expand=True) if kind == "turned" else picture


def scan(picture: Image.Image, height: int) -> Image.Image:
    """Reduces a picture and crops it to its ink. Every other one is blurred and compressed."""
    picture = picture.reduce(DRAWN_HEIGHT // height)
    if random.random() < 0.5:
        file = io.BytesIO()
        ImageOps.invert(picture.filter(ImageFilter.GaussianBlur(0.6))).save(file, "JPEG", quality=60)
        picture = ImageOps.invert(Image.open(file))
    strongest = picture.getextrema()[1]
    return picture.crop(picture.point(lambda v: 255 * (v > strongest / 3)).getbbox())


def load(name: str) -> ImageFont.FreeTypeFont:
    """Returns an installed font, at the size at which a capital is DRAWN_HEIGHT high."""
    font = ImageFont.truetype(name, 1000)
    return font.font_variant(size=round(1000 * DRAWN_HEIGHT / -font.getbbox("H", anchor="ls")[1]))


def main(folder: Path) -> None:
    random.seed(1)
    folder.mkdir(parents=True, exist_ok=True)
    fonts = [load(name) for name in FONTS]
    with (folder / "crops.tsv").open("w") as index:
        for kind, write in KINDS.items():
            for height in HEIGHTS:
                for i in range(CROPS):
                    text, name = write(), f"{kind}-{height}-{i}.png"
                    scan(draw(kind, text, fonts[i % len(fonts)]), height).save(folder / name)
                    print(name, f"{kind} {height:2} px", "" if kind == "turned" else text, sep="\t", file=index)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
