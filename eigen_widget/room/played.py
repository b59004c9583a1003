"""The tree that guests are sent: the game as played, and whatever the host is showing them.

It is built from a list of what may go, so a new kind of note stays private until it is added here.
"""

import secrets
from dataclasses import replace
from hashlib import blake2b
from itertools import pairwise

from msgspec import structs

from ..record import Node, Notes, Place
from ..rules import Turn, as_actions
from ..session.commands import Address
from ..session.cursor import GameCursor
from ..session.feed import declared_data, notes_data, tags_data
from ..session.state import NodeData, PlaceData, Snapshot
from .seats import Seats

_TAGS = {"Dark", "Light", "Event", "Site", "Date", "Round", "TimeControl"}
_SHARED_NOTES = ("comment_before", "comment", "glyph", "arrows", "marks")
_MAX_CHANGES = 12


class PlayedFeed:
    """A snapshot and its changes, like a `Feed`'s. Used under the session's lock.

    A turn's id comes from the turns that lead to it. So it is the same after a restart, and what a
    guest played meanwhile still finds its place.
    """

    def __init__(self, cursor: GameCursor, seats: Seats) -> None:
        self._cursor, self._seats = cursor, seats
        # A page that outlives a restart must not take the new snapshot for the one that it has.
        self.snapshot = Snapshot("", secrets.randbits(40), "", {})
        self.changes: dict[str, NodeData] = {}
        #: The last place of the game that the host looked at, or the place that it is showing.
        self.hosts_place: PlaceData = 0, 0
        self.live: PlaceData = 0, 0
        self._played: dict[str, NodeData] = {}
        self._nodes: dict[int, Node] = {}
        self._ids: dict[Node, int] = {}
        #: Each turn's data, with what it was made from.
        self._made: dict[Node, tuple[object, NodeData]] = {}
        self._revision = -1
        self._sent: dict[str, NodeData] = {}

    @property
    def tags(self) -> dict[str, str]:
        return {name: text for name, text in tags_data(self._cursor.game).items() if name in _TAGS}

    def update(self) -> None:
        cursor = self._cursor
        if cursor.revision != self._revision:
            self._describe_game()
        nodes, place = self._played, cursor.nearest(cursor.place)
        self.live = self._ids[cursor.game.end], len(cursor.game.end.turn)
        if self._seats.is_shared:
            nodes = self._with_line_to(place)
        elif place.node in self._ids:
            self.hosts_place = self._ids[place.node], place.step
        elif self.hosts_place[0] not in self._nodes:
            self.hosts_place = self.live
        if nodes is not self._sent:
            self._send(nodes)

    def resolve(self, address: Address) -> Place | None:
        """The place that a guest means, if it is on the line that was played."""
        self.update()
        node = self._nodes.get(address.node)
        if not node or not min(1, len(node.turn)) <= address.step <= len(node.turn):
            return None
        place: Place | None = Place(node, address.step)
        for action in as_actions(address.onward):
            place = place and place.follow(action)
        return place if place and place.node in self._ids else None

    def _describe_game(self) -> None:
        game, known, self._revision = self._cursor.game, self._ids, self._cursor.revision
        line = [game.root, *game.main_line()]
        ids = [0]
        for parent, node in pairwise(line):
            ids.append(known.get(node) or _id_of(ids[-1], str(parent.turn), node.turn.actions[0]))
        self._ids, self._nodes = (
            dict(zip(line, ids, strict=True)),
            dict(zip(ids, line, strict=True)),
        )
        made, self._made, self._played = self._made, {}, {}
        for ply, node in enumerate(line):
            children = ids[ply + 1 : ply + 2]
            declared = None if children else declared_data(node)
            own = self._seats.guest_notes.on(node)
            source = node.turn, children, declared, own, node.notes.clock
            if node not in made or made[node][0] != source:
                notes = notes_data(Notes(**own, clock=node.notes.clock), node)  # type: ignore[arg-type]
                parent_id = ids[ply - 1] if ply else None
                made[node] = source, NodeData(parent_id, children, str(node.turn), notes, declared)
            self._made[node] = made[node]
            self._played[str(ids[ply])] = made[node][1]

    def _with_line_to(self, place: Place) -> dict[str, NodeData]:
        """The played turns, the host's line as far as a place, and the notes that show there."""
        nodes, key = dict(self._played), 0
        for node in place.node.path():
            if node in self._ids:
                key = self._ids[node]
                continue
            turn = Turn(node.turn.actions[: place.step]) if node is place.node else node.turn
            parent, key = key, _id_of(key, "shown", turn)
            above = nodes[str(parent)]
            nodes[str(parent)] = structs.replace(above, children=[*above.children, key])
            nodes[str(key)] = NodeData(parent, [], str(turn), is_tried=True)
        if place == place.node.place:
            shown = Notes(**{name: getattr(place.node.notes, name) for name in _SHARED_NOTES})
            notes = notes_data(replace(shown, clock=place.node.notes.clock), place.node)
            nodes[str(key)] = structs.replace(nodes[str(key)], notes=notes)
        self.hosts_place = key, place.step
        return nodes

    def _send(self, nodes: dict[str, NodeData]) -> None:
        snapshot, cursor, self._sent = self.snapshot, self._cursor, nodes
        # A turn that has changed back is sent again, as a page may have its other form.
        changes = {
            key: data
            for key, data in nodes.items()
            if key in self.changes or data is not snapshot.nodes.get(key)
        }
        is_long = len(changes) > _MAX_CHANGES + len(nodes) // 50
        if snapshot.game != cursor.key or is_long:
            self.snapshot = Snapshot(cursor.key, snapshot.epoch + 1, str(cursor.game.start), nodes)
            changes = {}
        self.changes = changes


def _id_of(parent: int, *marks: object) -> int:
    """Small enough for JavaScript to hold exactly, and never the root's."""
    digest = blake2b(" ".join(map(str, (parent, *marks))).encode(), digest_size=6).digest()
    return int.from_bytes(digest) + 1
