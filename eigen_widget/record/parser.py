"""Makes a game of its tokens, checking every action against the rules."""

import re
from dataclasses import dataclass, field

from ..rules import PASS, Action, IllegalActionError, Phase, Position, Side, Turn, parse_action
from ..rules.errors import PositionError, quoted
from .annotations import GLYPHS, Notes
from .comments import read_comment
from .errors import FORMAT_VERSION, MOST_TAGS, TOO_MANY_TAGS, RecordError
from .escapes import read_value
from .tags import usual_spelling
from .tree import DRAW, TURN_ENDS, UNFINISHED, WIN, Entry, Outcome, Tree
from .words import RESULT, Kind, Token, plain

_NUMBERED_GLYPHS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
_HEAD = (Kind.TITLE, Kind.TAG, Kind.COMMENT)


def parse(tokens: list[Token]) -> Tree:
    head = next((n for n, token in enumerate(tokens) if token.kind not in _HEAD), len(tokens))
    _check_version(tokens)
    tags = _read_tags(tokens[:head])
    titles = [token for token in tokens[:head] if token.kind is Kind.TITLE]
    if titles and not tags:
        if head == len(tokens):
            raise titles[0].error("this is neither a tag nor a turn, and no game follows it")
        tags = _title_tag(titles)
    tags.pop("Format", None)
    tree = Tree(_read_start(tags.pop("Position", None)))
    claims = [tags.pop("Result")] if "Result" in tags else []
    tree.tags = {name: token.value for name, token in tags.items()}
    comments = [token for token in tokens[:head] if token.kind is Kind.COMMENT]
    claims += _Movetext(tree).read(comments + tokens[head:])
    _settle_result(tree, claims)
    _take_up_outcome(tree)
    return tree


def _check_version(tokens: list[Token]) -> None:
    """Comes first, as any other fault in a newer file may only be a newer feature."""
    for token in tokens:
        if token.kind is Kind.TAG and token.value[:7].lower() == "format ":
            version = token.value[7:].strip()
            if not re.fullmatch(r"[1-9][0-9]{0,8}(\.[0-9]{1,9})?", version):
                raise token.error(f"Format is the record's version, such as {FORMAT_VERSION}")
            if float(version) > FORMAT_VERSION:
                raise token.error(
                    f"this record is in format version {version}, which is newer than the "
                    f"{FORMAT_VERSION} that this release reads: update eigen-widget"
                )


def _read_tags(tokens: list[Token]) -> dict[str, Token]:
    """Each tag's token by name, with the tag's value as its own."""
    tags: dict[str, Token] = {}
    spellings: dict[str, str] = {}
    for token in tokens:
        if token.kind is Kind.TAG:
            typed, _, value = token.value.partition(" ")
            name = spellings.setdefault(typed.lower(), usual_spelling(typed) or typed)
            first = tags.setdefault(name, token._replace(value=value))
            if first.value != value:
                raise token.error(f"line {first.line} gives {name} as {quoted(first.value)}")
            if len(tags) > MOST_TAGS:
                raise token.error(TOO_MANY_TAGS)
    return tags


def _title_tag(titles: list[Token]) -> dict[str, Token]:
    """A title is all that names a game with no tags, so there it is kept."""
    for title in titles:
        if re.match(r"1\s?[.)](?!\d)", title.value):
            raise title.error("this is numbered as a turn, but a turn reads c1-c2 c2:NE d1:NN")
    text = " ".join(read_value(title.value).strip("#* ") for title in titles)
    return {"Title": titles[0]._replace(value=text)}


def _read_start(tag: Token | None) -> Position:
    try:
        return Position.parse(tag.value) if tag else Position()
    except PositionError as error:
        assert tag
        raise tag.error(str(error)) from None


