"""What the roster, the map and the prompt say of the game."""

from collections.abc import Iterator, Sequence

from referee.common.wording import counted, listed
from referee.engine.parties import side_title
from referee.engine.ruleset import Situation, UnitStatus
from referee.engine.rulings import Mark
from referee.engine.views import Activation, Badge, Owed, Track
from referee.rules.ogre import phases, radio
from referee.rules.ogre.attacks import has_a_shot
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.emergence import cup
from referee.rules.ogre.entries import gates, is_busy
from referee.rules.ogre.muster import mix_in_words
from referee.rules.ogre.pieces import (
    built_with,
    cargo,
    enemies,
    forces,
    is_ogre,
    label,
    marked,
    parts_left,
    profile,
    speed,
    standing_post,
    unfired,
    weapons,
)
from referee.rules.ogre.previews import BLASTS
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.swarms import is_in_a_crater, swarms_of
from referee.rules.ogre.terms import army, last_turn, terms
from referee.table.hexes import column_of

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


def _states(battle: Battle, piece: Piece) -> Iterator[tuple[str, Badge | None]]:
    """Each in words, and as a badge if it needs one."""
    if piece.is_disabled:
        yield "disabled", Badge("D", "bad")
    if piece.stuck:
        yield "stuck", Badge("stuck", "bad")
    if piece.covered:
        yield "covered", None
    if piece.carrier:
        yield f"aboard {(carrier := battle.state.models[piece.carrier].unit)}", Badge(f"on:{carrier}", "caution")
    if riders := cargo(battle, piece):
        yield f"carrying {label(battle, riders)}", Badge(f"+{len(riders)}", "good")
    for part, left in parts_left(battle, piece).items() if not is_ogre(battle, piece) else ():
        if left and (battle.book.weapons[part].single_use or battle.book.weapons[part].cruises):
            yield f"{part} unfired", Badge(part, "good")
    if piece.spent:
        yield f"moved {piece.spent} of {speed(battle, piece)}", None
    if piece.fired:
        yield "has fired", None


def _record(battle: Battle, piece: Piece) -> Iterator[Track]:
    left, armed, ready = parts_left(battle, piece), weapons(battle, piece), unfired(battle, piece)
    for name, most in built_with(battle, piece).items():
        note = f"M{speed(battle, piece)}" if name == TREADS else battle.book.weapons[name].factors
        yield Track(name, left[name], most, note, used=armed.get(name, 0) - ready.get(name, 0))


def _activation(battle: Battle, pieces: Sequence[Piece]) -> Activation:
    """A unit is active while it has something left to do in this phase."""
    state, side = battle.state, battle.side(pieces[0])
    if side != state.up or state.result or army(battle, side).automatic:
        return "ready"
    if state.phase == "fire":
        foes = enemies(battle, side)
        able = any(has_a_shot(battle, piece, foes) or phases.can_launch(battle, piece) for piece in pieces)
    else:
        movers = (p for p in pieces if state.phase == "move" or (p.second and p.hex))
        able = any(phases.can_move(battle, p) and (not p.spent or is_ogre(battle, p)) for p in movers)
        able |= state.phase == "second" and phases.can_fly(battle, pieces[0])
    return "active" if able else "done"


def unit_status(battle: Battle, pieces: Sequence[Piece]) -> UnitStatus:
    states, kind = {piece.name: list(_states(battle, piece)) for piece in pieces}, profile(battle, pieces[0])
    return UnitStatus(
        badges=list(dict.fromkeys(badge for some in states.values() for _, badge in some if badge)),
        models={name: tuple(words for words, _ in some) for name, some in states.items()},
        title=kind.title if kind.stand_in or kind.kind == "ogre" else kind.factors + " each" * (len(pieces) > 1),
        record=list(_record(battle, pieces[0])) if kind.kind == "ogre" else (),
        activation=_activation(battle, pieces),
    )


