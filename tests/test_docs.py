"""The manual's examples run, its links lead somewhere, and its reference is whole."""

import re

import ipywidgets
import pytest

import eigen_widget as ew

from .support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def named(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(TEXTS[page])], ids=named)
def test_examples_run(page, tmp_path, monkeypatch):
    if "pyspiel" in TEXTS[page]:
        pytest.importorskip("pyspiel")
    monkeypatch.chdir(tmp_path)
    names = {}
    try:
        for example in EXAMPLE.findall(TEXTS[page]):
            exec(compile(example, page.name, "exec"), names)
    finally:
        for value in names.values():
            if isinstance(value, ipywidgets.Widget):
                value.close()
    assert names["ew"] is ew


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", TEXTS[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", TEXTS[target], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", ew.__all__)
def test_every_public_name_exists_and_is_in_the_reference(name):
    assert getattr(ew, name) is not None
    assert re.search(rf"`{name}\b", TEXTS[ROOT / "docs" / "api.md"])
