"""Looks that change nothing: range, odds and blasts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.rulings import Measurement, Ruling
from referee.rules.ogre.badlands import nukes
from referee.rules.ogre.badlands.cliffs import plunges
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat import blasts
from referee.rules.ogre.combat.aiming import firers_of
from referee.rules.ogre.combat.attacks import Attack, cover_of
from referee.rules.ogre.combat.fire import checked_attacks
from referee.rules.ogre.combat.resolution import attack_ruling, summary
from referee.rules.ogre.combat.results_table import D, X
from referee.rules.ogre.state import OgrePlay
from referee.rules.ogre.units.labels import blast_mark, marked, pointed_out
from referee.rules.ogre.units.pieces import enemies, is_ogre, profile
from referee.rules.ogre.units.positions import apart
from referee.rules.ogre.units.record_sheets import weapon_of, weapons
from referee.rules.ogre.vocabulary import BLAST_WORDS, WORDS, Pick, Somewhere, hexes_of


@command(
    Kind.LOOK,
    "sight a:TARGET [b:TARGET]",
    aliases=["range", "s"],
    examples=["sight h1 o1", "sight 0808 1211"],
    slots=BLAST_WORDS,
)
def sight(play: OgrePlay, a: Somewhere, b: Somewhere | None = None) -> None:
    """The range in hexes, which weapons reach, and any cover. Nothing blocks fire in Ogre.

    With one unit, it lists the enemies in its range.
    """
    if b is None:
        _list_targets(play, a)
        return
    pairs = ((start, end) for start in hexes_of(play, a) for end in hexes_of(play, b))
    start, end = min(pairs, key=lambda pair: apart(play, *pair))
    distance, notes = apart(play, start, end), []
    if isinstance(a, Party) and (
        armed := {name: weapon_of(play, p, name).range for p in a.models for name in weapons(play, p)}
    ):
        reach = [name for name, most in armed.items() if distance <= most]
        in_range = f"in range of {listed(reach)}" if len(armed) > 1 else "in range"
        notes.append(in_range if reach else f"beyond its range of {max(armed.values())}")
    times = max((cover_of(play, p) for p in b.models if p.hex == end), default=1) if isinstance(b, Party) else 1
    if times > 1:
        notes.append(f"defence x{times} in the {play.board.terrain.get(end)}")
    if plunges(play, start, end):
        notes.append("plunging fire")
    ruling = Ruling(
        verdict=f"{a.name} to {b.name}: {', '.join([counted(distance, 'hex', 'hexes'), *notes])}.",
        rules=("fire",),
        measurements=(Measurement(what=f"Hexes from {start} to {end}", value=distance, unit=""),),
        marks=(marked(play, "sight", start, end),),
    )
    play.rule(ruling)
    play.data = {"distance": distance, "visible": True, "cover": times > 1, "blocked_by": None}


def _list_targets(play: OgrePlay, who: Somewhere) -> None:
    if not (isinstance(who, Party) and (piece := who.models[0]).hex):
        raise Refusal(f"{who.name} is not a unit on the map. Name one, or two places.")
    reach = max((weapon_of(play, piece, name).range for name in weapons(play, piece)), default=0)
    ranges = {foe.unit: apart(play, piece.hex, foe.hex) for foe in enemies(play, play.side(piece)) if foe.hex}
    targets = sorted((name for name in ranges if ranges[name] <= reach), key=ranges.__getitem__)
    each = listed(f"{name} at {counted(ranges[name], 'hex', 'hexes')}" for name in targets)
    play.say(f"{who.name} can reach {each}." if targets else f"No enemy is in range of {who.name}.")
    play.data = {"targets": targets}


def _chances(play: OgrePlay, attacks: Sequence[Attack]) -> tuple[dict[str, Fraction], str]:
    target, odds = attacks[0].target, attacks[0].odds
    if target.part == TREADS:
        miss = prod((1 - attack.odds.chance(X) for attack in attacks), start=Fraction(1))
        mean = sum((attack.odds.chance(X) * int(attack.strength) for attack in attacks), Fraction())
        words = f"{float(1 - miss):.0%} to hit at all, and {float(mean):.1f} treads on average"
        return {"kill": 1 - miss, "disabled": Fraction(), "none": miss, "treads": mean}, words
    first, kind = target.pieces[0], profile(play, target.pieces[0])
    dies = not target.part and (kind.frail or first.is_disabled or (kind.is_squad and len(target.pieces) == 1))
    kill = odds.chance(X + D if dies else X)
    hurt = Fraction() if dies or target.part else odds.chance(D)
    words = f"{float(kill):.0%} destroyed"
    if hurt:
        words += f", {float(hurt):.0%} {'lose a squad' if kind.is_squad else 'disabled'}"
    return {"kill": kill, "disabled": hurt, "none": 1 - kill - hurt}, words


@command(
    Kind.LOOK,
    "odds GUNS TARGET [with arms:WEAPON]",
    aliases=["o"],
    examples=["odds h1,m1 o1.main", "odds o1 h1 with 2 secondary"],
    slots=WORDS,
)
def odds(play: OgrePlay, guns: Sequence[Pick], target: Pick, arms: Mapping[str, int] | None = None) -> None:
    """The attack as it would be rolled now.

    Unless its parts are named, an Ogre fires its best gun, and is hit in the treads.
    """
    if any(profile(play, piece).stand_in for piece in (*firers_of(guns), *target.pieces)):
        raise Refusal("A covered unit's strength is not known yet. Ask again once it is uncovered.")
    attacks = checked_attacks(play, guns, target, arms, asking=False)
    chances, words = _chances(play, attacks)
    play.rule(attack_ruling(play, attacks, f"{summary(play, attacks)}: {words}."))
    play.data = {**{name: float(chance) for name, chance in chances.items()}, "column": attacks[0].odds.column}


@command(
    Kind.LOOK,
    "blast WEAPON TARGET",
    examples=["blast nuke 0808", "blast cruise o1"],
    slots=BLAST_WORDS,
)
def blast(play: OgrePlay, weapon: str, target: Somewhere) -> None:
    """Who would be caught by a buried nuke or a cruise missile in a hex, and at what odds."""
    hex, rules = hexes_of(play, target)[0], play.book.rules
    if weapon == "nuke":
        reach, topic = rules.nukes.reach, "nukes"
        fates = {p.name: rules.nukes.on_ogres if is_ogre(play, p) else "" for p in nukes.caught(play, hex)}
    else:
        reach, topic = len(rules.cruise_missiles.soft), "cruise-missiles"
        fates = {
            p.name: "" if p.hex == hex else blasts.column_for(play, p, hex) for p in blasts.in_the_blast(play, hex)
        }
    groups = {fate: [play.state.models[name] for name, its in fates.items() if its == fate] for fate in fates.values()}
    said = "; ".join(
        f"{pointed_out(play, some)} {f'at {fate}' if fate else 'destroyed'}" for fate, some in groups.items()
    )
    marks = [marked(play, "victim", piece.hex) for some in groups.values() for piece in some]
    template = blast_mark(play, hex, reach)
    play.rule(Ruling(verdict=f"In {hex}: {said or 'nobody is caught'}.", rules=(topic,), marks=(template, *marks)))
    play.data = {"victims": list(fates)}


COMMANDS = [sight, odds, blast]
