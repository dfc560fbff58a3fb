"""What Badlands keeps from the attacker: the units under their covers, and the nukes' hexes."""

import re
from collections.abc import Sequence

from referee.common.fields import NAME
from referee.common.wording import listed, slug
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.rulings import Ruling
from referee.engine.speech import announce
from referee.rules.ogre.scenario import OgreScenario
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import Nuke, OgrePlay, OgreState, Piece
from referee.rules.ogre.units.labels import in_hex, marked, mix_named
from referee.rules.ogre.units.pieces import stacks

COVERED = "covered"
# The public fields of the state. Any new field is hidden until it is listed here.
_MAP = ("width", "depth", "hex_map", "map_name", "busy", "closed", "cliffs", "blasts")
_PROGRESS = ("turn", "up", "phase", "players", "seats", "options", "awards", "result", "winner", "arranged")


def secret_keeper(scenario: OgreScenario) -> str:
    return next((side for side, army in scenario.sides.items() if army.covered or army.nukes), UMPIRE)


def starts_covered(play: OgrePlay, side: str, profile: str) -> bool:
    return army_of(play, side).covered and play.book.profiles[profile].kind != "post"


def is_covered_set_up(play: OgrePlay, words: str) -> bool:
    return not play.state.turn and any(army_of(play, side).covered for side in play.state.seats)


def names_a_covered_unit(play: OgrePlay, words: str) -> bool:
    """For commands that must then be kept secret, as their replies would show what is under the cover."""
    covered = {piece.unit for piece in play.state.on_table() if piece.covered}
    return any(slug(name) in covered for name in re.findall(NAME, words.lower()))


def _has_secrets(state: OgreState) -> bool:
    return any(not nuke.spent for nuke in state.nukes) or any(piece.covered for piece in state.models.values())


def known_to(state: OgreState, viewer: str) -> OgreState:
    """A covered stack shows as one counter, whatever is in it."""
    if not _has_secrets(state):
        return state
    models, stacked = {}, set[tuple[str, str]]()
    for name, piece in state.models.items():
        if not piece.covered or may_see(viewer, state.units[piece.unit].side):
            models[name] = piece
        elif not piece.fate and (piece.unit, piece.hex) not in stacked:
            stacked.add((piece.unit, piece.hex))
            models[name] = Piece(name=name, unit=piece.unit, profile=COVERED, at=piece.at, hex=piece.hex, covered=True)
    present = {piece.unit for piece in models.values()}
    return OgreState.model_construct(
        **{field: getattr(state, field) for field in (*_MAP, *_PROGRESS)},
        units={name: unit for name, unit in state.units.items() if name in present},
        models=models,
        nukes=tuple(n if n.spent or may_see(viewer, n.side) else Nuke(name=n.name, side=n.side) for n in state.nukes),
    )


def uncover(play: OgrePlay, pieces: Sequence[Piece]) -> None:
    if not (hidden := [piece for piece in pieces if piece.covered]):
        return
    play.change_all(hidden, covered=False)
    what = (
        f"{stack[0].unit}{in_hex(stack[0])} ({mix_named(play, [piece.profile for piece in stack])})"
        for stack in stacks(play, hidden)
    )
    marks = tuple(marked(play, "victim", piece.hex) for piece in hidden if piece.hex)
    announce(
        play, Ruling(verdict=f"Uncovered: {listed(what)}.", rules=("covered-set-up",), marks=marks), audience=PUBLIC
    )
