"""Rout tests."""

import re
from collections.abc import Sequence
from itertools import groupby

from referee.chance.dice import Pool, Throw
from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.merged import ask_together
from referee.engine.parties import names
from referee.engine.questions import Question, read_throws
from referee.engine.rulings import Modifier, Roll, Ruling, mark, rolled
from referee.engine.speech import announce, opening, pointed_out, to_roll, unit_named
from referee.engine.state import REMOVED
from referee.geometry.notation import inches
from referee.mechanics.declared_results import Tally, models_named, read_tally
from referee.mechanics.losses import share_out
from referee.rules.shockforce.combat.casualties import take_off_table
from referee.rules.shockforce.state import ABOARD, CAPTURED, CARRIED, EVACUATED, KILLED, ROUTED, Figure, ShockPlay
from referee.rules.shockforce.units.cohesion import leader_of, stragglers
from referee.rules.shockforce.units.figures import is_squaddie, profile

_Result = tuple[list[Figure], list[Roll]]
_FAILURES = r"(?:fail|rout|flee)[a-z]*\s*(?:([0-9]{1,3})|(.+))?"
_LOSSES = (KILLED, CARRIED, CAPTURED)


def shaken_units(play: ShockPlay) -> dict[str, str]:
    """The units that must test at the end of this turn, with the reason for each."""
    state = play.state
    lost = [f for f in state.models.values() if f.fate and f.fate.how in _LOSSES and f.fate.turn == state.turn]
    if state.options["rout-tests"] == "off":
        lost = []
    units, shaken = state.by_unit(), {}
    for unit in dict.fromkeys(figure.unit for figure in lost):
        squad = units.get(unit, [])
        if not any(is_squaddie(play, figure) and profile(play, figure).mental for figure in squad):
            continue
        fates = [f.fate.how if f.fate else "" for f in state.models.values() if f.home == unit]
        strength, left = (sum(how != REMOVED for how in fates), sum(how in ("", ABOARD, EVACUATED) for how in fates))
        if any(figure.fell_leading for figure in lost if figure.unit == unit):
            shaken[unit] = "lost its leader"
        elif left <= strength * play.book.rules.rout.share:
            shaken[unit] = f"is down to {left} of {strength}"
    marked = {unit: "is shaken" for unit, must in state.rout_tests.items() if must and unit in units}
    return {unit: reason for unit, reason in (marked | shaken).items() if state.rout_tests.get(unit, True)}


def take_rout_tests(play: ShockPlay) -> None:
    shaken = shaken_units(play)
    squads = [play.state.on_table(unit) for unit in shaken]
    results = ask_together(
        play,
        "Rout tests. Say all pass, or all who fail, or give each in turn.",
        [_question(play, squad, stragglers(play, squad), shaken[squad[0].unit]) for squad in squads],
        outcome=lambda answer, parts: _outcome(play, answer, squads[-len(parts) :]),
        examples=["all pass", f"fail 1 {squads[-1][0].unit}"] if squads[1:] else [],
        words=["all"],
    )
    play.update(rout_tests={**play.state.rout_tests, **dict.fromkeys(shaken, False)})
    for (unit, reason), squad, (routed, rolls) in zip(shaken.items(), squads, results, strict=True):
        out = stragglers(play, squad)
        result = f"{pointed_out(play, routed)} fled" if routed else f"Nobody fled from {unit_named(play, unit)}"
        for figure in routed:
            take_off_table(play, figure, ROUTED)
        totals = ", ".join(str(roll.total) for roll in rolls) or "as declared"
        ruling = Ruling(
            verdict=opening(f"{result}. Rout test for {unit_named(play, unit)}, which {reason}: {totals}."),
            rules=("rout",),
            modifiers=tuple(
                Modifier(who=f.name, effect="tests on its own Mental, with fewer dice", rule="cohesion") for f in out
            ),
            rolls=tuple(rolls),
            marks=tuple(mark("loss", figure.at, label=figure.name) for figure in routed),
        )
        announce(play, ruling, "loss" if routed else "plain")


