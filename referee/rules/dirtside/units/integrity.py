"""Unit integrity: each unit must form one chain."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.rulings import Measurement, Ruling, mark
from referee.geometry.notation import inches
from referee.geometry.points import Point, within
from referee.mechanics.cohesion import report_cohesion
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import is_seen
from referee.rules.dirtside.units.elements import profile
from referee.rules.dirtside.vocabulary import Who

Places = Mapping[str, Point]
_CUT_OFF = 999
"""The gap between one above ground and one below, with no hole to link them."""


def linked(play: DirtPlay, unit: Sequence[Element]) -> list[Element]:
    """Those that count. The immobilised may be left behind."""
    return [element for element in unit if element.layer in ("surface", "below") and not element.immobilised]


def _apart(play: DirtPlay, one: Element, other: Element, places: Places) -> float:
    """A chain runs through an open hole. Between two that the players can see, it must be one that they know of."""
    a, b = places.get(one.name, one.at), places.get(other.name, other.at)
    if one.below == other.below:
        return math.dist(a, b)
    unseen = not (is_seen(play.state, one) and is_seen(play.state, other))
    holes = (hole.at for hole in play.state.holes if hole.open and (hole.found or unseen))
    return min((a.distance(hole) + hole.distance(b) for hole in holes), default=_CUT_OFF)


def _links(play: DirtPlay, elements: Sequence[Element], places: Places) -> list[tuple[Element, Element, float]]:
    """The shortest links that join them all: each element after the first, the one that it joins, and the gap."""
    if len({element.below for element in elements}) == 1:
        links = _links_between(tuple([places.get(element.name, element.at) for element in elements]))
    else:
        links = _shortest_links(len(elements), lambda i, j: _apart(play, elements[i], elements[j], places))
    return [(elements[i], elements[j], gap) for i, j, gap in links]


@lru_cache(maxsize=1024)
def _links_between(points: tuple[Point, ...]) -> list[tuple[int, int, float]]:
    """Cached, as every view asks of every unit, and most have not moved."""
    return _shortest_links(len(points), lambda i, j: math.dist(points[i], points[j]))


def _shortest_links(count: int, gap: Callable[[int, int], float]) -> list[tuple[int, int, float]]:
    nearest, links, joined = dict.fromkeys(range(1, count), (math.inf, 0)), [], 0
    while nearest:
        for i, (least, _) in nearest.items():
            if (apart := gap(i, joined)) < least:
                nearest[i] = (apart, joined)
        joined = min(nearest, key=nearest.__getitem__)
        apart, other = nearest.pop(joined)
        links.append((joined, other, apart))
    return links


class Chain:
    """A unit as it stands, or as it would with some of its elements at other places."""

    def __init__(self, play: DirtPlay, unit: Sequence[Element], places: Places | None = None) -> None:
        counted, places = linked(play, unit), places or {}
        kinds = play.book.profiles
        carriers = [element for element in counted if kinds[element.profile].seats]
        troops = [element for element in counted if not kinds[element.profile].seats] if carriers else counted
        self.links: list[tuple[Element, Element, float, float]] = []
        for part in filter(None, (troops, carriers)):
            limit = max(kinds[name].integrity for name in {element.profile for element in part})
            self.links += [(one, other, gap, limit) for one, other, gap in _links(play, part, places)]
        if troops and carriers:
            pairs = ((carrier, team, _apart(play, carrier, team, places)) for carrier in carriers for team in troops)
            self.links.append((*min(pairs, key=lambda pair: pair[2]), play.book.rules.integrity.carriers))
        self._counted = counted

    @property
    def breaks(self) -> list[tuple[Element, Element, float, float]]:
        return [link for link in self.links if not within(link[2], link[3])]

    @property
    def excess(self) -> float:
        """How much closing up it needs."""
        return math.fsum(gap - limit for _, _, gap, limit in self.breaks)

    @property
    def out(self) -> list[Element]:
        """Those outside its largest group."""
        if not self.breaks:
            return []
        groups = {element.name: {element.name} for element in self._counted}
        for one, other, gap, limit in self.links:
            if within(gap, limit):
                joined = groups[one.name] | groups[other.name]
                groups |= dict.fromkeys(joined, joined)
        largest = max(groups.values(), key=len)
        return [element for element in self._counted if element.name not in largest]


def integrity_ruling(play: DirtPlay, unit: Sequence[Element]) -> Ruling:
    chain, name = Chain(play, unit), unit[0].unit
    gaps = listed(
        f"{a.name} is {inches(gap, limit) if gap < _CUT_OFF else 'cut off'} from {b.name}"
        for a, b, gap, limit in chain.breaks[:3]
    )
    limit = chain.breaks[0][3] if chain.breaks else profile(play, unit[0]).integrity
    return Ruling(
        verdict=f"{name} is disorganised: {gaps}, over {inches(limit)}."
        if chain.breaks
        else f"{name} has integrity, in one chain with links of {inches(limit)} or less.",
        rules=("integrity",),
        measurements=tuple(
            Measurement(
                what=f"{a.name} to {b.name}",
                value=gap,
                limit=most,
                ends=(a.name, b.name) if not (a.below or b.below) else (),
            )
            for a, b, gap, most in chain.breaks or sorted(chain.links, key=lambda link: -link[2])[:4]
            if gap < _CUT_OFF
        ),
        marks=(
            *(mark("blocked", a.at, b.at) for a, b, _, _ in chain.breaks),
            *(mark("victim", element.at, label=element.name) for element in chain.out[:6]),
        ),
    )


@command(Kind.LOOK, "cohesion [WHO]", aliases=["integrity"], examples=["cohesion", "cohesion a"])
def cohesion(play: DirtPlay, who: Who | None = None) -> None:
    """Unit integrity: who is outside the unit's largest chain."""
    all_well = Ruling(verdict="Every unit has integrity.", rules=("integrity",))
    report_cohesion(play, who, lambda unit: Chain(play, unit).out, integrity_ruling, all_well)
