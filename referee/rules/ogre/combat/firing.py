"""Rolling an attack, and all that it does in its target's hex."""

from collections.abc import Sequence

from referee.engine.parties import still_there
from referee.engine.rulings import Measurement, Ruling
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.combat.attacks import Attack, Gun, Setting, can_harm, defence_of, guns_name, plan, totalled
from referee.rules.ogre.combat.damage import (
    Blow,
    Target,
    destroy,
    is_wrecked,
    lose_parts,
    loss_marks,
    rain,
    suffer,
    target_name,
)
from referee.rules.ogre.combat.results_table import NONE, AttackResult, D, X, odds_of, shown, throw
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import Loss, OgrePlay, Piece
from referee.rules.ogre.units.pieces import (
    apart,
    cargo,
    counters,
    is_in_a_boat,
    is_ogre,
    marked,
    occupants,
    profile,
    weapon_of,
)

_SETTINGS = {"fire": "fire", "overrunning": "overruns", "overrun": "overruns", "close": "close-combat"}


def spend(play: OgrePlay, guns: Sequence[Gun], at: Sequence[Piece] = (), *, free: bool = False) -> None:
    """A free shot leaves a gun able to fire again, but a missile is still gone, and a rack has still been used."""
    for gun in guns:
        piece, weapon = play.latest(gun.piece), weapon_of(play, gun.piece, gun.weapon)
        if weapon.is_missile:
            used = Loss(part=weapon.feeds_on or gun.weapon, count=gun.number)
            piece = play.change(piece, losses=(*piece.losses, used))
        if not free or weapon.feeds_on:
            fired = {**piece.fired, gun.weapon: piece.fired.get(gun.weapon, 0) + gun.number}
            sprayed = [victim.name for victim in at if weapon.anti_personnel]
            play.change(piece, fired=fired, sprayed=(*piece.sprayed, *sprayed))


def summary(play: OgrePlay, attacks: Sequence[Attack]) -> str:
    """Who fires at what, and the odds."""
    first, guns = attacks[0], totalled(gun for attack in attacks for gun in attack.guns)
    who = f"{guns_name(play, guns)} at {target_name(play, first.target)}"
    if first.target.part == TREADS:
        each = (f"{float(a.strength):g}" + f" (+{a.odds.bonus})" * bool(a.odds.bonus) for a in attacks)
        return f"{who}, strength {', '.join(each)}"
    return f"{who}, {float(first.strength):g} to {first.defence} ({first.odds})"


def working(play: OgrePlay, attacks: Sequence[Attack], verdict: str, *rules: str) -> Ruling:
    target, guns = attacks[0].target, {(g.piece.unit, g.weapon): g for a in attacks for g in a.guns}.values()
    kinds = [profile(play, piece) for piece in target.pieces]
    topics = [
        *rules,
        "tread-attacks" if target.part == TREADS else "results",
        "ogres" if target.part else "swarms" if kinds[0].frail else "infantry" if kinds[0].is_squad else "disabling",
    ]
    ranges = (
        Measurement(
            what=f"Range from {gun.piece.unit}" + f".{gun.weapon}" * (gun.weapon != GUN),
            value=apart(play, gun.piece.hex, target.hex),
            limit=weapon_of(play, gun.piece, gun.weapon).range,
            unit=" hexes",
        )
        for gun in guns
    )
    return Ruling(
        verdict=verdict,
        rules=tuple(topics),
        measurements=tuple(ranges),
        modifiers=tuple(dict.fromkeys(modifier for attack in attacks for modifier in attack.modifiers)),
        marks=tuple(dict.fromkeys(marked(play, "sight", gun.piece.hex, target.hex) for gun in guns)),
    )


