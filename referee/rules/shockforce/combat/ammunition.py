"""What an attack uses up."""

from collections import Counter
from collections.abc import Iterable

from referee.rules.shockforce.combat.attacks import Attacker
from referee.rules.shockforce.state import ShockPlay
from referee.rules.shockforce.units.figures import profile


def spend(play: ShockPlay, attacks: Iterable[Attacker], *, from_reserve: bool = False, declared: bool = False) -> None:
    """Each entry is one attack made. A declared result does not show who took the stand-still die, so all may move."""
    for who, count in Counter(attacks).items():
        if not who.figure:
            continue
        figure, weapon = play.latest(who.figure), play.book.weapons[who.weapon]
        figure = play.change(figure, reserve=max(figure.reserve - count, 0))
        if not (from_reserve or who.from_reserve):
            planted = figure.planted or (who.stands_still and not declared)
            play.change(figure, attacks=figure.attacks + count, planted=planted, move_ended=figure.moved)
        if weapon.one_shot:
            unloaded = profile(play, figure).unloaded
            play.change(figure, **({"profile": unloaded} if unloaded else {"spent": (*figure.spent, who.weapon)}))
