"""The kind of battle: each side's edge, who attacks, and how the M.I. arrive."""

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.engine.book import require
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.parties import enemy_of, side_title
from referee.geometry.edges import EDGES
from referee.rules.dirtside.state import DirtPlay, Terms
from referee.rules.dirtside.units.elements import battle

_ARRIVALS = {"foot": "never", "drop": "may", "roll": "roll"}
_CHECK = "Type forces to check the deployment."


def _read_edge(play: DirtPlay, text: str) -> str:
    edge = next((edge for edge in EDGES if text == edge[0]), text)
    require(edge, dict.fromkeys(EDGES), "edge")
    return edge


_SLOTS = {
    "EDGE": Slot("an edge (north, w)", NAME, _read_edge, lambda view: EDGES, takes=(Sort.WORD, Sort.DIRECTION)),
    "HOW": Slot("foot, drop or roll", "|".join(_ARRIVALS), words=lambda view: _ARRIVALS),
}


def _change_terms(play: DirtPlay, **changes: object) -> None:
    now = battle(play)
    play.update(terms=Terms(attacker=now.attacker, baselines=now.baselines, drop=now.drop).but(**changes))


@command(Kind.CORRECTION, "baseline SIDE EDGE", examples=["baseline mi west"], slots=_SLOTS)
def baseline(play: DirtPlay, side: str, edge: str) -> None:
    """Give a side its own table edge, and the enemy the opposite one. No figure is moved.

    A side deploys by its edge, and withdraws to it. `network random` then lays the nest afresh.
    """
    opposite = EDGES[(EDGES.index(edge) + 2) % len(EDGES)]
    _change_terms(play, baselines={side: edge, enemy_of(play, side): opposite})
    enemy = side_title(play, enemy_of(play, side))
    play.say(f"The {side_title(play, side)} have the {edge} edge, and the {enemy} the {opposite}. {_CHECK}")


@command(Kind.CORRECTION, "attacker none", "attacker SIDE", examples=["attacker bugs", "attacker none"])
def attacker(play: DirtPlay, side: str | None = None) -> None:
    """Say who attacks, which settles where each side may deploy. `none` makes it a meeting engagement."""
    if play.state.turn and not play.scenario.free_play:
        raise Refusal("Who attacks is settled during set-up. For an attack now, name the unit and its target.")
    _change_terms(play, attacker=side)
    play.say(f"{f'The {side_title(play, side)} attack' if side else 'It is a meeting engagement'}. {_CHECK}")


@command(Kind.CORRECTION, "arrival HOW", examples=["arrival drop", "arrival foot"], slots=_SLOTS)
def arrival(play: DirtPlay, how: str) -> None:
    """Say how the M.I. arrive: on `foot`, by `drop` if they wish, or as a `roll` decides."""
    if play.state.turn:
        raise Refusal("The game has begun. Use drop for a unit that is still to come down.")
    _change_terms(play, drop=_ARRIVALS[how])
    told = {"foot": "arrive on foot", "drop": "may drop", "roll": "may drop, and a die may force them to"}
    play.say(f"The M.I. {told[how]}.")


COMMANDS = [baseline, attacker, arrival]
