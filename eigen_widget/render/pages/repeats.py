"""Makes an article's diagrams small: a board or a piece that recurs is written only once."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, fromstring, tostring

_DIAGRAM = re.compile(r"(?<=<figure>)<svg.*?</svg>(?=<figcaption>)", re.DOTALL)
_NAMESPACE = ' xmlns="http://www.w3.org/2000/svg"'
#: A shorter part would save less than its reference costs.
_SHORTEST = 60


def without_repeats(article: str) -> str:
    diagrams = [fromstring(found.replace(_NAMESPACE, "")) for found in _DIAGRAM.findall(article)]
    counts = Counter(_text(part) for diagram in diagrams for part in diagram.iter())
    names: dict[str, str] = {}

    def shorten(parent: Element) -> None:
        for place, part in enumerate(parent):
            text = _text(part)
            if counts[text] > 1 and len(text) > _SHORTEST and part.tag != "title":
                parent[place] = Element("use", href="#" + names.setdefault(text, f"p{len(names)}"))
            elif part.tag == "g":
                shorten(part)

    for diagram in diagrams:
        shorten(diagram)
    shortened = map(_text, diagrams)
    shared = "".join(f'<g id="{name}">{text}</g>' for text, name in names.items())
    return _DIAGRAM.sub(lambda _: next(shortened), article) + (
        shared and f'<svg class="shared" aria-hidden="true"><defs>{shared}</defs></svg>'
    )


def _text(part: Element) -> str:
    return tostring(part, encoding="unicode")
