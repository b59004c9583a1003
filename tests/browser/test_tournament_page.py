from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from eigen_widget.matches import tournament
from eigen_widget.players.folders import load_players

MARKUP = "</script><img src=x onerror=alert(1)>"
CODE = f"def player(position):\n    print({MARKUP!r})\n    raise ValueError({MARKUP!r})\n"


def test_the_page_shows_everything_as_text_and_replays_each_game(page, tmp_path):
    (tmp_path / "bob.py").write_text(CODE)
    bob = load_players(tmp_path, seconds_to_load=120, seconds_per_turn=120)["bob"]
    t = tournament({f"Bob {MARKUP}": bob, "Dice": "random", "Ann": "greedy"}, games=4)
    t.save_html(path := tmp_path / "t.html", logs=True)
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request))
    page.goto(path.as_uri())
    expect(page.locator(".standings tbody th")).to_have_text(["Ann", "Dice", f"Bob {MARKUP}"])
    board = page.locator(".eigen-board")

    page.locator('.cross [data-player="1"][data-opponent="0"]').click()
    expect(page.locator("#game option")).to_have_count(4)
    page.locator("#game").select_option(index=3)
    page.locator('[data-square="a1"]').click()
    page.keyboard.press("End")
    expect(board).to_have_attribute(
        "data-position", str(t.matches["Dice", "Ann"].games[3].position)
    )

    page.locator("#forfeits summary").click()
    page.locator("#forfeits button").nth(5).click()
    expect(board).to_contain_text(t.forfeits[5].reason)
    expect(board).to_have_attribute("data-position", str(t.games[t.forfeits[5].game].position))

    page.locator("#logs summary").click()
    expect(page.locator("#logs pre")).to_contain_text(MARKUP)
    assert (page.locator("img").count(), problems) == (0, [])
    assert Axe().run(page).generate_snapshot() == ""


def test_by_default_the_page_has_nothing_that_a_student_wrote(page, tmp_path):
    sources = {
        "ann": "def player(position):\n    print('SECRET')\n    raise ValueError('SECRET')",
        "bob": "def player(SECRET):\n    return 'SECRET'",
        "cy": "import SECRET",
        "di": "class SECRET(Exception): pass\ndef player(position): raise SECRET",
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.py").write_text(source)
    t = tournament(load_players(tmp_path, seconds_to_load=120, seconds_per_turn=120), games=2)
    assert all("SECRET" in forfeit.reason for forfeit in t.forfeits)
    t.save_html(path := tmp_path / "t.html")
    assert "SECRET" not in path.read_text(encoding="utf-8")
    page.goto(path.as_uri())
    assert sorted(page.locator("#forfeits .first").all_inner_texts()) == [
        "ann raised an error",
        "bob did not answer with a legal turn",
        "cy did not load",
        "di raised an error",
    ]
    page.locator("#forfeits summary", has_text="bob").click()
    page.locator("#forfeits [open] button").first.click()
    expect(page.locator(".eigen-board")).to_contain_text("forfeits: bob did not answer")
