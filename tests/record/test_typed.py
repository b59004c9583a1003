"""Records with more in them than the format asks for, and slips that must not pass as such."""

import csv
import io

import pytest

from eigen_widget.record import RecordError, load_all, loads
from tests.support import cases

A, B, C = "c1-c2 c2:NE c2:NN", "d6-d5 d5:SW c6:SS", "b1-b2 b2:NE d1:NN"
TWO = f"1. {A} 1... {B}"
NAMES = '[Dark "Ann Lee"]\n[Light "Zoë"]\n'
RECORD = (
    f'[Event "Club_night #3"]\n\n1. {A}! {{Good, *very*.}}\n1... {B}\n  (1... a6-a5)\n2. {C}\n1-0\n'
)


def turns(game):
    return [str(turn) for turn in game.turns]


@pytest.mark.parametrize("case", cases("typed.json"), ids=lambda case: case["name"])
def test_the_shared_cases(case):
    game = loads(case["text"])
    assert (str(game.position), game.result) == (case["position"], case["result"])
    assert loads(game.dumps()) == game


SIGNS = [
    "±",
    "∓",
    "=",
    "+=",
    "=+",
    "+-",
    "-+",
    "+/-",
    "-/+",
    "+/=",
    "⩲",
    "∞",
    "+",
    "++",
    "#",
    "--+",
]


@pytest.mark.parametrize("sign", [*SIGNS, "$0", "$14", "$146", "!!!"])
@pytest.mark.parametrize("form", ["{}", " {}", " ({})"])
def test_a_sign_is_kept_in_the_comment(sign, form):
    game = loads(f"1. {A}{form.format(sign)} {{Loose.}} {B}")
    assert (turns(game), game.main_line()[0].comment) == ([A, B], f"{sign} Loose.")


@pytest.mark.parametrize(
    ("typed", "glyph", "comment"),
    [
        ("c1-c2! c2:NE c2:NN?", "!", "c1-c2! c2:NN?"),
        ("c1-c2 $2 c2:NE!! c2:NN(?!) {Why.}", "?", "c1-c2? c2:NE!! c2:NN?! Why."),
        ("c1-c2! c2:NE c2:NN!", "!", ""),
        ("c1-c2+! c2:NE c2:NN +−", "!", "+ +-"),
        (f"{A} (a good start)", "", "a good start"),
        (f"{A} // a good start", "", "a good start"),
        (f"{A}\n%c1-c3 was the plan\nPage 2 of 3\n## The reply", "", None),
    ],
)
def test_what_has_no_field_is_kept_in_the_comment(typed, glyph, comment):
    game = loads(f"1. {typed}\n1... {B}")
    first = game.main_line()[0]
    comment = "c1-c3 was the plan Page 2 of 3 The reply" if comment is None else comment
    assert (turns(game), first.glyph, first.comment) == ([A, B], glyph, comment)


@pytest.mark.parametrize(
    "typed",
    [
        *("c2:EN c2:NN", "c2en c2nn", "c2:NE+NN", "c2:en + nn", "c2:NE,NN", "c2:NE/NN", "c2NE&NN"),
        *("(c2:NE c2:NN)", "(c2:NE) (c2:NN)", "[c2:NE, c2:NN]", "(c2:NE+NN)", "c2:NE (c2:NN)"),
        *("+ c2:NE + c2:NN", "c2:NE+c2:NN", "pegs c2:NE and c2:NN", "*c2:NE* _c2:NN_"),
    ],
)
def test_ways_to_write_pegs(typed):
    text = f"1. c1-c2 {typed} (1. d1-d2 (d2:WNN, d2:ESE)) {B}"
    assert loads(text) == loads(f"1. {A} (1. d1-d2 d2:NNW d2:SEE) {B}")


@pytest.mark.parametrize(
    ("typed", "result", "termination"),
    [
        (" resigns", "0-1", "resignation"),
        ("\nDark resigns. See you on Friday", "0-1", "resignation"),
        (" 2.resigns", "0-1", "resignation"),
        (" 2. Resigns.", "0-1", "resignation"),
        ("\n2 resigned", "0-1", "resignation"),
        (" 2. b1-b2 and Dark resigned", "0-1", "resignation"),
        (" (Light resigns)", "1-0", "resignation"),
        ("\nWhite gives up!", "1-0", "resignation"),
        ("\nZoë resigns. Thanks for the game!", "1-0", "resignation"),
        (" Ann resigned after 2 turns", "0-1", "resignation"),
        (" Light resigns, 1-0", "1-0", "resignation"),
        (" resigns\n1-0", "1-0", "resignation"),
        (" 1-0 (resignation)", "1-0", "resignation"),
        (" 0-1\nI resign.", "0-1", "resignation"),
        ("\nDark wins by resignation (1-0)", "1-0", "resignation"),
        ("\nLight lost on time", "1-0", "time"),
        ("\nDark wins", "1-0", None),
        ("\nResult: 0-1", "0-1", None),
        (" Draw agreed.", "1/2-1/2", "agreement"),
        ("\nWe agreed to a draw", "1/2-1/2", "agreement"),
        (" drawn ½-½", "1/2-1/2", "agreement"),
        (" (1... a6-a5 a5:E a5:W and Dark wins)", "*", None),
        ("\nDraw?", "*", None),
        ("\nI hope Dark wins", "*", None),
        ("\nDark wins if you are careless", "*", None),
        (" adjourned", "*", None),
    ],
)
def test_an_ending_in_words(typed, result, termination):
    game = loads(NAMES + TWO + typed)
    assert turns(game)[:2] == [A, B]
    assert (game.result, game.tags.get("Termination")) == (result, termination)


