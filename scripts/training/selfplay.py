"""Plays the engine against itself, and labels the positions."""

import math

import numpy as np

from eigen_widget.engine.kernel.alpha_beta import INFINITE, TURN, search
from eigen_widget.engine.kernel.board import NOBODY, PEGS_A_TURN, make_move, toggle_pegs, winner
from eigen_widget.engine.kernel.geometry import ACTION_MASK, BOARD, NO_ACTION
from eigen_widget.engine.kernel.jit import int64, jit
from eigen_widget.engine.kernel.layout import State, Table, Weights
from eigen_widget.engine.kernel.policy import LOGIT_SHIFT, list_moves, list_pegs
from eigen_widget.engine.kernel.scores import SCORE_UNIT
from eigen_widget.engine.kernel.survey import survey

from .samples import Array, load_position, save_position

#: The search's settings here are fixed, so that tuning the engine does not change the weights.
SETTINGS = {
    "stand_margin": 120,
    "stand_slope": 90,
    "futile_margin": 110,
    "futile_slope": 130,
    "ample_margin": 150,
    "ample_slope": 110,
    "shortfall_cost": 32,
    "move_doubt": 12,
    "move_rank": 14,
    "pegs_doubt": 30,
    "pegs_rank": 32,
    "move_slack": 32,
    "pegs_slack": 0,
    "best_line_scale": 48,
    "scale_slope": 3,
    "capture_refund": 12,
    "unknown_cost": 8,
    "skip_cost": 96,
    "skip_margin": 40,
    "width_slope": 6,
    "move_history": 96,
    "pegs_history": 64,
}
MOST_TURNS = 160
#: A turn gives four samples: its move, its pegs, and the two positions after a stray move.
MOST_SAMPLES_A_GAME = 4 * MOST_TURNS
#: A label is this much the next turn's label, and the rest this turn's search: TD(λ).
TRACE = 0.7
#: Each turn pulls a label this much towards one half, so that a quick win beats a slow one.
IMPATIENCE = 0.002
#: How often a game follows the stray move, which ends the trace.
EXPLORATION = 0.03
OPENING_TURNS = (1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 12, 18, 26, 40)
DEEPEST = 12 * TURN


@jit()
def _think(
    state: State, weights: Weights, table: Table, sample: Array, side: int, due: int, nodes: int
) -> None:
    """Deepen until the nodes are spent, and write the position and the verdict to a sample."""
    save_position(state, sample)
    sample.side, sample.pegs_due = side, due
    state.nodes = 0
    for depth in range(TURN, DEEPEST, TURN // 2):
        window = int64(INFINITE)
        score = search(state, weights, table, side, due, int64(0), depth, -window, window)
        if state.nodes >= nodes or abs(score) > INFINITE - 12:
            break
    sample.score, sample.action = score, state.line[0, 0]
    sample.target = 1 / (1 + math.exp(-score / SCORE_UNIT))


@jit()
def _stray(state: State, weights: Weights, side: int, due: int, temperature: float) -> int:
    """An action drawn from the policy. A high temperature makes all actions alike."""
    survey(state)
    ply = int64(0)
    count = (
        list_pegs(state, weights, side, ply)
        if due
        else list_moves(state, weights, side, ply, BOARD)
    )
    action, best = NO_ACTION, -math.inf
    for candidate in state.candidates[0, :count]:
        draw = (candidate >> LOGIT_SHIFT) / (64 * temperature) + np.random.gumbel(0.0, 1.0)
        if draw > best:
            action, best = candidate & ACTION_MASK, draw
    return action


@jit()
def _stray_pegs(state: State, weights: Weights, side: int, temperature: float) -> None:
    for due in range(PEGS_A_TURN, 0, -1):
        toggle_pegs(state, _stray(state, weights, side, due, temperature))


@jit()
def open_game(state: State, weights: Weights, start: Array, turns: int, temperature: float) -> int:
    """Play some stray turns from the start, and return the side to move."""
    while True:
        load_position(state, start)
        for turn in range(turns):
            side = turn & 1
            make_move(state, side, _stray(state, weights, side, int64(0), temperature))
            if winner(state, side) != NOBODY:
                break
            _stray_pegs(state, weights, side, temperature)
            if winner(state, side) != NOBODY:
                break
        else:
            return turns & 1


@jit()
def _play_game(
    state: State, weights: Weights, table: Table, start: Array, out: Array, nodes: int
) -> tuple[int, int]:
    """Play and label one game. Returns the number of samples and the winner."""
    table[:] = 0
    state.history[:] = 0
    turns = OPENING_TURNS[np.random.randint(len(OPENING_TURNS))]
    side = open_game(state, weights, start, turns, math.exp(np.random.uniform(0.0, 2.5)))
    moving, pegging = int64(0), int64(PEGS_A_TURN)
    played = np.zeros(MOST_TURNS * 2, np.int64)
    count, plies, victor = 0, 0, NOBODY
    for _ in range(MOST_TURNS):
        turn = out[count]
        _think(state, weights, table, turn, side, moving, nodes)
        played[plies] = count
        count, plies = count + 1, plies + 1

        # Most positions that a search meets follow a poor move, so the network must see some.
        make_move(state, side, _stray(state, weights, side, moving, 2.5))
        if winner(state, side) == NOBODY:
            _think(state, weights, table, out[count], side, pegging, nodes // 8)
            if np.random.random() < 0.5:
                toggle_pegs(state, out[count].action)
            else:
                _stray_pegs(state, weights, side, 1.5)
            count += 1
            if winner(state, side) == NOBODY:
                if np.random.random() < EXPLORATION:
                    played[plies] = -1
                    side, plies = side ^ 1, plies + 1
                    continue
                _think(state, weights, table, out[count], side ^ 1, moving, nodes // 6)
                count += 1
        load_position(state, turn)

        make_move(state, side, turn.action)
        if winner(state, side) == NOBODY:
            _think(state, weights, table, out[count], side, pegging, nodes // 2)
            toggle_pegs(state, out[count].action)
            played[plies] = count
            count, plies = count + 1, plies + 1
        victor = winner(state, side)
        if victor != NOBODY:
            break
        side ^= 1
    _pass_labels_back(out, played[:plies], victor)
    return count, victor


@jit()
def _pass_labels_back(out: Array, played: Array, victor: int) -> None:
    dark_chance = 0.5 if victor == NOBODY else 1.0 - victor
    strayed = False
    for index in played[::-1]:
        if index < 0:
            strayed = True
            continue
        sample = out[index]
        searched = 1 - sample.target if sample.side else sample.target
        kept = 0.0 if strayed else math.sqrt(TRACE)
        dark_chance = kept * dark_chance + (1 - kept) * searched
        dark_chance += (0.5 - dark_chance) * IMPATIENCE
        sample.target = 1 - dark_chance if sample.side else dark_chance
        strayed = False


@jit(nogil=True)
def play_games(
    states: State, weights: Weights, table: Table, start: Array, out: Array, nodes: int, seed: int
) -> tuple[int, int, int]:
    """Fill `out` with games. Returns the numbers of samples, of games and of unfinished games."""
    np.random.seed(seed)
    count = games = unfinished = 0
    while count + MOST_SAMPLES_A_GAME <= len(out):
        added, victor = _play_game(states[0], weights[0], table, start[0], out[count:], nodes)
        count, games, unfinished = count + added, games + 1, unfinished + (victor == NOBODY)
    return count, games, unfinished
