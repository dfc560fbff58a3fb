"""What a nuke does, on the surface or in a tunnel."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.common.wording import counted, listed, natural
from referee.engine.audience import PUBLIC
from referee.engine.layout import lay_terrain, replace_fixture
from referee.engine.parties import names
from referee.engine.results import Tally
from referee.engine.rulings import Mark, Measurement, Ruling, mark
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.casualties import kill, loss_marks, suffer, summary
from referee.rules.dirtside.damage import ALL_COLOURS, Draw, Harm
from referee.rules.dirtside.elements import is_exposed, profile
from referee.rules.dirtside.hits import Hit, Outcome, draw_chits
from referee.rules.dirtside.knowledge import announce, is_seen
from referee.rules.dirtside.morale import has_morale, take_stock
from referee.rules.dirtside.network import hole_at, network
from referee.rules.dirtside.results import Declared, declared_harms
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.shots import armour_of
from referee.rules.dirtside.sighting import any_sees
from referee.rules.dirtside.state import Battle, DirtState, Element
from referee.table.geometry import Point, within
from referee.table.terrain import Terrain
from referee.table.tunnels import JOINED, Berth, Section


class Zones(NamedTuple):
    """Who is in each, nearest first."""

    inner: list[Element]
    middle: list[Element]
    outer: list[Element]

    @property
    def victims(self) -> list[Element]:
        return [*self.inner, *self.middle, *self.outer]


def radii(battle: Battle) -> tuple[float, float, float]:
    rule, share = battle.book.rules.nukes, 0.5 if battle.state.options["nuke-zones"] == "diameters" else 1
    return rule.inner * share, rule.middle * share, rule.outer * share


def zones_about(battle: Battle, centre: Point) -> Zones:
    zones, limits = Zones([], [], []), radii(battle)
    near = (e for e in battle.state.on_table() if within(e.at.distance(centre), limits[-1]) and is_exposed(battle, e))
    for element in sorted(near, key=lambda e: (round(e.at.distance(centre), 6), natural(e.name))):
        zones[sum(not within(element.at.distance(centre), limit) for limit in limits[:2])].append(element)
    return zones


def zone_marks(battle: Battle, centre: Point) -> list[Mark]:
    return [mark("template", centre, radius=radius) for radius in radii(battle)]


def nuke_draw(battle: Battle, element: Element, zone: str) -> Draw | None:
    """None where it is destroyed with no draw."""
    rule, kind = battle.book.rules.nukes, profile(battle, element)
    if zone == "inner" or (zone == "middle" and kind.infantry):
        return None
    return Draw(
        rule.middle_chits if zone == "middle" else rule.outer_chits,
        rule.dug_in if zone == "outer" and element.dug_in else ALL_COLOURS,
        armour_of(battle, element, None),
        infantry=kind.infantry,
        ignores_firer=battle.state.options["firer-chit"] == "ignored",
    )


def holes_closed_by(battle: Battle, centre: Point) -> list[BugHole]:
    return [hole for hole in battle.state.holes if hole.open and within(hole.at.distance(centre), radii(battle)[0])]


def close_holes(battle: Battle, holes: Sequence[BugHole], rule: str) -> None:
    """One that has not been found closes unseen."""
    for hole in holes:
        replace_fixture(battle, hole.name, hole.but(open=False))
        ruling = Ruling(verdict=f"{hole.name} is closed.", rules=(rule,))
        battle.rule(ruling, "warning", PUBLIC if hole.found else BUGS)


def surface_burst(battle: Battle, centre: Point, side: str, declared: Declared | None = None) -> None:
    before, zones = battle.state, zones_about(battle, centre)
    draws = [(e, nuke_draw(battle, e, zone)) for zone, elements in zones._asdict().items() for e in elements]
    doomed = [element for element, draw in draws if not draw]
    if declared:
        outcome = Outcome(declared_harms(battle, _less(declared, doomed), [e for e, draw in draws if draw]))
    else:
        outcome = draw_chits(battle, f"Nuke at {centre}", [Hit(element, draw) for element, draw in draws if draw])
    harms = [*((element, Harm(kill=True, boom=True)) for element in doomed), *outcome.harms]
    counts = ", ".join(f"{len(elements)} {zone}" for zone, elements in zones._asdict().items())
    ruling = Ruling(
        verdict=f"Nuke at {centre} ({counts}): {summary(battle, harms)}."
        if draws
        else f"Nuke at {centre}: nobody is under it.",
        rules=("nukes", "craters"),
        measurements=tuple(Measurement(what=f"{e.name} from the burst", value=e.at.distance(centre)) for e, _ in draws),
        modifiers=tuple(outcome.working),
        marks=(*zone_marks(battle, centre), *loss_marks(harms)),
    )
    announce(battle, ruling, tone="loss")
    suffer(battle, harms, side)
    closed = holes_closed_by(battle, centre)
    if battle.state.options["surface-bursts"] == "collapse":
        _collapse(battle, [s for hole in closed for s in network(battle.state).meeting_at(hole.at)], closed, side)
    else:
        close_holes(battle, closed, "nukes")
    _leave_a_crater(battle, centre)
    _shake(battle, before, side, centre)


def _less(declared: Declared, doomed: Sequence[Element]) -> Declared:
    """A declared number of kills includes those that need no draw."""
    kills, certain = declared["kill"], {element.name for element in doomed}
    named = tuple(name for name in kills.named if name not in certain)
    return {**declared, "kill": Tally(len(named) if kills.named else max(kills.count - len(doomed), 0), named)}


def _leave_a_crater(battle: Battle, centre: Point) -> None:
    rule, at = battle.book.rules.craters, battle.ground.clamp(centre)
    for kind, radius in (("fallout", rule.fallout), ("crater", rule.core)):
        lay_terrain(battle, Terrain(kind=kind, circle=at, radius=radius))


def sections_at(battle: Battle, berth: Berth) -> list[Section]:
    """The one that a nuke here is in. At the foot of a hole, that is all that lead from it."""
    tunnels = network(battle.state)
    if berth.section in tunnels.sections and not hole_at(battle.state, berth.at):
        return [tunnels.sections[berth.section]]
    return tunnels.meeting_at(berth.at)


def buried_by(battle: Battle, sections: Sequence[Section], holes: Sequence[BugHole]) -> list[Element]:
    radius, inside = battle.book.rules.holes.radius, {section.name for section in sections}

    def is_caught(element: Element) -> bool:
        in_a_hole = any(within(element.at.distance(hole.at), radius) for hole in holes)
        return element.below and (element.tunnel in inside or in_a_hole)

    return list(filter(is_caught, battle.state.on_table()))


def holes_on(battle: Battle, sections: Sequence[Section], at: Point | None = None) -> list[BugHole]:
    holes = battle.state.holes
    return [h for h in holes if any(s.ends_at(h.at) for s in sections) or (at and h.at.distance(at) < JOINED)]


def tunnel_burst(battle: Battle, berth: Berth, side: str) -> None:
    before, sections = battle.state, sections_at(battle, berth)
    announce(battle, Ruling(verdict="A nuke goes off below ground.", rules=("tunnel-nukes",)), tone="loss")
    _collapse(battle, sections, holes_on(battle, sections, berth.at), side)
    _shake(battle, before, side, None)


def _collapse(battle: Battle, sections: Sequence[Section], holes: Sequence[BugHole], side: str) -> None:
    holes = list({hole.name: hole for hole in (*holes, *holes_on(battle, sections))}.values())
    dead = buried_by(battle, sections, holes)
    if seen := [element for element in dead if is_seen(battle.state, element)]:
        announce(battle, f"Destroyed below: {names(seen)}.", tone="loss")
    if unseen := [element for element in dead if element not in seen]:
        units = listed(dict.fromkeys(element.unit for element in unseen))
        battle.say(f"Destroyed unseen: {counted(len(unseen), 'element')} of {units}.", "loss", BUGS)
    for element in dead:
        kill(battle, element, side)
    for mine in battle.state.mines:
        if mine.below and any(section.holds(mine.at) for section in sections):
            replace_fixture(battle, mine.name, None)
    for name in dict.fromkeys(section.name for section in sections):
        replace_fixture(battle, name, None)
        battle.say(f"{name} is destroyed.", audience=BUGS)
    close_holes(battle, [hole for hole in holes if hole.open], "tunnel-nukes")


def _shake(battle: Battle, before: DirtState, side: str, centre: Point | None) -> None:
    """Only the Bugs' nukes test the humans' nerve. Losses do, whoever caused them."""
    rule, causes = battle.book.rules.nukes, {}
    if side == BUGS:
        for unit, elements in battle.state.by_unit().items():
            if has_morale(battle, unit):
                seen = centre is not None and any_sees(battle, elements, centre)
                threat = rule.later if before.bug_nukes else rule.seen if seen else rule.unseen
                causes[unit] = {"a nuke": threat}
        battle.update(bug_nukes=before.bug_nukes + 1)
    take_stock(battle, before, also=causes)
