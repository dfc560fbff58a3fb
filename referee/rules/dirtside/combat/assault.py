"""Launching a close assault, on the surface or in a tunnel."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import agreeing, listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.parties import called, still_there
from referee.engine.questions import choice_question
from referee.engine.rulings import Ruling
from referee.geometry.notation import inches
from referee.geometry.points import centre, within
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.combat.assault_rounds import Fight, nerve_or_result
from referee.rules.dirtside.combat.follow_through import offer_follow_through
from referee.rules.dirtside.combat.sighting import footing
from referee.rules.dirtside.morale.confidence import Nerve, has_morale
from referee.rules.dirtside.morale.reaction import standing_causes
from referee.rules.dirtside.movement.moves import make_move
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.state import LEVELS, SHAKEN, DirtPlay, Element
from referee.rules.dirtside.turn.activation import activate, activate_too, free_to_act, take_action, use_up
from referee.rules.dirtside.underground.discovery import make_discoveries
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.underground.network import by_tunnel_spot, in_contact_below
from referee.rules.dirtside.underground.tunnel_moves import crawl, way_to
from referee.rules.dirtside.units.elements import (
    by_unit,
    change_unit,
    force,
    is_bug,
    is_exposed,
    move_factor,
    on_layer,
    profile,
)
from referee.rules.dirtside.vocabulary import WORDS, Who

_STAND_OFF = 0.5
"""Humans stop this short of the bugs that they charge, so that no worker gets hold of them."""


def meet_below(attackers: Sequence[Element], defenders: Sequence[Element]) -> bool:
    """Whether a tunnel is the only place where both have anybody."""
    sides = [[element.below for element in side] for side in (attackers, defenders)]
    return all(map(any, sides)) and any(map(all, sides))


def close_assault(
    play: DirtPlay, attackers: Sequence[Element], defenders: Sequence[Element], declared: Declared | None
) -> None:
    """From the attackers' reaction tests to the last round. A declared result stands for the whole fight."""
    below = meet_below(attackers, defenders) or all(element.below for element in attackers)
    layer = "below" if below else "surface"
    units = [free_to_act(play, on_layer(unit, layer), called(play, unit)) for unit in by_unit(attackers)]
    if all(element.carrier and not is_exposed(play, element) and not element.below for element in defenders):
        raise Refusal(f"{defenders[0].name} is aboard {defenders[0].carrier}. Name the transport.")
    defenders = [e for e in defenders if (e.below if below else is_exposed(play, e))]
    if not defenders:
        raise Refusal("No attack goes through a hole. Use enter or exit first.")
    for unit in units:
        _check(play, unit, defenders, declared)
    willing, declared = _take_reaction_tests(play, units, declared)
    if 0 < len(willing) < len(units) and not _goes_ahead(play, willing):
        return
    attackers = [element for unit in willing for element in _go_in(play, unit, defenders, declared, below=below)]
    attackers, defenders = still_there(play, attackers), still_there(play, defenders)
    if not (attackers and defenders):
        return
    fight = Fight(play, attackers, defenders, below=below)
    if not declared and not fight.engaged():
        name = listed(called(play, unit) for unit in by_unit(attackers))
        announce(play, f"{agreeing(name, 'does', 'do')} not get close enough to fight.", attackers)
        return
    use_up(play, fight.defender)
    if any(profile(play, element).infantry for element in defenders):
        change_unit(play, fight.defender, under_fire=True)
    if declared:
        fight.declare(declared)
    else:
        fight.run()
    offer_follow_through(play, fight)


def _take_reaction_tests(
    play: DirtPlay, units: Sequence[list[Element]], declared: Declared | None
) -> tuple[list[list[Element]], Declared | None]:
    """The units that will go in, and the result of the whole fight if one has been given."""
    willing = []
    for unit in units:
        if goes_in := declared or _passes_reaction_test(play, unit):
            declared = None if goes_in is True else goes_in
            willing.append(unit)
        else:
            play.change_all(play.state.on_table(unit[0].unit), acted=True)
    return willing, declared


def _goes_ahead(play: DirtPlay, willing: Sequence[Sequence[Element]]) -> bool:
    text = f"Not all will assault. Go on with {listed(unit[0].unit for unit in willing)}, or cancel?"
    choices = {"go-on": True, "cancel": False}
    if not (goes := play.ask(choice_question(text, choices, "go-on", owner=play.side(willing[0][0])))):
        announce(play, Ruling(verdict="The assault is cancelled.", rules=("close-assault",)), willing[0])
    return goes


def _go_in(
    play: DirtPlay, unit: Sequence[Element], defenders: Sequence[Element], declared: Declared | None, *, below: bool
) -> list[Element]:
    """Moves one unit up to the defenders. Returns those who are still ready to fight."""
    if not ((unit := still_there(play, unit)) and (defenders := still_there(play, defenders))):
        return []
    name, confidence = called(play, unit), force(play, unit[0]).confidence
    (_close_in_below if below else _charge)(play, unit, defenders)
    take_action(play, arrived := still_there(play, unit))
    play.change_all(arrived, moved=True)
    if arrived and not declared and force(play, arrived[0]).confidence > max(confidence, SHAKEN):
        announce(play, f"{name} has lost its nerve on the way in, and does not fight.", arrived)
        return []
    return arrived


