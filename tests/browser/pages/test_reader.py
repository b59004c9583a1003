"""A page reads and writes records as Python does, down to the words and places of its errors."""

import json
import random
import re

import msgspec
import pytest

from eigen_widget.record import RecordError, load_all, loads
from eigen_widget.rules import Position, PositionError
from eigen_widget.session.feed import node_data
from scripts import make_patterns

from ...record.test_round_trip import AWKWARD, annotated_game
from ...support import DATA, cases, random_position
from .twins import twins

READ = """
  try {
    const games = [...twins.readRecords(given)];
    return games.map((game) => game instanceof Error ? game.message : twins.writeRecord(game));
  } catch (error) {
    return [error.message];
  }
"""
CLEAN = (DATA / "records" / "clean.eigen").read_text(encoding="utf-8")
TYPED = [case["text"] for case in cases("typed.json")] + cases("reader_texts.json")["texts"]
SLIPS = [*AWKWARD, *"abcf1267NSx-:!?+=,|.", " resigns", "😀", "&eacute;", "&notes;", "$14", "ENE"]
SLIPS = [slip for slip in SLIPS if not "\ud800" <= slip[0] <= "\udfff"]


@pytest.fixture(scope="module")
def call(browser):
    with twins(browser) as call:
        yield call


def in_python(data, path):
    path.write_bytes(data)
    found = []

    def note(error):
        error.path = None
        found.append(str(error))

    try:
        for game in load_all(path, on_error=note):
            found.append(game.dumps())
    except RecordError as error:
        note(error)
    return found or ["line 1, column 1: there is no game here: the record is empty"]


def in_order(text):
    """JavaScript puts tags that are numbers first, and a page writes Termination after the rest."""
    header, _, turns = text.partition("\n\n")
    return sorted(header.split("\n")), turns


def assert_alike(call, files, tmp_path):
    answers = call(READ, [{"bytes": data.decode("latin-1")} for data in files])
    for data, answer in zip(files, answers, strict=True):
        expected = in_python(data, tmp_path / "game.eigen")
        for own, pythons in zip(answer, expected, strict=True):
            if in_order(own) != in_order(pythons):
                # The small writer escapes one of our commands even if it is too broken to read.
                assert re.search("&lbrack;%(result|review|why)", own, re.I), (data, own, pythons)
                assert loads(own) == loads(pythons)


def random_games(count):
    for rng in map(random.Random, range(count)):
        words = ["".join(rng.choices(SLIPS, k=rng.randrange(8))) for _ in range(5)]
        game = annotated_game(rng, words)
        rng.choice(list(game.nodes())).make_main_line()
        yield game


def test_the_patterns_are_those_of_pythons_reader():
    stored = json.loads(make_patterns.TARGET.read_text(encoding="utf-8"))
    assert stored["digest"] == make_patterns.digest(), "run `python -m scripts.make_patterns`"


def test_files_as_people_save_them(call, tmp_path):
    files = [path.read_bytes() for path in (DATA / "records").iterdir()]
    for encoding in ("utf-16", "utf-16-be", "utf-32", "utf-32-be", "cp1252", "mac-roman"):
        files += [CLEAN.encode(encoding, "replace"), CLEAN.encode(encoding, "replace")[:-301]]
    files += [b"%PDF-1.7", b"\xef\xbb\xbf<HTML>", b"", CLEAN.encode() + b"\n1. c1-c3\n" + files[0]]
    assert_alike(call, files, tmp_path)


def test_records_as_people_type_them(call, tmp_path):
    assert_alike(call, [text.encode(errors="replace") for text in TYPED], tmp_path)


def test_slips_of_the_hand(call, tmp_path):
    rng, files = random.Random(0), []
    for text in rng.choices([*TYPED, *(game.dumps() for game in random_games(40))], k=700):
        at = rng.randrange(len(text) + 1)
        slipped = text[:at] + rng.choice(["", *SLIPS]) + text[at + rng.choice([0, 0, 1, 3]) :]
        files.append(slipped.encode(errors="replace"))
    assert_alike(call, files, tmp_path)


def test_random_games_are_what_a_notebook_would_show(call, tmp_path):
    texts = [game.dumps() for game in random_games(80)]
    assert_alike(call, [text.encode() for text in texts], tmp_path)
    read = call("return [...twins.readRecords({ text: given })][0].nodes;", texts)
    for text, nodes in zip(texts, read, strict=True):
        expected = {node.id: node_data(node) for node in loads(text).nodes()}
        assert nodes == json.loads(msgspec.json.encode(expected))


def test_the_limits(call, tmp_path):
    turn = "c1-c2 c2:NE d1:NN"
    files = [f"{turn} {f'({turn} ' * depth}{')' * depth}" for depth in (1000, 1001)]
    files += ["".join(f'[T{n} "x"]\n' for n in range(1001)), "[" * 50_000, "a1 " * 50_000]
    assert_alike(call, [text.encode() for text in files], tmp_path)
    [[too_long]] = call(f"given.text = '{{' + 'x'.repeat(2e7); {READ}", [{}])
    assert "at most 20,000,000 characters" in too_long


def test_positions_as_people_type_them(call):
    rng, texts, expected = random.Random(0), [], []
    for _ in range(400):
        text = str(random_position(rng))
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(SLIPS) * rng.randrange(2) + text[at + rng.randrange(2) :]
        texts.append(rng.choice([text, text.upper(), text.replace("move", "wins")]))
        try:
            expected.append(str(Position.parse(texts[-1])))
        except PositionError as error:
            expected.append(str(error))
    body = """try { return twins.positionText(twins.readPosition(given)); }
      catch (error) { return error.message; }"""
    assert call(body, texts) == expected
