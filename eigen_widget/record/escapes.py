"""How any text is held in a comment or a tag.

What would be misread is written as an HTML character reference. Nobody types one by accident,
so a backslash stays a backslash, and text copied from a page's source reads as it showed.
"""

import re
from collections.abc import Callable
from html import unescape as _unescape_html
from html.entities import html5

REFERENCE = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
_REFERENCE = re.compile(REFERENCE)
_NAMES = {"&": "amp", '"': "quot", "{": "lbrace", "}": "rbrace", "[": "lbrack", "]": "rbrack"}
_NAMES["\xa0"] = "nbsp"

#: Invisible characters that pasting leaves behind. The joiners are not here: scripts need them.
_LITTER = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\xad"))
_JOINERS = "\u200c\u200d"
_FIXED_SPACES = dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f"), " ")
_LINE_BREAK = "&#10;"
#: A command such as `[%cal Gc1c3]`. Another program's command is kept exactly as it stands.
COMMAND = re.compile(r"\[%\w[^\[\]\n]*+\]")


def reference(character: str) -> str:
    if name := _NAMES.get(character):
        return f"&{name};"
    return f"&#{ord(character)};" if character.isascii() else f"&#x{ord(character):X};"


def resolve(text: str) -> str:
    """Replace character references by their characters."""
    return _REFERENCE.sub(_resolved, text) if "&" in text else text


def _resolved(match: re.Match[str]) -> str:
    name = match[0][1:-1]
    if name[0] != "#":
        return html5.get(f"{name};", match[0])
    if name[1] in "xX":
        code = int(name[2:], 16)
    elif 128 <= (code := int(name[1:])) < 160:
        # In HTML, these character references stand for letters of Windows-1252.
        return _unescape_html(match[0])
    return chr(code) if code <= 0x10FFFF else match[0]


def escape(text: str, also: str = "", *, keep: str = "") -> str:
    """Text with references for what cannot be seen, and for the characters of `also`."""
    if "&" in text:
        text = _REFERENCE.sub(lambda match: f"&amp;{match[0][1:]}", text)
    unseen = () if text.isprintable() else (c for c in set(text) if not c.isprintable())
    table = {ord(c): reference(c) for c in (*unseen, *also) if c not in _JOINERS + keep}
    return text.translate(table) if table else text


def read_value(typed: str) -> str:
    """The text between a pair of quotes."""
    return resolve(typed if typed.isascii() else typed.translate(_LITTER | _FIXED_SPACES))


def write_prose(text: str, is_foreign: Callable[[str], bool]) -> str:
    """A comment's text, such that `read_prose` gives it back and its braces pair up."""
    braces = "" if _braces_pair_up(text) else "{}"

    def write(prose: str) -> str:
        return escape(prose, braces, keep="\n").replace("[%", f"{reference('[')}%")

    parts, at = [], 0
    for match in COMMAND.finditer(text):
        command = match[0]
        if command.isprintable() and is_foreign(command) and not set(braces) & set(command):
            parts += [write(text[at : match.start()]), command]
            at = match.end()
    text = re.sub(r"(?<![^\n])\[(?!%)", reference("["), "".join(parts) + write(text[at:]))
    return re.sub(rf"{COMMAND.pattern}|[ \n]{{2,}}|\n|\A | \Z", _write_spaces, text)


def _write_spaces(match: re.Match[str]) -> str:
    spaces = match[0]
    if spaces[0] == "[":
        return spaces
    if match.start() == 0 or match.end() == len(match.string):
        return "".join(map(reference, spaces))
    if spaces == "\n\n":
        return spaces
    first = " " if spaces[0] == " " else ""
    rest = "".join(map(reference, spaces.removeprefix(first)))
    return first + rest.replace(_LINE_BREAK, f"{_LINE_BREAK}\n")


def _braces_pair_up(text: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", text):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0


def _shielded(command: re.Match[str]) -> str:
    text = command[0]
    return text.replace("&", "&amp;").replace(" ", "&#32;") if text.isprintable() else text


def read_prose(typed: str) -> str:
    """A comment's text: wrapped lines are joined, and a blank line parts paragraphs."""
    if "[%" in typed:
        typed = COMMAND.sub(_shielded, typed)
    if not typed.isascii():
        typed = typed.translate(_LITTER)
    lines = (" ".join(line.split()) for line in typed.split("\n"))
    paragraphs = re.split("\n{2,}", "\n".join(lines).strip())
    joined = (p.replace(f"{_LINE_BREAK}\n", _LINE_BREAK).replace("\n", " ") for p in paragraphs)
    return resolve("\n\n".join(joined))
