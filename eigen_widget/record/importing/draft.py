"""One game while it is being imported. Words below its last turn become comments at its end."""

import io
import re
from dataclasses import dataclass

from ..annotations import Notes
from ..comments import write_after
from ..errors import RecordError
from ..escapes import read_prose
from ..grammar import RESULT, plain
from ..lexer import cut_games
from ..parser import parse
from ..tree import UNFINISHED, Outcome
from .prose import (
    ENDING_WORD,
    could_be_a_turn,
    is_courtesy,
    is_prose,
    stated_outcome,
    statement,
    without_markup,
)
from .spelling import respelled

_ACTION = re.compile(r"[a-f][1-6] *+(?:([-x]* *[a-f][1-6])|:? *[nsew])|(--|pass)", re.IGNORECASE)
_RESULT = re.compile(rf"(?<![\w/:.-])(?:{RESULT})(?![\w/:-])|(?<!\S)\*(?!\S)")
_WORDS = re.compile(
    rf"""(?P<aside>\((?=[^()]{{0,9}}[^\W\d]{{2}})[^()\d]{{2,200}}+\))
    | (?<![^\s,(|])(?P<number>\d{{1,9}}[.) ]++)?+
      (?P<ending>(?:[^\W\d][^\s\d()]*+\ ++){{0,5}}?{ENDING_WORD}
        (?:[^\d()*|½\n]|(?<=\ )\d++(?=\ [a-z]|\W*+$)(?<!\ [01]))*+)
    | (?<!\S)//(?P<note>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_HAS_WORDS = re.compile(r"[^\W\dnsew]{2}|[^\W\d]{3}|//", re.IGNORECASE)
_GOES_ON = re.compile(r"[a-z]|I\b")


def comment(words: str, outcome: Outcome | None = None) -> str:
    """Words in braces, on one line."""
    return write_after(Notes(comment=read_prose(without_markup(words))), outcome).replace("\n", "")


@dataclass(slots=True)
class _Remark:
    """Words that are not in braces. They become a comment unless a turn follows them."""

    #: Which of the draft's pieces it is, and its line there.
    piece: int
    line: int
    words: str
    #: Words in brackets are a comment even if a turn follows.
    is_aside: bool = False
    #: Words such as "I hope for" before a result would change its meaning.
    is_beside_result: bool = False


class Draft:
    """The record that is being built for one imported game."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.size = self.lines = 0
        self.is_begun = self.has_turns = self.has_result = self.is_markdown = False
        #: False until the first move, in a game that starts in the middle of a turn.
        self.has_move = True
        self.depth = 0
        self._remarks: list[_Remark] = []
        self._result_line = self._turn_line = -1

    @property
    def has_remarks(self) -> bool:
        return bool(self._remarks)

    @property
    def is_over(self) -> bool:
        return self.has_result or bool(self._remarks and statement(self._remarks[0].words))

    def add_remark(self, typed: str, words: str, **kinds: bool) -> None:
        self._remarks.append(_Remark(len(self.pieces), self.lines, words, **kinds))
        self.pieces.append(typed)

    def add_semicolon(self, typed: str) -> None:
        """It parts actions or starts a comment, but after words it goes on with them."""
        if self._remarks and self._remarks[-1].line == self.lines:
            self.add_remark(typed.rstrip("\n"), typed[1:].strip())
            typed = typed[len(self.pieces[-1]) :]
        self.pieces.append(typed)

    def add_written(self, line: str) -> None:
        """Take a turn as the writer spells it."""
        self._note_turn()
        self.has_move = True
        self.pieces.append(line)

    def add_stretch(self, typed: str) -> None:
        """Take part of a line that holds no comment and no tag."""
        at = 0
        for found in _WORDS.finditer(typed) if _HAS_WORDS.search(typed) else ():
            words = found["aside"] or found["ending"] or ""
            if could_be_a_turn(plain(words)) or (found["number"] and not statement(words)):
                continue
            self._add_turns(typed[at : found.start()])
            at = found.end()
            if found["note"] is not None:
                self.pieces.append(comment(found["note"]))
            elif found["aside"] and not (self.has_turns or self.has_result):
                self.pieces.append(words)
            elif self.depth:
                self.pieces.append(comment(words.strip("()")))
            elif found["aside"]:
                self.add_remark(words, words[1:-1], is_aside=True)
            else:
                is_beside = self._follows_lone_result or bool(_RESULT.search(plain(typed[at:])))
                words = words.rstrip(" ,:-–" if is_beside else " ")
                self.add_remark(found[0], words, is_beside_result=is_beside)
        self._add_turns(typed[at:])

    @property
    def _follows_lone_result(self) -> bool:
        return self._result_line == self.lines != self._turn_line

    def _add_turns(self, typed: str) -> None:
        result = _RESULT.search(plain(typed))
        if result and not self.depth and is_prose(rest := typed[result.end() :].rstrip("\n")):
            self._add_turns(typed[: result.end()])
            self.add_remark(rest, rest.lstrip(" ,."), is_beside_result=self._follows_lone_result)
            self.pieces.append(typed[result.end() + len(rest) :])
            return
        moves = (found[1] or found[2] for found in _ACTION.finditer(plain(typed)))
        self.has_move = self.has_move or any(moves)
        text = respelled(typed, may_open_with_peg=not self.has_move)
        seen = plain(text)
        if _ACTION.search(seen):
            self._note_turn()
        self.depth = max(self.depth + seen.count("(") - seen.count(")"), 0)
        results = list(_RESULT.finditer(seen))
        if results and not self.depth and not _ACTION.search(seen, results[-1].end()):
            self.has_result, self._result_line = True, self.lines
        self.is_begun |= not seen.isspace() and bool(seen)
        self.pieces.append(text)

    def _note_turn(self) -> None:
        for remark in self._remarks:
            if remark.is_aside:
                self.pieces[remark.piece] = comment(remark.words)
        self._remarks.clear()
        self.is_begun = self.has_turns = True
        self.has_result, self._turn_line = False, self.lines

    def finished(self, *, is_last: bool) -> list[str]:
        """Its lines. Prose below its result is the next game's title, if there is a next game."""
        remarks = self._remarks
        if self.has_result and not is_last:
            remarks = [remark for remark in remarks if remark.line <= self._result_line]
        if remarks:
            self._settle(remarks, is_last=is_last)
        return io.StringIO("".join(self.pieces)).readlines()

    def _settle(self, remarks: list[_Remark], *, is_last: bool) -> None:
        typed = {remark.piece: self.pieces[remark.piece] for remark in remarks}
        for piece in typed:
            self.pieces[piece] = " "
        # Only the first words can end the game: the rest of a mail may be about any game.
        first, said = remarks[0], _opening_statement(remarks)
        try:
            *_, cut = cut_games(io.StringIO("".join(self.pieces)))
            tree = parse(cut.tokens)
            outcome = stated_outcome(said, tree) if said else None
            # Words never stand in for part of a turn, or for the name of a side.
            is_below_result = self.has_result and self._result_line <= first.line
            has_place = is_below_result or (tree.end.is_complete and self.has_turns)
            is_clear = outcome.result != UNFINISHED if outcome else has_place
        except ValueError as error:
            outcome, is_clear = None, isinstance(error, RecordError)
        for remark in remarks:
            stated = outcome if remark is first else None
            is_harmless = stated or not remark.is_beside_result or is_courtesy(remark.words)
            text = comment(remark.words, stated) if is_clear and is_harmless else None
            self.pieces[remark.piece] = typed[remark.piece] if text is None else text
        if said and not is_last and not self.has_result:
            self.pieces[remarks[-1].piece] += " *"


def _opening_statement(remarks: list[_Remark]) -> re.Match[str] | None:
    """The first remark, if it is a result and the next does not go on with its sentence."""
    first, *others = remarks
    if others and not is_courtesy(others[0].words) and not statement(others[0].words):
        lines_below = others[0].line - first.line
        is_cut_off = first.words[-1:].isalpha() and _GOES_ON.match(others[0].words)
        if lines_below == 0 or (lines_below == 1 and is_cut_off):
            return None
    return statement(first.words)
