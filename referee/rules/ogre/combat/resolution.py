"""Rolling an attack, and all that it does in its target's hex."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from referee.common.wording import listed
from referee.engine.parties import still_there
from referee.engine.questions import Question
from referee.engine.rulings import Measurement, Modifier, Ruling
from referee.engine.speech import announce
from referee.rules.ogre.asking import Ask
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.combat.attacks import Attack, Gun, Setting, can_harm, defence_of, guns_name, plan, totalled
from referee.rules.ogre.combat.blows import Blow, roll_blows
from referee.rules.ogre.combat.damage import (
    Target,
    apply_result,
    destroy_if_wrecked,
    lose_parts,
    loss_marks,
    target_name,
)
from referee.rules.ogre.combat.results_table import (
    NONE,
    AttackResult,
    D,
    X,
    attacks_question,
    dice_of,
    odds_of,
    roll_attacks,
)
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import Loss, OgrePlay, Piece
from referee.rules.ogre.units.labels import Effect, in_words, label, marked, pointed_out, report_effects, rolls_in_words
from referee.rules.ogre.units.pieces import counters, distinct, is_ogre, profile, riders_on
from referee.rules.ogre.units.positions import apart, others_in

_SETTINGS = {"fire": "fire", "overrunning": "overruns", "overrun": "overruns", "close": "close-combat"}


def spend(play: OgrePlay, guns: Sequence[Gun], at: Sequence[Piece] = (), *, free: bool = False) -> None:
    """Marks them as fired. A free shot does not count, except that it uses up a missile, and a rack's one shot."""
    for gun in guns:
        piece, weapon = play.latest(gun.piece), gun.stats(play)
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
    return f"{guns_name(play, guns)} at {target_name(play, first.target)}, {_strengths(attacks, listed)}"


def _strengths(attacks: Sequence[Attack], joined: Callable[[Iterable[str]], str]) -> str:
    first = attacks[0]
    if first.target.part == TREADS:
        each = (f"{float(a.strength):g}" + (f" (+{a.odds.bonus})" if a.odds.bonus else "") for a in attacks)
        return f"strength {joined(each)}"
    return f"{float(first.strength):g} to {first.defence} ({first.odds})"


