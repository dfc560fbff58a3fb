"""The shape of rulesets/ogre.toml."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from referee.common.errors import Refusal
from referee.common.faults import Faults
from referee.common.fields import Count, Name
from referee.common.frozen import Frozen
from referee.common.wording import quoted
from referee.engine.book import Rule, require
from referee.engine.hex_table import HexBook
from referee.geometry.hex_map import HexNumber
from referee.rules.ogre.units.profiles import Dice, Face, OgreProfile, Part, Several, TerrainRule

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


# A flag that names a printed reading is off by default, so that a save from before it was added keeps its own rules.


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
    same_result: bool = False


class Emergence(Rule):
    table: Annotated[tuple[HexNumber, ...], Field(min_length=18, max_length=18)]


class Drops(Rule):
    platoon: Several
    drifts: Face
    disperses: Face


class Boats(Rule):
    guns: Count
    loaded: Count = 0
    """How many a boat holds if its scenario starts it with more than `guns`."""


class Solitaire(Rule):
    straight_from: Count


class EntryRule(Rule):
    busy_turns: Count
    may_contest: bool = False


class Waves(Rule):
    any_armour: bool = False


class Radio(Rule):
    disabled_count: bool = False


class Surrender(Rule):
    before_radio: bool = False


class Points(Rule):
    rammer_pays: bool = False


class Cliffs(Rule):
    climb: Several


class Falls(Rule):
    attack: Count
    hard: Column
    ogre_dice: Dice


class Plunging(Rule):
    bonus: Count
    reach: Count
    any_cliff: bool = False


class MakingSlopes(Rule):
    structure: Count
    times: Several


class Nukes(Rule):
    reach: Count
    on_ogres: Column
    tread_group: Several
    last_hex: bool = False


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
    waves: Waves
    entry: EntryRule
    radio: Radio
    surrender: Surrender
    points: Points
    cliffs: Cliffs
    falls: Falls
    plunging_fire: Plunging
    making_slopes: MakingSlopes
    cliff_overruns: Rule
    covered_set_up: Rule
    nukes: Nukes


class OgreBook(HexBook):
    rules: Rules
    profiles: Mapping[Name, OgreProfile]
    weapons: Mapping[Name, Part]
    terrain: Mapping[Name, TerrainRule]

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

    def _check_mobilities(self, faults: Faults) -> None:
        """A mobility means something only if a profile has it and some terrain treats it, so both must name it."""
        moving = dict.fromkeys(profile.mobility for profile in self.profiles.values())
        treated: dict[str, None] = {}
        for name, kind in self.terrain.items():
            for key, mobilities in kind.mobilities().items():
                treated |= dict.fromkeys(mobilities)
                with faults.at("terrain", name, key):
                    for mobility in mobilities:
                        require(mobility, moving, "mobility")
            if kind.crossing:
                faults.add("On hexes, crossing has no effect. Use cost, barred or stops.", "terrain", name, "crossing")
        for name, profile in self.profiles.items():
            with faults.at("profiles", name, "mobility"):
                require(profile.mobility, treated, "mobility")

    def topics(self) -> dict[str, Rule]:
        return {**self.weapons, **super().topics()}
