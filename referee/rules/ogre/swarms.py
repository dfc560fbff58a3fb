"""What befalls a Swarm that stays in its crater, or in the water."""

from referee.engine.rulings import Ruling
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.close_combat import close_combat
from referee.rules.ogre.damage import Blow, Target, destroy, rain
from referee.rules.ogre.movement import set_down
from referee.rules.ogre.pieces import forces, ground, is_infantry, marked, occupants, profile
from referee.rules.ogre.results import at_column, by_lot
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.terms import terms
from referee.table.hexes import Hex


def swarms_of(battle: Battle, side: str) -> list[Piece]:
    return [p for p in forces(battle, side) if p.hex and profile(battle, p).frail and is_infantry(battle, p)]


def is_in_a_crater(battle: Battle, piece: Piece) -> bool:
    return battle.board.terrain.get(piece.hex) == CRATER


def ways_out(battle: Battle, swarm: Piece) -> list[Hex]:
    """The hexes beside it that are not craters, whoever is in them."""
    return [hex for hex in battle.board.grid.neighbours[swarm.hex] if battle.board.terrain.get(hex) != CRATER]


def clear_the_craters(battle: Battle, side: str) -> None:
    """As their movement phase ends. Under the general rule, they are forced out instead of dying."""
    plan = terms(battle).emergence
    for swarm in (swarm for swarm in swarms_of(battle, side) if is_in_a_crater(battle, swarm)):
        ways = ways_out(battle, swarm)
        if not ways or (plan and plan.blocked == "dies"):
            destroy(battle, [swarm])
            verdict = f"{swarm.unit} has not left the crater in {swarm.hex}, and is destroyed."
            battle.rule(
                Ruling(verdict=verdict, rules=("emergence",), marks=(marked(battle, "loss", swarm.hex),)), "loss"
            )
            continue
        # An empty hex is best, then one that it shares with its own kind, and last one that it must fight for.
        crowding = {hex: max((1 + (battle.side(p) != side) for p in occupants(battle, hex)), default=0) for hex in ways}
        hex = by_lot(battle, f"{swarm.unit}'s way out", [h for h in ways if crowding[h] == min(crowding.values())])
        verdict = f"{swarm.unit} is forced out of its crater, into {hex}."
        battle.rule(Ruling(verdict=verdict, rules=("emergence",), marks=(marked(battle, "path", swarm.hex, hex),)))
        moved = set_down(battle, [battle.change(swarm, spent=1)], hex)
        if crowding[hex] > 1:
            close_combat(battle, moved)


def drown(battle: Battle, side: str) -> None:
    """As their turn ends."""
    odds = at_column(battle.book, battle.book.rules.swarms.drowning)
    blows = [Blow(Target((swarm,)), odds) for swarm in swarms_of(battle, side) if ground(battle, swarm.hex).drowns]
    rain(battle, "The water", blows, lambda piece: "", "swarms")
