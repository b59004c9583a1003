"""The game on a board: the place shown, the place where play goes on, and undo across games."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from msgspec import Struct
from msgspec.structs import replace

from ..record import Game, Node, Place, Step, Study, place_named
from ..record.chapters import Chapter, StudyStep
from ..record.game import recall_last_step
from .scratch import Scratch, guarded


class _Laid(Struct, frozen=True):
    """A game as it lay on the table, to come back to."""

    game: Game
    key: str
    place: Place
    live: Place
    playing: bool
    #: The steps that the game had when it came to the table; undo leaves it before those.
    floor: int
    study: Study | None
    #: A change to the study's chapters that lies between this and the game laid next.
    study_step: StudyStep | None = None
    #: Whether undo goes on into the turns that the game came with, as it does after Continue.
    can_rewind: bool = False


class _OwnStep(Struct, frozen=True):
    """Where play went on, before and after a step that was made here."""

    before: Place
    after: Place
    is_action: bool


class Table:
    """Its lock is its game's own, so boards that share a game share it, and no others do."""

    #: The study that the game is a chapter of.
    study: Study | None

    def __init__(self, source: Game | Study, on_edit: Callable[[list[Step]], None]) -> None:
        #: Counts the times that the session, and not the reader, chose the place.
        self.jumps = 0
        #: Counts the changes to the game, and of game.
        self.revision = 0
        #: Nodes changed since the front end was last told.
        self.touched: set[Node] = set()
        #: Whether guests play their games at this table, and not at another.
        self.has_guests = False
        self._on_edit = on_edit
        self._past: list[_Laid] = []
        #: Undone changes of game, each with the number of steps that come before its redo.
        self._future: list[tuple[_Laid, int]] = []
        self._away: tuple[_Laid, list[_Laid], list[tuple[_Laid, int]]] | None = None
        self._own_steps: dict[Step, _OwnStep] = {}
        self._unheard: set[Step] = set()
        self._locks: ExitStack | None = None
        first = replace(_opened(source, None), floor=0)
        self.game = first.game
        self.scratch = Scratch(self.game, self.touched)
        with self.held():
            self._take(first)

    @contextmanager
    def held(self) -> Iterator[bool]:
        """Hold the lock. Gives whether this is the outermost hold."""
        while True:
            with ExitStack() as locks:
                game = self.game
                locks.enter_context(game.history.held())
                if game is not self.game:
                    continue
                is_outermost = self._locks is None
                self._locks = self._locks or locks
                try:
                    yield is_outermost
                finally:
                    if is_outermost:
                        self._locks = None
                return

    @property
    def is_guarded(self) -> bool:
        """Whether the game is other people's to play, so that a viewer's turns are only tried."""
        return self.game.history in guarded

    def holds(self, node: Node) -> bool:
        """Whether a turn is in the game, or tried beside it."""
        return node.game is self.game and (node.is_attached or node in self.scratch)

    def nearest(self, place: Place) -> Place:
        """The place itself if it is still held, or else the last one before it that is."""
        node = place.node
        while node.parent and not node.is_attached and node not in self.scratch:
            node = node.parent
        return Place(node, min(place.step, len(node.turn))) if node is place.node else node.place

    def seal(self) -> None:
        """Someone else has changed a guarded game, so no step up to now can be undone here."""
        self._own_steps.clear()

    def show(self, place: Place, *, jump: bool = True) -> None:
        self.place = place
        self.jumps += jump
        self._shows_the_end = place == self.game.end.place

    def play_on_from(self, place: Place) -> None:
        """Set the place where the game goes on, which stays put while the reader looks back."""
        self.live = place.nearest()
        self._plays_at_the_end = self.live == self.game.end.place

    @contextmanager
    def editing(self, *, is_action: bool = False) -> Iterator[Step]:
        """One step of undo, made here. `is_action` says that it is one of the game being played."""
        history, live = self.game.history, self.live
        with history.step() as step:
            yield step
        self.show(self.nearest(self.place), jump=False)
        if self.live is live:
            self._keep_playing()
        self._note(step)
        if history.done and history.done[-1] is step:
            self._future.clear()
            self._unheard.add(step)
            self._own_steps[step] = _OwnStep(live, self.live, is_action)

    def replace_game(
        self, source: Game | Study, key: str | None = None, *, can_rewind: bool = False
    ) -> None:
        self._lay(self._laid(), replace(_opened(source, key), can_rewind=can_rewind))

    def turn_to(self, choose: Callable[[Study], Chapter]) -> None:
        """Open a chapter, as one step of undo with any change that `choose` makes to the study."""
        study, before = self.study, self._laid()
        assert study is not None
        with study.history.step() as step:
            chapter = choose(study)
        after = _opened(study, None, chapter)
        if chapter.game is self.game:
            if not step.edits:
                return
            after = replace(before, floor=after.floor)
        self._lay(replace(before, study_step=step if step.edits else None), after)

    def fall_back_to(self, chapter: Chapter | None) -> None:
        """For a game that has left its study. With no chapter left, it stays, by itself."""
        if self.study is not None and chapter:
            self._take(_opened(self.study, None, chapter))
        self.study = self.study if chapter else None

    def put_away(self, passing: Game) -> None:
        """Show a passing game, until `bring_back` undoes all trace of it."""
        self._away = self._laid(), self._past, self._future
        self._past, self._future = [], []
        self._take(_opened(passing, None))

    def bring_back(self) -> None:
        assert self._away
        (laid, self._past, self._future), self._away = self._away, None
        self._take(laid)

    @property
    def lasting(self) -> tuple[Game, Study | None]:
        """The game that people would not want to lose, and its study."""
        away = self._away
        return (away[0].game, away[0].study) if away else (self.game, self.study)

    def _lay(self, before: _Laid, after: _Laid) -> None:
        self._past.append(before)
        self._future.clear()
        self._take(after)

    @property
    def can_undo(self) -> bool:
        return bool(self.scratch.done) or self._undoes_change_of_game or self._undoes_step

    @property
    def _undoes_change_of_game(self) -> bool:
        return bool(self._past) and len(self.game.history.done) <= self._floor

    @property
    def _undoes_step(self) -> bool:
        done = self.game.history.done
        return bool(done) and (done[-1] in self._own_steps or not self.is_guarded)

    @property
    def can_redo(self) -> bool:
        return bool(self.scratch.undone or self._future or self.game.history.undone)

    def undo(self) -> bool:
        """Whether what was taken back was one action of the game being played."""
        if self._can_rewind and not self.game.history.done:
            recall_last_step(self.game)
        if self._undoes_change_of_game:
            laid = self._past.pop()
            left = replace(self._laid(), study_step=laid.study_step)
            self._future.append((left, len(laid.game.history.done)))
            if laid.study is not None and laid.study.history.done[-1:] == [laid.study_step]:
                laid.study.undo()
            self._take(laid)
            return False
        return self._undoes_step and self._travelled(self.game.history.undo(), is_back=True)

    def redo(self) -> bool:
        if self._future and len(self.game.history.done) >= self._future[-1][1]:
            laid, _ = self._future.pop()
            self._past.append(replace(self._laid(), study_step=laid.study_step))
            if laid.study is not None and laid.study.history.undone[-1:] == [laid.study_step]:
                laid.study.redo()
            self._take(laid)
            return False
        return self._travelled(self.game.history.redo(), is_back=False)

    def hear(self, steps: list[Step]) -> bool:
        """Follow the steps that were made elsewhere. False if there were none."""
        are_own = self._unheard.issuperset(steps)
        self._unheard.difference_update(steps)
        if are_own:
            return False
        for step in steps:
            self._note(step)
        self._future.clear()
        self._keep_playing()
        place = self.game.end.place if self._shows_the_end else self.nearest(self.place)
        self.show(place, jump=place != self.place)
        return True

    def close(self) -> None:
        self.game.history.forget(self._on_edit)

    def _note(self, step: Step) -> None:
        self.revision += bool(step.edits)
        self.touched.update(node for node in step.nodes if node.game is self.game)

    def _travelled(self, step: Step | None, *, is_back: bool) -> bool:
        if step is None:
            return False
        self._note(step)
        self._unheard.add(step)
        self.show(((step.before if is_back else step.after) or self.place).nearest())
        if own := self._own_steps.get(step):
            self.play_on_from((own.before if is_back else own.after).nearest())
            return own.is_action
        if step.actions == 1:
            self.play_on_from(self.place)
        else:
            self._keep_playing()
        return step.actions == 1

    def _keep_playing(self) -> None:
        self.play_on_from(self.game.end.place if self._plays_at_the_end else self.live.nearest())

    def _laid(self) -> _Laid:
        return _Laid(
            self.game,
            self.key,
            self.place,
            self.live,
            self.playing,
            self._floor,
            self.study,
            can_rewind=self._can_rewind,
        )

    def _take(self, laid: _Laid) -> None:
        assert self._locks
        self._locks.enter_context(laid.game.history.held())
        self.close()
        laid = replace(laid, place=laid.place.nearest(), live=laid.live.nearest())
        if laid.game is not self.game:
            self.scratch = Scratch(laid.game, self.touched)
        self.game, self._floor = laid.game, laid.floor
        self.study, self._can_rewind = laid.study, laid.can_rewind
        #: Names the game to front ends.
        self.key: str = laid.key
        #: Whether the game is being played here, and not only read.
        self.playing: bool = laid.playing
        self.game.history.listen(self._on_edit)
        self.revision += 1
        self._unheard.clear()
        self.show(laid.place)
        self.play_on_from(laid.live)


def _opened(source: Game | Study, key: str | None, chapter: Chapter | None = None) -> _Laid:
    """A game lies at its end, or at the place that a search found; a chapter at its start."""
    study = source if isinstance(source, Study) else None
    if isinstance(source, Study):
        chapter = chapter or (source[0] if len(source) else source.add())
        game, place = chapter.game, chapter.place
    else:
        game, place = source, place_named(source) or source.end.place
    key = key or os.urandom(6).hex()
    return _Laid(game, key, place, game.end.place, False, len(game.history.done), study)
