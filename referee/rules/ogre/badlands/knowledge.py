"""What Badlands keeps from the attacker: the units under their covers, and the nukes' hexes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from referee.common.fields import NAME
from referee.common.wording import listed, slug
from referee.engine.audience import PUBLIC, may_see
from referee.engine.commands.command import Command
from referee.engine.play import AnyPlay
from referee.engine.rulings import Ruling
from referee.rules.ogre.state import Nuke, OgrePlay, OgreState, Piece
from referee.rules.ogre.units.new_units import mix_in_words
from referee.rules.ogre.units.pieces import marked, stacks

COVERED = "covered"
_TELLING = ("load", "unload", "record", "change")


def has_secrets(state: OgreState) -> bool:
    return any(not nuke.spent for nuke in state.nukes) or any(piece.covered for piece in state.models.values())


def discreet(command: Command) -> Command:
    """A command whose reply would show what is under a cover is kept secret when it names a covered unit."""

    def is_secret(play: AnyPlay, words: str) -> bool:
        covered = {piece.unit for piece in play.state.on_table() if piece.covered}
        return command.secret(play, words) or any(slug(name) in covered for name in re.findall(NAME, words.lower()))

    return replace(command, secret=is_secret) if command.verb in _TELLING else command


def known_to(state: OgreState, viewer: str) -> OgreState:
    """A covered stack shows as one counter, whatever is in it."""
    if not has_secrets(state):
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
        turn=state.turn,
        result=state.result,
        winner=state.winner,
        width=state.width,
        depth=state.depth,
        hex_map=state.hex_map,
        map_name=state.map_name,
        options=state.options,
        awards=state.awards,
        players=state.players,
        seats=state.seats,
        up=state.up,
        phase=state.phase,
        busy=state.busy,
        closed=state.closed,
        cliffs=state.cliffs,
        blasts=state.blasts,
        units={name: unit for name, unit in state.units.items() if name in present},
        models=models,
        nukes=tuple(n if n.spent or may_see(viewer, n.side) else Nuke(name=n.name, side=n.side) for n in state.nukes),
    )


def uncover(play: OgrePlay, pieces: Sequence[Piece]) -> None:
    if not (hidden := [piece for piece in pieces if piece.covered]):
        return
    play.change_all(hidden, covered=False)
    what = (f"{s[0].unit} ({mix_in_words([piece.profile for piece in s])})" for s in stacks(play, hidden))
    marks = tuple(marked(play, "victim", piece.hex) for piece in hidden if piece.hex)
    play.rule(Ruling(verdict=f"Uncovered: {listed(what)}.", rules=("covered-set-up",), marks=marks), audience=PUBLIC)
