"""Whether the table keeps to its scenario's rules for setting up."""

from referee.common.faults import Faults
from referee.engine.book import require
from referee.engine.commands.names import find_place
from referee.engine.parties import called, side_of
from referee.geometry.edges import nearest_on
from referee.geometry.notation import inches
from referee.geometry.points import within
from referee.geometry.terrain import Feature
from referee.rules.shockforce.scenario import Deployment
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import Figure, ShockPlay


def set_up_faults(play: ShockPlay) -> Faults:
    """Where the table, as it stands, departs from the scenario."""
    scenario, state, faults = amended(play), play.state, Faults()
    for side, zone in scenario.deployment.items():
        with faults.at("deployment", side):
            if zone.inside:
                require(zone.inside, {piece.name: piece for piece in state.terrain}, "terrain named")
            if far := [figure for figure in side_of(play, side) if not _deployed(play, zone, figure)]:
                where = (
                    f"inside {zone.inside}" if zone.inside else f"within {inches(zone.depth)} of the {zone.edge} edge"
                )
                faults.add(f"{called(play, far)} should start {where}.", "deployment", side)
    if "ship" in scenario.cards and not any(landmark.landing for landmark in state.landmarks):
        faults.add("There is no landing point, so the ship would land mid-table. Add a landmark for it.", "events")
    plan = scenario.reinforcements
    if plan.most_holes is not None and len(state.holes) > plan.most_holes:
        faults.add(f"There are {len(state.holes)} holes, and should be at most {plan.most_holes}.", "holes")
    if plan.table and any(plan.table) and not plan.edge and not state.holes:
        faults.add("Reinforcements have no way in. Add a hole, or an edge.", "reinforcements")
    if scenario.base:
        with faults.at("base"):
            require(scenario.base, {piece.name: piece for piece in state.terrain}, "terrain named")
    elif scorers := [side for side, scoring in scenario.scoring.items() if scoring.base]:
        faults.add('There is no base to hold. Name a piece of terrain: base = "bunker".', "scoring", scorers[0], "base")
    _check_vips(play, faults)
    return faults


def _deployed(play: ShockPlay, zone: Deployment, figure: Figure) -> bool:
    if zone.edge:
        return within(figure.at.distance(nearest_on(play.ground, zone.edge, figure.at)), zone.depth)
    return any(piece.name == zone.inside and piece.encloses(figure.at) for piece in play.state.terrain)


def _check_vips(play: ShockPlay, faults: Faults) -> None:
    if not (plan := amended(play).vips):
        return
    holes, refuge = {hole.name: hole for hole in play.state.holes}, find_place(play, plan.refuge)
    with faults.at("vips", "hole"):
        require(plan.hole, holes, "hole named")
    if not refuge:
        with faults.at("vips", "refuge"):
            require(plan.refuge, {piece.name: piece for piece in play.state.terrain}, "terrain named")
    elif hole := holes.get(plan.hole):
        fixture, limit = refuge.fixture, play.book.rules.vip_escape.hole_within
        gap = fixture.shape.distance(hole.at) if isinstance(fixture, Feature) else refuge.at.distance(hole.at)
        if not within(gap, limit):
            message = f"{hole.name} is {inches(gap, limit)} from {refuge.name}, and should be within {inches(limit)}."
            faults.add(f"{message} Move one of them.", "holes", list(holes).index(hole.name), "at")
