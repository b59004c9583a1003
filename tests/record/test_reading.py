import html
import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eigen_widget.record import (
    Arrow,
    Evaluation,
    Game,
    Mark,
    RecordError,
    Study,
    load,
    load_all,
    loads,
)
from tests.support import DATA, cases

RECORDS = DATA / "records"
EXPECTED = cases("records/expected.json")
CLEAN = (RECORDS / "clean.eigen").read_text(encoding="utf-8")
HEAD, MOVES = CLEAN.split("\n\n")
FIRST, SECOND = "c1-c2 c2:NE d1:NN", "a6-a5 a5:SS a5:SE"
STUCK = '[Position "a1:S b1:S c1:S / a6:S b6:S c6:S / dark move"]\n'


@pytest.mark.parametrize("name", EXPECTED["same"])
def test_the_sample_as_people_save_it(name):
    game, clean = load(RECORDS / name), loads(CLEAN)
    assert (str(game.position), game.tags["Dark"]) == (EXPECTED["position"], EXPECTED["dark"])
    comment = game.main_line()[2].comment
    assert re.sub("[{}]", "", comment).lower() == "déjà vu: the same plan as last week."
    game.main_line()[2].comment = clean.main_line()[2].comment
    assert game == clean


@pytest.mark.parametrize(("name", "line"), EXPECTED["refused"].items())
def test_the_samples_that_are_refused(name, line):
    with pytest.raises(RecordError, match=re.escape(f"{name}, line {line},")):
        load(RECORDS / name)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig"]
    + [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")],
)
def test_encodings_and_line_ends(encoding, end):
    assert loads(CLEAN.replace("\n", end).encode(encoding)) == loads(CLEAN)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иван", "cp1251"), ("deŠimun", "cp1252"), ("Zoë", "mac-roman"), ("太郎", "shift_jis")],
)
def test_an_older_encoding_is_never_guessed(tmp_path, name, encoding):
    path = tmp_path / "game.eigen"
    path.write_bytes(f'[Event "E"]\n[Dark "{name}"]\n{FIRST} *'.encode(encoding))
    for read in (load, Study.load, lambda path, **given: next(load_all(path, **given))):
        with pytest.raises(RecordError, match=r"game\.eigen, line 2, .*not Unicode.*encoding="):
            read(path)
        assert f'[Dark "{name}"]' in read(path, encoding=encoding).dumps()


