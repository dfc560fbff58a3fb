"""Victory points, counted from the models' fates, and the end of the game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from referee.common.frozen import changed_keys
from referee.common.wording import listed
from referee.engine.parties import side_title
from referee.engine.play import Play
from referee.engine.questions import choice_question
from referee.engine.rulings import Ruling
from referee.engine.speech import announce, opening, pointed_out
from referee.engine.viewing import score_lines, score_totals
from referee.engine.views import ScoreLine
from referee.mechanics.turns import declare_result, has_reached, standing, turn_limit
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.casualties import aboard, captives, take_off_table
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import CAPTURED, EVACUATED, KILLED, MISSILE, Figure, ShockPlay, ShockState
from referee.rules.shockforce.units.figures import is_squaddie, profile

_WORDING = {KILLED: "killed", EVACUATED: "flown out", MISSILE: "killed by the missile", CAPTURED: "captured"}


def last_turn(play: ShockPlay) -> int | None:
    cards = play.scenario.cards
    return turn_limit(play, play.scenario.turns or (len(cards) + 1 if cards else None))


def is_last_turn(play: ShockPlay) -> bool:
    return has_reached(play, last_turn(play))


def score(play: ShockPlay) -> list[ScoreLine]:
    models, lines = play.state.models.values(), list[ScoreLine]()
    for side, scoring in play.scenario.scoring.items():
        credited = [(figure, figure.fate) for figure in models if figure.fate and figure.fate.credit == side]
        for how, wording in _WORDING.items():
            lines += _lines(play, side, getattr(scoring, how), wording, (f for f, fate in credited if fate.how == how))
        for killer, points in scoring.killed_by.items():
            victims = (figure for figure, fate in credited if fate.how == KILLED and fate.by == killer)
            lines += _lines(play, side, points, f"killed by a {killer}", victims)
        lines += _lines(play, side, scoring.maddened, "driven mad", (f for f in models if f.maddened))
        if scoring.base and play.state.holder == side:
            lines.append(ScoreLine(side, "Base held", 1, scoring.base))
    return lines


def _lines(
    play: ShockPlay, side: str, points: Mapping[str, int], wording: str, figures: Iterable[Figure]
) -> Iterator[ScoreLine]:
    counts = Counter(f.profile if f.profile in points else profile(play, f).counts_as for f in figures if points)
    for name, each in points.items():
        if counts[name]:
            yield ScoreLine(side, f"{play.book.profiles[name].title or name} {wording}", counts[name], each)


def report_points(play: ShockPlay, before: ShockState) -> None:
    """After any command that has changed what the models are worth."""
    was, now = before.models, play.state.models
    if not any(now[name].fate or now[name].maddened for name in changed_keys(was, now)):
        return
    old, new = score_totals(Play(play.ruleset, before)), score_totals(play)
    if gains := [f"{side_title(play, s)} {new[s] - old[s]:+}, now {new[s]}" for s in new if new[s] != old[s]]:
        # They must not get ahead of the loss that earned them.
        tell = announce if any(entry.is_outcome for entry in play.entries) else Play.say
        tell(play, f"Points: {'; '.join(gains)}.")


def holding_the_base(play: ShockPlay) -> str:
    """The M.I. need part of a squad inside. The bugs need one bug, and no squad against it."""
    if not play.state.tracked:
        text = "Umpire: who holds the base? The M.I. need part of a squad inside it. Failing that, one bug will do."
        return play.ask(choice_question(text, {MI: MI, BUGS: BUGS, "nobody": ""}, "nobody"))
    bases = [piece for piece in play.state.terrain if piece.name == amended(play).base]
    inside = [figure for base in bases for figure in play.state.on_table() if base.encloses(figure.at)]
    if any(play.side(figure) == MI and is_squaddie(play, figure) for figure in inside):
        return MI
    return BUGS if any(play.side(figure) == BUGS for figure in inside) else ""


def missile_lands(play: ShockPlay) -> None:
    caught = [*play.state.on_table(), *aboard(play), *captives(play)]
    for figure in caught:
        take_off_table(play, figure, MISSILE, credit=BUGS if play.side(figure) == MI else "")
    humans = sum(play.side(figure) == MI and bool(profile(play, figure).move) for figure in caught)
    bugs = sum(play.side(figure) == BUGS for figure in caught)
    verdict = f"The Plasma Missile Strikes\nNothing on the table survives. M.I. lost: {humans}. Bugs lost: {bugs}."
    play.rule(Ruling(verdict=verdict, rules=("missile",)), "card")
    end_game(play)


def end_game(play: ShockPlay) -> None:
    if base := amended(play).base:
        play.update(holder=holding_the_base(play))
    lines, (winner, best, second) = score_lines(play), standing(play)
    result = f"{winner} win, {best} to {second}." if winner else f"A draw, {best} each."
    declare_result(play, Ruling(verdict=result, rules=("scoring",)), "The game is over", play.audience)
    for side, total in score_totals(play).items():
        items = [f"{line.what} {line.count} x {line.each}" for line in lines if line.side == side]
        play.say(f"{side_title(play, side)} {total}" + (f": {listed(items)}." if items else "."))
    if base:
        who = f"The {side_title(play, play.state.holder)} hold" if play.state.holder else "Nobody holds"
        play.rule(Ruling(verdict=f"{who} the base ({base}).", rules=("holding-the-base",)))
    for captive in captives(play):
        play.say(
            opening(f"{pointed_out(play, captive)} was never taken down a hole, so he does not count as captured.")
        )
