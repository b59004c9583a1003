"""Cuts lines of text into games, and each game into tokens.

A fault becomes a token like any other, so that the game after a bad one is still found.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from .decoding import UNDECODABLE
from .errors import MOST_CHARACTERS, MOST_NESTING, TOO_DEEP, TOO_LONG
from .escapes import REFERENCE
from .headings import BLANK, LONGEST_PROSE, TAG_LINE, is_title, match_tag
from .listings import first_numbered_line, without_line_numbers
from .remarks import ENDING_WORD, could_be_a_turn, is_numbered
from .sheets import as_record, delimiter_of
from .words import ESCAPED, HTML_TAG, RESULT, Kind, Token, plain, words

_QUOTE_MARKS = re.compile(rf"(?:{BLANK}*+(?:>|&gt;))++")
_TIME = r"[\d/., -]{0,14}\d:\d\d[\d:/., APMapm\u202f-]{0,20}"
# What mail, chats and lists put in front of a line: "> ", "[12:03] Ann: " and bullets.
_MARGIN = re.compile(
    rf"(?P<quoted>{_QUOTE_MARKS.pattern})?(?:{BLANK}|{HTML_TAG})*+"
    rf"(?:(?:\[{_TIME}\]|{_TIME} -) [^:\[{{]{{1,40}}:\s)?"
    rf"(?P<bullet>[•◦▪‣·]|[*+](?={BLANK}++[^\s{{;])|[-–](?={BLANK}++[\[\d{{(]))?{BLANK}*+"
)
_FENCE_OR_RULE = re.compile(r"(?:(?:`{3,}+|~{3,}+) ?[\w-]*+|[-=_*—─|:]{3}[-=_*—─|: ]*+)\s*+\Z")
_STRETCH = re.compile(rf"(?:[^{{\[;&]++|{REFERENCE}|&)*+")
_BRACE = re.compile("[{}]")
_MORE_MOVETEXT = re.compile(rf"\s*(?:\d+[.)]|[a-z]\d[-x:a-z]|--|{RESULT}|[*;({{]|$)", re.IGNORECASE)
_PROSE = re.compile(r"(?<!\S)[^\W\d]{2,}(?![^\s,.])")
_BELOW_THE_TAGS = re.compile(r"^\s*$|[a-f][1-6]\W?[a-f][1-6]|:[NSEW]", re.IGNORECASE)
_RESULT_AT_THE_END = re.compile(rf"(?<!\S)(?:{RESULT}|\*)\s*\Z")
_MOVETEXT = frozenset({Kind.ACTION, Kind.NUMBER, Kind.OPEN, Kind.DASH})
_FROM_MARKDOWN = re.compile(r"[^\[{;\\]*+(?:\\[^\[{][^\[{;\\]*+)*+\\[\[{]")
_COMMENT_LINE = re.compile(r"(?:%|//)(.*)|(page \d+(?: ?(?:of|/) ?\d+)?)\s*$", re.IGNORECASE)
_HEADING = re.compile(r"#+ (?=[^\W\d]{2})")
_SIGNATURE = re.compile(r"--\s*\Z")
_PICTURE = re.compile(r"\[(?:image|cid):[^\]]*+\]\s*\Z")
_STARTS_AS_TURNS = re.compile(r"[\d({\[;]|[a-f][1-6]")
_NOT_PROSE = re.compile(rf"[{{}}]|\[\w+ ?:? ?\W|(?<![\w/:.-])(?:{RESULT})(?![\w/:-])|\s\*\s*\Z")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_MARKUP = re.compile(HTML_TAG)
_ABOUT_THE_END = re.compile(rf"\b{ENDING_WORD}", re.IGNORECASE)
_COLUMN_NAMES = re.compile(r"(?i)(?:(?:turn|move|no\.?|#)\s+)?dark\s+light\s*\Z")
_PEGS_IN_BRACKETS = re.compile(r"\[( ?[a-f][1-6] ?:[nsewa-f1-6:+,&/!? ]++)\]", re.IGNORECASE)
_NOTE_ALONE = re.compile(r"\s*+\{(?:[^}]*+|.*\}\s*)\Z")
_MOST_TITLE_LINES = 200
#: How much of a file's start decides whether it is a listing or a sheet.
_HEAD_LINES, _HEAD_CHARACTERS = 40, 20_000


class Cut(NamedTuple):
    """One game of a file, whether or not it reads."""

    #: Where it starts: a line from 1, and a place in that line from 0.
    start: tuple[int, int]
    tokens: list[Token]
    text: str = ""


def games(lines: Iterable[str]) -> Iterator[list[Token]]:
    """Each game's tokens, as soon as the next game starts."""
    return (cut.tokens for cut in _Lexer().read(_record_lines(iter(lines))))


