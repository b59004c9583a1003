"""Scores and Elo ratings, with 95% intervals.

Outcomes are a letter for each game, for one player: W, L, U (unfinished, worth half) or - (not
played). Games 0 and 1 share an opening, as do 2 and 3 and so on, so the pair is the sample.
Fingerprints are a number for each game, which is equal where the games are.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

WON, LOST, UNFINISHED, UNPLAYED = "WLU-"
POINTS = {WON: 1.0, LOST: 0.0, UNFINISHED: 0.5}
OTHER_SIDE = str.maketrans({WON: LOST, LOST: WON})

Z = 1.959964
ELO_PER_LOGIT = 400 / math.log(10)
# The squared deviation of one extra pair won and one extra pair lost. It is added because a few
# equal pairs prove little.
_PRIOR_SPREAD = 0.5


def played(outcomes: str) -> int:
    return len(outcomes) - outcomes.count(UNPLAYED)


def points(outcomes: str) -> float:
    return sum(worth * outcomes.count(letter) for letter, worth in POINTS.items())


def score(outcomes: str) -> float:
    """The share of the points; a half if nothing was played."""
    return points(outcomes) / played(outcomes) if played(outcomes) else 0.5


def without_repeats(outcomes: str, fingerprints: Sequence[int]) -> str:
    """The outcomes, as if no game had been played that an earlier one with its colours equals."""
    letters = list(outcomes.rstrip(UNPLAYED))
    seen: tuple[set[int], set[int]] = set(), set()
    for number, fingerprint in enumerate(fingerprints[: len(letters)]):
        if fingerprint in seen[number % 2]:
            letters[number] = UNPLAYED
        elif letters[number] != UNPLAYED:
            seen[number % 2].add(fingerprint)
    return "".join(letters)


def _effective_games(outcomes: str) -> float:
    """How many independent games would tell as much as these pairs do."""
    mean = score(outcomes)
    pairs = Counter(outcomes[n : n + 2].replace(UNPLAYED, "") for n in range(0, len(outcomes), 2))
    del pairs[""]
    spread = sum(count * (score(pair) - mean) ** 2 for pair, count in pairs.items())
    widest = pairs.total() * mean * (1 - mean)
    return pairs.total() * (widest + _PRIOR_SPREAD) / (spread + _PRIOR_SPREAD)


def score_interval(outcomes: str, fingerprints: Sequence[int] = ()) -> tuple[float, float]:
    """Wilson's interval, which keeps a width at 0% and at 100%. A repeat adds no certainty."""
    if not played(outcomes):
        return 0.0, 1.0
    return wilson_interval(
        score(outcomes), _effective_games(without_repeats(outcomes, fingerprints))
    )


def grouped_interval(mean: float, games: Iterable[tuple[Hashable, float]]) -> tuple[float, float]:
    """`score_interval` for different games in groups of any size, each as (group, points)."""
    sizes, totals = Counter[Hashable](), defaultdict[Hashable, float](float)
    for group, worth in games:
        sizes[group] += 1
        totals[group] += worth
    if not (count := sizes.total()):
        return 0.0, 1.0
    own_mean, size = sum(totals.values()) / count, count / len(sizes)
    spread = sum((totals[group] - own_mean * sizes[group]) ** 2 for group in sizes)
    widest = count * own_mean * (1 - own_mean)
    effective = count * (widest + _PRIOR_SPREAD * size) / (spread + _PRIOR_SPREAD * size**2)
    return wilson_interval(mean, effective)


def for_dark(outcomes: str) -> str:
    """The outcomes for whoever had dark, which the player had in the even games."""
    turned = outcomes.translate(OTHER_SIDE)
    return "".join((turned if number % 2 else outcomes)[number] for number in range(len(outcomes)))


def dark_interval(outcomes: str, fingerprints: Sequence[int]) -> tuple[float, float]:
    """Of dark's score. Here a game is a repeat whichever player had dark."""
    letters = for_dark(outcomes)
    different: dict[int, tuple[int, float]] = {}
    for number, letter in enumerate(letters):
        if letter != UNPLAYED:
            same_as = fingerprints[number] if fingerprints else number
            different.setdefault(same_as, (number // 2, POINTS[letter]))
    return grouped_interval(score(letters), different.values())


def wilson_interval(mean: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a mean score over independent games."""
    pull = Z**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    reach = Z * math.sqrt((mean * (1 - mean) + pull / 4) / games) / (1 + pull)
    return (centre - reach if mean > 0 else 0.0), (centre + reach if mean < 1 else 1.0)


def elo(share: float) -> float:
    """The rating difference that a score implies: infinite at 0 and 1."""
    if share in (0, 1):
        return math.inf if share else -math.inf
    return ELO_PER_LOGIT * math.log(share / (1 - share))
