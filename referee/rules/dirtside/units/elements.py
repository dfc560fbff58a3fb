"""What an element and its unit are, and can do."""

from collections.abc import Iterable
from typing import Any

from referee.geometry.edges import Edge, nearest_on
from referee.geometry.points import Point, within
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.scenario import DirtScenario
from referee.rules.dirtside.state import DirtPlay, Element, Force
from referee.rules.dirtside.units.profiles import DirtProfile


def profile(play: DirtPlay, element: Element) -> DirtProfile:
    return play.book.profiles[element.profile]


def role(play: DirtPlay, element: Element) -> str:
    return play.book.profiles[element.profile].role


def with_role(play: DirtPlay, elements: Iterable[Element], wanted: str) -> list[Element]:
    return [element for element in elements if role(play, element) == wanted]


def is_bug(play: DirtPlay, element: Element) -> bool:
    return play.side(element) == BUGS


def humans(play: DirtPlay) -> list[Element]:
    units = play.state.units
    return [element for element in play.state.on_table() if units[element.unit].side != BUGS]


def on_layer(elements: Iterable[Element], layer: str) -> list[Element]:
    return [element for element in elements if element.layer == layer]


def by_unit(elements: Iterable[Element]) -> list[list[Element]]:
    units: dict[str, list[Element]] = {}
    for element in elements:
        units.setdefault(element.unit, []).append(element)
    return list(units.values())


def force(play: DirtPlay, element: Element) -> Force:
    return play.state.units[element.unit]


def change_unit(play: DirtPlay, name: str, **changes: Any) -> None:
    units = play.state.units
    if any(getattr(units[name], field) != value for field, value in changes.items()):
        play.update(units={**units, name: units[name].but(**changes)})


def acts_damaged(play: DirtPlay, element: Element) -> bool:
    return element.damaged or (play.state.leaderless and is_bug(play, element))


def move_factor(play: DirtPlay, element: Element) -> float:
    if element.immobilised:
        return 0
    return profile(play, element).move / (2 if acts_damaged(play, element) else 1)


def factors_left(play: DirtPlay, element: Element) -> float:
    return max(move_factor(play, element) / (2 if element.steady else 1) - element.spent, 0)


def weapons_of(play: DirtPlay, element: Element, called: str | None = None) -> list[str]:
    """With `called`, only those that answer to that name."""
    weapons = play.book.weapons
    return [name for name in profile(play, element).weapons if called in (None, name, *weapons[name].roles)]


def is_one_of(play: DirtPlay, weapon: str, kinds: Iterable[str]) -> bool:
    """Whether the weapon answers to any of these names."""
    return not {weapon, *play.book.weapons[weapon].roles}.isdisjoint(kinds)


def has_smoke(play: DirtPlay, element: Element) -> bool:
    """A puff lasts to the end of its next activation."""
    age, is_done = play.state.turn - element.smoke_laid, element.activated and element.name not in play.state.active
    return bool(element.smoke_laid) and (age == 0 or (age == 1 and not is_done))


def leader_of(play: DirtPlay, unit: Iterable[Element]) -> Element:
    return max(unit, key=lambda element: profile(play, element).commands)


def load_of(play: DirtPlay, carrier: Element) -> list[Element]:
    return [element for element in play.state.on_table() if element.carrier == carrier.name]


def is_exposed(play: DirtPlay, element: Element) -> bool:
    """Whether it can be hit on the surface. A Brain can while it is carried; a passenger cannot."""
    if element.layer == "carried":
        return not element.below and role(play, element) == "brain"
    return element.layer == "surface"


def touching(play: DirtPlay, one: Element, other: Element) -> bool:
    """For two that are on the surface."""
    return within(play.base(one).gap(play.base(other)), play.book.rules.worker_contact.gap)


def battle(play: DirtPlay) -> DirtScenario:
    """The scenario, with any changes that the umpire has made to the kind of battle."""
    return play.scenario.but(**dict(play.state.terms)) if play.state.terms else play.scenario


def baseline(play: DirtPlay, side: str) -> Edge:
    return battle(play).baseline(side)


def from_baseline(play: DirtPlay, side: str, point: Point) -> float:
    return point.distance(baseline_point(play, side, point))


def baseline_point(play: DirtPlay, side: str, point: Point) -> Point:
    return nearest_on(play.ground, baseline(play, side), point)


def house_topics(play: DirtPlay, elements: Iterable[Element]) -> list[str]:
    """Their profiles, where the user's rules have made or changed them and the type is no secret."""
    known = (element for element in elements if element.revealed or not profile(play, element).looks_like)
    return [element.profile for element in known if profile(play, element).is_the_users]
