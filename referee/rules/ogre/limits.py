"""What a scenario allows each side at set-up."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.common.faults import Faults
from referee.common.wording import listed
from referee.engine.commands import Kind, command
from referee.engine.parties import side_title
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.carrying import load_fault
from referee.rules.ogre.drops import aim_fault, in_orbit
from referee.rules.ogre.nukes import may_lie_in
from referee.rules.ogre.pieces import cargo, forces, has_room, label, profile
from referee.rules.ogre.scenario import Allowance
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.terms import army
from referee.table.hexes import row_of


def _bought(battle: Battle, side: str, allowance: Allowance) -> list[Piece]:
    """All but what it has free."""
    free, found = Counter(allowance.also), []
    for piece in forces(battle, side):
        free[piece.profile] -= 1
        found += [piece] * (free[piece.profile] < 0)
    return found


def spending(battle: Battle, side: str) -> tuple[float, float]:
    """Its armour units, and its squads. A special squad counts as more than one."""
    allowance = army(battle, side).allowance or Allowance()
    costs = [
        (profile(battle, p).kind == "infantry", allowance.ogres.get(p.profile, profile(battle, p).cost))
        for p in _bought(battle, side, allowance)
    ]
    return sum(cost for on_foot, cost in costs if not on_foot), sum(cost for on_foot, cost in costs if on_foot)


def _over_the_allowance(battle: Battle, side: str, allowance: Allowance) -> Iterator[str]:
    title, bought = side_title(battle, side), _bought(battle, side, allowance)
    for what, spent, most in zip(
        ("armour units", "squads"), spending(battle, side), (allowance.armour, allowance.squads), strict=True
    ):
        if spent > most:
            yield f"{title} has {spent:g} {what}, and may have {most:g}. Remove some."
    ogres = [piece for piece in bought if profile(battle, piece).kind == "ogre"]
    if ogres[1:] or any(ogre.profile not in allowance.ogres for ogre in ogres):
        allowed = f"one Ogre, a {listed(allowance.ogres, 'or')}" if allowance.ogres else "no Ogre"
        yield f"{title} may have {allowed}. Remove {ogres[-1].unit}."
    if unsold := [piece for piece in bought if not profile(battle, piece).cost]:
        yield f"{title} may not have {label(battle, unsold)}, which has no price. Remove it."
    placed = [piece for piece in forces(battle, side) if piece.hex and profile(battle, piece).kind != "post"]
    if south := [piece for piece in placed if allowance.last_row and row_of(piece.hex) > allowance.last_row]:
        yield f"{title} may set up as far south as row {allowance.last_row:02}. Move {label(battle, south)}."
    forward = sum(profile(battle, piece).attack for piece in placed if row_of(piece.hex) >= allowance.forward_row)
    if allowance.forward_row and forward > allowance.forward_strength:
        yield (
            f"{title} has {forward} attack strength from row {allowance.forward_row:02} southward, "
            f"and may have {allowance.forward_strength}. Move some north."
        )


def _misplaced(battle: Battle, side: str, pieces: Sequence[Piece]) -> Iterator[str]:
    orders = army(battle, side)
    for piece in pieces:
        if battle.board.terrain.get(piece.hex) == CRATER and not profile(battle, piece).frail:
            yield f"{piece.unit} is in the crater {piece.hex}. Place it elsewhere."
        elif piece.layer == "surface" and not has_room(battle, piece.hex, [piece]):
            yield f"{piece.hex} holds more than it has room for. Move one of its units."
        elif piece.hex and (orders.enters or orders.drops):
            yield f"{piece.unit} must start off the map. Type: place {piece.unit} off"
        elif not piece.hex and orders.allowance and not (orders.enters or orders.drops):
            yield f"{piece.unit} must start on the map. Place it."
        if (aboard := cargo(battle, piece)) and (fault := load_fault(battle, piece, aboard)):
            yield f"{fault} Take some out."
    for platoon in in_orbit(battle, side) if orders.drops else ():
        if platoon[0].aim not in battle.board.grid:
            yield f"{platoon[0].unit} has no hex to drop on. Type: drop {platoon[0].unit} HEX"
        elif fault := aim_fault(battle, platoon, platoon[0].aim):
            yield f"{fault} Change that."
    if any(nuke.side == side and nuke.hex and not may_lie_in(battle, side, nuke.hex) for nuke in battle.state.nukes):
        yield f"A nuke must lie west of column {orders.nukes_west_of:02}. Bury it again."


def set_up_faults(battle: Battle) -> Faults:
    faults = Faults()
    for side in battle.state.seats:
        allowance = army(battle, side).allowance
        over = _over_the_allowance(battle, side, allowance) if allowance else ()
        for message in dict.fromkeys((*over, *_misplaced(battle, side, forces(battle, side)))):
            faults.add(message, "sides", side)
    return faults


@command(Kind.LOOK, "forces")
def forces_(battle: Battle) -> None:
    """What each side has, against what the scenario allows it, and any faults in the set-up."""
    hidden = {battle.side(piece) for piece in battle.state.on_table() if profile(battle, piece).stand_in}
    totals = {side: spending(battle, side) for side in battle.state.seats if side not in hidden}
    for side, (armour, squads) in totals.items():
        most = army(battle, side).allowance
        of = (f" of {most.armour:g}", f" of {most.squads}") if most else ("", "")
        battle.say(f"{side_title(battle, side)}: {armour:g}{of[0]} armour units and {squads:g}{of[1]} squads.")
    faults = [f.message for f in set_up_faults(battle) if not battle.state.turn and f.path[1] not in hidden]
    for message in faults:
        battle.say(message, "warning")
    battle.data = {"forces": {side: {"armour": a, "squads": s} for side, (a, s) in totals.items()}, "faults": faults}
