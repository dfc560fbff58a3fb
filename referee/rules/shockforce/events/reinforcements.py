"""Bugs arriving by holes and table edges."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from referee.chance.dice import Pool, Throw
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted, suggestion
from referee.engine.commands.names import on_the_table, spare_name
from referee.engine.forces import muster, squad_of
from referee.engine.parties import side_of
from referee.engine.questions import Question, roll_question
from referee.engine.rulings import Ruling, mark, rolled
from referee.engine.speech import announce, kind_named
from referee.geometry.edges import Edge, ends, inward, nearest_on
from referee.geometry.notation import POINT, inches, read_point
from referee.geometry.points import Point, within
from referee.mechanics.holes import Hole
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.events.entry_edge import entry_edge, note_the_start
from referee.rules.shockforce.speech import or_outcome, rolled_by
from referee.rules.shockforce.state import Figure, ShockPlay

_NEAR_ENOUGH = 3.0
"""A typed point this close to the edge or a hole means that entry."""


@dataclass(frozen=True, slots=True)
class Entrance:
    """A hole, or a point in one stretch of edge. One unit may use each in a turn."""

    name: str
    at: Point
    inward: float | None
    short_name: str = ""
    """A stretch of edge also answers to its initial and number. It is never shown, as squads are named like that."""


def entrance_of(hole: Hole) -> Entrance:
    return Entrance(hole.name, hole.at, hole.facing)


def bring_on(play: ShockPlay, squad_name: str, entrance: Entrance, unit: str | None = None) -> list[Figure]:
    """Sets a new unit down just clear of its entrance."""
    squad = squad_of(play, squad_name)
    kind = play.book.profiles[squad.models[0]]
    mouth = middle = entrance.at
    if entrance.inward is not None:
        mouth = entrance.at.step(entrance.inward, kind.base / 2 + 0.05)
        middle = mouth.step(entrance.inward, kind.base * 0.6 if len(squad.models) > squad.abreast else 0)
    unit = unit or spare_name(play, kind.prefix)
    figures = muster(play, unit, squad, middle, entrance.inward or 0, via=play.ground.clamp(mouth))
    return [
        play.change(figure, entered_at=entrance.at, head_start=figure.at.distance(entrance.at)) for figure in figures
    ]


def made_up_of(play: ShockPlay, figures: Sequence[Figure]) -> str:
    """The figures to take out of the box."""
    counts = Counter(figure.profile for figure in figures)
    return listed(f"{count} {kind_named(play, kind, count)}" for kind, count in counts.items())


def stretches(play: ShockPlay, edge: Edge) -> list[Entrance]:
    start, end = ends(play.ground, edge)
    length, stretch = start.distance(end), play.book.rules.reinforcements.stretch
    middles = [(i * stretch + min((i + 1) * stretch, length)) / 2 for i in range(math.ceil(length / stretch - 1e-6))]
    return [
        Entrance(f"{edge}-{number}", start.toward(end, middle), inward(edge), f"{edge[0]}{number}")
        for number, middle in enumerate(middles, start=1)
    ]


def entrances(play: ShockPlay) -> list[Entrance]:
    edge = entry_edge(play)
    return [entrance_of(hole) for hole in play.state.holes if hole.open] + (stretches(play, edge) if edge else [])


def _squads_in_stock(play: ShockPlay) -> float:
    """Only a squad that has left the table altogether frees its figures."""
    stock, models = (play.state.options["warriors"], squad_of(play, play.scenario.reinforcements.squad).models)
    if not stock.isdigit():
        return math.inf
    in_play = {figure.unit for figure in side_of(play, BUGS) if figure.profile in models}
    return max(int(stock) // len(models) - len(in_play), 0)


def reinforce(play: ShockPlay) -> list[Figure]:
    """Rolls for this turn's squads and brings them on. Returns the arrivals."""
    plan = play.scenario.reinforcements
    if not plan.table:
        return []
    note_the_start(play)
    die, arrivals = Pool(1, len(plan.table)), []
    result = play.ask(_roll_question(play, die, plan.table))
    chosen = result if isinstance(result, list) else []
    if isinstance(result, Throw):
        due, how, rolls = (
            plan.table[result.total - 1],
            f"on a roll of {result.total}",
            [rolled("Reinforcements", die, result)],
        )
    else:
        due, how, rolls = result if isinstance(result, int) else len(chosen), "as declared", []
    count = max(int(min(due, len(entrances(play)), _squads_in_stock(play))), len(chosen))
    lost = f", but {due - count} cannot come" if count < due else ""
    verdict = f"Bug reinforcements: {counted(due, 'squad') if due else 'none'}{lost}, {how}."
    play.rule(Ruling(verdict=verdict, rules=("reinforcements",), rolls=tuple(rolls)))
    while len(chosen) < count and (more := play.ask(_question(play, count - len(chosen), chosen))):
        chosen += more
    for entrance in chosen:
        figures = bring_on(play, plan.squad, entrance)
        way = f"the {entry_edge(play)} edge" if entrance.short_name else entrance.name
        verdict = (
            f"{figures[0].unit} arrives by {way}, at {entrance.at}: put down {made_up_of(play, figures)}."
            if play.state.tracked
            else f"{figures[0].unit} arrives: put down {made_up_of(play, figures)}, at an entry of their own."
        )
        announce(play, Ruling(verdict=verdict, marks=(mark("ring", entrance.at, radius=3.5),)))
        arrivals += figures
    return arrivals


