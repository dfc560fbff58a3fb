"""Objective points, and the end of the game."""

from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.rulings import Ruling
from referee.engine.views import ScoreLine
from referee.mechanics.turns import declare_result, end_on_points, require_game_on
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.scenario import BugHole, Objective
from referee.rules.dirtside.state import CAPTURED, DirtPlay
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.units.elements import battle, with_role

ALL_CLOSED = "Every hole that the Bugs began with is closed: the M.I. win."


def score(play: DirtPlay) -> list[ScoreLine]:
    """A marker whose worth the viewer does not know counts for nothing yet."""
    state, lines = play.state, []
    for marker in state.markers():
        if marker.holder:
            lines.append(ScoreLine(marker.holder, _describe(marker), 1, marker.worth))
    times = 4 if state.options["capture"] == "quadruple" else 2
    for brain in with_role(play, state.models.values(), "brain"):
        if not brain.fate and brain.worth:
            lines.append(ScoreLine(BUGS, f"{brain.unit}, alive", 1, brain.worth))
        elif brain.fate and brain.fate.credit == MI and brain.worth:
            count = times if brain.fate.how == CAPTURED else 1
            lines.append(ScoreLine(MI, f"{brain.unit}, {brain.fate.how}", count, brain.worth))
    if state.hidden_points:
        lines.append(ScoreLine(BUGS, "markers that were never found", 1, state.hidden_points))
    return lines


def _describe(marker: Objective | BugHole) -> str:
    """Closing a hole does not take its marker, which comes as a surprise unless it is said."""
    notes = [] if marker.worth else ["face down"]
    if isinstance(marker, BugHole) and not marker.open and marker.holder == BUGS:
        notes.append("retaken before it was closed" if marker.entered else "closed before the M.I. went down for it")
    return ", ".join([marker.name, *notes])


def check_sudden_victory(play: DirtPlay) -> None:
    """If a correction opens a hole again, the victory is taken back."""
    state, option = play.state, play.state.options["sudden-victory"]
    original = [hole for hole in state.holes if not hole.dug]
    applies = option == "on" or (option == "scenario" and play.scenario.sudden_victory)
    won = applies and bool(state.turn and original) and not any(hole.open for hole in original)
    if won and not state.result:
        declare_result(play, Ruling(verdict=ALL_CLOSED, rules=("victory",)))
    elif state.result == ALL_CLOSED and not won:
        play.update(result="")
        announce(play, "The game goes on.", tone="warning")


@command(Kind.ORDER, "end", deliberate=True)
def end(play: DirtPlay) -> None:
    """End the game and count the objectives.

    An attacker may do so at any time. In a meeting engagement, a side must hold more than half of the markers
    on the surface.
    """
    require_game_on(play)
    # Counting holes would give the hidden ones away, or hand the Bugs a majority for having them found.
    markers = list(play.public.objectives) or play.public.markers()
    most = max(sum(marker.holder == side for marker in markers) for side in play.book.sides)
    if not (battle(play).attacker or play.scenario.free_play) and 2 * most <= len(markers):
        play.breach(f"Neither side holds more than half of the {len(markers)} markers.", "victory", cure="Play on")
    end_on_points(play, "The game is called", "victory")
