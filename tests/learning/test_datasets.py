import tracemalloc

import numpy as np
import pytest

import eigen_widget as ew
from eigen_widget import dataset
from eigen_widget.learning.encoding import decode_action, legal_numbers, observation


@pytest.fixture(scope="module")
def match():
    return ew.match("greedy", "random", games=4, progress=False)


def assert_same(one, other):
    assert list(one) == list(other)
    for name in one:
        np.testing.assert_array_equal(one[name], other[name], strict=True)


@pytest.mark.usefixtures("either_machine")
def test_the_rows_replay_each_game_and_then_its_mirror_image(match):
    data, row = dataset(match, mirrors=True, masks=True), 0
    for number, game in enumerate(match.games):
        for mirrored in (False, True):
            position = game.start.mirrored() if mirrored else game.start
            for _ in range(sum(map(len, game.turns))):
                side = position.side
                assert np.array_equal(data["observations"][row], observation(position, side))
                assert np.flatnonzero(data["masks"][row]).tolist() == legal_numbers(position)
                assert data["results"][row] == (1 if side is game.winner else -1)
                assert (data["games"][row], data["mirrored"][row]) == (number, mirrored)
                position, row = position.play(decode_action(data["actions"][row], side)), row + 1
            assert position == (game.position.mirrored() if mirrored else game.position)
    assert {len(array) for array in data.values()} == {row}
    assert data["finished"].all()
    assert np.isnan(data["scores"]).all()


def test_scores_and_results_are_for_the_side_to_act():
    game = ew.loads("1. c1-c2 c2:NE d1:NN c6-c5 c5:SS c5:SW 2. a1-a2")
    game.root.evaluation, game.main_line()[0].evaluation = ew.Evaluation(0.5), ew.Evaluation(0.75)
    data = dataset(game)
    np.testing.assert_array_equal(data["scores"], [0.5, *[np.nan] * 2, 0.25, *[np.nan] * 3])
    assert not data["results"].any()
    assert not data["finished"].any()
    game.resign("dark")
    assert dataset(game)["results"].tolist() == [-1, -1, -1, 1, 1, 1, -1]
    game.resume()
    game.agree_draw()
    assert not dataset(game)["results"].any()
    assert dataset(game)["finished"].all()


def test_a_review_gives_its_scores():
    review = ew.review(ew.loads("1. c1-c2 c2:NE d1:NN c6-c5 c5:SS c5:SW"), nodes=200)
    wanted = [review.chances[0], 1 - review.chances[1]]
    assert dataset([review])["scores"][::3] == pytest.approx(wanted)


def test_every_source_of_the_same_games_gives_the_same_arrays(match, tmp_path):
    path, games = tmp_path / "games.eigen", list(match.games)
    match.save(path)
    texts = [game.dumps() for game in games]
    sources = [path, str(path), tmp_path, str(tmp_path), [path], iter(games), texts]
    for source in (*sources, ew.Study(games), ew.Database(games, progress=False)):
        assert_same(dataset(source), dataset(match))


def test_batches_join_up_to_the_whole(match):
    whole, batches = dataset(match, mirrors=True), list(dataset(match, mirrors=True, batch_size=50))
    assert {len(batch["actions"]) for batch in batches[:-1]} == {50}
    assert_same({name: np.concatenate([b[name] for b in batches]) for name in whole}, whole)


def test_memory_does_not_grow_with_the_file(match, tmp_path):
    def peak(copies):
        (path := tmp_path / "many.eigen").write_text(f"{match.games[0].dumps()}\n" * copies)
        tracemalloc.start()
        try:
            rows = sum(len(batch["actions"]) for batch in dataset(path, batch_size=500))
            return rows, tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    (few, small), (many, large) = peak(20), peak(120)
    assert many == 6 * few > 5000
    assert large < 1.5 * small


def test_no_games_give_empty_arrays_that_show_their_shapes():
    assert "'observations': int8 (0, 6, 6, 54)" in repr(dataset([]))
    assert list(dataset([ew.Game()], batch_size=5)) == []


def test_bad_input_is_named(match, tmp_path):
    with pytest.raises(TypeError, match=r"games\[1\] is 7"):
        dataset([match, 7])
    with pytest.raises(ew.RecordError) as caught:
        dataset([match, "1. c1-c4"])
    assert "games[1]" in caught.value.__notes__[0]
    with pytest.raises(FileNotFoundError):
        dataset(tmp_path / "missing.eigen", batch_size=10)
    with pytest.raises(ValueError, match="batch_size"):
        dataset(match, batch_size=0)
