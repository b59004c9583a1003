"""Plays the engine against itself, and labels the positions."""

import math

import numpy as np

from eigen_widget.engine.kernel.alpha_beta import INFINITE, TURN, search
from eigen_widget.engine.kernel.attack_maps import compute_attack_maps
from eigen_widget.engine.kernel.board import NOBODY, PEGS_A_TURN, make_move, toggle_pegs, winner
from eigen_widget.engine.kernel.geometry import ACTION_MASK, BOARD, NO_ACTION
from eigen_widget.engine.kernel.jit import int64, jit
from eigen_widget.engine.kernel.layout import State, Weights, Words
from eigen_widget.engine.kernel.move_policy import LOGIT_SHIFT, list_moves
from eigen_widget.engine.kernel.peg_policy import list_pegs
from eigen_widget.engine.kernel.protocol import SCORE_UNIT
from eigen_widget.engine.weights import aligned_copy

from .samples import SAMPLE, Array, load_position, new_state, new_table, save_position, start_sample

MAX_TURNS = 90
#: A turn gives four samples: its move, its pegs, and the two positions after a stray move.
MAX_SAMPLES_A_GAME = 4 * MAX_TURNS
#: A label is this much the next turn's label, and the rest this turn's search: TD(λ).
TD_LAMBDA = 0.7
#: Each turn pulls a label this much towards one half, so that a quick win beats a slow one.
TURN_DISCOUNT = 0.002
#: How often a game follows the stray move, which ends the trace.
EXPLORATION = 0.03
OPENING_TURNS = (1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 12, 18, 26, 40)
MAX_DEPTH = 12 * TURN
#: Most games stop at a score this lopsided. The rest teach the network to finish.
HOPELESS, PLAYED_OUT = 1100, 0.25
#: Searches start below the root, because the root tries every peg and takes ten times as long.
PLY = 1
#: The table has room for the searches of this many turns.
TABLE_TURNS = 8
#: The action of a position whose result needed no search.
SETTLED = -1


@jit()
def _think(
    state: State, weights: Weights, table: Words, sample: Array, side: int, due: int, nodes: int
) -> None:
    """Deepen until the nodes are spent, and write the position and the verdict to a sample."""
    save_position(state, sample)
    sample.side, sample.pegs_due = side, due
    state.nodes = 0
    for depth in range(TURN, MAX_DEPTH, TURN // 2):
        window = int64(INFINITE)
        score = search(state, weights, table, side, due, int64(PLY), depth, -window, window)
        if state.nodes >= nodes or abs(score) > INFINITE - 12:
            break
    sample.score = score
    sample.action = state.line[PLY, 0] if state.line_length[PLY] else SETTLED
    sample.target = 1 / (1 + math.exp(-score / SCORE_UNIT))


@jit()
def _stray(state: State, weights: Weights, side: int, due: int, temperature: float) -> int:
    """An action drawn from the policy. A high temperature makes all actions alike."""
    compute_attack_maps(state)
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
    state: State, weights: Weights, table: Words, start: Array, out: Array, nodes: int
) -> int:
    """Play and label one game. Returns the number of samples."""
    table[:] = 0
    state.history[:] = 0
    turns = OPENING_TURNS[np.random.randint(len(OPENING_TURNS))]
    side = open_game(state, weights, start, turns, math.exp(np.random.uniform(0.0, 2.5)))
    moving, pegging = int64(0), int64(PEGS_A_TURN)
    played = np.zeros(MAX_TURNS * 2, np.int64)
    count, plies, victor = 0, 0, NOBODY
    limit = INFINITE if np.random.random() < PLAYED_OUT else HOPELESS
    for _ in range(MAX_TURNS):
        turn = out[count]
        _think(state, weights, table, turn, side, moving, nodes)
        played[plies] = count
        count, plies = count + 1, plies + 1
        if turn.action == SETTLED or abs(turn.score) > limit:
            victor = side if turn.score > 0 else side ^ 1
            break

        # Most positions that a search meets follow a poor move, so the network must see some.
        make_move(state, side, _stray(state, weights, side, moving, 2.5))
        if winner(state, side) == NOBODY:
            _think(state, weights, table, out[count], side, pegging, nodes // 8)
            if np.random.random() < 0.5 and out[count].action != SETTLED:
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
            if out[count].action == SETTLED:
                victor = side ^ 1
                break
            toggle_pegs(state, out[count].action)
            played[plies] = count
            count, plies = count + 1, plies + 1
        victor = winner(state, side)
        if victor != NOBODY:
            break
        side ^= 1
    _pass_labels_back(out, played[:plies], victor)
    return count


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
        kept = 0.0 if strayed else math.sqrt(TD_LAMBDA)
        dark_chance = kept * dark_chance + (1 - kept) * searched
        dark_chance += (0.5 - dark_chance) * TURN_DISCOUNT
        sample.target = 1 - dark_chance if sample.side else dark_chance
        strayed = False


@jit(nogil=True)
def _fill(
    states: State, weights: Weights, table: Words, start: Array, out: Array, nodes: int, seed: int
) -> int:
    np.random.seed(seed)
    count = 0
    while count + MAX_SAMPLES_A_GAME <= len(out):
        count += _play_game(states[0], weights[0], table, start[0], out[count:], nodes)
    return count


def play_batch(weights: Weights, size: int, nodes: int, seed: int, hand_written: bool) -> Array:
    """About `size` samples, from whole games. This is what an executor's workers are sent."""
    states, samples = new_state(), np.zeros(size + MAX_SAMPLES_A_GAME, SAMPLE)
    states["hand_written"] = hand_written
    table = new_table(TABLE_TURNS * nodes)
    samples = samples[
        : _fill(states, aligned_copy(weights), table, start_sample(), samples, nodes, seed)
    ]
    return samples[samples["action"] != SETTLED]