@pytest.mark.parametrize(("name", "encoding"), EXPECTED["needs_encoding"].items())
def test_the_samples_that_need_their_encoding(name, encoding):
    assert load(RECORDS / name, encoding=encoding) == loads(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_counts_for_more_than_a_named_encoding(encoding):
    assert loads(CLEAN.encode(encoding), encoding="cp1251") == loads(CLEAN)


def each_line(pattern, text=CLEAN):
    return "".join(pattern.format(line) + "\n" for line in text.splitlines())


def in_moves(pattern, replacement):
    comment = re.search("{.*}", MOVES)[0]
    changed = re.sub(pattern, replacement, MOVES.replace(comment, "@"), flags=re.MULTILINE)
    return f"{HEAD}\n\n{changed.replace('@', comment)}"


RETYPED = {
    "one line": CLEAN.replace("\n", " "),
    "a word a line": f"{HEAD}\n{MOVES.replace(' ', chr(10))}",
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "tabs": in_moves(" ", "\t"),
    "zero-width": CLEAN.replace(":", ":\u200b").replace("\n", "\u200b\n\ufeff"),
    "direction marks": each_line("\u200e{}\u200e"),
    "line separators": CLEAN.replace("\n", "\u2028"),
    "end of file mark": CLEAN + "\x1a",
    "ellipses": CLEAN.replace("...", "…"),
    "spaced dots": CLEAN.replace("...", ". . ."),
    "em dashes": CLEAN.replace("-", "—"),
    "minus signs": CLEAN.replace("-", "−"),
    "arrows": in_moves(r"(?<=\d)-(?=[a-f])", " → "),
    "ascii arrows": in_moves(r"(?<=\d)-(?=[a-f])", "->"),
    "times signs": in_moves("x", "×"),
    "captures with dashes": in_moves("x", "-"),
    "spaced separators": in_moves("([-:x])", r" \1 "),
    "no colons": in_moves(":", ""),
    "full width": in_moves("[!-?A-~]", lambda match: chr(ord(match[0]) + 0xFEE0)),
    "upper case": in_moves(".+", lambda match: match[0].upper()),
    "commas": in_moves(r" (?=\w\d:)", ", "),
    "semicolons": in_moves(r" (?=\w\d:)", "; "),
    "semicolons at the end": in_moves("$", ";"),
    "full stops": in_moves("(?<=[A-Z])$", "."),
    "glued numbers": in_moves(r"\. ", "."),
    "glued actions": in_moves(r" (?=\w\d:)", ""),
    "glued, with no separators": in_moves(r"[: ]|(?<=\d)[-x](?=[a-f])", ""),
    "glued, in lower case": in_moves(".+", lambda match: match[0].lower().replace(" ", "")),
    "lost line ends": in_moves(r"\n(?=\d+\.)", ""),
    "a slash between the sides": in_moves(r"\n\d+\.\.\.", " /"),
    "numbers escaped for Markdown": in_moves(r"^(\d+)\.", r"\1\\."),
    "bracketed numbers": in_moves(r"\.+", ")"),
    "bare numbers": in_moves(r"\.+", ""),
    "numbers and dashes": in_moves(r"\.+", " -"),
    "all numbered 1": in_moves(r"^\d+\.+", "1."),
    "turn numbers": in_moves(r"^(\d+)\.+", r"Turn \1:"),
    "bold numbers": in_moves(r"^(\d+\.+)", r"**\1**"),
    "a table": in_moves(r"^(\d+\.+) (.*)", r"| \1 | \2 |"),
    "single quotes": CLEAN.replace('"', "'"),
    "german quotes": re.sub('"(.*)"', r"„\1“", CLEAN),
    "guillemets": re.sub('"(.*)"', r"«\1»", CLEAN),
    "no quotes": CLEAN.replace('"', ""),
    "loose tags": re.sub(r'\[(\w+) (".*")\]', r"[ \1: \2 ]", CLEAN),
    "a tag twice": f'[Dark "Café team"]\n{CLEAN}',
    "indented": each_line("    {}  "),
    "quoted mail": "On Thursday, Ann <ann@example.org> wrote:\n" + each_line("> > {}"),
    "wrapped quoted mail": each_line("> {}", CLEAN.replace("same plan", "same\nplan")),
    "bullets": each_line("• {}"),
    "dash bullets": each_line("- {}"),
    "star bullets": each_line("* {}"),
    "chat": each_line("[24/12, 18:03] Ann: {}"),
    "chat with a dash": each_line("24/12/2026, 6:03 pm - Ann: {}"),
    "fenced": f"Here it is:\n```eigen\n{CLEAN}```\n",
    "backticks": each_line("`{}`"),
    "headings": f"# Round 3: A1 league (1-0 so far)\n=====\n25.12.2026\n\n{CLEAN}\n-----\n",
    "a title with an action": f'Why "c1-c2" wins\n{CLEAN}',
    "a numbered title": f"1. Round one\n{CLEAN}",
    "a title in brackets": f"[Club] Thursday's game\n{CLEAN}",
    "a year as a title": f"2026\n{CLEAN}",
    "entities": html.escape(each_line("> {}")).replace("é", "&eacute;").replace("-", "&ndash;"),
    "html": f"<pre>{each_line('{}<br>').replace('. ', '.&nbsp;')}</pre>",
    "html paragraphs": each_line("<p>{}</p>"),
    "no result below": CLEAN.removesuffix("0-1\n"),
    "no result above": CLEAN.replace('[Result "0-1"]', ""),
    "a stale star": CLEAN.replace("0-1", "*"),
    "colon result": CLEAN.replace("0-1", "0:1"),
}


@pytest.mark.parametrize("name", RETYPED)
def test_a_record_as_people_type_and_paste_it(name):
    assert RETYPED[name] != CLEAN
    assert loads(RETYPED[name]) == loads(CLEAN)


@pytest.mark.parametrize("draw", ["1/2-1/2", "½-½", "½ – ½", "0.5-0.5", "1/2", "&frac12;-&frac12;"])
def test_a_draw(draw):
    assert loads(f"{FIRST} {draw}").result == loads(f'[Result "{draw}"]').result == "1/2-1/2"


@pytest.mark.parametrize("passed", ["--", "—", "–", "-", "––", "pass"])
def test_a_pass(passed):
    assert str(loads(f"{STUCK}1. {passed} a1:N b1:N").end) == "1. -- a1:N b1:N"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"{C:\games\new \o/ \}", "C:\\games\\new \\o/ \\"),
        ("{ wrapped\n   twice\nover }", "wrapped twice over"),
        ("{one\n\ntwo}", "one\n\ntwo"),
        ("{a {b {c}} d}", "a {b {c}} d"),
        ("{don’t — (really; 1-0 [sic]}", "don’t — (really; 1-0 [sic]"),
        ("{R&D &amp; Q&A; [%clk 0:03]}", "R&D & Q&A; [%clk 0:03]"),
        ("{one} {two} {one}", "one two one"),
        ("; c1-c3 was {better", "c1-c3 was {better"),
        ("1-0 {Light resigns}", "Light resigns"),
        ("1-0\n\n{Light resigns}", "Light resigns"),
    ],
)
def test_a_typed_comment_reads_as_it_was_meant(typed, meant):
    assert loads(f"1. {FIRST} {typed}").end.comment == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"say \"hi\" \\"', 'say "hi" \\'),
        (r'"C:\games\"', "C:\\games\\"),
        (r'"\\server\share"', r"\\server\share"),
        ('"Ann "the peg" Lee"', 'Ann "the peg" Lee'),
        ("“Ann’s [A] team”", "Ann’s [A] team"),
        ('""', ""),
    ],
)
def test_a_typed_tag_reads_as_it_was_meant(typed, meant):
    tags = loads(f'[Dark {typed}] [Light "Bo"]').tags
    assert (tags["Dark"], tags["Light"]) == (meant, "Bo")