def _roll_question(play: ShockPlay, die: Pool, table: Sequence[int]) -> Question[Throw | int | list[Entrance]]:
    """It also takes the number of squads, or their entries."""
    ways, most = entrances(play), max(table)

    def outcome(answer: str) -> int | list[Entrance] | None:
        if answer == "0":
            return 0
        if squads := re.fullmatch(r"([0-9]{1,2}) squads?", answer):
            if int(squads[1]) > most:
                play.breach(f"At most {counted(most, 'squad')} can arrive in a turn.", "reinforcements")
            return int(squads[1])
        if re.match(rf"{POINT}|[a-z]", answer):
            return _read_entries(play, answer, int(min(most, _squads_in_stock(play))), [])
        return None

    runs = [(squads, [face for face, _ in run]) for squads, run in groupby(enumerate(table, 1), lambda row: row[1])]
    rows = (f"{squads or 'none'} on {faces[0]}" + (f"-{faces[-1]}" if faces[1:] else "") for squads, faces in runs)
    instruction = f"{die.in_words}, for how many squads arrive ({', '.join(rows)})"
    instruction += ". Or just say where they enter" if play.state.tracked else ""
    roll = rolled_by(
        play, BUGS, roll_question(play.streams, "Bug reinforcements", die), "Bug reinforcements", instruction
    )
    roll = replace(roll, marks=[mark("victim", way.at, label=way.name) for way in ways])
    names = [way.name for way in ways]
    return or_outcome(roll, outcome, ["none", *names[:1]], ["none", "squads", *names])


def _read_entries(play: ShockPlay, answer: str, most: int, taken: Sequence[Entrance]) -> list[Entrance]:
    if answer == "none":
        return []
    chosen = [_entrance(play, word, entrances(play)) for word in re.findall(rf"{POINT}|[^\s,]+", answer)]
    used = [way.name for way in (*taken, *chosen)]
    if len(chosen) > most:
        play.breach(f"That is {len(chosen)} entries for {counted(most, 'squad')}.", "reinforcements")
    if twice := [name for name in dict.fromkeys(used) if used.count(name) > 1]:
        verdict = f"Only one squad a turn may use {listed(twice)}."
        play.breach(verdict, "reinforcements", cure="Choose another hole or stretch of edge")
    return chosen


def _question(play: ShockPlay, count: int, taken: list[Entrance]) -> Question[list[Entrance]]:
    open_ways = [way for way in entrances(play) if way.name not in {other.name for other in taken}]
    humans = [figure.at for figure in side_of(play, MI)]
    nearest = sorted(open_ways, key=lambda way: min((way.at.distance(at) for at in humans), default=0))

    which = f"do {count} squads" if count > 1 else "does the other squad" if taken else "does 1 squad"
    edge = entry_edge(play)
    ways = listed((way.name for way in open_ways), "or") + (f", or a point on the {edge} edge" if edge else "")
    return Question(
        key=f"entry {count}",
        text=f"Bugs: where {which} enter? Choose {ways}.",
        examples=[" ".join(way.name for way in open_ways[:count]), " ".join(str(w.at) for w in open_ways[-count:])],
        read=lambda answer: _read_entries(play, answer, count, taken),
        default=lambda: nearest[:count],
        is_a_place=True,
        words=[way.name for way in open_ways],
        marks=[mark("victim", way.at, label=way.name) for way in open_ways],
        owner=BUGS,
    )


def _entrance(play: ShockPlay, word: str, open_ways: list[Entrance]) -> Entrance:
    named, holes = {way.name: way for way in open_ways}, play.state.holes
    if stretch := next((way for way in open_ways if way.short_name == word), None):
        return stretch
    if word in named:
        return named[word]
    if sealed := next((hole for hole in holes if hole.name == word), None):
        play.breach(f"{word} is sealed.", "sealing-holes", cure="Choose another entry")
        return entrance_of(sealed)
    if not re.fullmatch(POINT, word):
        raise Malformed(f"{quoted(word)} is not an entry. {suggestion(word, named)}")
    point, edge = on_the_table(play, read_point(word)), entry_edge(play)
    if hole := next((h for h in holes if h.open and within(h.at.distance(point), _NEAR_ENOUGH)), None):
        return entrance_of(hole)
    if not edge:
        raise Refusal(f"Bugs enter only by holes here. Choose from {listed(named, 'or')}.")
    on_edge = nearest_on(play.ground, edge, point)
    if not within(on_edge.distance(point), _NEAR_ENOUGH):
        verdict = f"{point} is {inches(on_edge.distance(point))} from the {edge} edge, and at no open hole."
        play.breach(verdict, "reinforcements")
        return Entrance(str(point), point, None)
    ways = stretches(play, edge)
    number = int(ends(play.ground, edge)[0].distance(on_edge) // play.book.rules.reinforcements.stretch)
    return replace(ways[min(number, len(ways) - 1)], at=on_edge)
