"""Victory points, counted from the models' fates, and the end of the game."""

from collections import Counter

from referee.common.wording import listed
from referee.engine.rulings import Ruling
from referee.engine.viewing import score_lines, score_totals
from referee.engine.views import ScoreLine
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.casualties import aboard, take_off_table
from referee.rules.shockforce.figures import profile, side_title
from referee.rules.shockforce.state import EVACUATED, KILLED, MISSILE, Battle

_WORDING = {KILLED: "killed", EVACUATED: "flown out", MISSILE: "killed by the missile"}


def score(battle: Battle) -> list[ScoreLine]:
    tally = Counter((f.fate.credit, f.fate.how, f.profile) for f in battle.state.models.values() if f.fate)
    lines = []
    for side, scoring in battle.scenario.scoring.items():
        for how, wording in _WORDING.items():
            points, counts = getattr(scoring, how), Counter[str]()
            for (credit, fate, name), count in tally.items():
                if (credit, fate) == (side, how):
                    counts[name if name in points else battle.book.profiles[name].counts_as or name] += count
            for name, each in points.items():
                if counts[name]:
                    title = battle.book.profiles[name].title or name
                    lines.append(ScoreLine(side, f"{title} {wording}", counts[name], each))
    return lines


def missile_lands(battle: Battle) -> None:
    caught = [*battle.state.on_table(), *aboard(battle)]
    for figure in caught:
        take_off_table(battle, figure, MISSILE, credit=BUGS if battle.side(figure) == MI else "")
    humans = sum(battle.side(figure) == MI and bool(profile(battle, figure).move) for figure in caught)
    bugs = sum(battle.side(figure) == BUGS for figure in caught)
    verdict = (
        f"The Plasma Missile Strikes\nNothing on the table survives. M.I. lost: {humans}. Bugs lost: {bugs}."
    )
    battle.rule(Ruling(verdict=verdict, rules=("missile",)), "card")
    end_game(battle)


def end_game(battle: Battle) -> None:
    totals, lines = score_totals(battle), score_lines(battle)
    (first, best), (_, second) = Counter(totals).most_common(2)
    result = (
        f"A draw, {best} each." if best == second else f"{side_title(battle, first)} win, {best} to {second}."
    )
    battle.update(result=result)
    for side, total in totals.items():
        items = [f"{line.what} {line.count} x {line.each}" for line in lines if line.side == side]
        battle.say(f"{side_title(battle, side)} {total}" + (f": {listed(items)}." if items else "."))
    battle.rule(Ruling(verdict=f"The game is over. {result}", rules=("scoring",)), "heading")
