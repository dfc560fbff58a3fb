"""Activations: whose go it is, and what each element has left to do."""

from collections.abc import Sequence

from referee.chance.dice import D6
from referee.common.errors import Refusal
from referee.common.wording import agreeing
from referee.engine.audience import PUBLIC
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.commands.rights import side_to_play
from referee.engine.parties import called, enemy_of, names, side_title
from referee.engine.rulings import Roll, Ruling, rolled
from referee.engine.speech import opening, pointed_out
from referee.mechanics.activations import alternate, require_one_unit, side_to_act
from referee.mechanics.turns import require_game_on
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.state import DirtPlay, DirtState, Element
from referee.rules.dirtside.underground.knowledge import announce, audience_for, in_sight, is_seen, with_verb
from referee.rules.dirtside.underground.numbering import keep_typed_numbers
from referee.rules.dirtside.units.elements import change_unit, role
from referee.rules.dirtside.units.integrity import Chain
from referee.rules.dirtside.units.rolls import roll_for_each
from referee.rules.dirtside.vocabulary import Who


def ready_units(play: DirtPlay, state: DirtState, side: str) -> list[str]:
    """Those yet to activate. A Brain has nothing to do in the ordinary way, so it is not waited for."""
    idle = (e for e in state.on_table() if not e.activated and state.units[e.unit].side == side)
    return list(dict.fromkeys(element.unit for element in idle if role(play, element) != "brain"))


def units_due(play: DirtPlay, state: DirtState, side: str) -> list[str]:
    return [unit for unit in ready_units(play, state, side) if not state.units[unit].waiting]


def side_due(play: DirtPlay, state: DirtState) -> str | None:
    """The side to act, counting only the units in this state."""
    return side_to_act(play, lambda play, side: units_due(play, state, side))


def activate(play: DirtPlay, who: Party[Element]) -> list[Element]:
    """Starts or continues the activation of a party's unit. A whole unit brings those that are out of sight."""
    require_game_on(play)
    require_one_unit(who.models)
    keep_typed_numbers(play, who)
    unit = play.state.on_table(who.models[0].unit)
    if not any(element.name in play.state.active for element in unit):
        _begin(play, unit)
    return [play.latest(element) for element in (unit if who.whole else who.models)]


def _begin(play: DirtPlay, unit: Sequence[Element]) -> None:
    state, side = play.state, play.side(unit[0])
    if not play.scenario.free_play:
        if any(strike.due or side != BUGS for strike in state.strikes):
            play.breach("Called fire must land before another unit acts.", "spotting", cure="Type next")
        # Hidden units are left out of this, or the warning would give them away.
        due = state.up if side_due(play, play.public) == state.up and not state.chooser else None
        if alternate(play, unit, due, audience_for(play, unit[:1])):
            play.update(chooser="")
    end_activation(play)
    if side == BUGS and state.strikes:
        play.update(strikes=tuple(strike.but(due=True) for strike in state.strikes))
    _make_active(play, unit)


def activate_too(play: DirtPlay, who: Party[Element]) -> list[Element]:
    """Brings another unit into the activation that is under way."""
    keep_typed_numbers(play, who)
    unit = play.state.on_table(who.models[0].unit)
    if not any(element.name in play.state.active for element in unit):
        if any(element.activated for element in unit):
            play.breach(f"{unit[0].unit} has already activated this turn.", "activation")
        _make_active(play, unit)
    return [play.latest(element) for element in (unit if who.whole else who.models)]


def _make_active(play: DirtPlay, unit: Sequence[Element]) -> None:
    play.update(active=(*play.state.active, *(element.name for element in unit)))
    if fresh := [element for element in unit if not element.activated]:
        play.change_all(fresh, activated=True, evading=False)
        change_unit(play, unit[0].unit, waiting=False)
        _repair(play, [element for element in fresh if element.systems_down])


def end_activation(play: DirtPlay) -> None:
    state = play.state
    for unit in {state.models[name].unit for name in state.active if name in state.models}:
        change_unit(play, unit, under_fire=False)
    play.update(active=())


def use_up(play: DirtPlay, unit: str) -> None:
    """It loses whatever is left of its activation."""
    play.change_all(play.state.on_table(unit), activated=True, moved=True, acted=True)
    change_unit(play, unit, waiting=False)


def _repair(play: DirtPlay, down: Sequence[Element]) -> None:
    if play.state.options["repairs"] == "off":
        return
    needs = play.book.rules.repairs.needs
    for seen in (True, False):
        if some := [element for element in down if is_seen(play.state, element) == seen]:
            mended, rolls = _roll_repairs(play, some, needs, seen=seen)
            play.change_all(mended, systems_down=False)
            who = pointed_out(play, mended or some, audience_for(play, some))
            verdict = f"Systems {'repaired' if mended else 'still down'}: {who}."
            announce(play, Ruling(verdict=verdict, rules=("repairs",), rolls=rolls), some)


