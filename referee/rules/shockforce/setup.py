"""The scenario's own rules for setting up."""

from referee.chance.decks import Deck
from referee.common.errors import Refusal
from referee.engine.book import require
from referee.engine.forces import squad_of
from referee.engine.names import find_place
from referee.rules.shockforce.figures import called, side_of
from referee.rules.shockforce.state import Battle
from referee.table.edges import nearest_on
from referee.table.geometry import within
from referee.table.notation import inches
from referee.table.terrain import Feature


def prepare(battle: Battle) -> None:
    scenario, book = battle.scenario, battle.book
    for item in scenario.items:
        require(item, book.items, "item", "items")
    for side in (*scenario.deployment, *scenario.scoring):
        require(side, book.sides, "side")
    for side, scoring in scenario.scoring.items():
        for _, points in scoring:
            for name in points:
                require(name, book.profiles, "profile", f"scoring.{side}")
    plan = scenario.vips
    if "vips" in scenario.cards and not plan:
        raise Refusal(
            "The deck has a vips card, so the scenario needs a [vips] section with a hole and a refuge."
        )
    for name in (scenario.ship, scenario.reinforcements.tanker, *([plan.brain] if plan else [])):
        require(name, book.profiles, "profile")
    for name in (scenario.reinforcements.squad, *([plan.squad, plan.pursuers] if plan else [])):
        squad_of(battle, name)
    battle.update(events=Deck(sections=scenario.events), items=Deck(sections=(scenario.items,)))


def set_up_faults(battle: Battle) -> list[str]:
    """Where the table, as it stands, departs from the scenario."""
    scenario, state, faults = battle.scenario, battle.state, []
    for side, zone in scenario.deployment.items():
        figures = side_of(battle, side)
        if far := [
            f
            for f in figures
            if not within(f.at.distance(nearest_on(battle.ground, zone.edge, f.at)), zone.depth)
        ]:
            faults.append(
                f"{called(battle, far)} should start within {inches(zone.depth)} of the {zone.edge} edge."
            )
    if "ship" in scenario.cards and not any(landmark.landing for landmark in state.landmarks):
        faults.append("There is no landing point, so the ship would land mid-table. Add one with landmark.")
    if plan := scenario.vips:
        hole, refuge = (
            next((h for h in state.holes if h.name == plan.hole), None),
            find_place(battle, plan.refuge),
        )
        limit = battle.book.rules.vip_escape.hole_within
        if not hole or not refuge:
            faults.append(f"The VIPs need a hole named {plan.hole} and a refuge named {plan.refuge}.")
        else:
            fixture = refuge.fixture
            gap = (
                fixture.shape.distance(hole.at)
                if isinstance(fixture, Feature)
                else refuge.at.distance(hole.at)
            )
            if not within(gap, limit):
                faults.append(
                    f"{hole.name} is {inches(gap, limit)} from {refuge.name}, and should be within {inches(limit)}."
                )
    return faults
