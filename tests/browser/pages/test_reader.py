"""A page reads and writes records as Python does, down to the words and places of its errors."""

import json
import random
import re

import msgspec
import pytest

from eigen_widget.record import Game, RecordError, loads
from eigen_widget.record.decoding import whole_lines
from eigen_widget.record.lexer import cut_games
from eigen_widget.record.parser import parse
from eigen_widget.rules import Position, PositionError
from eigen_widget.session.feed import node_data

from ...record.test_reading import RETYPED
from ...record.test_round_trip import AWKWARD, annotated_game
from ...record.test_typed import SHEETS, saved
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


def in_python(text):
    """With the strict reader alone, as a page has no importer."""
    try:
        cuts = list(cut_games(whole_lines(text, None)))
    except RecordError as error:
        return [str(error)]
    found = []
    for cut in cuts:
        try:
            found.append(Game.from_tree(parse(cut.tokens)).dumps())
        except RecordError as error:
            found.append(str(error))
    return found or ["line 1, column 1: there is no game here: the record is empty"]


def in_order(text):
    """JavaScript puts tags that are numbers first, and a page writes Termination after the rest."""
    header, _, turns = text.partition("\n\n")
    return sorted(header.split("\n")), turns


def assert_alike(call, texts):
    texts = [text.encode(errors="replace").decode() for text in texts]
    for data, answer in zip(texts, call(READ, texts), strict=True):
        for own, pythons in zip(answer, in_python(data), strict=True):
            if "this looks like" in own or "names its side" in pythons:
                assert re.match(r"line \d+, column \d+", own)[0] in pythons, data
            elif in_order(own) != in_order(pythons):
                # The small writer escapes one of our commands even if it is too broken to read.
                assert re.search("&lbrack;%(result|review|why)", own, re.I), (data, own, pythons)
                assert loads(own) == loads(pythons)


def random_games(count):
    for rng in map(random.Random, range(count)):
        words = ["".join(rng.choices(SLIPS, k=rng.randrange(8))) for _ in range(5)]
        game = annotated_game(rng, words)
        rng.choice(list(game.nodes())).make_main_line()
        yield game


def test_files_as_people_save_them(call):
    names = cases("records/expected.json")["same"]
    files = [(DATA / "records" / name).read_bytes() for name in names]
    texts = [data.decode(json.detect_encoding(data)) for data in files]
    assert all(answer[0].startswith("[Event") for answer in call(READ, texts))
    assert_alike(call, [*texts, "%PDF-1.7", "<HTML>", "", f"{CLEAN}\n1. c1-c3\n{CLEAN}"])


def test_records_as_people_type_them(call):
    assert_alike(call, TYPED)


def test_a_page_reads_what_python_reads_or_says_how_to_convert_it(call):
    texts = [case["text"] for case in cases("typed.json")] + [*RETYPED.values()]
    texts += [saved(rows, delimiter=mark).decode() for rows in SHEETS.values() for mark in ",;\t"]
    for text, answer in zip(texts, call(READ, texts), strict=True):
        if errors := [each for each in answer if each.startswith("line ")]:
            assert "ew.load(" in errors[0], errors
        else:
            assert [loads(each).turns for each in answer] == [loads(text).turns], text
            assert loads(answer[0]).result == loads(text).result


@pytest.mark.parametrize(
    ("name", "what"),
    [
        ("a score sheet saved as CSV", "a score sheet"),
        ("copied with line numbers", "a listing"),
        ("a resignation in words", "an ending in words"),
        ("tags escaped by a Markdown editor", "Markdown"),
        ("a mail's last lines", "a mail"),
    ],
)
def test_a_page_says_what_another_form_is(call, name, what):
    [text] = [case["text"] for case in cases("typed.json") if case["name"] == name]
    assert f"this looks like {what}" in call(READ, [text])[0][0]


def test_slips_of_the_hand(call):
    rng, files = random.Random(0), []
    for text in rng.choices([*TYPED, *(game.dumps() for game in random_games(40))], k=700):
        at = rng.randrange(len(text) + 1)
        slipped = text[:at] + rng.choice(["", *SLIPS]) + text[at + rng.choice([0, 0, 1, 3]) :]
        files.append(slipped)
    assert_alike(call, files)


def test_random_games_are_what_a_notebook_would_show(call):
    texts = [game.dumps() for game in random_games(80)]
    assert_alike(call, texts)
    read = call("return [...twins.readRecords(given)][0].nodes;", texts)
    for text, nodes in zip(texts, read, strict=True):
        expected = {node.id: node_data(node) for node in loads(text).nodes()}
        assert nodes == json.loads(msgspec.json.encode(expected))


def test_the_limits(call):
    turn = "c1-c2 c2:NE d1:NN"
    files = [f"{turn} {f'({turn} ' * depth}{')' * depth}" for depth in (1000, 1001)]
    files += ["".join(f'[T{n} "x"]\n' for n in range(1001)), "[" * 50_000, "a1 " * 50_000]
    assert_alike(call, files)
    [[too_long]] = call(READ.replace("(given)", "('x'.repeat(2e7 + 1))"), [""])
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
