"""Rallying a unit, and regrouping two as one."""

from referee.common.errors import Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.rulings import Ruling
from referee.engine.speech import unit_named
from referee.geometry.notation import inches
from referee.geometry.points import within
from referee.rules.dirtside.morale.confidence import has_morale, quality_die
from referee.rules.dirtside.state import CONFIDENT, LEVELS, DirtPlay
from referee.rules.dirtside.turn.activation import activate, use_up
from referee.rules.dirtside.underground.knowledge import announce, unit_does
from referee.rules.dirtside.units.elements import change_unit, force, profile
from referee.rules.dirtside.units.rolls import against, shown, to_beat
from referee.rules.dirtside.vocabulary import Who


def _require_fresh(play: DirtPlay, name: str, rule: str) -> None:
    if not has_morale(play, name):
        raise Refusal(f"{name} has no confidence to lose. Name a human unit.")
    unit, active = play.state.on_table(name), play.state.active
    if any(e.spent or e.acted or e.moved or (e.activated and e.name not in active) for e in unit):
        play.breach(f"That takes a whole activation, and {name} has used some of its own.", rule)


@command(Kind.ORDER, "rally WHO [by by:WHO]", examples=["rally b"])
def rally(play: DirtPlay, who: Who, by: Who | None = None) -> None:
    """Have the force's command unit try to raise a unit's confidence. It uses that unit's activation."""
    name, unit = who.models[0].unit, force(play, who.models[0])
    _require_fresh(play, name, "rallying")
    if unit.confidence == CONFIDENT:
        raise Refusal(f"{name} is already Confident. Give it another order.")
    others = sorted(play.state.by_unit(), key=lambda other: other == name)
    commander = next((play.state.units[n] for n in others if play.state.units[n].headquarters), None)
    if not commander:
        raise Refusal("Rallying needs a command unit for the force. Name one with mark and headquarters.")
    if by and not force(play, by.models[0]).headquarters:
        raise Refusal(f"{by.name} is not the command unit, so it cannot rally others. Type rally {name}.")
    if commander is unit:
        play.breach(f"{name} is the command unit, and can rally only others.", "rallying")
    activate(play, who)
    pool, target = quality_die(play, name), unit.leadership + commander.leadership
    throw = play.ask(to_beat(play, name, f"Rally of {name}", f"rally of {unit_named(play, name)}", pool, target))
    level = unit.confidence - (throw.total > target)
    change_unit(play, name, confidence=level)
    use_up(play, name)
    verbs = ("rises to", "rise to") if throw.total > target else ("is still", "are still")
    verdict = f"{unit_does(play, name, *verbs)} {LEVELS[level].title()}. Rally: {against(throw, target)}."
    announce(play, Ruling(verdict=verdict, rules=("rallying",), rolls=shown(f"{name}'s quality", pool, throw)))


@command(Kind.ORDER, "regroup WHO into:WHO", aliases=["join"], examples=["regroup b a"])
def regroup(play: DirtPlay, who: Who, into: Who) -> None:
    """Merge what is left of one human unit into another that is near it. It uses both activations."""
    name, other = who.models[0].unit, into.models[0].unit
    if name == other:
        raise Refusal(f"{name} cannot join itself. Name two units.")
    for unit in (name, other):
        _require_fresh(play, unit, "regrouping")
    activate(play, who)
    joining, staying = play.state.on_table(name), play.state.on_table(other)
    gaps = [a.at.distance(b.at) for a in joining for b in staying if a.below == b.below]
    if not gaps:
        raise Refusal(f"One of {name} and {other} is below ground, and the other above. Bring them together first.")
    gap, limit = min(gaps), profile(play, staying[0]).integrity
    if not within(gap, limit):
        play.breach(f"{name} is {inches(gap, limit)} from {other}, and must be within {inches(limit)}.", "regrouping")
    one, two = play.state.units[name], play.state.units[other]
    change_unit(
        play,
        other,
        leadership=min(one.leadership, two.leadership),
        quality=(one if len(joining) > len(staying) else two).quality,
        # The levels are counted from the best, so the mean is rounded toward it.
        confidence=(one.confidence + two.confidence) // 2,
        headquarters=one.headquarters or two.headquarters,
    )
    change_unit(play, name, headquarters=False)
    play.change_all(joining, unit=other)
    use_up(play, other)
    merged = play.state.units[other]
    verdict = (
        f"{name} joins {other}, now {LEVELS[merged.confidence].title()} {merged.quality.title()} {merged.leadership}."
    )
    announce(play, Ruling(verdict=verdict, rules=("regrouping",)))


COMMANDS = [rally, regroup]
