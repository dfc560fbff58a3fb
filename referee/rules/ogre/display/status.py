"""What the roster, the map and the prompt say of the game."""

from collections.abc import Iterator, Sequence

from referee.common.wording import listed
from referee.engine.parties import side_of, side_title
from referee.engine.rulings import Mark
from referee.engine.views import Activation, Badge, Owed, Situation, Track, UnitStatus
from referee.geometry.hexes import column_of
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.display.prompt import prompt, some_units
from referee.rules.ogre.exercise_t.command_post import holders, standing_post
from referee.rules.ogre.exercise_t.entry_points import is_busy
from referee.rules.ogre.jump_trooper.emergence import cup
from referee.rules.ogre.jump_trooper.swarms import swarms_of
from referee.rules.ogre.movement.pathfinding import entry_hexes
from referee.rules.ogre.scoring import tallies
from referee.rules.ogre.setup.variants import army_of, last_turn, played_scenario
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import label, marked, mix_in_words
from referee.rules.ogre.units.pieces import cargo, enemies, is_ogre, profile
from referee.rules.ogre.units.positions import is_crater
from referee.rules.ogre.units.record_sheets import built_with, move_spent, parts_left, speed, unfired, weapons
from referee.rules.ogre.vocabulary import BLASTS

BADGE_KEY = (
    "D disabled",
    "stuck for good",
    "on:b1 aboard b1",
    "+3 it carries three",
    "heavy an unfired heavy weapon",
    "cruise an unfired cruise missile",
)
SIGN_KEY = (
    "¤ nuke",
    "╳ drop target",
    "⚑ command post, or entry point with its roll; * while it is busy",
    "▒ falling rock",
)


def _states(play: OgrePlay, piece: Piece) -> Iterator[tuple[str, Badge | None]]:
    """What is true of the piece now: each thing in words, and with a badge if it has one."""
    if piece.is_disabled:
        yield "disabled", Badge("D", "bad")
    if piece.stuck:
        yield "stuck", Badge("stuck", "bad")
    if piece.covered:
        yield "covered", None
    if piece.carrier:
        yield f"aboard {(carrier := play.state.models[piece.carrier].unit)}", Badge(f"on:{carrier}", "caution")
    if riders := cargo(play, piece):
        yield f"carrying {label(play, riders)}", Badge(f"+{len(riders)}", "good")
    for part, left in parts_left(play, piece).items() if not is_ogre(play, piece) else ():
        if left and (play.book.weapons[part].single_use or play.book.weapons[part].cruises):
            yield f"{part} unfired", Badge(part, "good")
    if piece.spent:
        yield f"moved {move_spent(play, piece)}", None
    if piece.fired:
        yield "has fired", None


def _record(play: OgrePlay, piece: Piece) -> Iterator[Track]:
    left, armed, ready = parts_left(play, piece), weapons(play, piece), unfired(play, piece)
    for name, most in built_with(play, piece).items():
        note = f"M{speed(play, piece)}" if name == TREADS else play.book.weapons[name].factors
        yield Track(name, left[name], most, note, used=armed.get(name, 0) - ready.get(name, 0))


def _activation(play: OgrePlay, pieces: Sequence[Piece]) -> Activation:
    """A unit is active while it has something left to do in this phase."""
    state, side = play.state, play.side(pieces[0])
    if side != state.up or state.result or army_of(play, side).automatic:
        return "ready"
    if state.phase == "fire":
        foes = enemies(play, side)
        able = any(phases.can_fire(play, piece, foes) for piece in pieces)
    else:
        movers = (p for p in pieces if state.phase == "move" or (p.second and p.hex))
        able = any(phases.can_move(play, p) and (not p.spent or is_ogre(play, p)) for p in movers)
        able |= state.phase == "second" and phases.can_fly(play, pieces[0])
    return "active" if able else "done"


def unit_status(play: OgrePlay, pieces: Sequence[Piece]) -> UnitStatus:
    states, kind = {piece.name: list(_states(play, piece)) for piece in pieces}, profile(play, pieces[0])
    factors = f"{kind.factors} each" if len(pieces) > 1 else kind.factors
    return UnitStatus(
        badges=list(dict.fromkeys(badge for some in states.values() for _, badge in some if badge)),
        models={name: tuple(words for words, _ in some) for name, some in states.items()},
        title=kind.title if kind.stand_in or kind.kind == "ogre" else factors,
        record=list(_record(play, pieces[0])) if kind.kind == "ogre" else (),
        activation=_activation(play, pieces),
    )


