"""Makes a tree of a game's tokens: its tags, its turns, and a result that agrees with them."""

import re

from ..rules import Position, Side
from ..rules.errors import PositionError, quoted
from .errors import FORMAT_VERSION, MAX_TAGS, TOO_MANY_TAGS
from .escapes import read_value
from .grammar import RESULT, Token, TokenKind, plain
from .movetext import Movetext
from .tags import TAG_NAME, usual_spelling
from .tree import DRAW, UNFINISHED, WIN, Entry, Tree

_HEAD = (TokenKind.TITLE, TokenKind.TAG, TokenKind.COMMENT)


def parse(tokens: list[Token]) -> Tree:
    head = next((n for n, token in enumerate(tokens) if token.kind not in _HEAD), len(tokens))
    _check_version(tokens)
    tags = _read_tags(tokens[:head])
    titles = [token for token in tokens[:head] if token.kind is TokenKind.TITLE]
    if titles and not tags:
        if head == len(tokens):
            raise titles[0].error("this is neither a tag nor a turn, and no game follows it")
        tags = _title_tag(titles)
    tags.pop("Format", None)
    tree = Tree(_read_start(tags.pop("Position", None)))
    claims = [tags.pop("Result")] if "Result" in tags else []
    tree.tags = {name: token.value for name, token in tags.items()}
    comments = [token for token in tokens[:head] if token.kind is TokenKind.COMMENT]
    movetext = Movetext(tree)
    movetext.read(comments + tokens[head:])
    _settle_result(tree, claims + movetext.results)
    _settle_outcomes(tree, movetext.outcome_comments)
    return tree


def _check_version(tokens: list[Token]) -> None:
    """Comes first, as any other fault in a newer file may only be a newer feature."""
    for token in tokens:
        if token.kind is TokenKind.TAG and token.value[:7].lower() == "format ":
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
        if token.kind is TokenKind.TAG:
            typed, _, value = token.value.partition(" ")
            if not TAG_NAME.fullmatch(typed):
                raise token.error("a tag's name is one word")
            name = spellings.setdefault(typed.lower(), usual_spelling(typed) or typed)
            first = tags.setdefault(name, token._replace(value=value))
            if first.value != value:
                raise token.error(f"line {first.line} gives {name} as {quoted(first.value)}")
            if len(tags) > MAX_TAGS:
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


def _settle_result(tree: Tree, claims: list[Token], given_by: str = "the Result tag") -> None:
    """`*` claims nothing. Every other result must agree with the board and with the rest."""
    winner = tree.end.position.winner
    for claim in claims:
        if (result := read_result(claim)) == UNFINISHED:
            continue
        if tree.result not in (UNFINISHED, result):
            truth = f"the moves: {winner} has won" if winner else f"{given_by}, {tree.result}"
            raise claim.error(f"the result {result} contradicts {truth}")
        if not winner:
            tree.declared = result


def _settle_outcomes(tree: Tree, comments: dict[Entry, Token]) -> None:
    """A [%result] at the main line's end is the game's. No other outlasts a win on the board."""
    outcome, tree.end.outcome = tree.end.outcome, None
    if outcome:
        _settle_result(tree, [comments[tree.end]._replace(value=outcome.result)], "the result")
        is_on_the_board = tree.end.position.winner
        if outcome.termination is not None and not is_on_the_board:
            tree.tags.setdefault("Termination", outcome.termination)
    for entry in comments:
        if entry.position.winner and entry.outcome and entry.outcome.result != UNFINISHED:
            entry.outcome = None
