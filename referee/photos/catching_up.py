"""Putting models where a picture shows them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted, listed
from referee.engine.builtin.positions import push_estimates_aside
from referee.engine.commands.names import Party, find_party
from referee.engine.forces import stand_clear
from referee.engine.parties import called
from referee.engine.play import AnyPlay
from referee.engine.rulings import Ruling, mark
from referee.engine.state import TRACKING, Model
from referee.game.executor import Executor
from referee.geometry.formations import StandingBases
from referee.geometry.notation import inches
from referee.geometry.points import centre
from referee.photos.camera import Pixel
from referee.photos.corrections import apply, one_step
from referee.photos.matching import match
from referee.photos.survey import Estimate, Survey

_LEADER = "leader"


class Sighting(NamedTuple):
    """What the picture shows of a unit, or of some of its models."""

    who: str
    pixels: Sequence[Pixel] = ()
    how: Literal["", "whole", "revived", "hidden", "killed"] = ""


def distinctions(play: AnyPlay, unit: str) -> dict[str, str]:
    """By name, what sets a model apart from its unit's rank and file. A leader who looks like them is one of them."""
    models = [model for model in play.state.on_table(unit) if model.layer == "surface"]
    leaders = [model for model in models if _LEADER in play.ruleset.roles(play, model)]
    profiles = [model.profile for model in models if model not in leaders]
    usual = max(reversed(profiles), key=profiles.count, default="")
    special = [model for model in models if profiles and model.profile != usual]
    return {model.name: _LEADER if model in leaders else model.profile for model in special}


def catch_up(executor: Executor, survey: Survey, sightings: Sequence[Sighting]) -> None:
    units = dict.fromkeys(sighting.who.partition(".")[0] for sighting in sightings)
    with one_step(executor, f"spot {','.join(units)}") as play:
        if not play.state.tracked:
            play.update(options={**play.state.options, TRACKING: "on"})
            play.say("Tracking is on again.")
        work = _CatchUp(executor, play, survey)
        for sighting in sightings:
            work.take(sighting)
        work.finish()
    work.tell_doubts()


class _CatchUp:
    def __init__(self, executor: Executor, play: AnyPlay, survey: Survey) -> None:
        self._executor, self._play, self._survey = executor, play, survey
        self._on_hexes = play.ruleset.surface_type.counters
        self._placed: dict[str, Estimate] = {}
        self._named: list[str] = []
        self._hidden: list[str] = []
        self._has_losses = False
        self._guessed: list[str] = []
        """The models that were given a tap by their old places alone."""

    def take(self, sighting: Sighting) -> None:
        party = find_party(self._play, sighting.who, fallen=sighting.how == "revived")
        # A counter may be waiting off the map, but a figure that is underground is in no picture.
        models = [model for model in party.models if self._on_hexes or model.layer == "surface"]
        models = [model for model in models if model.name not in (*self._placed, *self._hidden)]
        if not models:
            raise Refusal(f"No model of {party.name} is left on the surface to spot. Name another unit.")
        taps = [self._survey.locate(pixel) for pixel in sighting.pixels]
        if sighting.how == "killed":
            self._has_losses = True
            apply(self._executor, self._play, f"remove {_typed(models)} killed")
        elif sighting.how == "hidden":
            self._hidden += (model.name for model in models)
        elif sighting.how == "whole" or (self._on_hexes and len(taps) == 1 and not sighting.how):
            self._shift(models, taps)
        else:
            self._match(party, models, taps)
        if sighting.how == "revived":
            apply(self._executor, self._play, f"revive {_typed([m for m in models if m.name in self._placed])}")
        elif not sighting.how:
            self._named += (model.name for model in models)

    def _shift(self, models: Sequence[Model], taps: Sequence[Estimate]) -> None:
        if taps[1:]:
            raise Refusal("A whole unit goes to one pixel, its middle. Give one, or leave out whole.")
        middle, (goal, error, _) = centre(model.at for model in models), taps[0]
        for model in models:
            # The picture has not shown that the formation is as it was.
            doubt = max(model.error, model.at.distance(middle) / 2)
            at = goal if self._on_hexes else model.at.shifted(middle, goal)
            self._placed[model.name] = Estimate(at, error + (doubt if models[1:] else 0))

    def _match(self, party: Party[Model], models: Sequence[Model], taps: Sequence[Estimate]) -> None:
        if len(taps) > len(models):
            raise Refusal(
                f"That is {counted(len(taps), 'base')} for {counted(len(models), 'model')} of {party.name}. "
                "Leave some out, or use revive or add first."
            )
        is_listed_in_order = len(taps) == len(models) and not party.whole and len({m.unit for m in models}) == 1
        if not is_listed_in_order and models[1:]:
            models = [models[number] for number in match([tap.at for tap in taps], [model.at for model in models])]
            self._guessed += (model.name for model in models)
        self._placed |= {model.name: tap for model, tap in zip(models, taps, strict=True)}

    def finish(self) -> None:
        play = self._play
        if self._on_hexes:
            self._place_counters()
        elif self._placed:
            self._place_figures()
        if not (self._placed or self._has_losses):
            raise Refusal("Nothing has been spotted. Give a unit and its pixels.")
        play.data["placed"] = list(self._placed)

    def _place_counters(self) -> None:
        stacks: dict[str, list[Model]] = {}
        for name, tap in self._placed.items():
            stacks.setdefault(self._play.board.grid.hex_at(tap.at), []).append(self._play.state.models[name])
        for hex, models in stacks.items():
            apply(self._executor, self._play, f"place {_typed(models)} {hex}")

    def _place_figures(self) -> None:
        play, taps = self._play, self._placed
        before = [play.state.models[name] for name in taps]
        for model in before:
            at = taps[model.name].at
            play.change(model, at=at, climbed=model.climbed and bool(play.ground.building_at(at)))
        # Where two bases overlap, the one whose place is less certain gives way.
        doubt = max(tap.error for tap in taps.values())
        surer = (model for model in play.state.on_surface() if model.name not in taps and model.error <= doubt)
        after = stand_clear(play, list(map(play.latest, before)), standing=StandingBases(map(play.base, surer)))
        play.errors |= {m.name: taps[m.name].error + m.at.distance(taps[m.name].at) for m in after}
        for model in after:
            push_estimates_aside(play, model)
        worst = max(play.errors[model.name] for model in after)
        marks = tuple(mark("arrow", old.at, new.at) for old, new in zip(before, after, strict=True))
        verdict = f"Placed {called(play, after)} from the picture, to within about {inches(worst)}."
        play.rule(Ruling(verdict=verdict, marks=marks))

    def tell_doubts(self) -> None:
        """Only to the sender, and from what his view knows."""
        known = self._executor.looking()
        present = {model.name: model for model in known.state.on_surface()}
        if left := [
            present[name]
            for name in dict.fromkeys(self._named)
            if name in present.keys() - {*self._placed, *self._hidden}
        ]:
            stay = agreeing(listed(model.name for model in left), "was not seen, and stays", "were not seen, and stay")
            self._executor.tell(f"{stay} put. If dead: remove {_typed(left)} killed.", "warning")
        units = dict.fromkeys(present[name].unit for name in self._guessed if name in present)
        special = {name: what for unit in units for name, what in distinctions(known, unit).items()}
        if checks := [f"the {special[name]} {name} at {present[name].at}" for name in self._guessed if name in special]:
            self._executor.tell(f"Check {listed(checks)}. If one is on the wrong base, use swap.")
        self._executor.data["unseen"] = [model.name for model in left]


def _typed(models: Sequence[Model]) -> str:
    return ",".join(model.name for model in models)
