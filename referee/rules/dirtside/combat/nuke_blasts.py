"""What a nuke does, on the surface or in a tunnel."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.common.wording import counted, listed, natural
from referee.engine import speech
from referee.engine.audience import PUBLIC
from referee.engine.builtin.layout import lay_terrain, replace_fixture
from referee.engine.rulings import Mark, Measurement, Ruling, mark
from referee.engine.speech import unit_named
from referee.geometry.points import Point, within
from referee.geometry.terrain import Terrain
from referee.geometry.tunnels import JOINED, Section, TunnelSpot
from referee.mechanics.declared_results import Declared, Tally
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.combat.attacks import blast_draw
from referee.rules.dirtside.combat.casualties import apply_harms, kill
from referee.rules.dirtside.combat.damage import ALL_COLOURS, Draw, Harm
from referee.rules.dirtside.combat.declared_results import declared_result, failed_in
from referee.rules.dirtside.combat.hits import Hit, announce_harms, draw_chits
from referee.rules.dirtside.combat.sighting import any_sees
from referee.rules.dirtside.morale.confidence import Causes, Nerve, has_morale, take_tests_after_losses
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import DirtPlay, DirtState, Element
from referee.rules.dirtside.underground.knowledge import announce_first, in_sight, is_seen
from referee.rules.dirtside.underground.network import hole_at, network
from referee.rules.dirtside.units.elements import is_exposed, profile


class Zones(NamedTuple):
    """Who is in each, nearest first."""

    inner: list[Element]
    middle: list[Element]
    outer: list[Element]

    @property
    def victims(self) -> list[Element]:
        return [*self.inner, *self.middle, *self.outer]


def radii(play: DirtPlay) -> tuple[float, float, float]:
    rule, share = play.book.rules.nukes, 0.5 if play.state.options["nuke-zones"] == "diameters" else 1
    return rule.inner * share, rule.middle * share, rule.outer * share


def zones_about(play: DirtPlay, centre: Point) -> Zones:
    zones, limits = Zones([], [], []), radii(play)
    near = (e for e in play.state.on_table() if within(e.at.distance(centre), limits[-1]) and is_exposed(play, e))
    for element in sorted(near, key=lambda e: (round(e.at.distance(centre), 6), natural(e.name))):
        zones[sum(not within(element.at.distance(centre), limit) for limit in limits[:2])].append(element)
    return zones


def zone_marks(play: DirtPlay, centre: Point) -> list[Mark]:
    return [mark("template", centre, radius=radius) for radius in radii(play)]


def nuke_draw(play: DirtPlay, element: Element, zone: str) -> Draw | None:
    """None where it is destroyed with no draw."""
    rule, kind = play.book.rules.nukes, profile(play, element)
    if zone == "inner" or (zone == "middle" and kind.infantry):
        return None
    valid = rule.dug_in if zone == "outer" and element.dug_in else ALL_COLOURS
    return blast_draw(play, element, rule.middle_chits if zone == "middle" else rule.outer_chits, valid)


def holes_closed_by(play: DirtPlay, centre: Point) -> list[BugHole]:
    return [hole for hole in play.state.holes if hole.open and within(hole.at.distance(centre), radii(play)[0])]


def close_holes(play: DirtPlay, holes: Sequence[BugHole], rule: str) -> None:
    """One that has not been found closes unseen."""
    for hole in holes:
        replace_fixture(play, hole.name, hole.but(open=False))
        ruling = Ruling(verdict=f"{hole.name} is closed.", rules=(rule,))
        speech.announce(play, ruling, "warning", PUBLIC if hole.found else BUGS)


def surface_burst(play: DirtPlay, centre: Point, side: str, declared: Declared | None = None) -> None:
    before, zones = play.state, zones_about(play, centre)
    draws = [(e, nuke_draw(play, e, zone)) for zone, elements in zones._asdict().items() for e in elements]
    doomed = [element for element, draw in draws if not draw]
    causes = _nuke_causes(play, side, centre)
    if declared:
        outcome = declared_result(play, _without_certain_kills(declared, doomed), [e for e, draw in draws if draw])
    else:
        hits = [Hit(element, draw) for element, draw in draws if draw]
        certain = f", which destroys {in_sight(play, doomed)} outright" if doomed else ""
        then, rings = _tests_to_come(play, causes), zone_marks(play, centre)
        outcome = draw_chits(play, f"the nuke at {centre}{certain}", hits, side, then=then, area=rings)
    outcome.harms[:0] = [(element, Harm(kill=True, boom=True)) for element in doomed]
    counts = ", ".join(f"{len(elements)} {zone}" for zone, elements in zones._asdict().items())
    ruling = Ruling(
        verdict=f"Nuke at {centre}: {counts if draws else 'nobody is under it'}.",
        rules=("nukes", "craters"),
        measurements=tuple(Measurement(what=f"{e.name} from the burst", value=e.at.distance(centre)) for e, _ in draws),
        marks=tuple(zone_marks(play, centre)),
    )
    announce_harms(play, ruling, outcome)
    apply_harms(play, outcome.harms, side)
    closed = holes_closed_by(play, centre)
    if play.state.options["surface-bursts"] == "collapse":
        _collapse(play, [s for hole in closed for s in network(play.state).meeting_at(hole.at)], closed, side)
    else:
        close_holes(play, closed, "nukes")
    _leave_a_crater(play, centre)
    _take_confidence_tests(play, before, side, centre, outcome.failed)


def _without_certain_kills(declared: Declared, doomed: Sequence[Element]) -> Declared:
    """A declared number of kills includes those that need no draw."""
    kills, certain = declared["kill"], {element.name for element in doomed}
    named = tuple(name for name in kills.named if name not in certain)
    fewer = (replace(group, count=(group.count or 1) - len(group.members & certain)) for group in kills.groups)
    groups = tuple(group for group in fewer if (group.count or 0) > 0)
    described = len(kills.named) + sum(group.count or 1 for group in kills.groups)
    others = certain.difference(kills.named, *(group.members for group in kills.groups))
    bare = max(kills.count - described - len(others), 0)
    return {**declared, "kill": Tally(bare + len(named) + sum(group.count or 0 for group in groups), named, groups)}


def _leave_a_crater(play: DirtPlay, centre: Point) -> None:
    rule, at = play.book.rules.craters, play.ground.clamp(centre)
    for kind, radius in (("fallout", rule.fallout), ("crater", rule.core)):
        lay_terrain(play, Terrain(kind=kind, circle=at, radius=radius))


def sections_at(play: DirtPlay, tunnel_spot: TunnelSpot) -> list[Section]:
    """The one that a nuke here is in. At the foot of a hole, that is all that lead from it."""
    tunnels = network(play.state)
    if tunnel_spot.section in tunnels.sections and not hole_at(play.state, tunnel_spot.at):
        return [tunnels.sections[tunnel_spot.section]]
    return tunnels.meeting_at(tunnel_spot.at)


def buried_by(play: DirtPlay, sections: Sequence[Section], holes: Sequence[BugHole]) -> list[Element]:
    radius, inside = play.book.rules.holes.radius, {section.name for section in sections}

    def is_caught(element: Element) -> bool:
        in_a_hole = any(within(element.at.distance(hole.at), radius) for hole in holes)
        return element.below and (element.tunnel in inside or in_a_hole)

    return list(filter(is_caught, play.state.on_table()))


def holes_on(play: DirtPlay, sections: Sequence[Section], at: Point | None = None) -> list[BugHole]:
    holes = play.state.holes
    return [h for h in holes if any(s.ends_at(h.at) for s in sections) or (at and h.at.distance(at) < JOINED)]


def tunnel_burst(play: DirtPlay, tunnel_spot: TunnelSpot, side: str, declared: Declared | None = None) -> None:
    """All who are caught die, so a result can add only the confidence tests."""
    before, sections = play.state, sections_at(play, tunnel_spot)
    announce_first(play, Ruling(verdict="A nuke goes off below ground.", rules=("tunnel-nukes",)), tone="loss")
    _collapse(play, sections, holes_on(play, sections, tunnel_spot.at), side)
    _take_confidence_tests(play, before, side, None, failed_in(declared))


def _collapse(play: DirtPlay, sections: Sequence[Section], holes: Sequence[BugHole], side: str) -> None:
    holes = list({hole.name: hole for hole in (*holes, *holes_on(play, sections))}.values())
    dead = buried_by(play, sections, holes)
    if seen := [element for element in dead if is_seen(play.state, element)]:
        announce_first(play, f"Destroyed below: {in_sight(play, seen)}.", tone="loss")
    if unseen := [element for element in dead if element not in seen]:
        units = listed(dict.fromkeys(element.unit for element in unseen))
        announce_first(play, f"Destroyed unseen: {counted(len(unseen), 'element')} of {units}.", unseen, "loss")
    for element in dead:
        kill(play, element, side)
    for mine in play.state.mines:
        if mine.below and any(section.holds(mine.at) for section in sections):
            replace_fixture(play, mine.name, None)
    for name in dict.fromkeys(section.name for section in sections):
        replace_fixture(play, name, None)
        play.say(f"{name} is destroyed.", audience=BUGS)
    close_holes(play, [hole for hole in holes if hole.open], "tunnel-nukes")


def _nuke_causes(play: DirtPlay, side: str, centre: Point | None) -> dict[str, Causes]:
    """Only the Bugs' nukes test the humans' nerve. Losses do, whoever caused them."""
    rule, causes = play.book.rules.nukes, dict[str, Causes]()
    for unit, elements in play.state.by_unit().items() if side == BUGS else ():
        if has_morale(play, unit):
            seen = centre is not None and any_sees(play, elements, centre)
            causes[unit] = {"a nuke": rule.later if play.state.bug_nukes else rule.seen if seen else rule.unseen}
    return causes


def _tests_to_come(play: DirtPlay, causes: Mapping[str, Causes]) -> str:
    """So that the players can roll them along with the chits."""
    alike: dict[str, list[str]] = {}
    for unit, why in causes.items():
        test = Nerve.of(play, unit, "confidence", why)
        alike.setdefault(f"{test.pool.in_words} to beat {test.target}", []).append(unit_named(play, unit))
    each = "; ".join(f"{listed(units)}, {roll}" for roll, units in alike.items())
    return f"Then the M.I. test their confidence: {each}. Heavy losses can make it harder." if causes else ""


def _take_confidence_tests(
    play: DirtPlay, before: DirtState, side: str, centre: Point | None, failed: Collection[str] | None
) -> None:
    causes = _nuke_causes(play, side, centre)
    if side == BUGS:
        play.update(bug_nukes=before.bug_nukes + 1)
    take_tests_after_losses(play, before, also=causes, failed=failed)
