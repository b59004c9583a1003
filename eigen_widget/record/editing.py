"""Works out the edits for what people do to a game: play, promote, delete, correct and resign."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from ..rules import Action, IllegalActionError, Playable, Position, Turn, as_actions
from ..rules.errors import quoted
from .annotations import Notes
from .edits import SetNotes, SetOutcome, SetResult, SetSiblingIndex, SetTags, SetTurn
from .history import History
from .tree import RESULTS, TURN_ENDS, UNFINISHED, WIN, Entry, Outcome, Tree


def split_turns(position: Position, actions: Playable) -> list[tuple[Turn, Position]]:
    """Check actions and group them in turns, of which the last may be unfinished."""
    turns: list[tuple[Turn, Position]] = []
    current: list[Action] = []
    for action in as_actions(actions):
        written, position = position.step(action)
        current.append(written)
        if position.phase in TURN_ENDS:
            turns.append((Turn(current), position))
            current = []
    return [*turns, (Turn(current), position)] if current else turns


def follow(entry: Entry, step: int, written: Action) -> tuple[Entry, int] | None:
    """Where a legal action leads from a step of a turn, if the tree already has it."""
    parent, played = _with_action(entry, step, written)
    if parent is not entry and entry.starts_with(played):
        return entry, len(played)
    found = parent.child_starting(played) or parent.child(Turn(played))
    return (found, len(played)) if found else None


def _with_action(entry: Entry, step: int, written: Action) -> tuple[Entry, tuple[Action, ...]]:
    """The turn so far after one more action, and the entry that it follows."""
    if step >= len(entry.turn) and entry.is_complete:
        return entry, (written,)
    assert entry.parent
    return entry.parent, (*entry.turn.actions[:step], written)


class Corrected(NamedTuple):
    """The result of correcting a turn, as plain data. `Correction` is its public form."""

    entry: Entry
    kept: int
    dropped: int
    stops: tuple[str, ...]


class Editor:
    """The maker of one game's edits. Each method is called inside a step of the history."""

    def __init__(self, tree: Tree, history: History[Any]) -> None:
        self._tree, self._do = tree, history.do

    def advance(self, entry: Entry, step: int, action: Action) -> tuple[Entry, int]:
        """Play one action, following a turn that is already there where it can."""
        written, position = entry.position_at(step).step(action)
        parent, played = _with_action(entry, step, written)
        if step >= len(entry.turn) and not entry.is_complete:
            return self._extend(entry, Turn(played), position), len(played)
        known = follow(entry, step, written)
        return known or (self._child(parent, Turn(played), position), len(played))

    def add_line(self, entry: Entry, actions: Playable) -> Entry:
        for turn, position in split_turns(entry.position, actions):
            if entry.is_complete:
                entry = self._child(entry, turn, position)
            else:
                entry = self._extend(entry, Turn((*entry.turn, *turn)), position)
        return entry

    def promote(self, entry: Entry, *, all_the_way: bool) -> None:
        with self._changing_course():
            while (parent := entry.parent) and not self._tree.is_on_main_line(entry):
                if parent.children[0] is not entry:
                    self._move_to(entry, 0)
                    if not all_the_way:
                        return
                entry = parent

    def delete(self, entry: Entry) -> None:
        with self._changing_course():
            self._move_to(entry, None)

    def correct(self, old: Entry, actions: Playable) -> Corrected:
        parent = old.parent
        assert parent
        turns = split_turns(parent.position, actions)
        if len(turns) != 1 or turns[0][1].phase not in TURN_ENDS:
            name = self._tree.name(old)
            raise IllegalActionError(f"the correction of {name} must be one whole turn")
        later = sum(1 for _ in old.walk()) - 1
        if turns[0][0] == old.turn:
            return Corrected(old, later, 0, ())
        self._set_aside_result(self._tree.end)
        new = self._child(parent, *turns[0])
        self._move_to(new, min(parent.index_of(old), parent.index_of(new)))
        kept, stops = self._graft(old, new)
        if not stops:
            self._move_to(old, None)
        self._take_up_result()
        return Corrected(new, kept, later - kept, tuple(stops))

    def set_notes(self, entry: Entry, notes: Notes) -> None:
        if notes != entry.notes:
            self._do(SetNotes(entry.notes, notes, entry))

    def set_tags(self, tags: dict[str, str]) -> None:
        if tags != self._tree.tags:
            self._do(SetTags(self._tree.tags, tags))

    def set_result(self, result: str) -> None:
        if result not in RESULTS:
            raise ValueError(f"{quoted(result)} is not a result: use one of {', '.join(RESULTS)}")
        if result == self._tree.result:
            return
        if winner := self._tree.end.position.winner:
            raise ValueError(f"the result cannot be {result}: {winner} has won on the board")
        self._do(SetResult(self._tree.declared, result))

    def declare(self, result: str, termination: str) -> None:
        if self._tree.result != UNFINISHED:
            raise IllegalActionError(f"the game is already over ({self._tree.result})")
        self.set_result(result)
        self.set_tags({**self._tree.tags, "Termination": termination})

    def resume(self) -> None:
        if self._tree.declared != UNFINISHED:
            self._clear_result()

    def _clear_result(self) -> None:
        self._do(SetResult(self._tree.declared, UNFINISHED))
        self.set_tags({k: v for k, v in self._tree.tags.items() if k != "Termination"})

    @contextmanager
    def _changing_course(self) -> Iterator[None]:
        """A resignation or draw belongs to the line that it ended."""
        end = self._tree.end
        yield
        if self._tree.end is not end:
            self._set_aside_result(end)
            self._take_up_result()

    def _set_aside_result(self, end: Entry) -> None:
        tree = self._tree
        # A Termination tag with no result is moved only to make room for another line's.
        if tree.declared != UNFINISHED or (tree.end.outcome and "Termination" in tree.tags):
            index = list(tree.tags).index("Termination") if "Termination" in tree.tags else None
            self._set_outcome(end, Outcome(tree.declared, tree.tags.get("Termination"), index))
            self._clear_result()

    def _take_up_result(self) -> None:
        tree = self._tree
        if outcome := tree.end.outcome:
            self._set_outcome(tree.end, None)
            self._do(SetResult(tree.declared, outcome.result))
            if outcome.termination is not None:
                tags = [tag for tag in tree.tags.items() if tag[0] != "Termination"]
                index = len(tags) if outcome.tag_index is None else outcome.tag_index
                tags.insert(index, ("Termination", outcome.termination))
                self.set_tags(dict(tags))

    def _set_outcome(self, entry: Entry, outcome: Outcome | None) -> None:
        if outcome != entry.outcome:
            self._do(SetOutcome(entry.outcome, outcome, entry))

    def _graft(self, old: Entry, new: Entry) -> tuple[int, list[str]]:
        """Replay what followed `old` after `new`, with its notes, as far as each line is legal."""
        kept, stops = 0, []
        pending = [(old, new)]
        while pending:
            source, copy = pending.pop()
            # The evaluation is dropped, because it was of a position that the correction has
            # changed.
            notes = replace(source.notes, evaluation=None)
            if source is old:
                notes = _without_verdict(notes)
            self.set_notes(copy, copy.notes.merged(notes))
            if outcome := source.outcome:
                if not (winner := copy.position.winner):
                    self._set_outcome(copy, outcome)
                elif outcome.result not in (WIN[winner], UNFINISHED) and not source.children:
                    stops.append(f"the result {outcome.result} ({winner} has now won)")
            copied = []
            for child in source.children:
                try:
                    copied.append((child, self._child(copy, *_replay(copy, child.turn))))
                except IllegalActionError as error:
                    stops.append(f"{self._tree.name(child)} ({error})")
            for index, twin in enumerate(dict.fromkeys(twin for _, twin in copied)):
                if copy.children[index] is not twin:
                    self._move_to(twin, index)
            kept += len(copied)
            pending.extend(reversed(copied))
        return kept, stops

    def _child(self, parent: Entry, turn: Turn, position: Position) -> Entry:
        child = parent.child(turn)
        if child is None:
            self._check_open(parent)
            child = self._tree.new_entry(parent, turn, position)
            self._do(SetSiblingIndex(None, len(parent.children), child))
        return child

    def _extend(self, entry: Entry, turn: Turn, position: Position) -> Entry:
        """Lengthen an unfinished turn. If it then equals a sibling, the two become one."""
        parent = entry.parent
        assert parent
        self._check_open(entry)
        notes = replace(entry.notes, evaluation=None) if entry.notes.evaluation else entry.notes
        twin = parent.child(turn)
        if twin is None:
            self._do(SetTurn((entry.turn, entry.position), (turn, position), entry))
            self.set_notes(entry, notes)
            self._set_outcome(entry, None)
            return entry
        self.set_notes(twin, twin.notes.merged(notes))
        with self._changing_course():
            self._move_to(twin, min(parent.index_of(entry), parent.index_of(twin)))
            self._move_to(entry, None)
        return twin

    def _move_to(self, entry: Entry, index: int | None) -> None:
        assert entry.parent
        if (now := entry.parent.index_of(entry)) != index:
            self._do(SetSiblingIndex(now, index, entry))

    def _check_open(self, entry: Entry) -> None:
        if self._tree.declared != UNFINISHED and entry is self._tree.end:
            raise IllegalActionError(
                f"the game has ended {self._tree.declared}: resume() it first to play on"
            )


def _without_verdict(notes: Notes) -> Notes:
    """What was said of a wrong turn is not true of the right one."""
    comment = notes.review_mark.replaced(notes.comment, "") if notes.review_mark else notes.comment
    return replace(notes, glyph="", comment=comment, review_mark=None)


def _replay(parent: Entry, turn: Turn) -> tuple[Turn, Position]:
    """A turn in a new position, cut short if it now ends sooner."""
    if not parent.is_complete:
        raise IllegalActionError("the turn before it now has a peg left to place")
    position, played = parent.position, []
    for action in turn:
        written, position = position.step(action)
        played.append(written)
        if position.phase in TURN_ENDS:
            break
    return Turn(played), position
