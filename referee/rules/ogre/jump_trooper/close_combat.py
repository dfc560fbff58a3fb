"""Jump Trooper's close combat, when a drop or an emergence puts both sides in one hex."""

from collections.abc import Iterator, Sequence
from math import prod

from referee.engine.parties import side_title, still_there
from referee.engine.questions import choice_question
from referee.rules.ogre.asking import Ask
from referee.rules.ogre.book import GUN
from referee.rules.ogre.combat.attacks import Attack, Gun, defence_of, plan, targets_among
from referee.rules.ogre.combat.default_attack import next_attack
from referee.rules.ogre.combat.fights import Fight
from referee.rules.ogre.combat.resolution import resolve
from referee.rules.ogre.combat.results_table import NONE, odds_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, report_in
from referee.rules.ogre.units.pieces import is_ogre, profile
from referee.rules.ogre.units.positions import occupants
from referee.rules.ogre.units.record_sheets import weapons


def close_combat(play: OgrePlay, comers: Sequence[Piece]) -> None:
    """Those who were there first fire first."""
    hex, side = comers[0].hex, play.side(comers[0])

    def party(*, coming: bool) -> list[Piece]:
        return [piece for piece in occupants(play, hex) if (play.side(piece) == side) == coming]

    verdict = f"Close combat in {hex}: {label(play, comers)} against {label(play, party(coming=False))}."
    report_in(play, hex, verdict, "close-combat", tone="warning")
    with Fight(play, side, hex, "close-combat", play.ask) as fight:
        while party(coming=True) and party(coming=False):
            holders_fired = _round(play, party(coming=False), party(coming=True), fight.ask)
            comers_fired = _round(play, party(coming=True), party(coming=False), fight.ask)
            if not (holders_fired or comers_fired):
                play.say("Neither side can harm the other, and the fight ends.")
                return


def _round(play: OgrePlay, firers: Sequence[Piece], foes: Sequence[Piece], ask: Ask) -> bool:
    """Returns whether anything was fired."""
    able, fired = [piece for piece in firers if not piece.is_disabled], False
    for guns in _volleys(play, able, foes, ask) if foes else ():
        if attacks := _attack(play, guns, still_there(play, foes)):
            resolve(play, attacks, "close", ask=ask)
            fired = True
    return fired


def _attack(play: OgrePlay, guns: Sequence[Gun], foes: Sequence[Piece]) -> list[Attack]:
    if not foes or is_ogre(play, foes[0]) or is_ogre(play, guns[0].piece):
        return next_attack(play, guns, foes, "close")
    attacks = plan(play, guns, next(targets_among(play, foes)), "close")
    return [] if attacks[0].odds.is_hopeless else attacks


def _splits(squads: int, most: int) -> Iterator[tuple[int, ...]]:
    if not squads:
        yield ()
    for first in range(min(squads, most), 0, -1):
        yield from ((first, *rest) for rest in _splits(squads - first, first))


def _volleys(play: OgrePlay, firers: Sequence[Piece], foes: Sequence[Piece], ask: Ask) -> Iterator[list[Gun]]:
    """Each counter fires alone, and squads as their owner groups them."""
    for piece in (piece for piece in firers if not profile(play, piece).is_squad):
        guns = [Gun(piece, weapon, number) for weapon, number in weapons(play, piece).items()]
        if guns := [gun for gun in guns if gun.weapon == GUN or is_ogre(play, piece)]:
            yield guns
    squads = [Gun(piece) for piece in firers if profile(play, piece).is_squad]
    for size in _split(play, squads, foes, ask) if squads else ():
        yield squads[:size]
        squads = squads[size:]


def _split(play: OgrePlay, squads: Sequence[Gun], foes: Sequence[Piece], ask: Ask) -> tuple[int, ...]:
    """The sizes of the groups in which squads fire. Their owner is asked if more than one grouping could do harm."""
    book, defence = play.book, defence_of(play, next(targets_among(play, foes)), cover=False)
    if not defence or len(squads) > book.rules.infantry.group:
        return (len(squads),)
    splits = {
        "+".join(map(str, split)): split
        for split in _splits(len(squads), len(squads))
        if not odds_of(book, min(split), defence).is_hopeless
    }
    if len(splits) < 2:
        return (len(squads),)
    best = min(splits, key=lambda name: prod(odds_of(book, size, defence).chance(NONE) for size in splits[name]))
    name = label(play, [gun.piece for gun in squads])
    owner = play.side(squads[0].piece)
    text = f"{side_title(play, owner)}: how do the squads of {name} group their fire? The best odds are with {best}."
    return ask(choice_question(text, splits, best, owner=owner, optional=True))
