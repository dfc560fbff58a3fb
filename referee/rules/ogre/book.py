"""The shape of rulesets/ogre.toml."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from referee.common.errors import Refusal
from referee.common.faults import Faults
from referee.common.fields import AnySpelling, Count, Name, Title
from referee.common.frozen import Frozen
from referee.common.wording import listed, quoted
from referee.engine.book import Profile, Rule, require
from referee.engine.hex_table import HexBook, HexTerrain
from referee.table.board import HexNumber
from referee.table.notation import Length

GUN, TREADS = "gun", "treads"
CRATER, RUBBLE = "crater", "rubble"


@cache
def ratio_of(column: str) -> Fraction:
    if not (match := re.fullmatch(r"([1-9][0-9]?)-([1-9][0-9]?)", column)):
        raise Refusal(f"{quoted(column)} is not a column of odds. Write it like 2-1.")
    return Fraction(int(match[1]), int(match[2]))


def _checked_faces(faces: str) -> str:
    if not re.fullmatch("[-DX]{6}", faces.upper()):
        raise Refusal(f'{quoted(faces)} is not six results. Write - D or X for each face of the die, like "--DDXX".')
    return faces.upper()


Column = Annotated[str, BeforeValidator(str), AfterValidator(lambda column: ratio_of(column) and column)]
Faces = Annotated[str, AfterValidator(_checked_faces)]
Face = Annotated[int, Field(ge=1, le=6)]
Several = Annotated[int, Field(ge=1, le=100)]
Dice = Annotated[int, Field(ge=1, le=20)]
Mobilities = tuple[Name, ...]


class Counter(Profile):
    side: Name = "defence"
    """The side that `add` gives it, in a scenario that has one of this name."""
    base: Length = 1
    kind: Annotated[Literal["infantry", "armour", "ogre", "post", "boat"], AnySpelling] = "armour"
    attack: Count = 0
    range: Count = 0
    defence: Count = 0
    move: Annotated[int, Field(ge=0, le=20)] = 0
    second_move: Annotated[int, Field(ge=0, le=20)] = 0
    size: Count = 0
    cost: Annotated[float, Field(ge=0, le=1000)] = 0
    """In armour units or, for infantry, in ordinary squads."""
    points: Count = 0
    worth: Count = 0
    """What its loss counts for in place of its attack strength."""
    shots: Several = 1
    """How many attacks its strength may be split into."""
    parts: Mapping[Name, Count] = {}
    seats: Count = 0
    """For squads."""
    ram_toll: Count = 1
    """The treads that an Ogre loses by ramming it."""
    ram_damage: Count = 1
    """The treads that it takes off an Ogre by ramming."""
    massive: bool = False
    """It can survive a ram, given or taken."""
    frail: bool = False
    """A D destroys it. It never shares a counter's place in a hex."""
    lobs: bool = False
    """It can fire on a unit under water."""
    airlifted: bool = False
    """A retrieval boat can carry it."""

    @property
    def is_squad(self) -> bool:
        return self.kind == "infantry" and not self.frail

    @property
    def factors(self) -> str:
        """As on a printed counter."""
        move = f"M{self.move}" + f"-{self.second_move}" * bool(self.second_move)
        if self.kind == "ogre":
            return move
        return f"{self.attack}/{self.range} " * bool(self.attack) + f"D{self.defence} {move}"

    def figures(self) -> str:
        if self.stand_in:
            return ""
        parts = [f"{count} {part}" for part, count in self.parts.items()]
        unit = "squads" if self.kind == "infantry" else "armour units"
        price = [
            *([f"cost {self.cost:g} in {unit}"] if self.cost else []),
            *([f"{self.points} VP"] * bool(self.points)),
        ]
        return f"{self.title}: {', '.join([self.factors, *parts, *price])}."


class Part(Rule):
    """A weapon, or anything else that a record sheet counts."""

    title: Title = ""
    attack: Count = 0
    range: Count = 0
    defence: Count = 0
    """With none, it cannot be aimed at."""
    points: Count = 0
    intercepts: Count = 0
    """What it needs on two dice to hit a cruise missile."""
    single_use: bool = False
    feeds_on: Name | None = None
    """The store from which each shot takes one."""
    anti_personnel: bool = False
    cruises: bool = False

    @property
    def is_missile(self) -> bool:
        return self.single_use or bool(self.feeds_on)

    @property
    def factors(self) -> str:
        return " ".join(
            [*[f"{self.attack}/{self.range}"] * bool(self.attack), *[f"D{self.defence}"] * bool(self.defence)]
        )

    def figures(self) -> str:
        return f"{self.title}: {', '.join(filter(None, [self.factors, f'{self.points} VP']))}."


