"""Cuts a record's lines into games, and each game into tokens. `lexer.ts` is its twin.

A fault becomes a token like any other, so that the game after a bad one is still found.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .decoding import NOT_DECODED, UNDECODABLE
from .errors import MAX_CHARACTERS, MAX_NESTING, TOO_DEEP, TOO_LONG
from .grammar import TAG_LINE, WORD, Token, TokenKind, is_title, match_tag, plain

_KINDS: dict[str | None, TokenKind] = {kind.value: kind for kind in TokenKind}
_BRACE = re.compile("[{}]")
_COMMENT_ALONE = re.compile(r" *+\{(?:[^}]*+|.*\}\s*)\Z")


class Cut(NamedTuple):
    """One game of a file, whether or not it reads."""

    #: Where it starts: a line from 1, and a place in that line from 0.
    start: tuple[int, int]
    tokens: list[Token]
    text: str


@dataclass(slots=True)
class _OpenCut:
    """A game whose lines are still coming."""

    start: tuple[int, int]
    tokens: list[Token] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    size: int = 0
    depth: int = 0
    #: Whether it has more than titles and comments.
    is_begun: bool = False
    #: Whether it is past its tags, so that another tag starts another game.
    has_turns: bool = False
    has_result: bool = False
    is_bad: bool = False

    def closed(self) -> Cut:
        return Cut(self.start, self.tokens, "".join(self.lines).strip())


def cut_games(lines: Iterable[str], first_line: int = 1) -> Iterator[Cut]:
    """Each game, soon after the next one starts."""
    return _Lexer(first_line).read(lines)


class _Lexer:
    """The state of cutting one file into games and tokens."""

    def __init__(self, first_line: int) -> None:
        self._number, self._typed = first_line - 1, ""
        self._game = _OpenCut((first_line, 0))
        self._ended: list[_OpenCut] = []
        #: An open comment: where it starts, its lines so far, and its count of open braces.
        self._opener: Token | None = None
        self._inside: list[str] = []
        self._braces = 0

    def read(self, lines: Iterable[str]) -> Iterator[Cut]:
        for line in lines:
            self._feed(line)
            # The last game is held back, because what follows may be only comments on its end.
            while len(self._ended) > (0 if self._game.is_begun else 1):
                yield self._ended.pop(0).closed()
        self._abandon_comment()
        last = self._game
        if self._ended and not last.is_begun:
            self._ended[-1].tokens += last.tokens
            self._ended[-1].lines += last.lines
        else:
            self._end_game(len(self._typed))
        yield from (game.closed() for game in self._ended)

    def _feed(self, typed: str) -> None:
        self._number += 1
        self._typed, line, game = typed, plain(typed), self._game
        game.lines.append(typed)
        if self._opener and TAG_LINE.match(line):
            self._abandon_comment()
            self._end_game(0)
        elif game.has_result and not self._opener and not _COMMENT_ALONE.match(line):
            self._end_game(0)
        game = self._game
        if game.size <= MAX_CHARACTERS < game.size + len(typed):
            fault = Token(TokenKind.FAULT, typed[:40].strip(), self._number, 1, TOO_LONG)
            self._ended.append(_OpenCut(game.start, [fault]))
            game.is_begun = game.is_bad = True
        game.size += len(typed)
        if game.size > MAX_CHARACTERS:
            # The game is too long, so its text is dropped and we only look for where it ends.
            game.lines, game.tokens, self._inside = [typed], [], []
        if UNDECODABLE in typed:
            at = typed.index(UNDECODABLE)
            self._add(TokenKind.FAULT, at, at, NOT_DECODED)
        if self._opener:
            self._scan(line, self._read_comment(0))
        elif line.isspace():
            game.has_turns |= game.is_bad
        elif not game.is_begun and is_title(line):
            start, end = len(line) - len(line.lstrip(" ")), len(line.rstrip(" \n"))
            self._add(TokenKind.TITLE, start, end, typed[start:end])
        else:
            self._scan(line, 0)

    def _scan(self, line: str, at: int) -> None:
        while word := WORD.match(line, at):
            kind, (start, at) = _KINDS.get(word.lastgroup), word.span()
            if kind is TokenKind.ACTION:
                self._game.has_turns = True
                self._add(kind, start, at, word[0])
            elif kind is TokenKind.TAG:
                at = self._read_tag(line, start)
            elif word[0] == "{":
                shown = self._typed[start : start + 60].strip()
                self._opener = Token(TokenKind.COMMENT, shown, self._number, start + 1, "")
                self._braces = 1
                at = self._read_comment(at)
            elif kind is TokenKind.COMMENT:
                self._add(kind, start, len(line), self._typed[at:])
                return
            elif kind:
                self._add_word(kind, line, start, at)

    def _add_word(self, kind: TokenKind, line: str, start: int, end: int) -> None:
        value = line[start:end]
        if kind is TokenKind.NUMBER and self._game.has_result and value.startswith("1."):
            self._end_game(start)
        game = self._game
        if kind is TokenKind.OPEN:
            game.has_turns, game.depth = True, game.depth + 1
            if game.depth > MAX_NESTING:
                kind, value = TokenKind.FAULT, TOO_DEEP
        elif kind is TokenKind.CLOSE:
            game.depth = max(game.depth - 1, 0)
        elif kind is TokenKind.RESULT and (game.is_bad or not game.depth):
            game.has_result = True
        elif kind is TokenKind.STRAY:
            value = line[start : start + 100]
        self._add(kind, start, end, value)

    def _add(self, kind: TokenKind, start: int, end: int, value: str) -> None:
        game = self._game
        # Tags are kept even after a fault, because a newer `Format` tag would explain the fault.
        if not game.is_bad or (kind is TokenKind.TAG and game.size <= MAX_CHARACTERS):
            game.tokens.append(Token(kind, self._typed[start:end], self._number, start + 1, value))
        if kind is not TokenKind.TITLE and kind is not TokenKind.COMMENT:
            game.is_begun = True
            game.is_bad |= kind is TokenKind.STRAY or kind is TokenKind.FAULT

    def _end_game(self, at: int) -> None:
        """The next game starts at a place in this line."""
        game, typed = self._game, self._typed
        if game.lines:
            game.lines[-1] = game.lines[-1][: len(game.lines[-1]) - len(typed) + at]
        if game.tokens:
            self._ended.append(game)
        self._game = _OpenCut((self._number, at), lines=[typed[at:]])

    def _read_tag(self, line: str, at: int) -> int:
        if self._game.has_result or (self._game.has_turns and TAG_LINE.match(line, at)):
            self._end_game(at)
        if tag := match_tag(self._typed, line, at):
            name, value, end = tag
            self._add(TokenKind.TAG, at, end, f"{name} {value}")
            return end
        reason = 'this is not a tag: write one on one line, as [Dark "Ann"]'
        self._add(TokenKind.FAULT, at, len(line.rstrip(" \n")), reason)
        return len(line)

    def _read_comment(self, at: int) -> int:
        typed = self._typed
        for brace in _BRACE.finditer(typed, at):
            self._braces += 1 if brace[0] == "{" else -1
            if not self._braces:
                self._close_comment(
                    TokenKind.COMMENT, "".join(self._inside) + typed[at : brace.start()]
                )
                return brace.end()
        self._inside.append(typed[at:])
        return len(typed)

    def _abandon_comment(self) -> None:
        if self._opener:
            self._close_comment(TokenKind.FAULT, "this comment is never closed with }")
            self._game.is_begun = True

    def _close_comment(self, kind: TokenKind, value: str) -> None:
        assert self._opener
        if not self._game.is_bad:
            self._game.tokens.append(self._opener._replace(kind=kind, value=value))
        self._opener, self._inside = None, []
