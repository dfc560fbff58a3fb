"""Units that have no places, while tracking is off."""

from referee.common.errors import Malformed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import new_name
from referee.engine.drift import DRIFT, anywhere
from referee.engine.forces import muster, squad_of
from referee.engine.parties import numbered
from referee.engine.rulings import Ruling
from referee.rules.shockforce.state import ShockPlay, ShockState


@command(Kind.CORRECTION, "add name:UNIT PROFILE", examples=["add e squad"])
def add_unplaced(play: ShockPlay, name: str, profile: str) -> None:
    """With tracking off, it needs no point."""
    if play.state.tracked:
        raise Malformed("Something is missing at the end: a point (30,20).")
    if name not in play.state.units:
        new_name(play, name)
    figures = muster(play, name, squad_of(play, profile), play.ground.middle)
    play.errors |= {figure.name: anywhere(play.state) for figure in figures}
    play.say(f"Added {numbered(figures)}.")


def announce_tracking(play: ShockPlay, before: ShockState) -> None:
    """After any command that has switched it."""
    if before.tracked and not play.state.tracked:
        verdict = "The table does the measuring. Type no moves, only what happens. sync brings the places back."
        play.rule(Ruling(verdict=verdict, rules=(DRIFT,)))
    elif play.state.tracked and not before.tracked:
        units = dict.fromkeys(f.unit for f in play.state.on_table() if f.error >= anywhere(play.state))
        if units:
            play.say(f"These could be anywhere until you type sync: {' '.join(units)}.", "warning")
