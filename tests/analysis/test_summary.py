import gc
import weakref

import pytest

import eigen_widget as ew

from .samples import FINISHED, club_game, game_of


def games():
    resigned, drawn = game_of(None, "c1-c2 c2:NE d1:NN"), ew.Game()
    resigned.resign()
    drawn.agree_draw()
    blundered = game_of("a1:E b1:N / a6:S b6:S / dark move", "a1xb1")
    return [resigned, drawn, blundered, game_of(None, "a1-a2 a2:NE a2:E a6-a5 a5:SW"), club_game()]


def test_counts():
    summary = ew.summarize(games())
    assert summary.results == {"dark": 1, "light": 2, "draw": 1, "unfinished": 1}
    assert summary.lengths == {0: 1, 1: 2, 2: 1, 30: 1}
    assert set(summary.endings) == {
        "resignation",
        "agreement",
        "self-capture",
        "unfinished",
        "capture",
    }
    assert (summary.count, summary.races, summary.mean_length) == (5, 2, 6.8)


def test_lights_pegs_are_turned_round_when_pooled():
    summary = ew.summarize(games()[3])
    assert (summary.placed["light"]["SW"], summary.used["light"]["S"]) == (1, 1)
    assert list(summary.most_placed.items())[:2] == [("NE", 2), ("E", 1)]
    assert next(iter(summary.most_used.items())) == ("N", 2)


def test_a_match_its_file_and_its_games_agree(tmp_path):
    match = ew.match("greedy", "random", games=4)
    match.save(path := tmp_path / "games.eigen")
    sources = [match, match.games, path, str(path), ew.load_all(path)]
    first, *rest = map(ew.summarize, sources)
    assert first.count == 4
    assert rest == [first] * 4


def test_games_are_let_go_and_ctrl_c_keeps_the_counts():
    def stream():
        seen = []
        for _ in range(4):
            game = club_game()
            seen.append(weakref.ref(game))
            yield game
        gc.collect()
        assert not any(ref() for ref in seen[:-1])
        raise KeyboardInterrupt

    summary = ew.summarize(stream())
    assert (summary.count, summary.interrupted) == (4, True)


def test_nothing_a_position_and_bad_input():
    assert ew.summarize([]).count == 0
    assert ew.summarize(FINISHED).endings == {"full piece": 1}
    with pytest.raises(TypeError, match="a game or a board, not 3"):
        ew.summarize([3])


@pytest.mark.parametrize(
    ("start", "actions", "races"),
    [
        ("a1:* b1:N / a2:S e6:S f6:S / dark move", "a1xa2", 0),
        ("a1:N b1:N / a2:S e6:S f6:* / dark move", "a1xa2", 0),
        ("a1:N b1:N c1:N / a2:S f6:S / dark move", "a1xa2", 0),
        ("a1:N b1:N / a2:S e6:S f6:S / dark move", "a1xa2", 1),
        ("a1:N b1:N / a2:S f6:S / dark move", "a1xa2", 1),
    ],
)
def test_a_race_is_two_against_two_with_the_game_still_open(start, actions, races):
    assert ew.summarize(game_of(start, actions)).races == races


def test_a_repeated_game_counts_once_in_the_score():
    resigned, drawn, _, unfinished, _ = games()
    going = game_of(None, "c1-c2 c2:NE d1:NN")
    swapped_pegs = game_of(None, "c1-c2 d1:NN c2:NE")
    swapped_pegs.resign()
    once, often = ew.summarize(resigned), ew.summarize([resigned] * 19 + [swapped_pegs])
    assert (often.count, often.distinct, often.score) == (20, 1, 1)
    assert often.interval == once.interval == pytest.approx((0.2065, 1), abs=1e-4)
    assert "All 20 games are the same" in ew.draw(often).description
    mixed = ew.summarize([resigned] * 9 + [drawn, unfinished, going])
    assert (mixed.distinct, mixed.score) == (4, 0.75)
    assert (ew.summarize(unfinished).score, ew.summarize([]).interval) == (None, (0, 1))


@pytest.mark.parametrize("max_turns", [16, 200])
def test_a_match_and_its_summary_give_dark_the_same_score(max_turns):
    match = ew.match("greedy", "greedy", games=30, max_turns=max_turns)
    summary, results = ew.summarize(match), [game.result for game in match.games]
    assert summary.score == match.dark_score == (results.count("1-0") + results.count("*") / 2) / 30
    assert summary.interval == pytest.approx(match.dark_interval)
    assert f"Greedy scored {match.score:.1%}" in repr(match)
    assert f"Dark scored {match.dark_score:.1%}" in repr(match)
