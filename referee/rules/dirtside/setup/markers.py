"""The markers and items that the umpire can correct."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from referee.common.errors import Refusal
from referee.engine.forces import stand_clear
from referee.mechanics.markers import Counter, Marker, change_units, item_commands, marker_commands, on_models, on_units
from referee.rules.dirtside.combat.nukes import nukes_left
from referee.rules.dirtside.setup.corrections import arm_a_worker, swap_pack
from referee.rules.dirtside.state import LEVELS, NEW_TURN, DirtPlay, Element
from referee.rules.dirtside.units.elements import (
    baseline_point,
    by_unit,
    change_unit,
    force,
    is_bug,
    profile,
    with_role,
)

T = TypeVar("T")


def _off_table(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
    if len(with_role(play, elements, "brain")) < len(elements):
        raise Refusal("Only a Brain can be off the table. Use remove for anything else.")
    for brain in (element for element in elements if element.off_table != on):
        edge = baseline_point(play, play.side(brain), brain.at)
        stand_clear(play, [play.change(brain, off_table=on, below=False, tunnel="", carrier="", at=edge)])


def _grade(**changes: object) -> Marker:
    """A level of confidence or a quality, which only another can replace."""

    def switch(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
        if not on:
            raise Refusal(f"A unit is always at some level and quality. Use mark to give {elements[0].unit} another.")
        if not (humans := [element for element in elements if not is_bug(play, element)]):
            raise Refusal("Bugs have no confidence, and all share one quality. Change that with set bug-quality.")
        change_units(play, humans, **changes)

    return Marker(switch)


def _activated(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
    """Taking it off gives back the whole turn."""
    if on:
        play.change_all(elements, activated=True, moved=True, acted=True)
        return
    play.change_all(elements, **NEW_TURN)
    change_units(play, elements, tested=False, has_dug=False)
    names = {element.name for element in elements}
    play.update(active=tuple(name for name in play.state.active if name not in names))


def _moved(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
    play.change_all(elements, moved=on, **({} if on else {"spent": 0.0, "turned": False, "travelling": False}))


def _acted(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
    play.change_all(elements, acted=on, **({} if on else {"steady": False, "may_hurry": False}))


def _directed(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
    """The Brain's one direction of the turn goes with it."""
    for name in {unit for element in elements for unit in (element.unit, force(play, element).brain) if unit}:
        change_unit(play, name, directed=on)


def _set_nukes(play: DirtPlay, elements: Sequence[Element], number: int) -> None:
    if not (suit := next((element for element in elements if profile(play, element).nukes), None)):
        raise Refusal("Only a suit with a pack has a number of nukes. Use give with pack or nuke.")
    play.change(suit, nukes_fired=profile(play, suit).nukes - number)


def _pack(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
    if is_bug(play, elements[0]):
        raise Refusal("A worker carries one nuke, and no pack. Say nuke.")
    swap_pack(play, elements, on=on)


def _nuke(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
    if is_bug(play, elements[0]):
        arm_a_worker(play, elements, on=on)
        return
    left = sum(nukes_left(play, element) for element in elements)
    if not (on or left):
        raise Refusal(f"{elements[0].unit} has no nuke. Name a squad that has.")
    if not any(profile(play, element).nukes for element in elements):
        elements = [swap_pack(play, elements, on=True)]
    _set_nukes(play, elements, left + 1 if on else left - 1)


def _unit_by_unit(
    change: Callable[[DirtPlay, Sequence[Element], T], None],
) -> Callable[[DirtPlay, Sequence[Element], T], None]:
    def for_each(play: DirtPlay, elements: Sequence[Element], value: T) -> None:
        for unit in by_unit(elements):
            change(play, unit, value)

    return for_each


_MARKERS: dict[str, Marker | Counter] = {
    "damaged": on_models("damaged"),
    "immobilised": Marker(on_models("immobilised").switch, spellings=("immobilized",)),
    "systems-down": on_models("systems_down"),
    "dug-in": on_models("dug_in"),
    "hull-down": on_models("hull_down"),
    "turret-down": on_models("turret_down"),
    "evading": on_models("evading"),
    "travelling": on_models("travelling"),
    "activated": Marker(_activated),
    "moved": Marker(_moved),
    "acted": Marker(_acted),
    "revealed": on_models("revealed"),
    "off-table": Marker(_off_table),
    "under-fire": on_units("under_fire"),
    "waiting": on_units("waiting"),
    "tested": on_units("tested"),
    "dropped": on_units("dropped"),
    "directed": Marker(_directed),
    "headquarters": on_units("headquarters"),
    **{level: _grade(confidence=number) for number, level in enumerate(LEVELS)},
    "regular": _grade(quality="regular"),
    "veteran": _grade(quality="veteran"),
    "leadership": Counter(lambda play, elements, number: change_units(play, elements, leadership=number), 1, 3),
    "nukes": Counter(_unit_by_unit(_set_nukes), 0, 20),
}
_ABOUT = """For elements: damaged, immobilised, systems-down, dug-in, hull-down, turret-down, evading, travelling,
revealed, and off-table for a Brain; and for this turn, activated, moved and acted. For units: under-fire, headquarters,
waiting (for opportunity fire), tested (its reaction), dropped, directed, a level of confidence, regular or veteran,
leadership 1 to 3, and the number of nukes in its pack."""
_ITEMS = {"nuke": _unit_by_unit(_nuke), "pack": _unit_by_unit(_pack)}

COMMANDS = [
    *marker_commands(_MARKERS, _ABOUT, "a.2 damaged", "b shaken", "a veteran", "a leadership 1", "e hull-down"),
    *item_commands(
        lambda play: _ITEMS, "A squad can have a `pack`, or one more `nuke`. A worker carries one `nuke`.", "a nuke"
    ),
]
