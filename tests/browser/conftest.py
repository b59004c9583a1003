import os
from itertools import count

import pytest
from playwright.sync_api import Error, sync_playwright

from run import NO_BROWSER

from .hosts import Lab, lab_server, launch, new_page, write_notebook
from .view import View

notebook_numbers = count()


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error as error:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"{NO_BROWSER} ({str(error).splitlines()[0]})")
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    page = new_page(browser)
    yield page
    page.context.close()


@pytest.fixture(scope="package")
def open_lab(browser, tmp_path_factory):
    """Opens a new notebook, with a kernel and a page of its own."""
    folder = tmp_path_factory.mktemp("lab")
    with lab_server(folder) as address:

        def open_notebook(**page_options):
            name = f"notebook{next(notebook_numbers)}.ipynb"
            write_notebook(folder / name, "", "")
            lab = Lab(new_page(browser, **page_options), address(name), folder)
            lab.run("import eigen_widget as ew, ipywidgets, time")
            return lab

        yield open_notebook


@pytest.fixture(scope="package")
def shared_lab(open_lab):
    return open_lab(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def lab(shared_lab):
    """A notebook that tests share: `lab.run_cell(code)`, `lab.value(expression)`, `lab.page`."""
    yield shared_lab
    shared_lab.run("for w in list(ipywidgets.widgets.widget._instances.values()): w.close()")
    shared_lab.command("notebook:clear-all-cell-outputs")
    errors, shared_lab.errors[:] = list(shared_lab.errors), []
    assert not [error for error in errors if "blob:" in (error.stack or "")]


@pytest.fixture
def own_lab(open_lab):
    """Like `open_lab`, for a test that reloads, restarts or needs another kind of page."""
    opened = []
    yield lambda **options: opened.append(open_lab(**options)) or opened[-1]
    for lab in opened:
        lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        lab.page.context.close()


@pytest.fixture
def show(lab):
    """Runs `b = ew.Board(arguments)`, after any other code, and gives its view."""

    def show_board(arguments="", before="", kind="Board"):
        lab.run_cell(f"{before}\nb = ew.{kind}({arguments})\nb".lstrip())
        return View(lab.page)

    return show_board
