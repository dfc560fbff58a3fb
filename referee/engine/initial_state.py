"""The state in which a scenario opens."""

from collections.abc import Mapping
from typing import Any

from referee.common.errors import Refusal
from referee.common.faults import Faults, KeyPath
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import Book, Squad, require
from referee.engine.builtin.layout import lay_fixture, lay_terrain
from referee.engine.commands.names import new_name, on_the_table
from referee.engine.forces import (
    can_stand,
    enlist,
    enlist_all,
    mixed_squad,
    muster,
    places_of,
    require_profile,
    squad_of,
)
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.scenario import MOST_MODELS, UnitPlan
from referee.engine.state import State
from referee.geometry.formations import StandingBases
from referee.geometry.points import Point

_FURTHEST_NUDGE = 6


class _NoRoom(Exception):
    """A squad cannot stand near its point."""


def opening_state(ruleset: AnyRuleset, options: Mapping[str, str], faults: Faults) -> State[Any]:
    """Whatever cannot be laid out is left off, and noted among the faults."""
    book, scenario = ruleset.book, ruleset.scenario
    chosen = {name: option.choices[0] for name, option in book.options.items()}
    for name, value in scenario.options.items():
        with faults.at("options", name):
            chosen.update([book.option(name, value)])
    table = scenario.table
    empty = ruleset.state_type(
        turn=int(scenario.free_play), width=table.width, depth=table.depth, options={**chosen, **options}
    )
    play: AnyPlay = Play(ruleset, empty)
    for number, piece in enumerate(scenario.terrain):
        with faults.at("terrain", number):
            lay_terrain(play, piece)
    for sort in scenario.FIXTURES:
        for number, fixture in enumerate(getattr(scenario, sort)):
            with faults.at(sort, number):
                lay_fixture(play, sort, fixture)
    if sum(_size(book, plan) for plan in scenario.units) > MOST_MODELS:
        faults.add(f"There are too many models. A game holds at most {MOST_MODELS}.", "units")
    else:
        _deploy_all(play, faults)
    ruleset.prepare(play, faults)
    for audience in scenario.briefings:
        with faults.at("briefings", audience):
            require(audience, dict.fromkeys([PUBLIC, UMPIRE, *play.sides]), "audience")
    return play.finished()


def _size(book: Book, plan: UnitPlan) -> int:
    in_squad = len(book.squads[plan.squad].models) if plan.squad and plan.squad in book.squads else 1
    return max(in_squad, len(plan.models), sum(plan.mix.values()))


def _deploy_all(play: AnyPlay, faults: Faults) -> None:
    crowded_out, standing = 0, StandingBases(())
    for number, plan in enumerate(play.scenario.units):
        try:
            with faults.at("units", number, "name"):
                _deploy(play, plan, standing, faults, number)
        except _NoRoom:
            message = f'There is no room for {plan.name} within {_FURTHEST_NUDGE}" of here. Choose a clearer spot.'
            faults.add(message, "units", number, "at")
            # Each search of a crowded table is slow, and the file already cannot be played.
            if (crowded_out := crowded_out + 1) == 5:
                return


def _muster_near(play: AnyPlay, name: str, squad: Squad, middle: Point, facing: float, standing: StandingBases) -> None:
    places = places_of(play, squad, middle, facing)
    for model, place in zip(muster(play, name, squad, middle, facing, standing=standing), places, strict=True):
        radius = play.base(model).radius
        nudge = model.at.distance(play.ground.clamp(place, radius))
        # With no free spot in reach, a model is left where it was wanted.
        if nudge > _FURTHEST_NUDGE + 2 * radius or not can_stand(play, model.profile)(model.at):
            raise _NoRoom


def _deploy(play: AnyPlay, plan: UnitPlan, standing: StandingBases, faults: Faults, number: int) -> None:
    new_name(play, plan.name)
    if not plan.models:
        middle = plan.at or Point(0, 0)
        with faults.at("units", number, "at"):
            on_the_table(play, middle)
        with faults.at("units", number, "squad" if plan.squad else "mix"):
            squad = squad_of(play, plan.squad) if plan.squad else mixed_squad(play, plan.mix)
            if not plan.on_surface:
                profiles = play.ruleset.order_of_arrival(play, squad.models)
                enlist_all(play, plan.name, [(profile, middle) for profile in profiles], plan.facing)
            elif play.ground.holds(middle):
                _muster_near(play, plan.name, squad, middle, plan.facing, standing)
    last, placed = 0, []
    for place, model in enumerate(plan.models):
        with faults.at("units", number, "models", place):
            require_profile(play, model.profile)
            if f"{plan.name}.{model.number}" in play.state.models:
                raise Refusal(f"Two models have the number {model.number}. Leave the numbers out.")
            at = on_the_table(play, model.at)
            added = enlist(play, plan.name, model.profile, at, model.facing, model.number or last + 1)
            last = max(last, added.number)
            placed.append(added)
            if model.roof:
                play.change(added, climbed=True)
    if unit := play.state.units.get(plan.name):
        dressed = unit.but(title=plan.title, colour=plan.colour or unit.colour)
        play.update(units={**play.state.units, plan.name: dressed})
        play.ruleset.deploy(play, plan)
    for base in (play.base(model) for model in map(play.latest, placed) if model.layer == "surface"):
        standing.put(base, base.at)


def standing_faults(play: AnyPlay) -> Faults:
    """Models that a scenario stands on each other, or where they cannot go. The game can still be played."""
    faults, models = Faults(), play.state.by_unit()
    footing = {name: can_stand(play, name, margin=False) for name in {m.profile for m in play.state.on_table()}}
    paths: dict[str, KeyPath] = {
        model.name: ("units", number, *(("models", place) if plan.models else ("at",)))
        for number, plan in enumerate(play.scenario.units)
        for place, model in enumerate(models.get(plan.name, ()))
    }
    earlier: set[str] = set()
    for model in play.state.on_surface():
        base, path = play.base(model), paths[model.name]
        if under := [other.name for other in play.crowd.around(base.at, base.radius) if other.name in earlier]:
            faults.add(f"{model.name} stands on {under[0]}. Move one of them.", *path)
        elif not footing[model.profile](model.at):
            faults.add(f"{model.name} stands in terrain that it cannot enter. Move it clear.", *path)
        earlier.add(model.name)
    return faults
