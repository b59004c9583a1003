"""Grows a tree from the tokens below the tags, checking every action against the rules."""

import re
from dataclasses import dataclass, field

from ..rules import PASS, Action, IllegalActionError, Peg, Phase, Turn, parse_action
from .annotations import GLYPHS, Notes
from .comments import read_comment
from .errors import RecordError
from .grammar import GRAMMAR, Token, TokenKind
from .tree import TURN_ENDS, Entry, Outcome, Tree

_LAST_NUMBERED_GLYPH = 255
_AFTER_THE_END = (TokenKind.COMMENT, TokenKind.FAULT, TokenKind.SIGN)


@dataclass(slots=True)
class _OpenLine:
    """The main line, or an open variation."""

    #: The last turn that was attached.
    node: Entry
    opener: Token | None = None
    has_turn: bool = False
    #: Notes for the turn that is being read, or that comes next.
    waiting: list[tuple[Notes, Token]] = field(default_factory=list)


class Movetext:
    """A reader of one game's turns and comments, which adds them to a tree."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._line = _OpenLine(tree.root)
        self._outer: list[_OpenLine] = []
        self._notes: dict[Entry, list[Notes]] = {}
        #: The turn that is being read, and the position after its actions so far.
        self._actions: list[Action] = []
        self._position = tree.root.position
        #: The number that announced the next turn.
        self._numbered: Token | None = None
        #: The result that closes the turns.
        self.results: list[Token] = []
        #: The comment that says how each line ended.
        self.outcome_comments: dict[Entry, Token] = {}
        #: Each turn's glyphs, with the action that each stands after.
        self._glyphs: dict[Entry, list[tuple[Action, str]]] = {}
        self._waiting_glyphs: list[tuple[Action, str]] = []
        self._last_action: Action = PASS
        self._outcome: tuple[Outcome, Token] | None = None

    def read(self, tokens: list[Token]) -> None:
        """Fill the game's tree."""
        readers = {
            TokenKind.ACTION: self._action,
            TokenKind.DASH: self._dash,
            TokenKind.NUMBER: self._number,
            TokenKind.GLYPH: self._glyph,
            TokenKind.SIGN: self._sign,
            TokenKind.COMMENT: self._comment,
            TokenKind.OPEN: self._open,
            TokenKind.CLOSE: self._close,
            TokenKind.RESULT: self._result,
        }
        for token in tokens:
            if self.results and token.kind not in _AFTER_THE_END:
                raise token.error("only a {comment} can follow the result")
            readers.get(token.kind, _refuse)(token)
        self._require_main_line()
        self._end_line()
        for node, glyphs in self._glyphs.items():
            self._notes.setdefault(node, []).insert(0, _glyph_notes(glyphs))
        for node, notes in self._notes.items():
            node.notes = Notes.combined(notes)

    def _action(self, token: Token) -> None:
        if not self._actions and not self._line.node.is_complete:
            raise self._unfinished(token)
        try:
            action, self._position = self._position.step(parse_action(spelling(token)))
        except IllegalActionError as error:
            raise token.error(str(error)) from None
        self._actions.append(action)
        self._last_action = action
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
        if self._waiting_glyphs:
            self._glyphs.setdefault(line.node, []).extend(self._waiting_glyphs)
            self._waiting_glyphs = []
        self._end_outcome()

    def _end_outcome(self) -> None:
        node, ending, self._outcome = self._line.node, self._outcome, None
        if ending:
            node.outcome, self.outcome_comments[node] = ending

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
        glyph = GRAMMAR["numberedGlyphs"].get(token.value, token.value)
        if len(glyph) > 4 or (glyph[0] == "$" and int(glyph[1:]) > _LAST_NUMBERED_GLYPH):
            raise token.error(f"this is not a glyph: use one of {' '.join(GLYPHS)}, or $1 to $255")
        if glyph not in GLYPHS:
            self._sign(token)
        elif self._actions:
            self._waiting_glyphs.append((self._last_action, glyph))
        else:
            self._require_turn(token)
            self._glyphs.setdefault(self._line.node, []).append((self._last_action, glyph))

    def _sign(self, token: Token) -> None:
        notes = Notes(comment=token.value)
        if not self._actions:
            self._require_turn(token)
            self._note(notes, token)
            return
        if token.value == "+" and isinstance(self._last_action, Peg):
            raise token.error("a second peg should follow this plus")
        self._line.waiting.append((notes, token))

    def _require_turn(self, token: Token) -> None:
        if not self._line.has_turn or self._numbered:
            raise token.error("a glyph goes after the turn that it judges")

    def _comment(self, token: Token) -> None:
        line = self._line
        leads = not self._actions and bool(self._numbered or (line.opener and not line.has_turn))
        try:
            notes, before, outcome = read_comment(token.value, before=leads)
        except ValueError as error:
            raise token.error(str(error)) from None
        self._outcome = (outcome, token) if outcome else self._outcome
        if not self._actions:
            self._end_outcome()
        if before or self._actions:
            line.waiting.append((notes, token))
        else:
            self._note(notes, token)

    def _note(self, notes: Notes, token: Token) -> None:
        earlier = self._notes.setdefault(self._line.node, [])
        if notes.evaluation:
            held = next((n.evaluation for n in reversed(earlier) if n.evaluation), None)
            if held not in (None, notes.evaluation):
                raise token.error("this turn already has another evaluation")
        earlier.append(notes)

    def _open(self, token: Token) -> None:
        self._end_turn()
        parent = self._line.node.parent
        if not parent or not self._line.has_turn:
            raise token.error("a variation goes after the turn that it replaces")
        self._outer.append(self._line)
        self._enter(_OpenLine(parent, token))

    def _close(self, token: Token) -> None:
        if not self._line.opener:
            raise token.error("there is no open variation to close")
        self._end_turn()
        if not self._line.has_turn:
            raise self._line.opener.error("this variation has no turn in it")
        self._end_line()
        self._enter(self._outer.pop())

    def _enter(self, line: _OpenLine) -> None:
        self._line, self._position, self._numbered = line, line.node.position, None
        self._last_action = (PASS, *line.node.turn)[-1]

    def _result(self, token: Token) -> None:
        self._require_main_line()
        self._end_line()
        self._numbered = None
        self.results.append(token)

    def _require_main_line(self) -> None:
        if self._line.opener:
            raise self._line.opener.error("this variation is never closed with )")


