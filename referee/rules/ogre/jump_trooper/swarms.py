"""What befalls a Swarm that stays in its crater, or in the water."""

from referee.engine.parties import side_of
from referee.engine.rulings import Ruling
from referee.geometry.hexes import Hex
from referee.rules.ogre.combat.damage import Blow, Target, destroy, roll_blows
from referee.rules.ogre.combat.results_table import at_column, by_lot
from referee.rules.ogre.jump_trooper.close_combat import close_combat
from referee.rules.ogre.setup.variants import played_scenario
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import marked
from referee.rules.ogre.units.pieces import is_infantry, profile
from referee.rules.ogre.units.positions import is_crater, occupants, set_down, terrain_rule


def swarms_of(play: OgrePlay, side: str) -> list[Piece]:
    return [p for p in side_of(play, side) if p.hex and profile(play, p).frail and is_infantry(play, p)]


def ways_out(play: OgrePlay, swarm: Piece) -> list[Hex]:
    """The hexes beside it that are not craters, whoever is in them."""
    return [hex for hex in play.board.grid.neighbours[swarm.hex] if not is_crater(play, hex)]


def clear_the_craters(play: OgrePlay, side: str) -> None:
    """As their movement phase ends. Under the general rule, they are forced out instead of dying."""
    emergence = played_scenario(play).emergence
    for swarm in (swarm for swarm in swarms_of(play, side) if is_crater(play, swarm.hex)):
        ways = ways_out(play, swarm)
        if not ways or (emergence and emergence.blocked == "dies"):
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
    blows = [Blow(Target((swarm,)), odds) for swarm in swarms_of(play, side) if terrain_rule(play, swarm.hex).drowns]
    roll_blows(play, "The water", blows, lambda piece: "", "swarms")
