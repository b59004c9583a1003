from io import BytesIO

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import eigen_widget as ew
from eigen_widget.render import picture, typefaces
from eigen_widget.render.layout import words

CACHES = (typefaces._system_faces, typefaces._by_likeness, typefaces._face_with, typefaces._advance)


@pytest.fixture
def system(tmp_path, monkeypatch):
    """A system whose fonts draw 王 as a letter that tells which face was taken."""
    for name, weight, italic, letter in [
        ("a", 700, 1, "X"),
        ("b", 700, 0, "B"),
        ("c", 400, 0, "R"),
    ]:
        font = TTFont(typefaces.INTER[weight == 700].path, recalcBBoxes=False, lazy=True)
        for table in font["cmap"].tables:
            table.cmap = {code: table.cmap[ord(letter)] for code in (*range(32, 127), ord("王"))}
        for record in font["name"].names:
            record.string = "Other Sans"
        font["OS/2"].fsSelection |= italic
        font.save(tmp_path / f"{name}.ttf")
    (tmp_path / "broken.ttf").write_text("no font")
    monkeypatch.setattr(typefaces, "_font_folders", lambda: [tmp_path, tmp_path / "missing"])
    for cached in CACHES:
        cached.cache_clear()
    yield
    for cached in CACHES:
        cached.cache_clear()


def ink(text, bold=False):
    drawn = picture.Picture(words(text, 20, bold=bold).body, 160, 30, "")
    return np.asarray(Image.open(BytesIO(drawn.png(1))).convert("L"), dtype=int)


@pytest.mark.parametrize("bold", [False, True])
def test_european_letters_and_vietnamese_are_inters(system, bold):
    text = "Ștefan Țiriac Привет Ґ Ωμέγα Nguyễn"
    assert [run[:2] for run in typefaces.typeset(text, bold)] == [(typefaces.INTER[bold], text)]
    # These Cyrillic and Greek capitals have the shapes of the Latin ones.
    assert (ink("Н Е Β Μ", bold) == ink("H E B M", bold)).all()


@pytest.mark.parametrize(("bold", "letter"), [(False, "R"), (True, "B")])
def test_another_script_takes_the_nearest_face_and_leaves_the_rest_alone(system, bold, letter):
    assert (ink("王", bold) == ink(letter, bold)).all()
    mixed, plain = ink("me 王 in", bold), ink(f"me {letter} in", bold)
    assert (mixed[:, :32] == plain[:, :32]).all()
    ends = [np.flatnonzero((drawn[8:22] < 128).any(axis=0))[-1] for drawn in (mixed, plain)]
    assert ends[0] == pytest.approx(ends[1], abs=2)


def test_what_is_taken_for_inters_is_in_it():
    ordinary = {code for code in range(32, 0x3000) if not typefaces._UNUSUAL.match(chr(code))}
    printable = {code for code in ordinary if chr(code).isprintable()}
    assert printable <= typefaces._letters(typefaces.INTER[False])


def test_a_huge_picture_is_saved_at_a_scale_that_fits(tmp_path, monkeypatch):
    monkeypatch.setattr(picture, "MAX_PIXELS", 1_000_000)
    drawn = ew.diagram(ew.Position(), size=400, enlarge="c1")
    drawn.save(tmp_path / "x.png")
    saved = Image.open(tmp_path / "x.png")
    assert saved.width == pytest.approx(drawn.width, abs=1)
    assert saved.info["dpi"] == pytest.approx((96, 96), abs=0.1)
    assert "image/png" in ew.diagram_row([drawn] * 8)._repr_mimebundle_()[0]
    with pytest.raises(ValueError, match="the scale 3 won't do"):
        drawn.png(scale=3)
