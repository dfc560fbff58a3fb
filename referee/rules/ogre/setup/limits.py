"""What a scenario allows each side at set-up."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from referee.common.faults import Faults
from referee.common.wording import counted, listed
from referee.engine.audience import may_see
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_of, side_title
from referee.geometry.hexes import row_of
from referee.rules.ogre.badlands.nukes import may_lie_in
from referee.rules.ogre.jump_trooper.descent import in_orbit
from referee.rules.ogre.jump_trooper.drops import aim_fault
from referee.rules.ogre.movement.carrying import load_fault
from referee.rules.ogre.scenario import Allowance
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, mix_in_words
from referee.rules.ogre.units.pieces import attack_of, cargo, is_infantry, is_ogre, is_post, profile
from referee.rules.ogre.units.positions import has_room, is_crater


def _bought(play: OgrePlay, side: str, allowance: Allowance) -> list[Piece]:
    """The side's pieces, less those that the scenario gives it free."""
    free, found = Counter(allowance.also), []
    for piece in side_of(play, side):
        if free[piece.profile]:
            free[piece.profile] -= 1
        else:
            found.append(piece)
    return found


def _spending(play: OgrePlay, side: str) -> tuple[float, float]:
    """Its armour units, and its squads. A special squad counts as more than one."""
    allowance = army_of(play, side).allowance or Allowance()
    costs = [
        (is_infantry(play, p), allowance.ogres.get(p.profile, profile(play, p).cost))
        for p in _bought(play, side, allowance)
    ]
    armour = math.fsum(cost for on_foot, cost in costs if not on_foot)
    return armour, math.fsum(cost for on_foot, cost in costs if on_foot)


def _over_the_allowance(play: OgrePlay, side: str, allowance: Allowance) -> Iterator[str]:
    title, bought = side_title(play, side), _bought(play, side, allowance)
    ogres = [piece for piece in bought if is_ogre(play, piece)]
    if barred := [ogre for ogre in ogres if ogre.profile not in allowance.ogres] or ogres[1:]:
        allowed = f"one Ogre, a {listed(allowance.ogres, 'or')}" if allowance.ogres else "no Ogre"
        yield f"{title} may buy {allowed}. Remove {label(play, barred)}."
    if unsold := [piece for piece in bought if not profile(play, piece).cost]:
        yield f"{title} may not buy {mix_in_words([p.profile for p in unsold])}. Remove {label(play, unsold)}."
    armour, squads = _spending(play, side)
    if armour > allowance.armour:
        yield f"{title} may have {allowance.armour:g} armour units, not {armour:g}. Remove some."
    if squads > allowance.squads:
        yield f"{title} may have {counted(allowance.squads, 'squad')}, not {squads:g}. Remove some."
    posts = {name for name, kind in play.book.profiles.items() if kind.kind == "post"}
    if posts.intersection(allowance.also) - {piece.profile for piece in side_of(play, side)}:
        yield f"{title} must have a command post. Use add or revive."
    for post in (piece for piece in side_of(play, side) if is_post(play, piece) and piece.hex):
        if allowance.post_in and post.hex not in allowance.post_in:
            yield f"{title}'s command post belongs in {listed(allowance.post_in, 'or')}. Place {post.unit} there."


def _too_far_south(play: OgrePlay, side: str, allowance: Allowance) -> Iterator[str]:
    title = side_title(play, side)
    placed = [piece for piece in side_of(play, side) if piece.hex and not is_post(play, piece)]
    if south := [piece for piece in placed if allowance.last_row and row_of(piece.hex) > allowance.last_row]:
        yield f"{title} may set up only as far south as row {allowance.last_row:02}. Move {label(play, south)}."
    forward = attack_of(play, (piece for piece in placed if row_of(piece.hex) >= allowance.forward_row))
    if allowance.forward_row and forward > allowance.forward_strength:
        yield (
            f"{title} may have {allowance.forward_strength} attack strength from row {allowance.forward_row:02} "
            f"southward, not {forward}. Place some further north."
        )