def _charge_factors(play: DirtPlay, element: Element) -> float:
    return 0 if element.moved else max(2 * move_factor(play, element) - element.spent, 0)


def _check(play: DirtPlay, attackers: list[Element], defenders: list[Element], declared: Declared | None) -> None:
    first, unit, rule = attackers[0], force(play, attackers[0]), play.book.rules.close_assault
    if not any(profile(play, e).assault_chits or profile(play, e).looks_like for e in attackers):
        raise Refusal(f"{first.unit} cannot attack. Name another unit.")
    if unit.confidence > SHAKEN:
        play.breach(f"{first.unit} is {LEVELS[unit.confidence].title()}, and cannot assault.", "nerve")
    if play.state.no_offensives and has_morale(play, first.unit):
        play.breach("With the command unit just lost, nobody may assault this turn.", "rallying")
    if first.below:
        return
    suits = all(profile(play, e).role == "suit" and not footing(play.ground, e.at).deep for e in defenders)
    if is_bug(play, first) and suits:
        verdict = "Bugs assault suits only in a tunnel, a wood or a town."
        play.breach(verdict, "close-assault", cure=f"Use charge {first.unit} {defenders[0].unit}")
    gap = min(a.at.distance(d.at) for a in attackers for d in defenders)
    reach = rule.reach + max(_charge_factors(play, element) for element in attackers)
    if not declared and not within(gap, reach):
        verdict = f"{defenders[0].unit} is {inches(gap, reach)} away, and {first.unit} can assault at {inches(reach)}."
        play.breach(verdict, "close-assault")


def _passes_reaction_test(play: DirtPlay, attackers: Sequence[Element]) -> bool | Declared:
    unit, rule, name = force(play, attackers[0]), play.book.rules.close_assault, attackers[0].unit
    # A unit that has passed a test to move is not tested again for the same causes.
    causes = {} if unit.tested else standing_causes(play, attackers)
    if has_morale(play, name):
        threats = (0, rule.steady, rule.shaken)
        causes[f"assaulting while {LEVELS[unit.confidence].title()}"] = threats[min(unit.confidence, SHAKEN)]
    passes = not causes or nerve_or_result(play, Nerve.of(play, name, "reaction", causes), "it takes no combat action")
    if passes:
        change_unit(play, name, tested=True)
    return passes


def _charge(play: DirtPlay, attackers: Sequence[Element], defenders: Sequence[Element]) -> None:
    reach = play.book.rules.close_assault.reach
    apart = [a for a in attackers if not any(within(a.at.distance(d.at), reach) for d in defenders)]
    if movers := [element for element in apart if not element.moved and move_factor(play, element)]:
        move, gap = DirtMove(play, movers, factors=_charge_factors), 0 if is_bug(play, movers[0]) else _STAND_OFF
        bases = [base._replace(radius=base.radius + gap) for base in map(play.base, defenders)]
        facing = move.middle.bearing(centre(element.at for element in defenders))
        make_move(move, move.into_contact(bases), facing=facing, willing=True)


def _close_in_below(play: DirtPlay, attackers: Sequence[Element], defenders: Sequence[Element]) -> None:
    goal = min(by_tunnel_spot(defenders), key=lambda tunnel_spot: tunnel_spot.at.distance(attackers[0].at))
    apart = [e for e in attackers if not (e.moved or e.immobilised or in_contact_below(play, e.tunnel_spot, goal))]
    if apart:
        crawl(play, apart, way_to(play, apart[0], goal, defenders[0].unit))
    make_discoveries(play)


@command(
    Kind.ORDER,
    "assault WHO target:WHO [with allies:WHO] [RESULT]",
    examples=["assault w1 e", "assault a w1 kill 3 lose 1", "assault a w1 with b"],
    slots=WORDS,
)
def assault(play: DirtPlay, who: Who, target: Who, allies: Who | None = None, result: Declared | None = None) -> None:
    """Close assault: charge up to twice the move, and fight round by round until one side falls back or dies.

    It is the only way to fight in a tunnel, a wood or a town. A result stands for the whole fight, and
    `lose` gives the attacker's own dead. `break off`, as the answer for a round, ends the fight there.
    `with` names other units that activate at the same time, for a combined assault. So does a list of attackers.
    """
    if any(play.side(element) == play.side(who.models[0]) for element in target.models):
        raise Refusal(f"{target.name} is on {who.name}'s own side. Name an enemy.")
    if len({element.unit for element in target.models}) > 1:
        raise Refusal("An assault is on one unit. Name just that one.")
    first, *others = by_unit(who.models)
    if others:
        who = _party_of(play, first)
    others += by_unit(allies.models) if allies else []
    if strangers := [
        e.unit for e, *_ in others if play.side(e) != play.side(who.models[0]) or e.unit == who.models[0].unit
    ]:
        raise Refusal(f"{strangers[0]} cannot join {who.name}'s assault. After with, name other units of its side.")
    attackers = activate(play, who)
    for unit in others:
        attackers += activate_too(play, _party_of(play, unit))
    close_assault(play, list({e.name: e for e in attackers}.values()), target.models, result)


def _party_of(play: DirtPlay, unit: Sequence[Element]) -> Who:
    return Party(unit[0].unit, tuple(unit), whole=len(unit) == len(play.known.on_table(unit[0].unit)))
