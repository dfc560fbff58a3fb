"""The scenario as the umpire has amended it at the table."""

from referee.rules.shockforce.scenario import ShockScenario
from referee.rules.shockforce.state import ShockPlay


def amended(play: ShockPlay, scenario: ShockScenario | None = None) -> ShockScenario:
    """The game's scenario, or else the one given, with its edges and named places as they now are."""
    scenario, changes = scenario or play.scenario, play.state.amendments
    plan, vips = scenario.reinforcements, scenario.vips
    edge = None if changes.entry == "none" else changes.entry or plan.edge
    return scenario.but(
        deployment={**scenario.deployment, **changes.deployment},
        reinforcements=plan.but(edge=edge, mech_edge=changes.mech_edge or plan.mech_edge),
        vips=vips and vips.but(hole=changes.vip_hole or vips.hole, refuge=changes.refuge or vips.refuge),
        base=changes.base or scenario.base,
    )
