"""From a scenario's file to the opening table, and back."""

import re
from collections import Counter

from referee.common.errors import Refusal
from referee.common.faults import Faults
from referee.common.wording import slug
from referee.engine.book import require
from referee.engine.builtin.layout import lay_fixture
from referee.engine.commands.names import on_the_table
from referee.geometry import notation
from referee.geometry.points import Point
from referee.geometry.tunnels import JOINED, TunnelSpot
from referee.rules.dirtside.movement.carrying import start_carried
from referee.rules.dirtside.scenario import DirtScenario, ForcePlan, TunnelPlan
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.turn.upkeep import follow_changes
from referee.rules.dirtside.underground.network import (
    is_in_a_tunnel,
    join_at,
    join_holes,
    lay_tunnel,
    main_body,
    put_below,
    tunnel_spot_near,
)
from referee.rules.dirtside.underground.random_tunnels import lay_at_random, put_in_tunnels
from referee.rules.dirtside.units.brains import brain_units
from referee.rules.dirtside.units.elements import baseline_point, change_unit, is_bug, with_role


def deploy(play: DirtPlay, plan: ForcePlan) -> None:
    unit = play.state.on_table(plan.name)
    change_unit(play, plan.name, quality=plan.quality, leadership=plan.leadership, headquarters=plan.headquarters)
    play.change_all(unit, dug_in=plan.dug_in, below=not (plan.on_surface or plan.off_table))
    if plan.off_table:
        if len(with_role(play, unit, "brain")) < len(unit):
            raise Refusal("Only a Brain can start off the table. Leave out off-table.")
        play.change_all(unit, off_table=True, at=baseline_point(play, play.side(unit[0]), play.ground.middle))
    if plan.worth and (plan.off_table or not with_role(play, unit, "brain")):
        raise Refusal("Only a Brain on the table has a marker. Leave out worth.")
    play.change_all(with_role(play, unit, "brain"), worth=plan.worth)
    workers = play.streams.shuffled(with_role(play, unit, "worker"), "secret") if plan.nukes else []
    if plan.nukes > len(workers):
        raise Refusal(f"{plan.name} has too few workers to carry {plan.nukes} nukes. Give it fewer.")
    play.change_all(workers[: plan.nukes], nuke=True)


def _end(play: DirtPlay, text: str) -> Point:
    if re.search("[,(]", text):
        return on_the_table(play, notation.read_point(text))
    holes = {hole.name: hole.at for hole in play.state.holes}
    require(slug(text), holes, "hole named")
    return holes[slug(text)]


def prepare(play: DirtPlay, faults: Faults) -> None:
    scenario = play.scenario
    if scenario.baseline("mi") == scenario.baseline("bugs"):
        faults.add("Both sides have the same edge. Give them different ones.", "baselines")
    for number, marker in enumerate(scenario.objectives):
        with faults.at("objectives", number):
            lay_fixture(play, "objectives", marker)
    plans = [(number, plan) for number, plan in enumerate(scenario.units) if play.state.on_table(plan.name)]
    _lay_network(play, faults, [(n, plan) for n, plan in plans if play.state.on_table(plan.name)[0].below])
    for number, plan in plans:
        with faults.at("units", number, "brain"):
            if plan.brain:
                require(plan.brain, dict.fromkeys(brain_units(play)), "Brain named")
                change_unit(play, plan.name, brain=plan.brain)
        with faults.at("units", number, "carried-by"):
            if plan.carried_by:
                require(plan.carried_by, units := play.state.by_unit(), "unit named")
                start_carried(play, units[plan.name], units[plan.carried_by])
    if not faults:
        with faults.at("units"):
            follow_changes(play, play.state)


