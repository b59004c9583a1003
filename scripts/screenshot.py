"""Takes the README's screenshot in a real JupyterLab: python -m scripts.screenshot"""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import hosts
from tests.browser.view import View

ROOT = Path(__file__).parent.parent
PLAY = """import eigen_widget as ew
game = ew.load({record!r})
b = ew.Board()
b.play(game.turns[:8])"""


def inter(name: str, weights: str) -> str:
    """The board's typeface, so that the picture is the same on any machine."""
    data = b64encode((ROOT / "eigen_widget/render/fonts" / f"Inter-{name}.ttf").read_bytes())
    source = f"url(data:font/ttf;base64,{data.decode()})"
    return f"@font-face {{ font-family: Inter; font-weight: {weights}; src: {source} }}"


def main() -> None:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        hosts.write_notebook(folder / "play.ipynb", "")
        with hosts.lab_server(folder) as address:
            size = {"width": 1360, "height": 760}
            page = hosts.new_page(hosts.launch(playwright), viewport=size, device_scale_factor=1.5)
            lab = hosts.Lab(page, address("play.ipynb"), folder)
            lab.run(PLAY.format(record=str(ROOT / "notebooks" / "triple-fork.eigen")))
            page.add_style_tag(content=inter("Regular", "400 500") + inter("Bold", "600 700"))
            lab.run_cell("b")
            view = View(page)
            view.play("e4xf6 b1:NNEE")
            view.click("f6")
            view.hole("WW").hover()
            page.wait_for_timeout(500)
            page.screenshot(path=ROOT / "docs" / "board.png")


if __name__ == "__main__":
    main()
