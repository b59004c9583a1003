"""The one page that guests are served. It is the same for all, and holds nobody's words."""

import gzip
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; "
    "img-src data:; worker-src blob:; connect-src 'self' ws: wss:; base-uri 'none'; "
    "form-action 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Eigenstate</title>
<link rel="icon" href="data:,">
"""
UNKNOWN_LINK = f"""{_HEAD}<p style="font: 1.1rem system-ui; margin: 3rem auto; max-width: 26rem">
This link leads to no game. Check that you have all of it, or ask your host for a new one.</p>"""


class Content(NamedTuple):
    """A file to serve, as it is and compressed."""

    plain: bytes
    zipped: bytes


def static(name: str) -> str:
    return (files("eigen_widget") / "static" / name).read_text(encoding="utf-8")


@cache
def guests_page() -> Content:
    return _content(
        f"{_HEAD}<style>{static('board.css')}{static('room.css')}</style>\n"
        '<body class="ew-guest"><noscript>This page needs JavaScript.</noscript>\n'
        f'<script type="module">{static("guest.js")}</script>'
    )


@cache
def engine() -> Content:
    from ..engine.browser import payload

    return _content(payload())


def _content(text: str) -> Content:
    return Content(text.encode(), gzip.compress(text.encode()))
