"""Commands that change where the scenario's forces start, enter and run to. `save` keeps the changes."""

from typing import Any, get_args

from referee.common.errors import Refusal
from referee.engine.book import require
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import Party, Place
from referee.engine.commands.slots import SLOTS
from referee.engine.parties import side_title
from referee.geometry.edges import EDGES, Edge
from referee.geometry.notation import inches
from referee.geometry.terrain import Feature
from referee.rules.shockforce.scenario import Deployment, RelativeEdge
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.setup.limits import set_up_faults
from referee.rules.shockforce.state import ShockPlay

_RELATIVE = (*get_args(RelativeEdge), "none")
_SLOTS = {
    "EDGE": Slot(
        "an edge (north, east, south, west)",
        "|".join([*EDGES, "[nesw]"]),
        lambda play, text: next(edge for edge in EDGES if edge.startswith(text)),
        lambda view: EDGES,
        takes=(Sort.DIRECTION, Sort.WORD),
    ),
    "RULE": Slot("furthest, opposite or none", "|".join(_RELATIVE), words=lambda view: _RELATIVE),
    "HOLE": SLOTS["NAME"],
}


def _amend(play: ShockPlay, said: str, section: str, **changes: Any) -> None:
    """Warns of whatever is then wrong with that section of the set-up."""
    play.update(amendments=play.state.amendments.but(**changes))
    play.say(said)
    for fault in () if play.state.turn else set_up_faults(play):
        if fault.path[0] in section.split():
            play.say(fault.message, "warning")


def _terrain(target: Party[Any] | Place) -> str:
    if not (isinstance(target, Place) and isinstance(target.fixture, Feature)):
        raise Refusal(f"{target.name} is not a piece of terrain. Name one, or add it with terrain.")
    return target.name


@command(
    Kind.CORRECTION,
    "deployment SIDE EDGE [depth:INCHES]",
    "deployment SIDE inside TARGET",
    examples=["deployment mi east", "deployment mi south 12", "deployment bugs inside compound"],
    slots=_SLOTS,
)
def deployment(
    play: ShockPlay,
    side: str,
    edge: Edge | None = None,
    depth: float | None = None,
    target: Party[Any] | Place | None = None,
) -> None:
    """Say where a side starts: by an edge, or inside a piece of terrain. It moves no figures."""
    depth = amended(play).deployment.get(side, Deployment(edge="west")).depth if depth is None else depth
    zone = Deployment(inside=_terrain(target)) if target else Deployment(edge=edge, depth=depth)
    where = f"inside {zone.inside}" if zone.inside else f"within {inches(depth)} of the {edge} edge"
    zones = {**play.state.amendments.deployment, side: zone}
    _amend(play, f"The {side_title(play, side)} start {where}.", "deployment", deployment=zones)


@command(
    Kind.CORRECTION,
    "entry EDGE",
    "entry bugs EDGE",
    "entry mech EDGE",
    "entry RULE",
    examples=["entry west", "entry furthest", "entry mech east"],
    slots=_SLOTS,
)
def entry(play: ShockPlay, edge: Edge | None = None, rule: str = "", mech: bool = False) -> None:
    """Choose the edge by which bugs arrive, or mechs.

    `furthest` and `opposite` are judged from where the M.I. start. With `none`, bugs use only the holes.
    """
    if mech:
        _amend(play, f"Mechs enter by the {edge} edge.", "reinforcements", mech_edge=edge)
        return
    if not play.scenario.reinforcements.table:
        raise Refusal("This scenario has no bug reinforcements. Use add to bring on a unit.")
    way = "the holes alone" if rule == "none" else f"the holes and the {edge or rule} edge"
    _amend(play, f"Bugs enter by {way}.", "reinforcements", entry=edge or rule)


def _require_vips(play: ShockPlay) -> None:
    if not play.scenario.vips:
        raise Refusal("This scenario has no VIPs. Use add to bring on a model.")


@command(Kind.CORRECTION, "vip-hole HOLE", examples=["vip-hole h2"], slots=_SLOTS)
def vip_hole(play: ShockPlay, hole: str) -> None:
    """Choose the hole from which the VIPs run."""
    _require_vips(play)
    require(hole, {each.name: each for each in play.state.holes}, "hole")
    _amend(play, f"The VIPs will run from {hole}.", "vips holes", vip_hole=hole)


@command(Kind.CORRECTION, "refuge TARGET", examples=["refuge bunker"])
def refuge(play: ShockPlay, target: Party[Any] | Place) -> None:
    """Choose the terrain or the landmark that the VIPs run for."""
    _require_vips(play)
    if not (isinstance(target, Place) and target.fixture):
        raise Refusal(f"{target.name} is not a named place. Name a piece of terrain, or add a landmark.")
    _amend(play, f"The VIPs will run for {target.name}.", "vips holes", refuge=target.name)


@command(Kind.CORRECTION, "base TARGET", examples=["base bunker"])
def base(play: ShockPlay, target: Party[Any] | Place) -> None:
    """Choose the piece of terrain that the sides are fighting to hold."""
    _amend(play, f"The base is {target.name}.", "base", base=_terrain(target))


COMMANDS = [deployment, entry, vip_hole, refuge, base]
