"""Scores and Elo ratings, with 95% intervals.

Outcomes are a letter for each game, for one player: W, L, U (unfinished, worth half) or - (not
played). Games 0 and 1 share an opening, as do 2 and 3 and so on, so the pair is the sample.
"""

import math
from collections import Counter
from collections.abc import Mapping

WON, LOST, UNFINISHED, UNPLAYED = "WLU-"
POINTS = {WON: 1.0, LOST: 0.0, UNFINISHED: 0.5}

_Z = 1.959964
_ELO_PER_LOGIT = 400 / math.log(10)
# The squared deviation of one more pair won and one more lost: a few like pairs prove little.
_PRIOR_SPREAD = 0.5


def played(outcomes: str) -> int:
    return len(outcomes) - outcomes.count(UNPLAYED)


def points(outcomes: str) -> float:
    return sum(worth * outcomes.count(letter) for letter, worth in POINTS.items())


def score(outcomes: str) -> float:
    """The share of the points; a half if nothing was played."""
    return points(outcomes) / played(outcomes) if played(outcomes) else 0.5


def _effective_games(outcomes: str) -> float:
    """How many independent games would tell as much as these pairs do."""
    mean = score(outcomes)
    pairs = Counter(outcomes[n : n + 2].replace(UNPLAYED, "") for n in range(0, len(outcomes), 2))
    del pairs[""]
    spread = sum(count * (score(pair) - mean) ** 2 for pair, count in pairs.items())
    widest = pairs.total() * mean * (1 - mean)
    return pairs.total() * (widest + _PRIOR_SPREAD) / (spread + _PRIOR_SPREAD)


def score_interval(outcomes: str) -> tuple[float, float]:
    """Wilson's interval, which keeps a width at 0% and at 100%."""
    if not played(outcomes):
        return 0.0, 1.0
    mean, games = score(outcomes), _effective_games(outcomes)
    pull = _Z**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    reach = _Z * math.sqrt((mean * (1 - mean) + pull / 4) / games) / (1 + pull)
    return (centre - reach if mean > 0 else 0.0), (centre + reach if mean < 1 else 1.0)


def elo(share: float) -> float:
    """The rating difference that a score implies: infinite at 0 and 1."""
    if share in (0, 1):
        return math.inf if share else -math.inf
    return _ELO_PER_LOGIT * math.log(share / (1 - share))


def fit(players: int, outcomes: Mapping[tuple[int, int], str]) -> list[tuple[float, float]]:
    """Bradley–Terry ratings about a mean of 0, each with the half-width of its interval.

    Each pairing gets one more game, drawn, so that a perfect score has a finite rating.
    """
    import numpy as np

    seats = np.zeros((len(outcomes), players))
    for row, (first, second) in enumerate(outcomes):
        seats[row, first], seats[row, second] = 1, -1
    games = np.array([played(letters) + 1 for letters in outcomes.values()])
    won = np.array([points(letters) + 0.5 for letters in outcomes.values()])
    effective = np.array([_effective_games(letters) + 1 for letters in outcomes.values()])
    strength = np.zeros(players)
    for _ in range(200):
        expected = 1 / (1 + np.exp(-seats @ strength))
        information = games * expected * (1 - expected)
        inverse = np.linalg.pinv(seats.T * information @ seats, 1e-12, hermitian=True)
        step = inverse @ seats.T @ (won - games * expected)
        strength += step / max(1, abs(step).max())
        if abs(step).max() < 1e-10:
            break
    covariance = inverse @ (seats.T * (information * games / effective) @ seats) @ inverse
    margins = _Z * _ELO_PER_LOGIT * np.sqrt(np.diag(covariance))
    return list(zip((_ELO_PER_LOGIT * strength).tolist(), margins.tolist(), strict=True))
