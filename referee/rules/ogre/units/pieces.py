"""Who is where, and what each has left."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from referee.common.wording import listed, natural
from referee.engine.parties import numbered
from referee.engine.rulings import Mark, MarkKind, mark
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import CRATER, GUN, TREADS
from referee.rules.ogre.setup.variants import is_on, terms
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.profiles import Counter, Part, TerrainRule

_CLEAR = TerrainRule()


def profile(play: OgrePlay, piece: Piece) -> Counter:
    return play.book.profiles[piece.profile]


def is_ogre(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).kind == "ogre"


def is_infantry(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).kind == "infantry"


def ground(play: OgrePlay, hex: Hex) -> TerrainRule:
    return play.book.terrain.get(play.board.terrain.get(hex, ""), _CLEAR)


def craters(play: OgrePlay) -> list[Hex]:
    return [hex for hex, kind in play.board.terrain.items() if kind == CRATER]


def apart(play: OgrePlay, one: Hex, other: Hex) -> int:
    return play.board.grid.distance(one, other)


def marked(play: OgrePlay, kind: MarkKind, *hexes: Hex, label: str = "") -> Mark:
    return mark(kind, *map(play.board.grid.centre, hexes), label=label)


def label(play: OgrePlay, pieces: Iterable[Piece]) -> str:
    """A unit's name if all of it is meant, and otherwise its squads."""
    units: dict[str, dict[str, Piece]] = {}
    for piece in pieces:
        units.setdefault(piece.unit, {})[piece.name] = piece
    return listed(
        unit if all(p.name in some for p in play.state.on_table(unit)) else numbered(some.values())
        for unit, some in units.items()
    )


def subject(play: OgrePlay, pieces: Sequence[Piece], singular: str, plural: str) -> str:
    """Their label, with the verb that suits it. A whole unit is singular."""
    name = label(play, pieces)
    return f"{name} {singular if len(pieces) == 1 or name == pieces[0].unit else plural}"


# Who is where


def forces(play: OgrePlay, side: str) -> list[Piece]:
    """With those that are carried, or have yet to come on."""
    return [piece for piece in play.state.on_table() if play.side(piece) == side]


def enemies(play: OgrePlay, side: str) -> list[Piece]:
    return [piece for piece in play.state.on_surface() if play.side(piece) != side]


def occupants(play: OgrePlay, hex: Hex) -> list[Piece]:
    return [piece for piece in play.state.on_table() if piece.hex == hex and not piece.carrier]


def cargo(play: OgrePlay, carrier: Piece) -> list[Piece]:
    return [piece for piece in play.state.on_table() if piece.carrier == carrier.name]


def is_in_a_boat(play: OgrePlay, piece: Piece) -> bool:
    return bool(piece.carrier) and profile(play, play.state.models[piece.carrier]).kind == "boat"


def foes_in(play: OgrePlay, hex: Hex, piece: Piece) -> list[Piece]:
    return [other for other in occupants(play, hex) if play.side(other) != play.side(piece)]


def counters(play: OgrePlay, pieces: Iterable[Piece]) -> list[tuple[Piece, ...]]:
    """As they defend: a side's squads in one hex go together, up to three at a time, and all else alone."""
    found: list[tuple[Piece, ...]] = []
    groups: dict[tuple[Hex, str], list[Piece]] = {}
    for piece in pieces:
        if profile(play, piece).is_squad:
            groups.setdefault((piece.hex, play.side(piece)), []).append(piece)
        else:
            found.append((piece,))
    size = play.book.rules.infantry.group
    for squads in groups.values():
        squads.sort(key=lambda squad: natural(squad.name))
        found += [tuple(squads[start : start + size]) for start in range(0, len(squads), size)]
    return found


def stacks(play: OgrePlay, pieces: Iterable[Piece]) -> list[list[Piece]]:
    """As they move: a unit's squads go together if they stand together, and all else alone."""

    def together(piece: Piece) -> object:
        return (piece.unit, piece.hex, piece.carrier, piece.spent) if profile(play, piece).is_squad else piece.name

    return [list(stack) for _, stack in groupby(pieces, together)]


