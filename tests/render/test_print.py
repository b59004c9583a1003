"""PDF, matplotlib and the print theme, judged by the pixels that come out."""

import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageFilter

import eigen_widget as ew
from eigen_widget.render.picture import themed

from ..support import DATA

GAME = ew.load(DATA / "records" / "clean.eigen")
TURN = GAME.main_line()[7]
PICTURES = {
    "diagram": lambda: ew.diagram(TURN, arrows="c4-d6", marks="a1 c2:E", values={"a3": 1, "b3": 2}),
    "enlarged": lambda: ew.diagram(TURN, enlarge="c4", flipped=True, theme="print"),
    "threats": lambda: ew.draw(ew.threats(TURN)),
    "story": lambda: themed(ew.draw(ew.piece_story(GAME, "b1")), "print"),
}


def pixels(picture):
    return Image.open(BytesIO(picture.png(scale=1))).convert("RGB")


def opened(pdf):
    return pytest.importorskip("pypdfium2").PdfDocument(pdf)


def blurred(image, size):
    # Long bold titles drift by a pixel, as the two renderers space letters differently.
    grey = image.convert("L").crop((3, 40, size[0] - 3, size[1] - 3))
    return np.asarray(grey.filter(ImageFilter.GaussianBlur(2)), dtype=int)


@pytest.mark.parametrize("name", PICTURES)
def test_a_pdf_is_the_same_picture_in_vectors(name):
    pytest.importorskip("matplotlib")
    picture = PICTURES[name]()
    pdf = picture.pdf()
    (page,) = opened(pdf)
    assert page.get_size() == pytest.approx((picture.width * 0.75, picture.height * 0.75), abs=0.1)
    assert b"/Subtype /Image" not in pdf
    assert b"/Type3" not in pdf
    size = int(picture.width), int(picture.height)
    drawn = page.render(scale=4).to_pil().reduce(3)
    assert np.abs(blurred(drawn, size) - blurred(pixels(picture), size)).max() < 40


def test_a_pdf_keeps_text_as_text_whatever_the_users_style(tmp_path):
    matplotlib = pytest.importorskip("matplotlib")
    picture = ew.diagram(ew.Position(), caption=r"Ștefan и $\x_1$", size=200)
    with matplotlib.rc_context({"savefig.bbox": "tight", "text.usetex": True}):
        picture.save(tmp_path / "a.PDF")
    assert r"Ștefan и $\x_1$" in opened(tmp_path / "a.PDF")[0].get_textpage().get_text_range()
    assert (tmp_path / "a.PDF").read_bytes() == picture.pdf()


def test_letters_and_lines_shrink_with_their_axes():
    figure = pytest.importorskip("matplotlib.figure").Figure(figsize=(6, 4))
    axes = figure.subplots(1, 2, width_ratios=(2, 1))
    for ax in axes:
        assert ew.diagram(TURN).plot(ax) is ax
    figure.savefig(BytesIO(), format="png")
    large, small = ((a.texts[0].get_fontsize(), a.patches[-1].get_linewidth()) for a in axes)
    assert large == pytest.approx([2 * size for size in small], rel=0.01)
    with pytest.raises(TypeError, match="one matplotlib Axes"):
        ew.diagram(TURN).plot(axes)


def test_without_matplotlib_it_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ModuleNotFoundError, match=r'pip install ".\[figures\]"'):
        ew.diagram(TURN).save(tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())


def patch(image, square, east=0, north=0, radius=50):
    """In a diagram whose size makes a pixel of each board unit."""
    x = round((ord(square[0]) - 96.5) * 100 + east * 15.6 + 26)
    y = round((6.5 - int(square[1])) * 100 - north * 15.6 + 12)
    return np.asarray(image.crop((x - radius, y - radius, x + radius, y + radius)), dtype=int)


@pytest.mark.parametrize("name", PICTURES)
def test_the_print_theme_has_no_colour(name):
    printed = themed(PICTURES[name](), "print")
    assert np.ptp(np.asarray(pixels(printed)), axis=2).max() == 0
    assert pixels(themed(printed, "print")) == pixels(printed)


def test_in_print_the_last_move_and_the_centres_stand_out():
    played, still = (pixels(ew.diagram(s, size=638, theme="print")) for s in (TURN, TURN.position))
    for square in ("c6", "c5"):
        changed = np.abs(patch(played, square) - patch(still, square)) > 128
        assert changed.mean() > 0.05
    for square, north in (("a1", 1), ("e6", -1)):
        centre, hole, peg = (patch(still, square, *at, 7) for at in ((0, 0), (1, 0), (0, north)))
        assert np.abs(centre - hole).mean() > 50
        assert np.abs(centre - peg).mean() > 50


def test_in_print_the_four_pens_differ():
    arrows = [ew.Arrow(f"{file}2", f"{file}4", pen) for file, pen in zip("abcd", ew.Color)]  # noqa: B905
    image = pixels(ew.diagram(ew.Position(), arrows=arrows, size=638, theme="print"))
    greys = sorted(patch(image, f"{file}3", radius=1).mean() for file in "abcd")
    assert min(np.diff(greys)) > 60


@pytest.mark.parametrize("theme", ["screen", "print"])
def test_no_arrow_hides_a_peg_that_an_arrow_uses(theme):
    position = "c3:* f1:- / a6:S d5:SSW / dark move"
    steps = [(east, north) for east in range(-2, 3) for north in range(-2, 3) if east or north]
    arrows = [f"c3-{'abcde'[2 + east]}{3 + north}" for east, north in steps]
    crossing = ["a1-e5", "d5-c3", "c5-c1", "a3-e3"]
    plain, drawn = (
        pixels(ew.diagram(position, arrows=given, size=638, theme=theme))
        for given in ([], arrows + crossing)
    )
    for place in [("c3", *step) for step in steps] + [("d5", -1, -2)]:
        assert (patch(drawn, *place, 3) == patch(plain, *place, 3)).all(), place


def test_a_fixed_range_gives_a_value_one_colour():
    def colour(others, **options):
        drawn = ew.diagram(ew.Position(), values={"c3": 0.5, **others}, size=638, **options)
        return patch(pixels(drawn), "c3", 2, 2, 1).tolist()

    assert colour({"d3": 0.6}) != colour({"d3": 0.1})
    assert colour({"d3": 0.6}, value_range=(0, 1)) == colour({"d3": -7}, value_range=(0, 1))


def test_an_unknown_theme():
    with pytest.raises(ValueError, match="'screen' or 'print', not 'grey'"):
        ew.diagram_row(GAME.main_line()[:2], theme="grey")
