"""Launching a close assault, on the surface or in a tunnel."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.parties import called, still_there
from referee.rules.dirtside.activation import free_to_act, take_action, use_up
from referee.rules.dirtside.discovery import look_about
from referee.rules.dirtside.elements import change_unit, force, is_bug, is_exposed, move_factor, on_layer, profile
from referee.rules.dirtside.fights import Fight
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.morale import has_morale, reaction_test
from referee.rules.dirtside.movement import make_move
from referee.rules.dirtside.nerve import standing_causes
from referee.rules.dirtside.network import by_berth, in_contact_below
from referee.rules.dirtside.results import Declared
from referee.rules.dirtside.routes import Plan
from referee.rules.dirtside.sighting import footing
from referee.rules.dirtside.state import LEVELS, SHAKEN, Battle, Element
from referee.rules.dirtside.underground import crawl, way_to
from referee.table.geometry import centre, within
from referee.table.notation import inches

_STAND_OFF = 0.5
"""Humans stop this short of the bugs that they charge, so that no worker gets hold of them."""


def meet_below(attackers: Sequence[Element], defenders: Sequence[Element]) -> bool:
    """Whether a tunnel is the only place where both have anybody."""
    sides = [[element.below for element in side] for side in (attackers, defenders)]
    return all(map(any, sides)) and any(map(all, sides))


def close_assault(
    battle: Battle, attackers: Sequence[Element], defenders: Sequence[Element], declared: Declared | None
) -> None:
    """From the attacker's reaction test to the last round. A declared result stands for the whole fight."""
    name = called(battle, attackers)
    below = meet_below(attackers, defenders) or all(element.below for element in attackers)
    attackers = free_to_act(battle, on_layer(attackers, "below" if below else "surface"), name)
    if all(element.carrier and not is_exposed(battle, element) and not element.below for element in defenders):
        raise Refusal(f"{defenders[0].name} is aboard {defenders[0].carrier}. Name the transport.")
    defenders = [e for e in defenders if (e.below if below else is_exposed(battle, e))]
    if not defenders:
        raise Refusal("No attack goes through a hole. Use enter or exit first.")
    _check(battle, attackers, defenders, declared)
    if not declared and not _has_the_nerve(battle, attackers):
        battle.change_all(battle.state.on_table(attackers[0].unit), acted=True)
        return
    confidence = force(battle, attackers[0]).confidence
    (_close_in_below if below else _charge)(battle, attackers, defenders)
    take_action(battle, attackers := still_there(battle, attackers))
    battle.change_all(attackers, moved=True)
    if not attackers:
        return
    if not declared and force(battle, attackers[0]).confidence > max(confidence, SHAKEN):
        announce(battle, f"{name} has lost its nerve on the way in, and does not fight.", attackers)
        return
    fight = Fight(battle, attackers, still_there(battle, defenders), below=below)
    if not declared and not fight.engaged():
        announce(battle, f"{name} does not get close enough to fight.", attackers)
        return
    use_up(battle, fight.defender)
    if any(profile(battle, element).infantry for element in defenders):
        change_unit(battle, fight.defender, under_fire=True)
    if declared:
        fight.declare(declared)
    else:
        fight.run()


def _charge_factors(battle: Battle, element: Element) -> float:
    return 0 if element.moved else max(2 * move_factor(battle, element) - element.spent, 0)


def _check(battle: Battle, attackers: list[Element], defenders: list[Element], declared: Declared | None) -> None:
    first, unit, rule = attackers[0], force(battle, attackers[0]), battle.book.rules.close_assault
    if not any(profile(battle, e).assault_chits or profile(battle, e).looks_like for e in attackers):
        raise Refusal(f"{first.unit} cannot attack. Name another unit.")
    if unit.confidence > SHAKEN:
        battle.breach(f"{first.unit} is {LEVELS[unit.confidence].title()}, and cannot assault.", "nerve")
    if battle.state.no_offensives and has_morale(battle, first.unit):
        battle.breach("With the command unit just lost, nobody may assault this turn.", "rallying")
    if first.below:
        return
    suits = all(profile(battle, e).role == "suit" and not footing(battle.ground, e.at).deep for e in defenders)
    if is_bug(battle, first) and suits:
        verdict = "Bugs assault suits only in a tunnel, a wood or a town."
        battle.breach(verdict, "close-assault", cure=f"Use charge {first.unit} {defenders[0].unit}")
    gap = min(a.at.distance(d.at) for a in attackers for d in defenders)
    reach = rule.reach + max(_charge_factors(battle, element) for element in attackers)
    if not declared and not within(gap, reach):
        verdict = f"{defenders[0].unit} is {inches(gap, reach)} away, and {first.unit} can assault at {inches(reach)}."
        battle.breach(verdict, "close-assault")


def _has_the_nerve(battle: Battle, attackers: Sequence[Element]) -> bool:
    unit, rule, name = force(battle, attackers[0]), battle.book.rules.close_assault, attackers[0].unit
    # A unit that has passed a test to move is not tested again for the same causes.
    causes = {} if unit.tested else standing_causes(battle, attackers)
    if has_morale(battle, name):
        threats = (0, rule.steady, rule.shaken)
        causes[f"assaulting while {LEVELS[unit.confidence].title()}"] = threats[min(unit.confidence, SHAKEN)]
    if causes and not reaction_test(battle, name, causes, "it takes no combat action"):
        return False
    change_unit(battle, name, tested=True)
    return True


def _charge(battle: Battle, attackers: Sequence[Element], defenders: Sequence[Element]) -> None:
    reach = battle.book.rules.close_assault.reach
    apart = [a for a in attackers if not any(within(a.at.distance(d.at), reach) for d in defenders)]
    if movers := [element for element in apart if not element.moved and move_factor(battle, element)]:
        plan, gap = Plan(battle, movers, factors=_charge_factors), 0 if is_bug(battle, movers[0]) else _STAND_OFF
        bases = [base._replace(radius=base.radius + gap) for base in map(battle.base, defenders)]
        facing = plan.middle.bearing(centre(element.at for element in defenders))
        make_move(plan, battle.once(lambda: plan.into_contact(bases)), facing=facing, willing=True)


def _close_in_below(battle: Battle, attackers: Sequence[Element], defenders: Sequence[Element]) -> None:
    goal = min(by_berth(defenders), key=lambda berth: berth.at.distance(attackers[0].at))
    apart = [e for e in attackers if not (e.moved or e.immobilised or in_contact_below(battle, e.berth, goal))]
    if apart:
        crawl(battle, apart, way_to(battle, apart[0], goal, defenders[0].unit))
    look_about(battle)
