"""Makes the package's two font files from Inter 3.019 (Debian's fonts-inter).

    python -m scripts.make_fonts FOLDER_WITH_THE_OTF_FILES

Every letter is kept, and the stylistic alternates go. The outlines become TrueType's, which
matplotlib can embed in a PDF as real text.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[1] / "eigen_widget" / "render" / "fonts"
PRIVATE_USE = range(0xE000, 0xF900)


def convert(source: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=["kern", "mark", "ccmp"]))
    cutter.options.notdef_outline = True
    cutter.populate(unicodes=[code for code in font.getBestCmap() if code not in PRIVATE_USE])
    cutter.subset(font)
    outlines = {}
    for name, glyph in font.getGlyphSet().items():
        pen = TTGlyphPen(None)
        glyph.draw(Cu2QuPen(pen, max_err=2, reverse_direction=True))
        outlines[name] = pen.glyph()
    del font["CFF "]
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(outlines)
    builder.setupMaxp()
    builder.setupPost(keepGlyphNames=False)
    font.save(FONTS / f"{source.stem}.ttf")


if __name__ == "__main__":
    for weight in ("Regular", "Bold"):
        convert(Path(sys.argv[1]) / f"Inter-{weight}.otf")
