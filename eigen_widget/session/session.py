"""The session itself: it takes commands, keeps its parts in step, and gives out events."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ..record import Game, Place, Step, Study
from ..rules import Side
from . import commands as c
from .chapters import Chapters
from .clients import Clients
from .clock import Clock
from .context import Context, words_for
from .controls import Controls
from .detours import Detours
from .edits import Editing
from .events import Changed, GameChanged, Listener, Outbox, Summary
from .exports import exported
from .feed import Feed, tags_data
from .insight import Insights
from .jobs import CancelledError, Finish, Job, Work
from .opponent import Opponent, player_data
from .orders import HOST, PERSON, WORKER, Actor, Order
from .policy import Policy, names_of
from .reviewer import Reviewer
from .settings import Settings
from .state import Answer, Insight, Snapshot, State
from .table import Table
from .trying import Trying

#: These mean the same whatever game is on the board by the time that they arrive.
_FOR_ANY_GAME = (
    *(c.Ping, c.NewGame, c.Open, c.Continue, c.SetUp, c.ChoosePlayer),
    *(c.Pause, c.Flip, c.SwitchAnalysis, c.ChooseLayer),
)
#: These need no place, and nobody misses them if their game has gone.
_PLACELESS = (c.Undo, c.Redo, c.NextTask, c.Practise, c.SwitchReview, c.Export, c.OpenChapter)


Resolve: TypeAlias = Callable[[c.Address], Place | None]


class View(NamedTuple):
    """All that a front end draws."""

    snapshot: Snapshot
    state: State
    insight: Insight


class Session:
    """Any thread may use it. Its lock is never held while a listener runs."""

    def __init__(self, game: Game | Study, policy: Policy | None = None) -> None:
        self._outbox = Outbox()
        self._is_open = False
        self.table = Table(game, self._hear)
        self.context = context = Context(self.table, Settings(), self._start, self._outbox.put)
        self._detours = Detours(context, policy or Policy())
        self._opponent, self._reviewer = Opponent(context), Reviewer(context)
        self._chapters = Chapters(context, self._hear_study)
        self._insights = Insights(context, lambda *asked: self.policy.find_hint(*asked))
        self.clock = Clock(context, lambda side: self.policy.holds_clock(side))
        self._trying = Trying(context, lambda: self.policy.scratch())
        self._handlers = (self._chapters, Editing(context), Controls(context), *self._workers)
        self._feed = Feed(self.table)
        self._clients: defaultdict[Actor, Clients] = defaultdict(Clients)
        #: The client whose reader last chose the place.
        self._guide: str | None = None
        self._announced_revision = self.table.revision
        self._is_open = True
        with self.held():
            self._chapters.sync()

    @property
    def _workers(self) -> tuple[Opponent, Insights, Reviewer]:
        return self._opponent, self._insights, self._reviewer

    @property
    def game(self) -> Game:
        """While its mistakes are being practised, this is still the game."""
        return self.table.lasting[0]

    @property
    def policy(self) -> Policy:
        return self._detours.policy

    @property
    def document(self) -> Game | Study:
        """What a file keeps: the study, if the game is a chapter of one."""
        game, study = self.table.lasting
        return game if study is None else study

    @property
    def is_delivering_here(self) -> bool:
        """Whether this thread is inside a listener."""
        return self._outbox.is_delivering_here

    def listen(self, listener: Listener) -> None:
        self._outbox.listeners.append(listener)

    def forget(self, listener: Listener) -> None:
        with suppress(ValueError):
            self._outbox.listeners.remove(listener)

    def do(self, command: c.Command, actor: Actor = HOST, at: Place | None = None) -> None:
        """Carry out a command at a place, by default the one shown, or raise why not."""
        with self.changing():
            self._carry_out(Order(command, actor, at or self.table.place))

    def receive(
        self, request: c.Request, actor: Actor = PERSON, resolve: Resolve | None = None
    ) -> None:
        """Carry out a front end's request. It learns of a refusal from its answer.

        A front end that was sent another tree than `view` gives needs that tree's `resolve`.
        """
        with self._reporting():
            if self._clients[actor].is_repeat(request):
                return
            try:
                refusal = self._serve(request, actor, resolve or self._feed.resolve)
            except Exception as error:
                refusal = words_for(error)
            self._clients[actor].answer(request, refusal)

    def report(self, error: BaseException) -> None:
        """Show an error that nobody would see otherwise."""
        with self._reporting():
            self.context.report(error)

    def held(self) -> AbstractContextManager[object]:
        """Hold the lock, to read."""
        return self.table.held()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock. The commands given meanwhile make one change, with one set of events."""
        is_outermost = False
        try:
            with self.table.held() as is_outermost:
                try:
                    yield
                finally:
                    if is_outermost and self._is_open:
                        self._settle()
        finally:
            if is_outermost:
                self._outbox.deliver()

    def summary(self) -> Summary:
        with self.held():
            place = self.table.place
            node = place.node
            later = 0 if node.is_main_line else sum(1 for _ in node.continuation())
            plies = self.table.game.end.ply if node.is_main_line else node.ply + later
            return Summary(
                place.position, node.ply, plies, self.context.settings, self.policy.status
            )

    def view(self, actor: Actor = PERSON) -> View:
        with self.held():
            self._feed.update()
            insight, live = self._insights.data(), self.table.live
            if self.table.place == live and (votes := self.policy.votes()):
                insight = replace(insight, position=str(live.position), votes=votes)
            return View(self._feed.snapshot, self._state(actor), insight)

    def answers(self, actor: Actor) -> dict[str, Answer]:
        clients = self._clients.get(actor)
        return dict(clients.answers) if clients else {}

    def forget_answers(self, actor: Actor) -> None:
        self._clients.pop(actor, None)

    def wait(self, seconds: float | None = None) -> bool:
        """Block until the computer has played. False if the time ran out first."""
        deadline = None if seconds is None else time.monotonic() + seconds
        while True:
            with self.held():
                if not self.activity and self._outbox.is_idle:
                    return True
            if deadline is not None and time.monotonic() >= deadline:
                return False
            time.sleep(0.01)

    def close(self) -> None:
        """Stop all background work. The game stays whole."""
        with self.held():
            self._is_open = False
            for part in (self._chapters, self.policy, self.clock, *self._workers):
                part.cancel()
            self.table.close()
            self._outbox.listeners.clear()

    @property
    def activity(self) -> str | None:
        """What people are waiting for, if anything."""
        return self.policy.activity or self._opponent.activity

    def _carry_out(self, order: Order) -> None:
        if isinstance(order.command, c.Export):
            self._outbox.put(exported(order.command.kind, order.client or "", self.policy))
        elif not self._detours.handle(order) and not any(
            part.handle(order) for part in (self.clock, self._trying, self.policy, *self._handlers)
        ):
            raise TypeError(f"this board has no use for {type(order.command).__name__}")

    def _serve(self, request: c.Request, actor: Actor, resolve: Resolve) -> str | None:
        """Why it is refused, if it is. An empty reason is not worth showing."""
        command, table = request.command, self.table
        if not names_of(type(command)) <= self.policy.allowed(actor):
            return "That cannot be done on this board"
        place = resolve(request.at) if request.game == table.key else None
        if isinstance(command, c.Go):
            if not place or request.jumps != table.jumps:
                return ""
        elif isinstance(command, _PLACELESS):
            if request.game != table.key:
                return ""
        elif not place and not isinstance(command, _FOR_ANY_GAME):
            return "The game changed before that arrived, so it was taken back"
        if not isinstance(command, c.Go | c.Ping) and not actor.is_guest:
            self.context.notice = None
        shown, jumps = table.place, table.jumps
        self._carry_out(Order(command, actor, place or shown, request.client, request.id))
        if not actor.is_guest:
            # A client knows where its own commands lead, and may have stepped on since.
            table.jumps = jumps
            self._guide = request.client if table.place != shown else self._guide
        return None

    def _settle(self) -> None:
        for part in (self._chapters, self.policy, self.clock, *self._workers):
            part.sync()
        if self._announced_revision != self.table.revision:
            self._announced_revision = self.table.revision
            self._outbox.put(GameChanged(self.game))
        self._outbox.put(Changed(self.summary()))

    def _state(self, actor: Actor) -> State:
        table, context, settings = self.table, self.context, self.context.settings
        place, live = table.nearest(table.place), table.live.nearest()
        return State(
            epoch=self._feed.snapshot.epoch,
            changes=self._feed.changes,
            tags=tags_data(table.game),
            jumps=table.jumps,
            place=(place.node.id, place.step),
            live=(live.node.id, live.step),
            guide=self._guide,
            playing=table.playing,
            can_undo=table.can_undo,
            can_redo=table.can_redo,
            players={side.value: player_data(settings.player(side)) for side in Side},
            thinking=self.activity,
            paused=context.paused and context.is_computers_turn,
            analysis=settings.analysis,
            layer=settings.layer,
            reviewing=self._reviewer.activity,
            notice=context.notice or context.warning,
            answers=self.answers(actor),
            allowed=sorted(self.policy.allowed(actor)),
            puzzle=self.policy.task(),
            file=context.file,
            question=self.policy.question(actor),
            study=self._chapters.data(),
            clock=self.clock.data(),
            scratch=self.policy.scratch(),
        )

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """For changes whose caller would hide a listener's error, as notebooks do."""
        try:
            with self.changing():
                yield
        except CancelledError:
            raise
        except Exception as error:
            with self.changing():
                self.context.report(error)

    def _hear(self, steps: list[Step]) -> None:
        if not self._is_open:
            return
        with self.table.held() as is_outermost:
            if self.table.hear(steps) and is_outermost:
                self._settle()
            else:
                return
        self._outbox.deliver()

    def _hear_study(self, _study: Study) -> None:
        if self._is_open:
            with self.changing():
                self.table.revision += 1

    def _start(self, activity: str, work: Work) -> Job:
        return Job(activity, work, self._take_from)

    def _take_from(self, job: Job, command: c.Command | None) -> None:
        if not job.is_active:
            raise CancelledError
        with self._reporting():
            if not job.is_active:
                raise CancelledError
            error = None
            if isinstance(command, Finish):
                job.cancel()
                error, command = command.error, command.last
            try:
                if command:
                    self._carry_out(Order(command, WORKER, self.table.place))
            except Exception as failure:
                error = failure
            if error:
                job.error = error
                job.cancel()
                self.context.report(error)
