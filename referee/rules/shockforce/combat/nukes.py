"""The order to fire a nuke. Its blast is in templates.py, and what it does to a hole in sealing_holes.py."""

from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.mechanics.declared_results import Declared
from referee.rules.shockforce.combat.shooting import order_attack
from referee.rules.shockforce.state import ShockPlay
from referee.rules.shockforce.vocabulary import WORDS, Target, Who


@command(
    Kind.ORDER,
    "nuke WHO TARGET [RESULT]",
    "nuke TARGET [RESULT]",
    aliases=["k"],
    examples=["nuke a w1", "nuke a w1.2 kill 3", "nuke a h2"],
    slots=WORDS,
)
def nuke(play: ShockPlay, target: Target, who: Who | None = None, result: Declared | None = None) -> None:
    """Fire a nuke at a model, a unit or a hole. At a unit, it picks the model that catches most."""
    order_attack(play, who, target, "nuke", result)
