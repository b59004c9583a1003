"""Carries out the commands that choose and change a study's chapters."""

from collections.abc import Callable

from ..record import Game, Study, loads
from ..record.chapters import Chapter
from ..rules import Position
from . import commands as c
from .context import Context
from .edits import playable
from .opening import opened_by
from .orders import Order
from .state import ChapterData, StudyData, sendable

_ERRORS_SHOWN = 3


class Chapters:
    def __init__(self, context: Context, on_change: Callable[[Study], None]) -> None:
        self._context, self._table, self._on_change = context, context.table, on_change
        self._study: Study | None = None
        self._index = 0

    def handle(self, order: Order) -> bool:
        if self._table.study is None:
            return False
        match order.command:
            case c.OpenChapter(index):
                self._turn_to(lambda study: study[index])
            case c.AddChapter(from_here):
                self._add(order.place.position if from_here else Position())
            case c.SetUp(text, analyse):
                self._add(playable(Position.parse(text)))
                self._context.configure(analysis=analyse or self._context.settings.analysis)
            case c.Open() as command:
                self._take_in(opened_by(command))
            case c.Continue(record):
                self._take_in(loads(record))
            case c.EditChapter() as command:
                self._edit(self._table.study, command)
            case c.MoveChapter(index, to):
                self._change(lambda study: study.move(index, to))
            case c.RemoveChapter(index):
                self._turn_to(lambda study: self._remove(study, index))
            case _:
                return False
        return True

    def sync(self) -> None:
        table = self._table
        if table.study is not None and self._current(table.study) is None:
            chapters = table.study.chapters
            table.fall_back_to(chapters[min(self._index, len(chapters) - 1)] if chapters else None)
            self._context.paused = True
        if table.study is not self._study:
            self.cancel()
            self._study = table.study
            if table.study is not None:
                table.study.listen(self._on_change)
                self._report_bad_games(table.study)
        if table.study is not None:
            self._index = self._current(table.study) or 0

    def cancel(self) -> None:
        if self._study is not None:
            self._study.forget(self._on_change)
        self._study = None

    def data(self) -> StudyData | None:
        if (study := self._table.study) is None:
            return None
        chapters = [
            ChapterData(
                sendable(chapter.title),
                # The others' introductions would be sent with every action.
                sendable(chapter.introduction) if chapter.game is self._table.game else "",
                chapter.question is not None,
                sendable(chapter.question or ""),
            )
            for chapter in study
        ]
        return StudyData(sendable(study.title), chapters, self._current(study) or 0)

    def _current(self, study: Study) -> int | None:
        chapters, game = study.chapters, self._table.game
        if self._index < len(chapters) and chapters[self._index].game is game:
            return self._index
        return next((index for index, chapter in enumerate(chapters) if chapter.game is game), None)

    def _turn_to(self, choose: Callable[[Study], Chapter]) -> None:
        game = self._table.game
        self._table.turn_to(choose)
        # A computer must not play on in a chapter only because it was looked at.
        self._context.paused |= self._table.game is not game

    def _change(self, change: Callable[[Study], object]) -> None:
        def staying(study: Study) -> Chapter:
            current = study[self._index]
            change(study)
            return current

        self._turn_to(staying)

    def _add(self, start: Position) -> None:
        self._turn_to(lambda study: study.add(playable(start), at=self._index + 1))

    def _take_in(self, opened: Game | Study) -> None:
        """Add games as chapters, after this one. A game that the study has is only turned to."""

        def add(study: Study) -> Chapter:
            if isinstance(opened, Game):
                known = next((chapter for chapter in study if chapter.game == opened), None)
                return known or study.add(opened, at=self._index + 1)
            for place, chapter in enumerate(opened, self._index + 1):
                study.add(chapter, at=place)
            return study[self._index + 1]

        self._turn_to(add)
        if isinstance(opened, Study):
            self._report_bad_games(opened)

    def _edit(self, study: Study, command: c.EditChapter) -> None:
        chapter = study[command.index]

        def change_heading(_study: Study) -> None:
            if command.title is not None:
                chapter.title = command.title
            if command.is_question not in (None, chapter.question is not None):
                chapter.question = command.is_question or None

        self._change(change_heading)
        if command.introduction is not None:
            with self._table.editing():
                chapter.introduction = command.introduction

    def _remove(self, study: Study, index: int) -> Chapter:
        if len(study) == 1:
            raise ValueError("a study keeps one chapter at least")
        current = study[self._index]
        study.remove(index)
        return study[min(index, len(study) - 1)] if index == self._index else current

    def _report_bad_games(self, study: Study) -> None:
        if errors := study.errors:
            count = "One game does" if len(errors) == 1 else f"{len(errors)} games do"
            told = " ".join(
                f"Line {error.line}: {error.reason.rstrip('.')}."
                for error in errors[:_ERRORS_SHOWN]
            )
            self._context.say(f"{count} not read, and the others are open. {told}", is_error=True)
