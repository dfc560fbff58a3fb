"""Victory points, counted from the models' fates, and the end of the game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from referee.common.wording import listed
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling
from referee.engine.viewing import score_lines, score_totals
from referee.engine.views import ScoreLine
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.casualties import aboard, captives, take_off_table
from referee.rules.shockforce.figures import is_squaddie, profile
from referee.rules.shockforce.state import CAPTURED, EVACUATED, KILLED, MISSILE, Battle, Figure

_WORDING = {KILLED: "killed", EVACUATED: "flown out", MISSILE: "killed by the missile", CAPTURED: "captured"}


def last_turn(battle: Battle) -> int | None:
    chosen, scenario = battle.state.options["turns"], battle.scenario
    if chosen.isdigit():
        return int(chosen) or None
    return scenario.turns or (len(scenario.cards) + 1 if scenario.cards else None)


def is_last_turn(battle: Battle) -> bool:
    """Or past it, since the length can be changed in mid-game."""
    last = last_turn(battle)
    return last is not None and battle.state.turn >= last


def score(battle: Battle) -> list[ScoreLine]:
    models, lines = battle.state.models.values(), list[ScoreLine]()
    for side, scoring in battle.scenario.scoring.items():
        credited = [(figure, figure.fate) for figure in models if figure.fate and figure.fate.credit == side]
        for how, wording in _WORDING.items():
            lines += _lines(
                battle, side, getattr(scoring, how), wording, (f for f, fate in credited if fate.how == how)
            )
        for killer, points in scoring.killed_by.items():
            victims = (figure for figure, fate in credited if fate.how == KILLED and fate.by == killer)
            lines += _lines(battle, side, points, f"killed by a {killer}", victims)
        lines += _lines(battle, side, scoring.maddened, "driven mad", (f for f in models if f.maddened))
        if scoring.base and battle.state.holder == side:
            lines.append(ScoreLine(side, "Base held", 1, scoring.base))
    return lines


def _lines(
    battle: Battle, side: str, points: Mapping[str, int], wording: str, figures: Iterable[Figure]
) -> Iterator[ScoreLine]:
    counts = Counter(f.profile if f.profile in points else profile(battle, f).counts_as for f in figures if points)
    for name, each in points.items():
        if counts[name]:
            yield ScoreLine(side, f"{battle.book.profiles[name].title or name} {wording}", counts[name], each)


def holding_the_base(battle: Battle) -> str:
    """The M.I. need part of a squad inside. The bugs need one bug, and no squad against it."""
    bases = [piece for piece in battle.state.terrain if piece.name == battle.scenario.base]
    inside = [figure for base in bases for figure in battle.state.on_table() if base.encloses(figure.at)]
    if any(battle.side(figure) == MI and is_squaddie(battle, figure) for figure in inside):
        return MI
    return BUGS if any(battle.side(figure) == BUGS for figure in inside) else ""


def missile_lands(battle: Battle) -> None:
    caught = [*battle.state.on_table(), *aboard(battle), *captives(battle)]
    for figure in caught:
        take_off_table(battle, figure, MISSILE, credit=BUGS if battle.side(figure) == MI else "")
    humans = sum(battle.side(figure) == MI and bool(profile(battle, figure).move) for figure in caught)
    bugs = sum(battle.side(figure) == BUGS for figure in caught)
    verdict = f"The Plasma Missile Strikes\nNothing on the table survives. M.I. lost: {humans}. Bugs lost: {bugs}."
    battle.rule(Ruling(verdict=verdict, rules=("missile",)), "card")
    end_game(battle)


def end_game(battle: Battle) -> None:
    if base := battle.scenario.base:
        battle.update(holder=holding_the_base(battle))
        who = f"The {side_title(battle, battle.state.holder)} hold" if battle.state.holder else "Nobody holds"
        battle.rule(Ruling(verdict=f"{who} the base ({base}).", rules=("holding-the-base",)))
    for captive in captives(battle):
        battle.say(f"{captive.name} was never taken down a hole, so he does not count as captured.")
    totals, lines = score_totals(battle), score_lines(battle)
    (first, best), (_, second) = Counter(totals).most_common(2)
    result = f"A draw, {best} each." if best == second else f"{side_title(battle, first)} win, {best} to {second}."
    battle.update(result=result)
    for side, total in totals.items():
        items = [f"{line.what} {line.count} x {line.each}" for line in lines if line.side == side]
        battle.say(f"{side_title(battle, side)} {total}" + (f": {listed(items)}." if items else "."))
    battle.rule(Ruling(verdict=f"The game is over. {result}", rules=("scoring",)), "heading")
