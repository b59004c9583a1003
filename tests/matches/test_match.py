import contextlib
import pickle
import random
import signal

import numpy as np
import pytest

import eigen_widget as ew
from eigen_widget.matches import match, tournament
from eigen_widget.players import as_player
from eigen_widget.record import load_all
from eigen_widget.rules import Position
from tests.players.helpers import Fuse, dice


def test_openings_vary_and_are_played_with_both_colours():
    m = match("greedy", "random", games=9)
    assert [game.tags["Dark"] for game in m.games] == ["Greedy", "Random"] * 4 + ["Greedy"]
    openings = [tuple(game.turns[:2]) for game in m.games]
    assert openings[0:8:2] == openings[1:8:2]
    assert len(set(openings)) == 5
    assert m.wins == sum(game.tags[game.winner] == "Greedy" for game in m.games) >= 8
    assert m.wins + m.losses + m.unfinished == 9


def test_a_seed_decides_the_games_and_leaves_the_global_generators_alone():
    random.seed(5)
    np.random.seed(5)
    expected = random.random(), np.random.random()
    random.seed(5)
    np.random.seed(5)
    first = match(dice, "random", games=4, seed=1)
    assert (random.random(), np.random.random()) == expected
    assert match(dice, "random", games=4, seed=1) == first
    assert match(dice, "random", games=4, seed=2).games[0].turns != first.games[0].turns


def test_games_at_the_cap_are_unfinished():
    m = match("random", "random", games=4, max_turns=4)
    assert (m.wins, m.losses, m.unfinished, m.score, m.elo) == (0, 0, 4, 0.5, 0)
    assert (m.first, m.second) == ("Random", "Random (2)")
    assert {(row["turns"], row["result"], row["ending"]) for row in m.rows()} == {
        (4, "*", "turn limit")
    }


def test_a_forfeit_keeps_its_reason_and_the_match_goes_on():
    m = match(Fuse(0, ValueError("no\n1-0\n}")), "random", games=4)
    assert (m.wins, m.losses) == (0, 4)
    assert [(f.game, f.player) for f in m.forfeits] == [(n, "dice") for n in range(4)]
    reason = m.forfeits[1].reason
    assert reason.startswith("dice raised ValueError: no 1-0 } (helpers.py, line ")
    assert reason.endswith(f": raise self.error). Position: {m.games[1].position}")
    assert [game.result for game in m.games] == ["0-1", "1-0"] * 2
    assert m.games[1].tags["Forfeit"] == reason
    assert m.games[1].end.comment == f"Light forfeits: {reason}"
    assert m.forfeits[0].reason in repr(m)


def test_given_openings():
    starts = [Position().play("c1-c2"), "a1:N b1:N c1:N / a2:S f6:S / dark move"]
    m = match("greedy", "greedy", games=4, openings=starts, names=("A", "B"))
    assert [str(game.start) for game in m.games] == [str(starts[n // 2]) for n in range(4)]
    assert m.outcomes[2:] == "WL"


def test_ctrl_c_keeps_what_is_done():
    whole, part = match(dice, "greedy", games=20), match(Fuse(50), "greedy", games=20)
    assert part.interrupted
    assert 0 < len(part.games) < 20
    assert part.games == whole.games[: len(part.games)]
    assert f"Interrupted after {len(part.games)} of 20" in repr(part)
    assert match(Fuse(0), "greedy").interval == (0, 1)


def test_results_pickle_save_and_become_tables(tmp_path):
    m = match("greedy", "random", games=4)
    assert pickle.loads(pickle.dumps(m)) == m
    m.save(tmp_path / "all.eigen")
    assert m.games == list(load_all(tmp_path / "all.eigen"))
    table = m.to_pandas()
    assert table["score"].mean() == m.score
    assert list(table["side"]) == ["dark", "light"] * 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games is at least 1"),
        ({"games": 2.5}, "games is a whole number"),
        ({"games": 10**12}, "at most 100,000,000"),
        ({"seed": "x"}, "seed is a whole number"),
        ({"max_turns": 1}, "must cover"),
        ({"openings": []}, "no position"),
        ({"openings": ["a1:N b1:N / a6:S / dark wins"]}, "already won"),
        ({"executor": 4}, "processes=N"),
        ({"processes": 0}, "processes is at least 1"),
        ({"names": ("A",)}, "one name"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        match("random", "random", **arguments)


def test_a_tournament_is_a_match_for_each_pairing():
    t = tournament({"Dice": dice, "Broken": lambda position: None, "Greedy": "greedy"}, games=6)
    assert [standing.name for standing in t.standings] == ["Greedy", "Dice", "Broken"]
    assert [(row["wins"], row["losses"]) for row in t.rows()] == [(12, 0), (6, 6), (0, 12)]
    assert all(s.elo_low < s.elo < s.elo_high for s in t.standings)
    assert (t.score("Greedy", "Dice"), t.score("Dice", "Greedy")) == (1, 0)
    alone = match(dice, "greedy", games=6)
    openings = [game.turns[:2] for game in t.matches["Dice", "Greedy"].games]
    assert openings == [game.turns[:2] for game in alone.games]
    assert len(t.games) == 18
    assert [t.games[f.game].tags["Forfeit"] for f in t.forfeits] == [f.reason for f in t.forfeits]
    assert len(t.forfeits) == 12
    assert "Greedy" in repr(t).splitlines()[1]
    with pytest.raises(ValueError, match="at least two"):
        tournament(["random"])


def test_the_progress_bar_can_be_asked_for(capsys):
    match("greedy", "random", games=2)
    assert capsys.readouterr() == ("", "")
    match("greedy", "random", games=2, progress=True)
    assert "| 2 of 2, 2 won, 0 lost" in capsys.readouterr().err


@pytest.mark.parametrize("spec", ["greedy", 3])
@pytest.mark.parametrize("seed_globals", [True, False])
def test_a_wrapped_player_plays_the_games_of_the_bare_one(spec, seed_globals):
    inner = as_player(spec)

    def generator(position):
        yield from inner(position)

    options = {"games": 2, "seed": 4, "names": ("A", "B"), "seed_globals": seed_globals}
    bare = match(spec, "random", **options)
    for wrapped in (lambda position: inner(position), generator):
        assert match(wrapped, "random", **options) == bare


@pytest.mark.parametrize("player", ["random", dice])
def test_pairings_share_openings_and_no_other_choice(player):
    t = tournament({f"S{n}": player for n in range(4)}, games=4, max_turns=8)
    assert len({tuple(game.turns) for game in t.games}) == 24
    assert len({tuple(game.turns[:2]) for game in t.games}) == 2


def analysing(position):
    def interrupt(analysis):
        raise KeyboardInterrupt

    return ew.analyze(position, nodes=10**9, on_update=interrupt).best


def catching_everything(position):
    with contextlib.suppress(BaseException):
        signal.raise_signal(signal.SIGINT)
    return dice(position)


def grouping(position):
    raise BaseExceptionGroup("tasks", [KeyboardInterrupt()])


@pytest.mark.parametrize("player", [analysing, catching_everything, grouping])
def test_no_player_swallows_ctrl_c(player):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        m = match(player, "random", games=2)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)
    assert (m.interrupted, len(m.games)) == (True, 0)


def test_results_print_in_any_encoding():
    for result in (match("greedy", "random", 2), tournament(["greedy", lambda p: "x" * 99], 2)):
        assert str(result).encode("cp1252")
    assert "Elo +inf" in str(match("greedy", "random", 2))
