"""What an Ogre scenario file adds: its sides, how units arrive, and how the game is won."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema

from referee.common.errors import Malformed
from referee.common.fields import NAME, AnySpelling, Count, Name, Title
from referee.common.frozen import Frozen
from referee.common.wording import quoted, slug
from referee.engine.hex_table import HexScenario
from referee.engine.scenario import copy_names
from referee.engine.state import Colour
from referee.geometry.hex_map import Hexes, HexNumber, Hexsides

MOST_IN_A_MIX = 100
MOST_PLAYERS = 30


def read_mix(value: Any) -> Any:
    """`2 gev hvy` is two GEVs and a heavy tank."""
    if not isinstance(value, str):
        return value
    text = re.sub(r"[,+&]|\band\b|(?<=[0-9])\s*[x×](?=\s)", " ", value.lower())
    entry = rf"\s*(?:([0-9]{{1,2}})\s+)?({NAME})\s*"
    if not re.fullmatch(rf"(?:\s*(?:[0-9]{{1,2}}\s+)?(?>{NAME}))*\s*", text):
        raise Malformed(f'{quoted(value)} is not a list of units. Write it like "2 gev 2 hvy".')
    return tuple(slug(name) for count, name in re.findall(entry, text) for _ in range(int(count or 1)))


Mix = Annotated[
    tuple[Name, ...],
    Field(max_length=MOST_IN_A_MIX),
    BeforeValidator(read_mix),
    WithJsonSchema({"type": ["string", "array"], "examples": ["2 gev 2 hvy"]}),
]
Edge = Annotated[Literal["north", "east", "south", "west"], AnySpelling]
Tally = Annotated[
    Literal[
        "attackers",
        "escaped",
        "ogres",
        "ogres-escaped",
        "defenders",
        "defence-strength",
        "posts",
        "posts-destroyed",
        "strength-destroyed",
        "craters-covered",
    ],
    AnySpelling,
]
Armour = Annotated[float, Field(ge=0, le=1000)]
SIX = Field(min_length=6, max_length=6)


class Placing(Frozen):
    name: Name
    of: Annotated[Mix, Field(min_length=1)]
    """One counter, or some squads."""
    at: HexNumber | None = None
    """Without one, it waits off the map."""
    aim: HexNumber | None = None
    """The hex on which it will drop."""
    aboard: Name | None = None
    dealt: bool = False
    """Those so marked trade their counters at random."""
    title: Title = ""
    colour: Colour | None = None


class Allowance(Frozen):
    armour: Armour = 0
    squads: Count = 0
    ogres: Mapping[Name, Armour] = {}
    """It may take one of these, for so many armour units."""
    also: Mix = ()
    """What it has free."""
    post_in: Hexes = ()
    """Where its command post must stand, if not anywhere."""
    last_row: Count = 0
    """The furthest south that it may set up."""
    forward_row: Count = 0
    forward_strength: Count = 0
    """The most attack strength from that row southward."""


class Army(Frozen):
    title: Title = ""
    colour: Colour = "white"
    role: Annotated[Literal["attacker", "defender"], AnySpelling] = "defender"
    automatic: bool = False
    """Played by the solitaire rules."""
    scores: Tally | None = None
    """What its score shows, in place of victory points."""
    allowance: Allowance | None = None
    enters: Edge | None = None
    leaves: Edge | None = None
    only_ogres_leave: bool = False
    drops: bool = False
    aims_anywhere: bool = False
    """Its platoons need not be aimed at empty hexes, nor at different ones."""
    boats_from: Count = 1
    """The first turn on which they may land."""
    covered: bool = False
    passes: Hexsides = ()
    """Cliffs that only this side can cross freely."""
    nukes: Annotated[int, Field(ge=0, le=20)] = 0
    nukes_at: tuple[HexNumber, ...] = ()
    """Any more are hidden at random."""
    nukes_among: Hexes = ()
    """Where those may be."""
    nukes_west_of: Count = 0
    """A column."""
    units: Annotated[tuple[Placing, ...], Field(max_length=500)] = ()


class Emerging(Frozen):
    side: Name
    cup: Mix
    opening: Mix = ()
    """These come out of the cup on turn 1."""
    drawn: Count = 0
    """And so many more, at random."""
    later: Annotated[tuple[Count, ...], SIX]
    """How many come on each later turn, by the roll of a die."""
    up_to: bool = False
    """Whether a player may take fewer."""
    placed: tuple[Name, ...] = ()
    """A player chooses the craters for these on turn 1."""
    blocked: Annotated[Literal["dies", "fights"], AnySpelling] = "fights"
    free_attack: bool = False


class Wave(Frozen):
    choices: Annotated[Mapping[Name, Annotated[Mix, Field(min_length=1)]], Field(min_length=1)]
    points: Count = 0
    """A player may pick any units up to this value instead."""


class Exercise(Frozen):
    post: HexNumber
    post_turns: Count
    first_call: Count
    entries: Annotated[tuple[HexNumber, ...], SIX]
    calls: Annotated[tuple[Mix, ...], SIX]
    sole_times: Annotated[int, Field(ge=1, le=10)] = 1
    sole_prize: Mix = ()
    """Sent in place of the roll to a player who has the post to himself."""
    stripped: tuple[Name, ...] = ()
    """Parts that no Ogre has."""
    waves: Annotated[Mapping[Name, Wave], Field(min_length=1)]


class Test(Frozen):
    at_least: Mapping[Tally, Count] = {}
    at_most: Mapping[Tally, Count] = {}


class Level(Test):
    title: Title
    winner: Name | None = None


class OgreScenario(HexScenario):
    turns: Count = 0
    """0 for no limit."""
    last_row: Annotated[int, Field(ge=0, le=60)] = 0
    """Nothing may go south of this."""
    offers: tuple[Name, ...] = ()
    """The ruleset's options that apply, besides those that name a variant."""
    ends: tuple[Test, ...] = ()
    """The game ends as soon as any of these holds."""
    sides: Annotated[Mapping[Name, Army], Field(max_length=MOST_PLAYERS)] = {}
    """In order of play."""
    emergence: Emerging | None = None
    exercise: Exercise | None = None
    """Any number of players, in waves, round a command post."""
    victory: Mapping[Name, Level] = {}
    """The first that holds is the result. With none, the most points win."""
    variants: Mapping[Name, Mapping[str, Any]] = {}
    """Under an option's name, what changes in this file when that is on."""

    def with_copies(self, unit: str, count: int) -> Self:
        """The copies start in the same hex, and so should move apart at once."""

        def copies(placing: Placing) -> list[Placing]:
            names = [unit, *copy_names(unit, count)][:count] if placing.name == unit else [placing.name]
            return [placing.but(name=name) for name in names]

        def varied(army: Army) -> Army:
            return army.but(units=tuple(each for placing in army.units for each in copies(placing)))

        return self.but(sides={side: varied(army) for side, army in self.sides.items()})