def test_where_notes_belong():
    game = loads(
        "{start} 1. {numbered} c1-c2!? {inside} c2:NE d1:NN {after [%cal Rc2d3] [%csl c3,Bc2:ne]} "
        "({instead} 1. d1-d2 $4) {back} {[%before] reply} 1... a6-a5 {[%eval 0.25 engine=x]}"
    )
    (main, other), reply = game.root.children, game.end
    assert game.root.comment == "start"
    assert (main.comment_before, main.comment) == ("numbered", "inside after back")
    assert (main.glyph, main.arrows) == ("!?", (Arrow("c2", "d3", "red"),))
    assert main.marks == (Mark("c3"), Mark("c2", "NE", "blue"))
    assert (other.comment_before, other.glyph, other.is_complete) == ("instead", "??", False)
    assert (reply.comment_before, reply.evaluation) == ("reply", Evaluation(0.25, "x"))


def test_a_variation_that_repeats_a_turn_is_that_turn():
    game = loads(f"1. {FIRST} {{a}} (1. c1-c2 d1:NN c2:NE {{b}} {SECOND})")
    assert [node.comment for node in game.nodes()] == ["", "a b", ""]


def test_a_title_names_a_game_that_has_no_tags():
    assert loads(f"```eigen\n{FIRST}\n```") == loads(FIRST)
    assert loads(f"# Ann's win\n\n1. {FIRST}").tags["Title"] == "Ann's win"


