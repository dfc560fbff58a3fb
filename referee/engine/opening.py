"""The state in which a scenario opens."""

from collections.abc import Mapping
from typing import Any

from referee.common.errors import Refusal
from referee.common.faults import Faults, KeyPath
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import require
from referee.engine.forces import can_stand, enlist, muster, squad_of
from referee.engine.layout import lay_hole, lay_landmark, lay_terrain
from referee.engine.names import new_name, on_the_table
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import Ruleset
from referee.engine.scenario import MOST_MODELS, UnitPlan
from referee.engine.state import State


def opening_state(ruleset: Ruleset[Any, Any, Any], options: Mapping[str, str], faults: Faults) -> State[Any]:
    """Whatever cannot be laid out is left off, and noted among the faults."""
    book, scenario = ruleset.book, ruleset.scenario
    chosen = {name: option.choices[0] for name, option in book.options.items()}
    for name, value in scenario.options.items():
        with faults.at("options", name):
            chosen.update([book.option(name, value)])
    for audience in scenario.briefings:
        with faults.at("briefings", audience):
            require(audience, dict.fromkeys([PUBLIC, UMPIRE, *book.sides]), "audience")
    table = scenario.table
    empty = ruleset.state_type(
        turn=int(scenario.free_play), width=table.width, depth=table.depth, options={**chosen, **options}
    )
    play: AnyPlay = Play(ruleset, empty)
    for key, lay in (("terrain", lay_terrain), ("holes", lay_hole), ("landmarks", lay_landmark)):
        for number, fixture in enumerate(getattr(scenario, key)):
            with faults.at(key, number):
                lay(play, fixture)
    sizes = (len(book.squads[plan.squad].models) if plan.squad in book.squads else 1 for plan in scenario.units)
    if sum(max(size, len(plan.models)) for size, plan in zip(sizes, scenario.units, strict=True)) > MOST_MODELS:
        faults.add(f"There are too many models. A game holds at most {MOST_MODELS}.", "units")
    else:
        for number, plan in enumerate(scenario.units):
            with faults.at("units", number, "name"):
                _deploy(play, plan, faults, number)
    ruleset.prepare(play, faults)
    return play.finished()


def _deploy(play: AnyPlay, plan: UnitPlan, faults: Faults, number: int) -> None:
    new_name(play, plan.name)
    if plan.squad and plan.at:
        with faults.at("units", number, "squad"):
            squad = squad_of(play, plan.squad)
            with faults.at("units", number, "at"):
                muster(play, plan.name, squad, on_the_table(play, plan.at), plan.facing)
    for place, model in enumerate(plan.models):
        with faults.at("units", number, "models", place):
            require(model.profile, play.book.profiles, "profile")
            if f"{plan.name}.{model.number}" in play.state.models:
                raise Refusal(f"Two models have the number {model.number}. Leave the numbers out.")
            added = enlist(play, plan.name, model.profile, on_the_table(play, model.at), model.facing, model.number)
            if model.roof:
                play.change(added, climbed=True)
    if unit := play.state.units.get(plan.name):
        dressed = unit.but(title=plan.title, colour=plan.colour or unit.colour)
        play.update(units={**play.state.units, plan.name: dressed})


def standing_faults(play: AnyPlay) -> Faults:
    """Models that a scenario stands on each other, or where they cannot go. The game can still be played."""
    faults, units = Faults(), [plan.name for plan in play.scenario.units]
    footing = {name: can_stand(play, name, margin=False) for name in play.book.profiles}
    earlier: set[str] = set()
    for model in play.state.on_table():
        number, base = units.index(model.home), play.base(model)
        listed: KeyPath = ("models", [m.name for m in play.state.on_table(model.unit)].index(model.name))
        path: KeyPath = ("units", number, *(listed if play.scenario.units[number].models else ("at",)))
        if under := [other.name for other in play.crowd.around(base.at, base.radius) if other.name in earlier]:
            faults.add(f"{model.name} stands on {under[0]}. Move one of them.", *path)
        elif not footing[model.profile](model.at):
            faults.add(f"{model.name} stands in terrain that it cannot enter. Move it clear.", *path)
        earlier.add(model.name)
    return faults
