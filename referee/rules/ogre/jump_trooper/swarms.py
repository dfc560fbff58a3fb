"""What befalls a Swarm that stays in its crater, or in the water."""

import re
from collections.abc import Sequence

from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed, quoted
from referee.engine.parties import side_of, side_title
from referee.engine.questions import Question
from referee.engine.rulings import Ruling
from referee.engine.speech import announce, opening
from referee.geometry.hexes import WAYS, Hex
from referee.rules.ogre.asking import Ask, by_lot
from referee.rules.ogre.combat.blows import Blow, roll_blows
from referee.rules.ogre.combat.damage import Target, destroy
from referee.rules.ogre.combat.results_table import at_column
from referee.rules.ogre.jump_trooper.close_combat import close_combat
from referee.rules.ogre.setup.variants import army_of, played_scenario
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import described, marked, pointed_out
from referee.rules.ogre.units.pieces import enemies, is_infantry, profile
from referee.rules.ogre.units.positions import is_crater, nearest_range, occupants, set_down, terrain_rule


def swarms_of(play: OgrePlay, side: str) -> list[Piece]:
    return [p for p in side_of(play, side) if p.hex and profile(play, p).frail and is_infantry(play, p)]


def ways_out(play: OgrePlay, swarm: Piece) -> list[Hex]:
    """The hexes beside it that are not craters, whoever is in them."""
    return [hex for hex in play.board.grid.neighbours[swarm.hex] if not is_crater(play, hex)]


def _free_ways(play: OgrePlay, swarm: Piece) -> list[Hex]:
    return [hex for hex in ways_out(play, swarm) if not occupants(play, hex)]


def lingering(play: OgrePlay, side: str) -> list[Piece]:
    """A player's Swarms that would die in their craters, though they could still get out."""
    emergence = played_scenario(play).emergence
    if not (emergence and emergence.blocked == "dies") or army_of(play, side).automatic:
        return []
    return [swarm for swarm in swarms_of(play, side) if is_crater(play, swarm.hex) and _free_ways(play, swarm)]


def ask_about_the_craters(play: OgrePlay, side: str, ask: Ask) -> None:
    """Before their movement phase ends, so that none is lost by an oversight."""
    while swarms := lingering(play, side):
        if not (moves := ask(_crater_question(play, swarms))):
            return
        for swarm, hex in moves:
            set_down(play, [play.change(swarm, spent=1, off_road=True)], hex)
            verdict = f"From {swarm.hex}, {described(play, [swarm])} moves to {hex}."
            announce(play, Ruling(verdict=verdict, rules=("emergence",), marks=(marked(play, "path", swarm.hex, hex),)))


def _crater_question(play: OgrePlay, swarms: Sequence[Piece]) -> Question[list[tuple[Piece, Hex]]]:
    side, by_name = play.side(swarms[0]), {name: swarm for swarm in swarms for name in (swarm.unit, swarm.name)}

    def toward_the_enemy() -> list[tuple[Piece, Hex]]:
        moves: dict[Hex, Piece] = {}
        for swarm in swarms:
            if ways := [hex for hex in _free_ways(play, swarm) if hex not in moves]:
                moves[min(ways, key=lambda hex: nearest_range(play, hex, enemies(play, side)))] = swarm
        return [(swarm, hex) for hex, swarm in moves.items()]

    def read(answer: str) -> list[tuple[Piece, Hex]]:
        if answer in ("out", "lost"):
            return toward_the_enemy() if answer == "out" else []
        name, _, way = answer.replace(" to ", " ").partition(" ")
        if name not in by_name:
            raise Malformed(f"{quoted(answer)} is no answer. Say out, lost, or a Swarm and its hex.")
        swarm, way = by_name[name], re.sub(r"^1\s?(?=[ns])", "", way)
        hex = play.board.grid.step(swarm.hex, WAYS.index(way)) if way in WAYS else way
        if not hex or hex not in _free_ways(play, swarm):
            raise Refusal(f"{name} cannot go there. Choose from {listed(_free_ways(play, swarm), 'or')}.")
        return [(swarm, hex)]

    return Question(
        key=f"craters {listed(swarm.name for swarm in swarms)}",
        text=(
            f"{side_title(play, side)}: a Swarm that stays in its crater is destroyed. "
            f"Move {pointed_out(play, swarms)}, or say out to have that done for you."
        ),
        examples=["out", f"{swarms[0].unit} {_free_ways(play, swarms[0])[0]}", "lost"],
        read=read,
        default=toward_the_enemy,
        passing="lost",
        claims=lambda verb, words: words if verb == "move" and words.partition(" ")[0] in by_name else None,
        words=["out", "lost", *(swarm.unit for swarm in swarms)],
        marks=[marked(play, "victim", swarm.hex) for swarm in swarms],
        owner=side,
    )


def clear_the_craters(play: OgrePlay, side: str) -> None:
    """As their movement phase ends. Under the general rule, they are forced out instead of dying."""
    emergence = played_scenario(play).emergence
    for swarm in (swarm for swarm in swarms_of(play, side) if is_crater(play, swarm.hex)):
        ways = ways_out(play, swarm)
        if not ways or (emergence and emergence.blocked == "dies"):
            destroy(play, [swarm])
            verdict = f"{opening(pointed_out(play, [swarm]))} is destroyed, as it has not left its crater."
            announce(
                play, Ruling(verdict=verdict, rules=("emergence",), marks=(marked(play, "loss", swarm.hex),)), "loss"
            )
            continue
        # An empty hex is best, then one that it shares with its own kind, and last one that it must fight for.
        crowding = {hex: max((1 + (play.side(p) != side) for p in occupants(play, hex)), default=0) for hex in ways}
        hex = by_lot(play, side, f"{swarm.unit}'s way out", [h for h in ways if crowding[h] == min(crowding.values())])
        verdict = f"{opening(pointed_out(play, [swarm]))} is forced out of its crater, into {hex}."
        announce(play, Ruling(verdict=verdict, rules=("emergence",), marks=(marked(play, "path", swarm.hex, hex),)))
        moved = set_down(play, [play.change(swarm, spent=1)], hex)
        if crowding[hex] > 1:
            close_combat(play, moved)


def drown(play: OgrePlay, side: str) -> None:
    """As their turn ends."""
    odds = at_column(play.book, play.book.rules.swarms.drowning)
    blows = [Blow(Target((swarm,)), odds) for swarm in swarms_of(play, side) if terrain_rule(play, swarm.hex).drowns]
    roll_blows(play, side, "The water", blows, lambda piece: "", "swarms")
