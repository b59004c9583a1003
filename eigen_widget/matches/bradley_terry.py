"""A tournament's ratings, and how far to trust them.

Games are not independent: a pair shares its opening, every pairing has the same openings, and
programs without chance repeat whole games, in one pairing or in several.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import ratings

Array: TypeAlias = NDArray[Any]
Pairing: TypeAlias = tuple[int, int]

# A pairing that has no game yet must still tie its players to the rest.
_LEAST_GAMES = 1e-3
# A few openings say little about the spread, so a prior is added: this many degrees of freedom,
# with this dispersion.
_PRIOR_FREEDOM, _PRIOR_DISPERSION = 6, 1.3


def fit(
    players: int,
    outcomes: Mapping[Pairing, str],
    fingerprints: Mapping[Pairing, Sequence[int]] | None = None,
) -> list[tuple[float, float]]:
    """Ratings about a mean of 0, each with the half-width of its 95% interval."""
    prints = [(fingerprints or {}).get(pairing, ()) for pairing in outcomes]
    evidence = list(map(ratings.without_repeats, outcomes.values(), prints))
    seats = np.zeros((len(outcomes), players))
    for row, (first, second) in enumerate(outcomes):
        seats[row, first], seats[row, second] = 1, -1
    games = np.maximum([ratings.played(letters) for letters in evidence], _LEAST_GAMES)
    scores = np.array([ratings.score(letters) for letters in outcomes.values()])
    strength, inverse = _strengths(seats, games, scores)

    chances = _chances(seats, strength)
    variances = chances * (1 - chances)
    independent = seats.T * (games * variances) @ seats
    shared = independent + _repeats_across_pairings(seats, evidence, prints, variances)
    # Repeats can cancel, as between equal programs, but that never narrows an interval.
    modelled = np.maximum(*(np.diag(inverse @ each @ inverse) for each in (independent, shared)))
    expected = np.maximum(np.diag(independent), np.diag(shared)).sum()
    dispersion = _dispersion(seats, evidence, games * variances, expected)
    margins = ratings.Z * np.sqrt(modelled * dispersion)
    elos, reaches = ((ratings.ELO_PER_LOGIT * each).tolist() for each in (strength, margins))
    return list(zip(elos, reaches, strict=True))


def _chances(seats: Array, strength: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-seats @ strength)))


def _strengths(seats: Array, games: Array, scores: Array) -> tuple[Array, Array]:
    """The log-odds by Firth's method, and the inverse of their information.

    Each pairing gets a part of a drawn game, its leverage. That keeps a perfect score finite, and
    does not pull a large field together as a whole drawn game for each would.
    """
    strength = np.zeros(seats.shape[1])
    for _ in range(500):
        chances = _chances(seats, strength)
        weights = games * chances * (1 - chances)
        inverse = np.linalg.pinv(seats.T * weights @ seats, 1e-12, hermitian=True)
        leverage = weights * (seats @ inverse * seats).sum(axis=1)
        surplus = games * (scores - chances) + leverage * (0.5 - chances)
        curvature = seats.T * ((games + leverage) * chances * (1 - chances)) @ seats
        step = np.linalg.pinv(curvature, 1e-12, hermitian=True) @ seats.T @ surplus
        strength += step / max(1, abs(step).max())
        if abs(step).max() < 1e-10:
            break
    return strength, inverse


def _repeats_across_pairings(
    seats: Array, evidence: list[str], prints: list[Sequence[int]], variances: Array
) -> Array:
    """What the covariance of the players' points gains where several pairings play one game."""
    copies: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for row, (letters, fingerprints) in enumerate(zip(evidence, prints, strict=True)):
        for number, (letter, fingerprint) in enumerate(zip(letters, fingerprints, strict=False)):
            if letter != ratings.UNPLAYED:
                copies[fingerprint].append((row, -1 if number % 2 else 1))
    gained = np.zeros((seats.shape[1],) * 2)
    for found in copies.values():
        if len(found) > 1:
            swings = np.array([seats[row] * dark * variances[row] ** 0.5 for row, dark in found])
            gained += np.outer(swings.sum(axis=0), swings.sum(axis=0)) - swings.T @ swings
    return gained


def _dispersion(seats: Array, evidence: list[str], variances: Array, expected: float) -> float:
    """How much the players' points vary from opening to opening, as a multiple of `expected`."""
    points = np.full((len(evidence), (max(map(len, evidence)) + 1) // 2 * 2), np.nan)
    for row, letters in enumerate(evidence):
        points[row, : len(letters)] = [ratings.POINTS.get(letter, np.nan) for letter in letters]
    is_played = ~np.isnan(points)
    openings = (is_played[:, ::2] | is_played[:, 1::2]).sum(axis=1)
    if (freedom := (seats.shape[1] - 1) * (openings.mean() - 1)) <= 0:
        return 1.0
    surpluses = np.nan_to_num(points - [[ratings.score(letters)] for letters in evidence])
    # This is Bessel's correction: estimating a pairing's mean uses up one of its openings.
    surpluses *= np.sqrt(openings / np.maximum(openings - 1, 1))[:, None]
    by_opening = seats.T @ (surpluses[:, ::2] + surpluses[:, 1::2])
    seen = ((by_opening**2).sum() + 2 * variances[openings < 2].sum()) / expected
    return float((freedom * seen + _PRIOR_FREEDOM * _PRIOR_DISPERSION) / (freedom + _PRIOR_FREEDOM))