def attack_ruling(play: OgrePlay, attacks: Sequence[Attack], verdict: str, *rules: str) -> Ruling:
    target, guns = attacks[0].target, {(g.piece.unit, g.weapon): g for a in attacks for g in a.guns}.values()
    kinds = [profile(play, piece) for piece in target.pieces]
    topics = [
        *rules,
        "tread-attacks" if target.part == TREADS else "results",
        "ogres" if target.part else "swarms" if kinds[0].frail else "infantry" if kinds[0].is_squad else "disabling",
    ]
    ranges = (
        Measurement(
            what=f"Range in hexes from {gun.name}",
            value=apart(play, gun.piece.hex, target.hex),
            limit=gun.stats(play).range,
            unit="",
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
    topics: Sequence[str] = (),
    reasons: Sequence[Modifier] = (),
    ask: Ask | None = None,
) -> None:
    """Rolls the attacks and applies them. `topics` and `reasons` are added to what `why` shows."""
    target, side = attacks[0].target, play.side(attacks[0].guns[0].piece)
    heading, bystanders = summary(play, attacks), play.state.on_table()
    outcomes = roll_attacks(play, _question(play, attacks, side), declared, ask)
    ruling = attack_ruling(play, attacks, "", _SETTINGS[setting], *topics)
    effects = _effects(play, attacks, outcomes, side, deadly=setting.startswith("overrun"))
    dice = rolls_in_words(outcome.die for outcome in outcomes)
    is_shrugged_off = target.part and not effects and any(outcome.result == D for outcome in outcomes)
    ruling = ruling.but(
        verdict=f"{heading}{dice}.{' A D does not harm an Ogre.' if is_shrugged_off else ''}",
        modifiers=(*reasons, *ruling.modifiers),
        rolls=dice_of((guns_name(play, attack.guns) for attack in attacks), outcomes),
        marks=(*ruling.marks, *loss_marks(play, (piece for piece in bystanders if piece.hex == target.hex))),
    )
    report_effects(play, effects, ruling)
    for attack in attacks:
        spend(play, attack.guns, target.pieces, free=free or setting != "fire")
        if setting == "fire" and is_on(play, "gev"):
            _spill_over(play, attack, side)
    for piece in still_there(play, distinct(gun.piece for attack in attacks for gun in attack.guns)):
        if destroy_if_wrecked(play, piece):
            wreck = Effect(piece, f"{piece.unit} has no treads and nothing left to fire, and counts as destroyed")
            announce(play, in_words(play, [wreck]), "loss")


def _question(play: OgrePlay, attacks: Sequence[Attack], side: str) -> Question[list[AttackResult]]:
    target, heading = attacks[0].target, summary(play, attacks)
    needs = listed(dict.fromkeys(attack.odds.needs(X if target.part else D + X) for attack in attacks), "or")
    purpose = f"the attack on {pointed_out(play, target.pieces)}. {heading}: {needs}"
    return attacks_question(play, side, _key(play, attacks), [attack.odds for attack in attacks], purpose)


def _key(play: OgrePlay, attacks: Sequence[Attack]) -> str:
    """A save knows a waiting attack by these words, so they must not change with those that are shown."""
    first, guns = attacks[0], totalled(gun for attack in attacks for gun in attack.guns)
    own = [gun for gun in guns if gun.weapon == GUN]
    numbers = Counter(gun.name for gun in guns if gun.weapon != GUN for _ in range(gun.number))
    names = [label(play, [gun.piece for gun in own]).replace(" and ", ", ")] if own else []
    names += [f"{name} x{number}" if number > 1 else name for name, number in numbers.items()]
    return f"{listed(names)} at {target_name(play, first.target)}, {_strengths(attacks, ', '.join)}"


def _effects(
    play: OgrePlay, attacks: Sequence[Attack], outcomes: Sequence[AttackResult], side: str, *, deadly: bool
) -> list[Effect]:
    attack, outcome = attacks[0], outcomes[0]
    if attack.target.part == TREADS:
        hits = sum(int(each.strength) for each, its in zip(attacks, outcomes, strict=True) if its.result == X)
        return [lose_parts(play, attack.target.pieces[0], TREADS, hits, side)] if hits else []
    results = [(attack.target, outcome.result)]
    shares_the_result = play.book.rules.swarms.same_result and not is_on(play, "own-defence")
    for other in _hit_alike(play, attack.target):
        odds = odds_of(play.book, attack.strength, defence_of(play, other), attack.odds.bonus)
        is_the_same = not outcome.die or (shares_the_result and profile(play, other.pieces[0]).frail)
        results.append((other, outcome.result if is_the_same else odds.on(outcome.die).result))
    return [
        effect
        for target, result in results
        for effect in apply_result(play, target, X if deadly and result == D and not target.part else result, side)
    ]


def _hit_alike(play: OgrePlay, target: Target) -> list[Target]:
    """Those who take the same roll: riders, and Tarantuloids that share a hex."""
    first = target.pieces[0]
    kin = [
        piece
        for piece in others_in(play, first.hex, [first])
        if profile(play, first).frail and profile(play, piece).frail
    ]
    return [Target(group) for group in counters(play, [*riders_on(play, first), *kin])]


def _spill_over(play: OgrePlay, attack: Attack, side: str) -> None:
    hit = [piece for target in (attack.target, *_hit_alike(play, attack.target)) for piece in target.pieces]
    spared = [*hit, *(gun.piece for gun in attack.guns)]
    others = (piece for piece in others_in(play, attack.target.hex, spared) if not is_ogre(play, piece))
    blows = []
    for target in map(Target, counters(play, others)):
        if guns := [gun for gun in attack.guns if can_harm(play, gun, target)]:
            (direct,) = plan(play, guns, target)
            odds = odds_of(play.book, direct.strength / 2, direct.defence)
            faces = odds.faces.replace(D, NONE).replace(X, D) if direct.defence else odds.faces
            blows.append(Blow(target, odds._replace(faces=faces)))
    roll_blows(
        play, side, "Spillover", [blow for blow in blows if not blow.odds.is_hopeless], lambda piece: side, "spillover"
    )
