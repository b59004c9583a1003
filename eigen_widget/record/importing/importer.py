"""Goes through a file line by line, taking off what mails, chats and editors put round a game."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import MAX_CHARACTERS
from ..escapes import REFERENCE, resolve
from ..grammar import TAG_LINE, WORD, is_title, match_tag, plain
from ..lexer import Cut, cut_games
from .draft import Draft, comment
from .listings import first_numbered_line, without_line_numbers
from .prose import is_prose
from .sheets import as_record, delimiter_of
from .spelling import ESCAPED, HTML_TAG, folded

#: How much of a file's start decides whether it is a listing or a sheet.
_HEAD_LINES, _HEAD_CHARACTERS = 40, 20_000

_PEG = "[a-f][1-6]:(?:(?:NN?|SS?)(?:EE?|WW?)?|EE?|WW?)"
# Most lines are a turn exactly as our writer spells it, and those are passed on unchanged.
_AS_WRITTEN = re.compile(
    rf"\d{{1,9}}\.(?:\.\.)? [a-f][1-6][-x][a-f][1-6] {_PEG} {_PEG}[!?]*(?: \{{[^{{}}]*+\}})?\n"
)
_BLANK = r"(?: |&nbsp;|&#160;)"
_QUOTE_MARKS = re.compile(rf"(?:{_BLANK}*+(?:>|&gt;))++")
_TIME = r"[\d/., -]{0,14}\d:\d\d[\d:/., APMapm-]{0,20}"
# What mail, chats and lists put in front of a line: "> ", "[12:03] Ann: " and bullets.
_MARGIN = re.compile(
    rf"(?P<quoted>{_QUOTE_MARKS.pattern})?(?:{_BLANK}|{HTML_TAG})*+"
    rf"(?:(?:\[{_TIME}\]|{_TIME} -) [^:\[{{]{{1,40}}: )?"
    r"(?P<bullet>[•◦▪‣·]|[*+](?= ++[^\s{;])|-(?= ++[\[\d{(]))? *+"
)
_DECORATION = re.compile(
    r"""(?:(?:`{3,}+|~{3,}+)\ ?[\w-]*+ | [-=_*─|:]{3}[-=_*─|:\ ]*+ | \[(?:image|cid):[^\]]*+\]
    | (?:(?:turn|move|no\.?|\#)\ +)?dark\ +light)\s*+\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_FROM_MARKDOWN = re.compile(r"[^\[{;\\]*+(?:\\[^\[{][^\[{;\\]*+)*+\\[\[{]")
_NOTE_LINE = re.compile(
    r"(?:%|//|#+ (?=[^\W\d]{2}))(.*)|(page \d+(?: ?(?:of|/) ?\d+)?)\s*$", re.IGNORECASE
)
_FIRST_TURN = re.compile(r"1\.(?! ?\.)")
_NUMBERED = re.compile(r"\W*+\d{1,3} ?[.)](?!\d)")
_QUOTE_REFERENCE = re.compile(r"&(?:quot|[lr][ds]quo|apos|#3[49]|#x2[27]|#822[01]);")
_ESCAPED_TAG = re.compile(rf"\[\w+:? *+{_QUOTE_REFERENCE.pattern}")
_STRETCH = re.compile(
    rf"(?:[^{{\[;&]++|{REFERENCE}|&|\[ ?[a-f][1-6] ?:[nsewa-f1-6:+,&/!? ]++\])++", re.IGNORECASE
)
_BRACE = re.compile("[{}]")


def imported_cuts(lines: Iterable[str], start: tuple[int, int] = (1, 0)) -> Iterator[Cut]:
    """Each game of a file in any form, from the start of one of them on."""
    first, margin = start
    record = Importer().lines(lines, first)
    opening = (" " * margin + line[margin:] for line in islice(record, 1))
    return cut_games(chain(opening, record), first)


class Importer:
    """A converter that rewrites one file as a record."""

    def __init__(self) -> None:
        #: What the file is, if its games are wrapped in something that a record does not keep.
        self.form: str | None = None
        self._draft = Draft()
        self._finished: list[str] = []
        self._braces = 0
        self._is_quoted = self._is_starred = False

    def lines(self, typed: Iterable[str], first: int = 1) -> Iterator[str]:
        for line in islice(self._unwrapped(iter(typed)), first - 1, None):
            self._feed(line)
            self._draft.lines += 1
            self._draft.size += len(line)
            if self._draft.size > MAX_CHARACTERS:
                self._finished += "".join(self._draft.pieces).splitlines(keepends=True)
                self._draft = Draft()
            if self._finished:
                yield from self._finished
                self._finished = []
        yield from self._draft.finished(is_last=True)

    def _unwrapped(self, lines: Iterator[str]) -> Iterator[str]:
        head, size = [], 0
        for line in lines:
            head.append(line)
            size += len(line)
            if len(head) == _HEAD_LINES or size > _HEAD_CHARACTERS:
                break
        opening, lines = [line[:_HEAD_CHARACTERS] for line in head], chain(head, lines)
        if delimiter := delimiter_of(opening):
            self.form = "a score sheet"
            return as_record(lines, delimiter)
        if (first := first_numbered_line(opening)) is not None:
            self.form = "a listing with line numbers"
            return without_line_numbers(lines, first)
        return lines

    def _feed(self, typed: str) -> None:
        draft = self._draft
        is_midgame = not (self._braces or draft.is_over or draft.is_markdown)
        if len(typed) > MAX_CHARACTERS or (is_midgame and _AS_WRITTEN.fullmatch(typed)):
            self._is_starred = False
            draft.add_written(typed)
            return
        is_markdown = draft.is_markdown or bool(not self._braces and _FROM_MARKDOWN.match(typed))
        typed = ESCAPED.sub(r"\1", typed) if is_markdown else typed
        if self._braces:
            marks = _QUOTE_MARKS.match(plain(typed)) if self._is_quoted else None
            rest = typed[marks.end() if marks else 0 :]
            if not TAG_LINE.match(plain(rest)):
                self._scan(rest, self._pass_comment(rest, 0))
                return
            self._braces = 0
            self._next_game()
        self._take_line(typed)
        self._draft.is_markdown = is_markdown

    def _take_line(self, typed: str) -> None:
        margin = _MARGIN.match(plain(typed))
        assert margin
        at, end = margin.end(), "\n" if typed.endswith("\n") else ""
        words = typed[at:].strip()
        text = folded(words).strip(" `")
        # In a list of stars, a star alone is an empty item and not a result.
        is_empty_item = self._is_starred and not margin["bullet"] and text == "*"
        self._is_quoted, self._is_starred = bool(margin["quoted"]), margin["bullet"] == "*"
        draft = self._draft
        if not text or is_empty_item or _DECORATION.match(folded(words)):
            draft.pieces.append(end)
        elif text == "--":
            # A line of dashes is a passed move or the start of a signature. The reader takes a
            # single dash for either.
            draft.pieces.append(f"-{end}" if draft.is_begun and not draft.is_over else end)
        elif not draft.is_begun and is_title(text):
            draft.pieces.append(f"{' ' * at}{words}{end}")
        elif not draft.has_result and (note := _NOTE_LINE.match(words)):
            draft.pieces.append(comment(note[1] or note[2] or "") + end)
        elif self._is_remark(words, text):
            draft.pieces.append(" " * at)
            is_aside = text[0] + text[-1] == "()" and not (draft.is_over or draft.has_remarks)
            draft.add_remark(words, words[1:-1] if is_aside else words, is_aside=is_aside)
            draft.pieces.append(end)
        else:
            starts_turns = _FIRST_TURN.match(text) and draft.is_over
            starts_tags = TAG_LINE.match(text) and draft.has_turns
            if starts_turns or starts_tags or (draft.has_result and text[0] not in "{;"):
                self._next_game()
                self._take_line(typed)
            else:
                if margin[0].strip(" -"):
                    self.form = self.form or "a mail or a chat"
                self._scan(" " * at + typed[at:], 0)

    def _is_remark(self, words: str, text: str) -> bool:
        draft = self._draft
        if draft.has_result and is_title(text):
            return not _NUMBERED.match(text)
        if text[0] in ";[" or (text[0].isdigit() and not draft.has_remarks):
            return False
        is_among_turns = draft.is_begun and not draft.depth
        return is_among_turns and is_prose(words, is_below_prose=draft.has_remarks)

    def _next_game(self) -> None:
        self._finished += self._draft.finished(is_last=False)
        self._draft = Draft()

    def _scan(self, typed: str, at: int) -> None:
        if "&" in typed and _ESCAPED_TAG.search(typed, at):
            typed = _QUOTE_REFERENCE.sub(lambda found: resolve(found[0]), typed)
        draft, line = self._draft, plain(typed)
        while at < len(line):
            if stretch := _STRETCH.match(line, at):
                end = stretch.end()
                draft.add_stretch(typed[at:end])
            elif line[at] == "{":
                end = self._pass_comment(typed, at)
            elif line[at] == "[":
                end = self._pass_tag(typed, line, at)
                draft.pieces.append(typed[at:end])
            else:
                end = _semicolon_end(line, at)
                draft.add_semicolon(typed[at:end])
            at = end

    def _pass_tag(self, typed: str, line: str, at: int) -> int:
        name, value, end = match_tag(typed, line, at) or ("", "", len(line))
        draft = self._draft
        draft.is_begun = True
        if draft.has_result:
            draft.has_turns = draft.has_result = False
        if name.lower() == "position":
            draft.has_move = "peg" not in value.lower()
        return end

    def _pass_comment(self, typed: str, at: int) -> int:
        end = len(typed)
        for brace in _BRACE.finditer(typed, at):
            self._braces += 1 if brace[0] == "{" else -1
            if not self._braces:
                end = brace.end()
                break
        self._draft.pieces.append(typed[at:end])
        return end


def _semicolon_end(line: str, at: int) -> int:
    """It stands between actions, or else starts a comment to the end of the line."""
    word = WORD.match(line, at)
    return at + 1 if word and word.lastgroup == "separator" else len(line)