CHAT = [
    *("Draw, anyone?", "Light wins, I think, but we will finish on Friday.", "Draw me a picture"),
    *("Dark wins on Friday", "Dark wins in 3", "Light wins after 3 turns", "Dark won last week"),
    *("Light wins... or does it", "Dark wins. Just kidding!", "Dark wins (I hope)", "Resign!"),
    *("Light resigns - not yet", "Draw: what do you say", "Dark lost; or did she?", "Draw?!"),
    *("Light wins\nif you miss it", "Dark wins,\nI think", "Then Dark wins", "I hope he resigns"),
    *(
        "Dark wins a piece",
        "Thanks\nDark resigns",
        "Cy wins",
        "Never draw",
        "Dark resigns. Or does he?",
    ),
]


@pytest.mark.parametrize("words", CHAT)
@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_words_that_are_more_than_a_result_set_none(words, gap):
    try:
        game = loads(NAMES + TWO + gap + words)
    except RecordError:
        assert gap == " ", "on a line of its own it is a comment"
    else:
        assert (game.result, game.tags.get("Termination")) == ("*", None)
        assert words.split()[0] in game.end.comment


@pytest.mark.parametrize(
    "words", ["1-0 would be fair", "I hope Dark wins 1-0", "Light wins 0-1, I think", "1-0?"]
)
def test_a_score_in_a_sentence_is_refused(words):
    with pytest.raises(RecordError) as caught:
        loads(f"{TWO}\n{words}")
    assert caught.value.line == 2


@pytest.mark.parametrize("result", ["", " *", " 1-0"])
@pytest.mark.parametrize(
    "lines",
    [
        "Thanks!",
        "Your move :-)\nSee you on Tuesday at 7:30,\n- Bo",
        "-- \nAnn Lee, chess & go club\n+44 20 7946 0958\nann2@example.org\nhttps://example.org/a1",
        "Cheers\n[image: logo]\nGet Outlook for iOS",
        "(sent from my phone)",
        "Спасибо за игру",
        "This e-mail is confidential. " * 60,
    ],
    ids=range(7),
)
def test_the_last_lines_of_a_mail(result, lines):
    game = loads(f"Hi Bo,\n\n{TWO}{result}\n\n{lines}\n")
    assert (turns(game), game.result) == ([A, B], result.strip() or "*")
    assert lines.split()[-1].strip(")") in game.end.comment


@pytest.mark.parametrize("marks", ["[]", "[]._#*!", '[]{}()._#*!-"'])
def test_a_record_escaped_for_markdown(marks):
    text = "".join(f"\\{letter}" if letter in marks else letter for letter in RECORD)
    assert loads(text) == loads(text.replace("\n", "\\\n")) == loads(RECORD)


@pytest.mark.parametrize("form", ["{}  ", "{:6}\t", "{}: ", "{}:", "{:03} | ", "{}. ", "{}) "])
@pytest.mark.parametrize("first", [1, 98])
@pytest.mark.parametrize("skip", [0, 2])
def test_a_record_with_line_numbers(form, first, skip):
    lines = RECORD.replace("Good, ", "Good,\n").splitlines(keepends=True)[skip:]
    text = "".join(form.format(n) + line for n, line in enumerate(lines, first))
    assert loads(text) == loads("".join(lines))


