"""The shape of the weapons, profiles and terrain in rulesets/dirtside.toml, and its kinds of number."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from referee.chance.chits import MOST_CHITS
from referee.chance.ladder import Die
from referee.common.fields import AnySpelling, Count, Name, Title
from referee.common.wording import listed
from referee.engine.book import Profile, Rule, TerrainRule
from referee.geometry.notation import Length

ChitColour = Annotated[Literal["red", "yellow", "green"], AnySpelling]
Colours = tuple[ChitColour, ...]
Chits = Annotated[int, Field(ge=0, le=MOST_CHITS)]
Grade = Annotated[Literal["basic", "enhanced", "superior"], AnySpelling]
Going = Annotated[Literal["easy", "normal", "poor", "difficult"], AnySpelling]
Threat = Annotated[int, Field(ge=0, le=12)]
Face = Annotated[int, Field(ge=1, le=13)]
Share = Annotated[float, Field(ge=0, le=1)]
Factors = Annotated[float, Field(gt=0, le=100)]
Some = Annotated[int, Field(ge=1, le=1000)]


class Weapon(Rule):
    title: Title = ""
    roles: tuple[Name, ...] = ()
    """Other names for it after `with`."""
    bands: Annotated[tuple[Length, ...], Field(max_length=3)] = ()
    """How far it reaches against vehicles: close, medium and long, or one range. With none, it cannot harm them."""
    aimed: bool = False
    """It rolls its firer's fire control against the target's signature."""
    guidance: Die | None = None
    """A missile rolls this against the target's ECM and PDS. With neither this nor `aimed`, it needs no roll."""
    chits: Chits = 0
    valid: Colours = ()
    valid_on_apfc: Colours | None = None
    scales: tuple[Factors, Factors, Factors] = (1, 1, 1)
    """What its chits are multiplied by in each band."""
    infantry_range: Length = 0
    infantry_chits: Chits = 0
    infantry_valid: Colours | None = None
    """By default, those of a firefight."""
    small_arm: bool = False
    """On foot, its unit rolls to see how many teams fire."""

    def figures(self) -> str:
        parts = []
        if self.bands:
            reach = "/".join(f"{band:g}" for band in self.bands)
            parts.append(f'Vehicles: {reach}", {self.chits} chits, {listed(self.valid)}')
        if self.guidance:
            parts.append(f"Guidance: d{self.guidance}")
        if self.infantry_range:
            colours = listed(self.infantry_valid) if self.infantry_valid else "firefight colours"
            parts.append(f'Infantry: {self.infantry_range:g}", {self.infantry_chits} chits, {colours}')
        return ". ".join(parts) + "."


class DirtProfile(Profile):
    points: Annotated[int, Field(ge=0, le=100_000)] = 0
    move: Length = 0
    """In movement factors."""
    integrity: Length = 2
    armour: Count = 0
    infantry: bool = False
    """It is hit with no roll, and is removed by chits that add up to its armour."""
    weak_sides: bool = False
    """Its armour is one less from the side, the rear and above."""
    signature: Annotated[int, Field(ge=1, le=5)] = 1
    fire_control: Grade = "basic"
    weapons: tuple[Name, ...] = ()
    arc: Annotated[float, Field(gt=0, le=360)] = 360
    ecm: Die = 4
    pds: Die | None = None
    apfc: bool = False
    powered: bool = False
    morale: Annotated[Literal["foot", "armour", "none"], AnySpelling] = "none"
    """Which effects of lost confidence it suffers."""
    assault_chits: Chits = 0
    """Against infantry. One that has any can also attack vehicles in a close assault."""
    fires_as_infantry: bool = False
    """The firer's chit only voids its shot."""
    role: Annotated[Literal["suit", "worker", "warrior", "brain", "engineer", "troops"], AnySpelling] = "troops"
    commands: bool = False
    """It leads its unit, and spots for nukes and ortillery."""
    nukes: Count = 0
    seats: Count = 0
    evades: bool = False
    drops: bool = False
    looks_like: Name | None = None
    """The profile that the enemy sees until its type is given away."""

    def figures(self) -> str:
        if self.stand_in:
            return ""
        parts = [f"Move {self.move:g}" if self.move else "Does not move"]
        parts += [f"removed on {self.armour}" if self.infantry else f"armour {self.armour}, signature {self.signature}"]
        parts += [f"armed with {', '.join(self.weapons)}"] if self.weapons else []
        return "; ".join([*parts, f"{self.points} points", f'base {self.base:g}"']) + "."


class DirtTerrain(TerrainRule):
    going: Mapping[Name, Going] = {}
    """By mobility; normal for any that is not named. A kind that names none leaves the going as it is."""
    paved: bool = False
    """Its going holds whatever else is under it."""
    cover: Annotated[Literal["none", "soft", "urban"], AnySpelling] = "none"
    drop_lost_on: Face | None = None
    """On a d6, for an element that drops into it."""
    powered_land_safely: bool = False
    structure: bool = False
    """Engineers can demolish it."""
    burning: bool = False
