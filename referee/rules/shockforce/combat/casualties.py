"""Losses, and what follows from them."""

from collections.abc import Sequence

from referee.common.memo import by_identity
from referee.engine.parties import side_of, side_title
from referee.engine.rulings import Ruling
from referee.engine.speech import announce, pointed_out
from referee.engine.state import Fate
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.state import ABOARD, CARRIED, KILLED, Figure, ShockPlay, ShockState
from referee.rules.shockforce.units.cohesion import leader_of
from referee.rules.shockforce.units.figures import profile


def take_off_table(play: ShockPlay, figure: Figure, how: str, *, credit: str = "", by: str = "") -> None:
    play.change(figure, fate=Fate(how=how, turn=play.state.turn, credit=credit, by=by), reserve=0)


def aboard(play: ShockPlay) -> list[Figure]:
    return [figure for figure in play.state.models.values() if figure.fate and figure.fate.how == ABOARD]


def _lose(play: ShockPlay, figure: Figure, how: str, *, credit: str = "", by: str = "") -> None:
    leader = leader_of(play, play.state.on_table(figure.unit))
    play.change(figure, fell_leading=leader.name == figure.name)
    take_off_table(play, figure, how, credit=credit, by=by)


def seize(play: ShockPlay, figure: Figure, captor: Figure) -> None:
    _lose(play, figure, CARRIED, by=captor.profile)
    play.change(captor, captive=figure.name, reserve=0)


def captives(play: ShockPlay) -> list[Figure]:
    return [figure for figure in play.state.models.values() if figure.fate and figure.fate.how == CARRIED]


def kill(play: ShockPlay, figure: Figure, side: str, by: str = "") -> None:
    """A model is killed by an attack from this side. Friendly fire earns nobody anything."""
    credit = side if side != play.side(figure) else ""
    _lose(play, figure, KILLED, credit=credit, by=by)
    if profile(play, figure).seats and (passengers := aboard(play)):
        verdict = f"Lost with the ship: {pointed_out(play, passengers)}."
        for passenger in passengers:
            take_off_table(play, passenger, KILLED, credit=credit, by=by)
        announce(play, Ruling(verdict=verdict, rules=("boarding",)), "loss")
    if profile(play, figure).controls and brain_is_dead(play):
        _the_brain_dies(play)


def brain_is_dead(play: ShockPlay) -> bool:
    return _all_dead(play.state, tuple(name for name, kind in play.book.profiles.items() if kind.controls))


@by_identity(8)
def _all_dead(state: ShockState, kinds: tuple[str, ...]) -> bool:
    brains = [figure for figure in state.models.values() if figure.profile in kinds]
    return any(brain.fate and brain.fate.how == KILLED for brain in brains) and all(brain.fate for brain in brains)


def _defeat(play: ShockPlay) -> str:
    return f"The Brain is dead: {side_title(play, MI)} win."


def reopen_if_the_brain_lives(play: ShockPlay) -> None:
    if play.state.result == _defeat(play) and not brain_is_dead(play):
        play.update(result="")
        play.say("The Brain lives, so the game goes on.", "warning")


def _the_brain_dies(play: ShockPlay) -> None:
    if play.state.options["brain-death"] == "defeat":
        verdict = _defeat(play)
        play.update(result=verdict)
    else:
        verdict = "The Brain is dead. From now on each bug acts at random."
        for bug in side_of(play, BUGS):
            play.change(bug, reserve=0)
    announce(play, Ruling(verdict=verdict, rules=("confusion",)), "warning")


def confused_among(play: ShockPlay, figures: Sequence[Figure]) -> list[Figure]:
    """The figures must all be of one side."""
    brainless = play.side(figures[0]) == BUGS and brain_is_dead(play)
    return [figure for figure in figures if brainless or figure.maddened]


def is_confused(play: ShockPlay, figure: Figure) -> bool:
    return bool(confused_among(play, [figure]))
