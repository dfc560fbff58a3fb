"""The shape of rulesets/dirtside.toml."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from referee.chance.chits import MOST_CHITS, Chit, Pot
from referee.chance.dice import Dice
from referee.chance.ladder import Die
from referee.common.errors import Refusal
from referee.common.faults import Faults
from referee.common.fields import Count, Name
from referee.common.frozen import Frozen
from referee.engine.book import Book, Rule, require
from referee.engine.drift import Drift
from referee.geometry.notation import Length
from referee.rules.dirtside.units.profiles import (
    Chits,
    Colours,
    DirtProfile,
    DirtTerrain,
    Face,
    Factors,
    Going,
    Share,
    Some,
    Threat,
    Weapon,
)

MI, BUGS = "mi", "bugs"


class Movement(Rule):
    easy: Factors
    normal: Factors
    poor: Factors
    difficult: Factors
    open: Mapping[Name, Going]


class Reach(Rule):
    reach: Length


class Integrity(Rule):
    carriers: Length


class RollOff(Rule):
    roll: Dice


class FireControl(Rule):
    basic: Die
    enhanced: Die
    superior: Die


class Signature(Rule):
    dice: tuple[Die, Die, Die, Die, Die]
    soft_cover: Die
    evading: Die
    dug_in: Die
    hull_down: Die = 10
    turret_down: Die = 12


class Vehicles(Rule):
    soft_kill: Some


class Buildings(Rule):
    die: Die
    ruins: Annotated[Length, Field(ge=0.1)] = 1


class Fires(Rule):
    lit_by: tuple[Name, ...]
    radius: Annotated[Length, Field(ge=0.1)]
    smoke_width: Annotated[Length, Field(ge=0.1)]


class Dischargers(Rule):
    defeats: tuple[Name, ...]


class Evading(Rule):
    share: Share


Values = tuple[Count, Count, Count, Count]


class ChitPot(Rule):
    red: Values
    yellow: Values
    green: Values
    boom: Count
    mobility: Count
    target: Count
    firer: Count

    @cached_property
    def pot(self) -> Pot:
        colours = {"red": self.red, "yellow": self.yellow, "green": self.green}
        numbers = {Chit(name, value): count for name, counts in colours.items() for value, count in enumerate(counts)}
        return Pot(numbers | {Chit(name): getattr(self, name) for name in ("boom", "mobility", "target", "firer")})

    @model_validator(mode="after")
    def _can_be_drawn_from(self) -> Self:
        if sum((*self.red, *self.yellow, *self.green)) < MOST_CHITS:
            raise Refusal(f"The pot needs at least {MOST_CHITS} numbered chits. Add some.")
        return self


class Needs(Rule):
    needs: Face


class ByCover(Rule):
    open: Colours
    soft: Colours
    dug_in: Colours


class Assault(ByCover):
    reach: Length
    chits: Chits
    valid: Colours
    valid_on_apfc: Colours
    steady: Threat
    shaken: Threat
    stand: Threat
    stand_powered: Threat
    after_round: Threat
    after_half_lost: Threat
    left_to_fight_on: Threat = 1
    follow_destroyed: Threat = 1
    follow_withdrawn: Threat = 2
    retreat: Length


class Quality(Rule):
    green: Die
    regular: Die
    veteran: Die


class Confidence(Rule):
    first_casualty: Threat
    quarter: Threat
    half: Threat
    leader: Threat
    shelled: Threat


class Reaction(Rule):
    shaken: Threat
    infantry: Threat
    vehicles: Threat
    overloaded: Threat


class Passengers(Rule):
    damaged: Face
    knocked_out: Face


class Drop(Rule):
    distance: Dice
    threat: Threat
    forced_on: Face


class Spotting(Rule):
    dice: tuple[Die, Die, Die]
    nuke_needs: Face
    ortillery_needs: Face


class Nukes(Rule):
    inner: Length
    middle: Length
    outer: Length
    middle_chits: Chits
    outer_chits: Chits
    dug_in: Colours
    seen: Threat
    unseen: Threat
    later: Threat


class Craters(Rule):
    core: Annotated[Length, Field(gt=0)]
    fallout: Annotated[Length, Field(gt=0)]


class Shell(Frozen):
    vehicles: Colours
    vehicles_dug_in: Colours
    infantry: Colours
    infantry_dug_in: Colours


class Ortillery(Rule):
    guns: Annotated[int, Field(ge=1, le=6)]
    radius: Length
    vehicle_chits: Chits
    infantry_chits: Chits
    hef: Shell
    mak: Shell


class Scatter(Rule):
    far: Die
    back: Die


class BugTypes(Rule):
    shown_when_dead: bool = True
    """A save whose rules leave this out is played with it on."""


class Holes(Rule):
    radius: Length
    traffic: Some
    found_within: Length
    found_going_down: bool = True
    """A save whose rules leave this out is played with it on."""
    workers: Some


class Tunnels(Rule):
    bugs: Going
    humans: Going
    links: Count
    at_start: Some
    capacity: Some
    lamp: Length
    contact: Annotated[Length, Field(gt=0)]
    attackers_reach: Annotated[Length, Field(ge=1)]


class TunnelFights(Rule):
    bugs: Some
    humans: Some


class DiggingRule(Rule):
    rate: Length
    heard_within: Length
    square: Annotated[Length, Field(ge=1)]


class Contact(Rule):
    gap: Length
    going: Going


class Brains(Rule):
    least: Count
    most: Count


class BugUnits(Rule):
    smallest: Count
    largest: Count
    least_workers: Share
    most_workers: Share


class Allowances(Rule):
    suits_per_pack: Some
    brains_per_mine: Some
    carriers_per_brain: Count


class Objectives(Rule):
    values: Annotated[tuple[Some, ...], Field(min_length=1, max_length=100)]
    apart: Length
    taken_within: Length


class Rules(Frozen):
    activation: RollOff
    actions: Rule
    passing: Rule
    movement: Movement
    evading: Evading
    bases: Rule
    drift: Drift
    sight: Reach
    arcs: Rule
    integrity: Integrity
    direct_fire: Rule
    fire_control: FireControl
    signature: Signature
    vehicles: Vehicles
    mounts: Rule
    postures: Reach
    buildings: Buildings
    fires: Fires
    smoke_dischargers: Dischargers
    opportunity_fire: Rule
    missiles: Rule
    chits: ChitPot
    damage: Rule
    repairs: Needs
    firefights: ByCover
    close_assault: Assault
    quality: Quality
    confidence: Confidence
    nerve: Rule
    levels: Rule
    cover: Rule
    reaction: Reaction
    under_fire: Rule
    leaders: Rule
    rallying: Rule
    regrouping: Rule
    passengers: Passengers
    drops: Drop
    spotting: Spotting
    nukes: Nukes
    craters: Craters
    ortillery: Ortillery
    scatter: Scatter
    demolition: Rule
    bug_units: BugUnits
    bug_types: BugTypes
    worker_contact: Contact
    brains: Brains
    directed_fire: Rule
    no_brains: Rule
    capture: Rule
    holes: Holes
    tunnels: Tunnels
    tunnel_fights: TunnelFights
    tunnel_nukes: Rule
    digging: DiggingRule
    allowances: Allowances
    bug_nukes: Rule
    deployment: Reach
    objectives: Objectives
    victory: Rule


class DirtBook(Book):
    rules: Rules
    profiles: Mapping[Name, DirtProfile]
    weapons: Mapping[Name, Weapon]
    terrain: Mapping[Name, DirtTerrain]

    def check(self, faults: Faults) -> None:
        super().check(faults)
        for name, profile in self.profiles.items():
            with faults.at("profiles", name, "weapons"):
                for weapon in profile.weapons:
                    require(weapon, self.weapons, "weapon")
            with faults.at("profiles", name, "looks-like"):
                if profile.looks_like:
                    require(profile.looks_like, {n: p for n, p in self.profiles.items() if p.stand_in}, "stand-in")
            if profile.size and profile.armour > profile.size and not profile.infantry:
                message = f"A vehicle of size {profile.size} cannot carry armour {profile.armour}."
                faults.add(f"{message} Lower the armour, or raise the size.", "profiles", name, "armour")
        kinds = {word: weapon for name, weapon in self.weapons.items() for word in (name, *weapon.roles)}
        for rule, key, words in (
            ("fires", "lit-by", self.rules.fires.lit_by),
            ("smoke-dischargers", "defeats", self.rules.smoke_dischargers.defeats),
        ):
            with faults.at("rules", rule, key):
                for word in words:
                    require(word, kinds, "weapon")
        for side in self.sides.keys() - {MI, BUGS}:
            faults.add(f"Dirtside has two sides, {MI} and {BUGS}. Change one of those.", "sides", side)

    def topics(self) -> dict[str, Rule]:
        return {**self.weapons, **super().topics()}
