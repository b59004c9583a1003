"""Fast games between two sets of weights or settings, all in compiled code."""

import numpy as np

from eigen_widget.engine.kernel.alpha_beta import DECIDED, INFINITE, TURN, search
from eigen_widget.engine.kernel.board import NOBODY, PEGS_A_TURN, make_move, toggle_pegs, winner
from eigen_widget.engine.kernel.driver.one_depth import ASPIRATION
from eigen_widget.engine.kernel.jit import int64, jit
from eigen_widget.engine.kernel.layout import State, Table, Weights
from eigen_widget.engine.limits import MOST_NODES

from .samples import SAMPLE, Array, load_position, save_position
from .selfplay import DEEPEST, open_game

MOST_TURNS = 100
#: A game is given up once both players have scored it this lopsided.
RESIGNATION = 1000
UNKNOWN = -1


@jit()
def _choose(state: State, weights: Weights, table: Table, side: int, due: int, nodes: int) -> Array:
    """Deepen as `analyze` does. Returns the score, the first ply, and the second or UNKNOWN."""
    state.nodes, state.stopped, state.node_limit = 0, 0, MOST_NODES
    guess = first = second = int64(UNKNOWN)
    for depth in range(TURN, 3 * DEEPEST, TURN // 2):
        margin = ASPIRATION + abs(guess) // 8 if depth > TURN else 2 * INFINITE
        alpha, beta = max(-INFINITE, guess - margin), min(INFINITE, guess + margin)
        while True:
            score = search(state, weights, table, side, due, int64(0), depth, alpha, beta)
            if state.line_length[0]:
                if state.line_length[0] > 1 or first != state.line[0, 0]:
                    second = state.line[0, 1] if state.line_length[0] > 1 else UNKNOWN
                guess, first = score, state.line[0, 0]
            if state.stopped or alpha < score < beta:
                break
            margin *= 3
            if score <= alpha:
                alpha = max(-INFINITE, score - margin)
            else:
                beta = min(INFINITE, score + margin)
        state.node_limit = nodes
        if state.nodes >= nodes or abs(guess) >= DECIDED:
            break
    return guess, first, second


@jit(nogil=True)
def play_pair(
    states: State, weights: Weights, table: Table, start: Array, nodes: Array, seed: int
) -> float:
    """The first player's points from two games of one opening, with the colours swapped."""
    np.random.seed(seed)
    positions, points = np.zeros(2, SAMPLE), 0.0
    turns = np.random.randint(3, 8)
    opener = open_game(states[0], weights[0], start[0], turns, 2.0)
    save_position(states[0], positions[0])
    for colour in range(2):
        positions[1] = positions[0]
        victor, last_score = NOBODY, 0
        for turn in range(MOST_TURNS):
            side = opener ^ turn & 1
            state, judge = states[side ^ colour], weights[side ^ colour]
            load_position(state, positions[1])
            table[:], state.history[:] = 0, 0
            score, move, pegs = _choose(state, judge, table, side, int64(0), nodes[side ^ colour])
            make_move(state, side, move)
            if winner(state, side) == NOBODY:
                if pegs == UNKNOWN:
                    pegs = _choose(state, judge, table, side, int64(PEGS_A_TURN), int64(1))[1]
                toggle_pegs(state, pegs)
            victor = winner(state, side)
            if victor == NOBODY and min(score, -last_score) >= RESIGNATION:
                victor = side
            if victor != NOBODY:
                break
            save_position(state, positions[1])
            last_score = score
        points += 0.5 if victor == NOBODY else 1.0 * (victor == colour)
    return points
