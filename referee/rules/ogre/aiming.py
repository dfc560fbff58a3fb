"""From the words of an order to the guns that fire, and what they fire at."""

import re
from collections.abc import Mapping, Sequence

from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed, quoted
from referee.engine.questions import Question, choice_question
from referee.rules.ogre.attacks import Gun, guns_that_bear, targets_among
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.damage import Target, target_name
from referee.rules.ogre.pieces import apart, is_ogre, label, occupants, parts_left, unfired, weapon_of, weapons
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.words import ALL, ARMS, Pick, read_arms


def firers_of(picks: Sequence[Pick]) -> list[Piece]:
    return list({piece.name: piece for pick in picks for piece in pick.pieces}.values())


def target_of(battle: Battle, firers: Sequence[Piece], aim: Pick, *, asking: bool) -> Target:
    """Of squads that stand apart, the nearest. Of an Ogre, its treads unless another part is named or asked for."""
    side, start = battle.side(firers[0]), next((piece.hex for piece in firers if piece.hex), "")
    if not (named := [piece for piece in aim.pieces if piece.hex]):
        raise Refusal(f"{label(battle, aim.pieces)} is not on the map. Choose another target.")
    piece = min(named, key=lambda p: (battle.side(p) == side, apart(battle, start or p.hex, p.hex)))
    piece = battle.state.models[piece.carrier] if piece.carrier else piece
    found = [
        t for t in targets_among(battle, occupants(battle, piece.hex)) if any(p.name == piece.name for p in t.pieces)
    ]
    parts = {target.part: target for target in found}
    if aim.part and is_ogre(battle, piece):
        if aim.part not in parts:
            gone = "has no" if not parts_left(battle, piece)[aim.part] else "cannot be hit in its"
            raise Refusal(f"{piece.unit} {gone} {aim.part}. Aim at {listed(parts, 'or')}.")
        return parts[aim.part]
    usual = TREADS if TREADS in parts else found[0].part
    if not asking or len(found) == 1:
        return parts[usual]
    return battle.ask(choice_question(f"At which part of {piece.unit}?", parts, usual))


def guns_of(
    battle: Battle, picks: Sequence[Pick], arms: Mapping[str, int] | None, target: Target, *, asking: bool
) -> list[Gun]:
    """Naming a unit whose squads cannot all fire means those that can."""
    guns: list[Gun] = []
    for pick in picks:
        own = [
            gun
            for piece in pick.pieces
            for gun in _guns(battle, piece, {pick.part: pick.number} if pick.part else arms, target, asking)
        ]
        able = [gun for gun in own if gun.weapon in (g.weapon for g in guns_that_bear(battle, gun.piece, target))]
        if not own:
            raise Refusal(f"{label(battle, pick.pieces)} has nothing to fire. Leave it out.")
        guns += able if able and len(pick.pieces) > 1 else own
    if unused := [name for name in arms or () if name and all(gun.weapon != name for gun in guns)]:
        raise Refusal(f"{label(battle, firers_of(picks))} has no {unused[0]} to fire. Name another weapon.")
    return _totalled(guns)


def _totalled(guns: Sequence[Gun]) -> list[Gun]:
    """An Ogre's weapon that is named twice fires twice. A counter that is named twice does not."""
    totals: dict[tuple[str, str], Gun] = {}
    for gun in guns:
        earlier = totals.get(key := (gun.piece.name, gun.weapon))
        totals[key] = gun._replace(number=gun.number + earlier.number) if earlier and gun.weapon != GUN else gun
    return list(totals.values())


def _guns(battle: Battle, piece: Piece, arms: Mapping[str, int] | None, target: Target, asking: bool) -> list[Gun]:
    has, ready = weapons(battle, piece), unfired(battle, piece)
    if named := {name: number for name, number in (arms or {}).items() if name in has}:
        return [Gun(piece, name, _number(battle, piece, name, number)) for name, number in named.items()]
    if not is_ogre(battle, piece):
        return [Gun(piece, GUN, ready.get(GUN, 1))] * (GUN in has)
    bearing = guns_that_bear(battle, piece, target)
    if not bearing:
        # The one that reaches furthest shows best why none can fire.
        return [Gun(piece, name) for name in sorted(ready or has, key=lambda n: -weapon_of(battle, piece, n).range)[:1]]
    guns = [gun for gun in bearing if not weapon_of(battle, piece, gun.weapon).is_missile]
    if arms and "" in arms and guns:
        return guns
    usual = max(guns or bearing, key=lambda gun: _liking(battle, gun))
    usual = usual._replace(number=_number(battle, piece, usual.weapon, 0))
    return battle.ask(_which_weapons(battle, bearing, usual, target)) if asking and not arms else [usual]


def _number(battle: Battle, piece: Piece, weapon: str, asked: int) -> int:
    """Anti-personnel guns get only one attack on a target, so they all fire unless they are counted."""
    every = asked == ALL or (not asked and weapon_of(battle, piece, weapon).anti_personnel)
    return unfired(battle, piece).get(weapon, 1) if every else asked or 1


def _liking(battle: Battle, gun: Gun) -> tuple[bool, int]:
    weapon = weapon_of(battle, gun.piece, gun.weapon)
    return weapon.anti_personnel, weapon.attack


def _which_weapons(battle: Battle, bearing: Sequence[Gun], usual: Gun, target: Target) -> Question[list[Gun]]:
    piece = usual.piece

    def read(answer: str) -> list[Gun]:
        if not re.fullmatch(ARMS, answer := answer.removeprefix("with ")):
            raise Malformed(f"{quoted(answer)} is not a list of weapons. Write it like: main 2 secondary")
        return guns_of(battle, [Pick((piece,))], read_arms(battle, answer), target, asking=False)

    choices = [f"{number} {gun.weapon}".removeprefix("1 ") for gun in bearing for number in sorted({1, gun.number})]
    only = len(choices) == 1 and not weapon_of(battle, piece, usual.weapon).is_missile
    return Question(
        key=f"weapons {piece.name}",
        text=f"What does {piece.unit} fire at {target_name(battle, target)}?",
        examples=[*(c for c in choices if c != "ap" or usual.number == 1), *["all"] * (len(bearing) > 1)],
        read=read,
        default=lambda: [usual],
        rolled=only,
        words=[gun.weapon for gun in bearing],
    )
