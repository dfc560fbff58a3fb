"""Bringing models on to the table and standing them clear of each other."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from referee.common.errors import Refusal
from referee.engine.book import LARGEST_SQUAD, Squad, require
from referee.engine.commands.names import new_name
from referee.engine.play import AnyPlay
from referee.engine.scenario import MOST_MODELS
from referee.engine.state import Colour, Model
from referee.geometry.bases import Base
from referee.geometry.formations import StandingBases, rank, ring
from referee.geometry.paths import Walker
from referee.geometry.points import Point
from referee.geometry.terrain import Ground

COLOURS: tuple[Colour, ...] = get_args(get_args(Colour)[0])


def squad_of(play: AnyPlay, name: str) -> Squad:
    """A ready-made squad, or a squad of one from a profile."""
    require(name, play.book.recruits(), "profile or squad")
    squad: Squad = play.book.squads.get(name) or Squad(models=(name,))
    return squad


def require_profile(play: AnyPlay, name: str) -> None:
    require(name, {key: kind for key, kind in play.book.profiles.items() if not kind.stand_in}, "profile")


def mixed_squad(play: AnyPlay, mix: Mapping[str, int]) -> Squad:
    """So many of each profile, in a block about as deep as it is wide."""
    for profile in mix:
        require_profile(play, profile)
    models = tuple(profile for profile, count in mix.items() for _ in range(count))
    if len(models) > LARGEST_SQUAD:
        raise Refusal(f"A squad has at most {LARGEST_SQUAD} models. Split it in two.")
    smallest = min(play.book.profiles[profile].base for profile in models)
    return Squad(models=models, abreast=math.ceil(math.sqrt(len(models))), spacing=smallest)


def enlist(
    play: AnyPlay, unit: str, profile: str, at: Point, facing: float = 0, number: int | None = None, *, side: str = ""
) -> Any:
    """Adds one model exactly here, and makes its unit if that is new. By default, its profile gives its side."""
    (model,) = enlist_all(play, unit, [(profile, at)], facing, number, side=side)
    return model


def enlist_all(
    play: AnyPlay,
    unit: str,
    recruits: Sequence[tuple[str, Point]],
    facing: float = 0,
    first: int | None = None,
    *,
    side: str = "",
) -> list[Any]:
    """Adds a model for each profile and place. They are numbered from `first`, or else after the unit's last."""
    state, sides = play.state, {profile: side or play.book.profiles[profile].side for profile, _ in recruits}
    if len(state.models) + len(recruits) > MOST_MODELS:
        raise Refusal(f"A game holds at most {MOST_MODELS} models. Use revive to bring back one that has left.")
    own = state.units[unit].side if unit in state.units else next(iter(sides.values()))
    if strangers := [profile for profile in sides if sides[profile] != own]:
        raise Refusal(f"{unit} is on the other side from a {strangers[0]}. Put it in another unit.")
    if unit not in state.units:
        colours = play.sides[own].colours
        colour = colours[[other.side for other in state.units.values()].count(own) % len(colours)]
        play.update(units={**state.units, new_name(play, unit): play.ruleset.unit_type(side=own, colour=colour)})
    prefix, earlier = f"{unit}.", state.models if unit in state.units else {}
    taken = (model.number for name, model in earlier.items() if name.startswith(prefix))
    models = [
        play.ruleset.model_type(name=f"{unit}.{number}", unit=unit, profile=profile, at=at, facing=facing)
        for number, (profile, at) in enumerate(recruits, first or 1 + max(taken, default=0))
    ]
    play.update(models={**state.models, **{model.name: model for model in models}})
    return models


def places_of(play: AnyPlay, squad: Squad, middle: Point, facing: float) -> list[Point]:
    if squad.ring:
        return ring(middle, len(squad.models), facing=facing, radius=squad.ring)
    pitch = max(play.book.profiles[profile].base for profile in squad.models) + squad.spacing
    return rank(middle, len(squad.models), facing=facing, pitch=pitch, abreast=squad.abreast)


def muster(
    play: AnyPlay,
    unit: str,
    squad: Squad,
    middle: Point,
    facing: float = 0,
    *,
    via: Point | None = None,
    standing: StandingBases | None = None,
) -> list[Any]:
    """Adds a whole squad in ranks about a point, each model on the nearest free spot to its place."""
    places = places_of(play, squad, middle, facing)
    profiles = play.ruleset.order_of_arrival(play, squad.models)
    models = enlist_all(play, unit, list(zip(profiles, places, strict=True)), facing)
    return stand_clear(play, models, via=via, standing=standing)


def can_stand(play: AnyPlay, profile: str, *, via: Point | None = None, margin: bool = True) -> Callable[[Point], bool]:
    """A test of whether the terrain lets such a model be set down on a spot.

    With `via`, no barrier may lie between that point and the spot. With `margin`, all of the base must be on
    the table.
    """
    ground, kind = play.ground, play.book.profiles[profile]
    # A walker may always leave the terrain that it starts in, so this one starts far off the table.
    walker = _walker(ground, via or Point(-1e6, -1e6), kind.base / 2, kind.mobility)
    has_footing = walker.can_step_to if via else walker.can_stand
    inset = kind.base / 2 if margin else 0
    return lambda spot: ground.holds(spot, inset) and has_footing(spot)


@lru_cache(maxsize=32)
def _walker(ground: Ground, start: Point, radius: float, mobility: str) -> Walker:
    return Walker(ground, Base("", start, radius), mobility=mobility, allowance=0)


def stand_clear(
    play: AnyPlay, models: Sequence[Model], *, via: Point | None = None, standing: StandingBases | None = None
) -> list[Any]:
    """Nudges models on to free, passable ground. With `via`, they stay on that point's side of any barrier.

    `standing` holds all the other bases, and gains these. It saves listing them again for each of many units.
    """
    everyone, models = models, [model for model in models if model.layer == "surface"]
    allowed = {profile: can_stand(play, profile, via=via) for profile in {model.profile for model in models}}
    profiles, ground = {model.name: model.profile for model in models}, play.ground
    bases = [base._replace(at=ground.clamp(base.at, base.radius)) for base in map(play.base, models)]
    if standing is None:
        standing = StandingBases(
            play.ruleset.geometry.base(ground, m) for m in play.state.on_surface() if m.name not in profiles
        )
    spots = {}
    for base in bases:
        spots[base.name] = standing.free_spot(base.at, base.radius, allowed[profiles[base.name]]) or base.at
        standing.put(base, spots[base.name])
    play.change_each({model.name: {"at": spots.get(model.name, model.at)} for model in everyone})
    return [play.latest(model) for model in everyone]


def refuse_stacking(play: AnyPlay, model: Model) -> None:
    base = play.base(model)
    for other in play.crowd.around(base.at, base.radius) if model.layer == "surface" else ():
        if other.name != model.name:
            apart = base.radius + other.radius
            play.breach(
                f'{model.name} would stand on {other.name} at {other.at}: their centres must be {apart:g}" apart.',
                "bases",
                cure="Choose a free spot",
            )
