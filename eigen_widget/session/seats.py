"""The policy of a game with guests: each acts for its own side, and only where the game goes on."""

import math
from typing import Literal, TypeAlias

from msgspec import Struct

from ..record import Place, split_turns
from ..record.tree import UNFINISHED
from ..rules import Action, IllegalActionError, Phase, Side, as_actions
from . import commands as c
from .ballot import Ballot, CloseVote
from .context import Context
from .edits import play, play_on
from .orders import Actor, Order, PlayActions
from .policy import FREE_PLAY, Policy, names_of
from .state import Question, Votes, sendable

OfferKind: TypeAlias = Literal["takeback", "draw"]

GUEST, CLASS = "guest", "class"
LONGEST_COMMENT = 500

_SEATED = names_of(c.Ping, c.Play, c.Resign, c.Annotate)
_STANDING = names_of(c.Ping)
_HOSTS = FREE_PLAY - names_of(c.ChoosePlayer, c.Continue) | names_of(c.Decide)
_CLOSE, _ACCEPT, _DECLINE = "Close the vote", "Accept", "Decline"
_VOTED_ON = {Phase.MOVE: "move", Phase.PEG1: "first peg", Phase.PEG2: "second peg"}


class MakeOffer(c.Command, frozen=True):
    kind: OfferKind


class AnswerOffer(c.Command, frozen=True):
    accepts: bool


class CastVote(c.Command, frozen=True):
    """For the position that the voter saw."""

    action: str
    position: str


class Dismiss(c.Command, frozen=True):
    """A guest has been removed, and its vote with it."""

    guest: Actor


class Offer(Struct, frozen=True):
    side: Side
    kind: OfferKind
    #: It lapses when the game goes on from here.
    place: Place


