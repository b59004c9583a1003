"""The manual's examples run, its links lead somewhere, and its reference is whole."""

import inspect
import json
import re

import ipywidgets
import pytest

import eigen_widget as ew

from .support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
RELATIVE_LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
REFERENCE = TEXTS[ROOT / "docs" / "api.md"]
#: What the reference shows as a call, such as `solve(position, turns=2)`, at the start of a row.
CALLS = [
    call
    for cell in re.findall(r"^\| (.*?) \|", REFERENCE, re.MULTILINE)
    for call in re.findall(r"`(\w+)\((.*?)\)`", cell)
]
#: Arguments that only the benchmarks use.
INTERNAL_ARGUMENTS = {"Engine": {"evaluation"}}


def named(page):
    return page.name


def prose(page):
    """A page's Markdown, or that of a notebook's text cells, without the blocks of code."""
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        cells = json.loads(text)["cells"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    return CODE_BLOCK.sub("", text)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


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


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", *NOTEBOOKS], ids=named)
def test_links_lead_somewhere(page):
    for path, anchor in RELATIVE_LINK.findall(prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = {ROOT / path for path, _ in RELATIVE_LINK.findall(prose(ROOT / "README.md"))}
    assert set((ROOT / "docs").glob("*.md")) - linked == set()


@pytest.mark.parametrize("name", ew.__all__)
def test_every_public_name_exists_and_is_in_the_reference(name):
    assert getattr(ew, name) is not None
    assert re.search(rf"`{name}\b", REFERENCE)


@pytest.mark.parametrize(("name", "arguments"), CALLS, ids=[name for name, _ in CALLS])
def test_the_reference_has_the_arguments_and_defaults_of_the_code(name, arguments):
    def described(function):
        parameters = inspect.signature(function).parameters.values()
        internal = INTERNAL_ARGUMENTS.get(name, ())
        return [(p.name, p.kind, p.default) for p in parameters if p.name not in internal]

    assert described(eval(f"lambda {arguments}: None")) == described(getattr(ew, name))
