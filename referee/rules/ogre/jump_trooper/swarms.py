"""What befalls a Swarm that stays in its crater, or in the water."""

from referee.engine.rulings import Ruling
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.combat.damage import Blow, Target, destroy, rain
from referee.rules.ogre.combat.results_table import at_column, by_lot
from referee.rules.ogre.jump_trooper.close_combat import close_combat
from referee.rules.ogre.movement.moves import set_down
from referee.rules.ogre.setup.variants import terms
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import forces, ground, is_infantry, marked, occupants, profile


def swarms_of(play: OgrePlay, side: str) -> list[Piece]:
    return [p for p in forces(play, side) if p.hex and profile(play, p).frail and is_infantry(play, p)]


def is_in_a_crater(play: OgrePlay, piece: Piece) -> bool:
    return play.board.terrain.get(piece.hex) == CRATER


def ways_out(play: OgrePlay, swarm: Piece) -> list[Hex]:
    """The hexes beside it that are not craters, whoever is in them."""
    return [hex for hex in play.board.grid.neighbours[swarm.hex] if play.board.terrain.get(hex) != CRATER]


def clear_the_craters(play: OgrePlay, side: str) -> None:
    """As their movement phase ends. Under the general rule, they are forced out instead of dying."""
    plan = terms(play).emergence
    for swarm in (swarm for swarm in swarms_of(play, side) if is_in_a_crater(play, swarm)):
        ways = ways_out(play, swarm)
        if not ways or (plan and plan.blocked == "dies"):
            destroy(play, [swarm])
            verdict = f"{swarm.unit} has not left the crater in {swarm.hex}, and is destroyed."
            play.rule(Ruling(verdict=verdict, rules=("emergence",), marks=(marked(play, "loss", swarm.hex),)), "loss")
            continue
        # An empty hex is best, then one that it shares with its own kind, and last one that it must fight for.
        crowding = {hex: max((1 + (play.side(p) != side) for p in occupants(play, hex)), default=0) for hex in ways}
        hex = by_lot(play, f"{swarm.unit}'s way out", [h for h in ways if crowding[h] == min(crowding.values())])
        verdict = f"{swarm.unit} is forced out of its crater, into {hex}."
        play.rule(Ruling(verdict=verdict, rules=("emergence",), marks=(marked(play, "path", swarm.hex, hex),)))
        moved = set_down(play, [play.change(swarm, spent=1)], hex)
        if crowding[hex] > 1:
            close_combat(play, moved)


def drown(play: OgrePlay, side: str) -> None:
    """As their turn ends."""
    odds = at_column(play.book, play.book.rules.swarms.drowning)
    blows = [Blow(Target((swarm,)), odds) for swarm in swarms_of(play, side) if ground(play, swarm.hex).drowns]
    rain(play, "The water", blows, lambda piece: "", "swarms")
