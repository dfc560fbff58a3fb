"""A ruleset file: every number that the rules use, each with the basis on which it rests."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from referee.common.errors import Refusal
from referee.common.faults import Faults
from referee.common.fields import AnySpelling, Name, Prose, Title
from referee.common.frozen import Frozen
from referee.common.wording import listed, quoted, slug, suggestion
from referee.engine.audience import PUBLIC
from referee.engine.state import Colour
from referee.geometry.notation import LENGTH, Length, read_length
from referee.geometry.terrain import TerrainKind

LARGEST_SQUAD = 50
YOURS = "yours"
"""The basis of whatever comes from the user's own rules."""
Basis = Annotated[Literal["conversion", "base", "house", "yours"], AnySpelling]
Glyph = Annotated[Title, Field(min_length=1, max_length=1)]


class Rule(Frozen):
    """Its texts quote its numbers as {field}, so that they stay true when a number is changed."""

    basis: Basis = "house"
    text: Prose = ""
    house: Prose = ""
    """Our own ruling, where it adds to a rule of another basis."""
    audience: Name = PUBLIC
    also: tuple[Name, ...] = ()
    """Other words under which `rule` finds it."""
    changed: tuple[Prose, ...] = ()
    """What the user's own rules have changed."""

    @property
    def is_the_users(self) -> bool:
        return self.basis == YOURS or bool(self.changed)

    def figures(self) -> str:
        """Numbers to show above the text."""
        return ""

    def worded(self, text: str) -> str:
        def number(match: re.Match[str]) -> str:
            field = match[1].replace("-", "_")
            if field not in type(self).model_fields:
                return match[0]
            value = getattr(self, field)
            return f"{value:.4g}" if isinstance(value, float) else str(value)

        return re.sub(r"\{([a-z-]+)\}", number, " ".join(text.split()))


class Option(Frozen):
    """A rule that can be switched for one game."""

    text: Prose
    choices: Annotated[tuple[Annotated[Title, AnySpelling], ...], Field(min_length=1)]
    """The first is the default."""
    counts: bool = False
    """Whether a whole number is also allowed."""
    measures: bool = False
    """Whether a length is also allowed. It is kept in inches."""
    audience: Name = PUBLIC

    def checked(self, name: str, value: str) -> str:
        word = slug(value)
        if "on" in self.choices:
            word = {"true": "on", "yes": "on", "false": "off", "no": "off"}.get(word, word)
        if word in self.choices or (self.counts and re.fullmatch("[0-9]{1,4}", value.strip())):
            return word
        if self.measures and re.fullmatch(LENGTH, value.strip().lower()):
            return f"{round(read_length(value), 2):g}"
        raise Refusal(f"{name} cannot be {quoted(value)}. Choose {listed(self.allowed, 'or')}.")

    @property
    def allowed(self) -> list[str]:
        return [*self.choices, *(["a number"] if self.counts else []), *(["a length"] if self.measures else [])]


class Side(Frozen):
    title: Title
    colours: Annotated[tuple[Colour, ...], Field(min_length=1)]
    """Given to its new units in turn."""


class Profile(Rule):
    title: Title = ""
    side: Name
    base: Annotated[Length, Field(gt=0, le=24)]
    """The diameter."""
    mobility: Name
    glyph: Glyph = "o"
    roles: tuple[Name, ...] = ()
    faces: bool = False
    prefix: Name = "u"
    """Units of these that arrive in play are named with this and a number."""
    stand_in: bool = False
    """It is shown in place of a profile that is secret, and no model really has it."""


class Squad(Frozen):
    """A unit that can be added whole."""

    models: Annotated[tuple[Name, ...], Field(min_length=1, max_length=LARGEST_SQUAD)]
    abreast: Annotated[int, Field(ge=1, le=50)] = 3
    spacing: Length = 1
    ring: Length = 0
    """With a radius, it stands in a ring in place of ranks, so that few are in each other's line of fire."""


def _checked_tint(tint: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", tint):
        raise Refusal(f'{quoted(tint)} is not a colour. Write it like "#28592d".')
    return tint


class TerrainRule(TerrainKind, Rule):
    glyph: Glyph = "#"
    tint: Annotated[str, AfterValidator(_checked_tint)] = "#808080"
    outlined: bool = False
    """Drawn by its edge alone, so that what lies under it still shows."""


class Book(Frozen):
    format: Literal[1] = 1
    ruleset: Name
    title: Title
    credit: Prose = ""
    sides: Mapping[Name, Side]
    options: Mapping[Name, Option] = {}
    rules: Frozen
    """Each ruleset names its own sections, and all are `Rule`s."""
    profiles: Mapping[Name, Profile]
    squads: Mapping[Name, Squad] = {}
    terrain: Mapping[Name, TerrainRule] = {}
    words: Annotated[Mapping[Title, Annotated[tuple[Title, ...], Field(max_length=100)]], Field(max_length=500)] = {}
    """More ways of saying a command or a word, such as `fire = ["blat"]`. They add to the program's own."""

    def check(self, faults: Faults) -> None:
        """Notes wherever one entry names another that does not exist."""
        for name, profile in self.profiles.items():
            with faults.at("profiles", name, "side"):
                require(profile.side, self.sides, "side")
        for name, squad in self.squads.items():
            with faults.at("squads", name, "models"):
                for model in squad.models:
                    require(model, self.profiles, "profile")
                if len({self.profiles[model].side for model in squad.models}) > 1:
                    raise Refusal("A squad's models must all be of one side. Split it in two.")

    def depth_from_edge(self, options: Mapping[str, str]) -> bool:
        """Whether a model's depth in a wood is taken from its nearest edge, and not along the line of sight."""
        return False

    def recruits(self) -> dict[str, Profile | Squad]:
        """All that can be added to a table."""
        return {**{name: kind for name, kind in self.profiles.items() if not kind.stand_in}, **self.squads}

    def topics(self) -> dict[str, Rule]:
        """Everything that `rule` can explain and a ruling can cite."""
        return {**self.profiles, **self.terrain, **{slug(name): rule for name, rule in self.rules}}

    def terrain_called(self, word: str) -> str:
        """A kind's own name, from that or one of its other words."""
        name = next((name for name, kind in self.terrain.items() if slug(word) in kind.also), slug(word))
        require(name, self.terrain, "terrain")
        return name

    def option(self, name: str, value: str) -> tuple[str, str]:
        """An option's name and value as the rules spell them."""
        name = slug(name)
        require(name, self.options, "option")
        return name, self.options[name].checked(name, value)


def require(name: str, known: Mapping[str, object], what: str) -> None:
    if name not in known:
        raise Refusal(f"There is no {what} {quoted(name)}. {suggestion(name, known)}")
