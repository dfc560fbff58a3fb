"""The shape of the counters, weapons and terrain in rulesets/ogre.toml, and its kinds of number."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import Field

from referee.common.fields import AnySpelling, Count, Name, Title
from referee.common.wording import listed
from referee.engine.book import Profile, Rule
from referee.engine.hex_table import HexTerrain
from referee.geometry.notation import Length

Face = Annotated[int, Field(ge=1, le=6)]
Several = Annotated[int, Field(ge=1, le=100)]
Dice = Annotated[int, Field(ge=1, le=20)]
Mobilities = tuple[Name, ...]


class OgreProfile(Profile):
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
        move = f"M{self.move}-{self.second_move}" if self.second_move else f"M{self.move}"
        if self.kind == "ogre":
            return move
        attack = f"{self.attack}/{self.range} " if self.attack else ""
        return f"{attack}D{self.defence} {move}"

    def figures(self) -> str:
        if self.stand_in:
            return ""
        parts = [f"{count} {part}" for part, count in self.parts.items()]
        unit = "squads" if self.kind == "infantry" else "armour units"
        cost = f"cost {self.cost:g} in {unit}" if self.cost else ""
        points = f"{self.points} VP" if self.points else ""
        return f"{self.title}: {', '.join(filter(None, [self.factors, *parts, cost, points]))}."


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
        attack = f"{self.attack}/{self.range}" if self.attack else ""
        return f"{attack} D{self.defence}".strip() if self.defence else attack

    def figures(self) -> str:
        return f"{self.title}: {', '.join(filter(None, [self.factors, f'{self.points} VP']))}."


class TerrainRule(HexTerrain):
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

    def mobilities(self) -> dict[str, Iterable[str]]:
        """Those that it names, under each key."""
        keys = ("cost", "barred", "stops", "disables", "sticks", "first_step", "speeds", "silences", "submerges")
        return {key.replace("_", "-"): getattr(self, key) for key in keys}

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


CLEAR_GROUND = TerrainRule()