def _outcome(play: ShockPlay, answer: str, squads: Sequence[Sequence[Figure]]) -> list[_Result] | None:
    """An answer settles every test if it says that all pass, or names anyone beyond the first squad."""
    if answer in ("all pass", "pass all", "all stand"):
        return [([], []) for _ in squads]
    if not (match := re.fullmatch(_FAILURES, answer)) or not match[2]:
        return None
    routed = _who_fled(play, match[2], squads)
    if all(figure in squads[0] for figure in routed):
        return None
    return [([figure for figure in squad if figure in routed], []) for squad in squads]


def _who_fled(play: ShockPlay, words: str, squads: Sequence[Sequence[Figure]]) -> list[Figure]:
    """`a.2 b.3`, `1 a, 2 b`, `sniper`, or a count. Stragglers are the likeliest to run, and the leader the least."""
    testing: list[Figure] = []
    for squad in squads:
        out, leader = stragglers(play, squad), leader_of(play, squad)
        testing += sorted(squad, key=lambda figure: (figure in out, figure is not leader))[::-1]
    try:
        named = models_named(play, words)
        tally = Tally(len(named), tuple(named))
    except Refusal:
        tally = read_tally(play, words)
    if tally.count > len(testing) or not {figure.name for figure in testing}.issuperset(tally.named):
        raise Refusal(f"Only {names(f for squad in squads for f in squad)} are testing. Give a result for them.")
    return share_out(play, {"fail": tally}, {"fail": testing})["fail"]


def _pool(play: ShockPlay, figure: Figure, leader: Figure, *, in_command: bool) -> Pool:
    leaders = profile(play, leader).mental or Pool(1)
    if in_command:
        return leaders
    own = profile(play, figure).mental or leaders
    return own.plus(-min(play.book.rules.rout.dice_lost, own.kept - 1))


def _cohesion_call(play: ShockPlay, leader: Figure) -> str:
    radius, fewer = profile(play, leader).command or 0, counted(play.book.rules.rout.dice_lost, "die", "dice")
    return f" Any beyond {inches(radius)} of the leader roll their own Mental, less {fewer}."


def _question(play: ShockPlay, squad: Sequence[Figure], out: Sequence[Figure], reason: str) -> Question[_Result]:
    needs, leader, unit = play.book.rules.rout.needs, leader_of(play, squad), squad[0].unit
    pools = [_pool(play, figure, leader, in_command=figure not in out) for figure in squad]

    def judged(throws: Sequence[Throw]) -> _Result:
        tests = list(zip(squad, pools, throws, strict=True))
        return [f for f, _, throw in tests if throw.total < needs], [rolled(f.name, p, t) for f, p, t in tests]

    def read(answer: str) -> _Result:
        if answer in ("pass", "stand", "none"):
            return [], []
        if match := re.fullmatch(_FAILURES, answer):
            return _who_fled(play, match[1] or match[2] or "1", [squad]), []
        return judged(read_throws(answer, pools))

    each = listed(f"{figure.name} {pool}" for figure, pool in zip(squad, pools, strict=True))
    runs = groupby(zip(squad, pools, strict=True), key=lambda test: test[1])
    tests = [(pool, [figure for figure, _ in run]) for pool, run in runs]
    dice = "; ".join(f"{pool.in_words} for {pointed_out(play, some)}" for pool, some in tests)
    dice = dice if tests[1:] else pools[0].in_words + (f" for each of its {len(squad)} figures" if squad[1:] else "")
    return Question(
        key=f"rout {each}",
        text=f"Rout test: {unit_named(play, unit)} {reason}. {to_roll(play, play.side(leader))} {dice}. "
        f"Under {needs} flees.{'' if play.state.tracked else _cohesion_call(play, leader)}",
        examples=["pass", "fail 1", " ".join(str(needs + 1 - i % 3) for i in range(len(squad)))],
        read=read,
        default=lambda: judged([play.streams.roll(pool) for pool in pools]),
        rolled=None,
        words=["pass", "fail"],
        owner=play.side(leader),
    )
