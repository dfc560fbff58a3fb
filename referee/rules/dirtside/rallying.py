"""Rallying a unit, and regrouping two as one."""

from referee.common.errors import Refusal
from referee.engine.commands import Kind, command
from referee.engine.rulings import Ruling, rolled
from referee.rules.dirtside.activation import activate, use_up
from referee.rules.dirtside.elements import change_unit, force, profile
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.morale import has_morale, quality_die, roll_to_beat
from referee.rules.dirtside.state import CONFIDENT, LEVELS, Battle
from referee.rules.dirtside.words import Who
from referee.table.geometry import within
from referee.table.notation import inches


def _require_fresh(battle: Battle, name: str, rule: str) -> None:
    if not has_morale(battle, name):
        raise Refusal(f"{name} has no confidence to lose. Name a human unit.")
    unit, active = battle.state.on_table(name), battle.state.active
    if any(e.spent or e.acted or e.moved or (e.activated and e.name not in active) for e in unit):
        battle.breach(f"That takes a whole activation, and {name} has used some of its own.", rule)


@command(Kind.ORDER, "rally WHO", examples=["rally b"])
def rally(battle: Battle, who: Who) -> None:
    """Have the force's command unit try to raise a unit's confidence. It uses that unit's activation."""
    name, unit = who.models[0].unit, force(battle, who.models[0])
    _require_fresh(battle, name, "rallying")
    if unit.confidence == CONFIDENT:
        raise Refusal(f"{name} is already Confident. Give it another order.")
    others = sorted(battle.state.by_unit(), key=lambda other: other == name)
    commander = next((battle.state.units[n] for n in others if battle.state.units[n].headquarters), None)
    if not commander:
        raise Refusal("Rallying needs a command unit for the force. Name one with mark and headquarters.")
    if commander is unit:
        battle.breach(f"{name} is the command unit, and can rally only others.", "rallying")
    activate(battle, who)
    pool, target = quality_die(battle, name), unit.leadership + commander.leadership
    throw = roll_to_beat(battle, f"Rally of {name}", pool, target)
    level = unit.confidence - (throw.total > target)
    change_unit(battle, name, confidence=level)
    use_up(battle, name)
    outcome = "rises to" if throw.total > target else "still"
    verdict = f"Rally of {name}: {throw.total} v {target}, {outcome} {LEVELS[level].title()}."
    announce(battle, Ruling(verdict=verdict, rules=("rallying",), rolls=(rolled(f"{name}'s quality", pool, throw),)))


@command(Kind.ORDER, "regroup WHO into:WHO", aliases=["join"], examples=["regroup b a"])
def regroup(battle: Battle, who: Who, into: Who) -> None:
    """Merge what is left of one human unit into another that is near it. It uses both activations."""
    name, other = who.models[0].unit, into.models[0].unit
    if name == other:
        raise Refusal(f"{name} cannot join itself. Name two units.")
    for unit in (name, other):
        _require_fresh(battle, unit, "regrouping")
    activate(battle, who)
    joining, staying = battle.state.on_table(name), battle.state.on_table(other)
    gaps = [a.at.distance(b.at) for a in joining for b in staying if a.below == b.below]
    if not gaps:
        raise Refusal(f"One of {name} and {other} is below ground, and the other above. Bring them together first.")
    gap, limit = min(gaps), profile(battle, staying[0]).integrity
    if not within(gap, limit):
        battle.breach(f"{name} is {inches(gap, limit)} from {other}, and must be within {inches(limit)}.", "regrouping")
    one, two = battle.state.units[name], battle.state.units[other]
    change_unit(
        battle,
        other,
        leadership=min(one.leadership, two.leadership),
        quality=(one if len(joining) > len(staying) else two).quality,
        # The levels are counted from the best, so the mean is rounded toward it.
        confidence=(one.confidence + two.confidence) // 2,
        headquarters=one.headquarters or two.headquarters,
    )
    change_unit(battle, name, headquarters=False)
    battle.change_all(joining, unit=other)
    use_up(battle, other)
    merged = battle.state.units[other]
    verdict = (
        f"{name} joins {other}, now {LEVELS[merged.confidence].title()} {merged.quality.title()} {merged.leadership}."
    )
    announce(battle, Ruling(verdict=verdict, rules=("regrouping",)))


COMMANDS = [rally, regroup]
