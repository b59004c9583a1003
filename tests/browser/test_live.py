"""What live notebooks do to a widget: stray keys, reloads, and busy or dead kernels."""

import json

from playwright.sync_api import expect

import eigen_widget as ew

from .games import FIRST, HOSTILE, LONG, REPLY, START, played
from .view import View

CELLS = "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.type)"


def test_no_key_reaches_the_notebook_by_accident(show, lab):
    view, page = show(), lab.page
    before = page.evaluate(CELLS)
    for act in (lambda: view.play(FIRST), lambda: view.press("Undo", "Undo", "Undo")):
        act()
        for key in ("d", "d", "x", "a", "b", "m", "Delete", "Shift+M", "Enter", "0", "0"):
            page.keyboard.press(key)
    view.press("Annotate")
    view.root.get_by_label("Comment after the turn").press_sequentially("dd a b")
    page.keyboard.press("Escape")
    page.keyboard.type("dd")
    assert page.evaluate(CELLS) == before
    lab.wait_for("b.game.root.comment", "dd a b")
    lab.run("first = b")
    page.keyboard.press("Shift+Enter")
    lab.wait_for("b is not first")


def test_a_loop_of_5000_actions_leaves_the_right_board(show, lab):
    view = show('"a1:* b1:* c1:* / a6:* b6:* c6:* / dark move"')
    loop = 'for move in ["a1-a2", "a6-a5", "a2-a1", "a5-a6"] * 1250 + ["b1-d3"]: b.play(move)'
    lab.run_cell(loop, index=1)
    view.is_at("2501. b1-d3")
    view.shows(ew.Position.parse(lab.value("b.position")))


def test_a_busy_kernel_is_announced_and_stale_clicks_are_dropped(show, lab):
    view = show("g", played(FIRST, REPLY))
    gate = lab.folder / "gate"
    # Holding the lock keeps handlers waiting, whether or not they run beside the cell.
    lab.run_cell(
        "import os; from eigen_widget.widgets.live import LOCK\n"
        "with LOCK:\n"
        "    print('held', flush=True)\n"
        f"    while not os.path.exists({str(gate)!r}): time.sleep(0.02)",
        index=1,
        wait=False,
    )
    expect(lab.page.locator(".jp-OutputArea-output", has_text="held")).to_be_visible()
    try:
        view.click("a1", "a2")
        expect(view.alert).to_contain_text("busy")
        view.click("b1", "b2", "f1", "f2")
        view.press("Back")
        view.shows(START.play(FIRST))
    finally:
        gate.touch()
    view.is_at("a1-a2")
    expect(view.alert).to_be_hidden()
    assert lab.value("[str(node.turn) for node in b.game.nodes()]") == ["", FIRST, REPLY, "a1-a2"]


def test_errors_show_in_the_widget(show, lab):
    view = show()
    lab.run("b.observe(lambda change: 1 / 0, 'position')")
    view.play("c1-c2")
    expect(view.alert).to_have_text("ZeroDivisionError: division by zero")
    view.press("Dismiss")
    expect(view.alert).to_be_hidden()


def test_a_reload_restores_the_game_and_a_restart_hands_it_over(own_lab):
    lab = own_lab()
    lab.run_cell(f"{LONG}\nb = ew.Board(g)\nb")
    lab.run(
        f"g.tags['Dark'] = g.root.comment = g.end.comment_before = {HOSTILE!r}\n"
        "n = g.root.play('b1-b3 b6-b4').annotate(glyph='!', arrows='a1-a3', marks='b3:N')\n"
        "n.parent.play('c6-c4').comment = 'inner'; g.root.play('c1-c3')"
    )
    view = View(lab.page)
    view.play("b1-b2")
    view.press("Back", "Back", "Flip")
    lab.wait_for("[b.ply, b.flipped]", [999, True])
    shown, record = ew.Position.parse(lab.value("b.position")), lab.value("g.dumps()")
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_until_ready()
    view.shows(shown)
    assert view.centre("a1") > view.centre("f6")
    view.press("Forward")
    lab.wait_for("b.ply", 1000)

    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    view.click("c1", "c2")
    expect(view.alert).to_contain_text("gone")
    view.press("First")
    view.shows(ew.loads(record).start)
    with lab.page.expect_download() as download:
        view.press("Save record")
    assert ew.load(download.value.path()) == ew.loads(record)
    assert not lab.page.evaluate("window.hacked")


def test_saved_outputs_have_pictures(lab):
    lab.run_cell("display(ew.Position(), ew.Game(), ew.Board())")
    View(lab.page)
    lab.command("docmanager:save")
    path = lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    outputs = json.loads((lab.folder / path).read_text())["cells"][0]["outputs"]
    assert all({"image/png", "text/plain"} <= output["data"].keys() for output in outputs)
    widget = "application/vnd.jupyter.widget-view+json"
    assert [widget in output["data"] for output in outputs] == [False, False, True]
