"""The one doorway by which a value draws itself or writes its page.

`render` sits above the values that it draws, so none of them imports it. They come here, and this
file loads it by name when a picture or a page is first wanted.
"""

from importlib import import_module
from typing import Any


class Drawable:
    """A value that shows as a picture when it is a cell's last line."""

    __slots__ = ()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        return _render("display").mimebundle(self)

    def _html_file(self, **options: bool) -> bytes:
        """What `save_html` writes, for the kinds of value that `render/html_files.py` lists."""
        html: str = _render("html_files").page_html(self, **options)
        return html.encode()


def _render(module: str) -> Any:
    return import_module(f"eigen_widget.render.{module}")