def _misplaced(play: OgrePlay, side: str, pieces: Sequence[Piece]) -> Iterator[str]:
    army = army_of(play, side)
    for piece in pieces:
        if is_crater(play, piece.hex) and not profile(play, piece).frail:
            yield f"{piece.unit} is in the crater {piece.hex}. Place it elsewhere."
        elif piece.layer == "surface" and not has_room(play, piece.hex, [piece]):
            yield f"{piece.hex} holds more than it has room for. Move one of its units."
        elif piece.hex and (army.enters or army.drops):
            yield f"{piece.unit} must start off the map. Type place {piece.unit} off."
        elif not piece.hex and army.allowance and not (army.enters or army.drops):
            yield f"{piece.unit} must start on the map. Place it."
        if (aboard := cargo(play, piece)) and (fault := load_fault(play, piece, aboard)):
            yield f"{fault} Take some out."
    if any(nuke.side == side and nuke.hex and not may_lie_in(play, side, nuke.hex) for nuke in play.state.nukes):
        yield f"A nuke must lie west of column {army.nukes_west_of:02}. Bury it again."


def _badly_aimed(play: OgrePlay, side: str) -> Iterator[str]:
    for platoon in in_orbit(play, side):
        name, aim = platoon[0].unit, platoon[0].aim
        if len(platoon) != play.book.rules.drops.platoon:
            yield f"{aim_fault(play, platoon, aim)} Add or remove squads."
        elif aim not in play.board.grid:
            yield f"{name} has no hex to drop on. Type drop {name} and a hex."
        elif fault := aim_fault(play, platoon, aim):
            yield f"{fault} Type drop {name} and another hex."


def _faults_of(play: OgrePlay, side: str) -> Iterator[str]:
    army = army_of(play, side)
    if army.allowance:
        yield from _over_the_allowance(play, side, army.allowance)
        yield from _too_far_south(play, side, army.allowance)
    yield from _misplaced(play, side, side_of(play, side))
    if army.drops:
        yield from _badly_aimed(play, side)


def set_up_faults(play: OgrePlay) -> Faults:
    faults = Faults()
    for side in play.state.seats if play.state.hex_map else ():
        for message in dict.fromkeys(_faults_of(play, side)):
            faults.add(message, "sides", side)
    return faults


def require_a_legal_set_up(play: OgrePlay) -> None:
    """What is wrong under a side's covers is told only to those who may look. An override is logged for all."""
    if not (faults := set_up_faults(play)):
        return
    side = str(faults[0].path[1])
    if army_of(play, side).covered and (play.forced or not may_see(play.viewer, side)):
        verdict = f"The covered set-up of {side_title(play, side)} breaks the scenario's limits."
        play.breach(verdict, "set-up", cure="Type forces in that side's view")
        return
    more = " Type forces for the other faults." if any(fault.path[1] == side for fault in faults[1:]) else ""
    play.breach(faults[0].message + more, "set-up")


@command(Kind.LOOK, "forces")
def forces_(play: OgrePlay) -> None:
    """What each side has, against what the scenario allows it, and any faults in the set-up."""
    hidden = {play.side(piece) for piece in play.state.on_table() if profile(play, piece).stand_in}
    totals = {side: _spending(play, side) for side in play.state.seats if side not in hidden}
    for side in play.state.seats:
        play.say(f"{side_title(play, side)}: {'covered' if side in hidden else _spending_in_words(play, side)}.")
    found = [] if play.state.turn else set_up_faults(play)
    faults = [fault.message for fault in found if fault.path[1] not in hidden]
    for message in faults:
        play.say(message, "warning")
    play.data = {"forces": {side: {"armour": a, "squads": s} for side, (a, s) in totals.items()}, "faults": faults}


def _spending_in_words(play: OgrePlay, side: str) -> str:
    (armour, squads), allowance = _spending(play, side), army_of(play, side).allowance
    if not allowance:
        return f"{armour:g} armour units and {squads:g} squads"
    besides = f", besides {mix_in_words(allowance.also)}" if allowance.also else ""
    return f"{armour:g} of {allowance.armour:g} armour units and {squads:g} of {allowance.squads} squads{besides}"
