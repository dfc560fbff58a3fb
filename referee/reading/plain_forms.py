"""Writing a fitted clause as the commands that it comes to."""

import re
from collections.abc import Mapping
from itertools import pairwise

from referee.common.errors import Malformed
from referee.engine.commands.grammar import Sort
from referee.engine.commands.names import find_party, spare_name
from referee.engine.commands.slots import read_target
from referee.geometry.hexes import WAYS
from referee.geometry.notation import compass_point, read_vector
from referee.geometry.points import Point, off_axis
from referee.reading.fits import TIMES, Filled, Fit
from referee.reading.lexicon import KILL_ALL
from referee.reading.scanning import Scene
from referee.reading.things.quantities import TURNS

_ALIKE = 30
"""Figures within so many degrees of each other face the same way."""


def plain_form(scene: Scene, fit: Fit, actor: str = "") -> str:
    """`actor` stands in for whatever fills the first slot."""
    if losses := _losses_by_count(scene, fit):
        return losses
    by_term: dict[int, list[str]] = {0: [actor]} if actor else {}
    # In `to 0614 via 0613`, the hex after `to` comes last.
    for filled in sorted(fit.filled, key=lambda filled: filled.is_the_goal):
        if not (actor and filled.term == 0):
            by_term.setdefault(filled.term, []).append(filled.thing.plain)
    if (
        0 not in by_term
        and Sort.NEW in (fit.form.terms[0].slot.takes if fit.form.terms else ())
        and not fit.form.group_of(0)
    ):
        by_term[0] = [_spare_name(scene, by_term)]
    slots = [number for number in sorted(by_term) if not fit.form.terms[number].literal]
    if "reversed" in fit.hints and slots[1:]:
        by_term[slots[0]], by_term[slots[1]] = by_term[slots[1]], by_term[slots[0]]
    if "less" in fit.hints and slots[2:]:
        by_term[slots[2]] = [_what_is_left(scene, *(by_term[number][0] for number in slots[:3]))]
    by_term |= _results_in_full(scene, fit, by_term)
    words = [fit.command.verb]
    for number, term in enumerate(fit.form.terms):
        if term.literal and (number in by_term or (fit.form.introduces(number) and number + 1 in by_term)):
            words.append(term.argument)
        else:
            words += by_term.get(number, ())
    return worked_out(scene, by_term.get(0, [""])[0], " ".join(words))


def _results_in_full(scene: Scene, fit: Fit, by_term: Mapping[int, list[str]]) -> dict[int, list[str]]:
    """By term, the results that are of a whole unit, with its count."""
    results = {}
    for result, victims in pairwise(fit.filled):
        if (result.thing.sort, result.thing.plain, victims.thing.sort) == (Sort.RESULT, "kill", Sort.NAME):
            # `b kills w1` is all of w1, where `b fires at w1, dead` is one.
            count = len(scene.names.models(victims.thing.plain))
            results[result.term] = [f"kill {count}" if count > 1 and result.thing.start >= 0 else "kill"]
    for result in fit.filled:
        if result.thing.plain == KILL_ALL:
            results[result.term] = [f"kill {len(scene.names.models(by_term.get(1, by_term[0])[0]))}"]
        elif "whole" in fit.hints and result.thing.sort is Sort.RESULT and 0 in by_term:
            who = by_term[0][0]
            results[result.term] = [f"{result.thing.plain} {who if '.' in who else len(scene.names.models(who))}"]
    return results


def _losses_by_count(scene: Scene, fit: Fit) -> str:
    """Given as a count, they can still be changed with `instead`."""
    things = [filled.thing for filled in fit.filled]
    counts = [thing.plain.split(",") for thing in things if thing.is_a_bare_count]
    if len(things) != 2 or not counts or "losses" not in scene.view.words["verb"]:
        return ""
    is_killed = any(thing.plain == "killed" for thing in things)
    return f"losses {len(counts[0])} {counts[0][0].partition('.')[0]}" if is_killed else ""


def worked_out(scene: Scene, mover: str, text: str) -> str:
    """With whatever is in angle brackets made into a direction or a point, now that it is known who moves."""
    return re.sub(r"(@?)<(\w+) ?(.*?)>", lambda found: _relative(scene, mover, *found.groups()), text)


