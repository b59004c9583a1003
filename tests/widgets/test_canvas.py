import asyncio
import gc
import weakref

import pytest
from ipycanvas import hold_canvas
from ipycanvas.canvas import _CANVAS_MANAGER
from ipywidgets.widgets.widget import _instances

import eigen_widget as ew
from eigen_widget.widgets import canvas_layer


def click(canvas, place):
    x, y = canvas.to_pixel(place)
    canvas.layer._handle_frontend_event(None, {"event": "mouse_down", "x": x, "y": y}, [])


@pytest.mark.parametrize("flipped", [False, True])
def test_squares_and_holes_go_to_pixels_and_back(flipped):
    canvas = ew.Canvas(size=333, flipped=flipped)
    for square in ew.SQUARES:
        assert canvas.square_at(*canvas.to_pixel(square)) == square
        assert canvas.hole_at(*canvas.to_pixel(square)) is None
    for peg in (ew.Peg(square, hole) for square in ("a1", "e4") for hole in ew.HOLES):
        assert canvas.hole_at(*canvas.to_pixel(peg)) == peg
    (x, y), (east, north) = canvas.to_pixel("c2"), canvas.to_pixel("c2:NE")
    step = -canvas.hole_size if flipped else canvas.hole_size
    assert (east - x, y - north) == pytest.approx((step, step))
    assert canvas.square_at(1, 1) is canvas.hole_at(1, 1) is None


def test_a_click_has_a_hole_only_on_a_piece():
    canvas, clicks = ew.Canvas(), []
    canvas.on_click(clicks.append)
    for place in ("c1:NE", "c1", "c3:NE"):
        click(canvas, place)
    canvas.on_click(clicks.append, remove=True)
    click(canvas, "a1")
    assert [(c.square, c.hole) for c in clicks] == [("c1", "NE"), ("c1", None), ("c3", None)]


def test_a_handlers_exception_is_shown_until_the_next_click():
    canvas = ew.Canvas()
    canvas.on_click(lambda click: {"a1": 1}[click.square])
    click(canvas, "b1")
    assert "KeyError: &#x27;b1&#x27;" in canvas._picture().body
    click(canvas, "a1")
    assert canvas.error is None


def test_it_follows_a_board_until_told_not_to():
    board, drawn = ew.Board(), []
    canvas = ew.Canvas(board, size=120)
    canvas.on_draw(lambda canvas: drawn.append(canvas.position))
    board.play("c1-c2 c2:NE d1:NN")
    board.flipped = True
    assert (canvas.position, canvas.flipped, drawn[-1]) == (board.position, True, board.position)
    canvas.follow(None)
    board.ply = 0
    assert canvas.position != board.position
    canvas.follow(board)
    canvas.close()
    board.ply = 1
    assert canvas.position == ew.Position()


def test_in_a_kernel_a_burst_of_changes_is_painted_seldom_and_ends_right(monkeypatch):
    async def burst():
        canvas, drawn = ew.Canvas(size=120), []
        canvas.on_draw(lambda canvas: drawn.append(canvas.position))
        for turn in turns:
            canvas.position = ew.Position().play(turn)
        await asyncio.sleep(0)
        return drawn

    monkeypatch.setattr("eigen_widget.widgets.canvas._SECONDS_BETWEEN_PAINTS", 3600)
    turns = ["a1-a2", "b1-b2", "c1-c2"]
    assert asyncio.run(burst()) == [ew.Position(), ew.Position().play("c1-c2")]


def test_a_saved_notebook_gets_a_picture():
    data, _ = ew.Canvas()._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)


def test_bad_input():
    with pytest.raises(ValueError, match="from 120 to 2000"):
        ew.Canvas(size=0)
    with pytest.raises(ew.PositionError):
        ew.Canvas("nonsense")
    with pytest.raises(TypeError, match="follows a Board"):
        ew.Canvas().follow(ew.Game())
    with pytest.raises(ValueError, match="not a hole"):
        ew.Canvas().to_pixel("c2:UP")


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(_CANVAS_MANAGER, "send", lambda *message, **_: messages.append(message))
    return messages


def draws_at_once(canvas, sent):
    sent.clear()
    canvas.layer.fill_rect(0, 0, 5, 5)
    return bool(sent)


def interrupt(*_, **__):
    raise KeyboardInterrupt


@pytest.mark.parametrize("where", ["handler", "picture", "sending"])
def test_drawing_goes_on_after_an_interrupted_repaint(where, sent, monkeypatch):
    canvas = ew.Canvas(size=120)
    before = canvas._image.value
    with monkeypatch.context() as patch:
        if where == "handler":
            canvas.on_draw(lambda canvas: canvas.flipped and interrupt())
        elif where == "picture":
            patch.setattr("eigen_widget.widgets.canvas.rasterize", interrupt)
        else:
            patch.setattr(_CANVAS_MANAGER, "send", interrupt)
        with pytest.raises(KeyboardInterrupt):
            canvas.flipped = True
    assert draws_at_once(canvas, sent)
    assert (canvas._image.value != before) == (where != "picture")


def test_drawing_goes_on_after_a_click_handler_fails_while_holding(sent):
    canvas = ew.Canvas(size=120)

    @canvas.on_click
    def fail(click):
        with hold_canvas():
            raise ValueError

    click(canvas, "a1")
    assert draws_at_once(canvas, sent)


def test_a_closed_canvas_is_freed_with_all_its_parts():
    board = ew.Board()
    ew.Canvas(size=120).close()
    before = set(_instances)
    canvas = ew.Canvas(board, size=120)
    canvas.on_draw(lambda _, canvas=canvas: canvas.layer.fill_rect(0, 0, 5, 5))
    canvas.layer.fill_rect(0, 0, 5, 5)
    canvas.close()
    canvas.close()
    remains = weakref.ref(canvas)
    del canvas
    gc.collect()
    assert remains() is None
    assert set(_instances) <= before


@pytest.mark.parametrize("clears", [False, True])
def test_an_animation_does_not_fill_the_layers_memory(clears, monkeypatch):
    monkeypatch.setattr(canvas_layer, "MAX_BYTES", 10**9 if clears else 4000)
    layer = ew.Canvas().layer
    for frame in range(200):
        if clears:
            layer.clear()
        layer.line_width = frame
        layer.save()
        layer.rotate(frame)
        layer.fill_rect(0, 0, 9, 9)
        layer.restore()
    assert len(layer._commands) < 40