def read_result(claim: Token) -> str:
    text = plain(claim.value).strip(" .")
    if text in (UNFINISHED, "?", ""):
        return UNFINISHED
    if not re.fullmatch(RESULT, text):
        raise claim.error("this is not a result: write 1-0, 0-1, 1/2-1/2 or *")
    return {"10": WIN[Side.DARK], "01": WIN[Side.LIGHT]}.get(re.sub(r"\D", "", text), DRAW)


def _settle_result(tree: Tree, claims: list[Token]) -> None:
    """`*` claims nothing. Every other result must agree with the board and with the rest."""
    winner = tree.end.position.winner
    for claim in claims:
        if (result := read_result(claim)) == UNFINISHED:
            continue
        if tree.result not in (UNFINISHED, result):
            truth = f"the moves: {winner} has won" if winner else f"the Result tag, {tree.result}"
            raise claim.error(f"the result {result} contradicts {truth}")
        if not winner:
            tree.declared = result


def _take_up_outcome(tree: Tree) -> None:
    """A [%result] at the main line's end is the game's, unless the record gives another."""
    outcome, tree.end.outcome = tree.end.outcome, None
    if outcome and tree.result == UNFINISHED:
        tree.declared = outcome.result
        if outcome.termination is not None:
            tree.tags.setdefault("Termination", outcome.termination)


@dataclass(slots=True)
class _Line:
    """The main line, or an open variation."""

    #: The last turn that was attached.
    node: Entry
    opener: Token | None = None
    has_turn: bool = False
    #: Notes for the turn that is being read, or that comes next.
    waiting: list[tuple[Notes, Token]] = field(default_factory=list)


