"""From a typed name to the models or the place that it means."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic

from referee.common.errors import Refusal
from referee.common.fields import LONGEST_NAME, checked_name
from referee.common.wording import listed, quoted, slug, suggestion
from referee.engine.audience import may_see
from referee.engine.play import AnyPlay
from referee.engine.renaming import renamed
from referee.engine.state import Fixture, M, Model, State
from referee.geometry.points import Point, centre
from referee.geometry.terrain import Feature

RESERVED = frozenset(["all", "at", "facing", "kill", "miss", "moving", "none", "pass", "stop", "to", "with"])


@dataclass(frozen=True)
class Party(Generic[M]):
    """A unit, or one or more models picked out by name."""

    name: str
    models: tuple[M, ...]
    whole: bool
    by_number: bool = False

    @property
    def at(self) -> Point:
        return centre(model.at for model in self.models)


@dataclass(frozen=True)
class Place:
    name: str
    at: Point
    fixture: Fixture | Feature | None = None


def find_party(play: AnyPlay, text: str, *, fallen: bool = False) -> Party[Any]:
    """Models on the table; with `fallen`, those that have left it."""
    names = [slug(name) for name in text.split(",")]
    models = {model.name: play.latest(model) for name in names for model in _present(play, name, fallen)}
    whole = len(names) == 1 and "." not in text
    called = _unit_called(names[0], models.values()) if whole else listed(models)
    return Party(called, tuple(models.values()), whole, by_number=bool(re.search(r"\.[0-9]", text)))


def _unit_called(typed: str, models: Iterable[Model]) -> str:
    """Its short name, even if its title was typed."""
    first = next(iter(models))
    return typed if typed in (first.unit, first.home) else first.unit


def _present(play: AnyPlay, name: str, fallen: bool) -> list[Model]:
    named = _named(play, name)
    if present := [model for model in named if (model.fate is not None) == fallen]:
        return present if "." not in name or re.search(r"\.[0-9]+-[0-9]+$", name) else present[:1]
    if fallen:
        raise Refusal(f"{name} is still on the table. Use place to move it.")
    fate = named[-1].fate.how if named[-1].fate else ""
    raise Refusal(f"{name} is no longer on the table ({fate}). Use revive if that is a mistake.")


def _named(play: AnyPlay, name: str) -> list[Model]:
    state = play.known
    if name in state.models:
        return [state.models[name]]
    unit, dot, role = name.partition(".")
    if unit not in state.units:
        unit = _unit_titled(state, unit) or unit
        if f"{unit}.{role}" in state.models:
            return [state.models[f"{unit}.{role}"]]
    members = [model for model in state.models.values() if model.unit == unit]
    members = members or [model for model in state.models.values() if model.home == unit]
    if not members:
        if unit in state.names():
            raise Refusal(f"{unit} is a place. Name a unit or a model here.")
        known = [*state.by_unit(), *(other for other in state.names() if other not in state.units)]
        hint = "" if may_see(play.viewer, play.ruleset.keeper) else play.ruleset.secrecy_hint
        raise Refusal(f"Nothing is called {quoted(unit)}. {suggestion(unit, known)} {hint}".strip())
    if not dot:
        return members
    if run := re.fullmatch(r"([0-9]+)-([0-9]+)", role):
        # Replies shorten a run of models to a.1-4, so that can be typed too.
        return [model for model in members if int(run[1]) <= model.number <= int(run[2])] or _named(
            play, f"{unit}.{run[1]}"
        )
    if matches := [model for model in members if role in _roles(play, model)]:
        return matches
    living = [model for model in members if not model.fate]
    roles = sorted({f"{unit}.{role}" for model in living for role in _roles(play, model)})
    choices = [model.name for model in living] if role.isdigit() else roles
    raise Refusal(f"{unit} has no {quoted(role)}. It has {listed(choices)}.")


def _unit_titled(state: State[Any], title: str) -> str | None:
    units = [name for name, unit in state.units.items() if slug(unit.title) == title]
    if units[1:]:
        raise Refusal(
            f"{listed(units)} have the same title, {state.units[units[0]].title}. Name {listed(units, 'or')}."
        )
    return units[0] if units else None


def _roles(play: AnyPlay, model: Model) -> set[str]:
    return {model.profile, *play.book.profiles[model.profile].roles, *play.ruleset.roles(play, model)}


def find_place(play: AnyPlay, name: str) -> Place | None:
    for fixture in play.known.fixtures():
        if fixture.name == name:
            # The players may know only a part of it, such as one end of a tunnel. Rules need the whole.
            return Place(name, fixture.middle, next(real for real in play.state.fixtures() if real.name == name))
    feature = play.ground.named(name)
    of_that_kind = [other for other in play.ground.features if other.piece.kind == name]
    if not feature and len(of_that_kind) == 1 and name not in play.known.units:
        feature = of_that_kind[0]
    return Place(feature.name, feature.shape.middle, feature) if feature else None


def on_the_table(play: AnyPlay, point: Point) -> Point:
    if not play.ground.holds(point):
        # Not rounded, or a point just off the table would read as being on its edge.
        state, exact = play.state, f"{point.x:g},{point.y:g}"
        raise Refusal(f"{exact} is off the table. X runs from 0 to {state.width:g} and Y from 0 to {state.depth:g}.")
    return point


def new_name(play: AnyPlay, name: str) -> str:
    """Claims a name. Anything that has it, unknown to the command, gives it up: a refusal would show that it exists."""
    if name in RESERVED:
        raise Refusal(f"{quoted(name)} is a word in commands. Choose another name.")
    if name in play.state.names():
        if name in play.known.names():
            raise Refusal(f"Something is already called {name}. Choose another name.")
        other = spare_name(play, name[: LONGEST_NAME - 5].rstrip("0123456789"))
        play.state = renamed(play.state, name, other)
        play.say(f"The hidden {name} is now called {other}.", "warning", play.ruleset.keeper)
        play.settle()
    return checked_name(name)


def spare_name(play: AnyPlay, stem: str, *, bare_first: bool = False) -> str:
    """The first of stem1, stem2... that is not taken; with `bare_first`, of stem, stem2..."""
    return _first_free(play.state, stem, bare_first=bare_first)


def spare_name_in_sight(play: AnyPlay, stem: str, *, bare_first: bool = False) -> str:
    """For something that the players will see at once. Passing over a hidden thing's name would show that it exists."""
    return new_name(play, _first_free(play.known, stem, bare_first=bare_first))


def _first_free(state: State[Any], stem: str, *, bare_first: bool) -> str:
    taken = set(state.names())
    names = (stem if bare_first and number == 1 else f"{stem}{number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
