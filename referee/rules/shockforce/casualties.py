"""Losses, and what follows from them."""

from collections.abc import Sequence

from referee.engine.parties import names, side_of, side_title
from referee.engine.rulings import Ruling
from referee.engine.state import Fate
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.figures import profile
from referee.rules.shockforce.leaders import leader_of
from referee.rules.shockforce.state import ABOARD, CARRIED, KILLED, Battle, Figure


def take_off_table(battle: Battle, figure: Figure, how: str, *, credit: str = "", by: str = "") -> None:
    battle.change(figure, fate=Fate(how=how, turn=battle.state.turn, credit=credit, by=by), reserve=0)


def aboard(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.state.models.values() if figure.fate and figure.fate.how == ABOARD]


def _lose(battle: Battle, figure: Figure, how: str, *, credit: str = "", by: str = "") -> None:
    leader = leader_of(battle, battle.state.on_table(figure.unit))
    battle.change(figure, fell_leading=leader.name == figure.name)
    take_off_table(battle, figure, how, credit=credit, by=by)


def seize(battle: Battle, figure: Figure, captor: Figure) -> None:
    _lose(battle, figure, CARRIED, by=captor.profile)
    battle.change(captor, captive=figure.name, reserve=0)


def captives(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.state.models.values() if figure.fate and figure.fate.how == CARRIED]


def kill(battle: Battle, figure: Figure, side: str, by: str = "") -> None:
    """A model is killed by an attack from this side. Friendly fire earns nobody anything."""
    credit = side if side != battle.side(figure) else ""
    _lose(battle, figure, KILLED, credit=credit, by=by)
    if profile(battle, figure).seats and (passengers := aboard(battle)):
        for passenger in passengers:
            take_off_table(battle, passenger, KILLED, credit=credit, by=by)
        battle.rule(Ruling(verdict=f"Lost with the ship: {names(passengers)}.", rules=("boarding",)), "loss")
    if profile(battle, figure).controls and brain_is_dead(battle):
        _the_brain_dies(battle)


def brain_is_dead(battle: Battle) -> bool:
    kinds = {name for name, kind in battle.book.profiles.items() if kind.controls}
    brains = [figure for figure in battle.state.models.values() if figure.profile in kinds]
    return any(brain.fate and brain.fate.how == KILLED for brain in brains) and all(brain.fate for brain in brains)


def _defeat(battle: Battle) -> str:
    return f"The Brain is dead: {side_title(battle, MI)} win."


def reopen_if_the_brain_lives(battle: Battle) -> None:
    if battle.state.result == _defeat(battle) and not brain_is_dead(battle):
        battle.update(result="")
        battle.say("The Brain lives, so the game goes on.", "warning")


def _the_brain_dies(battle: Battle) -> None:
    if battle.state.options["brain-death"] == "defeat":
        verdict = _defeat(battle)
        battle.update(result=verdict)
    else:
        verdict = "The Brain is dead. From now on each bug acts at random."
        for bug in side_of(battle, BUGS):
            battle.change(bug, reserve=0)
    battle.rule(Ruling(verdict=verdict, rules=("confusion",)), "warning")


def the_confused(battle: Battle, figures: Sequence[Figure]) -> list[Figure]:
    """Of one unit's models."""
    brainless = battle.side(figures[0]) == BUGS and brain_is_dead(battle)
    return [figure for figure in figures if brainless or figure.maddened]


def is_confused(battle: Battle, figure: Figure) -> bool:
    return bool(the_confused(battle, [figure]))