class Seats(Policy):
    def __init__(
        self,
        kinds: dict[Side, str],
        vote_seconds: float | None = None,
        *,
        can_change_game: bool = True,
    ) -> None:
        """`kinds` has `GUEST` or `CLASS` for each side that is not the host's or a computer's."""
        self.kinds, self._vote_seconds = kinds, vote_seconds
        self._hosts = _HOSTS if can_change_game else _HOSTS - names_of(c.NewGame, c.Open, c.SetUp)
        #: How many could vote now, which only the room knows.
        self.voters = 0
        self.offer: Offer | None = None
        #: The offers that were declined here, which cannot be made again.
        self.declined: list[Offer] = []

    def attach(self, context: Context) -> None:
        super().attach(context)
        self._table = context.table
        self.ballot = Ballot(context, self._vote_seconds)

    @property
    def is_voting(self) -> bool:
        is_open = self._table.game.result == UNFINISHED
        return is_open and self.kinds.get(self._table.live.position.side) == CLASS

    def allowed(self, actor: Actor) -> frozenset[str]:
        if not actor.is_guest:
            return self._hosts
        return _SEATED if actor.side and self.kinds[actor.side] == GUEST else _STANDING

    def handle(self, order: Order) -> bool:
        actor, place = order.actor, order.place
        match order.command:
            case c.Play(actions) if actor.is_guest:
                self._play_for(self._seat_of(actor), as_actions(actions), place)
            case c.Play(actions) | PlayActions(actions) if place != self._table.live:
                # The host's looking back must not take the game from its players.
                play(self.context, as_actions(actions), place, is_aside=True)
            case c.Play() if self.kinds.get(side := place.position.side) == GUEST:
                raise IllegalActionError(f"it is the guest's turn, as {side}")
            case c.Resign(side) if actor.is_guest:
                if side != self._seat_of(actor):
                    raise ValueError("you can resign only for your own side")
                self._table.game.resign(side)
            case c.Annotate(_, text) if actor.is_guest:
                if place.node.side is not self._seat_of(actor):
                    raise ValueError("you can comment only on your own turns")
                if len(text) > LONGEST_COMMENT:
                    raise ValueError(f"a guest's comment has at most {LONGEST_COMMENT} characters")
                return False
            case MakeOffer(kind):
                self._make(Offer(self._seat_of(actor), kind, self._table.live))
            case AnswerOffer(accepts):
                self._answer(actor, accepts)
            case CastVote() as vote:
                self._vote(actor, vote)
            case c.Decide(choice) if choice != _CLOSE:
                self._answer(actor, choice == _ACCEPT)
            case c.Decide() if place != self._table.live:
                raise ValueError("that vote has closed")
            case CloseVote() | c.Decide():
                if not (leader := self.ballot.leader()):
                    raise ValueError("nobody has voted yet")
                play_on(self.context, [leader])
                self._table.show(self._table.live if order.client else self._table.place)
            case Dismiss(guest):
                self.ballot.cast.pop(guest, None)
                if not self.ballot.cast:
                    self.ballot.clear()
            case _:
                return False
        return True

    def sync(self) -> None:
        table = self._table
        if table.live != table.game.end.place:
            table.play_on_from(table.game.end.place)
        is_open = table.game.result == UNFINISHED
        if self.offer and (self.offer.place != table.live or not is_open):
            self.offer = None
        self.declined = [offer for offer in self.declined if offer.place == table.live]
        self.ballot.sync()

    def cancel(self) -> None:
        self.ballot.clear()

    def votes(self) -> Votes | None:
        return self.ballot.votes()

    def question(self, actor: Actor) -> Question | None:
        if actor.is_guest:
            return None
        if (offer := self.offer) and self._may_answer(actor):
            name = sendable(self._table.game.tags.get(offer.side, offer.side.title()))
            asks = "offers a draw" if offer.kind == "draw" else "asks to take a turn back"
            return Question(f"{name} {asks}", "Do you agree?", [_ACCEPT, _DECLINE])
        if not self.is_voting:
            return None
        position, ballot = self._table.live.position, self.ballot
        title = f"The class votes on {position.side}'s {_VOTED_ON[position.phase]}"
        text = f"{len(ballot.cast)} of {max(self.voters, len(ballot.cast))} voted"
        if (left := ballot.seconds_left) is not None:
            text += f" · {math.ceil(left)} s left"
        return Question(title, text, [_CLOSE] if ballot.cast else [])

    def _may_answer(self, actor: Actor) -> bool:
        """The other seat answers an offer. The host does for any side that is not one guest's."""
        if not self.offer:
            return False
        other = self.offer.side.opponent
        if self.kinds.get(other) == GUEST:
            return actor.is_guest and actor.side is other
        return not actor.is_guest

    def _seat_of(self, actor: Actor) -> Side:
        if not actor.side or self.kinds[actor.side] != GUEST:
            raise ValueError("only a player with a seat can do that")
        return actor.side

    def _play_for(self, side: Side, actions: list[Action], place: Place) -> None:
        if place != self._table.live:
            raise IllegalActionError("the game went on before your action arrived")
        if place.position.side is not side or len(split_turns(place.position, actions)) > 1:
            raise IllegalActionError(f"you play {side}, and it is {side.opponent}'s turn")
        if (result := self._table.game.result) != UNFINISHED:
            raise IllegalActionError(f"the game has ended {result}")
        play_on(self.context, actions)

    def _make(self, offer: Offer) -> None:
        game = self._table.game
        if game.result != UNFINISHED:
            raise ValueError(f"the game has ended {game.result}")
        if offer.kind == "takeback" and all(
            n.side is not offer.side for n in game.main_line()[-2:]
        ):
            raise ValueError("you have no turn to take back")
        if offer in self.declined:
            raise ValueError("that was declined: play on before you ask again")
        if self.offer and self.offer.side is not offer.side:
            raise ValueError("answer the other side's offer first")
        self.offer = offer
        # A computer lets anyone take a turn back, and always plays on.
        if self.context.settings.is_computer(offer.side.opponent):
            self._settle(offer, accepts=offer.kind == "takeback")

    def _answer(self, actor: Actor, accepts: bool) -> None:
        if not self.offer or not self._may_answer(actor):
            raise ValueError("there is no offer for you to answer")
        self._settle(self.offer, accepts=accepts)

    def _settle(self, offer: Offer, *, accepts: bool) -> None:
        game, self.offer = self._table.game, None
        if not accepts:
            self.declined.append(offer)
        elif offer.kind == "draw":
            game.agree_draw()
        else:
            next(node for node in reversed(game.main_line()) if node.side is offer.side).delete()

    def _vote(self, actor: Actor, vote: CastVote) -> None:
        position = self._table.live.position
        if not self.is_voting or actor.side is not position.side or vote.position != str(position):
            raise ValueError("that vote has closed")
        if len(actions := as_actions(vote.action)) != 1:
            raise ValueError("vote for one action at a time")
        self.ballot.take(actor, actions[0])
        if len(position.legal_actions()) == 1:
            play_on(self.context, actions)
