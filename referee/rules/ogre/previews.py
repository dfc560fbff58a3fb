"""Looks that change nothing: range, odds and blasts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.commands import Kind, command
from referee.engine.grammar import Slot
from referee.engine.names import Party, Place
from referee.engine.rulings import Measurement, Ruling, mark
from referee.engine.slots import SLOTS
from referee.rules.ogre import cruise, nukes
from referee.rules.ogre.aiming import firers_of
from referee.rules.ogre.attacks import Attack, cover_of, plunges
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.firing import summary, working
from referee.rules.ogre.orders import checked_attacks
from referee.rules.ogre.pieces import apart, is_ogre, label, marked, profile, weapon_of, weapons
from referee.rules.ogre.results import NONE, D, X
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.words import WORDS, Pick
from referee.table.hexes import ACROSS, Hex

Somewhere = Party[Piece] | Place
BLASTS = ("nuke", "cruise")
_PLACES = {
    "TARGET": Slot("a unit or a hex (h1, 0808)", SLOTS["TARGET"].pattern, SLOTS["TARGET"].read, WORDS["WHO"].words)
}


def _hexes(battle: Battle, where: Somewhere) -> list[Hex]:
    if isinstance(where, Place):
        return [battle.board.grid.hex_at(where.at)]
    if not (hexes := [piece.hex for piece in where.models if piece.hex]):
        raise Refusal(f"{where.name} is not on the map. Name a unit that is, or a hex.")
    return hexes


@command(
    Kind.LOOK,
    "sight a:TARGET b:TARGET",
    aliases=["range", "s"],
    examples=["sight h1 o1", "sight 0808 1211"],
    slots=_PLACES,
)
def sight(battle: Battle, a: Somewhere, b: Somewhere) -> None:
    """The range in hexes, which weapons reach, and any cover. Nothing blocks fire in Ogre."""
    pairs = ((start, end) for start in _hexes(battle, a) for end in _hexes(battle, b))
    start, end = min(pairs, key=lambda pair: apart(battle, *pair))
    distance, notes = apart(battle, start, end), []
    if isinstance(a, Party) and (
        armed := {name: weapon_of(battle, p, name).range for p in a.models for name in weapons(battle, p)}
    ):
        reach = [name for name, most in armed.items() if distance <= most]
        notes.append(
            f"in range{f' of {listed(reach)}' * (len(armed) > 1)}"
            if reach
            else f"beyond its range of {max(armed.values())}"
        )
    times = max((cover_of(battle, p) for p in b.models if p.hex == end), default=1) if isinstance(b, Party) else 1
    notes += [f"defence x{times} in the {battle.board.terrain.get(end)}"] * (times > 1)
    notes += ["plunging fire"] * plunges(battle, start, end)
    ruling = Ruling(
        verdict=f"{a.name} to {b.name}: {', '.join([counted(distance, 'hex', 'hexes'), *notes])}.",
        rules=("fire",),
        measurements=(Measurement(what=f"{start} to {end}", value=distance, unit=" hexes"),),
        marks=(marked(battle, "sight", start, end),),
    )
    battle.rule(ruling)
    battle.data = {"distance": distance, "visible": True, "cover": times > 1, "blocked_by": None}


def _chances(battle: Battle, attacks: Sequence[Attack]) -> tuple[dict[str, Fraction], str]:
    target, odds = attacks[0].target, attacks[0].odds
    if target.part == TREADS:
        miss = prod((1 - attack.odds.chance(X) for attack in attacks), start=Fraction(1))
        mean = sum((attack.odds.chance(X) * int(attack.strength) for attack in attacks), Fraction())
        words = f"{float(1 - miss):.0%} to hit at all, and {float(mean):.1f} treads on average"
        return {"kill": 1 - miss, "disabled": Fraction(), "none": miss, "treads": mean}, words
    first, kind = target.pieces[0], profile(battle, target.pieces[0])
    dies = not target.part and (kind.frail or first.is_disabled or (kind.is_squad and len(target.pieces) == 1))
    kill, hurt = odds.chance(X + D * dies), odds.chance(D) * (not dies and not target.part)
    words = (
        f"{float(kill):.0%} destroyed"
        + f", {float(hurt):.0%} {'lose a squad' if kind.is_squad else 'disabled'}" * bool(hurt)
    )
    return {"kill": kill, "disabled": hurt, "none": odds.chance(NONE + D * bool(target.part))}, words


@command(
    Kind.LOOK,
    "odds GUNS TARGET [with arms:WEAPON]",
    aliases=["o"],
    examples=["odds h1,m1 o1.main", "odds o1 h1 with 2 secondary"],
    slots=WORDS,
)
def odds(battle: Battle, guns: Sequence[Pick], target: Pick, arms: Mapping[str, int] | None = None) -> None:
    """The attack as it would be rolled now.

    Unless its parts are named, an Ogre fires its best gun, and is hit in the treads.
    """
    if any(profile(battle, piece).stand_in for piece in (*firers_of(guns), *target.pieces)):
        raise Refusal("A covered unit's strength is not known yet. Ask again once it is uncovered.")
    attacks = checked_attacks(battle, guns, target, arms, asking=False)
    chances, words = _chances(battle, attacks)
    battle.rule(working(battle, attacks, f"{summary(battle, attacks)}: {words}."))
    battle.data = {**{name: float(chance) for name, chance in chances.items()}, "column": attacks[0].odds.column}


@command(
    Kind.LOOK,
    "blast WEAPON TARGET",
    examples=["blast nuke 0808", "blast cruise o1"],
    slots={**_PLACES, "WEAPON": Slot("nuke or cruise", "|".join(BLASTS), words=lambda view: BLASTS)},
)
def blast(battle: Battle, weapon: str, target: Somewhere) -> None:
    """Who would be caught by a buried nuke or a cruise missile in a hex, and at what odds."""
    hex, rules = _hexes(battle, target)[0], battle.book.rules
    if weapon == "nuke":
        reach, topic = rules.nukes.reach, "nukes"
        fates = {p.name: rules.nukes.on_ogres if is_ogre(battle, p) else "" for p in nukes.caught(battle, hex)}
    else:
        reach, topic = len(rules.cruise_missiles.soft), "cruise-missiles"
        near = sorted(cruise.exposed(battle), key=lambda piece: apart(battle, hex, piece.hex))
        fates = {piece.name: "" for piece in near if piece.hex == hex}
        fates |= {p.name: column for p in near if p.hex != hex and (column := cruise.column_for(battle, p, hex))}
    groups = {
        fate: [battle.state.models[name] for name, its in fates.items() if its == fate] for fate in fates.values()
    }
    said = "; ".join(f"{label(battle, some)} {f'at {fate}' if fate else 'destroyed'}" for fate, some in groups.items())
    marks = [marked(battle, "victim", piece.hex) for some in groups.values() for piece in some]
    template = mark("template", battle.board.grid.centre(hex), radius=reach * ACROSS)
    battle.rule(Ruling(verdict=f"In {hex}: {said or 'nobody is caught'}.", rules=(topic,), marks=(template, *marks)))
    battle.data = {"victims": list(fates)}


COMMANDS = [sight, odds, blast]
