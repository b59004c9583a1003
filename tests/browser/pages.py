"""Opens saved pages from disk, and watches that they behave."""

import pytest
from playwright.sync_api import expect

from .hosts import new_page
from .view import View

#: The computer's pauses are for people, and its choices are to be the same in each run.
HURRY = """{
  const wait = setTimeout;
  window.setTimeout = (act, ms, ...rest) => wait(act, ms === 450 ? 0 : ms, ...rest);
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}"""


class PageView(View):
    def __init__(self, page, path, link=""):
        page.goto(path.as_uri() + link)
        super().__init__(page)

    def is_showing(self, position):
        expect(self.root).to_have_attribute("data-position", str(position))

    def press_own(self, name):
        """A button of the page, outside the board."""
        self.page.get_by_role("button", name=name, exact=True).click()

    def more(self, name):
        if not self.button(name).is_visible():
            self.press("More")
        self.press(name)

    def saved(self, press):
        with self.page.expect_download() as download:
            press()
        return download.value.path()

    def open_file(self, data):
        file = {"name": "game.eigen", "mimeType": "text/plain", "buffer": data}
        with self.page.expect_file_chooser() as chooser:
            self.more("Open record")
        chooser.value.set_files(file)

    def link(self):
        self.press_own("Copy link")
        expect(self.alert).to_contain_text("Link copied")
        return "#" + self.page.evaluate("navigator.clipboard.readText()").partition("#")[2]


@pytest.fixture
def open_page(browser, tmp_path):
    """Saves a thing and opens its page. Nothing may raise there, or ask anything of the network."""
    pages, faults = [], []

    def open_saved(thing, link="", *, script="", **options):
        path = tmp_path / f"page{len(pages)}.html"
        (getattr(thing, "save_html", None) or thing.save)(path)
        page = new_page(browser, permissions=["clipboard-read", "clipboard-write"], **options)
        pages.append(page)
        page.add_init_script(HURRY + script)
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url[:5] in ("file:", "blob:") or faults.append(r.url))
        page.on("console", lambda note: "Policy" in note.text and faults.append(note.text))
        view = PageView(page, path, link)
        view.path = path
        return view

    yield open_saved
    for page in pages:
        assert not page.evaluate("window.hacked")
        page.context.close()
    assert not faults