SHEETS = {
    "by side": [["Turn", "Dark", "Light"], [1, A, B], [2, C, ""], [3, "", ""], ["", "", ""]],
    "by name": [["#", "Ann", "Bo"], ["1.", A, B], ["2.", C]],
    "in German": [["Zug", "Dunkel", "Hell"], [1, A, B], [2, C, ""]],
    "no heading": [[1, A, B], [2, C, ""], [3, "", ""]],
    "backwards": [["Light", "Dark", "Turn"], [B, A, 1], ["", C, 2]],
    "no numbers": [["Dark", "Light"], [A, B], [C, ""]],
    "by action": [
        ["Turn", "Side", "Move", "Peg 1", "Peg 2"],
        *([n, side, *t.split()] for n, side, t in [(1, "Dark", A), (1, "Light", B), (2, "D", C)]),
    ],
    "from and to": [
        ["Move", "From", "To", "Pegs"],
        *([n, t[:2], t[3:5], t[6:].replace(" ", ", ")] for n, t in enumerate([A, B, C], 1)),
    ],
    "from pandas": [["", "turn", "dark", "light"], [0, 1.0, A, B], [1, 2.0, C, ""]],
    "with a title": [["Club night", "", ""], [], ["No.", "Dark", "Light"], [1, A, B], [2, C, ""]],
}


def saved(rows, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows(rows)
    return file.getvalue().encode("utf-8-sig")


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_score_sheet(name, delimiter, quoting):
    game = loads(saved(SHEETS[name], delimiter=delimiter, quoting=quoting))
    assert turns(game) == [A, B, C]
    assert not any(node.comment for node in game.nodes())


def test_a_score_sheet_keeps_its_names_notes_and_result():
    rows = [
        ["Dark:", "Lee, Ann", "Light:", 'Bo "B"'],
        ["Turn", "Dark", "Light", "Clock", "Notes"],
        [1, A, B, "0:03", 'Not c6-c5; "too {slow",\nsaid Bo'],
        [2, C, "resigns", "", ""],
        ["Result", "1-0"],
    ]
    game = loads(saved(rows))
    assert (game.tags["Dark"], game.tags["Light"], game.result) == ("Lee, Ann", 'Bo "B"', "1-0")
    assert game.main_line()[1].comment == 'Clock: 0:03 Not c6-c5; "too {slow", said Bo'


def test_a_table_and_a_record_that_went_through_a_spreadsheet():
    table = f"{NAMES}| Turn | Dark | Light | Note |\n|---|---|---|---|\n| 1 | {A} | {B} | Hm. |"
    assert loads(table) == loads(f"{NAMES}{TWO} {{Hm.}}")
    assert loads(saved([line] for line in RECORD.splitlines())) == loads(RECORD)


@pytest.mark.parametrize(
    "slip",
    [
        *(
            "bl-bZ",
            "b1b",
            "b1 to b2",
            "then b2",
            "2. ???",
            "2. oops",
            "bl:NE",
            "blb2",
            "b1-b2 b2:NEN",
            "NE NN",
            "1b-2b",
        ),
        *(
            "Dark passes b2:NE",
            "Thanks\nb1-b2",
            "nice\n2. " + C,
            "Dark resigns\n2. " + C,
            "(bl-bZ)",
        ),
        *("b1-b2 b2:NE+", "b1-b2 b2:NE NN", "b1-b2 b2:NE+NE", "b1-b2 b2:NE+NN+E", "b1-b2 b2:NES"),
        *("b1-b2 (b2:NE", "b1-b2 (b2:NE d1:NN a6-a5)", "b1-b2 (NE, NN)", "b1-b2:NE", "b1=b2"),
        *("b1-b2 b2:NE\nand one north", f"{C} N", "bl-bZ resigns", "Cy resigns", "2. ±"),
        *("Dark resigns 1-0", "1-0\nDraw agreed", "1-0 bl-bZ", "1-0\n2. bl-bZ", f"*\n{C}"),
    ],
)
def test_what_could_be_a_mistyped_turn_is_refused(slip):
    with pytest.raises(RecordError) as caught:
        loads(f"{TWO}\n{slip}")
    assert caught.value.line > 1


@pytest.mark.parametrize(
    ("row", "column"), [('2,"b1-b2 b2:QQ",', 10), ("2,oops,", 3), (f"5,{C},", 1), (f"2,,{B}", 4)]
)
def test_a_slip_in_a_sheet_is_refused_at_its_cell(row, column):
    with pytest.raises(RecordError) as caught:
        loads(f"Turn,Dark,Light\n1,{A},{B}\n{row}\n")
    assert (caught.value.line, caught.value.column) == (3, column)


def test_words_and_notes_stay_with_their_games(tmp_path):
    path = tmp_path / "games.eigen"
    path.write_text(
        f"{TWO} resigns\n{TWO} 1-0\n{{Below.}}\n{NAMES}{TWO}\nDraw\n{NAMES}*\nBye", "utf-8"
    )
    assert [(game.result, game.end.comment) for game in load_all(path)] == [
        ("0-1", "resigns"),
        ("1-0", "Below."),
        ("1/2-1/2", "Draw"),
        ("*", "Bye"),
    ]
