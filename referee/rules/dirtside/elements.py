"""What an element and its unit are, and can do."""

from collections.abc import Iterable
from typing import Any

from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.profiles import DirtProfile
from referee.rules.dirtside.state import Battle, Element, Force
from referee.table.edges import nearest_on
from referee.table.geometry import Point, within


def profile(battle: Battle, element: Element) -> DirtProfile:
    return battle.book.profiles[element.profile]


def role(battle: Battle, element: Element) -> str:
    return battle.book.profiles[element.profile].role


def with_role(battle: Battle, elements: Iterable[Element], wanted: str) -> list[Element]:
    return [element for element in elements if role(battle, element) == wanted]


def is_bug(battle: Battle, element: Element) -> bool:
    return battle.side(element) == BUGS


def humans(battle: Battle) -> list[Element]:
    units = battle.state.units
    return [element for element in battle.state.on_table() if units[element.unit].side != BUGS]


def on_layer(elements: Iterable[Element], layer: str) -> list[Element]:
    return [element for element in elements if element.layer == layer]


def force(battle: Battle, element: Element) -> Force:
    return battle.state.units[element.unit]


def change_unit(battle: Battle, name: str, **changes: Any) -> None:
    units = battle.state.units
    if any(getattr(units[name], field) != value for field, value in changes.items()):
        battle.update(units={**units, name: units[name].but(**changes)})


def acts_damaged(battle: Battle, element: Element) -> bool:
    return element.damaged or (battle.state.leaderless and is_bug(battle, element))


def move_factor(battle: Battle, element: Element) -> float:
    if element.immobilised:
        return 0
    return profile(battle, element).move / (2 if acts_damaged(battle, element) else 1)


def factors_left(battle: Battle, element: Element) -> float:
    return max(move_factor(battle, element) / (2 if element.steady else 1) - element.spent, 0)


def weapons_of(battle: Battle, element: Element, called: str | None = None) -> list[str]:
    """With `called`, only those that answer to that name."""
    weapons = battle.book.weapons
    return [name for name in profile(battle, element).weapons if called in (None, name, *weapons[name].roles)]


def leader_of(battle: Battle, unit: Iterable[Element]) -> Element:
    return max(unit, key=lambda element: profile(battle, element).commands)


def load_of(battle: Battle, carrier: Element) -> list[Element]:
    return [element for element in battle.state.on_table() if element.carrier == carrier.name]


def is_exposed(battle: Battle, element: Element) -> bool:
    """Whether it can be hit on the surface. A Brain can while it is carried; a passenger cannot."""
    if element.layer == "carried":
        return not element.below and role(battle, element) == "brain"
    return element.layer == "surface"


def touching(battle: Battle, one: Element, other: Element) -> bool:
    """On the surface."""
    return within(battle.base(one).gap(battle.base(other)), battle.book.rules.worker_contact.gap)


def from_baseline(battle: Battle, side: str, point: Point) -> float:
    return point.distance(baseline_point(battle, side, point))


def baseline_point(battle: Battle, side: str, point: Point) -> Point:
    return nearest_on(battle.ground, battle.scenario.baseline(side), point)


def house_topics(battle: Battle, elements: Iterable[Element]) -> list[str]:
    """Their profiles, where the user's rules have made or changed them and the type is no secret."""
    known = (element for element in elements if element.revealed or not profile(battle, element).looks_like)
    return [element.profile for element in known if profile(battle, element).is_the_users]
