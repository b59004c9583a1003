"""Pages without JupyterLab: nbconvert's export, Voilà and marimo."""

import subprocess
import sys

from playwright.sync_api import expect

import eigen_widget as ew

from ..support import ROOT
from .games import FIRST, LOAD, START
from .hosts import own_settings, server, write_notebook
from .view import View


def test_the_documented_nbconvert_recipe_shows_the_game_offline(page, tmp_path):
    manual = (ROOT / "docs" / "publishing.md").read_text(encoding="utf-8")
    recipe = next(line for line in manual.splitlines() if line.startswith("jupyter nbconvert"))
    write_notebook(tmp_path / "study.ipynb", f"import eigen_widget as ew; {LOAD}; g", "ew.Board(g)")
    for arguments in ("nbconvert --to notebook --execute --inplace study.ipynb", recipe[8:]):
        command = [sys.executable, "-m", *arguments.split()]
        subprocess.run(command, cwd=tmp_path, env=own_settings(tmp_path), check=True)
    page.goto((tmp_path / "study.html").as_uri())
    pictures = page.locator(".jp-OutputArea-output :is(img, svg)")
    expect(pictures).to_have_count(2)
    assert all(picture.bounding_box()["height"] > 300 for picture in pictures.all())


def test_voila(page, tmp_path):
    notebook = str(ROOT / "notebooks" / "page.ipynb")
    options = ["--no-browser", "--port={port}", "--Voila.ip=127.0.0.1", "--theme=dark"]
    with server(tmp_path, "voila", notebook, *options) as url:
        page.goto(url, timeout=90_000)
        view = View(page)
        view.play(FIRST)
        view.says("Light's turn")
        expect(view.root).to_have_attribute("data-theme", "dark")
        assert "import" not in page.locator("body").inner_text()


MARIMO = """# /// script
# [tool.marimo.display]
# theme = "dark"
# ///
import marimo
app = marimo.App()

@app.cell
def _():
    import pathlib
    import eigen_widget as ew
    b = ew.Board(light="greedy", pace=0.01)
    b.observe(lambda change: pathlib.Path("position").write_text(str(change.new)), "position")
    b
"""


def test_marimo(page, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO)
    options = ["--headless", "--no-token", "--no-sandbox", "--host=127.0.0.1", "--port={port}"]
    with server(tmp_path, "marimo", "run", "app.py", *options) as url:
        page.goto(url)
        view = View(page)
        view.play(FIRST)
        expect(view.find(".ew-turn")).to_have_count(2)
        view.says("Dark's turn")
        view.shows(ew.Position.parse((tmp_path / "position").read_text()))
        expect(view.root).to_have_attribute("data-theme", "dark")
        page.keyboard.press("Home")
        view.shows(START)
