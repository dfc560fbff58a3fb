"""Correcting what the game keeps count of, and the fire that is yet to land."""

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import on_the_table
from referee.geometry.points import Point
from referee.rules.dirtside.state import DirtPlay
from referee.rules.dirtside.underground.holes import named_hole
from referee.rules.dirtside.vocabulary import Target

_MOST = 100


@command(
    Kind.CORRECTION,
    "record missions number:N",
    "record detonations number:N",
    "record hole:TARGET number:N",
    examples=["record h1 6", "record missions 1", "record detonations 0"],
)
def record(play: DirtPlay, number: int, hole: Target | None = None, missions: bool = False) -> None:
    """Correct a count: the elements through a hole this turn, the ortillery `missions`, or the Bugs' `detonations`."""
    if not 0 <= number <= _MOST:
        raise Refusal(f"That count runs from 0 to {_MOST}. Give one of those.")
    if hole:
        play.update(traffic={**play.state.traffic, named_hole(hole).name: number})
        play.say(f"Through {hole.name} this turn: {counted(number, 'element')}.")
    elif missions:
        # Any that are added count as called before the game, so they do not use up this turn's.
        play.update(missions=(*play.state.missions, *[0] * number)[:number])
        play.say(f"The M.I. have called {counted(number, 'ortillery mission')}.")
    else:
        play.update(bug_nukes=number)
        play.say(f"The Bugs have set off {counted(number, 'nuke')}.")


@command(Kind.CORRECTION, "incoming off", "incoming POINT", examples=["incoming 30,24", "incoming off"])
def incoming(play: DirtPlay, point: Point | None = None) -> None:
    """Move the marker of the latest called fire, or take it `off`."""
    if not play.state.strikes:
        raise Refusal("No called fire is on its way. Use strike to resolve some at once.")
    *earlier, latest = play.state.strikes
    if point and latest.tunnel is not None:
        raise Refusal("That nuke is in a tunnel. Take it off, and use strike where it really goes off.")
    play.update(strikes=(*earlier, latest.but(at=on_the_table(play, point))) if point else tuple(earlier))
    play.say(f"The called fire is now on {point}." if point else "The called fire is cancelled.")


COMMANDS = [record, incoming]