class _Movetext:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._line = _Line(tree.root)
        self._outer: list[_Line] = []
        self._notes: dict[Entry, list[Notes]] = {}
        #: The turn that is being read, and the position after its actions so far.
        self._actions: list[Action] = []
        self._position = tree.root.position
        #: The number that announced the next turn.
        self._numbered: Token | None = None
        self._results: list[Token] = []
        self._outcome: Outcome | None = None

    def read(self, tokens: list[Token]) -> list[Token]:
        """Fill the game's tree, and return the result that ends the movetext, if one does."""
        readers = {
            Kind.ACTION: self._action,
            Kind.DASH: self._dash,
            Kind.NUMBER: self._number,
            Kind.GLYPH: self._glyph,
            Kind.COMMENT: self._comment,
            Kind.OPEN: self._open,
            Kind.CLOSE: self._close,
            Kind.RESULT: self._result,
        }
        for token in tokens:
            if self._results and token.kind not in (Kind.COMMENT, Kind.FAULT):
                raise token.error("only a {comment} can follow the result")
            readers.get(token.kind, _refuse)(token)
        self._require_main_line()
        self._end_line()
        for node, notes in self._notes.items():
            node.notes = Notes.combined(notes)
        return self._results

    def _action(self, token: Token) -> None:
        if not self._actions and not self._line.node.is_complete:
            raise self._unfinished(token)
        try:
            action, self._position = self._position.step(parse_action(token.value))
        except IllegalActionError as error:
            raise token.error(str(error)) from None
        self._actions.append(action)
        if self._position.phase in TURN_ENDS:
            self._end_turn()

    def _unfinished(self, following: Token) -> RecordError:
        turn = Turn(self._actions) if self._actions else self._line.node.turn
        which = "both its pegs" if self._position.phase is Phase.PEG1 else "its second peg"
        return following.error(f"{self._position.side}'s turn before this, {turn}, lacks {which}")

    def _end_turn(self) -> None:
        if not self._actions:
            return
        line = self._line
        line.node = self._tree.grow(line.node, Turn(self._actions), self._position)
        line.has_turn, self._actions, self._numbered = True, [], None
        for notes, token in line.waiting:
            self._note(notes, token)
        line.waiting.clear()
        self._end_outcome()

    def _end_outcome(self) -> None:
        node, outcome, self._outcome = self._line.node, self._outcome, None
        if outcome and (outcome.result == UNFINISHED or not node.position.winner):
            node.outcome = outcome

    def _end_line(self) -> None:
        self._end_turn()
        if self._numbered and self._numbered.value.isdigit():
            raise self._numbered.error("this could be a turn's number, but no turn follows")
        if self._line.waiting:
            raise self._line.waiting[0][1].error("this belongs to the next turn, but none follows")

    def _dash(self, token: Token) -> None:
        if self._position.legal_actions() == [PASS]:
            self._action(token._replace(value=str(PASS)))

    def _number(self, token: Token) -> None:
        """People number turns in many ways, so a number only says that a turn starts here."""
        if token.value.isdigit():
            ply = self._line.node.ply + 1 + bool(self._actions)
            if int(token.value) not in (ply, (ply + 1) // 2, ply // 2 + 1):
                raise token.error("this is neither an action nor the number of the next turn")
            if self._numbered and not self._actions:
                raise token.error("this turn already has another number")
        if self._actions:
            raise self._unfinished(token)
        self._numbered = token

    def _glyph(self, token: Token) -> None:
        glyph = _NUMBERED_GLYPHS.get(token.value, token.value)
        if glyph not in GLYPHS:
            raise token.error(f"this is not a glyph: use one of {' '.join(GLYPHS)}, or $1 to $6")
        if self._actions:
            self._line.waiting.append((Notes(glyph=glyph), token))
        elif self._line.has_turn and not self._numbered:
            self._note(Notes(glyph=glyph), token)
        else:
            raise token.error("a glyph goes after the turn that it judges")

    def _comment(self, token: Token) -> None:
        line = self._line
        leads = not self._actions and bool(self._numbered or (line.opener and not line.has_turn))
        try:
            notes, before, outcome = read_comment(token.value, before=leads)
        except ValueError as error:
            raise token.error(str(error)) from None
        self._outcome = outcome or self._outcome
        if not self._actions:
            self._end_outcome()
        if before or self._actions:
            line.waiting.append((notes, token))
        else:
            self._note(notes, token)

    def _note(self, notes: Notes, token: Token) -> None:
        earlier = self._notes.setdefault(self._line.node, [])
        if notes.glyph or notes.evaluation:
            name = "glyph" if notes.glyph else "evaluation"
            held = next((getattr(n, name) for n in reversed(earlier) if getattr(n, name)), None)
            if held not in (None, getattr(notes, name)):
                raise token.error(f"this turn already has another {name}")
        earlier.append(notes)

    def _open(self, token: Token) -> None:
        self._end_turn()
        parent = self._line.node.parent
        if not parent or not self._line.has_turn:
            raise token.error("a variation goes after the turn that it replaces")
        self._outer.append(self._line)
        self._enter(_Line(parent, token))

    def _close(self, token: Token) -> None:
        if not self._line.opener:
            raise token.error("there is no open variation to close")
        self._end_turn()
        if not self._line.has_turn:
            raise self._line.opener.error("this variation has no turn in it")
        self._end_line()
        self._enter(self._outer.pop())

    def _enter(self, line: _Line) -> None:
        self._line, self._position, self._numbered = line, line.node.position, None

    def _result(self, token: Token) -> None:
        self._require_main_line()
        self._end_line()
        self._numbered = None
        self._results.append(token)

    def _require_main_line(self) -> None:
        if self._line.opener:
            raise self._line.opener.error("this variation is never closed with )")


def _refuse(token: Token) -> None:
    raise refusal(token)


def refusal(token: Token) -> RecordError:
    """The error for a token that has no place among the turns."""
    if token.kind is Kind.FAULT:
        return token.error(token.value)
    if token.kind is Kind.TAG:
        return token.error("tags go above the first turn, and remarks go in {braces}")
    if "}" in token.text:
        return token.error("there is no open comment to close")
    try:
        parse_action(token.value[:100])
    except IllegalActionError as error:
        return token.error(f"{error}; remarks go in {{braces}}")
    return token.error("this is not understood: remarks go in {braces}")
