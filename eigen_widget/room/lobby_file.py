"""A lobby's games, as the study that its file is written from."""

import time
from collections.abc import Iterable

from ..record import GameLike, Study
from ..record.chapters import Chapter, records_of
from ..record.errors import MAX_CHARACTERS
from ..record.saving import Record
from ..session.cursor import GameCursor

#: After writing out a game, rest for so many times as long as that took.
_REST = 3


class LobbyStudy(Study):
    """Writes out only the games that have changed, as every guest waits while Python does that."""

    def __init__(self, games: Iterable[GameLike] | GameLike = (), title: str = "") -> None:
        super().__init__(games, title)
        #: The cursor of each chapter's game, which counts its changes.
        self.cursors: dict[Chapter, GameCursor] = {}
        self._written: dict[Chapter, tuple[int, Record]] = {}

    def records(self) -> list[Record]:
        chapters = self.chapters
        if self.errors or not chapters or any(each not in self.cursors for each in chapters):
            return super().records()
        records = list(map(self._record, chapters))
        is_too_long = sum(len(record.text) + 1 for record in records) > MAX_CHARACTERS
        return super().records() if is_too_long else records

    def _record(self, chapter: Chapter) -> Record:
        revision, record = self._written.get(chapter, (None, None))
        if not record or revision != self.cursors[chapter].revision:
            revision, began = self.cursors[chapter].revision, time.thread_time()
            [record] = records_of(self.title, [chapter])
            self._written[chapter] = revision, record
            time.sleep(_REST * (time.thread_time() - began))
        return record
