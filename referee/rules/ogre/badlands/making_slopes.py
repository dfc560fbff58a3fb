"""Firing on a cliff until it falls."""

from collections.abc import Mapping, Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.rulings import Ruling
from referee.rules.ogre.badlands.cliffs import make_slopes
from referee.rules.ogre.combat.aiming import how_many, require_one_each
from referee.rules.ogre.combat.attacks import Gun, guns_name, range_fault, why_cannot_fire
from referee.rules.ogre.combat.resolution import spend
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import marked, subject
from referee.rules.ogre.units.record_sheets import unfired, weapon_of
from referee.rules.ogre.vocabulary import Pick


def _guns_on(play: OgrePlay, piece: Piece, arms: Mapping[str, int], cliff: str) -> list[Gun]:
    """If no weapon is named, all that are in range fire, except missiles."""
    guns = []
    for name, ready in unfired(play, piece).items():
        weapon, asked = weapon_of(play, piece, name), arms.get(name)
        wanted = asked is not None or not (any(arms) or weapon.is_missile)
        gun = Gun(piece, name, ready)
        if asked is not None:
            gun = gun._replace(number=min(how_many(play, gun, asked), ready))
        if wanted and not weapon.anti_personnel and not all(range_fault(play, gun, hex) for hex in cliff.split("/")):
            guns.append(gun)
    return guns


def fire_at_cliff(play: OgrePlay, picks: Sequence[Pick], arms: Mapping[str, int] | None, cliff: str) -> None:
    """Enough damage turns a cliff into a slope. There is no roll."""
    rule, hexes, guns = play.book.rules.making_slopes, cliff.split("/"), list[Gun]()
    if not play.board.cliff(*hexes):
        raise Refusal(f"There is no cliff at {cliff}. Name the hexes on either side of one.")
    if not is_on(play, "structure-points"):
        play.breach(
            "Cliffs can be fired on only with structure points.", "making-slopes", cure="Type set structure-points on"
        )
    for pick in picks:
        able = (piece for piece in pick.pieces if not why_cannot_fire(play, piece))
        own = [gun for piece in able for gun in _guns_on(play, piece, pick.arms(arms), cliff)]
        if not own:
            firers = subject(play, pick.pieces, "has", "have")
            raise Refusal(f"{firers} nothing that can fire on {cliff} now. Name another firer.")
        guns += [gun for gun in own if gun not in guns]
    require_one_each(play, guns)
    damage = rule.times * sum(gun.stats(play).attack * gun.number for gun in guns)
    total = play.state.cliffs.get(cliff, 0) + damage
    spend(play, guns)
    play.update(cliffs={**play.state.cliffs, cliff: total})
    verdict = f"{guns_name(play, guns)} at the cliff {cliff}: {damage} damage"
    if total >= rule.structure:
        verdict = f"The cliff falls, and there are slopes in {listed(make_slopes(play, hexes))}. {verdict}."
    else:
        verdict += f", {total} of {rule.structure} in all."
    marks = tuple(marked(play, "sight", gun.piece.hex, hex) for gun in guns for hex in hexes)
    play.rule(Ruling(verdict=verdict, rules=("making-slopes",), marks=marks))