class Ground(HexTerrain):
    cost: Mapping[Name, Several] = {}
    """To enter, where that is more than 1."""
    barred: Mobilities = ()
    stops: Mobilities = ()
    disables: Mobilities = ()
    sticks: Mobilities = ()
    first_step: Mobilities = ()
    """Those that can cross it, or its shore, only as the first step of a move."""
    speeds: Mobilities = ()
    silences: Mobilities = ()
    submerges: Mobilities = ()
    infantry_cover: Several = 1
    marine_cover: Several = 1
    cover: Several = 1
    shields_treads: bool = False
    blast_cover: Count = 0
    infantry_blast_cover: Count = 0
    burns: bool = False
    drowns: bool = False

    def figures(self) -> str:
        costs = [f"{mobility} {cost}" for mobility, cost in self.cost.items()]
        lists = {"Costs": costs, "Barred to": self.barred, "Stops": self.stops, "May disable": self.disables}
        lists |= {"May stick": self.sticks, "Only as a first step for": self.first_step, "Speeds": self.speeds}
        covers = (("Infantry defence", self.infantry_cover), ("Other defence", self.cover))
        return " ".join(
            [
                *(f"{what} {listed(names)}." for what, names in lists.items() if names),
                *(f"{what} x{times}." for what, times in covers if times > 1),
            ]
        )


class Results(Rule):
    columns: Annotated[Mapping[Column, Faces], Field(min_length=1)]

    def figures(self) -> str:
        return "Faces 1 to 6: " + ", ".join(f"{column} {faces}" for column, faces in self.columns.items()) + "."


class Treads(Rule):
    hits: Faces
    shielded: Faces


class Infantry(Rule):
    group: Several


class Hazards(Rule):
    strikes: Face
    recovers: Face


class Stacking(Rule):
    vehicles: Several
    gev_vehicles: Several


class Ramming(Rule):
    limit: Several
    victim: Faces
    massive: Column
    massive_dice: Dice
    ogre_dice: Mapping[Count, Dice]
    """By the least size that has them."""
    ogre_toll: Count
    larger_toll: Count
    hover_times: Several


class Overruns(Rule):
    times: Several
    post_attack: Count
    rounds_unarmed: Count


class CruiseMissiles(Rule):
    light_needs: Count
    heavy_needs: Count
    heavy_from: Count
    bonus_beyond: tuple[Count, ...]
    explodes: Face
    fratricide: Count
    tread_group: Several
    soft: tuple[Column, ...]
    armour: Annotated[tuple[tuple[Column, ...], ...], Field(min_length=1)]
    """By defence, from 1."""
    squads: tuple[Column, ...]
    parts: tuple[Column, ...]
    fires: tuple[Column, ...]


class Swarms(Rule):
    drowning: Column


class Emergence(Rule):
    table: Annotated[tuple[HexNumber, ...], Field(min_length=18, max_length=18)]


class Drops(Rule):
    platoon: Several
    drifts: Face
    disperses: Face


class Boats(Rule):
    guns: Count


class Solitaire(Rule):
    straight_from: Count


class Entry(Rule):
    busy_turns: Count


class Cliffs(Rule):
    climb: Several


class Falls(Rule):
    attack: Count
    hard: Column
    ogre_dice: Dice


class Plunging(Rule):
    bonus: Count
    reach: Count


class MakingSlopes(Rule):
    structure: Count
    times: Several


class Nukes(Rule):
    reach: Count
    on_ogres: Column
    tread_group: Several


class Rules(Frozen):
    turn: Rule
    free_play: Rule
    set_up: Rule
    movement: Rule
    hazards: Hazards
    stacking: Stacking
    fire: Rule
    results: Results
    disabling: Rule
    infantry: Infantry
    ogres: Rule
    tread_attacks: Treads
    anti_personnel: Rule
    ramming: Ramming
    spillover: Rule
    overruns: Overruns
    riding: Rule
    cruise_missiles: CruiseMissiles
    custom_units: Rule
    victory: Rule
    swarms: Swarms
    emergence: Emergence
    drops: Drops
    special_squads: Rule
    close_combat: Rule
    boats: Boats
    improved_tactics: Rule
    solitaire_moves: Solitaire
    solitaire_fire: Rule
    waves: Rule
    entry: Entry
    radio: Rule
    surrender: Rule
    points: Rule
    cliffs: Cliffs
    falls: Falls
    plunging_fire: Plunging
    making_slopes: MakingSlopes
    cliff_overruns: Rule
    covered_set_up: Rule
    nukes: Nukes


class OgreBook(HexBook):
    rules: Rules
    profiles: Mapping[Name, Counter]
    weapons: Mapping[Name, Part]
    terrain: Mapping[Name, Ground]

    def check(self, faults: Faults) -> None:
        super().check(faults)
        for name, profile in self.profiles.items():
            with faults.at("profiles", name, "parts"):
                for part in profile.parts:
                    require(part, self.weapons, "weapon")
                if profile.kind == "ogre" and not profile.parts.get(TREADS):
                    raise Refusal("An Ogre needs treads. Add them to its parts.")
        for name, weapon in self.weapons.items():
            with faults.at("weapons", name, "feeds-on"):
                require(weapon.feeds_on or name, self.weapons, "weapon")
        rules, blast = self.rules, self.rules.cruise_missiles
        columns = {
            "ramming": [rules.ramming.massive],
            "falls": [rules.falls.hard],
            "swarms": [rules.swarms.drowning],
            "nukes": [rules.nukes.on_ogres],
            "cruise-missiles": [
                c for row in (blast.soft, *blast.armour, blast.squads, blast.parts, blast.fires) for c in row
            ],
        }
        for topic, named in columns.items():
            with faults.at("rules", topic):
                for column in named:
                    require(column, rules.results.columns, "column of odds")

    def topics(self) -> dict[str, Rule]:
        return {**self.weapons, **super().topics()}
