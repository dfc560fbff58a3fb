"""Confidence and reaction tests, and what follows from losses."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from referee.chance.dice import D6, Pool, Throw
from referee.engine.audience import PUBLIC
from referee.engine.questions import roll_question
from referee.engine.rulings import Modifier, Ruling, Tone, rolled
from referee.engine.state import REMOVED
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.state import KILLED, LEVELS, LOST, ROUTED, DirtPlay, DirtState, Element
from referee.rules.dirtside.underground.knowledge import is_seen
from referee.rules.dirtside.units.elements import change_unit, leader_of, profile

Causes = Mapping[str, int]
"""Reasons for a test, with their threats. Only the highest counts."""


def quality_die(play: DirtPlay, unit: str) -> Pool:
    force = play.state.units[unit]
    quality = play.state.options["bug-quality"] if force.side == BUGS else force.quality
    return Pool(1, getattr(play.book.rules.quality, quality))


def unit_audience(play: DirtPlay, unit: str) -> str:
    return PUBLIC if any(is_seen(play.state, element) for element in play.state.on_table(unit)) else BUGS


def roll_to_beat(play: DirtPlay, what: str, pool: Pool, target: int, audience: str = PUBLIC) -> Throw:
    """Out of sight the program rolls, from a stream of its own, so that no pause or die gives a unit away."""
    question = roll_question(play.streams, what, pool, "dice" if audience == PUBLIC else "secret")
    words = {"pass": Throw(max(pool.most, target + 1)), "fail": Throw(target)}
    return play.ask(
        replace(
            question,
            text=f"{what}: roll {pool}, and beat {target}.",
            examples=[str(min(target + 1, pool.most)), *words],
            read=lambda answer: words.get(answer) or question.read(answer),
            rolled=None if audience == PUBLIC else True,
            words=words,
        )
    )


def _test(play: DirtPlay, unit: str, kind: str, causes: Causes) -> tuple[int, int, Ruling]:
    """The roll, the number to beat, and a ruling that lacks only its outcome."""
    cause, threat = max(causes.items(), key=lambda item: item[1])
    leadership, pool = play.state.units[unit].leadership, quality_die(play, unit)
    what = f"{kind.title()} test for {unit} ({cause})"
    throw = roll_to_beat(play, what, pool, leadership + threat, unit_audience(play, unit))
    ruling = Ruling(
        verdict=f"{what}: {throw.total} v {leadership + threat}",
        rules=(kind, "quality"),
        modifiers=(Modifier(who=unit, effect=f"leadership {leadership}, and threat +{threat} for {cause}", rule=kind),),
        rolls=(rolled(f"{unit}'s quality", pool, throw),),
    )
    return throw.total, leadership + threat, ruling


def reaction_test(play: DirtPlay, unit: str, causes: Causes, failure: str) -> bool:
    roll, target, ruling = _test(play, unit, "reaction", causes)
    outcome = "passed" if roll > target else f"failed, so {failure}"
    tone: Tone = "plain" if roll > target else "warning"
    play.rule(ruling.but(verdict=f"{ruling.verdict}, {outcome}."), tone, unit_audience(play, unit))
    return roll > target


def has_morale(play: DirtPlay, unit: str) -> bool:
    return any(profile(play, element).morale != "none" for element in play.state.on_table(unit))


def confidence_test(play: DirtPlay, unit: str, causes: Causes) -> bool:
    """Whether the unit holds. One that has no confidence to lose always does."""
    if not has_morale(play, unit):
        return True
    roll, target, ruling = _test(play, unit, "confidence", causes)
    lost = 0 if roll > target else 2 if 2 * roll <= target else 1
    level = min((was := play.state.units[unit].confidence) + lost, ROUTED)
    change_unit(play, unit, confidence=level)
    verdict = f"{ruling.verdict}, {'falls to' if level > was else 'still'} {LEVELS[level].title()}."
    play.rule(ruling.but(verdict=verdict, rules=(*ruling.rules, "nerve")), "warning" if lost else "plain", PUBLIC)
    return not lost


def strength(state: DirtState, unit: str) -> list[Element]:
    """All that it has had, less any that were taken off as a correction."""
    return [e for e in state.models.values() if e.unit == unit and not (e.fate and e.fate.how == REMOVED)]


def casualties(state: DirtState, unit: str) -> set[str]:
    return {e.name for e in strength(state, unit) if e.damaged or (e.fate and e.fate.how in (KILLED, LOST))}


def leader_fell(play: DirtPlay, before: DirtState, unit: str) -> bool:
    return bool(play.latest(leader_of(play, before.on_table(unit))).fate)


def take_tests_after_losses(
    play: DirtPlay, before: DirtState, *, also: Mapping[str, Causes] | None = None, skip: Collection[str] = ()
) -> None:
    """After an attack, each unit that it hurt takes one test. `also` gives some units other causes."""
    for unit, force in before.units.items():
        if force.side == BUGS or not before.on_table(unit):
            continue
        if not play.state.on_table(unit):
            if force.headquarters:
                _command_is_lost(play, unit)
            continue
        causes = {**casualty_causes(play, before, unit), **(also or {}).get(unit, {})}
        if causes and unit not in skip:
            confidence_test(play, unit, causes)
        if leader_fell(play, before, unit) and has_morale(play, unit):
            _find_a_successor(play, unit)


def casualty_causes(play: DirtPlay, before: DirtState, unit: str) -> dict[str, int]:
    if all(play.latest(element) is element for element in before.on_table(unit)):
        return {}
    rule, size = play.book.rules.confidence, len(strength(play.state, unit))
    earlier, now = casualties(before, unit), casualties(play.state, unit)
    fallen = {element.name for element in before.on_table(unit) if play.latest(element).fate}
    hurt = (now - earlier) | fallen
    causes = {
        "its leader lost": (leader_fell(play, before, unit), rule.leader),
        "half its strength lost": (2 * len(now) >= size, rule.half),
        "a quarter lost at once": (4 * len(hurt) >= size, rule.quarter),
        "its first casualty": (not earlier, rule.first_casualty),
        "a casualty": (True, 0),
    }
    return {cause: threat for cause, (applies, threat) in causes.items() if hurt and applies}


def _find_a_successor(play: DirtPlay, unit: str) -> None:
    throw = play.roll(f"{unit}'s new leader", D6)
    change = 1 if throw.total <= 3 else -1 if throw.total == 6 else 0
    leadership = min(max(play.state.units[unit].leadership + change, 1), 3)
    change_unit(play, unit, leadership=leadership)
    verdict = f"{leader_of(play, play.state.on_table(unit)).name} now leads {unit}, with leadership {leadership}."
    play.rule(Ruling(verdict=verdict, rules=("leaders",), rolls=(rolled("Successor", D6, throw),)), "plain", PUBLIC)


def _command_is_lost(play: DirtPlay, headquarters: str) -> None:
    for unit in play.state.by_unit():
        if has_morale(play, unit):
            change_unit(play, unit, confidence=min(play.state.units[unit].confidence + 1, ROUTED))
    play.update(no_offensives=True)
    verdict = f"The command unit {headquarters} is lost. Every unit drops a level, and none may assault this turn."
    play.rule(Ruling(verdict=verdict, rules=("rallying",)), "warning", PUBLIC)


def is_on_foot(play: DirtPlay, unit: Sequence[Element]) -> bool:
    """Whether it suffers from lost confidence as infantry do. Those in carriers suffer as armour."""
    return any(profile(play, element).morale == "foot" and not element.carrier for element in unit)
