import math
import random

import pytest

import eigen_widget as ew
from benchmarks.coverage import FIELDS
from eigen_widget.matches import bradley_terry, ratings


@pytest.mark.parametrize("field", FIELDS, ids=lambda field: field.name)
def test_intervals_hold_the_truth_about_95_times_in_100(field):
    players = len(field.elos)
    assert 0.92 <= field.coverage(1000 if players == 2 else 800 // players) <= 0.99


def test_two_players_get_the_odds_with_one_more_game_drawn():
    (first, _), (second, _) = bradley_terry.fit(2, {(0, 1): "WWWLWWWL"})
    assert first == pytest.approx(-second)
    assert first - second == pytest.approx(400 * math.log10(6.5 / 2.5))


@pytest.mark.parametrize("outcomes", [("--", "--", "--"), ("W-", "--", "--"), ("WW", "WW", "WW")])
def test_ratings_are_finite_and_wide_when_little_is_known(outcomes):
    fitted = bradley_terry.fit(3, dict(zip([(0, 1), (0, 2), (1, 2)], outcomes, strict=True)))
    assert all(abs(elo) < 500 and 150 < margin < math.inf for elo, margin in fitted)


def first_turn(position):
    return next(position.legal_turns())


def last_move(position):
    move = position.legal_actions()[-1]
    after = position.play(move)
    return [move, *first_turn(after)] if after.side is position.side and not after.winner else move


def test_a_repeated_game_counts_once():
    once, often = (ew.match(first_turn, last_move, games, openings=0) for games in (2, 20))
    assert (once.distinct, often.distinct, len(often.games)) == (2, 2, 20)
    assert often.interval == pytest.approx(once.interval)
    assert "Only 2 of the 20 games differ" in repr(often)
    assert "Only 2 of the 20" in ew.draw(often).description
    assert "differ" not in repr(once)


def test_a_repeated_game_counts_once_in_a_tournament_and_from_its_file(tmp_path):
    def run(games, path=None):
        return ew.tournament([first_turn, last_move, first_turn], games, openings=0, path=path)

    once, often = run(2), run(8, tmp_path / "t.eigen")
    resumed = run(8, tmp_path / "t.eigen")
    assert once.distinct == often.distinct == resumed.distinct == 3
    for t in (often, resumed):
        for got, expected in zip(t.standings, once.standings, strict=True):
            assert (got.elo, got.elo_low) == pytest.approx((expected.elo, expected.elo_low))


def test_the_score_stays_inside_its_interval_when_one_colour_repeats():
    fingerprints = [number if number % 2 else 0 for number in range(100)]
    low, high = ratings.score_interval("WL" * 50, fingerprints)
    assert low < ratings.score_interval("WL" * 50)[0] < 0.5 < high


def test_programs_that_fail_at_once_have_not_played_the_same_game():
    t = ew.tournament({"A": repr, "B": len, "C": "greedy", "D": "random"}, games=2)
    assert t.distinct == len(t.games)
    assert t.places[2:] == (3, 3)


@pytest.mark.parametrize("chances", [(0.6,), (0.25, 0.95)], ids=["even", "lopsided openings"])
def test_the_interval_of_darks_score_holds_the_truth(chances):
    rng, held = random.Random(1), 0
    for _ in range(1000):
        openings = rng.choices(chances, k=40)
        dark = "".join("WL"[rng.random() > chance] for chance in openings for _ in range(2))
        low, high = ratings.dark_interval(ratings.for_dark(dark), ())
        held += low < 0.6 < high
    assert 935 < held < 975