def plain_forms(scene: Scene, fit: Fit, *, apart: bool = False, actor: str = "") -> list[str]:
    """One command for each member of a list that the slot cannot take whole. With `apart`, one for each unit."""
    first = next((filled for filled in fit.filled if filled.term == 0), None)
    if fit.filled and fit.filled[0].term == TIMES:
        return [fit.command.verb] * int(fit.filled[0].thing.plain)
    if targets := next((filled for filled in fit.filled if filled.term and filled.for_each), None):
        others = tuple(filled for filled in fit.filled if filled is not targets)
        aims = (Filled(targets.term, targets.thing._replace(plain=name)) for name in targets.thing.members)
        fits = (fit._replace(filled=(*others, aim)) for aim in aims)
        return [text for each in fits for text in plain_forms(scene, each, apart=apart, actor=actor)]
    if actor or not first or not (first.for_each or apart):
        return [plain_form(scene, fit, actor)]
    groups: dict[str, list[str]] = {}
    for member in first.thing.members or [first.thing.plain]:
        groups.setdefault(member if first.for_each else member.partition(".")[0], []).append(member)
    shares = _shared_out(scene, fit, len(groups))
    return [plain_form(scene, each, ",".join(members)) for each, members in zip(shares, groups.values(), strict=True)]


def _shared_out(scene: Scene, fit: Fit, firers: int) -> list[Fit]:
    """One result for several firers. A die is the first's, and the others are asked for theirs.

    A count of the dead is the total. It goes to the last, so that the others still have their target.
    """
    results = [filled for filled in fit.filled if filled.thing.sort is Sort.RESULT]
    if not results or fit.is_for_each or results[0].thing.plain == "miss":
        return [fit] * firers
    others = tuple(filled for filled in fit.filled if filled not in results)
    if results[0].thing.plain[0].isdigit() or scene.view.surface.counters:
        return [fit, *[fit._replace(filled=others)] * (firers - 1)]
    miss = results[0]._replace(thing=results[0].thing._replace(plain="miss"))
    return [*[fit._replace(filled=(*others, miss))] * (firers - 1), fit]


def _spare_name(scene: Scene, by_term: dict[int, list[str]]) -> str:
    book = scene.play.book
    recruit = next(words[0] for words in by_term.values() if words[0] in scene.names.recruits)
    return spare_name(
        scene.play, book.profiles[book.squads[recruit].models[0] if recruit in book.squads else recruit].prefix
    )


def _what_is_left(scene: Scene, unit: str, part: str, lost: str) -> str:
    tracks = (track for each in scene.view.units if each.name == unit for track in each.record if track.name == part)
    if not (track := next(tracks, None)):
        raise Malformed(f"{unit} has no {part} on its record sheet. Type state {unit} to see what it has.")
    return str(max(track.left - int(lost), 0))


def _relative(scene: Scene, mover: str, at: str, way: str, name: str) -> str:
    if way in ("sum", "via"):
        points = [read_target(scene.play, mover).at]
        for leg in map(read_vector, name.split("+")):
            points.append(points[-1].step(leg.bearing, leg.inches))
        return " ".join(map(str, [points[-1], "via", *points[1:-1]])) if way == "via" else str(points[-1])
    if way in TURNS:
        facings = [model.facing for model in find_party(scene.play, mover).models]
        if scene.view.surface.counters or any(off_axis(facing, facings[0]) > _ALIKE for facing in facings):
            raise Malformed(f"{mover} has no one facing, so {way} could be any way. Give a direction, such as north.")
        bearing = facings[0]
    else:
        here = read_target(scene.play, mover).at
        bearing = here.bearing(read_target(scene.play, name).at if name else _nearest_enemy(scene, mover, here))
    bearing = (bearing + TURNS.get(way, 180 if way == "away" else 0)) % 360
    if scene.view.surface.counters:
        return WAYS[round(bearing / 60) % len(WAYS)]
    return compass_point(bearing) or f"{at}{round(bearing) % 360}deg"


def _nearest_enemy(scene: Scene, mover: str, here: Point) -> Point:
    names = scene.names
    enemies: list[Point] = [
        model.at for model in names.state.on_surface() if names.side(model.unit) != names.side(mover)
    ]
    if not enemies:
        raise Malformed(f"No enemy is in sight for {mover} to move away from. Give a direction, such as north.")
    return min(enemies, key=here.distance)