def cuts(lines: Iterable[str], start: tuple[int, int] = (1, 0)) -> Iterator[Cut]:
    """Each game with its text, from the start of one of them on."""
    first, margin = start
    held: list[str] = []
    size = 0

    def kept() -> Iterator[str]:
        nonlocal size
        for line in islice(_record_lines(iter(lines)), start[0] - 1, None):
            line = line if size else " " * margin + line[margin:]
            size += len(line)
            # Three games are held at most, so the rest of one that is far too long can go.
            held.append(line if size <= 4 * MOST_CHARACTERS else "")
            yield line

    last = None
    for cut in _Lexer(first).read(kept()):
        if last:
            count, column = cut.start[0] - first, cut.start[1]
            yield last._replace(text="".join([*held[:count], held[count][:column]]).strip())
            held[: count + 1] = [" " * column + held[count][column:]]
            first, size = cut.start[0], 1 + sum(map(len, held))
        last = cut
    if last:
        yield last._replace(text="".join(held).strip())


def _record_lines(lines: Iterator[str]) -> Iterator[str]:
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if len(head) == _HEAD_LINES or size > _HEAD_CHARACTERS:
            break
    opening, lines = [line[:_HEAD_CHARACTERS] for line in head], chain(head, lines)
    if delimiter := delimiter_of(opening):
        return as_record(lines, delimiter)
    first = first_numbered_line(opening)
    return lines if first is None else without_line_numbers(lines, first)