def _lay_network(play: DirtPlay, faults: Faults, buried: list[tuple[int, ForcePlan]]) -> None:
    scenario = play.scenario
    for number, tunnel in enumerate(scenario.tunnels):
        with faults.at("tunnels", number, "ends"):
            lay_tunnel(play, _end(play, tunnel.ends[0]), _end(play, tunnel.ends[1]), tunnel.name or "")
    join_holes(play)
    join_at(play, *(end for tunnel in play.state.tunnels for end in (tunnel.at, tunnel.to)))
    given = bool(scenario.holes or scenario.tunnels)
    for number, plan in buried:
        with faults.at("units", number, "tunnel" if plan.tunnel else "at"):
            if given or plan.tunnel:
                _bury(play, plan)
    if given:
        put_in_tunnels(play, [play.state.on_table(p.name) for _, p in buried if not (p.tunnel or p.at or p.models)])
    elif buried:
        with faults.at("network"):
            lay_at_random(play)
    if scenario.mines:
        play.update(mines=())
    for number, mine in enumerate(scenario.mines):
        with faults.at("mines", number):
            lay_fixture(play, "mines", mine)


def _bury(play: DirtPlay, plan: ForcePlan) -> None:
    unit, tunnels = play.state.on_table(plan.name), {tunnel.name: tunnel for tunnel in play.state.tunnels}
    at = plan.at or (plan.models[0].at if plan.models else None)
    if plan.tunnel:
        require(plan.tunnel, tunnels, "tunnel named")
        section = tunnels[plan.tunnel].section
        put_below(play, unit, TunnelSpot(plan.tunnel, section.nearest(at) if at else tunnels[plan.tunnel].middle))
    elif at:
        if not (tunnel_spot := tunnel_spot_near(play.state, at)):
            raise Refusal(f"There is no tunnel at {at}. Give a point on one, or leave it out.")
        put_below(play, unit, tunnel_spot)


def as_scenario(play: DirtPlay, scenario: DirtScenario) -> DirtScenario:
    """Adds what only Dirtside has to a scenario that was made from the table."""
    state, earlier = play.state, {plan.name: plan for plan in play.scenario.units}

    def end(point: Point) -> str:
        named = (hole.name for hole in state.holes if hole.at.distance(point) < JOINED)
        return next(named, ",".join(map(notation.decimal, point)))

    units = []
    for plan in scenario.units:
        unit, force = [e for e in state.on_table() if e.home == plan.name], state.units[plan.name]
        carriers = (state.models[element.carrier].home for element in unit if element.carrier)
        details = {
            "quality": force.quality,
            "leadership": force.leadership,
            "headquarters": force.headquarters,
            "dug_in": all(element.dug_in for element in unit),
            "brain": force.brain if force.brain in brain_units(play) else None,
            "worth": unit[0].worth,
            "carried_by": next(carriers, None),
            "nukes": sum(element.nuke for element in unit),
            "drop_at": earlier[plan.name].drop_at if plan.name in earlier else None,
        }
        units.append(ForcePlan.model_construct(**{**dict(plan), **details, **_whereabouts(play, unit)}))
    tunnels = tuple(TunnelPlan(name=t.name, ends=(end(t.at), end(t.to))) for t in state.tunnels)
    scenario = scenario.but(**dict(state.terms)) if state.terms else scenario
    return scenario.but(units=tuple(units), tunnels=tunnels, mines=state.mines, objectives=state.objectives)


def _whereabouts(play: DirtPlay, unit: list[Element]) -> dict[str, object]:
    """A unit that is out of sight needs no list of its elements' places. One that is partly below goes down."""
    below = [element for element in unit if element.below]
    if not (below or unit[0].off_table):
        return {}
    profiles = [element.profile for element in unit]
    counts = Counter(sorted(profiles) if is_bug(play, unit[0]) else profiles)
    mix = {"squad": None, "models": (), "mix": dict(counts), "at": None}
    if not below:
        return {**mix, "off_table": True}
    tunnel_spot = main_body(below)[0]
    place = (
        {"tunnel": tunnel_spot.section or None, "at": tunnel_spot.at} if is_in_a_tunnel(play.state, tunnel_spot) else {}
    )
    return {**mix, "below": True, **place}
