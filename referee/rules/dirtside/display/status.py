"""The state of the turn and of each unit, in words for the screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress
from operator import attrgetter
from typing import Any

from referee.engine.parties import side_title
from referee.engine.rulings import Mark, mark
from referee.engine.views import Badge, BadgeTone, Owed, Situation, UnitStatus, xy
from referee.geometry.notation import compass
from referee.mechanics.turns import turn_limit
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.combat.nuke_blasts import zone_marks
from referee.rules.dirtside.combat.nukes import nukes_left
from referee.rules.dirtside.combat.ortillery import beaten_marks
from referee.rules.dirtside.display.prompt import prompt
from referee.rules.dirtside.morale.reaction import in_retreat, owed_move
from referee.rules.dirtside.state import BROKEN, LEVELS, ROUTED, SHAKEN, DirtPlay, Element
from referee.rules.dirtside.underground.digging import square_marks
from referee.rules.dirtside.units.elements import force, has_smoke, role
from referee.rules.dirtside.units.integrity import Chain
from referee.rules.dirtside.vocabulary import weapon_names

BADGE_KEY = (
    "UF Under Fire",
    "▼ below ground",
    "▼5 five of it below",
    "out:2 two out of integrity",
    "dmg:2 two damaged",
    "held:1 one held by a worker",
    "sys:1 one with systems down",
    "imm:1 one immobilised",
    "overload its Brain commands too many",
)
SIGN_KEY = ("⚑ objective", "◌ hole not yet found", "▒ tunnel", "▼ unit below ground", "¤ mine")
_FLAGS = (
    "moved",
    "acted",
    "damaged",
    "immobilised",
    "systems_down",
    "dug_in",
    "hull_down",
    "turret_down",
    "evading",
    "held",
    "below",
    "off_table",
)
_flags_of = attrgetter(*_FLAGS)
_COUNTED = {"out of integrity": "out", "damaged": "dmg", "held": "held", "systems down": "sys", "immobilised": "imm"}


@cache
def _flagged(flags: tuple[bool, ...]) -> tuple[str, ...]:
    return tuple(flag.replace("_", " ") for flag in compress(_FLAGS, flags))


def unit_status(play: DirtPlay, unit: Sequence[Element]) -> UnitStatus:
    out, words, nukes = {element.name for element in Chain(play, unit).out}, {}, 0
    for element in unit:
        own = _flagged(_flags_of(element))
        if element.smoke_laid and has_smoke(play, element):
            own += ("behind smoke",)
        if element.name in out:
            own += ("out of integrity",)
        if element.carrier:
            own += (f"with {element.carrier}",)
        if carried := element.nuke + nukes_left(play, element):
            own, nukes = (*own, "nuke"), nukes + carried
        words[element.name] = own
    badges, brain = _badges(play, unit, Counter(chain(*words.values())), nukes), force(play, unit[0]).brain
    return UnitStatus(badges, words, note=f"under {brain}" if brain else "")


def _badges(play: DirtPlay, unit: Sequence[Element], count: Counter[str], nukes: int) -> list[Badge]:
    own, below = force(play, unit[0]), count["below"]
    badges: list[tuple[object, str, BadgeTone]] = [
        (below, "▼" if below == len(unit) else f"▼{below}", "caution"),
        (count["off table"], "off table", "good"),
        (own.confidence, LEVELS[own.confidence], "bad" if own.confidence >= SHAKEN else "caution"),
        (own.under_fire, "UF", "bad"),
        *((count[word], f"{short}:{count[word]}", "bad") for word, short in _COUNTED.items()),
        (own.overloaded, "overload", "bad"),
        (own.digging, "dig", "good"),
        (own.waiting, "wait", "good"),
        (own.directed and role(play, unit[0]) != "brain", "directed", "good"),
        (count["dug in"], "dug in", "good"),
        (
            count["hull down"] + count["turret down"],
            "hull down" if count["hull down"] else "turret down",
            "good",
        ),
        (any(element.carrier for element in unit), "carried", "caution"),
        (nukes, f"nuke:{nukes}", "good"),
        (own.headquarters, "HQ", "good"),
    ]
    return [Badge(text, tone) for shown, text, tone in badges if shown]


def owed(play: DirtPlay) -> list[Owed]:
    state, items = play.state, list[Owed]()
    if state.result:
        return items
    for strike in state.strikes:
        when = "lands" if strike.due else "lands after one Bug activation"
        items.append(Owed(f"{'Nuke' if strike.shell == 'nuke' else 'Ortillery'} on {strike.at} {when}"))
    idle = {name: unit for name, unit in state.by_unit().items() if not any(e.activated for e in unit)}
    if dropped := [name for name in idle if state.units[name].dropped]:
        items.append(Owed(f"Close up after the drop: {' '.join(dropped)}"))
    for name, unit in idle.items():
        own = state.units[name]
        if own.confidence >= BROKEN and in_retreat(play, unit):
            duty, move = "withdraw" if own.confidence == ROUTED else "move to cover", owed_move(play, unit)
            items.append(Owed(f"{name} must {duty}: {move}" if move else f"{name} must {duty}"))
    if diggers := [f"{name} {compass(order.bearing)}" for name in idle if (order := state.units[name].digging)]:
        items.append(Owed(f"Digging on: {', '.join(diggers)}", BUGS))
    if last := turn_limit(play, play.scenario.turns):
        items.append(Owed("This is the last turn" if state.turn >= last else f"Later: last turn is {last}"))
    return items


def _markers(play: DirtPlay) -> list[Mark]:
    state = play.state
    marks = [mark("flag", at) for at in state.face_down]
    for marker in state.objectives:
        label = f"{marker.name}={marker.worth}" if marker.worth else marker.name
        holder = f" {side_title(play, marker.holder)}" if marker.holder else ""
        marks.append(mark("flag", marker.at, label=label + holder))
    for strike in state.strikes:
        rings = zone_marks(play, strike.at) if strike.shell == "nuke" else beaten_marks(play, strike.at, strike.line)
        marks += [mark("cross", strike.at, label="nuke" if strike.shell == "nuke" else "ortillery")]
        marks += [replace(ring, kind="ring") for ring in rings if strike.tunnel is None]
    marks += [mark("mine", mine.at, label=mine.name) for mine in state.mines]
    return [*marks, *(square for corner in state.heard for square in square_marks(play, corner))]


def _data(play: DirtPlay) -> dict[str, Any]:
    state = play.state
    markers = state.markers()
    return {
        "tunnels": [{"name": t.name, "ends": [xy(t.at), xy(t.to)], "length": t.section.length} for t in state.tunnels],
        "mines": [{"name": mine.name, **xy(mine.at), "below": mine.below} for mine in state.mines],
        "objectives": [{"name": m.name, **xy(m.at), "worth": m.worth or None, "holder": m.holder} for m in markers],
        "heard": [xy(corner) for corner in state.heard],
        "incoming": [{"shell": strike.shell, **xy(strike.at)} for strike in state.strikes],
        "confidence": {name: LEVELS[unit.confidence] for name, unit in state.units.items() if unit.side == MI},
        "under_fire": [name for name, unit in state.units.items() if unit.under_fire],
    }


def situation(play: DirtPlay) -> Situation:
    state = play.state
    return Situation(
        prompt=prompt(play),
        markers=_markers(play),
        underground=[mark("tunnel", tunnel.at, tunnel.to, label=tunnel.name) for tunnel in state.tunnels],
        unseen={hole.name for hole in state.holes if not hole.found},
        words={
            "weapon": weapon_names(play),
            "item": ["nuke", "pack"],
            "template": ["nuke", "ortillery"],
            "place": [f.name for f in (*state.tunnels, *state.mines, *state.objectives)],
        },
        data=_data(play),
    )
