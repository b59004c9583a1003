from io import BytesIO
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import eigen_widget as ew

from ..support import DATA, positions

GAME = ew.load(DATA / "records" / "clean.eigen")


def colour_at(picture, square, east=0, north=0, flipped=False):
    """In a diagram whose size makes a pixel of each board unit."""
    x = (ord(square[0]) - 96.5) * 100 + east * 15.6
    y = (6.5 - int(square[1])) * 100 - north * 15.6
    x, y = (600 - x, 600 - y) if flipped else (x, y)
    image = Image.open(BytesIO(picture.png(scale=1))).convert("RGB")
    return "#" + bytes(image.getpixel((round(x + 26), round(y + 12)))).hex()


@pytest.mark.parametrize("flipped", [False, True])
def test_pegs_are_where_they_belong(flipped):
    picture = ew.diagram("b2:NEE f1:- / a6:S c6:S / dark move", size=638, flipped=flipped)
    assert colour_at(picture, "b2", flipped=flipped) == "#e3342f"
    assert colour_at(picture, "b2", 2, 1, flipped) == "#fbf6e9"
    assert colour_at(picture, "b2", -2, -1, flipped) == "#727b8d"
    assert colour_at(picture, "a1", flipped=flipped) == "#c4ac87"


@given(positions)
def test_any_diagram_is_small(position):
    assert len(ew.diagram(position).svg().encode()) < 15_000


@given(st.text(st.characters(), max_size=60))
def test_a_caption_stays_text(caption):
    picture = ew.diagram(ew.Position(), caption=f"<script>{caption}</script>", size=60)
    tags = {element.tag.split("}")[1] for element in ElementTree.fromstring(picture.svg()).iter()}
    assert tags == {"svg", "title", "rect", "g", "path", "text"}


def test_a_turn_brings_its_own_arrows():
    game = GAME.copy()
    game.end.arrows = "a1-a3"
    assert ew.diagram(game.end, arrows="b1-b3").svg().count("<polygon") == 2


def test_saving(tmp_path):
    picture = ew.diagram(GAME, enlarge="d1", values={"d1:E": 1, "a1": 2})
    picture.save(tmp_path / "a.PNG")
    picture.save(tmp_path / "a.svg")
    assert Image.open(tmp_path / "a.PNG").width == pytest.approx(2 * picture.width, abs=2)
    assert (tmp_path / "a.svg").read_text(encoding="utf-8") == picture.svg()
    with pytest.raises(ValueError, match=r"\.svg or \.png"):
        picture.save(tmp_path / "a.jpg")


def test_a_row_wraps():
    row = ew.diagram_row(GAME.main_line()[:5], columns=3, size=100)
    assert row.width == pytest.approx(308)
    assert row.svg().count("3. b2-c4") == 2


def test_an_animation_has_a_frame_for_each_step():
    game = ew.Game()
    game.play(GAME.turns[:2])
    for by_action, frames in ((False, 3), (True, 7)):
        gif = Image.open(BytesIO(ew.animate(game, by_action=by_action, seconds=0.5, size=200).gif))
        assert (gif.n_frames, gif.info["duration"]) == (frames, 500)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"enlarge": "c3"}, "no piece on c3"),
        ({"size": 0}, "from 60"),
        ({"arrows": "a1-z9"}, "not a square"),
        ({"caption": "x" * 6000}, "at most 5,000"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(ValueError, match=words):
        ew.diagram(ew.Position(), **options)