def _prompt(battle: Battle) -> str:
    state, scenario = battle.state, terms(battle)
    if state.result:
        return f"{state.result} Type score for the points."
    if scenario.free_play:
        return "Free play: add, move, ram and fire any unit. next starts a new turn."
    if not state.turn:
        drops = any(orders.drops for orders in scenario.sides.values())
        how = (
            "join adds a player" if scenario.exercise else "drop changes the targets" if drops else "place moves a unit"
        )
        return f"Set-up: {how}, and next begins."
    title = side_title(battle, state.up)
    if army(battle, state.up).automatic:
        return f"Move the {title} as listed; why gives the reasons. next fires them."
    able = phases.able(battle, state.up, state.phase)
    if not able:
        return f"{title}: {'fire, or ' * bool(state.phase == 'move' and phases.able(battle, state.up, 'fire'))}next."
    if state.phase == "move":
        return f"{title} to move. Then fire, or next."
    return f"{title}, {phases.PHASE_NAMES[state.phase]}: {label(battle, able)}. Then next."


def _markers(battle: Battle) -> Iterator[Mark]:
    state, exercise, grid = battle.state, terms(battle).exercise, battle.board.grid
    if (post := standing_post(battle)) in grid:
        yield marked(battle, "flag", post, label="CP")
    for number, hex in enumerate(exercise.entries if exercise else (), start=1):
        if hex in grid:
            yield marked(battle, "flag", hex, label=f"{number}{'*' * is_busy(battle, hex)}")
    for line in {orders.nukes_west_of for orders in terms(battle).sides.values()} - {0}:
        ends = (hex for edge in ("north", "south") for hex in grid.edge(edge) if column_of(hex) == line)
        yield from (marked(battle, "flag", hex, label="line") for hex in ends)
    for unit, aim in {piece.unit: piece.aim for piece in state.on_table() if piece.aim in grid}.items():
        yield marked(battle, "cross", aim, label=unit)
    for nuke in (nuke for nuke in state.nukes if nuke.hex in grid and not nuke.spent):
        yield marked(battle, "mine", nuke.hex, label=nuke.name)
    for hex in (hex for hex, opens in state.closed.items() if hex in grid and not state.has_come(opens)):
        yield marked(battle, "area", hex)


def situation(battle: Battle) -> Situation:
    state, book = battle.state, battle.book
    has_crawlers = any(
        book.weapons[part].cruises for piece in state.on_table() for part in profile(battle, piece).parts
    )
    return Situation(
        prompt=_prompt(battle),
        markers=list(_markers(battle)),
        words={
            "weapon": [GUN, *book.weapons, "all", "half"],
            "nuke": [nuke.name for nuke in state.nukes if not nuke.spent],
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


def _owed_by_the_side(battle: Battle, side: str) -> Iterator[str]:
    own, moving = forces(battle, side), battle.state.phase == "move"
    waiting = [piece for piece in own if moving and not piece.hex and not piece.carrier and gates(battle, piece)]
    for entry in dict.fromkeys(piece.entry for piece in waiting):
        some = [piece for piece in waiting if piece.entry == entry]
        names = (
            label(battle, some) if len({p.unit for p in some}) <= 6 else counted(len({p.unit for p in some}), "unit")
        )
        edge = f"the {army(battle, side).enters} edge" if army(battle, side).enters else "any edge"
        yield f"{names} to come on at {gates(battle, some[0])[0] if entry else edge}"
    if stuck := [swarm for swarm in swarms_of(battle, side) if moving and is_in_a_crater(battle, swarm)]:
        yield f"{label(battle, stuck)} must leave the crater"
    if boats := [piece for piece in own if not piece.hex and phases.can_fly(battle, piece)]:
        yield f"{label(battle, boats)} may land, last of all"
    if guns := [piece for piece in own if moving and piece.hex and piece.carrier and profile(battle, piece).airlifted]:
        yield f"{label(battle, guns)} may unload"


def owed(battle: Battle) -> list[Owed]:
    state, scenario = battle.state, terms(battle)
    if state.result:
        return []
    lines = list(_owed_by_the_side(battle, state.up)) if state.up else []
    if battle.board.sheet.stand_in and not state.turn:
        lines.append("This map is a stand-in of our own")
    if scenario.exercise and standing_post(battle):
        held = listed(side_title(battle, side) for side in sorted(radio.holders(battle)))
        lines.append(f"CP lasts to turn {scenario.exercise.post_turns}; beside it: {held}")
    if scenario.emergence and state.turn:
        lines.append(f"Cup: {mix_in_words(cup(battle, scenario.emergence)) or 'empty'}")
    if last := last_turn(battle):
        lines.append(f"Turn {last} is the last")
    return [Owed(line) for line in lines]
