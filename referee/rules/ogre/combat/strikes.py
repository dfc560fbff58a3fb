"""A blast that has no firer: for a game that the laptop is not following in full."""

from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.mechanics.turns import require_game_on
from referee.rules.ogre.badlands import nukes
from referee.rules.ogre.badlands.covers import uncover
from referee.rules.ogre.combat import blasts
from referee.rules.ogre.combat.called_losses import LOST
from referee.rules.ogre.combat.results_table import DECLARED
from referee.rules.ogre.setup.corrections import killer_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.vocabulary import BLAST_WORDS, Somewhere, hexes_of

_RESULT = Slot(
    f"the dice, or what is {LOST}",
    rf"(?:{DECLARED}\s+/|{LOST})\s+.+?(?=\s+for\s|$)|{DECLARED}",
    words=lambda view: ("ne", LOST),
    takes=(Sort.RESULT,),
)


@command(
    Kind.ORDER,
    "strike WEAPON TARGET [for SIDE] [RESULT]",
    examples=["strike nuke 0808", "strike cruise o1", "strike nuke o1 lost main, 10 treads"],
    slots={**BLAST_WORDS, "RESULT": _RESULT},
)
def strike(play: OgrePlay, weapon: str, target: Somewhere, side: str = "", result: str = "") -> None:
    """Resolve the blast that `blast` shows, in any hex. No nuke or missile is used up, and nobody can intercept.

    The side after `for` rolls and scores. Otherwise each loss is scored as `remove killed` would score it.
    """
    require_game_on(play)
    hex = hexes_of(play, target)[0]
    victims = nukes.caught(play, hex) if weapon == "nuke" else blasts.in_the_blast(play, hex)

    def credit(piece: Piece) -> str:
        return side or killer_of(play, piece)

    uncover(play, victims)
    if weapon == "nuke":
        nukes.blast(play, side, hex, credit, declared=result)
    else:
        blasts.explode(play, side, hex, credit, result)
    play.data = {
        "victims": [piece.name for piece in victims],
        "killed": [piece.name for piece in victims if play.latest(piece).fate],
    }