def spelling(action: Token) -> str:
    """An action's word with no spaces in it, and one dash for a move."""
    word = action.value.replace(" ", "")
    return word if word == "--" else word.replace("--", "-")


def _glyph_notes(glyphs: list[tuple[Action, str]]) -> Notes:
    """A turn holds one glyph, the first. If they differ, the comment says where each stood."""
    first = glyphs[0][1]
    if all(glyph == first for _, glyph in glyphs):
        return Notes(glyph=first)
    return Notes(glyph=first, comment=" ".join(f"{action}{glyph}" for action, glyph in glyphs))


def _refuse(token: Token) -> None:
    raise refusal(token)


def refusal(token: Token) -> RecordError:
    """The error for a token that has no place among the turns."""
    if token.kind is TokenKind.FAULT:
        return token.error(token.value)
    if token.kind is TokenKind.TAG:
        return token.error("tags go above the first turn, and remarks go in {braces}")
    if "}" in token.text:
        return token.error("there is no open comment to close")
    if re.search(r"\bresign", token.value, re.IGNORECASE):
        return token.error(
            'a resignation follows the last turn, and names its side: "Dark resigns"'
        )
    try:
        parse_action("".join(token.text.split()[:1]))
    except IllegalActionError as error:
        return token.error(f"{error}; remarks go in {{braces}}")
    return token.error("this is not understood: remarks go in {braces}")
