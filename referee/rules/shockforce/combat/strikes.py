"""Templates with no firer: the umpire puts one anywhere."""

from typing import NamedTuple

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.geometry.points import Point
from referee.mechanics.declared_results import Declared
from referee.mechanics.holes import Hole
from referee.mechanics.losses import rank_and_file_first
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.combat.attacks import Attacker, can_be_struck
from referee.rules.shockforce.combat.sealing_holes import nuke_hole
from referee.rules.shockforce.combat.templates import bombard, victims
from referee.rules.shockforce.state import ShockPlay
from referee.rules.shockforce.vocabulary import WORDS, Target


class Placed(NamedTuple):
    """A template on the table."""

    who: Attacker
    centre: Point
    target: str | None = None
    """The model that it is centred on."""


def placed(play: ShockPlay, weapon: str, target: Target | None) -> Placed:
    """On a unit, it is centred on the model that catches most."""
    templates = {name: arms for name, arms in play.book.weapons.items() if arms.radius}
    name = weapon if weapon in templates else next((n for n, arms in templates.items() if weapon in arms.roles), None)
    if not name:
        raise Refusal(f"{weapon} has no template. Choose from {listed(templates, 'or')}.")
    # Air strikes and the weapons found in bunkers belong to no profile.
    side = next((kind.side for kind in play.book.profiles.values() if name in kind.weapons), MI)
    who = Attacker(name, side, name, templates[name].attack)
    if target is None:
        if play.state.tracked:
            raise Refusal(f"Say where it lands: on a point, a unit or a hole. For example: strike {weapon} 30,20")
        # The table says who is under it, so any spot will do.
        return Placed(who, Point(0, 0))
    if not isinstance(target, Party):
        return Placed(who, target.at)
    if not play.state.tracked:
        figure = min(target.models, key=rank_and_file_first(play))
        return Placed(who, figure.at, figure.name if can_be_struck(play, side, figure) else None)
    figure = max(target.models, key=lambda figure: len(victims(play, who, figure.at)))
    return Placed(who, figure.at, figure.name if figure in victims(play, who, figure.at) else None)


@command(
    Kind.ORDER,
    "strike WEAPON TARGET [RESULT]",
    "strike WEAPON [RESULT]",
    examples=["strike nuke w1", "strike air 36,24", "strike flame a.2 kill 1"],
    slots=WORDS,
)
def strike(play: ShockPlay, weapon: str, target: Target | None = None, result: Declared | None = None) -> None:
    """Resolve the template that `blast` shows: a nuke, flame, grenade or air strike, anywhere, with no firer.

    It does not scatter, and uses no activation or ammunition. Its kills score for the side that has the weapon.
    A nuke on a hole seals it. With tracking off, the target can be left out.
    """
    if play.state.result:
        raise Refusal("The game is over. Type score for the result, or undo to go back.")
    who, centre, aimed_at = placed(play, weapon, target)
    hole = None if target is None or isinstance(target, Party) else target.fixture
    if isinstance(hole, Hole) and play.book.weapons[who.weapon].seals_holes:
        nuke_hole(play, [who], hole, result)
        play.data = {"victims": [], "killed": []}
        return
    outcome = bombard(play, who, centre, result, aimed_at)
    struck = [*(aim.target.name for aim in outcome.fired), *outcome.killed]
    play.data = {"victims": list(dict.fromkeys(struck)), "killed": list(outcome.killed)}
