"""The state of the turn and of each unit, in words for the screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.common.wording import listed
from referee.engine.audience import may_see
from referee.engine.parties import enemy_of, side_title
from referee.engine.rulings import Mark, mark
from referee.engine.views import Badge, Owed, Situation, UnitStatus, xy
from referee.geometry.notation import compass
from referee.mechanics.turns import call_to_act, general_prompt, turn_limit
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.combat.nuke_blasts import zone_marks
from referee.rules.dirtside.combat.nukes import nukes_left
from referee.rules.dirtside.combat.ortillery import beaten_marks
from referee.rules.dirtside.combat.sighting import block
from referee.rules.dirtside.morale.reaction import in_retreat
from referee.rules.dirtside.state import BROKEN, LEVELS, ROUTED, SHAKEN, DirtPlay, Element
from referee.rules.dirtside.turn.activation import side_due, units_due
from referee.rules.dirtside.underground.digging import square_marks
from referee.rules.dirtside.units.elements import force, is_exposed, profile, role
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
_FLAGS = ("moved", "acted", "damaged", "immobilised", "systems_down", "dug_in", "evading", "held", "below", "off_table")
_COUNTED = {"out of integrity": "out", "damaged": "dmg", "held": "held", "systems down": "sys", "immobilised": "imm"}


def unit_status(play: DirtPlay, unit: Sequence[Element]) -> UnitStatus:
    out, words = {element.name for element in Chain(play, unit).out}, {}
    for element in unit:
        flags = {
            **{flag.replace("_", " "): getattr(element, flag) for flag in _FLAGS},
            "out of integrity": element.name in out,
            f"with {element.carrier}": element.carrier,
            "nuke": element.nuke or nukes_left(play, element),
        }
        words[element.name] = tuple(word for word, true in flags.items() if true)
    badges, brain = (
        _badges(play, unit, Counter(word for each in words.values() for word in each)),
        force(play, unit[0]).brain,
    )
    return UnitStatus(badges, words, note=f"under {brain}" if brain else "")


def _badges(play: DirtPlay, unit: Sequence[Element], count: Counter[str]) -> list[Badge]:
    own, below = force(play, unit[0]), count["below"]
    nukes = sum(element.nuke + nukes_left(play, element) for element in unit)
    badges = [
        (below, Badge("▼" if below == len(unit) else f"▼{below}", "caution")),
        (count["off table"], Badge("off table", "good")),
        (own.confidence, Badge(LEVELS[own.confidence], "bad" if own.confidence >= SHAKEN else "caution")),
        (own.under_fire, Badge("UF", "bad")),
        *((count[word], Badge(f"{short}:{count[word]}", "bad")) for word, short in _COUNTED.items()),
        (own.overloaded, Badge("overload", "bad")),
        (own.digging, Badge("dig", "good")),
        (own.waiting, Badge("wait", "good")),
        (own.directed and role(play, unit[0]) != "brain", Badge("directed", "good")),
        (count["dug in"], Badge("dug in", "good")),
        (any(element.carrier for element in unit), Badge("carried", "caution")),
        (nukes, Badge(f"nuke:{nukes}", "good")),
        (own.headquarters, Badge("HQ", "good")),
    ]
    return [badge for shown, badge in badges if shown]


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
            items.append(Owed(f"{name} must {'withdraw' if own.confidence == ROUTED else 'move to cover'}"))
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
        prompt=_prompt(play),
        markers=_markers(play),
        underground=[mark("tunnel", tunnel.at, tunnel.to, label=tunnel.name) for tunnel in state.tunnels],
        unseen={hole.name for hole in state.holes if not hole.found},
        words={
            "weapon": weapon_names(play),
            "template": ["nuke", "ortillery"],
            "place": [f.name for f in (*state.tunnels, *state.mines, *state.objectives)],
        },
        data=_data(play),
    )


def _prompt(play: DirtPlay) -> str:
    state, insider = play.state, may_see(play.viewer, BUGS)
    secrets = "forces checks it" if insider else "the Bug player may look at his tunnels with view bugs"
    set_up = f"match the real table with place, add and terrain; {secrets}. Then type next."
    first_unit = "something on the table, such as add a squad 20,10"
    if prompt := general_prompt(play, set_up=set_up, first_unit=first_unit, orders="move or fire"):
        return prompt
    if any(strike.due for strike in state.strikes):
        return "Type next to bring down the called fire."
    if state.strikes:
        return f"The Bugs have one activation{'' if insider else ' (start a secret order with /)'}. Then type next."
    side = side_due(play, state)
    hint = "" if insider else " A secret order starts with /."
    if side is None:
        return f"All that are in sight have acted. Type next to go on.{hint}"
    units = units_due(play, state, side)
    either = f"Either side may start, as the {side_title(play, state.chooser)} choose. " if state.chooser else ""
    hint = hint if BUGS in (side, state.up) else ""
    return f"{either}{call_to_act(play, side, units, 10)} Try {_example(play, side, units[0])}, or next.{hint}"


def _example(play: DirtPlay, side: str, name: str) -> str:
    state, unit = play.state, play.state.on_table(name)
    first = unit[0]
    if state.units[name].dropped:
        return f"close {name}"
    carriers = {e.carrier for e in state.on_table() if e.carrier and role(play, e) == "brain"} if side == MI else ()
    if state.units[name].confidence == ROUTED or any(element.name in carriers for element in unit):
        return f"exit {name}" if first.below else f"withdraw {name}"
    enemies = [
        e
        for e in state.on_table()
        if play.side(e) != side and (e.below if first.below and side == MI else is_exposed(play, e))
    ]
    nearest = min(enemies, key=lambda other: first.at.distance(other.at), default=None)
    if side == BUGS and first.below and not any(hole.open for hole in state.holes):
        return f"dig {name}, open {name}"
    if side == BUGS and nearest:
        return f"charge {name} {nearest.unit}"
    holes = sorted((hole for hole in state.holes if hole.open and hole.found), key=lambda h: h.at.distance(first.at))
    if role(play, first) == "engineer" and holes and not first.carrier:
        return f"demolish {name} {holes[0].name}"
    in_sight = nearest and (first.below or not block(play, play.base(first), play.base(nearest)))
    if nearest and in_sight and profile(play, first).weapons:
        return f"fire {name} {nearest.unit}"
    if first.below:
        return f"exit {name}"
    ahead = play.scenario.baseline(enemy_of(play, side))[0]
    return listed(
        [f"move {name} {ahead}", *(f"enter {name} {hole.name}" for hole in holes[:1] if hole.holder != side)], "or"
    )
