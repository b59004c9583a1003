"""The pictures of many games: a summary, a match and a tournament."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from ..._wording import counted, percent
from ...analysis import Summary
from ...matches import MatchResult, TournamentResult, ratings
from ...matches.results import forfeit_remarks, repeats_remark
from ...rules import Side
from ..charts import (
    EMPTY,
    bar,
    histogram,
    hole_grid,
    ink_on_heat,
    interval,
    side_label,
    split_bar,
    swatch,
)
from ..layout import (
    WIDTH,
    Row,
    beside,
    card,
    heading,
    icon,
    legend,
    small_print,
    stack,
    table,
    unspoken,
    words,
)
from ..look import COLORS, LOOK, PENS, heat_color
from ..picture import Picture
from ..svg import element, text

_HALF = 360
_MAX_NAME, _MAX_ENDINGS, _MAX_CROSSED = 40, 7, 12
_MAX_REMARKS, _LONGEST_REMARK = 6, 500
_MAX_LABEL = 30
_GREY, _ORANGE = "#e9ebef", "#f3c27a"


def _outcomes(parts: Sequence[tuple[int, str, str, str]], *, as_shares: bool = True) -> Picture:
    """A bar of (games, fill, ink, name) parts, over a legend with their counts."""
    total = sum(part[0] for part in parts) or 1
    pieces = [
        (n, fill, ink, percent(n / total) if as_shares else f"{n:,}") for n, fill, ink, _ in parts
    ]
    entries = [(swatch(fill, COLORS["faint"]), f"{name}: {n:,}") for n, fill, _, name in parts]
    drawn = stack(split_bar(pieces, WIDTH), legend(*entries), gap=6)
    return Picture(drawn.body, drawn.width, drawn.height, ", ".join(e[1] for e in entries))


def draw_summary(summary: Summary) -> Picture:
    title, results = counted(summary.count, "game"), summary.results
    cut = "Interrupted: these are the games that were counted. " if summary.interrupted else ""
    if not summary.count:
        return card(title, f"{cut}There is nothing to count.")
    repeats = repeats_remark(summary.count, summary.distinct, "the score")
    if repeats:
        title += f", {summary.distinct:,} distinct"
    dark = LOOK["piece"][Side.DARK]["tile"]
    parts = (
        (results["dark"], dark, "#fff", "Dark won"),
        (results["draw"], _GREY, COLORS["ink"], "Drawn"),
        (results["unfinished"], EMPTY, COLORS["ink"], "Unfinished"),
        (results["light"], "#f4eee1", COLORS["ink"], "Light won"),
    )
    endings = [
        (name[:22].capitalize(), bar(games / summary.count, 110), f"{games:,}")
        for name, games in list(summary.endings.items())[:_MAX_ENDINGS]
    ]
    lengths = histogram(summary.lengths, "turns, counting both sides’", _HALF, 180)
    return card(
        title,
        f"{cut}The mean length is {summary.mean_length:.1f} turns, and "
        f"{percent(summary.races / summary.count)} went on to a race, at two against two.",
        _outcomes(
            [part for part in parts if part[0] or part[3].endswith("won")], as_shares=not repeats
        ),
        _darks_score(summary),
        words(repeats, color=PENS["red"]) if repeats else None,
        beside(
            stack(unspoken(heading("Games by length")), lengths, gap=4),
            stack(heading("How they ended"), table(("", "", ">Games"), endings, _HALF), gap=0),
            gap=WIDTH - 2 * _HALF,
        ),
        beside(
            _holes("Pegs placed", summary.most_placed),
            _holes("Pegs used to move", summary.most_used),
            gap=WIDTH - 2 * _HALF,
        ),
        unspoken(
            small_print("Shares of both sides’ pegs, each as its owner sees it: forward is up.")
        ),
    )


def _darks_score(summary: Summary) -> Picture | None:
    if summary.score is None:
        return None
    low, high = summary.interval
    said = f"Dark scored {percent(summary.score)} (95% interval {percent(low)} to {percent(high)})"
    drawn = unspoken(interval(summary.score, low, high, (0, 1)))
    return beside(words(said, bold=True), drawn, centred=True)


def _holes(title: str, counts: dict[str, int]) -> Picture:
    total = sum(counts.values()) or 1
    grid = hole_grid({hole: count / total for hole, count in counts.items()}, ".1%", 310)
    drawn = stack(heading(title), grid, gap=-6)
    return Picture(drawn.body, _HALF, drawn.height, f"{title} most: {' '.join(list(counts)[:5])}")


def elo_text(rating: float) -> str:
    if math.isfinite(rating):
        return f"{round(rating):+}".replace("-", "−")
    return "+∞" if rating > 0 else "−∞"


def _remarks(result: MatchResult | TournamentResult) -> Picture | None:
    remarks = ["Interrupted: these are the games that were played."] if result.interrupted else []
    remarks += filter(None, [repeats_remark(len(result.games), result.distinct)])
    forfeits = forfeit_remarks(result)
    remarks += [remark[:_LONGEST_REMARK] for remark in forfeits[:_MAX_REMARKS]]
    if more := forfeits[_MAX_REMARKS:]:
        remarks.append(f"And {counted(len(more), 'other player')}: see .forfeits.")
    return words("\n".join(remarks), color=PENS["red"]) if remarks else None


def _figure(name: str, value: str, span: str) -> Picture:
    label = name if len(name) <= _MAX_LABEL else f"{name[: _MAX_LABEL - 1]}…"
    shown = stack(small_print(label), words(value, 30, bold=True), words(span), gap=0)
    return Picture(shown.body, WIDTH / 3, shown.height, f"{name} {value} ({span})")


def _score(name: str, score: float, span: tuple[float, float]) -> Picture:
    return _figure(name, f"{score:.1%}", f"{span[0]:.1%} to {span[1]:.1%}")


def draw_match(match: MatchResult) -> Picture:
    first, second = match.first[:_MAX_NAME], match.second[:_MAX_NAME]
    if not match.games:
        return card(f"{first} against {second}", "No game was played.", _remarks(match))
    elos = " to ".join(map(elo_text, match.elo_interval))
    parts = (
        (match.wins, PENS["blue"], "#fff", f"{first} won"),
        (match.unfinished, EMPTY, COLORS["ink"], f"Unfinished after {match.max_turns:,} turns"),
        (match.losses, _ORANGE, COLORS["ink"], f"{second} won"),
    )
    letters = {Side.DARK: match.outcomes[::2], Side.LIGHT: match.outcomes[1::2]}
    kinds = (ratings.WON, ratings.LOST, ratings.UNFINISHED)
    rows: list[Row] = [
        (side_label(side, f"{first} as {side}"), *(f"{games.count(kind):,}" for kind in kinds))
        for side, games in letters.items()
    ]
    return card(
        f"{first} against {second}",
        f"{counted(ratings.played(match.outcomes), 'game')}, in pairs that share an opening · "
        f"seed {match.seed}",
        _outcomes(parts),
        beside(
            _score(f"Score of {first}", match.score, match.interval),
            _figure(f"Elo of {first}", elo_text(match.elo), elos),
            _score("Score of dark, whoever had it", match.dark_score, match.dark_interval),
            gap=0,
        ),
        table(("", ">Won", ">Lost", ">Unfinished"), rows, WIDTH),
        small_print("The ranges are 95% intervals. An unfinished game is worth half a point."),
        _remarks(match),
    )


def draw_tournament(tournament: TournamentResult) -> Picture:
    standings = tournament.standings
    reach = max(1, *(abs(end) for s in standings for end in (s.elo_low, s.elo_high)))
    rows: list[Row] = [
        (
            str(place),
            words(s.name[: 2 * _MAX_NAME], width=170),
            words(elo_text(s.elo), bold=True),
            interval(s.elo, s.elo_low, s.elo_high, (-reach, reach)),
            small_print(f"{elo_text(s.elo_low)} to {elo_text(s.elo_high)}"),
            percent(s.score),
            *(f"{games:,}" for games in (s.wins, s.losses, s.unfinished)),
        )
        for place, s in zip(tournament.places, standings, strict=True)
    ]
    headers = ("", "Player", ">Elo", "95% interval", "", ">Score", ">Won", ">Lost", ">Open")
    return card(
        f"A tournament of {counted(len(standings), 'player')}",
        f"{counted(len(tournament.games), 'game')}. Ratings have a mean of 0, and an open "
        "(unfinished) game is worth half a point.",
        table(headers, rows, WIDTH),
        _crosstable(tournament) if len(standings) <= _MAX_CROSSED else None,
        _remarks(tournament),
    )


def played_score(tournament: TournamentResult, player: str, opponent: str) -> float | None:
    """One player's score against another, if they have played."""
    matches = tournament.matches
    match = matches.get((player, opponent)) or matches.get((opponent, player))
    return tournament.score(player, opponent) if match and match.games else None