def _markers(play: OgrePlay) -> Iterator[Mark]:
    state, exercise, grid = play.state, played_scenario(play).exercise, play.board.grid
    if (post := standing_post(play)) in grid:
        yield marked(play, "flag", post, label="CP")
    for number, hex in enumerate(exercise.entries if exercise else (), start=1):
        if hex in grid:
            yield marked(play, "flag", hex, label=f"{number}*" if is_busy(play, hex) else str(number))
    for line in {army.nukes_west_of for army in played_scenario(play).sides.values()} - {0}:
        ends = (hex for edge in ("north", "south") for hex in grid.edge(edge) if column_of(hex) == line)
        yield from (marked(play, "flag", hex, label="line") for hex in ends)
    for unit, aim in {piece.unit: piece.aim for piece in state.on_table() if piece.aim in grid}.items():
        yield marked(play, "cross", aim, label=unit)
    for nuke in (nuke for nuke in state.nukes if nuke.hex in grid and not nuke.spent):
        yield marked(play, "mine", nuke.hex, label=nuke.name)
    for hex in (hex for hex, opens in state.closed.items() if hex in grid and not state.has_come(opens)):
        yield marked(play, "area", hex)


def situation(play: OgrePlay) -> Situation:
    state, book = play.state, play.book
    has_crawlers = any(book.weapons[part].cruises for piece in state.on_table() for part in profile(play, piece).parts)
    return Situation(
        prompt=prompt(play),
        markers=list(_markers(play)),
        words={
            "weapon": [GUN, *book.weapons, "all", "half"],
            "nuke": [nuke.name for nuke in state.nukes if not nuke.spent],
            "item": list(book.weapons),
            "squad": ["squad", *(name for name, kind in book.profiles.items() if kind.is_squad)],
            "map": list(book.maps),
            "template": [name for name, at_hand in zip(BLASTS, (state.nukes, has_crawlers), strict=True) if at_hand],
        },
        data={
            "up": state.up or None,
            "phase": state.phase,
            "seats": list(state.seats),
            "winner": state.winner or None,
            "nukes": [{"name": n.name, "side": n.side, "hex": n.hex or None, "spent": n.spent} for n in state.nukes],
        },
    )


def _owed_by_the_side(play: OgrePlay, side: str) -> Iterator[str]:
    own, moving = side_of(play, side), play.state.phase == "move"
    waiting = [piece for piece in own if moving and not piece.hex and not piece.carrier and entry_hexes(play, piece)]
    for entry in dict.fromkeys(piece.entry for piece in waiting):
        some = [piece for piece in waiting if piece.entry == entry]
        edge = f"the {army_of(play, side).enters} edge" if army_of(play, side).enters else "any edge"
        yield f"{some_units(play, some)} to come on at {listed(entry_hexes(play, some[0]), 'or') if entry else edge}"
    if stuck := [swarm for swarm in swarms_of(play, side) if moving and is_crater(play, swarm.hex)]:
        yield f"{label(play, stuck)} must leave the crater"
    if boats := [piece for piece in own if not piece.hex and phases.can_fly(play, piece)]:
        yield f"{label(play, boats)} may land, last of all"
    if guns := [piece for piece in own if moving and piece.hex and piece.carrier and profile(play, piece).airlifted]:
        yield f"{label(play, guns)} may unload"


def owed(play: OgrePlay) -> list[Owed]:
    state, scenario = play.state, played_scenario(play)
    if state.result:
        return []
    lines = list(_owed_by_the_side(play, state.up)) if state.up else []
    if play.board.sheet.stand_in and not state.turn:
        lines.append("This map is a stand-in of our own")
    if scenario.exercise and standing_post(play):
        held = listed(side_title(play, side) for side in sorted(holders(play)))
        lines.append(f"CP lasts to turn {scenario.exercise.post_turns}; beside it: {held}")
    if scenario.emergence and state.turn:
        lines.append(f"Cup: {mix_in_words(cup(play, scenario.emergence)) or 'empty'}")
    if any(army.scores == "posts-destroyed" for army in scenario.sides.values()) and not tallies(play)["posts"]:
        lines.append("No command post is left: end judges the game now")
    if last := last_turn(play):
        lines.append(f"Turn {last} is the last")
    return [Owed(line) for line in lines]