class _Lexer:
    def __init__(self, first_line: int = 1) -> None:
        self._line = first_line - 1
        self._start = self._ended_start = first_line, 0
        self._finished: list[Cut] = []
        #: The last game, which a comment below its result may still belong to.
        self._ended: list[Token] = []
        #: An open comment: where it starts, its lines so far, and its count of open braces.
        self._opener: Token | None = None
        self._inside: list[str] = []
        self._braces = 0
        self._quoted = self._starred = False
        #: Whether this line has had any yet, so that a game which starts now starts within it.
        self._has_words = False
        self._start_game()

    def _start_game(self) -> None:
        self._tokens: list[Token] = []
        self._begun = self._has_moves = self._refused = False
        self._markdown = self._has_remark = self._has_ending = False
        self._result_line = self._size = self._depth = 0

    def read(self, lines: Iterable[str]) -> Iterator[Cut]:
        for line in lines:
            self._feed(line)
            if self._finished:
                yield from self._finished
                self._finished = []
        self._close()
        yield from self._finished

    def _feed(self, text: str) -> None:
        self._line += 1
        self._has_words = False
        if self._result_line and (self._opener or (not self._refused and _NOTE_ALONE.match(text))):
            self._result_line = self._line
        elif self._result_line:
            self._end_game()
        if "\\" in text and (self._markdown or (not self._opener and _FROM_MARKDOWN.match(text))):
            text, self._markdown = ESCAPED.sub(r"\1", text), True
        if self._opener or self._refused:
            marks = _QUOTE_MARKS.match(text) if self._quoted else None
            at = marks.end() if marks else 0
            if TAG_LINE.match(text, at) and (self._opener or self._has_moves):
                self._abandon_comment()
                self._end_game()
        self._size += len(text)
        if self._size > MOST_CHARACTERS:
            self._refuse([Token(Kind.FAULT, text[:40].strip(), self._line, 1, TOO_LONG)])
        if not self._refused:
            if UNDECODABLE in text:
                column = text.index(UNDECODABLE) + 1
                reason = "these bytes are not valid in the file's encoding"
                self._tokens.append(Token(Kind.FAULT, "", self._line, column, reason))
            at = self._read_comment(text, at) if self._opener else self._skip_margin(text)
            self._scan(text, at)
        if self._refused:
            self._has_moves |= bool(_BELOW_THE_TAGS.search(text))
            if _RESULT_AT_THE_END.search(plain(text[-40:])):
                self._result_line = self._line

    def _close(self) -> None:
        self._abandon_comment()
        if self._ended and all(token.kind in (Kind.COMMENT, Kind.TITLE) for token in self._tokens):
            self._ended += map(_as_postscript, self._tokens)
            self._tokens = []
        self._end_game()
        self._release()

    def _end_game(self, at: int = 0) -> None:
        self._release()
        self._ended, self._ended_start = self._tokens, self._start
        self._start = self._line, at
        self._start_game()

    def _release(self) -> None:
        if self._ended:
            self._finished.append(Cut(self._ended_start, self._ended))
            self._ended = []

    def _refuse(self, tokens: list[Token]) -> None:
        """Hand over a game that cannot be read whatever follows, and pass over the rest of it."""
        if not self._refused:
            self._release()
            self._finished.append(Cut(self._start, tokens))
            self._tokens, self._inside, self._opener, self._refused = [], [], None, True

    def _skip_margin(self, text: str) -> int:
        """Where a line's tokens start."""
        margin = _MARGIN.match(text)
        assert margin
        at, self._quoted = margin.end(), bool(margin["quoted"])
        # In a list of stars, a star alone is an empty item and not a result.
        empty_item = self._starred and not margin["bullet"] and text[at:].strip() == "*"
        self._starred = margin["bullet"] == "*"
        if at == len(text) or empty_item or _FENCE_OR_RULE.match(text, at):
            return len(text)
        return len(text) if self._read_whole_line(text[at:].rstrip(), at + 1) else at

    def _read_whole_line(self, text: str, column: int) -> bool:
        """Take a line that is no tag and has no turn, or leave it to be read word by word."""

        def add(kind: Kind, value: str = text) -> bool:
            self._tokens.append(Token(kind, text, self._line, column, value))
            return True

        is_below = self._has_remark or bool(self._ended and not self._begun)
        if _SIGNATURE.match(text):
            return is_below or (self._has_moves and add(Kind.DASH))
        if (is_below or self._has_moves) and _PICTURE.match(text):
            return True
        if not self._begun and len(self._tokens) < _MOST_TITLE_LINES and is_title(text):
            return add(Kind.TITLE)
        if not self._has_remark and _STARTS_AS_TURNS.match(text):
            return False
        if comment := _COMMENT_LINE.match(text):
            return add(Kind.COMMENT, comment[1] or comment[2] or "")
        if _COLUMN_NAMES.match(text):
            return True
        if not self._has_moves or self._depth or not _is_prose(text, self._has_remark):
            return False
        if heading := _HEADING.match(text):
            return add(Kind.COMMENT, text[heading.end() :])
        self._note_remark(text)
        return add(Kind.REMARK, _MARKUP.sub(" ", text))

    def _note_remark(self, text: str) -> None:
        self._has_remark = True
        self._has_ending |= bool(_ABOUT_THE_END.search(text))

    def _scan(self, text: str, at: int) -> None:
        while at < len(text) and not self._refused:
            if text[at] == "[" and (pegs := _PEGS_IN_BRACKETS.match(text, at)):
                self._add_words(f"({pegs[1]})", at)
                at = pegs.end()
            elif text[at] == "{":
                self._opener = Token(
                    Kind.COMMENT, text[at : at + 60].strip(), self._line, at + 1, ""
                )
                self._braces = 1
                at = self._read_comment(text, at + 1)
            elif text[at] == "[":
                at = self._read_tag(text, at)
            elif text[at] == ";":
                at = self._read_semicolon(text, at)
            else:
                stretch = _STRETCH.match(text, at)
                assert stretch
                self._add_words(stretch[0], at)
                at = stretch.end()

    def _add_words(self, text: str, at: int) -> None:
        for token in words(text, self._line, at + 1):
            kind = token.kind
            if kind in _MOVETEXT:
                is_over = self._result_line or (self._has_ending and ".." not in token.value)
                if is_over and kind is Kind.NUMBER and "1." in token.value[:2]:
                    self._end_game(token.column - 1 if self._has_words else 0)
                self._has_moves = True
            elif kind is Kind.STRAY and self._has_moves:
                rest = text[token.column - at - 1 :].strip()
                if rest.startswith("//"):
                    self._tokens.append(token._replace(kind=Kind.COMMENT, value=rest[2:]))
                    return
                if self._result_line and _is_prose(rest, False):
                    self._tokens.append(token._replace(kind=Kind.REMARK, value=rest))
                    return
            elif kind is Kind.REMARK and not self._depth:
                self._note_remark(token.value)
            self._begun = self._has_words = True
            self._tokens.append(token)
            if kind is Kind.ACTION:
                continue
            if kind is Kind.RESULT and not self._depth:
                self._result_line = self._line
            self._depth += (kind is Kind.OPEN) - (kind is Kind.CLOSE)
            if self._depth > MOST_NESTING:
                self._refuse([token._replace(kind=Kind.FAULT, value=TOO_DEEP)])
            elif kind is Kind.STRAY or self._depth < 0:
                self._refuse(self._tokens)
            if self._refused:
                return

    def _read_tag(self, text: str, at: int) -> int:
        tag = match_tag(text, at)
        if self._result_line or (self._has_moves and TAG_LINE.match(text, at)):
            self._end_game(at if self._has_words else 0)
        self._begun = True
        if not tag:
            reason = 'this is not a tag: write one on one line, as [Dark "Ann"]'
            self._tokens.append(Token(Kind.FAULT, text[at:].strip(), self._line, at + 1, reason))
            return len(text)
        name, value, end = tag
        self._tokens.append(Token(Kind.TAG, text[at:end], self._line, at + 1, f"{name} {value}"))
        return end

    def _read_semicolon(self, text: str, at: int) -> int:
        """PGN's comment to the end of the line, unless it only stands between actions."""
        ahead = plain(text[at + 1 : at + 80])
        attached = at > 0 and not text[at - 1].isspace()
        if _MORE_MOVETEXT.match(ahead) and (attached or not _PROSE.search(ahead.split("{")[0])):
            return at + 1
        self._tokens.append(Token(Kind.COMMENT, text[at:], self._line, at + 1, text[at + 1 :]))
        return len(text)

    def _read_comment(self, text: str, at: int) -> int:
        assert self._opener
        for brace in _BRACE.finditer(text, at):
            self._braces += 1 if brace[0] == "{" else -1
            if not self._braces:
                inside = "".join(self._inside) + text[at : brace.start()]
                self._tokens.append(self._opener._replace(value=inside))
                self._opener, self._inside, self._has_words = None, [], True
                return brace.end()
        self._inside.append(text[at:])
        return len(text)

    def _abandon_comment(self) -> None:
        if self._opener:
            reason = "this comment is never closed with }"
            self._tokens.append(self._opener._replace(kind=Kind.FAULT, value=reason))
            self._opener, self._inside = None, []


def _is_prose(text: str, is_below_prose: bool) -> bool:
    if len(text) > LONGEST_PROSE:
        return False
    text = _MARKUP.sub(" ", plain(text))
    if not (is_below_prose or _LETTERS.search(text)):
        return False
    return not could_be_a_turn(text) and not _NOT_PROSE.search(text)


def _as_postscript(token: Token) -> Token:
    """A line below the last result is no game's title."""
    if token.kind is not Kind.TITLE:
        return token
    if is_numbered(token.value):
        return token._replace(kind=Kind.STRAY)
    return token._replace(kind=Kind.REMARK, value=_MARKUP.sub(" ", token.value))