def bulk(play: OgrePlay, pieces: Iterable[Piece]) -> int:
    """In squads."""
    return sum(1 if profile(play, piece).is_squad else play.book.rules.infantry.group for piece in pieces)


def has_room(play: OgrePlay, hex: Hex, arriving: Sequence[Piece]) -> bool:
    """Among those of their own side."""
    rule, side, names = play.book.rules.stacking, play.side(arriving[0]), {piece.name for piece in arriving}
    there = [piece for piece in occupants(play, hex) if play.side(piece) == side and piece.name not in names]
    vehicles = rule.gev_vehicles if is_on(play, "gev") else rule.vehicles
    if there and any(profile(play, piece).frail for piece in arriving):
        return False
    return bulk(play, [*there, *arriving]) <= vehicles * play.book.rules.infantry.group


def no_room(play: OgrePlay, hex: Hex, arriving: Sequence[Piece]) -> str:
    """The refusal, naming whoever is in the way."""
    there = [piece for piece in occupants(play, hex) if piece.name not in {each.name for each in arriving}]
    cause = f", as {subject(play, there, 'is', 'are')} there" if there else ""
    return f"{hex} has no room for {label(play, arriving)}{cause}."


def standing_post(play: OgrePlay) -> Hex:
    """The command post that belongs to nobody, until it blows up."""
    exercise = terms(play).exercise
    return exercise.post if exercise and play.state.turn <= exercise.post_turns else ""


# What each has left


def built_with(play: OgrePlay, piece: Piece) -> dict[str, int]:
    exercise, kind = terms(play).exercise, profile(play, piece)
    stripped = exercise.stripped if exercise and kind.kind == "ogre" else ()
    return {part: count for part, count in kind.parts.items() if count and part not in stripped}


def parts_left(play: OgrePlay, piece: Piece) -> dict[str, int]:
    left = built_with(play, piece)
    for loss in piece.losses:
        if loss.part in left:
            left[loss.part] -= loss.count
    return left


def weapon_of(play: OgrePlay, piece: Piece, name: str) -> Part:
    """A counter's own gun is not on a record sheet."""
    if name != GUN:
        return play.book.weapons[name]
    kind = profile(play, piece)
    return _gun(kind.attack // kind.shots, kind.range)


@cache
def _gun(attack: int, reach: int) -> Part:
    return Part.model_construct(attack=attack, range=reach)


def weapons(play: OgrePlay, piece: Piece) -> dict[str, int]:
    """How many of each it could fire in a turn."""
    kind, left = profile(play, piece), parts_left(play, piece)
    found = {GUN: kind.shots} if kind.attack else {}
    for name, count in left.items():
        part = play.book.weapons[name]
        if part.attack and (loaded := min(count, left.get(part.feeds_on, 0)) if part.feeds_on else count):
            found[name] = loaded
    return found


def unfired(play: OgrePlay, piece: Piece) -> dict[str, int]:
    """A squad fires one weapon or the other. What can be used only once is gone as soon as it is fired."""
    if piece.fired and is_infantry(play, piece):
        return {}
    left, found = parts_left(play, piece), {}
    for name, count in weapons(play, piece).items():
        part = weapon_of(play, piece, name)
        ready = count if part.single_use else min(count, left.get(name, count) - piece.fired.get(name, 0))
        if ready > 0:
            found[name] = ready
    return found


def speed(play: OgrePlay, piece: Piece) -> int:
    """Its movement points for the move that it is on. An Ogre's treads fall into equal bands."""
    kind = profile(play, piece)
    if kind.kind == "ogre" and not piece.second:
        return math.ceil(kind.move * parts_left(play, piece)[TREADS] / kind.parts[TREADS])
    return kind.second_move if piece.second else kind.move


def value(play: OgrePlay, piece: Piece) -> int:
    """In victory points. An Ogre is only the sum of its parts, and a crawler's missile is apart from it."""
    left, kind = parts_left(play, piece), profile(play, piece)
    if kind.kind == "ogre":
        return sum(play.book.weapons[part].points * count for part, count in left.items())
    launched = (play.book.weapons[part] for part, count in left.items() if not count)
    return kind.points - sum(part.points for part in launched if part.cruises)