@pytest.mark.parametrize(
    ("text", "place", "reason"),
    [
        ("", "", "empty"),
        (" \n\u200b\n", "", "empty"),
        ("Just some words", "Just", "no game follows"),
        (f"1. {FIRST} nice {SECOND}", "nice", "remarks go in {braces}"),
        (f"1. {FIRST} 42 {SECOND}", "42", "neither an action"),
        (f"1. {FIRST} 1 1 {SECOND}", "1 a6", "another number"),
        (f"1. {FIRST} 1", "1$", "no turn follows"),
        (f"1. c1-c2 c2:NE\n1... {SECOND}", r"1\.\.\.", "lacks its second peg"),
        (f"1. c1-c2 (1. d1-d2) {SECOND}", "a6", "lacks both its pegs"),
        (f"1. {FIRST} d1:NW", "d1:NW", "light must move"),
        ("1.\xa0c1–c2\u200b c2:NS", "c2:NS", "not a hole"),
        ("1. c1-c2; c2:NE; d1:QQ", "d1", "not a hole"),
        (f"c1-g2 c2:NE d1:NN\n{FIRST}", "c1-g2", "not a square"),
        (f"cl-c2 c2:NE d1:NN\n{FIRST}", "cl", "not an action"),
        (f"1. cl-cZ\n1. {FIRST}", "1. cl", "numbered as a turn"),
        (f"c1-\n{FIRST}", "c1-\n", "not an action"),
        (f"Dark: {FIRST}\n{SECOND}", "Dark", "not an action"),
        (f'Dark "Ann"]\n[Light "Bo"]\n{FIRST}', "Dark", "not an action"),
        (f'Team "A"]\n[Light "Bo"]\n{FIRST}', "Team", "not an action"),
        (f'(Dark "Ann")\n{FIRST}', r"\(", "variation"),
        (f'[Dark "Ann"\n{FIRST}', r"\[", "not a tag"),
        (f'[Dark "Ann]\n{FIRST}', r"\[", "not a tag"),
        (f"[Dark Ann\n{FIRST}", r"\[", "not a tag"),
        ('[Dark "Ann] [Light "Bo"]', r"\[", "not a tag"),
        ('[Dark "Ann"]\n[dark "Bo"]', r"\[dark", "line 1 gives Dark as 'Ann'"),
        ('[Dark "Ann"]\nThursday\n*', "Thursday", "not an action"),
        ('[Position "a1:N / a6:S"]', r"\[", "not a position"),
        ('[Odd]\n[Format "2"]\n@@', r"\[Format", "version 2, which is newer"),
        ('[Format "blitz"]', r"\[", "version"),
        ('[Result "won"]', r"\[", "not a result"),
        (f'[Result "1-0"] {FIRST} 0-1', "0-1", "contradicts the Result tag"),
        (CLEAN.replace("0-1", "1-0"), r"\[Result", "contradicts the moves: light has won"),
        (f"{FIRST} 1-0 {SECOND}", "a6", "can follow the result"),
        (f"{FIRST} 1-0\n2. bl-bZ", r"2\. bl", "can follow the result"),
        (f"{CLEAN}\n{CLEAN.replace('Event', 'Site')}", r"\[Site", "load_all"),
        (f"{FIRST} (d1-d2 1-0", r"\(", "never closed"),
        (f"{FIRST} (d1-d2", r"\(", "never closed"),
        (f"{FIRST})", r"\)", "no open variation"),
        (f"{FIRST} ()", r"\(", "no turn in it"),
        (f"({FIRST})", r"\(", "goes after the turn"),
        (f"{FIRST} }}", "}", "no open comment"),
        (f"{FIRST} {{open\n{SECOND} {{closed}}", "{open", "never closed"),
        (f"{FIRST} {{[%before] what?}}", "{", "none follows"),
        (f"{FIRST} {{[%cal Gc1]}}", "{", "not an arrow"),
        (f"{FIRST} {{[%csl Gc9]}}", "{", "not a square"),
        (f"{FIRST} {{[%cal Gc1c2}}", "{", "not closed with ]"),
        (f"{FIRST} {{[%eval 7]}}", "{", "from 0 to 1"),
        (f"{FIRST} {{[%eval 0.5 depth=3]}}", "{", "not 'depth'"),
        (f"{FIRST} !!!!!", "!", "not a glyph"),
        (f"{FIRST} {{[%result 0-1]}} 1-0", "{", "contradicts the result, 1-0"),
        (f"{FIRST}\nI resign", "I", "names its side"),
        (f"{FIRST} $256", r"\$", "not a glyph"),
    ],
)
def test_what_is_not_understood_is_refused_with_its_place(text, place, reason):
    with pytest.raises(RecordError) as caught:
        loads(text)
    error, above = caught.value, text[: re.search(place, text).start()].split("\n")
    assert reason in error.reason
    assert (error.line, error.column) == (len(above), len(above[-1]) + 1)
    assert text.split("\n")[error.line - 1][error.column - 1 :].startswith(error.text)
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"{\\rtf1\\ansi 1. c1-c2}", "RTF"),
        (b"%PDF-1.7\n", "PDF"),
        (b"PK\x03\x04\x14\0", "docx"),
        (b"<!DOCTYPE html>\n", "web page"),
        (b'{\n "cells": []}', "notebook"),
    ],
)
def test_another_kind_of_file_is_named(data, what):
    with pytest.raises(RecordError, match=what):
        loads(data)


@settings(max_examples=300)
@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 9),
    st.text('{}[]()"\\;&$%*.!-01cx: \n½²', max_size=5),
)
def test_a_damaged_record_is_a_game_or_a_record_error(at, cut, inserted):
    try:
        game = loads(CLEAN[:at] + inserted + CLEAN[at + cut :])
    except RecordError as error:
        assert error.line >= CLEAN.count("\n", 0, at) or error.line <= 4  # noqa: PT017
    else:
        assert isinstance(game, Game)
        assert loads(game.dumps()) == game
