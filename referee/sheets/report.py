"""The battle report."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any

from markupsafe import Markup

from referee.engine.audience import may_see
from referee.engine.play import AnyPlay, Play
from referee.engine.rulings import Entry, Mark, mark
from referee.engine.state import REMOVED, Model, State
from referee.engine.viewing import score_lines, view_of
from referee.engine.views import View
from referee.geometry.points import centre
from referee.saves.scenes import Scene, scenes_of
from referee.saves.timeline import Timeline
from referee.sheets.charts import line_chart
from referee.sheets.luck import luck_of
from referee.sheets.maps import legend, map_svg
from referee.sheets.pages import render, tally
from referee.sheets.reference import Reference
from referee.sheets.slider import slider_of
from referee.sheets.themes import PAPER

_DEATHS = ("killed", "destroyed")
_KEY_TONES = ("loss", "card", "heading", "note")


@dataclass(frozen=True)
class TurnSheet:
    view: View
    map: Markup
    key_events: list[Entry]
    log: list[Entry]


@dataclass(frozen=True)
class Muster:
    name: str
    title: str
    strength: int
    left: int
    got_away: int
    losses: str
    escapes: str


def _is_key(entry: Entry) -> bool:
    """A warning that has no rule behind it is only about the laptop."""
    cited = entry.ruling.rules if entry.ruling else ()
    return entry.tone in _KEY_TONES or (
        entry.tone == "warning" and bool(cited) and not {"drift", "cohesion", "integrity"} & {*cited}
    )


def _key_events(log: list[Entry], turn_openers: Container[int]) -> list[Entry]:
    """An event card is told by its title. Any other card was found by someone, who is named on it or just after."""
    events = []
    for entry, following in zip_longest(log, log[1:]):
        if entry.tone == "card" and id(entry) not in turn_openers:
            title, _, words = entry.text.partition("\n")
            events.append(entry._replace(text=f"{title}: {words}", tone="plain"))
            events += [following] if following and not following.ruling and not _is_key(following) else []
        elif _is_key(entry):
            events.append(entry)
    return events


def _ending(scenes: Sequence[Scene]) -> Scene | None:
    """The step that brought the game to its end."""
    endings = (scene for before, scene in pairwise(scenes) if scene.state.result and not before.state.result)
    return max(endings, key=lambda scene: scene.steps_done, default=None)


def _what_changed(before: View | None, view: View, state: State[Any]) -> list[Mark]:
    """Where each unit came from, and where models fell."""
    marks = []
    was = {
        model.name: model.at
        for model in (before.models if before and before.tracked else ())
        if model.layer == "surface"
    }
    for unit in view.units:
        # Only the survivors count, or a loss would look like a move.
        if stayed := [model for model in unit.models if model.layer == "surface" and model.name in was]:
            start, end = centre(was[model.name] for model in stayed), centre(model.at for model in stayed)
            marks += [mark("path", start, end)] if start != end else []
    fallen = (m for m in state.models.values() if m.fate and m.fate.turn == view.turn and m.fate.how in _DEATHS)
    return [*marks, *(mark("loss", model.at) for model in fallen)]


def _by_fate(models: list[Model]) -> str:
    fates: dict[str, list[str]] = {}
    for model in models:
        if model.fate:
            fates.setdefault(model.fate.how, []).append(model.profile)
    return "; ".join(f"{how}: {tally(profiles)}" for how, profiles in fates.items())


def _casualties(play: AnyPlay) -> dict[str, list[Muster]]:
    """By side. A model counts with the unit that it arrived in."""
    rows: dict[str, list[Muster]] = {side: [] for side in play.sides}
    homes: dict[str, list[Model]] = {}
    for model in play.state.models.values():
        if not (model.fate and model.fate.how == REMOVED):
            homes.setdefault(model.home, []).append(model)
    for name, models in homes.items():
        unit = play.state.units.get(name) or play.state.units[models[0].unit]
        safe = [model for model in models if model.fate and model.fate.how in play.ruleset.survivals]
        lost = [model for model in models if model.fate and model.fate.how not in play.ruleset.survivals]
        left = len(models) - len(safe) - len(lost)
        rows[unit.side].append(Muster(name, unit.title, len(models), left, len(safe), _by_fate(lost), _by_fate(safe)))
    return rows


def report_html(chronicle: Timeline, viewer: str) -> str:
    ruleset, sheets, sides = chronicle.ruleset, list[TurnSheet](), dict[str, str]()
    turn_openers = {id(entry) for step in chronicle.steps if step.changes("turn") for entry in step.entries}
    for turn in chronicle.turns:
        play: AnyPlay = Play(ruleset, ruleset.known_to(turn.state, viewer), viewer=viewer)
        view, log = view_of(play), [entry for entry in turn.entries if may_see(viewer, entry.audience)]
        marks = _what_changed(sheets[-1].view if sheets else None, view, play.state)
        sheets.append(TurnSheet(view, map_svg(view, marks, PAPER), _key_events(log, turn_openers), log))
        # A unit's dice still count after it is renamed or has gone back under ground.
        sides |= {name: unit.side for name, unit in play.state.units.items()}
    meanings = Reference(play).meanings()
    scenes = scenes_of(chronicle, viewer)
    scores = {title: [sheet.view.score.get(side, 0) for sheet in sheets] for side, title in view.sides.items()}
    rolls = (roll for sheet in sheets for entry in sheet.log if entry.ruling for roll in entry.ruling.rolls)
    return render(
        "report.html",
        scenario=ruleset.scenario,
        book=ruleset.book,
        view=view,
        turns=sheets,
        score=score_lines(play),
        chart=line_chart("The score after each turn", "turn", [sheet.view.turn for sheet in sheets], scores),
        casualties=_casualties(play),
        luck=luck_of(rolls, sides),
        ending=_ending(scenes) if view.result else None,
        slider=slider_of(scenes),
        signs={sign.meaning: sign for sheet in sheets for sign in legend(sheet.view, meanings)}.values(),
    )
