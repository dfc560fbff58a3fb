"""Rolling an attack, and all that it does in its target's hex."""

from collections.abc import Sequence

from referee.engine.parties import still_there
from referee.engine.rulings import Measurement, Ruling
from referee.rules.ogre.attacks import Attack, Gun, Setting, can_harm, defence_of, guns_name, plan, totalled
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.damage import (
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
from referee.rules.ogre.pieces import (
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
from referee.rules.ogre.results import NONE, D, Outcome, X, odds_of, shown, throw
from referee.rules.ogre.state import Battle, Loss, Piece
from referee.rules.ogre.terms import is_on

_SETTINGS = {"fire": "fire", "overrunning": "overruns", "overrun": "overruns", "close": "close-combat"}


def spend(battle: Battle, guns: Sequence[Gun], at: Sequence[Piece] = (), *, free: bool = False) -> None:
    """A free shot leaves a gun able to fire again, but a missile is still gone, and a rack has still been used."""
    for gun in guns:
        piece, weapon = battle.latest(gun.piece), weapon_of(battle, gun.piece, gun.weapon)
        if weapon.is_missile:
            used = Loss(part=weapon.feeds_on or gun.weapon, count=gun.number)
            piece = battle.change(piece, losses=(*piece.losses, used))
        if not free or weapon.feeds_on:
            fired = {**piece.fired, gun.weapon: piece.fired.get(gun.weapon, 0) + gun.number}
            sprayed = [victim.name for victim in at if weapon.anti_personnel]
            battle.change(piece, fired=fired, sprayed=(*piece.sprayed, *sprayed))


def summary(battle: Battle, attacks: Sequence[Attack]) -> str:
    """Who fires at what, and the odds."""
    first, guns = attacks[0], totalled(gun for attack in attacks for gun in attack.guns)
    who = f"{guns_name(battle, guns)} at {target_name(battle, first.target)}"
    if first.target.part == TREADS:
        each = (f"{float(a.strength):g}" + f" (+{a.odds.bonus})" * bool(a.odds.bonus) for a in attacks)
        return f"{who}, strength {', '.join(each)}"
    return f"{who}, {float(first.strength):g} to {first.defence} ({first.odds})"


def working(battle: Battle, attacks: Sequence[Attack], verdict: str, *rules: str) -> Ruling:
    target, guns = attacks[0].target, {(g.piece.unit, g.weapon): g for a in attacks for g in a.guns}.values()
    kinds = [profile(battle, piece) for piece in target.pieces]
    topics = [
        *rules,
        "tread-attacks" if target.part == TREADS else "results",
        "ogres" if target.part else "swarms" if kinds[0].frail else "infantry" if kinds[0].is_squad else "disabling",
    ]
    ranges = (
        Measurement(
            what=f"Range from {gun.piece.unit}" + f".{gun.weapon}" * (gun.weapon != GUN),
            value=apart(battle, gun.piece.hex, target.hex),
            limit=weapon_of(battle, gun.piece, gun.weapon).range,
            unit=" hexes",
        )
        for gun in guns
    )
    return Ruling(
        verdict=verdict,
        rules=tuple(topics),
        measurements=tuple(ranges),
        modifiers=tuple(dict.fromkeys(modifier for attack in attacks for modifier in attack.modifiers)),
        marks=tuple(dict.fromkeys(marked(battle, "sight", gun.piece.hex, target.hex) for gun in guns)),
    )


def resolve(
    battle: Battle,
    attacks: Sequence[Attack],
    setting: Setting = "fire",
    declared: str = "",
    *,
    free: bool = False,
    because: Ruling | None = None,
) -> None:
    """`because` gives the rules and the reasons behind an attack that no player chose."""
    target, side = attacks[0].target, battle.side(attacks[0].guns[0].piece)
    heading, bystanders = summary(battle, attacks), battle.state.on_table()
    outcomes = throw(battle, heading, [attack.odds for attack in attacks], declared)
    ruling = working(battle, attacks, "", _SETTINGS[setting], *(because.rules if because else ()))
    effects = _effects(battle, attacks, outcomes, side, deadly=setting.startswith("overrun"))
    dice = " ".join(str(outcome.die) for outcome in outcomes if outcome.die)
    rolls = (shown(guns_name(battle, attack.guns), outcome) for attack, outcome in zip(attacks, outcomes, strict=True))
    ruling = ruling.but(
        verdict=f"{heading}{f', rolls {dice}' * bool(dice)}: {'; '.join(effects) or 'no effect'}.",
        modifiers=(*(because.modifiers if because else ()), *ruling.modifiers),
        rolls=tuple(roll for some in rolls for roll in some),
        marks=(*ruling.marks, *loss_marks(battle, (piece for piece in bystanders if piece.hex == target.hex))),
    )
    battle.rule(ruling, "loss" if effects else "plain")
    for attack in attacks:
        spend(battle, attack.guns, target.pieces, free=free or setting != "fire")
        if setting == "fire" and is_on(battle, "gev"):
            _spill_over(battle, attack, side)
    for piece in still_there(battle, {gun.piece.name: gun.piece for a in attacks for gun in a.guns}.values()):
        if is_wrecked(battle, piece):
            destroy(battle, [piece])
            battle.say(f"{piece.unit} has no treads and nothing left to fire, and counts as destroyed.", "loss")


def _effects(
    battle: Battle, attacks: Sequence[Attack], outcomes: Sequence[Outcome], side: str, *, deadly: bool
) -> list[str]:
    attack, outcome = attacks[0], outcomes[0]
    if attack.target.part == TREADS:
        hits = sum(int(each.strength) for each, its in zip(attacks, outcomes, strict=True) if its.result == X)
        return [lose_parts(battle, attack.target.pieces[0], TREADS, hits, side)] if hits else []
    results = [(attack.target, outcome.result)]
    for other in _hit_alike(battle, attack.target):
        odds = odds_of(battle.book, attack.strength, defence_of(battle, other), attack.odds.bonus)
        results.append((other, odds.on(outcome.die).result if outcome.die else outcome.result))
    effects = (
        suffer(battle, target, X if deadly and result == D and not target.part else result, side)
        for target, result in results
    )
    return list(filter(None, effects))


def _hit_alike(battle: Battle, target: Target) -> list[Target]:
    """Those who take the same roll at their own defence: riders, and Tarantuloids that share a hex."""
    first = target.pieces[0]
    riders = [rider for rider in cargo(battle, first) if not is_in_a_boat(battle, rider)]
    others = (piece for piece in occupants(battle, first.hex) if piece.name != first.name)
    kin = [piece for piece in others if profile(battle, first).frail and profile(battle, piece).frail]
    return [Target(group) for group in counters(battle, [*riders, *kin])]


def _spill_over(battle: Battle, attack: Attack, side: str) -> None:
    hit = [piece for target in (attack.target, *_hit_alike(battle, attack.target)) for piece in target.pieces]
    spared = {piece.name for piece in (*hit, *(gun.piece for gun in attack.guns))}
    others = (p for p in occupants(battle, attack.target.hex) if p.name not in spared and not is_ogre(battle, p))
    blows = []
    for target in map(Target, counters(battle, others)):
        if guns := [gun for gun in attack.guns if can_harm(battle, gun, target)]:
            (direct,) = plan(battle, guns, target)
            odds = odds_of(battle.book, direct.strength / 2, direct.defence)
            faces = odds.faces.replace(D, NONE).replace(X, D) if direct.defence else odds.faces
            blows.append(Blow(target, odds._replace(faces=faces)))
    rain(battle, "Spillover", [blow for blow in blows if not blow.odds.is_hopeless], lambda piece: side, "spillover")
