"""Losses that are entered with no attack."""

from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.parties import enemy_of, still_there
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import announce, pointed_out
from referee.mechanics.declared_results import MODEL_OR_KIND, Tally, read_tally
from referee.mechanics.losses import KILL, rank_and_file_first, share_out
from referee.rules.shockforce.combat.casualties import kill
from referee.rules.shockforce.state import ShockPlay

_LOSSES = Slot("numbers and units (2 w1, 1 a)", rf"{MODEL_OR_KIND}(?:[\s,]+{MODEL_OR_KIND})*", read_tally, takes=())


@command(
    Kind.CORRECTION,
    "losses fallen:LOSSES",
    aliases=["l"],
    examples=["losses 2 w1, 1 a", "losses a.mg"],
    slots={"LOSSES": _LOSSES},
)
def losses(play: ShockPlay, fallen: Tally) -> None:
    """Enter who has been killed by the enemy, on both sides at once, without saying who fired.

    A number takes rank and file first, and `instead` changes that.
    """
    everyone = sorted(play.state.on_table(), key=rank_and_file_first(play))
    dead = share_out(play, {KILL: fallen}, {KILL: everyone})[KILL]
    play.update(lost_by_count=tuple(figure.name for figure in dead if figure.name not in fallen.named))
    marks = tuple(mark("loss", figure.at, label=figure.name) for figure in dead)
    announce(play, Ruling(verdict=f"Lost: {pointed_out(play, dead) if dead else 'nobody'}.", marks=marks), "loss")
    for figure in still_there(play, dead):
        kill(play, figure, enemy_of(play, play.side(figure)))