def resolve(
    play: OgrePlay,
    attacks: Sequence[Attack],
    setting: Setting = "fire",
    declared: str = "",
    *,
    free: bool = False,
    because: Ruling | None = None,
) -> None:
    """`because` gives the rules and the reasons behind an attack that no player chose."""
    target, side = attacks[0].target, play.side(attacks[0].guns[0].piece)
    heading, bystanders = summary(play, attacks), play.state.on_table()
    outcomes = throw(play, heading, [attack.odds for attack in attacks], declared)
    ruling = working(play, attacks, "", _SETTINGS[setting], *(because.rules if because else ()))
    effects = _effects(play, attacks, outcomes, side, deadly=setting.startswith("overrun"))
    dice = " ".join(str(outcome.die) for outcome in outcomes if outcome.die)
    rolls = (shown(guns_name(play, attack.guns), outcome) for attack, outcome in zip(attacks, outcomes, strict=True))
    ruling = ruling.but(
        verdict=f"{heading}{f', rolls {dice}' * bool(dice)}: {'; '.join(effects) or 'no effect'}.",
        modifiers=(*(because.modifiers if because else ()), *ruling.modifiers),
        rolls=tuple(roll for some in rolls for roll in some),
        marks=(*ruling.marks, *loss_marks(play, (piece for piece in bystanders if piece.hex == target.hex))),
    )
    play.rule(ruling, "loss" if effects else "plain")
    for attack in attacks:
        spend(play, attack.guns, target.pieces, free=free or setting != "fire")
        if setting == "fire" and is_on(play, "gev"):
            _spill_over(play, attack, side)
    for piece in still_there(play, {gun.piece.name: gun.piece for a in attacks for gun in a.guns}.values()):
        if is_wrecked(play, piece):
            destroy(play, [piece])
            play.say(f"{piece.unit} has no treads and nothing left to fire, and counts as destroyed.", "loss")


def _effects(
    play: OgrePlay, attacks: Sequence[Attack], outcomes: Sequence[AttackResult], side: str, *, deadly: bool
) -> list[str]:
    attack, outcome = attacks[0], outcomes[0]
    if attack.target.part == TREADS:
        hits = sum(int(each.strength) for each, its in zip(attacks, outcomes, strict=True) if its.result == X)
        return [lose_parts(play, attack.target.pieces[0], TREADS, hits, side)] if hits else []
    results = [(attack.target, outcome.result)]
    for other in _hit_alike(play, attack.target):
        odds = odds_of(play.book, attack.strength, defence_of(play, other), attack.odds.bonus)
        results.append((other, odds.on(outcome.die).result if outcome.die else outcome.result))
    effects = (
        suffer(play, target, X if deadly and result == D and not target.part else result, side)
        for target, result in results
    )
    return list(filter(None, effects))


def _hit_alike(play: OgrePlay, target: Target) -> list[Target]:
    """Those who take the same roll at their own defence: riders, and Tarantuloids that share a hex."""
    first = target.pieces[0]
    riders = [rider for rider in cargo(play, first) if not is_in_a_boat(play, rider)]
    others = (piece for piece in occupants(play, first.hex) if piece.name != first.name)
    kin = [piece for piece in others if profile(play, first).frail and profile(play, piece).frail]
    return [Target(group) for group in counters(play, [*riders, *kin])]


def _spill_over(play: OgrePlay, attack: Attack, side: str) -> None:
    hit = [piece for target in (attack.target, *_hit_alike(play, attack.target)) for piece in target.pieces]
    spared = {piece.name for piece in (*hit, *(gun.piece for gun in attack.guns))}
    others = (p for p in occupants(play, attack.target.hex) if p.name not in spared and not is_ogre(play, p))
    blows = []
    for target in map(Target, counters(play, others)):
        if guns := [gun for gun in attack.guns if can_harm(play, gun, target)]:
            (direct,) = plan(play, guns, target)
            odds = odds_of(play.book, direct.strength / 2, direct.defence)
            faces = odds.faces.replace(D, NONE).replace(X, D) if direct.defence else odds.faces
            blows.append(Blow(target, odds._replace(faces=faces)))
    rain(play, "Spillover", [blow for blow in blows if not blow.odds.is_hopeless], lambda piece: side, "spillover")