def _crosstable(tournament: TournamentResult) -> Picture:
    names = [standing.name for standing in tournament.standings]
    width = min(72, 500 / len(names))
    rows = []
    for letter, name in zip(ascii_uppercase, names, strict=False):
        cells = (_cell(played_score(tournament, name, o), width) for o in names)
        rows.append(
            beside(_fixed(words(f"{letter}\xa0\xa0{name[:22]}"), 210), *cells, gap=2, centred=True)
        )
    letters = (
        icon(text(letter, 0, 5, 13.5, fill=COLORS["faint"], text_anchor="middle"), width)
        for letter in ascii_uppercase[: len(names)]
    )
    top = beside(_fixed(heading("Score against each"), 210), *letters, gap=2)
    return stack(top, *rows, gap=2)


def _fixed(picture: Picture, width: float) -> Picture:
    return Picture(picture.body, width, picture.height, picture.description)


def _cell(score: float | None, width: float) -> Picture:
    fill, label = (EMPTY, "") if score is None else (heat_color(score), percent(score))
    box = element("rect", x=-width / 2, y=-15, width=width, height=30, rx=4, fill=fill)
    written = text(label, 0, 5, 14, fill=ink_on_heat(score or 0), text_anchor="middle")
    return icon(box + written, width, 30, label or "–")
