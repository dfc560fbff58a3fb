"""The shape of the weapons, profiles and terrain in rulesets/dirtside.toml, and its kinds of number."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from referee.chance.chits import MOST_CHITS
from referee.chance.ladder import Die
from referee.common.fields import AnySpelling, Count, Name, Title
from referee.common.frozen import Frozen
from referee.common.wording import counted, listed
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

Band = Literal["close", "medium", "long"]
BANDS: tuple[Band, ...] = ("close", "medium", "long")
_WALKERS = ("walker", "transport-walker")


class Spill(Frozen):
    """Who else a hit may catch."""

    within: Length
    needs: Face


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
    valid_at_medium: Colours | None = None
    """By default, the same as at close range."""
    valid_at_long: Colours | None = None
    """By default, the same as at medium range."""
    valid_on_apfc: Colours | None = None
    valid_on_ablative: Colours | None = None
    valid_on_reactive: Colours | None = None
    spills: Mapping[Band, Spill] = {}
    plunges: bool = False
    """A vehicle with an open top has no armour against it."""
    scales: tuple[Factors, Factors, Factors] = (1, 1, 1)
    """What its chits are multiplied by in each band."""
    infantry_range: Length = 0
    infantry_chits: Chits = 0
    infantry_valid: Colours | None = None
    """By default, those of a firefight."""
    small_arm: bool = False
    """On foot, its unit rolls to see how many teams fire."""
    gives_way: bool = False
    """The user may give its name to a weapon of his own."""

    def colours(self, band: int, target: "DirtProfile | None" = None) -> Colours:
        """A target's special armour counts before its APFC, and either before the range."""
        choices = [self.valid, self.valid_at_medium, self.valid_at_long][: band + 1]
        if target:
            special = {"ablative": self.valid_on_ablative, "reactive": self.valid_on_reactive}
            choices += [self.valid_on_apfc if target.apfc else None, special.get(target.armour_type)]
        return next(choice for choice in reversed(choices) if choice is not None)

    def figures(self) -> str:
        parts = []
        if self.bands:
            reach = "/".join(f"{band:g}" for band in self.bands)
            by_band = [listed(self.colours(band)) for band in range(len(self.bands))]
            colours = " / ".join(by_band) if len(set(by_band)) > 1 else by_band[0]
            parts.append(f'Vehicles: {reach}", {counted(self.chits, "chit")}, {colours}')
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
    armour_type: Annotated[Literal["plain", "ablative", "reactive"], AnySpelling] = "plain"
    open_top: bool = False
    signature: Annotated[int, Field(ge=1, le=5)] = 1
    size: Annotated[int, Field(ge=1, le=7)] | None = None
    """It takes the place of `signature`, and limits the armour."""
    stealth: Annotated[int, Field(ge=0, le=7)] = 0
    amphibious: bool = False
    sealed: bool = False
    """It may enter fallout."""
    fire_control: Grade = "basic"
    weapons: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    """One that is named twice is a twin mount."""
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

    @property
    def net_signature(self) -> int:
        """With its size and stealth counted."""
        bulk = self.size + (self.mobility in _WALKERS) if self.size else self.signature
        return max(bulk - self.stealth, 1)

    @property
    def is_soft(self) -> bool:
        """Small arms can harm it, though it is a vehicle."""
        return not (self.infantry or self.armour)

    def figures(self) -> str:
        if self.stand_in:
            return ""
        parts = [f"Move {self.move:g}" if self.move else "Does not move"]
        armour = "armour" if self.armour_type == "plain" else f"{self.armour_type} armour"
        as_a_vehicle = f"{armour} {self.armour}, signature {self.net_signature}"
        parts += [f"removed on {self.armour}" if self.infantry else as_a_vehicle]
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
    armour: Annotated[int, Field(ge=0, le=100)] | None = None
    """With any, it can be shot at and ruined."""
    flammable: bool = False
    burning: bool = False
    smoke: Length = 0
    """How far its smoke runs downwind."""
    amphibious_going: Going | None = None
    """For an amphibious vehicle whose mobility is barred from it."""
    admits_sealed: bool = False
    no_fire_from: tuple[Name, ...] = ()
    """The mobilities that cannot fire while they are in it."""
    gives_way: bool = False
    """The user may give its name to a kind of his own."""
