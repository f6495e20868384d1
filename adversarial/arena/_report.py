"""Results as text, HTML and CSV."""

from html import escape
from typing import TYPE_CHECKING

from adversarial.plumbing.files import spreadsheet
from adversarial.plumbing.text import plain

if TYPE_CHECKING:
    from adversarial.arena._results import Results

HEADINGS = ("Agent", "Score", "95% interval", "Elo", "Won", "Drawn", "Lost", "Forfeits")
COLUMNS = ("name", "score", "low", "high", "elo", "games", "wins", "draws", "losses", "forfeits")


def _title(results: "Results") -> str:
    settings, (played, total) = results._settings, results._progress()
    games = f"{played:,} games" if played == total else f"{played:,} of {total:,} games"
    nodes, against = settings["nodes"], settings["against"]
    budget = f"{nodes:,} nodes" if nodes else f"{1000 * settings['seconds']:,.10g} ms"
    each = f", each against {against}" if against else ""
    return f"{games} of {settings['game'].partition(' #')[0]} at {budget} a move{each}"


def _rows(results: "Results") -> list[list[str]]:
    return [
        [plain(name), f"{mean:.1%}", f"{low:.1%} to {high:.1%}", f"{elo:.0f}", *map(str, counts)]
        for name, (mean, low, high), elo, _, *counts in results.standings()
    ]


def _notes(results: "Results") -> list[str]:
    def limited_by(limit: str) -> str:
        return ", ".join(name for name in results.names if results._limits.get(name) == limit)

    notes = (
        []
        if any(map(results.pair_scores, results.names))
        else ["No pair of games is complete yet."]
    )
    if results._settings["nodes"]:
        if names := limited_by("clock"):
            notes.append(
                f"The node budget does not apply to agents that know only a clock: {names}. They "
                f"had {1000 * results._settings['seconds']:,.10g} ms a move, so their scores "
                "are not comparable, and their games may not repeat."
            )
        if names := limited_by("own"):
            notes.append(f"These take no node budget, and keep to their own limits: {names}.")
    for (name, reason), count in sorted(results._forfeits.items()):
        games, first = ("1 game", "") if count == 1 else (f"{count:,} games", "The first: ")
        notes.append(
            f"{name} forfeited {games} ({reason}). {first}{results._examples[name, reason][1]}"
        )
    return list(map(plain, notes))


def as_text(results: "Results") -> str:
    rows = [list(HEADINGS), *_rows(results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
        for name, *rest in rows
    ]
    return "\n".join([plain(_title(results)), *lines, *_notes(results)])


def as_html(results: "Results") -> str:
    def row(cells: list[str], tag: str) -> str:
        name, *rest = map(escape, cells)
        others = "".join(f"<{tag}>{cell}</{tag}>" for cell in rest)
        return f'<tr><{tag} style="text-align:left">{name}</{tag}>{others}</tr>'

    body = "".join(row(cells, "td") for cells in _rows(results))
    notes = "".join(f'<p style="margin:4px 0">{escape(note)}</p>' for note in _notes(results))
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(plain(_title(results)))}</p>'
        f'<table style="margin-left:0"><thead>{row(list(HEADINGS), "th")}</thead>'
        f"<tbody>{body}</tbody></table>{notes}</div>"
    )


def as_csv(results: "Results") -> str:
    rows = [
        (name, *(f"{share:.4f}" for share in score), *rest)
        for name, score, *rest in results.standings()
    ]
    return spreadsheet([COLUMNS, *rows])
