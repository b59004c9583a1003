"""Fast games between two sets of weights or settings. They take no proofs, and end early."""

import math
import time
from collections.abc import Iterator, Mapping
from itertools import count

import numpy as np

from eigen_widget.engine.kernel.alpha_beta import DECIDED, INFINITE, TURN, search
from eigen_widget.engine.kernel.board import NOBODY, PEGS_A_TURN, make_move, toggle_pegs, winner
from eigen_widget.engine.kernel.driver.root_search import ASPIRATION, HALF_TURN, MAX_DEPTH
from eigen_widget.engine.kernel.jit import int64, jit
from eigen_widget.engine.kernel.layout import State, Weights, Words
from eigen_widget.engine.limits import MAX_NODES
from eigen_widget.engine.weights import aligned_copy

from .samples import SAMPLE, Array, load_position, new_state, new_table, save_position, start_sample
from .selfplay import open_game

MAX_TURNS = 70
#: A game is given up once both players have scored it this lopsided.
RESIGNATION = 600
#: An opening is used only if a short search scores it nearer to even than this.
BALANCED, OPENING_NODES = 90, 300
#: What twice the time is worth, in points of a pair of games.
POINTS_A_DOUBLING = 0.3
UNKNOWN = -1


@jit()
def _choose(state: State, weights: Weights, table: Words, side: int, due: int, nodes: int) -> Array:
    """Deepen as `analyze` does. Returns the score, the first ply, and the second or UNKNOWN."""
    state.nodes, state.stopped, state.node_limit = 0, 0, MAX_NODES
    estimate = first = second = int64(UNKNOWN)
    for depth in range(TURN, MAX_DEPTH, HALF_TURN):
        margin = ASPIRATION + abs(estimate) // 8 if depth > TURN else 2 * INFINITE
        alpha, beta = max(-INFINITE, estimate - margin), min(INFINITE, estimate + margin)
        while True:
            score = search(state, weights, table, side, due, int64(0), depth, alpha, beta)
            if state.line_length[0]:
                if state.line_length[0] > 1 or first != state.line[0, 0]:
                    second = state.line[0, 1] if state.line_length[0] > 1 else UNKNOWN
                estimate, first = score, state.line[0, 0]
            if state.stopped or alpha < score < beta:
                break
            margin *= 3
            if score <= alpha:
                alpha = max(-INFINITE, score - margin)
            else:
                beta = min(INFINITE, score + margin)
        state.node_limit = nodes
        if state.nodes >= nodes or abs(estimate) >= DECIDED:
            break
    return estimate, first, second


@jit(nogil=True)
def _play_turn(
    states: State, weights: Weights, table: Words, positions: Array, nodes: int
) -> tuple[int, int, int]:
    """Advance the position. Returns the mover's score, the winner, and the nodes searched."""
    state, position, side = states[0], positions[0], int64(positions[0].side)
    load_position(state, position)
    table[:], state.history[:] = 0, 0
    score, move, pegs = _choose(state, weights[0], table, side, int64(0), nodes)
    searched = state.nodes
    make_move(state, side, move)
    if winner(state, side) == NOBODY:
        if pegs == UNKNOWN:
            pegs = _choose(state, weights[0], table, side, int64(PEGS_A_TURN), int64(1))[1]
        toggle_pegs(state, pegs)
    save_position(state, position)
    position.side = side ^ 1
    return score, winner(state, side), searched


@jit()
def _open(states: State, weights: Weights, start: Array, positions: Array, seed: int) -> None:
    np.random.seed(seed)
    turns = np.random.randint(3, 8)
    positions[0].side = open_game(states[0], weights[0], start[0], turns, 2.0)
    save_position(states[0], positions[0])


class DuelPlayer:
    """One set of weights and settings, which plays turns and measures its own speed."""

    def __init__(self, weights: Weights, settings: Mapping[str, float], nodes: int) -> None:
        self.states, self.weights = new_state(), aligned_copy(weights)
        self._table, self._nodes = new_table(nodes), nodes
        self._seconds, self._searched = 0.0, 0
        self.configure(settings)

    def configure(self, settings: Mapping[str, float]) -> None:
        for name, value in settings.items():
            self.states["tuning"][name] = value

    def play(self, position: Array) -> tuple[int, int]:
        """Advance the position, and return the mover's score and the winner."""
        started = time.thread_time()
        score, victor, nodes = _play_turn(
            self.states, self.weights, self._table, position, self._nodes
        )
        self._seconds += time.thread_time() - started
        self._searched += nodes
        return score, victor

    def take_speed(self) -> float:
        """The nodes a second since this was last asked."""
        pace = self._searched / max(self._seconds, 1e-6)
        self._seconds, self._searched = 0.0, 0
        return pace


def openings(weights: Weights, seed: int) -> Iterator[Array]:
    """Positions after a few stray turns, in which both sides have a chance."""
    judge, start = DuelPlayer(weights, {}, OPENING_NODES), start_sample()
    for number in count():
        position = np.zeros(1, SAMPLE)
        own_seed = int(np.random.default_rng([seed, number]).integers(2**31))
        _open(judge.states, judge.weights, start, position, own_seed)
        if abs(judge.play(position.copy())[0]) < BALANCED:
            yield position


def _play_game(dark: DuelPlayer, light: DuelPlayer, position: Array) -> float:
    """Dark's points."""
    last_score = 0
    for _ in range(MAX_TURNS):
        side = int(position["side"][0])
        score, victor = (dark, light)[side].play(position)
        if victor == NOBODY and min(abs(score), abs(last_score)) >= RESIGNATION:
            victor = side ^ (score < 0) if score * last_score < 0 else NOBODY
        if victor != NOBODY:
            return 1.0 - victor
        last_score = score
    return 0.5


def play_pair(first: DuelPlayer, second: DuelPlayer, opening: Array) -> float:
    """The first player's points from two games of one opening, with the colours swapped.

    Both search as many nodes. The one whose nodes took longer pays for it.
    """
    points = _play_game(first, second, opening.copy())
    points += 1 - _play_game(second, first, opening.copy())
    doublings = math.log2(first.take_speed() / second.take_speed())
    return points + POINTS_A_DOUBLING * doublings
