"""What to do next. It names only those that can act, and any order that it suggests is one that would be accepted."""

from collections.abc import Sequence

from referee.common.wording import counted
from referee.engine.parties import side_of, side_title
from referee.rules.ogre.combat.attacks import guns_that_bear, plan, targets_among
from referee.rules.ogre.combat.damage import target_name
from referee.rules.ogre.combat.results_table import D, X
from referee.rules.ogre.jump_trooper.descent import in_orbit
from referee.rules.ogre.jump_trooper.swarms import swarms_of
from referee.rules.ogre.setup.variants import army_of, played_scenario
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import label
from referee.rules.ogre.units.pieces import by_unit, enemies, is_boat, is_ogre
from referee.rules.ogre.units.positions import apart
from referee.rules.ogre.units.record_sheets import longest_range, unfired

_MOST_NAMED = 6


def some_units(play: OgrePlay, pieces: Sequence[Piece]) -> str:
    """Their names, or their number if there are many."""
    units = by_unit(pieces)
    return label(play, pieces) if len(units) <= _MOST_NAMED else counted(len(units), "unit")


def prompt(play: OgrePlay) -> str:
    state, scenario = play.state, played_scenario(play)
    if state.result:
        return f"{state.result} Type score for the points."
    if scenario.free_play:
        orders = "add, move, ram and fire any unit" if state.on_table() else "add puts a unit on the map"
        return f"Free play: {orders}. next starts a new turn."
    if not state.turn:
        if scenario.exercise:
            return "Set-up: join adds a player, and next begins."
        drops = any(army.drops for army in scenario.sides.values())
        return f"Set-up: {'drop changes the targets' if drops else 'place moves a unit'}, and next begins."
    title = side_title(play, state.up)
    if army_of(play, state.up).automatic:
        moved = any(swarm.spent for swarm in swarms_of(play, state.up))
        return f"Move the {title} as listed; why gives the reasons. next fires them." if moved else f"{title}: next."
    return _in_movement(play, title) if state.phase == "move" else _after_movement(play, title)


def _in_movement(play: OgrePlay, title: str) -> str:
    side = play.state.up
    if held := [squad for platoon in in_orbit(play, side) for squad in platoon if squad.held]:
        return f"{title} to drop: {some_units(play, held)}. next drops the rest as they are aimed."
    # Most moves leave a point or two unused. Only an Ogre is likely to want them, after a ram.
    movers = [piece for piece in phases.able(play, side, "move") if not piece.spent or is_ogre(play, piece)]
    foes = enemies(play, side)
    then = "fire, or next" if any(phases.can_fire(play, piece, foes) for piece in side_of(play, side)) else "next"
    return f"{title} to move: {some_units(play, movers)}. Then {then}." if movers else f"{title}: {then}."


def _after_movement(play: OgrePlay, title: str) -> str:
    phase = play.state.phase
    if not (able := phases.able(play, play.state.up, phase)):
        return f"{title}: next."
    if phase == "fire":
        example = f", such as {shot}" if (shot := _a_shot(play, able)) else ""
        return f"{title} to fire: {some_units(play, able)}{example}. Then next."
    doing = {
        "second movement": [piece for piece in able if not is_boat(play, piece)],
        "may land": [piece for piece in able if is_boat(play, piece) and not piece.hex],
        "may lift": [piece for piece in able if is_boat(play, piece) and piece.hex],
    }
    return f"{title}, {'; '.join(f'{what}: {some_units(play, who)}' for what, who in doing.items() if who)}. Then next."


def _a_shot(play: OgrePlay, firers: Sequence[Piece]) -> str:
    """The best for the first unit that can do harm alone. It spends no missile."""
    foes = [foe for foe in enemies(play, play.state.up) if not foe.covered]
    for pieces in by_unit(firers).values():
        lead, shots = pieces[0], {}
        reach = longest_range(play, lead, unfired(play, lead))
        for target in targets_among(play, [foe for foe in foes if apart(play, lead.hex, foe.hex) <= reach]):
            guns = [gun for p in pieces for gun in guns_that_bear(play, p, target) if not gun.stats(play).is_missile]
            if guns := [gun._replace(number=1) for gun in guns if gun.weapon == guns[0].weapon]:
                aim = target_name(play, target) if target.part or not target.pieces[1:] else target.hex
                chance = plan(play, guns, target)[0].odds.chance(X if target.part else D + X)
                # An anti-personnel gun is the easiest part to hit, and the least worth hitting.
                worth = play.book.weapons[target.part].attack if target.part in play.book.weapons else 0
                shots[f"fire {guns[0].name} {aim}"] = chance * max(worth, 1)
        if any(shots.values()):
            return max(shots, key=shots.__getitem__)
    return ""
