"""What an attack uses up."""

from collections import Counter
from collections.abc import Iterable

from referee.rules.shockforce.attacks import Attacker
from referee.rules.shockforce.figures import profile
from referee.rules.shockforce.state import Battle


def spend(battle: Battle, attacks: Iterable[Attacker], *, from_reserve: bool = False) -> None:
    """Each entry is one attack made."""
    for who, count in Counter(attacks).items():
        if not who.figure:
            continue
        figure, weapon = battle.latest(who.figure), battle.book.weapons[who.weapon]
        figure = battle.change(figure, reserve=max(figure.reserve - count, 0))
        if not from_reserve:
            planted = figure.planted or who.stands_still
            battle.change(figure, attacks=figure.attacks + count, planted=planted, move_ended=figure.moved)
        if weapon.one_shot:
            unloaded = profile(battle, figure).unloaded
            battle.change(figure, **({"profile": unloaded} if unloaded else {"spent": (*figure.spent, who.weapon)}))