def _roll_repairs(
    play: DirtPlay, down: Sequence[Element], needs: int, *, seen: bool
) -> tuple[list[Element], tuple[Roll, ...]]:
    if seen:
        text = (
            f"repairs to {in_sight(play, down)}. Roll a die for each: {needs} or more mends it. Or say who is mended."
        )
        return roll_for_each(play, down, [needs] * len(down), f"Repairs to {names(down)}, on {needs}+", text)
    throws = [(element, play.streams.roll(D6, "secret")) for element in down]
    mended = [element for element, throw in throws if throw.total >= needs]
    return mended, tuple(rolled(element.name, D6, throw) for element, throw in throws)


def free_to_act(play: DirtPlay, elements: Sequence[Element], name: str) -> list[Element]:
    """Those that can take a combat action. If there are none, that is a breach."""
    if not elements:
        raise Refusal(f"{name} has nobody who can do that. Name another unit.")
    unit = elements[0].unit
    if play.state.units[unit].dropped and Chain(play, play.state.on_table(unit)).breaks:
        play.breach(f"{unit} must regain its integrity after the drop.", "drops", cure=f"Type close {unit}")
    for hindrance, verbs, why, rule in (
        ("acted", ("has", "have"), "already taken a combat action this turn", "actions"),
        ("systems_down", ("has", "have"), "systems down", "damage"),
        ("travelling", ("is", "are"), "in travel mode", "movement"),
        ("evading", ("is", "are"), "evading", "evading"),
    ):
        if not (free := [element for element in elements if not getattr(element, hindrance)]):
            play.breach(f"{agreeing(name, *verbs)} {why}.", rule)
        elements = free or elements
    return list(elements)


def take_action(play: DirtPlay, elements: Sequence[Element]) -> None:
    """An element that has begun its move cannot go on with it afterwards."""
    elements = [play.latest(element) for element in elements]
    play.change_all([element for element in elements if element.spent or element.turned], moved=True)
    play.change_all(elements, acted=True)


def hurry(play: DirtPlay, elements: Sequence[Element]) -> list[Element]:
    """For a move of a stated length. Those whose fire was declared have their whole move for it."""
    play.change_all([element for element in elements if element.may_hurry], steady=False, may_hurry=False)
    return [play.latest(element) for element in elements]


def free_to_move(play: DirtPlay, elements: Sequence[Element], name: str) -> list[Element]:
    """Those that still have their move."""
    placed = [element for element in elements if element.layer in ("surface", "below")]
    if not placed:
        raise Refusal(f"{name} is being carried, or is off the table. Move its carrier, or unload it.")
    mobile = [element for element in placed if play.book.profiles[element.profile].move]
    if not mobile:
        raise Refusal(f"{name} cannot move by itself. Have it carried, or use place to correct where it is.")
    if all(element.immobilised for element in mobile):
        play.breach(f"{agreeing(name, 'is', 'are')} immobilised.", "damage")
        return mobile
    mobile = [element for element in mobile if not element.immobilised]
    if all(element.moved for element in mobile):
        play.breach(f"{agreeing(name, 'has', 'have')} already moved this turn.", "actions")
        play.change_all(mobile, spent=0.0)
        return [play.latest(element) for element in mobile]
    return [element for element in mobile if not element.moved]


def name_and_verb(play: DirtPlay, elements: Sequence[Element], singular: str, plural: str) -> str:
    """Their name with its verb. In public, only those that can be seen are named."""
    seen = [element for element in elements if audience_for(play, [element]) == PUBLIC]
    return with_verb(opening(in_sight(play, seen)) if seen else called(play, elements), singular, plural)


@command(Kind.ORDER, "hold WHO", examples=["hold b"])
def hold(play: DirtPlay, who: Who) -> None:
    """Use a unit's activation to do nothing. It sheds its Under Fire marker."""
    activate(play, who)
    announce(play, f"{name_and_verb(play, who.models, 'holds', 'hold')}.", who.models[:1])


@command(Kind.ORDER, "pass", by=side_to_play)
def pass_(play: DirtPlay) -> None:
    """Let the other side activate next. A side may pass only while it has fewer units yet to act."""
    require_game_on(play)
    state = play.public
    if not (side := state.up or side_due(play, state)) or play.scenario.free_play:
        raise Refusal("It is nobody's go in particular. Give any unit an order, or type next.")
    other = enemy_of(play, side)
    ours, theirs = (len(ready_units(play, state, which)) for which in (side, other))
    if ours and ours >= theirs and not state.chooser:
        verdict = f"The {side_title(play, side)} have {ours} yet to act, against {theirs}, and cannot pass."
        play.breach(verdict, "passing")
    end_activation(play)
    strikes = tuple(strike.but(due=strike.due or side == BUGS) for strike in state.strikes)
    play.update(up=other, chooser="", strikes=strikes)
    announce(play, Ruling(verdict=f"The {side_title(play, side)} pass.", rules=("passing",)))
