"""The shape of rulesets/shock-force.toml."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from referee.chance.dice import Dice
from referee.common.faults import Faults
from referee.common.fields import Count, Name, Title
from referee.common.frozen import Frozen
from referee.engine.book import Book, Profile, Rule, require
from referee.engine.drift import Drift
from referee.geometry.notation import Length

MI, BUGS = "mi", "bugs"

ExtraDice = Annotated[int, Field(ge=0, le=5)]
Degrees = Annotated[float, Field(ge=0, le=360)]
Face = Annotated[int, Field(ge=0, le=6)]


class Weapon(Rule):
    title: Title = ""
    roles: tuple[Name, ...] = ()
    """Other names for it after `with`."""
    range: Length | None = None
    """None for a close assault."""
    minimum: Length = 0
    attack: Dice
    attack_by: Mapping[Name, Dice] = {}
    """For the profiles that attack with other dice."""
    attacks: Annotated[int, Field(ge=1, le=10)] = 1
    steady: bool = False
    """Gains the stand-still die."""
    arc: Degrees = 360
    radius: Length = 0
    """Of its template, if it has one."""
    victims: Annotated[int, Field(ge=1, le=50)] = 1
    """The most that its template strikes, target included."""
    chosen: bool = False
    """Under the `splash` option, its firer picks the victims."""
    one_shot: bool = False
    seals_holes: bool = False
    breaks_fences: bool = False
    maddens: bool = False
    """A mind attack: it needs no sight, and confuses in place of killing."""

    def figures(self) -> str:
        parts = [f"Attack {self.attack}" + (f", {self.attacks} times" if self.attacks > 1 else "")]
        parts += [f"{pool} for a {name}" for name, pool in self.attack_by.items()]
        if self.range:
            parts.append(f'range {self.minimum:g}" to {self.range:g}"' if self.minimum else f'range {self.range:g}"')
        if self.radius:
            parts.append(f'up to {self.victims} models within {self.radius:g}"')
        if self.steady:
            parts.append("gains the stand-still die")
        return "; ".join(parts) + "."


class ShockProfile(Profile):
    move: Length = 0
    defence: Dice | None = None
    """None for a model that cannot be attacked."""
    weapons: tuple[Name, ...] = ()
    mental: Dice | None = None
    command: Length | None = None
    counts_as: Name | None = None
    """The profile whose victory points it is worth."""
    commands: bool = False
    """Leads its squad while it lives."""
    character: bool = False
    """Acts alone or joins a squad, and carries items."""
    joins: bool = False
    """Acts alone or as part of a squad, which it does not lead."""
    captured_by: tuple[Name, ...] = ()
    """The profiles whose close assault seizes it alive."""
    alone: bool = False
    """Is a unit by itself."""
    solid: bool = False
    """Even its own side must go round it."""
    climbs_as: Name | None = None
    """The mobility that it takes on a roof or on its way up, if its own keeps it out of buildings."""
    crewed: bool = False
    seats: Count = 0
    controls: bool = False
    """Its side falls into confusion when it dies."""
    unloaded: Name | None = None
    """What it becomes once its one-shot weapon is fired. That profile can be rearmed into this one."""

    def figures(self) -> str:
        parts = [f'Move {self.move:g}"' if self.move else "Does not move"]
        parts += [f"defence {self.defence}"] if self.defence else []
        parts += [f"armed with {', '.join(self.weapons)}"] if self.weapons else []
        parts += [f"Mental {self.mental}"] if self.mental else []
        parts += [f'command radius {self.command:g}"'] if self.command else []
        return "; ".join([*parts, f'base {self.base:g}"']) + "."


class Item(Rule):
    title: Title
    weapon: Name | None = None
    move: Length | None = None
    defence: Dice | None = None
    ignores_terrain: bool = False


class Card(Rule):
    title: Title
    in_full: Title = ""
    """The longer name under which it is printed."""
    does: Title
    """A line for the card's face."""


class DiceRule(Rule):
    dice: ExtraDice


class Initiative(Rule):
    roll: Dice


class Assault(Rule):
    gap: Length


class Movement(Rule):
    climb_within: Length


class Rout(Rule):
    share: Annotated[float, Field(gt=0, le=1)]
    needs: Count
    dice_lost: ExtraDice


class Scatter(Rule):
    hit_faces: Face
    distance: Dice


class Sealing(Rule):
    angle: Degrees


class Confusion(Rule):
    attacks_on: Face
    wanders_on: Face
    wander: Dice
    flee: Length


class Reinforcements(Rule):
    stretch: Annotated[Length, Field(ge=1)]


class Fences(Rule):
    defence: Dice


class Characters(Rule):
    together: Length
    items: Annotated[int, Field(ge=1, le=10)]


class Vips(Rule):
    hole_within: Length


class Capture(Rule):
    turns: Annotated[int, Field(ge=0, le=100)]


class Rules(Frozen):
    turn: Rule
    initiative: Initiative
    activation: Rule
    actions: Rule
    movement: Movement
    bases: Rule
    drift: Drift
    sight: Rule
    levels: Rule
    attack: Rule
    volleys: Rule
    standing_still: DiceRule
    cover: DiceRule
    assault: Assault
    reserve: Rule
    stopping_bugs: Rule
    templates: Rule
    scatter: Scatter
    sealing_holes: Sealing
    breaking_fences: Fences
    leaders: Rule
    cohesion: DiceRule
    rout: Rout
    characters: Characters
    confusion: Confusion
    reinforcements: Reinforcements
    events: Rule
    vip_escape: Vips
    going_below: Rule
    searching: Rule
    boarding: Rule
    capture: Capture
    scouts: Rule
    holding_the_base: Rule
    missile: Rule
    last_boarding: Rule
    scoring: Rule


class ShockBook(Book):
    rules: Rules
    profiles: Mapping[Name, ShockProfile]
    weapons: Mapping[Name, Weapon]
    items: Mapping[Name, Item]
    cards: Mapping[Name, Card]

    def depth_from_edge(self, options: Mapping[str, str]) -> bool:
        return options.get("woods-depth") != "along-sight"

    def check(self, faults: Faults) -> None:
        super().check(faults)
        for name, profile in self.profiles.items():
            with faults.at("profiles", name, "weapons"):
                for weapon in profile.weapons:
                    require(weapon, self.weapons, "weapon")
            others = {
                "counts-as": [profile.counts_as],
                "unloaded": [profile.unloaded],
                "captured-by": profile.captured_by,
            }
            for key, named in others.items():
                with faults.at("profiles", name, key):
                    for other in filter(None, named):
                        require(other, self.profiles, "profile")
        for name, weapon_rule in self.weapons.items():
            for other in weapon_rule.attack_by:
                with faults.at("weapons", name, "attack-by", other):
                    require(other, self.profiles, "profile")
        for name, item in self.items.items():
            with faults.at("items", name, "weapon"):
                if item.weapon:
                    require(item.weapon, self.weapons, "weapon")
        for side in self.sides.keys() - {MI, BUGS}:
            faults.add(f"Shock Force has two sides, {MI} and {BUGS}. Change one of those.", "sides", side)

    def topics(self) -> dict[str, Rule]:
        return {
            **{f"{name}-card": card for name, card in self.cards.items()},
            **{f"{name}-item": item for name, item in self.items.items()},
            **{self.weapon_topic(name): weapon for name, weapon in self.weapons.items()},
            **super().topics(),
        }

    def weapon_topic(self, name: str) -> str:
        return f"{name}-weapon" if name in self.profiles else name
