import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eigen_widget.record import (
    GLYPHS,
    Arrow,
    Color,
    Evaluation,
    Game,
    Mark,
    Reason,
    ReviewMark,
    loads,
)
from eigen_widget.record.importing import Importer
from eigen_widget.rules import HOLES, SQUARES, Turn
from tests.support import random_actions, random_position, seeds

AWKWARD = [
    *"{}[]()\\\"';&#%>*$ \n\r\t\0\x1a\x85\xa0\xad\u200b\u200d\u2028\ufeff\ud83d\ude00\udfff“”’–…é",
    *["  ", "\n\n", "\\\\", '\\"', "&amp;", "&#10;", "&#x7D;", "&lt", "```", "> ", "1-0", "word"],
    *["[%cal Ga1a2]", "[%EVAL 1]", "[%before]", "[%csl", '[Event "x"]', '"] [', "c1-c2", "{a}"],
    *["[%clk  0:03]", "[%x ", "[%result 1-0]", "[%why 1]", "[%review 1]"],
]
texts = st.text(max_size=12) | st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join)


def annotated_game(rng, words):
    game = Game(random_position(rng) if rng.random() < 0.5 else None)
    for _ in range(rng.randrange(8)):
        node = rng.choice(list(game.nodes()))
        node.play(random_actions(rng, rng.randrange(10), node.position))

    def maybe(value):
        return value if rng.random() < 0.4 else None

    for node in game.nodes():
        color, best = rng.choice(list(Color)), (Turn("c1-c2 c2:NE d1:NN"), Turn("--"))
        names = rng.choice(words), rng.choice(words)
        reasons = maybe([Reason(*names, best, "a1-a2", "c2:NE"), Reason(*names)]) or ()
        node.annotate(
            review_mark=maybe(ReviewMark("??", rng.randrange(3), names[0], rng.random() < 0.5)),
            comment=maybe(rng.choice(words)),
            arrows=maybe([Arrow(*rng.sample(SQUARES, 2), color), "a1-a2"]),
            marks=maybe([Mark("b3", rng.choice(HOLES), color), rng.choice(SQUARES)]),
            evaluation=maybe(
                Evaluation(rng.random(), *names, maybe(best) or (), 1e-9, 0.25, reasons)
            ),
        )
        if node.parent:
            node.annotate(comment_before=maybe(rng.choice(words)), glyph=maybe(rng.choice(GLYPHS)))
    for name in rng.sample(["Dark", "event", "My-tag", "12", "Équipe", "Title"], 3):
        game.tags[name] = rng.choice(words)
    if game.result == "*":
        rng.choice([game.resign, game.agree_draw, game.resume])()
    return game


@settings(max_examples=100)
@given(seeds, st.lists(texts, min_size=1, max_size=6))
def test_every_annotation_is_read_back(rng, words):
    game = annotated_game(rng, words)
    text = game.dumps()
    back = loads(text.encode())
    assert back == game
    assert back.dumps() == text
    assert not back.undo()


@pytest.mark.parametrize("first", AWKWARD)
def test_every_pair_of_awkward_texts(first):
    for second in AWKWARD:
        for text in (first + second, f"a{first}{second}b"):
            game = Game()
            game.root.comment = game.tags["Dark"] = text
            assert loads(game.dumps().encode()) == game, repr(text)


@pytest.mark.parametrize(
    "comment",
    [
        "[%clk 0:03:00]",
        "[%emt 0:00:05] Quick. [%clk 0:03:00]",
        '[%note  a="x &quot;y&quot; {z}"] [%result unknown]',
        '[%why 2 text="newer"] [%eval 0.5]',
        '[%why 1 text="no evaluation"]',
    ],
)
def test_a_foreign_command_is_written_back_as_it_came(comment):
    assert f"{{{comment}}}" in loads(f"1. c1-c2 c2:NE d1:NN {{{comment}}}").dumps()


@pytest.mark.parametrize(
    "text",
    [
        'Try, "c1-c3", or;"a1-a2";\n\nnot',
        "Plans:\n2. 1. c1-c2\n3. 1... a6-a5",
        "Turn,Dark,Light\n1,c1-c2,a6-a5",
        "\\[x\\]\n\\{y\\} \\*\n% z\n--\nDark resigns",
    ],
)
@pytest.mark.parametrize("ply", [0, 1])
def test_a_comment_never_makes_a_record_a_sheet_or_a_listing(text, ply):
    game = loads("c1-c2 c2:NE d1:NN a6-a5")
    game.end.path()[ply].comment = text
    assert loads(game.dumps()) == game
    game.tags["Event"] = "{" + text
    assert loads(game.dumps()) == game


def test_a_long_game():
    rng = random.Random(1)
    game = Game("a1:* b1:* c1:* / a6:* b6:* c6:* / dark move")
    game.play("c1-d1 c6-d6 d1-c1 d6-c6 " * 2500)
    rng.choice(game.main_line()).comment = "somewhere"
    assert loads(game.dumps()) == game


@pytest.mark.parametrize("seed", range(60))
def test_importing_leaves_a_written_record_as_it_is(seed):
    rng = random.Random(seed)
    pieces = [*AWKWARD, "\n\n", "> ", "Dark resigns", "1-0", "c2:EN", "\\[", "% ", "---", "1,"]
    words = ["".join(rng.choices(pieces, k=rng.randrange(8))) for _ in range(5)]
    text = "\n".join(annotated_game(rng, words).dumps() for _ in range(3))
    importer = Importer()
    assert "".join(importer.lines(io.StringIO(text))) == text
    assert importer.form is None
