"""The board widget."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, ClassVar

import traitlets as tl

from ..record import Game, GameLike, Node, as_game
from ..record.node import Place
from ..render.heat import Heat
from ..render.tree_data import Data, game_data
from ..rules import Playable, Position, PositionLike, Side, Turn, as_position
from .feed import TreeFeed
from .insight import Insight, Values
from .live import LOCK, LiveWidget
from .opponent import HUMAN, Opponent, is_human
from .requests import REQUESTS, Request
from .reviewer import Reviewer
from .session import Session, position_at

if TYPE_CHECKING:
    from ..analysis import Review

_STATIC = Path(__file__).parent.parent / "static"
_HINT_SECONDS = 1.0
_REMEMBERED_PAGES = 8


class Board(LiveWidget):
    """A board to play, read and analyse a game on. It and Python are one state.

    `game` is a game, a turn of one, a position, the text of either, or a record's file.
    A side is "human", a level from 1 to 8, or any function from a position to a turn.
    """

    _esm = _STATIC / "board.js"
    _css = _STATIC / "board.css"
    _accepted_requests: ClassVar[frozenset[str]] = REQUESTS - {"next"}

    position: tl.TraitType[Position, PositionLike] = tl.TraitType(
        help="The position shown. Setting it starts a new game there."
    )
    ply = tl.Int(help="The place in the line shown, in turns from the start.").tag(sync=True)
    plies = tl.Int(read_only=True, help="The turns in the line shown.").tag(sync=True)
    flipped = tl.Bool(False, help="Whether light is at the bottom.").tag(sync=True)
    dark = tl.Any(HUMAN, help="Who plays dark.")
    light = tl.Any(HUMAN, help="Who plays light.")
    pace = tl.Float(0.45, min=0, max=60, help="Seconds between the computer's actions.")
    analysis = tl.Bool(False, help="Whether the engine's best lines are shown.")
    analysis_seconds = tl.Float(20, min=0.01, max=86_400, help="When live analysis stops.")
    layer = tl.Enum(("threats", "pegs"), None, allow_none=True, help="What is drawn on the board.")

    _tree = tl.Any().tag(sync=True)
    _state = tl.Any().tag(sync=True)
    _shown = tl.Any().tag(sync=True)

    def __init__(
        self,
        game: GameLike | None = None,
        dark: Any = HUMAN,
        light: Any = HUMAN,
        **traits: Any,
    ) -> None:
        if unknown := [name for name in traits if name not in self.class_trait_names()]:
            raise TypeError(f"{type(self).__name__} has no setting {unknown[0]!r}")
        start, ply = traits.pop("position", None), traits.pop("ply", None)
        self._is_open = False
        self._session = Session(Game(start) if game is None else as_game(game), self._changing)
        self._feed = TreeFeed()
        self._opponent = self._make_opponent()
        self._insight: Insight = Insight(self)
        self._reviewer: Reviewer = Reviewer(self)
        self._notice: Data | None = None
        #: Each page's last request, and the page whose reader last chose the place.
        self._answers: dict[str, list[Any]] = {}
        self._guide: str | None = None
        #: The values that the board itself last gave to traits, which need no reaction.
        self._mirrored: dict[str, object] = {}
        traits.setdefault("flipped", is_human(light) and not is_human(dark))
        super().__init__(dark=dark, light=light, **traits)
        self.on_msg(self._receive)
        with self._changing():
            self._is_open = True
            if isinstance(game, Node):
                self.node = game
            if ply is not None:
                self._go_to_ply(ply)

    @property
    def game(self) -> Game:
        """The game on the board. Edits to it show at once, and replacing it can be undone."""
        return self._session.game

    @game.setter
    def game(self, game: GameLike) -> None:
        with self._changing():
            self._replace_game(as_game(game))

    @property
    def node(self) -> Node:
        """The turn shown. Set it to go to any turn of the game."""
        return self._session.place.node

    @node.setter
    def node(self, node: Node) -> None:
        with self._changing():
            if not isinstance(node, Node) or node.game is not self.game or not node._is_attached():
                raise ValueError(f"{node!r} is not a turn of this board's game")
            self._session.show(node._place())

    def play(self, actions: Playable) -> None:
        """Play from the position shown. From an earlier point, this starts a variation."""
        with self._changing():
            self._play_at(self._session.place, actions)

    def undo(self) -> None:
        """Take back an action or an edit. Against the computer, go back to the person's turn."""
        with self._changing():
            self._opponent.cancel()
            alone = not all(map(self._opponent.plays, Side))
            while self._session.undo() and alone and self._opponent.is_due():
                pass
            self._opponent.paused = not alone

    def redo(self) -> None:
        with self._changing():
            while self._session.redo() and not self._opponent.paused and self._opponent.is_due():
                pass

    def new_game(self, start: PositionLike | None = None) -> None:
        """Start again. The old game stays whole, and `undo` brings it back."""
        self.game = Game(start)

    def pause(self) -> None:
        """Stop the computer from playing until `resume`."""
        with self._changing():
            self._opponent.paused = True

    def resume(self) -> None:
        with self._changing():
            self._opponent.resume()

    def wait(self, seconds: float | None = None) -> bool:
        """Block until the computer has played. False if the time ran out first."""
        deadline = None if seconds is None else time.monotonic() + seconds
        while deadline is None or time.monotonic() < deadline:
            with LOCK:
                if not self._opponent.activity:
                    return True
            time.sleep(0.01)
        return False

    def review(self, seconds: float | None = None, nodes: int | None = None) -> "Review":
        """Review the game and store the result in it, which puts a graph under the board."""
        from ..analysis import review

        game = self.game
        found = review(game, seconds, nodes)
        found.store(game)
        return found

    def show_values(
        self,
        values: Values | Callable[[Position], Values] | None,
        label: str = "",
        value_format: str = ".3g",
    ) -> None:
        """Put numbers on squares ("c3") and holes ("c3:NE"), or take them off with None.

        A dict is for the position shown. A function is asked for each position that is shown.
        """
        with self._changing():
            if values is None:
                self._insight.show_values(None, "")
            elif callable(values):
                format(0.0, value_format)
                self._insight.show_values(lambda p: Heat.of(values(p), value_format), str(label))
            else:
                only = {self._session.position: Heat.of(values, value_format)}
                self._insight.show_values(only.get, str(label))

    def close(self) -> None:
        if getattr(self, "_is_open", False):
            with LOCK:
                self._is_open = False
                for part in (self._opponent, self._insight, self._reviewer):
                    part.cancel()
                self._session.close()
        super().close()

    def _make_opponent(self) -> Opponent:
        return Opponent(self)

    def _play_at(self, place: Place, actions: Playable) -> None:
        side = position_at(place).side
        self._session.play(actions, place)
        if not self._opponent.plays(side):
            self._opponent.paused = False

    def _find_hint(self, position: Position, stop: Event) -> Turn | None:
        from ..engine import analyze

        return analyze(position, _HINT_SECONDS, stop=stop).best

    def _replace_game(self, game: Game) -> None:
        self._session.replace_game(game)
        self._opponent.resume()

    @tl.validate("position")
    def _check_position(self, proposal: Any) -> Position:
        return as_position(proposal.value)

    @tl.validate("dark", "light")
    def _check_player(self, proposal: Any) -> Any:
        if isinstance(proposal.value, str) and proposal.value.lower() == HUMAN:
            return HUMAN
        from ..players.resolve import as_player

        as_player(proposal.value)
        return proposal.value

    @tl.validate("ply")
    def _check_ply(self, proposal: Any) -> int:
        return int(min(max(proposal.value, 0), self.plies))

    @tl.observe("position", "ply", "dark", "light", "analysis", "layer")
    def _react(self, change: Any) -> None:
        if not self._is_open or self._mirrored.get(change.name, self) == change.new:
            return
        with self._changing():
            if change.name == "position":
                self.new_game(change.new)
            elif change.name == "ply":
                self._go_to_ply(change.new)
            elif change.name in ("dark", "light"):
                self._session.play_on_from(self._session.place)
                self._opponent.resume()

    def _go_to_ply(self, ply: int) -> None:
        node = self.node
        line = [*node.path(), *islice(node.continuation(), max(ply - node.ply, 0))]
        self.node = line[min(max(ply, 0), len(line) - 1)]

    def _settle(self) -> None:
        # Observers may change the board again, so go round until nothing moves.
        while self._is_open:
            self._opponent.sync()
            self._insight.sync()
            self._reviewer.sync()
            node, was = self.node, (self._session.revision, self._session.place, self._settings())
            self._mirrored = {"position": self._session.position, "ply": node.ply}
            with self.hold_trait_notifications():
                self.set_trait("plies", node.ply + sum(1 for _ in node.continuation()))
                self.position, self.ply = self._session.position, node.ply
            if was == (self._session.revision, self._session.place, self._settings()):
                return

    def _settings(self) -> tuple[object, ...]:
        return self.dark, self.light, self.analysis, self.layer, self._opponent.paused

    def _describe(self) -> None:
        session = self._session
        with session.game._journal.lock:
            self._feed.update(session)
            self._tree = self._feed.snapshot
            self._state = self._state_data()
        self._shown = self._insight.data()

    def _state_data(self) -> Data:
        session = self._session
        return {
            **game_data(session.game),
            **self._opponent.data(),
            "epoch": self._feed.snapshot["epoch"],
            "changes": self._feed.changes,
            "revision": session.revision,
            "jumps": session.jumps,
            "place": [session.place.node._id, session.place.step],
            "guide": self._guide,
            "canUndo": session.can_undo,
            "canRedo": session.can_redo,
            "analysis": self.analysis,
            "layer": self.layer,
            "reviewing": self._reviewer.activity,
            "notice": self._notice,
            "answers": dict(self._answers),
        }

    def _say(self, text: str, *, is_error: bool = False) -> None:
        self._notice = {"text": text[:1].upper() + text[1:2000], "isError": is_error}

    def _report(self, error: BaseException) -> None:
        ours = type(error) is ValueError or type(error).__module__.startswith("eigen_widget")
        self._say(str(error) if ours else f"{type(error).__name__}: {error}", is_error=True)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Notebooks hide what a message's handler raises, so the board shows it."""
        try:
            with self._changing():
                try:
                    yield
                except Exception as error:
                    self._report(error)
        except Exception as error:  # From an observer, once the change was made.
            with self._changing():
                self._report(error)

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        with self._reporting():
            request = Request(self, content)
            client, answer = request.field("client", str), [request.field("id", int), False]
            self._answers.pop(client, None)
            self._answers = dict([*self._answers.items(), (client, answer)][-_REMEMBERED_PAGES:])
            if request.field("type", str) != "go":
                self._notice = None
            answer[1] = request.carry_out()

    def set_state(self, sync_data: Any) -> None:
        """A page may set what a link to another widget can, and nothing else."""
        with self._reporting():
            for name, kind in (("ply", int), ("flipped", bool)):
                if type(sync_data.get(name)) is kind:
                    super().set_state({name: sync_data[name]})

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from ..render.diagram import diagram
        from ..render.display import png_bundle

        self._send_now()
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        fallback, sizes = png_bundle(diagram(self, flipped=self.flipped))
        return {**data, **fallback}, {**metadata, **sizes}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {position_at(self._session.place)}>"
