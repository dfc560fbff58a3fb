"""Activations: whose go it is, and what each element has left to do."""

from collections.abc import Sequence

from referee.chance.dice import D6
from referee.common.errors import Refusal
from referee.common.wording import agreeing
from referee.engine.activations import require_game_on, require_one_unit
from referee.engine.audience import PUBLIC
from referee.engine.names import Party
from referee.engine.parties import called, enemy_of, names, side_title
from referee.engine.questions import rolls_question
from referee.engine.rulings import Ruling, rolled
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.elements import change_unit, role
from referee.rules.dirtside.integrity import Chain
from referee.rules.dirtside.knowledge import announce, audience_for, is_seen
from referee.rules.dirtside.state import Battle, DirtState, Element


def ready_units(battle: Battle, state: DirtState, side: str) -> list[str]:
    """Those yet to activate. A Brain has nothing to do in the ordinary way, so it is not waited for."""
    idle = (e for e in state.on_table() if not e.activated and state.units[e.unit].side == side)
    return list(dict.fromkeys(element.unit for element in idle if role(battle, element) != "brain"))


def units_due(battle: Battle, state: DirtState, side: str) -> list[str]:
    return [unit for unit in ready_units(battle, state, side) if not state.units[unit].waiting]


def side_to_act(battle: Battle, state: DirtState) -> str | None:
    sides = (state.up, enemy_of(battle, state.up)) if state.up else ()
    return next((side for side in sides if units_due(battle, state, side)), None)


def activate(battle: Battle, who: Party[Element]) -> list[Element]:
    """Starts or continues the activation of a party's unit. A whole unit brings those that are out of sight."""
    require_game_on(battle)
    require_one_unit(who.models)
    unit = battle.state.on_table(who.models[0].unit)
    if not any(element.name in battle.state.active for element in unit):
        _begin(battle, unit)
    return [battle.latest(element) for element in (unit if who.whole else who.models)]


def _begin(battle: Battle, unit: Sequence[Element]) -> None:
    state, name, side = battle.state, unit[0].unit, battle.side(unit[0])
    if not battle.scenario.free_play:
        if any(strike.due or side != BUGS for strike in state.strikes):
            battle.breach("Called fire must land before another unit acts.", "spotting", cure="Type next")
        # Hidden units are left out of this, or the warning would give them away.
        due = side_to_act(battle, battle.public)
        if all(element.activated for element in unit):
            announce(battle, f"Out of order: {name}'s activation had ended.", unit[:1], "warning")
        else:
            if due == state.up != side and not state.chooser:
                announce(
                    battle, f"Out of order: the {side_title(battle, state.up)} were due to act.", unit[:1], "warning"
                )
            battle.update(up=enemy_of(battle, side), chooser="")
    end_activation(battle)
    if side == BUGS and state.strikes:
        battle.update(strikes=tuple(strike.but(due=True) for strike in state.strikes))
    battle.update(active=tuple(element.name for element in unit))
    if fresh := [element for element in unit if not element.activated]:
        battle.change_all(fresh, activated=True, evading=False)
        change_unit(battle, name, waiting=False)
        _repair(battle, [element for element in fresh if element.systems_down])


def end_activation(battle: Battle) -> None:
    state = battle.state
    for unit in {state.models[name].unit for name in state.active if name in state.models}:
        change_unit(battle, unit, under_fire=False)
    battle.update(active=())


def use_up(battle: Battle, unit: str) -> None:
    """It loses whatever is left of its activation."""
    battle.change_all(battle.state.on_table(unit), activated=True, moved=True, acted=True)
    change_unit(battle, unit, waiting=False)


def _repair(battle: Battle, down: Sequence[Element]) -> None:
    if battle.state.options["repairs"] == "off":
        return
    needs = battle.book.rules.repairs.needs
    for seen in (True, False):
        if some := [element for element in down if is_seen(battle.state, element) == seen]:
            pools, what = [D6] * len(some), f"Repairs to {names(some)}, on {needs}+"
            ask = rolls_question(battle.streams, what, pools)
            throws = battle.ask(ask) if seen else [battle.streams.roll(pool, "secret") for pool in pools]
            mended = [element for element, throw in zip(some, throws, strict=True) if throw.total >= needs]
            battle.change_all(mended, systems_down=False)
            ruling = Ruling(
                verdict=f"Systems repaired: {names(mended)}." if mended else f"Systems still down: {names(some)}.",
                rules=("repairs",),
                rolls=tuple(rolled(element.name, D6, throw) for element, throw in zip(some, throws, strict=True)),
            )
            announce(battle, ruling, some)


def free_to_act(battle: Battle, elements: Sequence[Element], name: str) -> list[Element]:
    """Those that can take a combat action. If there are none, that is a breach."""
    if not elements:
        raise Refusal(f"{name} has nobody who can do that. Name another unit.")
    unit = elements[0].unit
    if battle.state.units[unit].dropped and Chain(battle, battle.state.on_table(unit)).breaks:
        battle.breach(f"{unit} must regain its integrity after the drop.", "drops", cure=f"Type close {unit}")
    for hindrance, verbs, why, rule in (
        ("acted", ("has", "have"), "already taken a combat action this turn", "actions"),
        ("systems_down", ("has", "have"), "systems down", "damage"),
        ("travelling", ("is", "are"), "in travel mode", "movement"),
        ("evading", ("is", "are"), "evading", "evading"),
    ):
        if not (free := [element for element in elements if not getattr(element, hindrance)]):
            battle.breach(f"{agreeing(name, *verbs)} {why}.", rule)
        elements = free or elements
    return list(elements)


def take_action(battle: Battle, elements: Sequence[Element]) -> None:
    """An element that has begun its move cannot go on with it afterwards."""
    elements = [battle.latest(element) for element in elements]
    battle.change_all([element for element in elements if element.spent or element.turned], moved=True)
    battle.change_all(elements, acted=True)


def free_to_move(battle: Battle, elements: Sequence[Element], name: str) -> list[Element]:
    """Those that still have their move."""
    placed = [element for element in elements if element.layer in ("surface", "below")]
    if not placed:
        raise Refusal(f"{name} is being carried, or is off the table. Move its carrier, or unload it.")
    mobile = [element for element in placed if battle.book.profiles[element.profile].move]
    if not mobile:
        raise Refusal(f"{name} cannot move by itself. Have it carried, or use place to correct where it is.")
    if all(element.immobilised for element in mobile):
        battle.breach(f"{agreeing(name, 'is', 'are')} immobilised.", "damage")
        return mobile
    mobile = [element for element in mobile if not element.immobilised]
    if all(element.moved for element in mobile):
        battle.breach(f"{agreeing(name, 'has', 'have')} already moved this turn.", "actions")
        battle.change_all(mobile, spent=0.0)
        return [battle.latest(element) for element in mobile]
    return [element for element in mobile if not element.moved]


def says(battle: Battle, elements: Sequence[Element], singular: str, plural: str) -> str:
    """Their name with its verb. In public, only those that can be seen are named."""
    seen = [element for element in elements if audience_for(battle, [element]) == PUBLIC]
    return agreeing(called(battle, seen or elements), singular, plural)
