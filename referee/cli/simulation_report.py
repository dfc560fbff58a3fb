"""What `referee simulate` prints."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from referee.bots.balance import CAVEAT, Balance
from referee.bots.comparisons import Change, Comparison, how_to_read
from referee.bots.even_game import Search
from referee.bots.findings import Findings
from referee.bots.nudges import Nudging
from referee.bots.simulation import LONGEST_GAME
from referee.common.wording import counted, listed

_WIDTH = 80


def report(findings: Findings, wanted: int) -> Iterator[str]:
    first = findings.balances[0]
    yield _heading(findings, wanted)
    for balance in findings.balances:
        yield f"\n{balance.label}" if balance.label else ""
        yield from _figures(balance)
    yield ""
    if findings.search:
        yield from _searched(findings.search)
    elif findings.nudging:
        yield from _nudged(findings.nudging)
    elif findings.comparisons:
        yield from _varied(first, findings.comparisons)
    else:
        yield from _details(first)
    if findings.verdict:
        yield f"\n{_wrapped(findings.verdict)}"
    yield "\nWins come with a 95% interval. The rest are means, with the middle 80% of games."
    if findings.comparisons:
        yield _wrapped(how_to_read(findings.comparisons))
    yield CAVEAT


def _wrapped(text: str, indent: str = "") -> str:
    return fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _heading(findings: Findings, wanted: int) -> str:
    trial, first = findings.trials[0], findings.balances[0]
    stopped = f", stopped short of {wanted}" if first.games < wanted else ""
    at_random = f" {listed(first.sides[side] for side in trial.styles)} played at random." if trial.styles else ""
    lowest, highest = first.outcomes[0].seed, first.outcomes[-1].seed
    seeds = f"seeds {lowest} to {highest}" if first.games > 1 else f"seed {lowest}"
    if gaps := highest - lowest + 1 - first.games:
        seeds += f", less {gaps} still being played"
    return f"{trial.scenario.title}: {counted(first.games, 'game')}{stopped}, on {seeds}.{at_random}"


def _figures(balance: Balance) -> Iterator[str]:
    rows = [["", "Wins", "Score", "Survivors"]]
    for side, title in balance.sides.items():
        survivors = f"{balance.survivors(side)} of {balance.fielded(side):.0f}"
        rows.append([title, str(balance.rate(side)), str(balance.scores(side)), survivors])
    yield from _table([*rows, ["Draws", str(balance.rate("")), "", ""], ["Turns", str(balance.turns), "", ""]])
    yield from _unfinished(balance)


def _unfinished(balance: Balance, where: str = "") -> Iterator[str]:
    if late := [outcome for outcome in balance.unfinished if not outcome.fault]:
        yield f"  {where}{counted(len(late), 'game')} had no end in {LONGEST_GAME} turns, and count as draws."
    for outcome in [outcome for outcome in balance.unfinished if outcome.fault][:3]:
        yield f"  {where}Seed {outcome.seed} could not be finished, and counts as a draw: {outcome.fault}"


def _details(balance: Balance) -> Iterator[str]:
    items = [
        [title, what, f"{share:.0%}", f"{mean:.1f}"]
        for side, title in balance.sides.items()
        for what, share, mean in balance.items(side)
    ]
    if items:
        yield from _table([["", "Scored for", "In games", "Times a game"], *items])
    if balance.games > 1:
        best = ", ".join(f"{title} {balance.best_game(side).seed}" for side, title in balance.sides.items())
        yield f"\nEach side's best seed: {best}. Keep a game with --games 1 --seed N --save FILE."


def _starred(change: Change | None) -> str:
    return f"{change} *" if change and change.is_evident else str(change or "")


def _varied(first: Balance, comparisons: Sequence[Comparison]) -> Iterator[str]:
    for number, each in enumerate(comparisons):
        if number:
            yield ""
        yield f"From {first.label} to {each.balance.label}"
        rows = [[first.sides[side], _starred(won), _starred(each.scores.get(side))] for side, won in each.wins.items()]
        yield from _table([["", "Change in wins", "Change in score" if each.scores else ""], *rows])
        yield _wrapped(each.verdict, "  ")


def _searched(search: Search) -> Iterator[str]:
    sides = {**search.nearest.sides, "": "Draws"}
    yield "The values that were tried, on the same seeds"
    rows = [[each.label, *(str(each.rate(side)) for side in sides)] for each in search.tried]
    yield from _table([["", *sides.values()], *rows])
    for each in search.tried:
        if each is not search.nearest:
            yield from _unfinished(each, f"{each.label}: ")


def _nudged(nudging: Nudging) -> Iterator[str]:
    yield _wrapped(nudging.method)
    rows = [
        [each.balance.label, each.balance.sides[side], str(each.balance.rate(side)), _starred(each.wins[side])]
        for each in nudging.comparisons
        for side in each.judged
    ]
    yield from _table([["", "", "Wins", "Change in wins"], *rows])
    for each in nudging.comparisons:
        yield from _unfinished(each.balance, f"{each.balance.label}: ")
