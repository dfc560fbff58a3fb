"""With tracking off no move need be typed. One that is, is taken on trust."""

from referee.common.wording import agreeing
from referee.engine.commands.names import Place
from referee.mechanics.holes import Hole
from referee.mechanics.moves import Destination
from referee.rules.shockforce.events.psychic import take_down
from referee.rules.shockforce.state import ShockPlay
from referee.rules.shockforce.turn.activation import activate
from referee.rules.shockforce.vocabulary import Who


def note_move(play: ShockPlay, who: Who, where: Destination) -> None:
    """It costs the stand-still die, and a carrier that is sent to an open hole goes down it."""
    figures = activate(play, who)
    play.change_all(figures, moved=True, steady=False)
    goal = where.target.fixture if isinstance(where.target, Place) else None
    carriers = [figure for figure in figures if figure.captive]
    if carriers and isinstance(goal, Hole) and goal.open:
        for carrier in carriers:
            take_down(play, carrier, goal)
    else:
        play.say(f"{agreeing(who.name, 'has', 'have')} moved. With tracking off, a move need not be typed.")
