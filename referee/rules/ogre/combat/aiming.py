"""From the words of an order to the guns that fire, and what they fire at."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted
from referee.engine.parties import side_title
from referee.engine.questions import Question, choice_question
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.combat.attacks import Gun, guns_name, guns_that_bear, plan, targets_among, totalled
from referee.rules.ogre.combat.damage import Target, target_name
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, pointed_out, subject
from referee.rules.ogre.units.pieces import distinct, is_infantry, is_ogre
from referee.rules.ogre.units.positions import apart, occupants
from referee.rules.ogre.units.record_sheets import parts_left, unfired, weapon_of, weapons
from referee.rules.ogre.vocabulary import ALL, ARMS, Pick, read_arms


def firers_of(picks: Sequence[Pick]) -> list[Piece]:
    return distinct(piece for pick in picks for piece in pick.pieces)


def target_of(play: OgrePlay, firers: Sequence[Piece], aim: Pick, *, asking: bool) -> Target:
    """If the named squads stand apart, the nearest are the target. An Ogre is hit in the treads by default."""
    side, start = play.side(firers[0]), next((piece.hex for piece in firers if piece.hex), "")
    if not (named := [piece for piece in aim.pieces if piece.hex]):
        raise Refusal(f"{subject(play, aim.pieces, 'is', 'are')} not on the map. Choose another target.")
    piece = min(named, key=lambda p: (play.side(p) == side, apart(play, start or p.hex, p.hex)))
    piece = play.state.models[piece.carrier] if piece.carrier else piece
    found = [t for t in targets_among(play, occupants(play, piece.hex)) if any(p.name == piece.name for p in t.pieces)]
    parts = {target.part: target for target in found}
    if aim.part:
        if not is_ogre(play, piece):
            raise Refusal(f"Only an Ogre's parts can be aimed at. Aim at {piece.unit} as a whole.")
        if aim.part not in parts:
            hidden = parts_left(play, piece)[aim.part]
            trouble = f"{piece.unit}.{aim.part} cannot be hit" if hidden else f"{piece.unit} has no {aim.part} left"
            raise Refusal(f"{trouble}. Aim at {listed(parts, 'or')}.")
        return parts[aim.part]
    usual = TREADS if TREADS in parts else found[0].part
    if not asking or len(found) == 1:
        return parts[usual]
    text = f"{side_title(play, side)}: at which part of {pointed_out(play, [piece])}?"
    question = choice_question(text, parts, usual, owner=side)
    # A part that these firers could not hurt may still be named, but is not suggested.
    sensible = [part for part, target in parts.items() if _could_hurt(play, firers, target)]
    question = replace(question, examples=sensible or [usual])
    return play.ask(replace(question, read=lambda answer: question.read(answer.removeprefix(f"{piece.unit}."))))


def _could_hurt(play: OgrePlay, firers: Sequence[Piece], target: Target) -> bool:
    guns = [gun for piece in firers for gun in guns_that_bear(play, piece, target)]
    guns = [gun for gun in guns if gun.weapon == GUN or is_ogre(play, gun.piece)]
    return bool(guns) and not plan(play, guns, target)[0].odds.is_hopeless


def guns_of(
    play: OgrePlay, picks: Sequence[Pick], arms: Mapping[str, int] | None, target: Target, *, asking: bool
) -> list[Gun]:
    """Naming a unit whose squads cannot all fire means those that can."""
    guns: list[Gun] = []
    for pick in (_with_its_count(pick, arms or {}) for pick in picks):
        if pick.part and not any(pick.part in weapons(play, piece) for piece in pick.pieces):
            raise _lacking(play, pick.pieces, pick.part)
        # A squad has one of each weapon, so a larger number says how many squads fire it.
        squads = pick.number if pick.number > 1 and pick.pieces[1:] else 0
        wanted = {pick.part: 0} if squads else pick.arms(arms)
        if not (own := [gun for piece in pick.pieces for gun in _guns(play, piece, wanted, target, asking)]):
            raise Refusal(f"{subject(play, pick.pieces, 'has', 'have')} nothing to fire. Name another firer.")
        able = [gun for gun in own if gun.weapon in (g.weapon for g in guns_that_bear(play, gun.piece, target))]
        if squads:
            able = only_so_many(play, [gun for gun in able if gun.weapon == pick.part] or own, squads)
        # An Ogre's weapon that is named twice fires twice. A counter that is named twice does not.
        guns += [g for g in (able if able and len(pick.pieces) > 1 else own) if g.weapon != GUN or g not in guns]
    if unused := [name for name in arms or () if name and all(gun.weapon != name for gun in guns)]:
        raise _lacking(play, firers_of(picks), unused[0])
    guns = totalled(guns)
    require_one_each(play, guns)
    return guns


def _with_its_count(pick: Pick, arms: Mapping[str, int]) -> Pick:
    """For several squads, `i1 with 2 heavy` means `i1.heavy*2`."""
    if pick.part or len(pick.pieces) < 2 or len(arms) != 1:
        return pick
    ((part, number),) = arms.items()
    return pick._replace(part=part, number=number) if part and number > 1 else pick


def only_so_many(play: OgrePlay, guns: Sequence[Gun], count: int) -> list[Gun]:
    """The first of them. The rest can take another target."""
    singly = [gun._replace(number=1) for gun in guns for _ in range(gun.number)]
    if not 0 < count <= len(singly):
        raise Refusal(
            f"{guns_name(play, guns)} can fire only {counted(len(singly), 'shot')}. Give a number from 1 to that."
        )
    return totalled(singly[:count])


def _lacking(play: OgrePlay, firers: Sequence[Piece], weapon: str) -> Refusal:
    others = dict.fromkeys(name for piece in firers for name in weapons(play, piece) if name != weapon)
    cure = f"Choose from {listed(others, 'or')}" if others else "Name another firer"
    return Refusal(f"{subject(play, firers, 'has', 'have')} no {weapon} to fire. {cure}.")


def require_one_each(play: OgrePlay, guns: Sequence[Gun]) -> None:
    squads = [gun.piece for gun in guns if is_infantry(play, gun.piece)]
    if twice := [squad for squad in squads if squads.count(squad) > 1]:
        raise Refusal(f"{label(play, twice[:1])} can fire only one of its weapons at a time. Name just one.")


def _guns(play: OgrePlay, piece: Piece, arms: Mapping[str, int], target: Target, asking: bool) -> list[Gun]:
    has, ready = weapons(play, piece), unfired(play, piece)
    if named := {name: number for name, number in arms.items() if name in has}:
        return [_some(play, Gun(piece, name, ready.get(name, 1)), number) for name, number in named.items()]
    bearing = guns_that_bear(play, piece, target)
    guns = [gun for gun in bearing if not weapon_of(play, piece, gun.weapon).is_missile]
    if "" in arms and guns:
        return guns
    if not is_ogre(play, piece):
        return [Gun(piece, GUN, ready.get(GUN, 1))] if GUN in has else []
    if not bearing:
        # None can fire. The refusal is clearest if it is about the one with the longest range.
        return [Gun(piece, name) for name in sorted(ready or has, key=lambda n: -weapon_of(play, piece, n).range)[:1]]
    usual = _some(play, max(guns or bearing, key=lambda gun: _preference(play, gun)), 0)
    return play.ask(_which_weapons(play, bearing, usual, target)) if asking and not arms else [usual]


def how_many(play: OgrePlay, ready: Gun, asked: int) -> int:
    """How many of these guns fire, when the order asked for so many. 0 means that it gave no count.

    The default is one. A counter fires all its shots, and so do anti-personnel guns, which get one attack on a target.
    """
    together = ready.weapon == GUN or ready.stats(play).anti_personnel
    return ready.number if asked == ALL or (together and not asked) else asked or 1


def _some(play: OgrePlay, ready: Gun, asked: int) -> Gun:
    return ready._replace(number=how_many(play, ready, asked))


def _preference(play: OgrePlay, gun: Gun) -> tuple[bool, int]:
    weapon = gun.stats(play)
    return weapon.anti_personnel, weapon.attack


def _which_weapons(play: OgrePlay, bearing: Sequence[Gun], usual: Gun, target: Target) -> Question[list[Gun]]:
    piece = usual.piece

    def read(answer: str) -> list[Gun]:
        if not re.fullmatch(ARMS, answer := answer.removeprefix("with ")):
            raise Malformed(f"{quoted(answer)} is not a list of weapons. Write it like: main 2 secondary")
        return guns_of(play, [Pick((piece,))], read_arms(play, answer), target, asking=False)

    choices = [f"{number} {gun.weapon}".removeprefix("1 ") for gun in bearing for number in sorted({1, gun.number})]
    sensible = [
        f"{number} {gun.weapon}".removeprefix("1 ")
        for gun in bearing
        for number in sorted({gun.number if gun.stats(play).anti_personnel else 1, gun.number})
        if not plan(play, [gun._replace(number=number)], target)[0].odds.is_hopeless
    ]
    only = len(choices) == 1 and not weapon_of(play, piece, usual.weapon).is_missile
    return Question(
        key=f"weapons {piece.name}",
        text=f"{side_title(play, play.side(piece))}: what does {piece.unit} fire at {_aim_in_words(play, target)}?",
        examples=[*sensible, *(["all"] if len(bearing) > 1 else [])],
        read=read,
        default=lambda: [usual],
        rolled=only,
        words=[gun.weapon for gun in bearing],
        owner=play.side(piece),
    )


def _aim_in_words(play: OgrePlay, target: Target) -> str:
    return f"{target_name(play, target)} in {target.hex}" if target.part else pointed_out(play, target.pieces)
