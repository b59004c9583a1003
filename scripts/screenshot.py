"""Takes the README's screenshot in a real JupyterLab: python -m scripts.screenshot"""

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


def main() -> None:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        hosts.write_notebook(folder / "play.ipynb", "")
        with hosts.lab_server(folder) as address:
            size = {"width": 1080, "height": 790}
            page = hosts.new_page(hosts.launch(playwright), viewport=size, device_scale_factor=1.5)
            lab = hosts.Lab(page, address("play.ipynb"), folder)
            lab.run(PLAY.format(record=str(ROOT / "notebooks" / "triple-fork.eigen")))
            lab.run_cell("b")
            view = View(page)
            view.play("e4xf6 b1:NNEE")
            view.click("f6")
            view.hole("WW").hover()
            page.wait_for_timeout(500)
            page.screenshot(path=ROOT / "docs" / "board.png")


if __name__ == "__main__":
    main()
