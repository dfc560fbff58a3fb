"""Resolving a template anywhere, with no firer."""

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.commands.names import Party
from referee.geometry.points import Point
from referee.geometry.tunnels import TunnelSpot
from referee.mechanics.declared_results import Declared
from referee.mechanics.turns import require_game_on
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.combat.called_fire import aim_point
from referee.rules.dirtside.combat.nuke_blasts import (
    buried_by,
    holes_on,
    radii,
    sections_at,
    surface_burst,
    tunnel_burst,
    zones_about,
)
from referee.rules.dirtside.combat.ortillery import beaten, land_shells
from referee.rules.dirtside.state import DirtPlay, Strike, Tunnel
from referee.rules.dirtside.vocabulary import WORDS, Target

_TEMPLATES = ("nuke", "ortillery")


def _read_template(play: DirtPlay, text: str) -> str:
    if text not in _TEMPLATES:
        raise Refusal(f"{text} has no template. Choose nuke or ortillery.")
    return text


TEMPLATE = Slot("nuke or ortillery", NAME, _read_template, lambda view: _TEMPLATES)


def centre_of(play: DirtPlay, template: str, target: Target) -> Point | TunnelSpot:
    """A nuke goes off below ground if its target is a tunnel, or a unit that is all below."""
    if template != "nuke":
        return aim_point(play, target, play.book.rules.ortillery.radius)
    if isinstance(target, Party):
        if all(element.below for element in target.models):
            return target.models[0].tunnel_spot
    elif isinstance(target.fixture, Tunnel):
        return TunnelSpot(target.name, target.at)
    return aim_point(play, target, radii(play)[1])


@command(
    Kind.ORDER,
    "strike template:WEAPON TARGET [hef] [by SIDE] [RESULT]",
    examples=["strike nuke w1", "strike ortillery 30,30 kill 3", "strike nuke 30,20 by bugs"],
    slots={**WORDS, "WEAPON": TEMPLATE},
)
def strike(
    play: DirtPlay, template: str, target: Target, *, hef: bool = False, side: str = MI, result: Declared | None = None
) -> None:
    """Resolve the template that `blast` shows, at once. It needs no firer, does not scatter, and uses no activation.

    It counts as the M.I.'s, unless a nuke is `by bugs`. `hef` gives ortillery the shells for use against infantry.
    """
    require_game_on(play)
    at = centre_of(play, template, target)
    if isinstance(at, TunnelSpot):
        sections = sections_at(play, at)
        victims = buried_by(play, sections, holes_on(play, sections, at.at))
        tunnel_burst(play, at, side, result)
    elif template == "nuke":
        victims = zones_about(play, at).victims
        surface_burst(play, at, side, result)
    else:
        victims = beaten(play, at)
        land_shells(play, Strike(shell="hef" if hef else "mak", at=at), result)
    known = play.ruleset.known_to(play.state, play.viewer).models
    names = [element.name for element in victims if element.name in known]
    play.data = {"victims": names, "killed": [name for name in names if known[name].fate]}
